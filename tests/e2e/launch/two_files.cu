// Two files share a header of kernels and variables. The recording is worked out from the source.
#include <cstdio>

#include "two_files.cuh"

using Operation = int (*)(int);
__device__ int negate(int value) { return -value; }
__device__ Operation chosen = negate;
__constant__ Limits limits;
__device__ const int offsets[] = {1, 2};
static constexpr __device__ int kBias = 3;

__global__ void apply(int *value, Operation operation, const __grid_constant__ Limits wide) {
    *value = operation(limits.clamp(*value)) * 2 + offsets[threadIdx.x + 1] + kBias + wide.high;
}

// A launch from the constructor of a global, before main.
struct Early {
    Early() { launch(); }
    static void launch() { return count_launch<<<1, 1>>>(); }
} early;

int main() {
    int *value, host = 0;
    cudaMalloc(&value, sizeof host);
    cudaMemset(value, 0, sizeof host);
    add<<<1, 1>>>(value, 50);

    Limits narrow(0, 40);
    Operation operation;
    cudaMemcpyToSymbol(limits, &narrow, sizeof narrow);
    cudaMemcpyFromSymbol(&operation, chosen, sizeof operation);
    cudaLaunchAttribute attribute;
    attribute.id = cudaLaunchAttributePriority;
    attribute.val.priority = 0;
    cudaLaunchConfig_t configuration = {dim3(1), dim3(1), 0, nullptr, &attribute, 1};
    int status = cudaLaunchKernelEx(&configuration, apply, value, operation, Limits(0, 1000));
    cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost);
    printf("value %d status %d\n", host, status);

    count_twice();
    cudaMemcpyFromSymbol(&host, launches, sizeof host);
    printf("launches %d %d\n", host, launches_of_other_file());
}
