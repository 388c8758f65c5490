// PTX's barriers in shared memory with the copies that report to them, and a few rarer forms.
#include "rows.cuh"

constexpr int kThreads = 96, kRounds = 5;

__device__ void wait_for(unsigned barrier, unsigned parity)
{
    asm volatile("{ .reg .pred over; AGAIN: mbarrier.try_wait.parity.shared::cta.b64 over, [%0], %1; @over bra DONE; bra AGAIN; DONE: }"
                 ::"r"(barrier), "r"(parity) : "memory");
}

__device__ bool is_elected()
{
    unsigned chosen;
    asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }" : "=r"(chosen));
    return chosen;
}

// The last warp fills two stages in turn, and the others empty them.
__global__ void bulk(int *rows, const unsigned *source)
{
    __shared__ __align__(16) unsigned stages[2][64], sums[kThreads];
    __shared__ unsigned long long barriers[4];
    const unsigned t = threadIdx.x, full = __cvta_generic_to_shared(barriers), empty = full + 16;
    if (t < 4) asm volatile("mbarrier.init.shared::cta.b64 [%0], %1; fence.mbarrier_init.release.cluster;" ::"r"(full + 8 * t), "r"(t < 2 ? 1 : 64) : "memory");
    __syncthreads();
    unsigned sum = 0;
    if (t >= 64) {
        if (is_elected())
            for (int round = 0; round < kRounds; round++) {
                wait_for(empty + round % 2 * 8, (round / 2 + 1) % 2);
                asm volatile("mbarrier.arrive.expect_tx.release.cta.shared::cta.b64 _, [%0], 256;"
                             "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], 256, [%0];"
                             ::"r"(full + round % 2 * 8), "r"((unsigned)__cvta_generic_to_shared(stages[round % 2])), "l"(source + 64 * round) : "memory");
            }
    } else {
        for (int round = 0; round < kRounds; round++) {
            wait_for(full + round % 2 * 8, round / 2 % 2);
            sum = sum * 3 + stages[round % 2][63 - t];
            asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(empty + round % 2 * 8) : "memory");
        }
    }
    sums[t] = sum;
    asm volatile("fence.proxy.async;" ::: "memory");
    __syncthreads();
    if (t == 0)
        asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2; cp.async.bulk.commit_group; cp.async.bulk.wait_group %3;"
                     ::"l"(rows), "r"((unsigned)__cvta_generic_to_shared(sums)), "n"(sizeof sums), "n"(0) : "memory");
}

__global__ void tokens(int *rows, const unsigned *source)
{
    __shared__ __align__(16) unsigned cells[4 * kThreads];
    __shared__ unsigned long long barrier;
    const unsigned t = threadIdx.x;
    if (t == 0) asm volatile("mbarrier.init.b64 [%0], %1;" ::"l"(&barrier), "n"(2 * kThreads) : "memory");
    __syncthreads();
    unsigned long long token;
    asm volatile("{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
                 "cp.async.cg.shared.global.L2::cache_hint [%1], [%2], 16, policy;"
                 "cp.async.mbarrier.arrive.noinc.b64 [%3]; mbarrier.arrive.b64 %0, [%3]; }"
                 : "=l"(token) : "r"((unsigned)__cvta_generic_to_shared(cells + 4 * t)), "l"(source + 4 * t), "l"(&barrier) : "memory");
    for (unsigned is_over = 0; !is_over;)
        asm volatile("{ .reg .pred p; mbarrier.test_wait.b64 p, [%1], %2; selp.u32 %0, 1, 0, p; }" : "=r"(is_over) : "l"(&barrier), "l"(token) : "memory");
    rows[t] = cells[4 * kThreads - 1 - 3 * t];
}

__global__ void rare(int *rows, const unsigned *source)
{
    const unsigned t = threadIdx.x, u = source[t], v = source[t + 100] >> t % 32;
    unsigned a, b, c, d;
    unsigned short e;
    rows[t] = 1;
    asm volatile("{ .reg .pred skips; setp.lt.u32 skips, %0, 50; @skips bra PAST;" ::"r"(t));
    rows[t] = 2;
    asm volatile("PAST: }");
    asm("vabsdiff.s32.s32.s32.add %0, %4, %5, %4; cvt.pack.sat.s16.s32 %1, %5, %4; mad.wide.s16 %2, %6, %6, %4; fma.rn.relu.f16x2 %3, %4, %5, %5;"
        : "=&r"(a), "=&r"(b), "=&r"(c), "=&r"(d) : "r"(u), "r"(v), "h"((short)u));
    asm("cvt.rn.satfinite.e4m3x2.f16x2 %0, %1;" : "=h"(e) : "r"(u));
    rows[kThreads + t] = a + 3 * b + 5 * c;
    rows[2 * kThreads + t] = d + 3 * e;
}

int main()
{
    unsigned values[4 * kThreads], *source;
    for (int i = 0; i < 4 * kThreads; i++) values[i] = (i + 1) * 2654435761u;
    int *rows;
    cudaMalloc(&source, sizeof values);
    cudaMalloc(&rows, 3 * kThreads * sizeof(int));
    cudaMemcpy(source, values, sizeof values, cudaMemcpyHostToDevice);
    bulk<<<1, kThreads>>>(rows, source);
    print_rows(rows, kThreads, {"bulk"});
    tokens<<<1, kThreads>>>(rows, source);
    print_rows(rows, kThreads, {"tokens"});
    rare<<<1, kThreads>>>(rows, source);
    print_rows(rows, kThreads, {"far_branch", "integers", "reals"});
    return cudaGetLastError();
}
