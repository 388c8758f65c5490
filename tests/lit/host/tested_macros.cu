// A test of one of CUDA's macros keeps its answer, in host code and in kernels, or is refused.
// RUN: %refused %s -DcudaOwnFlag 2>&1 | %diagnostics
// RUN: %migrate %s -DcudaOwnFlag -UcudaArraySparse -U__CUDA_AND_AT_LEAST_SM_70__ %quietly
// RUN: c++ -fsyntax-only -I %build/include %t/tested_macros.cpp
#include <cub/version.cuh>

#if !defined(__CUDA_ARCH_LIST__) || __CUDA_API_VER_MAJOR__ != 13 || CUB_VERSION < 200000
#error a version is missing
#endif
#if !defined(__DEVICE_TYPES_H__) || !defined(__HOST_DEFINES_H__)
#error a guard is missing
#endif
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ != __CUDA_ARCH_LIST__
#error the list lacks the architecture
#endif

// DIAG: :[[#@LINE+1]]:8: error: CUDA defines 'cudaArraySparse' {{.*}} [undefined-macro]
#ifdef cudaArraySparse
#endif

__global__ void kernel(int *p) {
// DIAG: :[[#@LINE+1]]:18: error: CUDA defines '__CUDA_AND_AT_LEAST_SM_70__' {{.*}} [undefined-macro]
#if 1 && defined __CUDA_AND_AT_LEAST_SM_70__
#endif
}

// These are the program's own, or nvcc leaves them undefined too.
#ifndef cudaCheck
#define cudaCheck(call) (call)
#endif
#if defined(cudaOwnFlag) || defined(CUDA_ENABLED) || defined(__cuda_cuda_h__) || defined(__CUDACC_RTC__)
#endif
