// nvcc's flags for arithmetic reach the kernel file.
// RUN: %migrate %s --fast-math %quietly
// RUN: %show %t/arithmetic_flags.cl | FileCheck %s --check-prefixes=FAST,FLUSH --implicit-check-not={{^#pragma}}
// RUN: %migrate %s --ftz=true %quietly
// RUN: %show %t/arithmetic_flags.cl | FileCheck %s --check-prefix=FLUSH --implicit-check-not={{^#define.CTO_FAST}}
// RUN: %migrate %s --fast-math -ftz false -fmad=false %quietly
// RUN: %show %t/arithmetic_flags.cl | FileCheck %s --check-prefixes=FAST,APART --implicit-check-not={{^#define.CTO_FLUSH}}

// FAST: {{^}}#define CTO_FAST_MATH
// FLUSH: {{^}}#define CTO_FLUSH_SUBNORMALS
// APART: {{^}}#pragma OPENCL FP_CONTRACT OFF

__global__ void scale(float *x) { x[0] = x[0] * x[1] + x[2]; }
