/* CUDA's integer intrinsics that OpenCL lacks, or defines over a smaller range. */
#ifndef CUTOVER_DEVICE_INTEGER_H
#define CUTOVER_DEVICE_INTEGER_H

#include "device/base.h"

/* The position of the lowest set bit, counted from 1; 0 if there is none. */
CTO_FUNCTION int cto_ffs(uint x) { return 32 - (int)clz(x & -x); }
CTO_FUNCTION int cto_ffsll(ulong x) { return 64 - (int)clz(x & -x); }

CTO_FUNCTION uint cto_brev(uint x) {
#ifdef CTO_NVIDIA
    __asm__("brev.b32 %0, %0;" : "+r"(x));
    return x;
#else
    x = (x & 0x55555555u) << 1 | (x >> 1 & 0x55555555u);
    x = (x & 0x33333333u) << 2 | (x >> 2 & 0x33333333u);
    x = (x & 0x0f0f0f0fu) << 4 | (x >> 4 & 0x0f0f0f0fu);
    return x << 24 | (x & 0xff00u) << 8 | (x >> 8 & 0xff00u) | x >> 24;
#endif
}

CTO_FUNCTION ulong cto_brevll(ulong x) {
    return (ulong)cto_brev((uint)x) << 32 | cto_brev((uint)(x >> 32));
}

/* Each of the low four nibbles of `selectors` picks one of the eight bytes. Its top bit asks for
 * that byte's sign instead. */
CTO_FUNCTION uint cto_permute(uint low, uint high, uint selectors) {
    uint result = 0;
#ifdef CTO_NVIDIA
    __asm__("prmt.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(selectors));
#else
    ulong bytes = (ulong)high << 32 | low;
    for (int i = 0; i < 4; i++) {
        uint selector = selectors >> 4 * i;
        uint byte = bytes >> 8 * (selector & 7) & 0xff;
        result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
    }
#endif
    return result;
}

CTO_FUNCTION uint cto_byte_perm(uint low, uint high, uint selectors) {
    return cto_permute(low, high, selectors & 0x7777);
}

/* The plain forms take the shift modulo 32, and the c forms clamp it to 32. */
#ifdef CTO_NVIDIA
#define CTO_FUNNEL_SHIFT(name, instruction, portable)                                \
    CTO_FUNCTION uint name(uint low, uint high, uint shift) {                        \
        __asm__(instruction " %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(shift)); \
        return low;                                                                  \
    }
#else
#define CTO_FUNNEL_SHIFT(name, instruction, portable)         \
    CTO_FUNCTION uint name(uint low, uint high, uint shift) { \
        ulong both = (ulong)high << 32 | low;                 \
        return (uint)(portable);                              \
    }
#endif
CTO_FUNNEL_SHIFT(cto_funnelshift_l, "shf.l.wrap.b32", both << (shift & 31) >> 32)
CTO_FUNNEL_SHIFT(cto_funnelshift_lc, "shf.l.clamp.b32", both << (shift < 32 ? shift : 32) >> 32)
CTO_FUNNEL_SHIFT(cto_funnelshift_r, "shf.r.wrap.b32", both >> (shift & 31))
CTO_FUNNEL_SHIFT(cto_funnelshift_rc, "shf.r.clamp.b32", both >> (shift < 32 ? shift : 32))
#undef CTO_FUNNEL_SHIFT

/* The top eight bits of each factor are ignored. OpenCL's mul24 leaves that to the device. */
CTO_FUNCTION uint cto_umul24(uint a, uint b) { return (a & 0xffffff) * (b & 0xffffff); }

CTO_FUNCTION int cto_mul24(int a, int b) {
    return (int)((uint)((int)((uint)a << 8) >> 8) * (uint)((int)((uint)b << 8) >> 8));
}

CTO_FUNCTION uint cto_sad(int a, int b, uint sum) {
    return sum + (a < b ? (uint)b - (uint)a : (uint)a - (uint)b);
}
CTO_FUNCTION uint cto_usad(uint a, uint b, uint sum) { return sum + (a < b ? b - a : a - b); }

/* The runtime defines CTO_DOT_PRODUCTS where the device's own have passed their self-test: as 2 for
 * those of cl_khr_integer_dot_product, and as 1 for its compiler's. */
#ifdef CTO_DOT_PRODUCTS
#if CTO_DOT_PRODUCTS == 2
int __attribute__((overloadable)) dot_4x8packed_ss_int(uint a, uint b);
uint __attribute__((overloadable)) dot_4x8packed_uu_uint(uint a, uint b);
#define CTO_SIGNED_DOT(a, b, sum) (int)((uint)(sum) + dot_4x8packed_ss_int((uint)(a), (uint)(b)))
#define CTO_UNSIGNED_DOT(a, b, sum) ((sum) + dot_4x8packed_uu_uint(a, b))
#elif defined(CTO_INTEL)
int __builtin_IB_dp4a_ss(int sum, int a, int b);
int __builtin_IB_dp4a_uu(int sum, int a, int b);
#define CTO_SIGNED_DOT(a, b, sum) __builtin_IB_dp4a_ss(sum, a, b)
#define CTO_UNSIGNED_DOT(a, b, sum) __builtin_IB_dp4a_uu(sum, a, b)
#elif CTO_AMD >= 0x1100
#define CTO_SIGNED_DOT(a, b, sum) __builtin_amdgcn_sudot4(true, a, true, b, sum, false)
#define CTO_UNSIGNED_DOT(a, b, sum) __builtin_amdgcn_udot4(a, b, sum, false)
#else
#define CTO_SIGNED_DOT(a, b, sum) __builtin_amdgcn_sdot4(a, b, sum, false)
#define CTO_UNSIGNED_DOT(a, b, sum) __builtin_amdgcn_udot4(a, b, sum, false)
#endif
#endif

CTO_FUNCTION int cto_dp4a(int a, int b, int sum) {
#if CTO_PTX_LEVEL >= 61
    __asm__("dp4a.s32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
#elif defined(CTO_DOT_PRODUCTS)
    sum = CTO_SIGNED_DOT(a, b, sum);
#else
    for (int shift = 0; shift < 32; shift += 8)
        sum = (int)((uint)sum + (uint)((signed char)(a >> shift) * (signed char)(b >> shift)));
#endif
    return sum;
}

CTO_FUNCTION uint cto_udp4a(uint a, uint b, uint sum) {
#if CTO_PTX_LEVEL >= 61
    __asm__("dp4a.u32.u32 %0, %1, %2, %0;" : "+r"(sum) : "r"(a), "r"(b));
#elif defined(CTO_DOT_PRODUCTS)
    sum = CTO_UNSIGNED_DOT(a, b, sum);
#else
    for (int shift = 0; shift < 32; shift += 8)
        sum += (a >> shift & 0xff) * (b >> shift & 0xff);
#endif
    return sum;
}

#endif
