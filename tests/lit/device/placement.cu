// Shared memory and variables belong to the kernel, which passes them down.
// RUN: %migrate %s %quietly
// RUN: %show %t/placement.cl | FileCheck %s

// CHECK: struct cto_variables {
// CHECK-NEXT: int calls;
// CHECK-NEXT: float gain;
__device__ int calls = 3;
__constant__ float gain;

// CHECK: cto_variables->calls = 3;
// CHECK: static __constant int steps[2] = {1, 5};
// CHECK: static float stage(int i, __local uint4 *cto_dynamic_shared, __local float (*tile)[4],
// CHECK: __local float *pool = (__local float *)cto_dynamic_shared;
// CHECK: return tile[i][1] * cto_constants->gain + pool[steps[i]];
__device__ float stage(int i) {
    static constexpr int steps[] = {1, 5};
    __shared__ float tile[2][4];
    extern __shared__ float pool[];
    return tile[i][1] * gain + pool[steps[i]];
}

// CHECK: __kernel void user(
// CHECK: __local float tile[2][4];
// CHECK: out[cto_variables->calls] = stage(1, cto_dynamic_shared, tile, cto_constants);
__global__ void user(float *out) { out[calls] = stage(1); }

// An address is not taken through the restrict parameter, since it may mix with a written one.
// CHECK: out[1] = *(*out != 0.0f ? &cto_variables->gain : out);
__global__ void mixer(float *out) { out[1] = *(*out ? &gain : out); }

// CHECK: __kernel void bystander(__global float *out) {
__global__ void bystander(float *out) { *out = 0; }
