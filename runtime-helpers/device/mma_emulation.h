/* The step of mma.h without tensor cores, from the operands that all the lanes have published.
 *
 * Reals are summed as an H100 sums them: the exact products and the old sum are cut, towards zero,
 * 25 places below the largest exponent among them, and their total is cut to a float.
 */
#ifndef CUTOVER_DEVICE_MMA_EMULATION_H
#define CUTOVER_DEVICE_MMA_EMULATION_H

#include "device/float16.h"

enum { CTO_MMA_WORDS = 6, CTO_MMA_KEPT_PLACES = 25 };

/* Word `index` of the row, and of the column, that meet in a lane's sum number `element`. */

CTO_FUNCTION uint cto_mma_row_word(const CTO_SHARED void *lanes, uint lane, int element,
                                   int index) {
    uint holder = lane / 4 * 4 + index % 4;
    return ((const CTO_SHARED uint *)lanes)[holder * CTO_MMA_WORDS + index / 4 * 2 + element / 2];
}

CTO_FUNCTION uint cto_mma_column_word(const CTO_SHARED void *lanes, uint lane, int element,
                                      int index) {
    uint holder = (lane % 4 * 2 + element % 2) * 4 + index % 4;
    return ((const CTO_SHARED uint *)lanes)[holder * CTO_MMA_WORDS + 4 + index / 4];
}

/* A subnormal number has its format's least exponent. */
CTO_FUNCTION int cto_mma_exponent(float value, int least) {
    int exponent = (int)(as_uint(value) >> 23 & 0xff) - 127;
    return value == 0 ? -512 : exponent < least ? least : exponent;
}

CTO_FUNCTION float cto_mma_dot(const float *a, const float *b, int count, int least, float sum) {
    float plain = sum;
    int top = cto_mma_exponent(sum, -126);
    for (int k = 0; k < count; k++) {
        int exponent = cto_mma_exponent(a[k], least) + cto_mma_exponent(b[k], least);
        top = exponent > top ? exponent : top;
        plain += a[k] * b[k];
    }
    if (!isfinite(plain) || top < -100 || top > 127) /* The scale below would not be a float. */
        return plain;

    float scale = as_float((uint)(127 + CTO_MMA_KEPT_PLACES - top) << 23);
    long total = (int)(sum * scale);
    for (int k = 0; k < count; k++)
        total += (int)(a[k] * b[k] * scale);
    float nearest = (float)total;
    bool too_far = total < 0 ? (long)nearest < total : (long)nearest > total;
    return as_float(as_uint(nearest) - too_far) / scale;
}

#define CTO_MMA_FLOAT16(format, least)                                                         \
    CTO_FUNCTION float cto_mma_##format##_sum(const CTO_SHARED void *lanes, uint lane,         \
                                              int element, float sum) {                        \
        float a[16], b[16];                                                                    \
        for (int k = 0; k < 16; k++) {                                                         \
            a[k] = cto_##format##_to_float(cto_mma_row_word(lanes, lane, element, k / 2) >>    \
                                           k % 2 * 16);                                        \
            b[k] = cto_##format##_to_float(cto_mma_column_word(lanes, lane, element, k / 2) >> \
                                           k % 2 * 16);                                        \
        }                                                                                      \
        return cto_mma_dot(a, b, 16, least, sum);                                              \
    }
CTO_MMA_FLOAT16(half, -14)
CTO_MMA_FLOAT16(bfloat16, -126)
#undef CTO_MMA_FLOAT16

/* The bits that tf32 lacks are ignored, so a float that was not rounded first is truncated. */
CTO_FUNCTION float cto_mma_tf32_sum(const CTO_SHARED void *lanes, uint lane, int element,
                                    float sum) {
    float a[8], b[8];
    for (int k = 0; k < 8; k++) {
        a[k] = as_float(cto_mma_row_word(lanes, lane, element, k) & 0xffffe000);
        b[k] = as_float(cto_mma_column_word(lanes, lane, element, k) & 0xffffe000);
    }
    return cto_mma_dot(a + 4, b + 4, 4, -126, cto_mma_dot(a, b, 4, -126, sum));
}

#define CTO_MMA_BYTES(format, Byte)                                                               \
    CTO_FUNCTION int cto_mma_##format##_sum(const CTO_SHARED void *lanes, uint lane, int element, \
                                            int sum) {                                            \
        for (int k = 0; k < 16; k++)                                                              \
            sum += (Byte)(cto_mma_row_word(lanes, lane, element, k / 4) >> k % 4 * 8) *           \
                   (Byte)(cto_mma_column_word(lanes, lane, element, k / 4) >> k % 4 * 8);         \
        return sum;                                                                               \
    }
CTO_MMA_BYTES(char, signed char)
CTO_MMA_BYTES(uchar, uchar)
#undef CTO_MMA_BYTES

#define cto_mma_lanes(format, Sums, lanes, lane, sums)        \
    ((Sums){cto_mma_##format##_sum(lanes, lane, 0, (sums).x), \
            cto_mma_##format##_sum(lanes, lane, 1, (sums).y), \
            cto_mma_##format##_sum(lanes, lane, 2, (sums).z), \
            cto_mma_##format##_sum(lanes, lane, 3, (sums).w)})

#endif
