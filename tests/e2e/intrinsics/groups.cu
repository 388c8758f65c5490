// Groups that are known only at run time, the grid's indices, counting barriers, and shuffles of
// types that are not one word.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda_fp16.h>
#include "rows.cuh"

namespace cg = cooperative_groups;

constexpr int kBlock = 64, kTotal = 2 * kBlock;

struct Best { float score; short index; };

__device__ int neighbour(cg::thread_group group, int *scratch, int value)
{
    scratch[group.thread_rank()] = value;
    group.sync();
    value = scratch[(group.thread_rank() + 1) % group.size()];
    group.sync();
    return value;
}

__global__ void groups(int *rows)
{
    __shared__ int scratch[kBlock];
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
    const int id = cg::this_grid().thread_rank(), value = id * 37 % 53;
    int *out = rows + id;

    out[0] = value + cg::this_grid().size();
    out[1 * kTotal] = neighbour(block, scratch, value);
    const cg::thread_group eight = cg::tiled_partition(block, 8);
    out[2 * kTotal] = neighbour(eight, scratch + block.thread_rank() - eight.thread_rank(), value);

    const cg::coalesced_group side = cg::binary_partition(tile, value % 3 == 0);
    out[3 * kTotal] = side.size() * 100 + side.thread_rank();
    out[4 * kTotal] = cg::reduce(side, value, cg::plus<int>()) + 1000 * cg::exclusive_scan(side, value);
    out[5 * kTotal] = side.ballot(value > 20) + 100000 * side.shfl(value, side.size() - 1);
    const cg::coalesced_group alike = cg::labeled_partition(tile, value % 4);
    out[6 * kTotal] = alike.size() * 100 + alike.thread_rank();

    const Best best = cg::reduce(tile, Best{value + id / 256.0f, short(id)}, [](Best a, Best b) { return a.score < b.score ? b : a; });
    out[7 * kTotal] = best.index;
    out[8 * kTotal] = int(__shfl_xor_sync(~0u, __floats2half2_rn(value, id), 3).y) + 1000 * tile.shfl_down((char)value, 2);
    out[9 * kTotal] = tile.match_any(float(value % 3)) + 100000 * __uni_sync(~0u, id < 70);
    out[10 * kTotal] = __syncthreads_count(value > 9) * 100 + __syncthreads_and(id < 100) * 10 + __syncthreads_or(id == 70);

    cg::memcpy_async(block, scratch, rows + blockIdx.x * kBlock, sizeof scratch);
    cg::wait(block);
    out[11 * kTotal] = scratch[kBlock - 1 - block.thread_rank()];
}

int main()
{
    const std::vector<const char *> names{"grid", "any_block", "any_tile", "sides", "side_sums", "side_votes", "labels",
                                          "struct", "narrow", "match", "counting_barriers", "copy"};
    int *rows;
    cudaMalloc(&rows, names.size() * kTotal * sizeof(int));
    groups<<<2, dim3(16, 4)>>>(rows);
    print_rows(rows, kTotal, names);
    cudaFree(rows);
    return cudaGetLastError();
}
