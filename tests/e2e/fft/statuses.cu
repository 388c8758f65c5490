// What cuFFT answers to bad arguments and to plans in the wrong state. nvcc flags: -lcufft
#include <cstdio>
#include <cufft.h>
#include <cufftXt.h>

#define SHOW(call) printf("call%d %d\n", ++count, (int)(call))

static int count;

int main() {
    cufftHandle plan = 0, fresh = 0;
    size_t size = 0;
    cufftComplex *data;
    cudaMalloc(&data, 4096 * sizeof *data);
    cudaMemset(data, 0, 4096 * sizeof *data);
    int n[4] = {8, 8, 8, 8}, small[2] = {8, 4};

    SHOW(cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
    SHOW(cufftPlan1d(&plan, -4, CUFFT_C2C, 1));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
    SHOW(cufftPlan1d(&plan, 8, CUFFT_C2C, -1));
    SHOW(cufftPlan1d(&plan, 8, (cufftType)3, 1));
    SHOW(cufftPlan3d(&plan, 0, 8, 8, CUFFT_Z2Z));
    SHOW(cufftPlanMany(&plan, 0, n, NULL, 1, 0, NULL, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 4, n, NULL, 1, 0, NULL, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 1, n, n, 0, 8, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, n, -1, 8, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, n, 1, 0, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, n, 1, 0, n, 1, 0, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 1, n, n, 1, -8, n, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 2, n, small, 1, 64, n, 1, 64, CUFFT_C2C, 1));
    SHOW(cufftPlanMany(&plan, 2, n, n, 1, 64, small, 1, 64, CUFFT_R2C, 1));
    SHOW(cufftPlanMany(&plan, 1, n, small + 1, 1, 8, small + 1, 1, 8, CUFFT_C2C, 2));
    SHOW(cufftPlanMany(&plan, 1, n, NULL, 0, 0, NULL, 0, 0, CUFFT_C2C, 2));

    SHOW(cufftCreate(&fresh));
    SHOW(cufftExecC2C(fresh, data, data, CUFFT_FORWARD));
    SHOW(cufftGetSize(fresh, &size));
    SHOW(cufftSetStream(fresh, 0));
    SHOW(cufftSetAutoAllocation(fresh, 1));
    SHOW(cufftMakePlan1d(fresh, 16, CUFFT_C2C, 2, &size));
    SHOW(cufftMakePlan1d(fresh, 32, CUFFT_C2C, 2, &size));
    SHOW(cufftGetSize(fresh, &size));
    SHOW(cufftGetSize(fresh, NULL));
    SHOW(cufftExecC2C(fresh, data, data, CUFFT_INVERSE));
    SHOW(cufftExecC2C(fresh, data, data, 0));
    SHOW(cufftExecC2C(fresh, data, data, 2));
    SHOW(cufftExecC2C(fresh, (cufftComplex *)((float *)data + 1), data + 512, CUFFT_FORWARD));
    SHOW(cufftExecR2C(fresh, (float *)data, data + 512));
    SHOW(cufftExecZ2Z(fresh, (cufftDoubleComplex *)data, (cufftDoubleComplex *)data, CUFFT_FORWARD));
    SHOW(cufftDestroy(fresh));
    SHOW(cufftDestroy(fresh));
    SHOW(cufftExecC2C(fresh, data, data, CUFFT_FORWARD));
    SHOW(cufftSetStream(123456, 0));
    SHOW(cufftDestroy(0));
    SHOW(cufftDestroy(-1));

    SHOW(cufftPlan1d(&plan, 16, CUFFT_R2C, 1));
    SHOW(cufftExecR2C(plan, (float *)data + 1, data + 512));
    SHOW(cufftXtExec(plan, data, data + 512, CUFFT_FORWARD));
    SHOW(cufftEstimate1d(0, CUFFT_C2C, 1, &size));
    SHOW(cufftEstimate2d(8, 8, CUFFT_D2Z, &size));
    SHOW(cufftEstimate1d(8, CUFFT_C2C, 1, NULL));
    long long length = 16;
    SHOW(cufftCreate(&fresh));
    SHOW(cufftXtMakePlanMany(fresh, 1, &length, NULL, 1, 1, CUDA_R_32F, NULL, 1, 1, CUDA_R_32F, 1, &size, CUDA_C_32F));
    SHOW(cufftXtMakePlanMany(fresh, 1, &length, NULL, 1, 1, CUDA_C_32F, NULL, 1, 1, CUDA_C_64F, 1, &size, CUDA_C_32F));
    SHOW(cufftXtMakePlanMany(fresh, 1, &length, NULL, 1, 1, CUDA_C_64F, NULL, 1, 1, CUDA_R_64F, 1, &size, CUDA_C_64F));
    SHOW(cudaDeviceSynchronize());
}
