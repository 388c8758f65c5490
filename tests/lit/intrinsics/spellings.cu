// A function becomes the target's built-in, whatever name it is called by, unless it is the user's.
// RUN: %migrate %s %quietly
// RUN: %show %t/spellings.cl | FileCheck %s --check-prefixes=CHECK,CHECK-EXACT
// RUN: %migrate %s --fast-math %quietly
// RUN: %show %t/spellings.cl | FileCheck %s --check-prefixes=CHECK,CHECK-FAST
#include <cmath>

namespace mine {
__device__ float rsqrtf(float x) { return 2 * x; }
}

__global__ void kernel(float *f, double *d, long long *n, unsigned *u) {
  f[0] = expf(f[1]) + std::exp(f[2]);
  // CHECK-EXACT: f[0] = exp(f[1]) + exp(f[2]);
  // CHECK-FAST: f[0] = native_exp(f[1]) + native_exp(f[2]);
  d[0] = exp(d[1]);
  // CHECK: d[0] = exp(d[1]);
  f[3] = rsqrtf(f[4]) + mine::rsqrtf(f[5]);
  // CHECK: f[3] = rsqrt(f[4]) + {{.*}}rsqrtf(f[5]);
  n[0] = std::abs(n[1]);
  // CHECK: n[0] = (long)abs(n[1]);
  atomicMax(u, __float_as_uint(f[6]));
  // CHECK: atomic_max(u, as_uint(f[6]));
}
