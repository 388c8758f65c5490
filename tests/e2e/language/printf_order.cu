// What the host prints just after a launch comes before what the kernel prints. If the host takes
// its time, the kernel's text appears without a wait.
#include <stdio.h>
#include <unistd.h>

__global__ void greet(int number, double zero) { printf("kernel %d %.1f %d\n", number, zero, 0); }

int main() {
    for (int round = 0; round < 4; round++) {
        greet<<<1, 1>>>(round, 0);
        if (round == 3)
            sleep(1);
        printf("launched %d\n", round);
        cudaDeviceSynchronize();
        printf("waited %d\n", round);
    }
}
