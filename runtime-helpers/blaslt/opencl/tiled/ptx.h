// The PTX that several kernels use, one instruction a function. All of it exists from compute
// capability 8.0 on. Shared memory is addressed as PTX does, by a 32-bit offset.
#ifndef CUTOVER_BLASLT_TILED_PTX_H
#define CUTOVER_BLASLT_TILED_PTX_H

#include "blaslt/opencl/tiled/tiling.h"

#define WARP_SIZE 32

INLINE uint shared_address(local void *pointer) { return (uint)(ulong)pointer; }

// Passing the index through a shuffle tells the assembler that the whole warp agrees on it.
INLINE uint warp_index(void) {
    uint warp;
    __asm__ volatile("shfl.sync.idx.b32 %0, %1, 0, 31, -1;"
                     : "=r"(warp)
                     : "r"((uint)get_local_id(0) / WARP_SIZE));
    return warp;
}

INLINE uint lane_index(void) { return (uint)get_local_id(0) % WARP_SIZE; }

INLINE void warp_barrier(void) { __asm__ volatile("bar.warp.sync -1;" ::: "memory"); }

// The value of the lane whose index differs from this one's in `bits`.
INLINE float exchange(float value, uint bits) {
    __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;" : "+f"(value) : "r"(bits));
    return value;
}

INLINE bool holds_in_whole_warp(bool condition) {
    uint all;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.all.pred p, p, -1;"
                     " selp.u32 %0, 1, 0, p; }"
                     : "=r"(all)
                     : "r"((uint)condition));
    return all;
}

// The same number, but the compiler cannot tell.
INLINE int opaque(int number) {
    __asm__ volatile("" : "+r"(number));
    return number;
}

// These lines are the first to leave the L2 cache.
INLINE void store_streaming(ulong address, uint4 words) {
    __asm__ volatile("st.global.cs.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(address), "r"(words.x),
                     "r"(words.y), "r"(words.z), "r"(words.w)
                     : "memory");
}

INLINE void store_shared_word(uint address, uint word) {
    __asm__ volatile("st.shared.b32 [%0], %1;" ::"r"(address), "r"(word) : "memory");
}

INLINE void copy_async(uint target, const global uchar *source) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(target), "l"(source)
                     : "memory");
}

// The lanes that copy stay together, as they might not behind an `if`.
#define COPY_ASYNC_IF(cache, is_wanted, target, source)                                      \
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0;"                                 \
                     " @p cp.async." cache ".shared.global [%0], [%1], 16; }" ::"r"(target), \
                     "l"(source), "r"((uint)(is_wanted))                                     \
                     : "memory")

INLINE void copy_async_if(bool is_wanted, uint target, const global uchar *source,
                          bool passes_cache) {
    if (passes_cache)
        COPY_ASYNC_IF("ca", is_wanted, target, source);
    else
        COPY_ASYNC_IF("cg", is_wanted, target, source);
}

// Reads `bytes` of the 16 and fills the rest with zeros.
INLINE void copy_part_async(uint target, const global uchar *source, int bytes) {
    __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(target), "l"(source),
                     "r"(bytes)
                     : "memory");
}

// The same for 8 bytes.
INLINE void copy_double_async(uint target, const global uchar *source, int bytes) {
    __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 8, %2;" ::"r"(target), "l"(source),
                     "r"(bytes)
                     : "memory");
}

INLINE void commit_copies(void) { __asm__ volatile("cp.async.commit_group;" ::: "memory"); }

#define WAIT_FOR_COPIES(groups_left) \
    __asm__ volatile("cp.async.wait_group %0;" ::"n"(groups_left) : "memory")

// Four 8 x 8 matrices of 16-bit elements. Each lane gives the address of one row.
INLINE uint4 load_matrices(uint address) {
    uint x, y, z, w;
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(address)
                     : "memory");
    return (uint4)(x, y, z, w);
}

INLINE uint4 load_matrices_transposed(uint address) {
    uint x, y, z, w;
    __asm__ volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(x), "=r"(y), "=r"(z), "=r"(w)
                     : "r"(address)
                     : "memory");
    return (uint4)(x, y, z, w);
}

INLINE uint round_to_tf32(uint bits) {
    uint rounded;
    __asm__("cvt.rna.tf32.f32 %0, %1;" : "=r"(rounded) : "f"(as_float(bits)));
    return rounded;
}

// Two floats, rounded to nearest even; `low` comes first in memory.
INLINE uint pack_bf16(float low, float high) {
    uint pair;
    __asm__("cvt.rn.bf16x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(low), "f"(high));
    return pair;
}

INLINE uint pack_f16(float low, float high) {
    uint pair;
    __asm__("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(pair) : "f"(low), "f"(high));
    return pair;
}

INLINE float2 unpack_f16(uint pair) {
    float low, high;
    __asm__("{ .reg .b16 l, h; mov.b32 {l, h}, %2; cvt.f32.f16 %0, l; cvt.f32.f16 %1, h; }"
            : "=f"(low), "=f"(high)
            : "r"(pair));
    return (float2)(low, high);
}

// The relative error is at most 2^-11.
INLINE float approximate_tanh(float x) {
    __asm__("tanh.approx.f32 %0, %0;" : "+f"(x));
    return x;
}

INLINE float approximate_exp2(float x) {
    __asm__("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

INLINE float approximate_reciprocal(float x) {
    __asm__("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

#endif
