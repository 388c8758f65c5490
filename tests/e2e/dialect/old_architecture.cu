// Code for an old GPU defines for itself what that lacks. The answers follow from the source.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
static __inline__ __device__ double atomicAdd(double *address, double val) {
    unsigned long long *p = (unsigned long long *)address, old = *p, assumed;
    do {
        assumed = old;
        old = atomicCAS(p, assumed, __double_as_longlong(val + __longlong_as_double(assumed)));
    } while (assumed != old);
    return __longlong_as_double(old);
}
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
__device__ __forceinline__ void atomicAdd(half *a, half v) {
    *a = __float2half(__half2float(*a) + __half2float(v));
}
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 610
static __device__ int __dp4a(int a, int b, int c) { return c + (char)a * (char)b; }
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 350
template <class T> __device__ T __ldg(const T *p) { return *p; }
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
__device__ unsigned __reduce_add_sync(unsigned m, unsigned v) {
    for (int o = 16; o; o /= 2)
        v += __shfl_xor_sync(m, v, o);
    return v;
}
#endif
__global__ void k(double *d, half *h, int *i) {
    atomicAdd(d, 1.5);
    unsigned s = __reduce_add_sync(~0u, 1u);
    if (!threadIdx.x) {
        atomicAdd(h, __float2half(2));
        *i = __dp4a(2, 3, __ldg(i)) + s;
    }
}
int main() {
    double *d;
    half *h;
    int *i;
    cudaMallocManaged(&d, 8);
    cudaMallocManaged(&h, 2);
    cudaMallocManaged(&i, 4);
    *d = 0;
    *h = __float2half(0);
    *i = 0;
    k<<<1, 32>>>(d, h, i);
    cudaDeviceSynchronize();
    printf("%g %g %d\n", *d, __half2float(*h), *i);
}
