// Conversions between float and the bits of the narrower floating-point types, under the same names
// in both languages. Narrowing rounds to nearest even, but for tf32. NaN stays NaN; the 8-bit types
// saturate where the others overflow.
#ifndef CUTOVER_BLASLT_COMMON_NARROW_H
#define CUTOVER_BLASLT_COMMON_NARROW_H

#include "blaslt/common/dialect.h"

#ifdef CTO_OPENCL

#include "device/float16.h"

#define cto_float_from_bits as_float
#define cto_float_to_bits as_uint

static inline float cto_power_of_two(int exponent) { return as_float((exponent + 127) << 23); }

static inline uint8_t cto_fp8_from_float(float x, int mantissa_bits, int bias, uint32_t largest) {
    if (isnan(x))
        return 0x7f;
    uint32_t sign = as_uint(x) >> 24 & 0x80;
    if (fabs(x) < cto_power_of_two(1 - bias))
        return sign | (uint32_t)rint(fabs(x) * cto_power_of_two(bias - 1 + mantissa_bits));
    int dropped = 23 - mantissa_bits;
    uint32_t bits = as_uint(fabs(x)) - ((127 - bias) << 23);
    return sign |
           min((bits + (1 << (dropped - 1)) - 1 + (bits >> dropped & 1)) >> dropped, largest);
}

static inline uint8_t cto_e4m3_from_float(float x) { return cto_fp8_from_float(x, 3, 7, 0x7e); }

static inline uint8_t cto_e5m2_from_float(float x) { return cto_fp8_from_float(x, 2, 15, 0x7b); }

// In a half's place, these bits are 2^8 times too small, since a half's bias is 8 greater.
static inline float cto_e4m3_to_float(uint8_t bits) {
    uint16_t widened = (bits & 0x80) << 8 | (bits & 0x7f) << 7;
    return (bits & 0x7f) == 0x7f ? NAN : 256 * cto_half_to_float(widened);
}

static inline float cto_e5m2_to_float(uint8_t bits) { return cto_half_to_float(bits << 8); }

#else

#include <cutover/fp8.h>
#include <tgmath.h>

#endif

// Ties go away from zero, as in __float_to_tf32.
static inline float cto_round_to_tf32(float x) {
    return isfinite(x) ? cto_float_from_bits((cto_float_to_bits(x) + 0x1000) & 0xffffe000) : x;
}

#endif
