// A variant that changes the kernels needs a macro by which the build can choose it.
// RUN: %refused %s -std=c++17 --variant -std=c++20 2>&1 | %diagnostics
// DIAG: error: a variant changes this file's kernels{{.*}} [variant-kernels]

__global__ void standard(long *out) { *out = __cplusplus; }
