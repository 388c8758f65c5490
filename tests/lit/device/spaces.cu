// A function and a struct are copied for each way that their pointers are used, and no more.
// RUN: %migrate %s %quietly
// RUN: %show %t/spaces.cl | FileCheck %s --implicit-check-not=cto_is_

// CHECK: __global float *data;
// CHECK-NEXT: } Span_global;
// CHECK: __local float *data;
// CHECK-NEXT: } Span_shared;
struct Span { float *data; };

// CHECK: static float first_global(Span_global span)
// CHECK: static float first_shared(Span_shared span)
// CHECK-NOT: static float first
__device__ float first(Span span) { return span.data ? span.data[0] : 0; }

// CHECK: __kernel void both(__global float *in, __global float *out)
// CHECK: __local float *aligned =
// CHECK-NEXT: (__local float *)cto_to_local(
__global__ void both(float *in, float *out) {
    __shared__ float tile[8];
    float *aligned = (float *)(((unsigned long)tile + 15) & ~15ul);
    *out = first({in}) + first({out}) + first({nullptr}) + first({aligned});
}
