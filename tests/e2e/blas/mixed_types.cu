// The calls that are told their types at run time, and the grouped GEMM.
#include "trial.h"

template <class T> static T *upload(std::initializer_list<float> values)
{
    std::vector<T> host(values.begin(), values.end());
    T *device;
    cudaMalloc(&device, host.size() * sizeof(T));
    cublasSetVector(host.size(), sizeof(T), host.data(), 1, device, 1);
    return device;
}

template <class T> static void show(const char *name, int status, const T *device)
{
    T host[6];
    cublasGetVector(6, sizeof(T), device, 1, host, 1);
    std::printf("%s %d", name, status);
    for (T value : host) std::printf(" %.4f", float(value));
    std::printf("\n");
}

template <class T> static void vectors(cudaDataType type)
{
    T *x = upload<T>({1, -2.5f, 3, 0.25f, -7, 6}), *y = upload<T>({2, 4, -1, 8, 0.5f, 3}), result;
    const T cosine = 0.5f, sine = -2.0f;
    const float alpha = 1.5f;
    int status = cublasDotEx(handle, 3, x, type, -2, y, type, 1, &result, type, CUDA_R_32F);
    std::printf("dot %d %.4f\n", status, float(result));
    status = cublasNrm2Ex(handle, 6, x, type, 1, &result, type, CUDA_R_32F);
    std::printf("nrm2 %d %.4f\n", status, float(result));
    show("axpy", cublasAxpyEx(handle, 3, &alpha, CUDA_R_32F, x, type, 2, y, type, -1, CUDA_R_32F), y);
    show("scal", cublasScalEx(handle, 2, &alpha, CUDA_R_32F, y, type, 3, CUDA_R_32F), y);
    show("rot", cublasRotEx(handle, 5, x, type, 1, y, type, 1, &cosine, &sine, type, CUDA_R_32F), y);
}

static void half_products()
{
    const float alpha = 2, beta = -1;
    const __half half_alpha = alpha, half_beta = beta;
    __half *a = upload<__half>({1, 2, 3, 4, 5, 6, 7, 8}), *x = upload<__half>({1, -1, 0.5f, 2, 3, 1});
    float *y = upload<float>({1, 1, 1, 1, 1, 1});
    show("gemv", cublasHSSgemvStridedBatched(handle, CUBLAS_OP_T, 2, 2, &alpha, a, 2, 4, x, 1, 2, &beta, y, 1, 3, 2), y);
    show("sgemm_ex", cublasSgemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_T, 2, 3, 2, &alpha, a, CUDA_R_16F, 2, x, CUDA_R_16F, 3, &beta, y, CUDA_R_32F, 2), y);
    show("old_compute_type", cublasGemmEx(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 3, 2, &alpha, a, CUDA_R_16F, 2, x, CUDA_R_16F, 2, &beta, y, CUDA_R_32F, 2, CUDA_R_32F, CUBLAS_GEMM_DEFAULT), y);
    show("hgemm", cublasHgemm(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, 2, &half_alpha, a, 2, a + 4, 2, &half_beta, x, 3), x);
}

static void groups()
{
    Buffer<double> a, b, c;
    Batch<double> as(a), bs(b), cs(c);
    const cublasOperation_t transa[] = {CUBLAS_OP_N, CUBLAS_OP_T}, transb[] = {CUBLAS_OP_T, CUBLAS_OP_N};
    const int m[] = {5, 2}, n[] = {3, 6}, k[] = {4, 7}, ld[] = {6, 8}, sizes[] = {2, 1};
    const double alpha[] = {2, -1}, beta[] = {0, 3};
    c.note(cublasDgemmGroupedBatched(handle, transa, transb, m, n, k, alpha, as, ld, bs, ld, beta, cs, ld, 2, sizes));
    std::printf("grouped %u\n", digest);
}

int main()
{
    cublasCreate_v2(&handle);
    vectors<__half>(CUDA_R_16F);
    vectors<__nv_bfloat16>(CUDA_R_16BF);
    half_products();
    groups();
    return cublasDestroy_v2(handle);
}
