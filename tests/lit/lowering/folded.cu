// What is constant is worked out, however it was computed, and what nothing reaches is left out.
// RUN: %migrate %s %quietly
// RUN: %show %t/folded.cl | FileCheck %s --implicit-check-not=switch --implicit-check-not=never_

static const __device__ int never_read[2] = {1, 2};
static const __device__ int read_by_host[2] = {3, 4};
int copy(int *to) { return cudaMemcpyFromSymbol(to, read_by_host, sizeof read_by_host); }

__device__ int never_called(int value) { return value; }
__device__ int halved(int value) { return value / 2; }
template <int Size> struct Traits {
    static constexpr int (*step)(int) = Size > 4 ? halved : never_called;
    static constexpr __host__ __device__ int threads() { return Size > 4 ? 32 * Size : 32; }
};

// CHECK: read_by_host
// CHECK: CTO_LAUNCH_BOUNDS(192, 0)
// CHECK: __kernel void repeat_6(
// CHECK: #pragma unroll 3
// CHECK: *cell = halved(*cell);
template <int Size> __global__ void __launch_bounds__(Traits<Size>::threads()) repeat(int *cell) {
#pragma unroll(Size % 4 + 1)
    for (int i = 0; i < 9; i++)
        *cell = Traits<Size>::step(*cell);
}
template __global__ void repeat<6>(int *);
