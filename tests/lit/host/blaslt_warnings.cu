// What a matmul would refuse at run time still migrates, with a warning.
// RUN: %migrate %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
#include <cublasLt.h>

int supported[] = {CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F, CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F};
int blocks = CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0;
// CHECK: :[[@LINE-1]]:14: warning: {{.*}}Block scaling is not supported
int emulated = CUBLAS_COMPUTE_32F_EMULATED_16BFX9;
// CHECK: :[[@LINE-1]]:16: warning: {{.*}}Emulation is not supported
