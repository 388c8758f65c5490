// What inlining makes known is used before the thread loops are made.
//
// RUN: %migrate %s
// RUN: %show %t/generated/known_values.twin.cl | FileCheck %s
// RUN: cutover run %s | FileCheck %s --check-prefix=RESULT
// RUN: cutover run --target c %s | FileCheck %s --check-prefix=RESULT
// RESULT: 32 | 8 5 12 22 15 7

#include <cuda_fp16.h>

template <int n> struct Repeat {
    template <class Body> __device__ void operator()(const Body &body) const {
        body(n - 1);
        Repeat<n - 1>{}(body);
    }
};
template <> struct Repeat<0> {
    template <class Body> __device__ void operator()(const Body &) const {}
};

__device__ int sum_lanes(int value, int width) {
    auto step = [&](int n) {
        const int lanes = 64 >> n;
        if (width % lanes != 0 || width / lanes != 1)
            return;
        for (int gap = lanes / 2; gap; gap /= 2)
            value += __shfl_xor_sync(~0u, value, gap);
    };
    Repeat<4>{}(step);
    return value;
}

// One of the four copies is left, and all threads share its loop.
// CHECK-LABEL: __kernel void one_copy(
// CHECK-NOT: {{step|waits_for|goto}}
// CHECK: for (int gap = lanes / 2; gap; gap /= 2)
// CHECK-NOT: {{gap /= 2|waits_for|goto}}
// CHECK: {{^}}}
__global__ void one_copy(int *out) { *out = sum_lanes(1, 32); }

// A capture is not taken for its variable where either of them changes.
__global__ void changing(int *out) {
    int seen = 3, copied = 5, counted = 10;
    auto by_reference = [&] { return __shfl_sync(~0u, seen, 0); };
    auto by_value = [copied] { return __shfl_sync(~0u, copied, 0); };
    auto counting = [counted]() mutable { return __shfl_sync(~0u, ++counted, 0); };
    auto nested = [&] {
        seen += 7;
        return by_reference();
    };
    seen = 8;
    copied = 6;
    out[0] = by_reference();
    out[1] = by_value();
    counting();
    out[2] = counting();
    out[3] = counted + 2 * copied;
    out[4] = nested();
    // A jump still leads into the branch that a constant rules out.
    const int never = 0;
    if (out[0] == 8)
        goto inside;
    if (never) {
    inside:
        out[5] = __shfl_sync(~0u, 7, 0);
    }
}

// Unrolled, its halves would keep a CPU's driver busy for minutes. Floats would not.
// CHECK-NOT: CTO_UNROLLS_FAR
// CHECK: __kernel void dot_float(
// CHECK: CTO_UNROLLS_FAR
// CHECK-NOT: __kernel
// CHECK: __kernel void dot_half(
template <class Real> __device__ float products(const Real *values) {
    Real sum = 0.f;
#pragma unroll
    for (int i = 0; i < 512; i += 2)
        sum += values[i] * values[i + 1];
    return __shfl_sync(~0u, (float)sum, 0);
}
__global__ void dot_float(const float *values, float *out) { *out = products(values); }
__global__ void dot_half(const half *values, float *out) { *out = products(values); }

int main() {
    int *device, out[7];
    cudaMalloc(&device, sizeof out);
    one_copy<<<1, 32>>>(device);
    changing<<<1, 32>>>(device + 1);
    cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost);
    printf("%d | %d %d %d %d %d %d\n", out[0], out[1], out[2], out[3], out[4], out[5], out[6]);
}
