// An #include that spells out CUDA's folder is that of the header's name, with or without CUDA there.
// RUN: %migrate %s %quietly && %show %t/toolkit_path.cpp | FileCheck %s --implicit-check-not=/cuda
// CHECK: #include <cutover/runtime.h>
// CHECK: #include <cutover/blas.h>
// CHECK: ctoblasHandle_t
#include "/usr/local/cuda/include/cuda_runtime.h"
#include </opt/cuda-10.1/targets/x86_64-linux/include/cublas_v2.h>
cublasHandle_t handle;
