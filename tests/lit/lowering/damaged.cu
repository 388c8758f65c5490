// clang drops a statement that has an error, so its kernel must not be migrated without it.
// RUN: %refused %s 2>&1 | FileCheck %s --check-prefix=DIAG
// RUN: %show %t/damaged.cl | FileCheck %s --implicit-check-not=__kernel

// DIAG: error: 'store' does not compile: {{.*}} [device-damaged]
__device__ void store(int *out) { *out = misspelled; }
__global__ void spoiled(int *out) { store(out); }

// CHECK: __kernel void sound(
__global__ void sound(int *out) { *out = 1; }
