// Asynchronous copies into a ring of shared buffers, and libcu++'s names for the standard library.
#include <cuda/functional>
#include <cuda/pipeline>
#include <cuda/std/limits>
#include <cuda_pipeline.h>
#include "rows.cuh"

constexpr int kThreads = 64, kStages = 3, kTiles = 7;

__global__ void stream(const int4 *in, int *rows)
{
    __shared__ int4 ring[kStages][kThreads];
    const int t = threadIdx.x;
    auto pipe = cuda::make_pipeline();
    int sum = 0, peak = cuda::std::numeric_limits<int>::lowest();
    for (int used = 0, asked = 0; used < kTiles; used++) {
        for (; asked < used + kStages; asked++) {
            pipe.producer_acquire();
            if (asked < kTiles)
                cuda::memcpy_async(&ring[asked % kStages][t], &in[asked * kThreads + t], cuda::aligned_size_t<16>(16), pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        __syncthreads();
        const int4 other = ring[used % kStages][kThreads - 1 - t];
        sum = sum * 3 + other.x + other.w;
        peak = cuda::maximum<>{}(peak, other.y);
        __syncthreads();
        pipe.consumer_release();
    }
    rows[t] = sum;
    rows[kThreads + t] = peak;

    __pipeline_memcpy_async(&ring[0][t].x, &in[t].z, 8);
    __pipeline_memcpy_async(&ring[0][t].z, &in[t].x, 8, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    rows[2 * kThreads + t] = ring[0][t].y + 1000 * ring[0][t].z + 1000000 * ring[0][t].w;
}

int main()
{
    std::vector<int> values(4 * kThreads * kTiles);
    for (size_t i = 0; i < values.size(); i++) values[i] = i * 41 % 211 - 100;
    int *in, *rows;
    cudaMalloc(&in, values.size() * sizeof(int));
    cudaMalloc(&rows, 3 * kThreads * sizeof(int));
    cudaMemcpy(in, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
    stream<<<1, kThreads>>>((const int4 *)in, rows);
    print_rows(rows, kThreads, {"sums", "peaks", "zero_filled"});
    cudaFree(in);
    cudaFree(rows);
    return cudaGetLastError();
}
