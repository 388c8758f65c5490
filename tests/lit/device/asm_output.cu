// An asm statement that is kept cannot write through a pointer that mixes spaces.
// RUN: %refused %s 2>&1 | FileCheck %s --implicit-check-not=error:

__global__ void stamp(unsigned *out, int flag) {
    __shared__ unsigned cell;
    unsigned *either = flag ? &cell : out;
    // CHECK: asm_output.cu:[[@LINE+1]]:{{.*}} error: {{.*}} [mixed-asm-output]
    asm volatile("mov.u32 %0, %%pm0;" : "=r"(*either));
}
