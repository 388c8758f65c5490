// __LINE__ in uses of macros that span lines, on both sides. The numbers are those that nvcc -E gives, and no recording.
#include <cstdio>
#define HERE(x) (__LINE__ + (x))
#define PASS(x) (x)
__device__ int unused() {
    return 0;
}
__host__ __device__ void lines(int *out) {
    out[0] = HERE(
        0
    );
    out[1] = PASS(
        __LINE__
    );
    out[2] = PASS(
        HERE(
            0)
    );
}
__global__ void ask(int *out) { lines(out); }
int main() {
    int *device, in_kernel[3], on_host[3];
    cudaMalloc(&device, sizeof in_kernel);
    ask<<<1, 1>>>(device);
    cudaMemcpy(in_kernel, device, sizeof in_kernel, cudaMemcpyDeviceToHost);
    lines(on_host);
    for (int i = 0; i < 3; i++) printf("%d %d\n", in_kernel[i], on_host[i]);
}
