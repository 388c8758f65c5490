// A library that is not migrated costs only the calls that run, and the report still counts them.
// RUN: %migrate %s 2>&1 | %diagnostics
// RUN: %show %t/stand_ins.cpp | FileCheck %s --check-prefix=HOST
// RUN: cutover run %s --target c 2>%t.err | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=STDERR --implicit-check-not='cutover: cusparse' < %t.err
// RUN: cutover analyze %s 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: no hand work: 0 of 1.
// COUNT-SAME: Errors: 0. Warnings: 3.
#include <cstdio>
#include <cufft.h>
#include <cusparse.h>
#include <thrust/sort.h>

// HOST: {{^}}#define cufftComplex float2
// HOST: {{^}}#define cufftPlan1d(...) cto_not_supported("cufftPlan1d", 16)
// HOST-NOT: {{^}}#include <cufft.h>
// DIAG: :[[#@LINE+1]]:{{.*}} warning: 'cufftComplex' is part of cuFFT, {{.*}} [unsupported-library]
__global__ void fill(cufftComplex *data) { data->y = 2 * CUFFT_FORWARD; }

void never(bool transposed) {
    // DIAG: :[[#@LINE+1]]:{{.*}} warning: 'cusparseHandle_t' is part of cuSPARSE, {{.*}} [unsupported-library]
    cusparseHandle_t handle = nullptr;
    cusparseOperation_t operation = transposed ? CUSPARSE_OPERATION_TRANSPOSE : CUSPARSE_OPERATION_NON_TRANSPOSE;
    cusparseSpMV(handle, operation);
}

int main() {
    cufftComplex *device, host;
    cudaMalloc(&device, sizeof host);
    fill<<<1, 1>>>(device);
    cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    cufftHandle plan;
    // STDERR: cutover: cufftPlan1d is not supported
    const bool is_refused = cufftPlan1d(&plan, 1, CUFFT_C2C, 1) == CUFFT_NOT_SUPPORTED;
    // DIAG: :[[#@LINE+1]]:{{.*}} warning: there is no rule for 'cudaMadeUp', {{.*}} [no-rule]
    const cudaError_t status = cudaMadeUp(cudaMadeUpOption);
    // CHECK: -2 1 cudaErrorNotSupported
    printf("%g %d %s\n", host.y, is_refused, cudaGetErrorName(status));
}
