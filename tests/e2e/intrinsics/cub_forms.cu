// CUB's primitives in their less common forms: a block that ends inside a warp, an operator that
// does not commute, running prefixes, partial tiles, and whole arrays of several chunks.
#include <cub/cub.cuh>
#include "rows.cuh"

constexpr int kThreads = 80, kItems = 2, kTile = kThreads * kItems, kLong = 70001;

// x -> scale * x + offset; composing two depends on their order.
struct Line { unsigned scale, offset; };
struct Compose {
    __device__ Line operator()(Line f, Line g) const { return {f.scale * g.scale, f.offset * g.scale + g.offset}; }
};

struct Running {
    int total;
    __device__ int operator()(int tile) { total += tile; return total - tile; }
};

__global__ void forms(const int *in, int *rows)
{
    using Lines = cub::BlockScan<Line, kThreads>;
    using Scan = cub::BlockScan<int, kThreads>;
    using Best = cub::BlockReduce<cub::KeyValuePair<int, int>, kThreads>;
    using Load = cub::BlockLoad<int, kThreads, kItems, cub::BLOCK_LOAD_TRANSPOSE>;
    using Store = cub::BlockStore<int, kThreads, kItems, cub::BLOCK_STORE_STRIPED>;
    using Octet = cub::WarpScan<int, 8>;
    __shared__ Lines::TempStorage lines;
    __shared__ Scan::TempStorage scan;
    __shared__ Best::TempStorage best;
    __shared__ Load::TempStorage load;
    __shared__ Store::TempStorage store;
    __shared__ Octet::TempStorage octets[kThreads / 8];
    const int t = threadIdx.x;

    Line line{2u * t + 1, unsigned(in[t])}, whole;
    Lines(lines).ExclusiveScan(line, line, Line{3, 4}, Compose(), whole);
    rows[t] = line.offset ^ whole.offset;

    int before, total;
    Octet(octets[t / 8]).ExclusiveSum(in[t], before, total);
    rows[kThreads + t] = before + 1000 * total;

    const auto peak = Best(best).Reduce(cub::KeyValuePair<int, int>(t, in[t] / 8), cub::ArgMax());
    rows[2 * kThreads + t] = t == 0 ? peak.key * 1000 + peak.value : 0;

    Running running{5};
    for (int tile = 0; tile < 2; tile++) {
        int items[kItems];
        Load(load).Load(in + tile * kTile, items, kTile - 7 * tile, -1);
        Scan(scan).InclusiveSum(items, items, running);
        Store(store).Store(rows + 3 * kThreads + tile * kTile, items);
        __syncthreads();
    }
}

int main()
{
    std::vector<int> values(kLong);
    for (int i = 0; i < kLong; i++) values[i] = i * 61 % 103 - 30;
    int *in, *rows;
    void *storage;
    size_t bytes = 1 << 20;
    cudaMalloc(&in, kLong * sizeof(int));
    cudaMalloc(&rows, kLong * sizeof(int));
    cudaMalloc(&storage, bytes);
    cudaMemcpy(in, values.data(), kLong * sizeof(int), cudaMemcpyHostToDevice);
    forms<<<1, kThreads>>>(in, rows);
    print_rows(rows, kThreads, {"ordered", "octets", "peak", "tile_0a", "tile_0b", "tile_1a", "tile_1b"});

    cub::DeviceScan::InclusiveSum(storage, bytes, in, in, kLong);
    print_rows(in, kLong, {"in_place"});
    cub::DeviceReduce::Max(storage, bytes, in, rows, kLong);
    cub::DeviceReduce::Min(storage, bytes, in, rows + 1, kLong);
    cub::DeviceReduce::Min(storage, bytes, in, rows + 2, 0);
    cudaMemcpy(values.data(), rows, 3 * sizeof(int), cudaMemcpyDeviceToHost);
    printf("extremes %d %d %d\n", values[0], values[1], values[2]);
    cudaFree(in); cudaFree(rows); cudaFree(storage);
    return cudaGetLastError();
}
