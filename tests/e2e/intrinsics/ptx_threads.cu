// PTX that outlasts its statement, and PTX by which threads meet or leave.
#include "rows.cuh"

constexpr int kThreads = 96;

__device__ unsigned mixed(unsigned value) { return (value + 1) * 2654435761u; }

// A bignum library's primitives: the carry passes from call to call.
#define CARRYING(name, text)                                              \
    __device__ __forceinline__ unsigned name(unsigned a, unsigned b)      \
    {                                                                     \
        asm volatile(text " %0, %0, %1;" : "+r"(a) : "r"(b));             \
        return a;                                                         \
    }
CARRYING(add_cc, "add.cc.u32")
CARRYING(addc_cc, "addc.cc.u32")
CARRYING(addc, "addc.u32")

__device__ __forceinline__ void declare_sign() { asm volatile(".reg .pred negative;"); }
__device__ __forceinline__ void note_sign(int value) { asm volatile("setp.lt.s32 negative, %0, 0;" ::"r"(value)); }

__global__ void lasting(int *rows)
{
    const unsigned t = threadIdx.x;
    unsigned limbs[4], digest = 0;
#pragma unroll
    for (int i = 0; i < 4; i++) limbs[i] = i == 0 ? add_cc(mixed(t), mixed(t + 7)) : addc_cc(mixed(t * i) | 0xffff0000, t % 3 ? 0xffff : ~mixed(t * i) & 0xffff);
    const unsigned top = addc(0, 0);
    for (unsigned limb : limbs) digest = digest * 31 + limb;
    rows[t] = digest + top;

    unsigned chosen;
    declare_sign();
    note_sign(mixed(t));
    asm volatile("{ .reg .u32 kept;");
    asm volatile("mul.lo.u32 kept, %0, 3;" ::"r"(t));
    asm volatile("selp.u32 %0, kept, 1000, negative; }" : "=r"(chosen));
    rows[kThreads + t] = chosen;
}

__global__ void warps(int *rows)
{
    const unsigned t = threadIdx.x;
    unsigned a, b, c;
    asm volatile("{ .reg .pred p; .reg .u32 r; shfl.sync.up.b32 r|p, %1, 3, 0x1800, -1; selp.u32 %0, r, 5, p;"
                 "shfl.sync.down.b32 r|p, %0, 6, 31, -1; @p add.u32 %0, %0, r; shfl.sync.bfly.b32 r|p, %0, 16, 0x101f, -1; @!p xor.b32 %0, %0, 64;"
                 "shfl.sync.idx.b32 r|p, %0, %2, 15, -1; @p sub.u32 %0, %0, r; }" : "=r"(a) : "r"(mixed(t)), "r"(t * 7));
    rows[t] = a;
    asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %1, 40; vote.sync.ballot.b32 %0, !p, -1; vote.sync.any.pred q, p, -1; @q add.u32 %0, %0, 1;"
                 "vote.sync.all.pred q, p, -1; @q add.u32 %0, %0, 2; vote.sync.uni.pred q, p, -1; @q add.u32 %0, %0, 4; bar.warp.sync -1; }" : "=r"(a) : "r"(t));
    rows[kThreads + t] = a;
    asm volatile("redux.sync.add.s32 %0, %3, -1; redux.sync.min.s32 %1, %3, -1; redux.sync.xor.b32 %2, %3, -1;" : "=&r"(a), "=&r"(b), "=&r"(c) : "r"(mixed(t)));
    rows[2 * kThreads + t] = a + 3 * b + 5 * c;
    asm volatile("{ .reg .pred p; match.any.sync.b64 %0, %2, -1; match.all.sync.b32 %1|p, %3, -1; @p xor.b32 %1, %1, 6; }"
                 : "=&r"(a), "=&r"(b) : "l"(t % 5ull << 40), "r"(t / 48));
    rows[3 * kThreads + t] = a + 3 * b;
    asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %2, 40; bar.red.popc.u32 %0, 0, !p; bar.red.and.pred q, 0, p; selp.u32 %1, 1, 0, q;"
                 "barrier.red.or.aligned.pred q, 0, p; @q add.u32 %1, %1, 2; }" : "=&r"(a), "=&r"(b) : "r"(t));
    rows[4 * kThreads + t] = a + 1000 * b;
}

// One warp produces, and two consume.
__global__ void named_barriers(int *rows)
{
    __shared__ unsigned slots[32];
    const unsigned t = threadIdx.x;
    unsigned sum = 0;
    for (int round = 0; round < 4; round++) {
        if (t >= 64) {
            slots[t - 64] = mixed(t + 100 * round);
            asm volatile("bar.arrive 1, 96; bar.sync 2, 96;" ::: "memory");
        } else {
            asm volatile("bar.sync 1, 96;" ::: "memory");
            sum = sum * 3 + slots[(t + round) % 32];
            asm volatile("barrier.sync %0, %1;" ::"r"(3), "r"(64) : "memory");
            asm volatile("bar.arrive 2, 96;" ::: "memory");
        }
    }
    rows[t] = sum;
}

__device__ __noinline__ unsigned checked(unsigned value)
{
    asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 64; @p exit; }" ::"r"(value) : "memory");
    return value;
}

__global__ void leaving(int *rows)
{
    __shared__ unsigned cells[64];
    rows[threadIdx.x] = -1;
    const unsigned t = 1 + checked(threadIdx.x);
    cells[t - 1] = mixed(t);
    __syncthreads();
    rows[t - 1] = cells[64 - t];
}

int main()
{
    int *rows;
    cudaMalloc(&rows, 5 * kThreads * sizeof(int));
    lasting<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"carries", "registers"});
    warps<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"shuffles", "votes", "reductions", "matches", "counting_barriers"});
    named_barriers<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"named_barriers"});
    leaving<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"exit"});
    return cudaGetLastError();
}
