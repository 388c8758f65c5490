// A __managed__ variable is read and written in place by both sides. The recording is worked out
// from the source: 5 + 4 threads, then doubled by the host, then 3 more through a pointer.
#include <cstdio>

__managed__ int total = 5;

__global__ void count() { atomicAdd(&total, 1); }
__global__ void add(int *target, int amount) { *target += amount; }

int main() {
    count<<<1, 4>>>();
    cudaDeviceSynchronize();
    printf("counted %d\n", total);
    total *= 2;
    add<<<1, 1>>>(&total, 3);
    cudaDeviceSynchronize();
    printf("added %d\n", total);
}
