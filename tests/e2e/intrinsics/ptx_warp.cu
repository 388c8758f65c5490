// Shuffles, votes and the block's barrier, written as inline PTX.
#include "rows.cuh"

constexpr int kThreads = 64;

#define SHUFFLE(mode, operand, reach)                                                               \
    asm volatile("shfl.sync." mode ".b32 %0, %1, %2, " #reach ", 0xffffffff;" : "=f"(got) : "f"(own), "r"(operand)); \
    *out = got;                                                                                     \
    out += kThreads;

__global__ void exchange(int *rows)
{
    __shared__ int shared[kThreads];
    const int t = threadIdx.x;
    const float own = t * 29 % 47;
    float got;
    int *out = rows + t;
    SHUFFLE("idx", t + 3, 0x181f)
    SHUFFLE("up", 2, 0x1000)
    SHUFFLE("down", 5, 20)
    SHUFFLE("bfly", 9, 0x181f)
    asm volatile("{ .reg .pred p; setp.gt.f32 p, %1, 20.0; vote.sync.ballot.b32 %0, p, -1; }" : "=r"(*out) : "f"(own));
    shared[t] = own;
    asm volatile("bar.sync 0;" : : : "memory");
    out[kThreads] = shared[kThreads - 1 - t];
}

int main()
{
    int *rows;
    cudaMalloc(&rows, 6 * kThreads * sizeof(int));
    exchange<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"index", "up", "down", "butterfly", "ballot", "barrier"});
    cudaFree(rows);
    return cudaGetLastError();
}
