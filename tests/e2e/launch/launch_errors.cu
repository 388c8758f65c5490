// The status of each kind of refused launch, attribute and symbol copy.
#include <cstdio>

__device__ int table[4];
__global__ void plain(int *) {}
__global__ void __launch_bounds__(64) bounded() {}
__global__ void dynamic(int *out) {
    extern __shared__ int words[];
    words[threadIdx.x] = threadIdx.x;
    __syncthreads();
    if (out) *out = words[0];
}

static void last(const char *label) { printf("%s %d\n", label, (int)cudaGetLastError()); }

int main() {
    plain<<<0, 1>>>(nullptr);
    last("empty_grid");
    plain<<<1, 1025>>>(nullptr);
    last("large_block");
    plain<<<1, dim3(1, 1, 65)>>>(nullptr);
    last("deep_block");
    plain<<<dim3(1, 65536), 1>>>(nullptr);
    last("tall_grid");
    bounded<<<1, 64>>>();
    last("at_bound");
    bounded<<<1, 65>>>();
    last("past_bound");
    dynamic<<<1, 32, 48 * 1024>>>(nullptr);
    last("default_shared");
    dynamic<<<1, 32, 48 * 1024 + 1>>>(nullptr);
    last("past_default_shared");
    cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 30);
    last("huge_attribute");
    cudaFuncSetAttribute(dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 1024);
    dynamic<<<1, 32, 1028>>>(nullptr);
    last("past_lowered_attribute");

    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, bounded);
    printf("attributes %d %zu %d\n", attributes.maxThreadsPerBlock, attributes.sharedSizeBytes,
           attributes.maxDynamicSharedSizeBytes);
    cudaFuncGetAttributes(&attributes, last);
    last("attributes_of_host_function");
    cudaLaunchKernel((const void *)last, 1, 1, nullptr, 0, nullptr);
    last("launch_of_host_function");
    int blocks = -1;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, plain, 0, 0);
    last("occupancy_of_nothing");
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, plain, 2048, 0);
    printf("blocks %d\n", blocks);
    last("occupancy_of_too_many");

    int host[8] = {};
    cudaMemcpyToSymbol(host, host, 4);
    last("host_symbol");
    cudaMemcpyToSymbol(table, host, 20);
    last("overrun");
    cudaMemcpyToSymbol(table, host, 4, 0, cudaMemcpyDeviceToHost);
    last("direction");
    printf("synchronize %d\n", (int)cudaDeviceSynchronize());
}
