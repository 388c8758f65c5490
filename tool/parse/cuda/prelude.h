// What nvcc provides before the first line of a CUDA file. Every CUDA unit is parsed after this.
#pragma once
#pragma clang system_header

#include <cutover/keywords.h>
#include <device/c_library.h>

#include <cuda_runtime.h>
#include <cutover/runtime.h>

// clang turns `<<<>>>` into a call of one of these.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

// clang/frontend.cpp gives the values for each extended lambda.
namespace cto {
template <class Closure> struct lambda_spaces {
    enum { on_host = 0, on_device = 0, declares_result = 0 };
};
} // namespace cto

#include <device.h>

// It comes last because the C library changes what it declares when it sees __CUDACC__.
#include <cutover/implicit.h>

// Lets clang/frontend.cpp see each declaration from here on.
#pragma clang attribute push(__attribute__((cutover_declaration)), \
                             apply_to = any(function, variable))
