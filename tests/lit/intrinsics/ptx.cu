// PTX becomes portable code. A statement that is not understood is kept whole, with a warning.
// RUN: %migrate %s 2>&1 | %diagnostics
// RUN: %show %t/ptx.cl | FileCheck %s

__global__ void portable(unsigned *p, unsigned n) {
  asm("bfe.u32 %0, %1, 4, 7;" : "=r"(p[0]) : "r"(p[1]));
  // CHECK: p[0] = cto_bfe_u32(p[1], 4u, 7u);

  unsigned low = p[2], high;
  asm("add.cc.u32 %0, %0, %2; addc.u32 %1, 0, 0;" : "+r"(low), "=r"(high) : "r"(n));
  // CHECK: low = cto_add_cc_u32(low, n, &carry);
  // CHECK-NEXT: high = cto_addc_u32(0u, 0u, &carry);

  asm("{ .reg .pred more; L%=: sub.u32 %0, %0, 3; setp.gt.s32 more, %0, 0; @more bra L%=; }" : "+r"(low));
  // CHECK: do {
  // CHECK: } while (more);

  asm("shl.b32 %0, %1, 2;" : "=r"(p[3]) : "0"(low + high));
  // CHECK: uint operand0 = low + high;
  // CHECK-NEXT: operand0 = cto_shl_b32(operand0, 2u);
  // CHECK-NEXT: p[3] = operand0;
}

// DIAG: :[[#@LINE+1]]:17: note: kernel 'kept' runs only on NVIDIA's GPUs, because of pmevent at ptx.cu:[[#@LINE+3]] [kernel-nvidia-only]
__global__ void kept(unsigned *p) {
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, pmevent, has no portable form{{.*}} [ptx-not-portable]
  asm("add.u32 %0, %0, 1; pmevent 1;" : "+r"(p[2]));
  // CHECK: "/* pmevent at ptx.cu:[[#@LINE-1]] */ add.u32 %0, %0, 1; pmevent 1;"

  // A register that a kept statement uses must be declared in PTX.
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX has no portable form
  asm(".reg .u32 place;");
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, mov.u32,
  asm("mov.u32 place, %%smid;");

  // An operand is missing, and a modifier is unknown.
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, add.u32,
  asm("add.u32 %0, %1;" : "=r"(p[4]) : "r"(p[5]));
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, ld.mmio.u32,
  asm("ld.mmio.u32 %0, [%1];" : "=r"(p[4]) : "l"(p));
}
