// An instantiation has its template's launch bounds, worked out with its own arguments.
// RUN: %migrate %s %quietly && %show %t/template_launch_bounds.cl | FileCheck %s

#define BLOCKS (1 + 1)

// CHECK:      CTO_LAUNCH_BOUNDS(1024, 2)
// CHECK-NEXT: __kernel void fixed
template <bool Flag> __global__ void __launch_bounds__(1024, BLOCKS) fixed(int *out) { *out = Flag; }

// CHECK:      CTO_LAUNCH_BOUNDS(128, 0)
// CHECK-NEXT: __kernel void sized
template <typename T, int Warps> __global__ void __launch_bounds__(Warps * 32) sized(T *out) { *out = 1; }

void run() {
    fixed<true><<<1, 1>>>(nullptr);
    sized<int, 4><<<1, 1>>>(nullptr);
}
