// A kernel that waits for the host also prints. The program checks itself.
#include <cstdio>
__global__ void await(volatile int *flag) {
    while (*flag == 0) {}
    printf("released by %d\n", *flag);
}
int main() {
    int *flag;
    cudaHostAlloc(&flag, sizeof *flag, cudaHostAllocMapped);
    *flag = 0;
    await<<<1, 1>>>(flag);
    *(volatile int *)flag = 7;
    printf("status %d\n", cudaDeviceSynchronize());
}
