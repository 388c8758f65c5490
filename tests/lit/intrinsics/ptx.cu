// Simple PTX becomes portable code. Any other statement is kept whole, with a warning.
// RUN: %migrate %s 2>&1 | %diagnostics
// RUN: %show %t/ptx.cl | FileCheck %s

__global__ void kernel(unsigned *p, unsigned address) {
  asm("bfe.u32 %0, %1, 4, 7;" : "=r"(p[0]) : "r"(p[1]));
  // CHECK: p[0] = cto_bfe_u32(p[1], 4u, 7u);

  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, addc.u32, has no portable form{{.*}} [ptx-not-portable]
  asm("add.u32 %0, %0, 1; addc.u32 %0, %0, 0;" : "+r"(p[2]));
  // CHECK: "add.u32 %0, %0, 1; addc.u32 %0, %0, 0;"

  // An integer does not say which memory it points to.
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, ld.u32,
  asm("ld.u32 %0, [%1];" : "=r"(p[3]) : "r"(address));
  // CHECK: "ld.u32 %0, [%1];"

  // A later statement may use the register.
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX has no portable form
  asm(".reg .u32 kept;");
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX has no portable form
  asm("{ again: bra again; }");
  // DIAG: :[[#@LINE+1]]:3: warning: this PTX instruction, add.u32,
  asm("add.u32 %0, %1;" : "=r"(p[4]) : "r"(address));
}
