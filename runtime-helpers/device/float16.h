/* Half and bfloat16 as bits: the kernels' form of the functions in cutover/float16_bits.h.
 *
 * A pair is a uint with its first element in the low half. Nothing here needs the device to have
 * half arithmetic. Every NaN that is produced is 0x7fff, as on NVIDIA.
 */
#ifndef CUTOVER_DEVICE_FLOAT16_H
#define CUTOVER_DEVICE_FLOAT16_H

#include "device/base.h"

#ifndef __OPENCL_C_VERSION__
#include <cutover/float16_bits.h>
#else

/* Rounding to odd keeps enough of what was lost that a second, narrower rounding is right. */
CTO_FUNCTION float cto_make_odd(float truncated, bool inexact) {
    return as_float(as_uint(truncated) | inexact);
}

CTO_FUNCTION float cto_odd_from_unsigned(ulong value) {
    int excess = 40 - (int)clz(value | 0x800000);
    ulong kept = value >> excess << excess;
    return cto_make_odd((float)kept, kept != value);
}

CTO_FUNCTION float cto_odd_from_signed(long value) {
    return value < 0 ? -cto_odd_from_unsigned(-(ulong)value) : cto_odd_from_unsigned(value);
}

/* `excess` has the sign of exact - nearest. */
CTO_FUNCTION float cto_odd_neighbour(float nearest, float excess) {
    bool inexact = excess < 0 || excess > 0;
    bool too_far = inexact && (excess < 0) != (as_int(nearest) < 0);
    return cto_make_odd(as_float(as_uint(nearest) - too_far), inexact);
}

#ifdef CTO_HAS_DOUBLE
CTO_FUNCTION float cto_odd_from_double(double value) {
    float nearest = (float)value;
    return cto_odd_neighbour(nearest, (value > nearest) - (value < nearest));
}
#endif

/* For 16-bit factors, whose product is exact. The excess is that of Knuth's two-sum. */
CTO_FUNCTION float cto_odd_fma(float a, float b, float c) {
    float product = a * b, sum = fma(a, b, c);
    float c_part = sum - product;
    return isinf(product) ? sum : cto_odd_neighbour(sum, (product - (sum - c_part)) + (c - c_part));
}

CTO_FUNCTION float cto_half_to_float(ushort bits) {
#ifdef CTO_NVIDIA
    float result;
    __asm__("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(bits));
    return result;
#else
    return (bits & 0x7fff) > 0x7c00 ? as_float(0x7fffffff) : vload_half(0, (const half *)&bits);
#endif
}

CTO_FUNCTION ushort cto_half_round(float value, int mode) {
    ushort bits;
    switch (mode) {
    case CTO_ROUND_ZERO: vstore_half_rtz(value, 0, (half *)&bits); break;
    case CTO_ROUND_UP: vstore_half_rtp(value, 0, (half *)&bits); break;
    case CTO_ROUND_DOWN: vstore_half_rtn(value, 0, (half *)&bits); break;
    default: vstore_half_rte(value, 0, (half *)&bits);
    }
    return isnan(value) ? 0x7fff : bits;
}

CTO_FUNCTION ushort cto_half_from_float(float value) {
#ifdef CTO_NVIDIA
    ushort result;
    __asm__("cvt.rn.f16.f32 %0, %1;" : "=h"(result) : "f"(value));
    return result;
#else
    return cto_half_round(value, CTO_ROUND_NEAREST);
#endif
}

CTO_FUNCTION uint cto_half2_from_floats(float low, float high) {
#if CTO_PTX_LEVEL >= 80
    uint result;
    __asm__("cvt.rn.f16x2.f32 %0, %2, %1;" : "=r"(result) : "f"(low), "f"(high));
    return result;
#else
    return cto_half_from_float(low) | (uint)cto_half_from_float(high) << 16;
#endif
}

CTO_FUNCTION float cto_bfloat16_to_float(ushort bits) { return as_float((uint)bits << 16); }

CTO_FUNCTION ushort cto_bfloat16_round(float value, int mode) {
    uint bits = as_uint(value);
    uint carry = mode == (bits >> 31 ? CTO_ROUND_DOWN : CTO_ROUND_UP) ? 0xffff : 0;
    if (mode == CTO_ROUND_NEAREST)
        carry = 0x7fff + (bits >> 16 & 1);
    return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fff : (bits + carry) >> 16;
}

CTO_FUNCTION ushort cto_bfloat16_from_float(float value) {
#if CTO_PTX_LEVEL >= 80
    ushort result;
    __asm__("cvt.rn.bf16.f32 %0, %1;" : "=h"(result) : "f"(value));
    return result;
#else
    return cto_bfloat16_round(value, CTO_ROUND_NEAREST);
#endif
}

CTO_FUNCTION uint cto_bfloat162_from_floats(float low, float high) {
#if CTO_PTX_LEVEL >= 80
    uint result;
    __asm__("cvt.rn.bf16x2.f32 %0, %2, %1;" : "=r"(result) : "f"(low), "f"(high));
    return result;
#else
    return cto_bfloat16_from_float(low) | (uint)cto_bfloat16_from_float(high) << 16;
#endif
}

/* cto_half_add, cto_half2_add and their like, in a native and a portable form. Where a
 * product and a sum are both fusable, NVIDIA's assembler may round them once, as it does for CUDA.
 */

#define CTO_NATIVE_FORM(format, name, instruction)                             \
    CTO_FUNCTION ushort cto_##format##_##name(ushort a, ushort b) {            \
        ushort result;                                                         \
        __asm__(instruction " %0, %1, %2;" : "=h"(result) : "h"(a), "h"(b));   \
        return result;                                                         \
    }                                                                          \
    CTO_FUNCTION uint cto_##format##2_##name(uint a, uint b) {                 \
        uint result;                                                           \
        __asm__(instruction "x2 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b)); \
        return result;                                                         \
    }
#define CTO_NATIVE_BINARY(format, type, name)         \
    CTO_NATIVE_FORM(format, name, #name ".rn." #type) \
    CTO_NATIVE_FORM(format, fusable_##name, #name "." #type)
#define CTO_NATIVE_ARITHMETIC(format, type)                                                    \
    CTO_NATIVE_BINARY(format, type, add)                                                       \
    CTO_NATIVE_BINARY(format, type, sub)                                                       \
    CTO_NATIVE_BINARY(format, type, mul)                                                       \
    CTO_FUNCTION ushort cto_##format##_fma(ushort a, ushort b, ushort c) {                     \
        ushort result;                                                                         \
        __asm__("fma.rn." #type " %0, %1, %2, %3;" : "=h"(result) : "h"(a), "h"(b), "h"(c));   \
        return result;                                                                         \
    }                                                                                          \
    CTO_FUNCTION uint cto_##format##2_fma(uint a, uint b, uint c) {                            \
        uint result;                                                                           \
        __asm__("fma.rn." #type "x2 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c)); \
        return result;                                                                         \
    }

#define CTO_PORTABLE_FORM(format, name, operation)                                                \
    CTO_FUNCTION ushort cto_##format##_##name(ushort a, ushort b) {                               \
        return cto_##format##_from_float(cto_##format##_to_float(a)                               \
                                             operation cto_##format##_to_float(b));               \
    }                                                                                             \
    CTO_FUNCTION uint cto_##format##2_##name(uint a, uint b) {                                    \
        return cto_##format##_##name(a, b) | (uint)cto_##format##_##name(a >> 16, b >> 16) << 16; \
    }
#define CTO_PORTABLE_BINARY(format, name, operation) \
    CTO_PORTABLE_FORM(format, name, operation)       \
    CTO_PORTABLE_FORM(format, fusable_##name, operation)
#define CTO_PORTABLE_ARITHMETIC(format)                                                           \
    CTO_PORTABLE_BINARY(format, add, +)                                                           \
    CTO_PORTABLE_BINARY(format, sub, -)                                                           \
    CTO_PORTABLE_BINARY(format, mul, *)                                                           \
    CTO_FUNCTION ushort cto_##format##_fma(ushort a, ushort b, ushort c) {                        \
        return cto_##format##_from_float(cto_odd_fma(                                             \
            cto_##format##_to_float(a), cto_##format##_to_float(b), cto_##format##_to_float(c))); \
    }                                                                                             \
    CTO_FUNCTION uint cto_##format##2_fma(uint a, uint b, uint c) {                               \
        return cto_##format##_fma(a, b, c) | (uint)cto_##format##_fma(a >> 16, b >> 16, c >> 16)  \
                                                 << 16;                                           \
    }

#if CTO_PTX_LEVEL >= 53
CTO_NATIVE_ARITHMETIC(half, f16)
#else
CTO_PORTABLE_ARITHMETIC(half)
#endif

#if CTO_PTX_LEVEL >= 90
CTO_NATIVE_ARITHMETIC(bfloat16, bf16)
#else
CTO_PORTABLE_ARITHMETIC(bfloat16)
#endif

#undef CTO_NATIVE_FORM
#undef CTO_NATIVE_BINARY
#undef CTO_NATIVE_ARITHMETIC
#undef CTO_PORTABLE_FORM
#undef CTO_PORTABLE_BINARY
#undef CTO_PORTABLE_ARITHMETIC

#endif
#endif
