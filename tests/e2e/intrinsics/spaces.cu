// A pointer knows which memory it points to, even when that is decided at run time.
#include "rows.cuh"

__device__ int space(const int *pointer) { return __isGlobal(pointer) + 2 * __isShared(pointer) + 4 * __isLocal(pointer); }

__global__ void ask(int *rows)
{
    __shared__ int shared;
    int own = 0;
    rows[threadIdx.x] = space(rows) + 10 * space(&shared) + 100 * space(&own) + 1000 * space(threadIdx.x % 3 ? rows : &shared);
}

int main()
{
    int *rows;
    cudaMalloc(&rows, 32 * sizeof(int));
    ask<<<1, 32>>>(rows);
    print_rows(rows, 32, {"spaces"});
    cudaFree(rows);
    return cudaGetLastError();
}
