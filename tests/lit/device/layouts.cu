// A struct keeps CUDA's layout, and a vector is OpenCL's own where the two agree.
// RUN: %migrate %s %quietly
// RUN: %show %t/layouts.cl | FileCheck %s
// RUN: grep -B1 '} float3_;' %root/runtime-helpers/device/library.clh | grep 'float z;'

// CHECK: #include "device/library.clh"
// CHECK: } __attribute__((packed)) Tight;
struct __attribute__((packed)) Tight { char kind; int value; };
// CHECK: short value __attribute__((aligned(8)));
struct Loose { char kind; alignas(8) short value; };

// CHECK: __global float4 *quads, float3_ point
// CHECK: quads[0] = (float4)(point.x, 0.5f, (float)tight.value, (float)loose.value);
// CHECK-NEXT: ((__global float *)&quads[1])[2] = quads[2].w;
__global__ void store(float4 *quads, float3 point, Tight tight, Loose loose) {
    quads[0] = make_float4(point.x, 0.5, tight.value, loose.value);
    quads[1].z = quads[2].w;
}
