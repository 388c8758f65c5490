// Shared arrays are aligned where they are large, or are read as a wider type.
// RUN: %migrate %s %quietly
// RUN: %show %t/array_alignment.cl | FileCheck %s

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
