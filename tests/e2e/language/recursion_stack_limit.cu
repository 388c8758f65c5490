// Recursion as deep as a limit that changes between launches, in full blocks and across barriers.
#include <cstdio>
#include <initializer_list>
__device__ __noinline__ int chain(const int *next, int i) { return i < 0 ? 0 : 1 + chain(next, next[i]) * (next[0] == -1); }
__device__ __noinline__ int together(const int *next, int i) {
    if (i < 0) return 0;
    const int below = together(next, next[i]);
    __syncthreads();
    return below + __shfl_xor_sync(~0u, 1, 1);
}
__global__ void alone(const int *next, int i, int *out) { out[threadIdx.x] = chain(next, i - threadIdx.x % 2); }
__global__ void meeting(const int *next, int i, int *out) { out[threadIdx.x] = together(next, i); }

int main() {
    static int next[1000], host[1024];
    for (int i = 0; i < 1000; i++) next[i] = i - 1;
    int *list, *out;
    cudaMalloc(&list, sizeof next); cudaMalloc(&out, sizeof host);
    cudaMemcpy(list, next, sizeof next, cudaMemcpyHostToDevice);
    for (int depth : {10, 1000}) {
        cudaDeviceSetLimit(cudaLimitStackSize, 1024 + 40 * depth);
        alone<<<1, 1024>>>(list, depth - 1, out);
        int status = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
        printf("status %d depths %d %d\n", status, host[0], host[1023]);
        meeting<<<1, 64>>>(list, depth - 1, out);
        status = cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
        printf("status %d depths %d %d\n", status, host[0], host[63]);
    }
}
