// cuBLASXt's GEMM on matrices of the host and of the device, with gaps between their columns.
#include <cstdio>
#include <cublasXt.h>
#include <cuda_runtime.h>

enum { LD = 4, SIZE = 16 };

template <class T> void fill(T *values, int seed)
{
    for (int i = 0; i < SIZE; i++) values[i] = (i * seed + 3) % 7 - 3;
}

template <class T> void show(const char *name, int status, const T *values)
{
    printf("%s %d", name, status);
    for (int i = 0; i < SIZE; i++) printf(" %d", int(values[i]));
    printf("\n");
}

int main()
{
    cublasXtHandle_t handle;
    int devices[] = {0}, order = 0;
    cublasXtCreate(&handle);
    printf("select %d\n", cublasXtDeviceSelect(handle, 1, devices));
    cublasXtSetBlockDim(handle, 64);
    cublasXtGetBlockDim(handle, &order);
    printf("block %d\n", order);

    float a[SIZE], b[SIZE], c[SIZE], alpha = 2, beta = -1, *a_on_device;
    fill(a, 2), fill(b, 3), fill(c, 5);
    show("host", cublasXtSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_T, 3, 2, 4, &alpha, a, LD, b, LD, &beta, c, LD), c);
    cudaMalloc(&a_on_device, sizeof a);
    cudaMemcpy(a_on_device, a, sizeof a, cudaMemcpyHostToDevice);
    show("mixed", cublasXtSgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 4, 3, &alpha, a_on_device, LD, b, LD, &beta, c, LD), c);
    return cublasXtDestroy(handle);
}
