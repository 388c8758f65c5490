// cublasLt.h alone also declares classic cuBLAS's helpers and the number types.
// RUN: %migrate %s %quietly
// RUN: %show %t/blaslt_header.cpp | FileCheck %s
// RUN: c++ -fsyntax-only -I %build/include %t/blaslt_header.cpp
#include <cublasLt.h>

const char *explain(cublasStatus_t status, __half, __nv_bfloat16, cuComplex) { return cublasGetStatusString(status); }
// CHECK: explain(ctoblasStatus_t status, __half, __cto_bfloat16, ctoComplex) { return ctoblasGetStatusString(status); }
