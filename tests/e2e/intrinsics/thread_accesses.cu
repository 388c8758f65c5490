// CUB's loads and stores by one thread, and nvcc's ordered atomics.
#include <cub/cub.cuh>
#include "rows.cuh"

constexpr int kThreads = 64;

template <cub::CacheLoadModifier Load, cub::BlockLoadAlgorithm Algorithm>
__global__ void arrange(int *rows)
{
    typedef cub::BlockLoad<int, kThreads, 2, Algorithm> Loader;
    __shared__ typename Loader::TempStorage storage;
    __shared__ int tile[2 * kThreads];
    const int t = threadIdx.x;
    int items[2] = {t * t, -t};
    cub::StoreDirectWarpStriped(t, tile, items);
    __syncthreads();
    cub::LoadDirectBlocked(t, tile, items, 121, 7);
    __syncthreads();
    cub::StoreDirectStriped<kThreads>(t, tile, items, 100);
    __syncthreads();
    Loader(storage).Load(tile, items);
    cub::ThreadStore<cub::STORE_CS>(rows + t, items[0] + 10000 * items[1]);
    rows[kThreads + t] = cub::ThreadLoad<Load>(rows + t) / 3;
}

struct Cells { long long least; unsigned bits; float sum; int lock, guarded; };

__global__ void ordered(Cells *cells, int *row)
{
    const int t = threadIdx.x;
    __nv_atomic_min(&cells->least, -(1ll << 33) * t, __NV_ATOMIC_RELAXED);
    __nv_atomic_fetch_xor(&cells->bits, t * 2654435761u, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_sub(&cells->sum, 0.5f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
    if (t % 32 == 5) {
        for (int open = 0; !__nv_atomic_compare_exchange_n(&cells->lock, &open, 1, false, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELAXED);)
            open = 0;
        cells->guarded += t;
        __nv_atomic_store_n(&cells->lock, 0, __NV_ATOMIC_RELEASE);
    }
    __syncthreads();
    const int results[] = {int(__nv_atomic_load_n(&cells->least, __NV_ATOMIC_RELAXED) >> 33), int(cells->bits), int(cells->sum), cells->guarded};
    row[t] = results[t % 4];
}

int main()
{
    int *rows;
    Cells *cells;
    cudaMalloc(&rows, 3 * kThreads * sizeof(int));
    cudaMalloc(&cells, sizeof *cells);
    cudaMemset(cells, 0, sizeof *cells);
    arrange<cub::LOAD_CG, cub::BLOCK_LOAD_TRANSPOSE><<<1, kThreads>>>(rows);
    ordered<<<1, kThreads>>>(cells, rows + 2 * kThreads);
    print_rows(rows, kThreads, {"arranged", "hinted", "ordered"});
    cudaFree(rows);
    cudaFree(cells);
    return cudaGetLastError();
}
