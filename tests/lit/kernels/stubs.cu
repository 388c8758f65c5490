// A kernel leaves its head and one line. Launches become calls, and the file ends with the ties.
// RUN: %migrate %s %quietly
// RUN: grep -v '^ *//' %t/stubs.cpp | FileCheck %s --match-full-lines

// CHECK: __constant__ int taps[3];
__constant__ int taps[] = {1, 2, 3};

// CHECK:      template <typename T, int N> __global__ void fill(T *out, int unused2) {
// CHECK-NEXT:     CTO_RUN_KERNEL((fill<T, N>), out, unused2);
// CHECK-NEXT: }
template <typename T, int N> __global__ void fill(T *out, int) {
    out[threadIdx.x] = taps[N];
}

// CHECK: #define ON_A_WARP(kernel) CTO_LAUNCH((kernel), 1, 32)
#define ON_A_WARP(kernel) kernel<<<1, 32>>>

void run(float *out, cudaStream_t stream) {
    // CHECK: if (out) CTO_LAUNCH((fill<float, 2>), dim3(1, 2), 64 >> 1, 0, stream)(out, 0);
    if (out) fill<float, 2><<< dim3(1, 2), 64 >> 1, 0, stream >>> (out, 0);
}

// CHECK:      #include "stubs.cl"
// CHECK-NEXT: #include "generated/stubs.kernels.h"
// CHECK-NEXT: CTO_KERNEL(fill_float_2, (float *, int), fill<float, 2>);
// CHECK-NEXT: CTO_VARIABLE(taps, taps);
