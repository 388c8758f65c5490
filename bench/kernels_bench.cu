// Times everyday kernels and an empty launch. Build it with nvcc and migrated, run both on one
// machine, and give the two outputs to kernels_ratio. Each row is a name, the median time of one
// launch in microseconds, and a digest of the result. The argument is the matrices' side.
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <mma.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

constexpr int THREADS = 256, TILE = 32, WIDTH = 1024;

__global__ void fill(float *values, __half *halves, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) {
        values[i] = (int)(i * 2654435761u >> 24) / 128.0f - 1.0f;
        halves[i] = __float2half(values[i]);
    }
}

__global__ void empty() {}

__global__ void copy(float *__restrict__ out, const float *__restrict__ in, int quads) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < quads)
        reinterpret_cast<float4 *>(out)[i] = reinterpret_cast<const float4 *>(in)[i];
}

struct Sum { __device__ float operator()(float a, float b) const { return a + b; } };
struct Largest { __device__ float operator()(float a, float b) const { return fmaxf(a, b); } };

template <class Combine> __device__ float warp_reduce(float value, Combine combine) {
#pragma unroll
    for (int offset = 16; offset > 0; offset /= 2)
        value = combine(value, __shfl_xor_sync(0xffffffff, value, offset));
    return value;
}

template <class Combine> __device__ float block_reduce(float value, Combine combine, float neutral) {
    __shared__ float partial[THREADS / 32];
    value = warp_reduce(value, combine);
    __syncthreads();
    if (threadIdx.x % 32 == 0)
        partial[threadIdx.x / 32] = value;
    __syncthreads();
    return warp_reduce(threadIdx.x % 32 < THREADS / 32 ? partial[threadIdx.x % 32] : neutral, combine);
}

__global__ void __launch_bounds__(THREADS) reduction(float *out, const float *in, int count) {
    float sum = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x)
        sum += in[i] * in[i];
    sum = block_reduce(sum, Sum(), 0);
    if (threadIdx.x == 0)
        out[blockIdx.x] = sum;
}

// One warp for each row.
__global__ void layer_norm(float *__restrict__ out, const float *__restrict__ in,
                           const float *__restrict__ gain, int width) {
    size_t row = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
    int lane = threadIdx.x % 32;
    const float *x = in + row * width;
    float sum = 0, squares = 0;
    for (int i = lane; i < width; i += 32)
        sum += x[i];
    float mean = warp_reduce(sum, Sum()) / width;
    for (int i = lane; i < width; i += 32)
        squares += (x[i] - mean) * (x[i] - mean);
    float scale = rsqrtf(warp_reduce(squares, Sum()) / width + 1e-5f);
    for (int i = lane; i < width; i += 32)
        __stcs(out + row * width + i, (__ldcs(x + i) - mean) * scale * gain[i]);
}

// One block for each row.
__global__ void softmax(float *out, const float *in, int width) {
    const float *x = in + (size_t)blockIdx.x * width;
    float largest = -INFINITY, sum = 0;
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        largest = fmaxf(largest, x[i]);
    largest = block_reduce(largest, Largest(), -INFINITY);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        sum += expf(x[i] - largest);
    sum = block_reduce(sum, Sum(), 0);
    for (int i = threadIdx.x; i < width; i += blockDim.x)
        out[(size_t)blockIdx.x * width + i] = expf(x[i] - largest) / sum;
}

__global__ void transpose(float *out, const float *in, int side) {
    __shared__ float tile[TILE][TILE + 1];
    for (int y = threadIdx.y; y < TILE; y += 8)
        tile[y][threadIdx.x] = in[(blockIdx.y * TILE + y) * side + blockIdx.x * TILE + threadIdx.x];
    __syncthreads();
    for (int y = threadIdx.y; y < TILE; y += 8)
        out[(blockIdx.x * TILE + y) * side + blockIdx.y * TILE + threadIdx.x] = tile[threadIdx.x][y];
}

__constant__ float weights[5][5];

__global__ void stencil(float *out, const float *in, int side) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x < 2 || y < 2 || x >= side - 2 || y >= side - 2)
        return;
    float sum = 0;
    for (int dy = -2; dy <= 2; dy++)
        for (int dx = -2; dx <= 2; dx++)
            sum += weights[dy + 2][dx + 2] * in[(y + dy) * side + x + dx];
    out[y * side + x] = sum;
}

// Each thread holds 4 x 4 elements of a 64 x 64 tile.
__global__ void __launch_bounds__(THREADS)
    tiled_matmul(float *c, const float *a, const float *b, int side) {
    __shared__ float left[16][64 + 4], right[16][64];
    int column = threadIdx.x % 16 * 4, row = threadIdx.x / 16 * 4;
    float sums[4][4] = {};
    for (int start = 0; start < side; start += 16) {
        for (int i = threadIdx.x; i < 16 * 64; i += THREADS) {
            left[i % 16][i / 16] = a[(blockIdx.y * 64 + i / 16) * side + start + i % 16];
            right[i / 64][i % 64] = b[(start + i / 64) * side + blockIdx.x * 64 + i % 64];
        }
        __syncthreads();
#pragma unroll
        for (int k = 0; k < 16; k++)
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++)
                    sums[i][j] += left[k][row + i] * right[k][column + j];
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            c[(blockIdx.y * 64 + row + i) * side + blockIdx.x * 64 + column + j] = sums[i][j];
}

// Each of a block's four warps holds 32 x 32 elements.
__global__ void wmma_matmul(float *c, const __half *a, const __half *b, int side) {
    using namespace nvcuda::wmma;
    int warp = threadIdx.x / 32;
    int row = blockIdx.y * 64 + warp / 2 * 32, column = blockIdx.x * 64 + warp % 2 * 32;
    fragment<matrix_a, 16, 16, 16, __half, row_major> left[2];
    fragment<matrix_b, 16, 16, 16, __half, col_major> right[2];
    fragment<accumulator, 16, 16, 16, float> sums[2][2];
#pragma unroll
    for (int i = 0; i < 4; i++)
        fill_fragment(sums[i / 2][i % 2], 0.0f);
    for (int k = 0; k < side; k += 16) {
#pragma unroll
        for (int i = 0; i < 2; i++) {
            load_matrix_sync(left[i], a + (row + 16 * i) * side + k, side);
            load_matrix_sync(right[i], b + (column + 16 * i) * side + k, side);
        }
#pragma unroll
        for (int i = 0; i < 4; i++)
            mma_sync(sums[i / 2][i % 2], left[i / 2], right[i % 2], sums[i / 2][i % 2]);
    }
#pragma unroll
    for (int i = 0; i < 4; i++)
        store_matrix_sync(c + (row + i / 2 * 16) * side + column + i % 2 * 16, sums[i / 2][i % 2],
                          side, mem_row_major);
}

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        exit(1);
    }
}

// Each element weighs differently, so that one in the wrong place shows.
static double digest(const float *out, size_t count) {
    std::vector<float> host(count);
    check(cudaMemcpy(host.data(), out, count * sizeof(float), cudaMemcpyDeviceToHost));
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += std::fabs(host[i]) * (i % 1021 + 1);
    return sum;
}

template <class Launch>
static void measure(const char *name, int launches, float *out, size_t count, Launch launch) {
    cudaEvent_t start, stop;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&stop));
    check(cudaMemset(out, 0, count * sizeof(float)));
    launch();
    std::vector<float> times(7);
    for (float &time : times) {
        check(cudaEventRecord(start));
        for (int i = 0; i < launches; i++)
            launch();
        check(cudaEventRecord(stop));
        check(cudaEventSynchronize(stop));
        check(cudaEventElapsedTime(&time, start, stop));
    }
    check(cudaGetLastError());
    std::sort(times.begin(), times.end());
    printf("%s %.3f %.7e\n", name, 1000 * times[times.size() / 2] / launches, digest(out, count));
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(stop));
}

int main(int argc, char **argv) {
    const int side = argc > 1 ? atoi(argv[1]) : 8192;
    if (side <= 0 || side > 16384 || side % 256) {
        fprintf(stderr, "the side must be a multiple of 256, up to 16384\n");
        return 2;
    }
    const int count = side * side, rows = count / WIDTH, small = side / 4;
    cudaDeviceProp device;
    check(cudaGetDeviceProperties(&device, 0));
    printf("# %s\n", device.name);

    float *in, *out, taps[25];
    __half *halves;
    check(cudaMalloc(&in, count * sizeof(float)));
    check(cudaMalloc(&out, count * sizeof(float)));
    check(cudaMalloc(&halves, count * sizeof(__half)));
    fill<<<count / THREADS, THREADS>>>(in, halves, count);
    for (int i = 0; i < 25; i++)
        taps[i] = (i - 10) / 16.0f;
    check(cudaMemcpyToSymbol(weights, taps, sizeof taps));

    const dim3 tiles(side / TILE, side / TILE), strips(side / 32, side / 8), strip(32, 8);
    const dim3 products(small / 64, small / 64);
    measure("copy", 20, out, count, [&] { copy<<<count / 4 / THREADS, THREADS>>>(out, in, count / 4); });
    measure("reduction", 20, out, 1024, [&] { reduction<<<1024, THREADS>>>(out, in, count); });
    measure("layer_norm", 20, out, count, [&] { layer_norm<<<rows / 8, THREADS>>>(out, in, in, WIDTH); });
    measure("softmax", 20, out, count, [&] { softmax<<<rows, THREADS>>>(out, in, WIDTH); });
    measure("transpose", 20, out, count, [&] { transpose<<<tiles, strip>>>(out, in, side); });
    measure("stencil", 20, out, count, [&] { stencil<<<strips, strip>>>(out, in, side); });
    measure("tiled_matmul", 20, out, small * small,
            [&] { tiled_matmul<<<products, THREADS>>>(out, in, in + small * small, small); });
    measure("wmma_matmul", 20, out, small * small,
            [&] { wmma_matmul<<<products, 128>>>(out, halves, halves + small * small, small); });
    measure("empty", 2000, out, 1, [] { empty<<<1, 32>>>(); });
}
