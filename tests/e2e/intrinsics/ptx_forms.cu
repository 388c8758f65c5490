// Inline PTX that has a portable form.
#define WORDS(name, text)                                                  \
    __device__ unsigned name(unsigned u, unsigned v, unsigned w)           \
    {                                                                      \
        unsigned d;                                                        \
        asm(text : "=r"(d) : "r"(u), "r"(v), "r"(w));                      \
        return d;                                                          \
    }
WORDS(shift_left, "shl.b32 %0, %1, %2;")
WORDS(shift_right, "shr.s32 %0, %1, %2;")
WORDS(extract, "bfe.u32 %0, %1, %2, %3;")
WORDS(extract_signed, "bfe.s32 %0, %1, %2, %3;")
WORDS(insert, "bfi.b32 %0, %1, %2, %3, 9;")
WORDS(permute, "prmt.b32 %0, %1, %2, %3;")
WORDS(majority, "lop3.b32 %0, %1, %2, %3, 0xe8;")
WORDS(funnel, "shf.r.clamp.b32 %0, %1, %2, %3;")
WORDS(highest, "bfind.u32 %0, %1;")
WORDS(multiply_add, "mad.lo.s32 %0, %1, -3, %3;")
WORDS(high_product, "mul.hi.s32 %0, %1, %2;")
WORDS(distance, "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3;")
WORDS(half_pairs, "fma.rn.f16x2 %0, %1, %2, %3;")
WORDS(swap_halves, "{ .reg .b16 low, high; mov.b32 {low, high}, %1; mov.b32 %0, {high, low}; }")
WORDS(guarded, "{ .reg .pred p; // which is less\n setp.lt.s32 p, %1, %2; @p min.u32 %0, %1, %3; @!p neg.s32 %0, %3; }")
WORDS(as_real, "{ .reg .f32 t; mov.b32 t, %1; max.f32 t, t, 0f3F800000; add.rn.f32 t, t, 0.25; mov.b32 %0, t; }")
WORDS(position, "{ .reg .u32 t; mov.u32 t, %%tid.x; mov.u32 %0, %%lanemask_ge; xor.b32 %0, %0, t; }")

__device__ unsigned long long swap_words(long long p)
{
    unsigned low, high;
    asm("mov.b64 {%0, %1}, %2;" : "=r"(low), "=r"(high) : "l"(p));
    asm("mov.b64 %0, {%2, %1};" : "=l"(p) : "r"(low), "r"(high));
    return p;
}

// An operand is evaluated once, however often the text names it.
__device__ unsigned counted(unsigned u)
{
    unsigned d;
    asm("mad.lo.u32 %0, %1, %1, %1;" : "=r"(d) : "r"(u++));
    return d ^ u;
}

__device__ unsigned round_trip(unsigned long long *slot, unsigned u, unsigned v)
{
    int byte;
    asm volatile("st.global.cg.v2.u32 [%0], {%1, %2};" : : "l"(slot), "r"(u), "r"(v) : "memory");
    asm volatile("ld.global.s8 %0, [%1+5];" : "=r"(byte) : "l"(slot) : "memory");
    return byte;
}

__device__ unsigned to_tf32(float a)
{
    unsigned d;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(d) : "f"(a));
    return isnan(a) ? 0 : d;
}

#define EXPRESSIONS(X)                                                                              \
    X(shift_left(u, v, w)) X(shift_right(u, v, w)) X(extract(u, v, w)) X(extract_signed(u, v, w))   \
    X(insert(u, v, w)) X(permute(u, v, w)) X(majority(u, v, w)) X(funnel(u, v, w)) X(highest(u, v, w)) \
    X(multiply_add(u, v, w)) X(high_product(u, v, w)) X(distance(u, v, w)) X(half_pairs(u, v, w))   \
    X(swap_halves(u, v, w)) X(guarded(u, v, w)) X(as_real(u, v, w)) X(position(u, v, w))            \
    X(swap_words(p)) X(counted(u)) X(to_tf32(a)) X(round_trip(results + 20 * kCases + i, u, v))
#include "sweep.cuh"
