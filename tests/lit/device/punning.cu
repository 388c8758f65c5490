// Types are marked as aliasing only where a kernel sees the same memory as two of them.
// RUN: %migrate %s %quietly
// RUN: %show %t/punning.cl | FileCheck %s

// CHECK: __kernel void puns(
// CHECK-NEXT: __global cto_aliased_int *bits = (__global cto_aliased_int *)reals;
__global__ void puns(float *reals) {
    int *bits = (int *)reals;
    reals[1] = bits[0];
}

// CHECK: __kernel void tiles(
// CHECK-NEXT: __local float tile[64] __attribute__((aligned(16))), few[8];
__global__ void tiles(float *reals) {
    __shared__ float tile[64], few[8];
    *reals = tile[1] + few[1];
}

// CHECK: __kernel void widens(
// CHECK-NEXT: __local float tile[8] __attribute__((aligned(16)));
// CHECK-NEXT: *(__local float4 *)tile = *(__global float4 *)reals;
__global__ void widens(float *reals) {
    __shared__ float tile[8];
    *(float4 *)tile = *(float4 *)reals;
}
