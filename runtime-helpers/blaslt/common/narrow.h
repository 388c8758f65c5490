// Conversions between float and the bits of the narrower floating-point types. Narrowing rounds to
// nearest even, but for tf32. NaN stays NaN; the 8-bit types saturate where the others overflow.
#ifndef CUTOVER_BLASLT_COMMON_NARROW_H
#define CUTOVER_BLASLT_COMMON_NARROW_H

#include "blaslt/common/dialect.h"

#ifndef CTO_OPENCL
#include <tgmath.h>
#undef I
#endif

typedef union {
    float value;
    uint32_t bits;
} cto_float_bits;

static inline uint32_t cto_bits_of_float(float x) { return (cto_float_bits){.value = x}.bits; }

static inline float cto_float_of_bits(uint32_t bits) {
    return (cto_float_bits){.bits = bits}.value;
}

static inline float cto_power_of_two(int exponent) {
    return cto_float_of_bits((uint32_t)(exponent + 127) << 23);
}

// The value of a finite small float's exponent and mantissa.
static inline float cto_widen(uint32_t magnitude, int mantissa_bits, int bias) {
    if (magnitude >> mantissa_bits == 0)
        return (float)magnitude * cto_power_of_two(1 - bias - mantissa_bits);
    return cto_float_of_bits((magnitude << (23 - mantissa_bits)) + ((uint32_t)(127 - bias) << 23));
}

// The exponent and mantissa of the small float nearest to |x|, or `limit` if that is less.
static inline uint32_t cto_narrow(float x, int mantissa_bits, int bias, uint32_t limit) {
    x = fabs(x);
    if (x < cto_power_of_two(1 - bias))
        return (uint32_t)rint(x * cto_power_of_two(bias - 1 + mantissa_bits));
    int dropped = 23 - mantissa_bits;
    uint32_t bits = cto_bits_of_float(x) - ((uint32_t)(127 - bias) << 23);
    bits = (bits + (1u << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped;
    return bits < limit ? bits : limit;
}

#ifdef CTO_OPENCL
static inline float cto_f16_to_float(uint16_t bits) { return vload_half(0, (half *)&bits); }

static inline uint16_t cto_float_to_f16(float x) {
    uint16_t bits;
    vstore_half_rte(x, 0, (half *)&bits);
    return bits;
}
#else
static inline float cto_f16_to_float(uint16_t bits) {
    uint32_t magnitude = bits & 0x7fff;
    float x = magnitude < 0x7c00    ? cto_widen(magnitude, 10, 15)
              : magnitude == 0x7c00 ? INFINITY
                                    : NAN;
    return bits & 0x8000 ? -x : x;
}

static inline uint16_t cto_float_to_f16(float x) {
    return isnan(x) ? 0x7fff
                    : (cto_bits_of_float(x) >> 16 & 0x8000) | cto_narrow(x, 10, 15, 0x7c00);
}
#endif

static inline float cto_bf16_to_float(uint16_t bits) {
    return cto_float_of_bits((uint32_t)bits << 16);
}

static inline uint16_t cto_float_to_bf16(float x) {
    uint32_t bits = cto_bits_of_float(x);
    return isnan(x) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

static inline float cto_e4m3_to_float(uint8_t bits) {
    float x = (bits & 0x7f) == 0x7f ? NAN : cto_widen(bits & 0x7f, 3, 7);
    return bits & 0x80 ? -x : x;
}

static inline uint8_t cto_float_to_e4m3(float x) {
    return isnan(x) ? 0x7f : (cto_bits_of_float(x) >> 24 & 0x80) | cto_narrow(x, 3, 7, 0x7e);
}

static inline float cto_e5m2_to_float(uint8_t bits) { return cto_f16_to_float(bits << 8); }

static inline uint8_t cto_float_to_e5m2(float x) {
    return isnan(x) ? 0x7f : (cto_bits_of_float(x) >> 24 & 0x80) | cto_narrow(x, 2, 15, 0x7b);
}

// Ties go away from zero, as in __float_to_tf32.
static inline float cto_round_to_tf32(float x) {
    return isfinite(x) ? cto_float_of_bits((cto_bits_of_float(x) + 0x1000) & 0xffffe000) : x;
}

#endif
