// What kernels print appears at the host's next wait, after what the host printed meanwhile.
// The expected output follows from CUDA's rule for flushing.
#include <stdio.h>
#include <unistd.h>

__global__ void greet(int number, double zero) { printf("kernel %d %.1f %d\n", number, zero, 0); }

int main() {
    for (int round = 0; round < 3; round++) {
        greet<<<1, 1>>>(round, 0);
        usleep(100000);
        printf("launched %d\n", round);
        cudaDeviceSynchronize();
        printf("waited %d\n", round);
    }
}
