// An asm statement cannot write through a pointer whose memory space is known only at run time.
// RUN: %refused %s 2>&1 | FileCheck %s
__global__ void store(int *global, int choice) {
  __shared__ int shared;
  int *either = choice ? global : &shared;
  asm volatile("mov.u32 %0, %%smid; pmevent 1;" : "=r"(*either));
  // CHECK: error: this asm output {{.*}} [mixed-asm-output]
  global[1] = shared;
}
