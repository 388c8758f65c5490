// What nvcc provides before the first line of a CUDA file. Every CUDA unit is parsed after this.
#pragma once
#pragma clang system_header

// System headers come first, since they change what they declare when they see __CUDACC__.
#include <cuda_runtime.h>

// clang turns `<<<>>>` into a call of one of these.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

#include <device.h>

#include <cutover/implicit.h>
