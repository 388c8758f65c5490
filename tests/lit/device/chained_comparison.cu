// clang refuses a chained comparison by default. nvcc gives it C's meaning, and so do we.
// RUN: %migrate %s %quietly
// RUN: %show %t/chained_comparison.cl | FileCheck %s

// CHECK: *out = {{\(?}}0 <= i{{\)?}} < n;
__global__ void chained(int *out, int i, int n) { *out = 0 <= i < n; }
