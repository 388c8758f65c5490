// Both files say that a kernel waits, since a GPU with warps never reads the twin.
// RUN: %migrate %s %quietly
// RUN: %show %t/waits_marker.cl | FileCheck %s
// RUN: %show %t/waits_marker.twin.cl | FileCheck %s

// CHECK: CTO_WAITS(0x{{[1-9a-f]}}
// CHECK: __kernel void await(
__global__ void await(volatile int *flag) {
    while (!*flag) {}
}
