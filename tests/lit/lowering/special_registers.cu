// nvcc takes a special register with one percent sign or two, and both mean the same.
// RUN: %migrate %s %quietly
// RUN: %show %t/special_registers.cl | FileCheck %s --implicit-check-not=asm

// CHECK: __kernel void lanes(
// CHECK: one = [[LANE:.*threadIdx.*]]
// CHECK: two = [[LANE]]
__global__ void lanes(unsigned *out) {
    unsigned one, two;
    asm volatile("mov.u32 %0, %laneid;" : "=r"(one));
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(two));
    *out = one + two;
}
