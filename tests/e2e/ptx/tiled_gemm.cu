// A tensor-core GEMM as it is written by hand: two stages of cp.async into swizzled dynamic shared
// memory, ldmatrix and mma.sync. The edges are ragged, so cp.async fills with zeros.
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>
#include <vector>

constexpr int kTile = 64, kDepth = 32, kThreads = 128;
constexpr int kOperandBytes = kTile * kDepth * sizeof(half), kStageBytes = 2 * kOperandBytes;

__device__ __forceinline__ void copy_async(uint32_t to, const void *from, bool is_inside)
{
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(to), "l"(from), "r"(is_inside ? 16 : 0));
}

template <int Pending> __device__ __forceinline__ void wait_for_copies()
{
    asm volatile("cp.async.wait_group %0;" ::"n"(Pending));
}

__device__ __forceinline__ void load_rows(uint32_t (&r)[4], uint32_t from)
{
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3]) : "r"(from));
}

__device__ __forceinline__ void load_columns(uint32_t (&r)[2], uint32_t from)
{
    asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.shared.b16 {%0, %1}, [%2];" : "=r"(r[0]), "=r"(r[1]) : "r"(from));
}

__device__ __forceinline__ void multiply(float (&c)[4], const uint32_t (&a)[4], const uint32_t (&b)[2])
{
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__device__ __forceinline__ uint32_t a_offset(int row, int chunk) { return row * 64 + (chunk ^ row / 2 % 4) * 16; }
__device__ __forceinline__ uint32_t b_offset(int row, int chunk) { return kOperandBytes + row * 128 + (chunk ^ row % 8) * 16; }

__device__ __forceinline__ void fetch(uint32_t stage, const half *a, const half *b, int m, int n, int k, int first)
{
#pragma unroll
    for (int round = 0; round < 2; round++) {
        const int i = threadIdx.x + round * kThreads;
        int row = blockIdx.y * kTile + i / 4, column = first + i % 4 * 8;
        bool is_inside = row < m && column < k;
        copy_async(stage + a_offset(i / 4, i % 4), is_inside ? a + row * k + column : a, is_inside);
        row = first + i / 8, column = blockIdx.x * kTile + i % 8 * 8;
        is_inside = row < k && column < n;
        copy_async(stage + b_offset(i / 8, i % 8), is_inside ? b + row * n + column : b, is_inside);
    }
    asm volatile("cp.async.commit_group;");
}

__global__ void __launch_bounds__(kThreads) gemm(const half *a, const half *b, float *c, int m, int n, int k)
{
    extern __shared__ __align__(128) unsigned char stages[];
    const uint32_t base = __cvta_generic_to_shared(stages);
    const int lane = threadIdx.x % 32, top = threadIdx.x / 64 * 32, left = threadIdx.x / 32 % 2 * 32;
    float sums[2][4][4] = {};
    fetch(base, a, b, m, n, k, 0);
    for (int step = 0; step * kDepth < k; step++) {
        const uint32_t stage = base + step % 2 * kStageBytes;
        fetch(base + (step + 1) % 2 * kStageBytes, a, b, m, n, k, (step + 1) * kDepth);
        wait_for_copies<1>();
        __syncthreads();
#pragma unroll
        for (int part = 0; part < 2; part++) {
            uint32_t rows[2][4], columns[2];
#pragma unroll
            for (int i = 0; i < 2; i++) load_rows(rows[i], stage + a_offset(top + 16 * i + lane % 16, 2 * part + lane / 16));
#pragma unroll
            for (int j = 0; j < 4; j++) {
                load_columns(columns, stage + b_offset(16 * part + lane % 16, left / 8 + j));
#pragma unroll
                for (int i = 0; i < 2; i++) multiply(sums[i][j], rows[i], columns);
            }
        }
        __syncthreads();
    }
#pragma unroll
    for (int e = 0; e < 32; e++) {
        const int row = blockIdx.y * kTile + top + e / 16 * 16 + e % 4 / 2 * 8 + lane / 4;
        const int column = blockIdx.x * kTile + left + e / 4 % 4 * 8 + lane % 4 * 2 + e % 2;
        if (row < m && column < n) c[row * n + column] = sums[e / 16][e / 4 % 4][e % 4];
    }
}

int main()
{
    const int m = 100, n = 72, k = 88;
    std::vector<half> inputs(m * k + k * n);
    unsigned state = 1;
    for (half &value : inputs) value = __float2half(int((state = state * 1664525 + 1013904223) >> 16) / 16384.0f - 2);
    half *operands;
    float *product;
    cudaMalloc(&operands, inputs.size() * sizeof(half));
    cudaMalloc(&product, m * n * sizeof(float));
    cudaMemcpy(operands, inputs.data(), inputs.size() * sizeof(half), cudaMemcpyHostToDevice);
    gemm<<<dim3((n + kTile - 1) / kTile, (m + kTile - 1) / kTile), kThreads, 2 * kStageBytes>>>(operands, operands + m * k, product, m, n, k);
    std::vector<float> c(m * n);
    cudaMemcpy(c.data(), product, m * n * sizeof(float), cudaMemcpyDeviceToHost);
    unsigned hash = 0, wrong = 0;
    for (int i = 0; i < m * n; i++) {
        double exact = 0;
        for (int j = 0; j < k; j++) exact += double(__half2float(inputs[i / n * k + j])) * __half2float(inputs[m * k + j * n + i % n]);
        wrong += !(fabs(c[i] - exact) < 1e-4);
        unsigned bits;
        memcpy(&bits, &c[i], sizeof bits);
        hash = hash * 31 + bits;
    }
    printf("wrong %u\nbits %u\n", wrong, hash);
    return cudaGetLastError();
}
