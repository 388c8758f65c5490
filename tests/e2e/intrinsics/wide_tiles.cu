// Tiles of more than 32 threads, each going its own way, and one thread acting for a group.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include "rows.cuh"

namespace cg = cooperative_groups;
constexpr int kThreads = 256;

__global__ void tiles(int *rows)
{
    __shared__ cg::block_tile_memory<kThreads> scratch;
    __shared__ int values[kThreads], tickets;
    auto block = cg::this_thread_block(scratch);
    const int t = block.thread_rank(), own = t * 41 % 211 - 100;
    if (t == 0) tickets = 0;
    auto half = cg::tiled_partition<128>(block);
    auto quarter = cg::tiled_partition<64>(half);

    int passed = own;
    for (int round = 0; round <= t / 64; round++) {
        values[t] = passed;
        quarter.sync();
        passed = 2 * values[t ^ 33] + round;
        quarter.sync();
    }
    rows[t] = passed;
    rows[kThreads + t] = cg::reduce(half, own, cg::plus<int>()) + 1000 * cg::reduce(quarter, 0.5 * own, cg::greater<double>());
    rows[2 * kThreads + t] = cg::inclusive_scan(half, own);
    rows[3 * kThreads + t] = cg::exclusive_scan(half, own);
    rows[4 * kThreads + t] = half.shfl(own, 70) * 4 + 2 * !!quarter.any(t == 100) + !!quarter.all(t != 190);
    cg::invoke_one(half, [&] { atomicAdd(&tickets, 10); });
    int told = cg::invoke_one_broadcast(cg::tiled_partition<32>(quarter), [&](int step) { atomicAdd(&tickets, step); return t / 32; }, 1);
    block.sync();
    rows[5 * kThreads + t] = 1000 * tickets + 100 * told + 10 * half.meta_group_rank() + quarter.meta_group_size();
}

int main()
{
    int *rows;
    cudaMalloc(&rows, 6 * kThreads * sizeof(int));
    tiles<<<1, dim3(16, 16)>>>(rows);
    print_rows(rows, kThreads, {"sync", "reduce", "inclusive", "exclusive", "shuffle_and_votes", "invoke"});
    cudaFree(rows);
    return cudaGetLastError();
}
