// The time of classic cuBLAS routines in fp32, in microseconds each. Build it with nvcc and with
// Cutover, and run both on the same device. The one argument is the matrices' order (4096).
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <vector>

template <class Call> static void measure(const char *name, int repeats, Call call)
{
    if (call() != CUBLAS_STATUS_SUCCESS || cudaDeviceSynchronize() != cudaSuccess) std::exit(1);
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; i++) call();
    cudaDeviceSynchronize();
    std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    std::printf("%-16s %10.1f\n", name, time.count() / repeats);
}

int main(int argc, char **argv)
{
    const int n = argc > 1 ? std::atoi(argv[1]) : 4096, size = n * n;
    const std::vector<float> values(size, 0.5f / n);
    float *a, *b, *c, result;
    for (float **matrix : {&a, &b, &c}) {
        cudaMalloc(matrix, size * sizeof(float));
        cublasSetVector(size, sizeof(float), values.data(), 1, *matrix, 1);
    }
    const float one = 1, half = 0.5f;
    const auto plain = CUBLAS_OP_N, transposed = CUBLAS_OP_T;
    const auto lower = CUBLAS_FILL_MODE_LOWER;
    cublasHandle_t handle;
    cublasCreate(&handle);

    measure("axpy", 20, [&] { return cublasSaxpy(handle, size, &half, a, 1, c, 1); });
    measure("dot", 20, [&] { return cublasSdot(handle, size, a, 1, b, 1, &result); });
    measure("nrm2", 20, [&] { return cublasSnrm2(handle, size, a, 1, &result); });
    measure("gemv", 20, [&] { return cublasSgemv(handle, plain, n, n, &one, a, n, b, 1, &half, c, 1); });
    measure("gemv_transposed", 20, [&] { return cublasSgemv(handle, transposed, n, n, &one, a, n, b, 1, &half, c, 1); });
    measure("ger", 20, [&] { return cublasSger(handle, n, n, &half, a, 1, b, 1, c, n); });
    measure("symv", 20, [&] { return cublasSsymv(handle, lower, n, &one, a, n, b, 1, &half, c, 1); });
    measure("geam_transposed", 20, [&] { return cublasSgeam(handle, transposed, plain, n, n, &one, a, n, &half, b, n, c, n); });
    measure("trsv", 3, [&] { return cublasStrsv(handle, lower, plain, CUBLAS_DIAG_UNIT, n, a, n, c, 1); });
    measure("syrk", 3, [&] { return cublasSsyrk(handle, lower, plain, n, n, &one, a, n, &half, c, n); });
    measure("trsm", 3, [&] { return cublasStrsm(handle, CUBLAS_SIDE_LEFT, lower, plain, CUBLAS_DIAG_UNIT, n, n, &one, a, n, c, n); });
    return cublasDestroy(handle);
}
