/* Rounding a float to the narrower formats and to integers: the ground of fp16.h, bf16.h, fp8.h and
 * fp4.h.
 *
 * Narrow numbers enter and leave as their bits. Wider numbers reach a narrow format by way of a
 * float rounded to odd, which keeps enough of what was lost that the second rounding is right.
 * Nothing here depends on the host's rounding mode being changed. In kernels, the functions that
 * have an Intrinsic rule become the device's own conversions.
 */
#ifndef CUTOVER_ROUNDING_H
#define CUTOVER_ROUNDING_H

#include <cutover/qualifiers.h>

#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum ctoRoundMode { ctoRoundNearest, ctoRoundZero, ctoRoundPosInf, ctoRoundMinInf };

CTO_INLINE unsigned int cto_float_to_bits(float value) {
    unsigned int bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

CTO_INLINE float cto_float_from_bits(unsigned int bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

CTO_INLINE bool cto_float_is_negative(float value) { return cto_float_to_bits(value) >> 31; }

/* On the bits, so that it survives the host compiler's fast-math options. */
CTO_INLINE bool cto_float_is_nan(float value) {
    return (cto_float_to_bits(value) & 0x7fffffffu) > 0x7f800000u;
}

CTO_INLINE bool cto_rounds_outwards(float value, enum ctoRoundMode mode) {
    return mode == (cto_float_is_negative(value) ? ctoRoundMinInf : ctoRoundPosInf);
}

/* The exponent and fraction fields of |value| in a format whose exponent has no upper end. */
CTO_INLINE unsigned int cto_encode_magnitude(float value, int fraction_bits, int bias,
                                             enum ctoRoundMode mode) {
    unsigned int bits = cto_float_to_bits(value) & 0x7fffffffu;
    int field = bits < 0x800000u ? 1 : (int)(bits >> 23);
    unsigned int significand = bits - ((unsigned int)(field - 1) << 23);
    int exponent = field - 127 + bias;
    int shift = 23 - fraction_bits + (exponent < 1 ? 1 - exponent : 0);
    if (shift > 25)
        shift = 25;

    unsigned int code = significand >> shift;
    unsigned int rest = significand - (code << shift);
    if (exponent > 1)
        code += (unsigned int)(exponent - 1) << fraction_bits;
    if (mode == ctoRoundNearest)
        return code + (rest + (code & 1) > 1u << (shift - 1));
    return code + (rest != 0 && cto_rounds_outwards(value, mode));
}

/* The inverse, for formats whose bias is less than float's. */
CTO_INLINE float cto_decode_magnitude(unsigned int code, int fraction_bits, int bias) {
    if (code >> fraction_bits == 0)
        return (float)code * cto_float_from_bits((unsigned int)(128 - bias - fraction_bits) << 23);
    return cto_float_from_bits((code << (23 - fraction_bits)) + ((unsigned int)(127 - bias) << 23));
}

/* Turns `nearest` into the neighbour of the exact value whose last bit is set. `excess` has the
 * sign of exact - nearest. */
CTO_INLINE float cto_odd_neighbour(float nearest, float excess) {
    if (!(excess < 0 || excess > 0))
        return nearest;
    bool too_far = (excess < 0) != cto_float_is_negative(nearest);
    return cto_float_from_bits((cto_float_to_bits(nearest) - too_far) | 1);
}

CTO_INLINE float cto_odd_from_double(double value) {
    float nearest = (float)value;
    return cto_odd_neighbour(nearest, (float)((value > nearest) - (value < nearest)));
}

CTO_INLINE float cto_odd_from_unsigned(unsigned long long value) {
    unsigned long long unit = 1;
    while (value >> 24 >= unit)
        unit *= 2;
    unsigned long long rest = value & (unit - 1);
    return (float)(rest ? (value - rest) | unit : value);
}

CTO_INLINE float cto_odd_from_signed(long long value) {
    if (value < 0)
        return -cto_odd_from_unsigned(0 - (unsigned long long)value);
    return cto_odd_from_unsigned((unsigned long long)value);
}

/* a * b + c, where a and b are 16-bit numbers, so that their product is exact. The excess is
 * that of Knuth's two-sum. */
CTO_INLINE float cto_odd_fma(float a, float b, float c) {
    float product = a * b;
    float sum = fmaf(a, b, c);
    if (!(fabsf(product) < HUGE_VALF))
        return sum;
    float c_part = sum - product;
    return cto_odd_neighbour(sum, (product - (sum - c_part)) + (c - c_part));
}

/* Truncation that saturates, as the GPU's does. NaN gives 0, or the top bit alone in 64 bits. */
CTO_INLINE int cto_saturate_between(float value, int low, int high) {
    if (cto_float_is_nan(value))
        return 0;
    return value <= (float)low ? low : value >= (float)high ? high : (int)value;
}

CTO_INLINE int cto_saturate_int(float value) {
    return cto_saturate_between(value, INT_MIN, INT_MAX);
}

CTO_INLINE short cto_saturate_short(float value) {
    return (short)cto_saturate_between(value, SHRT_MIN, SHRT_MAX);
}

CTO_INLINE unsigned short cto_saturate_ushort(float value) {
    return (unsigned short)cto_saturate_between(value, 0, USHRT_MAX);
}

CTO_INLINE signed char cto_saturate_char(float value) {
    return (signed char)cto_saturate_between(value, SCHAR_MIN, SCHAR_MAX);
}

CTO_INLINE unsigned char cto_saturate_uchar(float value) {
    return (unsigned char)cto_saturate_between(value, 0, UCHAR_MAX);
}

CTO_INLINE unsigned int cto_saturate_uint(float value) {
    if (cto_float_is_nan(value) || value <= 0)
        return 0;
    return value >= (float)UINT_MAX ? UINT_MAX : (unsigned int)value;
}

CTO_INLINE long long cto_saturate_ll(float value) {
    if (cto_float_is_nan(value) || value <= (float)LLONG_MIN)
        return LLONG_MIN;
    return value >= (float)LLONG_MAX ? LLONG_MAX : (long long)value;
}

CTO_INLINE unsigned long long cto_saturate_ull(float value) {
    if (cto_float_is_nan(value))
        return 1ull << 63;
    if (value <= 0)
        return 0;
    return value >= (float)ULLONG_MAX ? ULLONG_MAX : (unsigned long long)value;
}

#endif
