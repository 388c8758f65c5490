// An atomic sum of floats flushes subnormal numbers in global memory, and keeps them in shared memory.
#include <cstdio>

__global__ void add(float *cells, float tiny, float least)
{
    __shared__ float fixed;
    extern __shared__ float sized[];
    fixed = sized[0] = cells[0] = tiny;
    cells[1] = -1.5f * least;
    cells[2] = least;
    atomicAdd(&fixed, tiny);
    atomicAdd(sized, tiny);
    atomicAdd(cells, tiny);
    atomicAdd(cells + 1, least);
    asm volatile("red.global.add.f32 [%0], %1;" ::"l"(cells + 2), "f"(tiny) : "memory");
    cells[3] = fixed;
    cells[4] = sized[0];
}

int main()
{
    float *cells;
    unsigned bits[5];
    cudaMalloc(&cells, sizeof bits);
    add<<<1, 1, sizeof(float)>>>(cells, 0x1p-140f, 0x1p-126f);
    cudaMemcpy(bits, cells, sizeof bits, cudaMemcpyDeviceToHost);
    for (unsigned word : bits) printf("%u\n", word);
    return cudaGetLastError();
}
