// A class that C can copy is passed and returned by value. One that it cannot is built in place.
// RUN: %migrate %s %quietly
// RUN: %show %t/objects.cl | FileCheck %s

struct Plain {
    int value;
    __device__ Plain(int v) : value(v) {}
};
struct Guard {
    int *flag;
    __device__ Guard(int *f) : flag(f) {}
    __device__ ~Guard() { *flag = 0; }
};

__global__ void use(int *out) {
    Guard guard(out);
    const Plain plain(2);
    if (out[1])
        return;
    out[2] = plain.value;
}

// CHECK: static Plain make_Plain(int v) {
// CHECK: __kernel void use(
// CHECK-NEXT: Guard guard;
// CHECK-NEXT: Guard_init(&guard, out);
// CHECK-NEXT: const Plain plain = make_Plain(2);
// CHECK-NEXT: if (out[1]) {
// CHECK-NEXT: Guard_destroy(&guard);
// CHECK-NEXT: return;
// CHECK: Guard_destroy(&guard);
