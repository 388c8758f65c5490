// What a matmul would refuse at run time still migrates, with a warning.
// RUN: %migrate %s 2>&1 | FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
#include <cublasLt.h>

int supported[] = {CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F, CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F};
int blocks = CUBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0;
// CHECK: :[[@LINE-1]]:14: warning: {{.*}}Block scaling is not supported
int emulated = CUBLAS_COMPUTE_32F_EMULATED_16BFX9;
// CHECK: :[[@LINE-1]]:16: warning: {{.*}}Emulation is not supported{{.*}}classic GEMM gives the ordinary product
int fp8 = CUDA_R_8F_E4M3;
int fp4 = CUDA_R_4F_E2M1;
// CHECK: :[[@LINE-1]]:11: warning: {{.*}}Matrices of fp4 are not supported
int fp6[] = {CUDA_R_6F_E2M3, CUDA_R_6F_E3M2};
// CHECK-COUNT-2: warning: {{.*}}Matrices of fp6 are not supported
