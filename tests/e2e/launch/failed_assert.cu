// A failed assert is reported on stderr, and every later call fails with its status.
#include <cassert>
#include <cstdio>

__device__ int checked(int index, int limit) {
    assert(index < limit);
    return index;
}

__global__ void store(int *out, int limit) { out[threadIdx.x] = checked(threadIdx.x, limit); }

int main() {
    int *out, value = -1;
    cudaMalloc(&out, 8 * sizeof(int));
    store<<<1, 8>>>(out, 8);
    printf("holds %d\n", (int)cudaDeviceSynchronize());
    store<<<1, 8>>>(out, 7);
    printf("fails %d\n", (int)cudaDeviceSynchronize());
    printf("copy %d\n", (int)cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost));
    store<<<1, 8>>>(out, 8);
    printf("launch %d\n", (int)cudaGetLastError());
}
