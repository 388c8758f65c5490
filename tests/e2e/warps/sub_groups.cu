// What AMD's and Intel's GPUs need a path of their own for. It checks itself, and
// tests/vendors/check.py reads what their compilers make of its kernels.
#include <cublasLt.h>
#include <cuda_bf16.h>
#include <mma.h>

#include <cmath>
#include <cstdio>
#include <vector>

using namespace nvcuda;

__host__ __device__ int value(int i) { return (i * i + 5 * i) % 13 - 6; }

__global__ void shuffle_sum(const float *in, float *out)
{
    float sum = in[threadIdx.x];
    for (int m = 16; m; m /= 2) sum += __shfl_xor_sync(~0u, sum, m);
    out[threadIdx.x] = sum;
}

// Its warps span rows, and it has more threads than AMD's default allows.
__global__ void large_block(float *out)
{
    __shared__ int sums[32];
    const int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const int sum = __reduce_add_sync(~0u, value(t));
    if (t % 32 == 0) sums[t / 32] = sum;
    __syncthreads();
    out[t] = sums[(t / 32 + 1) % 30] + __shfl_up_sync(~0u, int(threadIdx.y), 3);
}

__global__ void device_wide(const float *in, float *out)
{
    const long long start = clock64();
    const int bytes = 0x01010101 * int(in[threadIdx.x] + 6);
    atomicAdd(out, float(__dp4a(bytes, 0x02ff0103 + int(threadIdx.x & 1), 0)));
    __threadfence();
    out[1 + threadIdx.x] = clock64() >= start;
}

__device__ double scale = 1.0 / 3;

__global__ void with_doubles(const float *in, float *out)
{
    out[threadIdx.x] = pow(in[threadIdx.x], 2) + ((in[threadIdx.x] + 1e-9) - in[threadIdx.x]) * 3e9 * scale;
}

// The pointer may be a shared one, a private one or a global one, and each of those null.
__global__ void null_pointers(float *out)
{
    __shared__ float staged[4];
    float own = 2;
    staged[threadIdx.x % 4] = 1;
    __syncthreads();
    float *shared = threadIdx.x & 1 ? staged : nullptr, *mine = threadIdx.x & 1 ? &own : nullptr;
    float *any = threadIdx.x < 8 ? shared : threadIdx.x < 16 ? mine : threadIdx.x & 1 ? out + 64 : nullptr;
    out[threadIdx.x] = any ? *any + 10 : -1;
}

// The third warp has no partner in a wave of 64.
__global__ void warp_matrices(const __nv_bfloat16 *in, float *out)
{
    const int warp = threadIdx.x / 32;
    wmma::fragment<wmma::matrix_a, 16, 16, 16, __nv_bfloat16, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 16, 16, 16, __nv_bfloat16, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
    wmma::fill_fragment(sums, 1);
    wmma::load_matrix_sync(a, in + 256 * warp, 16);
    wmma::load_matrix_sync(b, in + 256 * (warp + 3), 16);
    wmma::mma_sync(sums, a, b, sums);
    wmma::store_matrix_sync(out + 256 * warp, sums, 16, wmma::mem_row_major);
}

constexpr int SIDE = 264, DEPTH = 40, COUNT = SIDE * SIDE;

template <class T> T *upload()
{
    std::vector<T> values(COUNT);
    for (int i = 0; i < COUNT; i++) values[i] = float(value(i % 1009));
    T *copy;
    cudaMalloc(&copy, sizeof(T) * COUNT);
    cudaMemcpy(copy, values.data(), sizeof(T) * COUNT, cudaMemcpyHostToDevice);
    return copy;
}

template <class T, class Expected> void check(const char *name, T *out, int count, double tolerance, Expected expected)
{
    std::vector<T> got(count);
    const cudaError_t launched = cudaGetLastError();
    const cudaError_t copied = cudaMemcpy(got.data(), out, sizeof(T) * count, cudaMemcpyDeviceToHost);
    cudaMemset(out, 0, sizeof(T) * COUNT);
    int wrong = 0;
    for (int i = 0; i < count; i++)
        wrong += !(std::fabs(float(got[i]) - expected(i)) <= tolerance * std::fmax(1, std::fabs(expected(i))));
    std::printf("%s: status %d %d, %d wrong\n", name, launched, copied, wrong);
}

int warp_total(int warp)
{
    int sum = 0;
    for (int lane = 0; lane < 32; lane++) sum += value(32 * warp + lane);
    return sum;
}

int dot(int a, int b, int count)
{
    int sum = 0;
    for (int k = 0; k < count; k++) sum += value((a + k) % 1009) * value((b + k) % 1009);
    return sum;
}

void gelu_layer(const __nv_bfloat16 *in)
{
    __nv_bfloat16 *d = upload<__nv_bfloat16>(), *aux = upload<__nv_bfloat16>();
    cublasLtHandle_t handle;
    cublasLtMatmulDesc_t layer;
    cublasLtMatrixLayout_t factors, result;
    cublasLtCreate(&handle);
    cublasLtMatmulDescCreate(&layer, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&factors, CUDA_R_16BF, DEPTH, SIDE, DEPTH);
    cublasLtMatrixLayoutCreate(&result, CUDA_R_16BF, SIDE, SIDE, SIDE);
    const cublasOperation_t transposed = CUBLAS_OP_T;
    const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_GELU_AUX_BIAS;
    const int64_t ld = SIDE;
    const float alpha = 1.0f / 64, beta = 0;
    cublasLtMatmulDescSetAttribute(layer, CUBLASLT_MATMUL_DESC_TRANSA, &transposed, sizeof transposed);
    cublasLtMatmulDescSetAttribute(layer, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
    cublasLtMatmulDescSetAttribute(layer, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &in, sizeof in);
    cublasLtMatmulDescSetAttribute(layer, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, &aux, sizeof aux);
    cublasLtMatmulDescSetAttribute(layer, CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, &ld, sizeof ld);
    std::printf("matmul: status %d\n", cublasLtMatmul(handle, layer, &alpha, in, factors, in + 128, factors, &beta, d,
                                                      result, d, result, nullptr, nullptr, 0, 0));
    auto before = [](int i) { return dot(i % SIDE * DEPTH, 128 + i / SIDE * DEPTH, DEPTH) / 64.0 + value(i % SIDE); };
    check("aux", aux, COUNT, 4e-3, before);
    check("gelu", d, COUNT, 1e-2, [&](int i) {
        const double x = before(i);
        return 0.5 * x * (1 + std::tanh(0.7978845608 * (x + 0.044715 * x * x * x)));
    });
}

int main()
{
    float *in = upload<float>(), *out = upload<float>();
    const __nv_bfloat16 *narrow = upload<__nv_bfloat16>();

    shuffle_sum<<<1, 96>>>(in, out);
    check("shuffle_sum", out, 96, 0, [](int t) { return warp_total(t / 32); });

    large_block<<<1, dim3(12, 20, 4)>>>(out);
    check("large_block", out, 960, 0,
          [](int t) { return warp_total((t / 32 + 1) % 30) + (t % 32 < 3 ? t : t - 3) / 12 % 20; });

    int total = 0;
    for (int t = 0; t < 512; t++) total += (value(t) + 6) * (5 + t % 2);
    device_wide<<<1, 512>>>(in, out);
    check("device_wide", out, 513, 0, [&](int i) { return i ? 1 : total; });

    with_doubles<<<1, 64>>>(in, out);
    check("with_doubles", out, 64, 1e-5, [](int t) { return value(t) * value(t) + 1; });

    null_pointers<<<1, 32>>>(out);
    check("null_pointers", out, 32, 0, [](int t) { return t % 2 == 0 ? -1 : t < 8 ? 11 : t < 16 ? 12 : 10; });

    warp_matrices<<<1, 96>>>(narrow, out);
    check("warp_matrices", out, 768, 0, [](int i) { return 1 + dot(i / 16 * 16, (i / 256 + 3) * 256 + i % 16 * 16, 16); });

    gelu_layer(narrow);
}
