// A function too large to inline, and called twice with the same shared array, uses the block's
// own. The program checks itself.
#include <cstdio>

constexpr int kThreads = 64;

__host__ __device__ __attribute__((noinline)) unsigned stir(const unsigned *values, int start)
{
    unsigned hash = 0;
    for (int i = 0; i < kThreads; i++) hash = hash * 31 + values[(start + i) % kThreads];
    return hash;
}

__global__ void stir_twice(unsigned *out)
{
    __shared__ unsigned values[kThreads];
    values[threadIdx.x] = threadIdx.x * threadIdx.x + blockIdx.x;
    __syncthreads();
    out[blockIdx.x * kThreads + threadIdx.x] = stir(values, threadIdx.x) ^ stir(values, 5);
}

int main()
{
    unsigned results[2][kThreads], values[kThreads], *device;
    cudaMalloc(&device, sizeof results);
    stir_twice<<<2, kThreads>>>(device);
    cudaMemcpy(results, device, sizeof results, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int block = 0; block < 2; block++) {
        for (int t = 0; t < kThreads; t++) values[t] = t * t + block;
        for (int t = 0; t < kThreads; t++) wrong += results[block][t] != (stir(values, t) ^ stir(values, 5));
    }
    printf("wrong %d\n", wrong);
    cudaFree(device);
    return cudaGetLastError();
}
