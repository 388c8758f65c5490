// What has no counterpart is refused where it is called, with the reason, and spoils one kernel.
// RUN: %refused %s 2>&1 | %diagnostics
// RUN: %show %t/unsupported.cl | FileCheck %s --implicit-check-not=__kernel
#include <cooperative_groups.h>
namespace cg = cooperative_groups;

// DIAG: :[[#@LINE+1]]:{{.*}} error: {{.*}}Bessel functions{{.*}} [device-unsupported]
__global__ void bessel(float *p) { *p = j0f(*p); }

__global__ void fine(int *p) { *p = cg::this_grid().thread_rank(); }
// CHECK: __kernel void fine(
