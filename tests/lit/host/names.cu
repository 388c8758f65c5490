// Each kind of built-in rule applies, wherever the name stands.
// RUN: %migrate %s %quietly
// RUN: %show %t/names.cpp | FileCheck %s --match-full-lines
#include <vector>
#include "cublasLt.h"
#include <cuda_runtime.h>
// CHECK: #include <vector>
// CHECK-NEXT: #include <cutover/blasLt.h>
// CHECK-NEXT: #include <cutover/runtime.h>

#if CUDART_VERSION >= 11000 && defined(__DRIVER_TYPES_H__)
// CHECK: #if CTORT_VERSION >= 11000 && defined({{.*}})
static enum cudaError tagged = cudaSuccess;
// CHECK: static enum ctoError tagged = ctoSuccess;
#endif

#if __has_include(<cuda_fp16.h>)
// CHECK: #if __has_include(<cutover/fp16.h>)
#endif

std::vector<cudaStream_t> streams(sizeof(struct cudaDeviceProp));
// CHECK: std::vector<ctoStream_t> streams(sizeof(struct ctoDeviceProp));
decltype(&cudaFree) release = ::cudaFree;
// CHECK: decltype(&ctoFree) release = ::ctoFree;
unsigned flags = cudaEventDisableTiming;
// CHECK: unsigned flags = ctoEventDisableTiming;

template <class T, cudaMemcpyKind KIND = cudaMemcpyHostToDevice> void never_instantiated(T *to) {
// CHECK: template <class T, ctoMemcpyKind KIND = ctoMemcpyHostToDevice> void never_instantiated(T *to) {
  cudaMemcpy(to, to, sizeof *to, KIND);
  // CHECK: ctoMemcpy(to, to, sizeof *to, KIND);
}
