// Shared addresses as integers, carries between instructions, a named barrier, and a warp's matrix
// load, in one kernel.
#include "rows.cuh"

constexpr int kThreads = 32;

__global__ void kept(int *rows)
{
    __shared__ __align__(16) unsigned tile[kThreads];
    const unsigned t = threadIdx.x;
    const unsigned base = __cvta_generic_to_shared(tile);
    asm volatile("st.shared.u32 [%0], %1;" : : "r"(base + 4 * t), "r"(t * t) : "memory");
    asm volatile("bar.sync 1, %0;" : : "n"(kThreads) : "memory");

    // The rows of the matrix are given in reverse.
    unsigned pair;
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];" : "=r"(pair) : "r"(base + 16 * (7 - t % 8)));
    rows[t] = pair;

    unsigned low = 0xfffffff0u, high = t;
    asm("add.cc.u32 %0, %0, %2;\n\taddc.u32 %1, %1, 0;" : "+r"(low), "+r"(high) : "r"(t));
    rows[kThreads + t] = low ^ high;

    unsigned address;
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(&tile[t]));
    rows[2 * kThreads + t] = address - base;
}

int main()
{
    int *rows;
    cudaMalloc(&rows, 3 * kThreads * sizeof(int));
    kept<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"matrix", "carry", "generic_address"});
    cudaFree(rows);
    return cudaGetLastError();
}
