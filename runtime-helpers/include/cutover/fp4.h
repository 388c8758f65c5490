/* The 4-bit format e2m1, whose magnitudes are 0, 0.5, 1, 1.5, 2, 3, 4 and 6.
 *
 * It has no infinity and no NaN: what is too large becomes 6 with its sign, and NaN becomes +6.
 */
#ifndef CUTOVER_FP4_H
#define CUTOVER_FP4_H

#include <cutover/fp8.h>

typedef unsigned char __cto_fp4_storage_t;
typedef unsigned char __cto_fp4x2_storage_t;
typedef unsigned short __cto_fp4x4_storage_t;
typedef enum __cto_fp4_interpretation_t { __CTO_E2M1 } __cto_fp4_interpretation_t;

CTO_INLINE __cto_fp4_storage_t __cto_cvt_float_to_fp4(float value,
                                                      __cto_fp4_interpretation_t format,
                                                      enum ctoRoundMode rounding) {
    (void)format;
    if (cto_float_is_nan(value))
        return 7;
    unsigned int code = cto_encode_magnitude(value, 1, 1, rounding);
    return (__cto_fp4_storage_t)((code > 7 ? 7 : code) | (cto_float_is_negative(value) ? 8 : 0));
}

CTO_MINIFLOAT_CONVERSIONS(__cto_cvt_float_to_fp4, __cto_cvt_double_to_fp4, __cto_cvt_halfraw_to_fp4,
                          __cto_cvt_bfloat16raw_to_fp4, __cto_cvt_float2_to_fp4x2,
                          __cto_cvt_double2_to_fp4x2, __cto_cvt_halfraw2_to_fp4x2,
                          __cto_cvt_bfloat16raw2_to_fp4x2, __cto_fp4x2_storage_t, 4,
                          __cto_fp4_interpretation_t, enum ctoRoundMode)

CTO_INLINE unsigned char cto_e2m1_from_float(float value) {
    return __cto_cvt_float_to_fp4(value, __CTO_E2M1, ctoRoundNearest);
}

CTO_INLINE float cto_e2m1_to_float(unsigned char bits) {
    float magnitude = cto_decode_magnitude(bits & 7u, 1, 1);
    return bits & 8 ? -magnitude : magnitude;
}

CTO_INLINE __half_raw __cto_cvt_fp4_to_halfraw(__cto_fp4_storage_t bits,
                                               __cto_fp4_interpretation_t format) {
    (void)format;
    __half_raw raw = {cto_half_from_float(cto_e2m1_to_float(bits))};
    return raw;
}

CTO_INLINE __half2_raw __cto_cvt_fp4x2_to_halfraw2(__cto_fp4x2_storage_t bits,
                                                   __cto_fp4_interpretation_t format) {
    __half2_raw raw = {__cto_cvt_fp4_to_halfraw(bits & 0xf, format).x,
                       __cto_cvt_fp4_to_halfraw(bits >> 4, format).x};
    return raw;
}

CTO_MINIFLOAT_TYPES(__cto_fp4_e2m1, __cto_fp4x2_e2m1, __cto_fp4x2_storage_t, __cto_fp4x4_e2m1,
                    __cto_fp4x4_storage_t, 4, cto_e2m1_from_float, cto_e2m1_to_float)

#endif
