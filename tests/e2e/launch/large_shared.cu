// Dynamic shared memory around and above 48 KB, beside a static array, with a block of 1024.
#include <cstdio>
#include <initializer_list>

__global__ void rotate(long long *out, int count) {
    extern __shared__ int words[];
    __shared__ int offset;
    if (threadIdx.x == 0) offset = blockIdx.x + 5;
    for (int i = threadIdx.x; i < count; i += blockDim.x) words[i] = i;
    __syncthreads();
    long long sum = 0;
    for (int i = threadIdx.x; i < count; i += blockDim.x) sum += (long long)i * words[(i + offset) % count];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

int main() {
    static long long host[2048];
    long long *out;
    cudaMalloc(&out, sizeof host);
    printf("attribute %d\n", (int)cudaFuncSetAttribute(rotate, cudaFuncAttributeMaxDynamicSharedMemorySize, 96 << 10));
    for (int kilobytes : {1, 47, 48, 96, 64}) {
        rotate<<<2, 1024, kilobytes << 10>>>(out, kilobytes * 256);
        int status = cudaGetLastError();
        cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
        long long sum = 0;
        for (long long value : host) sum += value;
        printf("kilobytes %d status %d sum %lld\n", kilobytes, status, sum);
    }
}
