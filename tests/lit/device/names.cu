// The author's names stay unless OpenCL reserves them or C would read them differently.
// RUN: %migrate %s %quietly
// RUN: %show %t/names.cl | FileCheck %s

// CHECK: static float length_(float x)
__device__ float length(float x) { return x; }
// CHECK: static int twice_int(int x)
__device__ int twice(int x) { return 2 * x; }
// CHECK: static float twice_float(float x)
__device__ float twice(float x) { return 2 * x; }

// CHECK: __kernel void kernel_(__global float *global_, int step, int half_)
// CHECK-NEXT: float sqrt_2 = sqrt(length_(*global_));
// CHECK-NEXT: for (int step = 0; step < half_; step++)
// CHECK-SAME: global_[step] = twice_int(step) + twice_float(sqrt_2);
__global__ void kernel(float *global, int step, int half) {
    float sqrt = sqrtf(length(*global));
    for (int step = 0; step < half; step++) global[step] = twice(step) + twice(sqrt);
}
