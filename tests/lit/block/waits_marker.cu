// The index says that a kernel waits, for a GPU with warps too.
// RUN: %migrate %s %quietly
// RUN: %show %t/generated/waits_marker.twin.cl | FileCheck %s

// CHECK: @kernel await {{.*}} CTO_WAITS(0x{{[1-9a-f]}}
// CHECK: __kernel void await(
__global__ void await(volatile int *flag) {
    while (!*flag) {}
}
