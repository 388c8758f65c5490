// Code that asks whether one of CUDA's headers was included gets the answer that it got before.
// RUN: %migrate %s %quietly
// RUN: c++ -fsyntax-only -I %build/include %t/guards.cpp
#ifdef __CUDA_FP8_TYPES_EXIST__
#error not yet included
#endif
#include <cublasLt.h>
#include <cuda_fp4.h>
#include <cuda_fp8.h>

#if !defined(__CUDA_FP16_TYPES_EXIST__) || !defined(__CUDA_BF16_TYPES_EXIST__) || \
    !defined(__CUDA_FP8_TYPES_EXIST__) || !defined(__CUDA_FP4_TYPES_EXIST__)
#error the types are not marked
#endif
#if !defined(__CUDA_FP16_H__) || !defined(__LIBRARY_TYPES_H__) || !defined(__DRIVER_TYPES_H__)
#error a guard is missing
#endif

cudaError_t CUDARTAPI wrapper(void);
cublasStatus_t CUBLASWINAPI blas_wrapper(void);
