// PTX on memory: shared addresses, atomics with scopes and orders, asynchronous copies and matrices.
#include "rows.cuh"

constexpr int kThreads = 64;

__device__ unsigned mixed(unsigned value) { return (value + 1) * 2654435761u; }

__device__ unsigned shared_address(const void *pointer)
{
    unsigned address;
    asm("{ .reg .u64 wide; cvta.to.shared.u64 wide, %1; cvt.u32.u64 %0, wide; }" : "=r"(address) : "l"(pointer));
    return address;
}

__global__ void addresses(int *rows, const unsigned *source)
{
    __shared__ float fixed[kThreads];
    extern __shared__ uint4 sized[];
    const unsigned t = threadIdx.x, first = shared_address(fixed), second = __cvta_generic_to_shared(sized);
    unsigned a, b, c, d;
    fixed[t] = t;
    asm volatile("st.shared.v4.b32 [%0], {%1, %2, 7, %1};" ::"r"(second + 16 * t), "r"(t), "r"(mixed(t)) : "memory");
    __syncthreads();
    asm volatile("ld.shared.b32 %0, [%1 + %2 * 4 + -4];" : "=r"(a) : "r"(first + 4 * (t / 2)), "n"(3) : "memory");
    asm volatile("ld.shared::cta.v2.u32 {%0, %1}, [%2];" : "=r"(b), "=r"(c) : "r"(t % 2 ? first + 8 : second + (16 * t ^ 48)) : "memory");
    rows[t] = a + 3 * b + 5 * c + *(const unsigned *)__cvta_shared_to_generic(second + 4 * t);
    __syncthreads();

    asm volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(second + 16 * t), "l"(source + 2 * t), "r"(t % 9));
    asm volatile("{ .reg .pred p; setp.eq.u32 p, %2, 0; cp.async.ca.shared.global [%0+8], [%1], 4, p; @!p cp.async.ca.shared.global [%0+12], [%1+4], 4; }"
                 ::"r"(second + 16 * t), "l"(source + t), "r"(t % 3));
    asm volatile("cp.async.commit_group; cp.async.wait_group 0;" ::: "memory");
    rows[kThreads + t] = sized[t].x + 3 * sized[t].y + 5 * sized[t].z + 7 * sized[t].w;

    const unsigned long long number = (unsigned long long)(source + t);
    asm volatile("prefetch.global.L2 [%0];" ::"l"(number));
    asm("{ .reg .u64 at; cvta.to.global.u64 at, %1; add.u64 at, at, 8; ld.global.nc.L1::no_allocate.u16 %0, [at+2]; }" : "=r"(d) : "l"(number));
    rows[2 * kThreads + t] = d;
}

__global__ void atomics(int *rows)
{
    __shared__ __align__(8) unsigned cells[kThreads];
    const unsigned t = threadIdx.x, base = __cvta_generic_to_shared(cells), value = mixed(t);
    unsigned old;
    cells[t] = t == 2 ? ~0u : 0;
    rows[t] = 0;
    __syncthreads();
    asm volatile("red.shared.add.u32 [%0], %1; red.relaxed.cta.shared.min.s32 [%0+4], %1; red.shared.and.b32 [%0+8], %2;"
                 "red.shared.xor.b32 [%0+12], %1; red.shared.inc.u32 [%0+16], 9; red.shared.dec.u32 [%0+20], 9;"
                 "red.shared.max.u64 [%0+24], %3; red.shared.add.u64 [%0+32], %3; red.shared.add.f32 [%0+40], 0f3E800000;"
                 ::"r"(base), "r"(value), "r"(value | 0xf0f0), "l"(value * 0x10001ull) : "memory");
    asm volatile("red.release.gpu.global.or.b32 [%0], %1; red.sys.max.u32 [%0+4], %2; red.global.add.noftz.f16x2 [%0+8], %3;"
                 ::"l"(rows), "r"(1u << t % 20), "r"(value), "r"(0x3c004000) : "memory");
    asm volatile("atom.acq_rel.gpu.global.exch.b32 %0, [%1], %2;" : "=r"(old) : "l"(rows + 8 + t % 56), "r"(t % 56) : "memory");
    if (t >= 16) asm volatile("atom.acquire.cta.cas.b32 %0, [%1], %2, %3;" : "=r"(old) : "l"(&cells[t]), "r"(t % 2), "r"(value) : "memory");
    asm volatile("fence.acq_rel.gpu; barrier.sync.aligned 0;" ::: "memory");
    rows[kThreads + t] = cells[t];
}

// The first warp waits for what the second publishes.
__global__ void handover(int *rows)
{
    __shared__ int flag, message;
    if (threadIdx.x == 0) flag = 0;
    __syncthreads();
    if (threadIdx.x == 40) {
        message = 123;
        asm volatile("st.release.cta.u32 [%0], 1;" ::"l"(&flag) : "memory");
    }
    if (threadIdx.x < 32)
        asm volatile("{ .reg .pred p; .reg .u32 seen; WAIT: nanosleep.u32 20; ld.acquire.cta.u32 seen, [%0]; setp.eq.u32 p, seen, 0; @p bra WAIT; }"
                     ::"l"(&flag) : "memory");
    rows[threadIdx.x] = threadIdx.x < 32 ? message : 0;
}

#define FOUR "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
#define WORDS "r"(mixed(t)), "r"(mixed(t + 100)), "r"(mixed(t + 200)), "r"(mixed(t + 300))

__global__ void matrices(int *rows)
{
    __shared__ uint4 tile[kThreads];
    const unsigned t = threadIdx.x;
    uint4 *row = &tile[t / 32 * 32 + t * 5 % 32];
    unsigned r[4] = {};
    auto keep = [&] { rows[t] = r[0] + 3 * r[1] + 5 * r[2] + 7 * r[3], rows += kThreads; };
    auto read = [&] { __syncwarp(); r[0] = tile[t].x, r[1] = tile[t].y, r[2] = tile[t].z, r[3] = tile[t].w; keep(); __syncwarp(); };
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(shared_address(row)), WORDS : "memory");
    read();
    asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.b16 [%0], {%3, %4};" ::"l"(row), WORDS : "memory");
    read();
    asm volatile("stmatrix.sync.aligned.x1.m8n8.shared.b16 [%0], {%2};" ::"r"(shared_address(row)), WORDS : "memory");
    read();
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%4];" : FOUR : "l"(row) : "memory");
    keep();
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];" : FOUR : "r"(shared_address(row)) : "memory");
    keep();
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.shared.b16 {%0, %1}, [%2];" : "=r"(r[0]), "=r"(r[1]) : "r"(shared_address(row)) : "memory");
    asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(r[2]) : "r"(shared_address(row)) : "memory");
    asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(r[3]) : "r"(mixed(t)));
    keep();
}

int main()
{
    unsigned values[4 * kThreads], *source;
    for (int i = 0; i < 4 * kThreads; i++) values[i] = i * 0x01030507u + 0x11223344u;
    int *rows;
    cudaMalloc(&source, sizeof values);
    cudaMalloc(&rows, 8 * kThreads * sizeof(int));
    cudaMemcpy(source, values, sizeof values, cudaMemcpyHostToDevice);
    addresses<<<1, kThreads, 16 * kThreads>>>(rows, source);
    print_rows(rows, kThreads, {"shared", "copies", "global"});
    atomics<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"global_atomics", "shared_atomics"});
    handover<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"handover"});
    matrices<<<1, kThreads>>>(rows);
    print_rows(rows, kThreads, {"store_4", "store_2_transposed", "store_1", "load_4", "load_4_transposed", "load_and_move"});
    return cudaGetLastError();
}
