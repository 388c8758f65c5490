// The host and a kernel count in the same managed memory at once. Either no count is lost, or the
// launch is refused. The program checks itself.
#include <cstdio>

__global__ void count(int *unrelated, int *total) {
    for (int i = 0; i < 1000; i++) atomicAdd_system(total, 1);
}

int main() {
    int *managed, *plain, promised, sum;
    cudaDeviceGetAttribute(&promised, cudaDevAttrConcurrentManagedAccess, 0);
    cudaMallocManaged(&managed, sizeof(int));
    *managed = 0;
    count<<<8, 32>>>(nullptr, managed);
    cudaError_t status = cudaGetLastError();
    for (int i = 0; i < 100000; i++) __sync_fetch_and_add(managed, 1);
    cudaDeviceSynchronize();
    printf("managed %d\n", promised ? !status && *managed == 356000 : status == cudaErrorNotSupported);

    cudaMalloc(&plain, sizeof(int));
    cudaMemset(plain, 0, sizeof(int));
    count<<<8, 32>>>(managed, plain);
    cudaMemcpy(&sum, plain, sizeof sum, cudaMemcpyDeviceToHost);
    printf("device %d\n", sum);
}
