// Kernel heads and device declarations that host code must keep, or lose, with care.
#include <cstdio>
#include <type_traits>

#include "stub_forms.cuh"

using namespace std;

__constant__ int primes[] = {2, 3, 5, 7, 11};
namespace {
__device__ int calls = 100;
__global__ void hidden(int *__restrict__ const out, float, int) { *out = primes[4] + calls++; }
}  // namespace

__global__ void scale(int *out, int scale);
__global__ void abs(int *out) { *out = 4; }

template <typename T, typename enable_if<is_integral<T>::value, int>::type = 0>
__global__ void classify(int *out, T) { *out = 1; }
template <typename T, typename enable_if<!is_integral<T>::value, int>::type = 0>
__global__ void classify(int *out, T) { *out = 2; }

template <typename, int Value> __global__ void ignore_type(int *out) { *out = Value; }

__host__ __device__ constexpr int twice(int value) { return 2 * value; }

__global__ void defines(int *out) {
#define FROM_KERNEL 21
    *out = twice(FROM_KERNEL);
}

#define MAKE_PAIR(name, parameter, amount)                          \
    __device__ int name##_helper(int value) { return value + amount + threadIdx.x; } \
    __global__ void name(int *parameter) { *parameter = name##_helper(*parameter); }
MAKE_PAIR(add_ten, p, 10)
MAKE_PAIR(add_thousand, q, 1000)

#ifdef __INTELLISENSE__
#define ONE_THREAD
#else
#define ONE_THREAD <<< 1, 1 >>>
#endif

int main() {
    int host[10], *out;
    cudaMalloc(&out, sizeof host);
    hidden << <1, 1 >> > (out, 0, 0);
    shapes::store<shapes::negate> ONE_THREAD(out + 1, {3, 4});
    scale<<<1, 1>>>(out + 2, 6);
    abs<<<1, 1>>>(out + 3);
    classify<<<1, 1>>>(out + 4, 'c');
    classify<<<1, 1>>>(out + 5, 1.0f);
    ignore_type<void, 9><<<1, 1>>>(out + 6);
    defines<<<1, 1>>>(out + 7);
    defines<<<1, 1>>>(out + 8);
    add_ten<<<1, 1>>>(out + 8), add_thousand<<<1, 1>>>(out + 8);
    cudaMemcpyFromSymbol(host + 9, calls, sizeof(int));
    cudaMemcpy(host, out, 9 * sizeof(int), cudaMemcpyDeviceToHost);
    for (int value : host) printf("%d ", value);
    printf("%d %zu\n", FROM_KERNEL, sizeof primes);
}

__global__ void scale(int *out, int scale) { *out = scale * 7; }
