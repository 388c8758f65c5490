/* Half and bfloat16 as bits: the few functions that fp16.h and bf16.h are built on.
 *
 * A pair is a word with its first element in the low half. Every NaN that is produced is 0x7fff.
 * Each function has an Intrinsic rule, and is one instruction on a GPU that has the format. Kernels
 * of the C target include this file, so it declares no type of CUDA's.
 */
#ifndef CUTOVER_FLOAT16_BITS_H
#define CUTOVER_FLOAT16_BITS_H

#include <cutover/rounding.h>

CTO_INLINE float cto_half_to_float(unsigned short bits) {
    /* Masks in place of branches let a loop over it be vectorised. */
    const unsigned int code = bits & 0x7fffu;
    const unsigned int is_subnormal = 0u - (code < 0x400u), is_special = 0u - (code >= 0x7c00u);
    const unsigned int subnormal = cto_float_to_bits((float)(int)code / 16777216.0f);
    const unsigned int normal = ((code << 13) + (112u << 23)) | (is_special & 0x7f800000u);
    const unsigned int value =
        (bits & 0x8000u) << 16 | (subnormal & is_subnormal) | (normal & ~is_subnormal);
    const unsigned int is_nan = 0u - (code > 0x7c00u);
    return cto_float_from_bits((value & ~is_nan) | is_nan >> 1);
}

CTO_INLINE unsigned short cto_half_round(float value, enum ctoRoundMode mode) {
    if (cto_float_is_nan(value))
        return 0x7fff;
    unsigned int code = cto_encode_magnitude(value, 10, 15, mode);
    if (code >= 0x7c00) {
        bool finite = (cto_float_to_bits(value) & 0x7fffffffu) < 0x7f800000u;
        code = finite && mode != ctoRoundNearest && !cto_rounds_outwards(value, mode) ? 0x7bff
                                                                                      : 0x7c00;
    }
    return (unsigned short)(code | (cto_float_is_negative(value) ? 0x8000u : 0));
}

CTO_INLINE float cto_bfloat16_to_float(unsigned short bits) {
    return cto_float_from_bits((unsigned int)bits << 16);
}

CTO_INLINE unsigned short cto_bfloat16_round(float value, enum ctoRoundMode mode) {
    unsigned int bits = cto_float_to_bits(value);
    if (mode == ctoRoundNearest)
        bits += 0x7fff + (bits >> 16 & 1);
    else if (cto_rounds_outwards(value, mode))
        bits += 0xffff;
    return (unsigned short)(cto_float_is_nan(value) ? 0x7fff : bits >> 16);
}

/* cto_half_add, cto_bfloat162_mul and so on. A float has over twice the digits of either format, so
 * rounding twice does no harm here. */
#define CTO_FORM_ON_BITS(format, name, operation)                                         \
    CTO_INLINE unsigned short cto_##format##_##name(unsigned short a, unsigned short b) { \
        return cto_##format##_from_float(cto_##format##_to_float(a)                       \
                                             operation cto_##format##_to_float(b));       \
    }                                                                                     \
    CTO_INLINE unsigned int cto_##format##2_##name(unsigned int a, unsigned int b) {      \
        return cto_##format##_##name(a & 0xffff, b & 0xffff) |                            \
               (unsigned int)cto_##format##_##name(a >> 16, b >> 16) << 16;               \
    }
#define CTO_BINARY_ON_BITS(format, name, operation) \
    CTO_FORM_ON_BITS(format, name, operation)       \
    CTO_FORM_ON_BITS(format, fusable_##name, operation)
#define CTO_FUNCTIONS_ON_BITS(format)                                                             \
    CTO_INLINE unsigned short cto_##format##_from_float(float value) {                            \
        return cto_##format##_round(value, ctoRoundNearest);                                      \
    }                                                                                             \
    CTO_INLINE unsigned int cto_##format##2_from_floats(float low, float high) {                  \
        return cto_##format##_from_float(low) | (unsigned int)cto_##format##_from_float(high)     \
                                                    << 16;                                        \
    }                                                                                             \
    CTO_BINARY_ON_BITS(format, add, +)                                                            \
    CTO_BINARY_ON_BITS(format, sub, -)                                                            \
    CTO_BINARY_ON_BITS(format, mul, *)                                                            \
    CTO_INLINE unsigned short cto_##format##_fma(unsigned short a, unsigned short b,              \
                                                 unsigned short c) {                              \
        return cto_##format##_from_float(cto_odd_fma(                                             \
            cto_##format##_to_float(a), cto_##format##_to_float(b), cto_##format##_to_float(c))); \
    }                                                                                             \
    CTO_INLINE unsigned int cto_##format##2_fma(unsigned int a, unsigned int b, unsigned int c) { \
        return cto_##format##_fma(a & 0xffff, b & 0xffff, c & 0xffff) |                           \
               (unsigned int)cto_##format##_fma(a >> 16, b >> 16, c >> 16) << 16;                 \
    }
CTO_FUNCTIONS_ON_BITS(half)
CTO_FUNCTIONS_ON_BITS(bfloat16)
#undef CTO_FORM_ON_BITS
#undef CTO_BINARY_ON_BITS
#undef CTO_FUNCTIONS_ON_BITS

#endif
