// `Outer()` zeroes its object first. A member's constructor must not replace that with nothing.
// RUN: %migrate %s
// RUN: %show %t/kept_zeros.cl | FileCheck %s

// CHECK: Partial self = {0};
struct Partial { int set, left; __device__ Partial() : set(1) {} };
struct Outer { Partial part; };
// CHECK: Stack self;
struct Stack { int top, cells[64]; __device__ Stack() : top(0) {} };

__global__ void zeroed(int *out) {
    Outer outer = Outer();
    Stack stack;
    *out = outer.part.left + stack.top;
}
