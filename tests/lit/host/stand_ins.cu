// A library that is not migrated costs only the calls that run, and the report still counts them.
// RUN: %migrate %s 2>&1 | %diagnostics
// RUN: %show %t/stand_ins.cpp | FileCheck %s --check-prefix=HOST
// RUN: cutover run %s --target c 2>%t.err | FileCheck %s --match-full-lines
// RUN: FileCheck %s --check-prefix=STDERR --implicit-check-not='cutover: cutensor' < %t.err
// RUN: cutover analyze %s 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: no hand work: 0 of 1.
// COUNT-SAME: Errors: 0. Warnings: 3.
#include <cstdio>
#include <npp.h>
#include <cutensor.h>
#include <cutlass/array.h>

// HOST: {{^}}#define Npp32f float
// HOST: {{^}}#define nppsZero_32f(...) cto_not_supported("nppsZero_32f", -9999)
// HOST-NOT: {{^}}#include <npp.h>
// DIAG: :[[#@LINE+1]]:{{.*}} warning: 'Npp32f' is part of NPP, {{.*}} [unsupported-library]
__global__ void fill(Npp32f *data) { *data = NPP_SUCCESS - 2; }

void never(bool transposed) {
    // DIAG: :[[#@LINE+1]]:{{.*}} warning: 'cutensorHandle_t' is part of cuTENSOR, {{.*}} [unsupported-library]
    cutensorHandle_t handle = nullptr;
    cutensorAlgo_t algorithm = transposed ? CUTENSOR_ALGO_TTGT : CUTENSOR_ALGO_DEFAULT;
    cutensorContract(handle, algorithm);
}

int main() {
    Npp32f *device, host;
    cudaMalloc(&device, sizeof host);
    fill<<<1, 1>>>(device);
    cudaMemcpy(&host, device, sizeof host, cudaMemcpyDeviceToHost);
    // STDERR: cutover: nppsZero_32f is not supported
    const bool is_refused = nppsZero_32f(device, 1) < NPP_SUCCESS;
    // DIAG: :[[#@LINE+1]]:{{.*}} warning: there is no rule for 'cudaMadeUp', {{.*}} [no-rule]
    const cudaError_t status = cudaMadeUp(cudaMadeUpOption);
    // CHECK: -2 1 cudaErrorNotSupported
    printf("%g %d %s\n", host, is_refused, cudaGetErrorName(status));
}
