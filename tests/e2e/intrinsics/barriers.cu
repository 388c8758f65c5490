// cuda::barrier, a block's cuda::pipeline, and the copies that complete at them.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include "rows.cuh"

namespace cg = cooperative_groups;
typedef cuda::barrier<cuda::thread_scope_block> Barrier;
constexpr int kThreads = 96, kTiles = 7;

// Work stands between arriving and waiting, and the last warp leaves early.
__global__ void split(int *row)
{
    __shared__ Barrier barrier;
    __shared__ int values[kThreads];
    const int t = threadIdx.x;
    if (t == 0) init(&barrier, kThreads + 2);
    __syncthreads();
    int sum = t;
    for (int round = 0; round < 5; round++) {
        if (round == 3 && t >= 64) {
            barrier.arrive_and_drop();
            break;
        }
        values[t] = sum;
        Barrier::arrival_token token = barrier.arrive(t == 7 ? 3 : 1);
        sum = sum * 3 + round;
        barrier.wait(cuda::std::move(token));
        sum += values[(t + 37) % kThreads];
        if (t == 7) (void)barrier.arrive(2);
        barrier.arrive_and_wait();
    }
    row[t] = sum;
}

struct AddUp {
    const int *values;
    int *total;
    __device__ void operator()() { for (int i = 0; i < kThreads; i++) *total += values[i]; }
};

__global__ void completion(int *row)
{
    typedef cuda::barrier<cuda::thread_scope_block, AddUp> Adding;
    __shared__ alignas(Adding) char storage[sizeof(Adding)];
    __shared__ int values[kThreads], total;
    Adding *barrier = (Adding *)storage;
    const int t = threadIdx.x;
    if (t == 0) {
        total = 0;
        new (barrier) Adding(kThreads, AddUp{values, &total});
    }
    __syncthreads();
    int seen = 0;
    for (int round = 1; round <= 3; round++) {
        values[t] = t * round + seen % 7;
        barrier->arrive_and_wait();
        seen += total;
    }
    row[t] = seen + t;
}

__global__ void copies(const int *in, int *row)
{
    __shared__ Barrier barrier;
    __shared__ alignas(16) int tile[4][kThreads];
    auto block = cg::this_thread_block();
    const int t = threadIdx.x;
    if (t == 0) init(&barrier, block.size());
    block.sync();
    cuda::memcpy_async(block, tile[0], in, cuda::aligned_size_t<16>(sizeof tile[0]), barrier);
    cuda::memcpy_async(&tile[1][t], &in[2 * t], sizeof(int), barrier);
    cuda::memcpy_async(block, (char *)tile[2], (const char *)in + 3, sizeof tile[2], barrier);
    barrier.arrive_and_wait();
    cg::memcpy_async(block, tile[3], in + 5, sizeof tile[3]);
    cg::wait(block);
    const int other = kThreads - 1 - t;
    row[t] = tile[0][other] + 1000 * tile[1][other] + tile[2][other] % 1009 + 7 * tile[3][other];
}

// Every thread both produces and consumes.
__global__ void unified(const int *in, int *row)
{
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 3> state;
    __shared__ int ring[3][kThreads];
    auto block = cg::this_thread_block();
    auto pipe = cuda::make_pipeline(block, &state);
    int sum = 0;
    for (int used = 0, asked = 0; used < kTiles; used++) {
        for (; asked < kTiles && asked < used + 3; asked++) {
            pipe.producer_acquire();
            cuda::memcpy_async(block, ring[asked % 3], in + asked * kThreads, sizeof ring[0], pipe);
            pipe.producer_commit();
        }
        pipe.consumer_wait();
        sum = sum * 3 + ring[used % 3][kThreads - 1 - threadIdx.x];
        pipe.consumer_release();
    }
    row[threadIdx.x] = sum;
}

// The last warp produces for the other two.
__global__ void partitioned(const int *in, int *row)
{
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int2 ring[2][32];
    const int t = threadIdx.x;
    auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state,
                                    t >= 64 ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    int sum = 0;
    for (int tile = 0; tile < kTiles; tile++) {
        if (t >= 64) {
            pipe.producer_acquire();
            cuda::memcpy_async(&ring[tile % 2][t - 64], (const int2 *)in + tile * 32 + t - 64, sizeof(int2), pipe);
            pipe.producer_commit();
        } else {
            pipe.consumer_wait();
            sum = sum * 5 + ring[tile % 2][t / 2].x - ring[tile % 2][31 - t / 2].y;
            pipe.consumer_release();
        }
    }
    row[t] = sum;
}

int main()
{
    std::vector<int> values(kThreads * kTiles);
    for (size_t i = 0; i < values.size(); i++) values[i] = i * 41 % 211 - 100;
    int *in, *rows;
    cudaMalloc(&in, values.size() * sizeof(int));
    cudaMalloc(&rows, 5 * kThreads * sizeof(int));
    cudaMemcpy(in, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
    split<<<1, kThreads>>>(rows);
    completion<<<1, kThreads>>>(rows + kThreads);
    copies<<<1, kThreads>>>(in, rows + 2 * kThreads);
    unified<<<1, kThreads>>>(in, rows + 3 * kThreads);
    partitioned<<<1, kThreads>>>(in, rows + 4 * kThreads);
    print_rows(rows, kThreads, {"split", "completion", "copies", "unified", "partitioned"});
    cudaFree(in);
    cudaFree(rows);
    return cudaGetLastError();
}
