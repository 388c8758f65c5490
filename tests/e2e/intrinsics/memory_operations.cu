// Hinted loads and stores of each width, narrow and vector atomics, copies between spaces, and the
// last block to finish adding up the others' work.
#include <cuda_bf16.h>
#include "rows.cuh"

constexpr int kBlock = 32, kTotal = 4 * kBlock;

struct Cells {
    double2 wide[kTotal];
    float2 pairs[kTotal];
    float2 sum;
    __half halves[kTotal];
    unsigned short shorts[4];
    unsigned finished;
    int partial[4], total;
    char bytes[kTotal];
};

__global__ void operate(Cells *cells, int *rows)
{
    __shared__ __nv_bfloat16 shared_sums[2];
    __shared__ int copied[kBlock];
    __shared__ double shared_double;
    const int i = blockIdx.x * kBlock + threadIdx.x;
    __stwt(&cells->wide[i], make_double2(i, 2 * i));
    __stcs(&cells->pairs[i], make_float2(3 * i, 4 * i));
    __stwb(&cells->halves[i], __int2half_rn(i));
    __stcg(&cells->bytes[i], char(i - 7));
    rows[i] = __ldcv(&cells->wide[i]).y + __ldlu(&cells->pairs[i]).x + float(__ldca(&cells->halves[i])) + __ldcg(&cells->bytes[i]);

    if (threadIdx.x == 0) {
        memset(shared_sums, 0, sizeof shared_sums);
        shared_double = 0;
    }
    memcpy(&copied[threadIdx.x], &rows[i], sizeof(int));
    __syncthreads();
    atomicAdd(&shared_sums[i % 3 == 0], __float2bfloat16(2));
    atomicAdd_block(&shared_double, i);
    atomicAdd(&cells->sum, make_float2(1, i));
    unsigned short seen = 0, expected;
    do {
        expected = seen;
        seen = atomicCAS(&cells->shorts[i % 3], expected, (unsigned short)(expected + i));
    } while (seen != expected);
    __syncthreads();
    rows[kTotal + i] = int(shared_sums[i % 2]) + 100 * int(shared_double);
    rows[2 * kTotal + i] = copied[kBlock - 1 - threadIdx.x];

    if (threadIdx.x != 0) return;
    cells->partial[blockIdx.x] = copied[5];
    __threadfence();
    if (atomicInc(&cells->finished, 100) == gridDim.x - 1)
        for (int block = 0; block < 4; block++) cells->total += __ldcg(&cells->partial[block]);
}

int main()
{
    Cells cells, *device_cells;
    int *rows;
    cudaMalloc(&device_cells, sizeof cells);
    cudaMalloc(&rows, 3 * kTotal * sizeof(int));
    cudaMemset(device_cells, 0, sizeof cells);
    operate<<<4, kBlock>>>(device_cells, rows);
    print_rows(rows, kTotal, {"hints", "shared_atomics", "copies"});
    cudaMemcpy(&cells, device_cells, sizeof cells, cudaMemcpyDeviceToHost);
    printf("shorts %d %d %d %d\n", cells.shorts[0], cells.shorts[1], cells.shorts[2], cells.shorts[3]);
    printf("sums %.1f %.1f %d\n", cells.sum.x, cells.sum.y, cells.total);
    cudaFree(device_cells);
    cudaFree(rows);
    return cudaGetLastError();
}
