/* The 8-bit formats: e4m3, which has no infinity; e5m2, the upper half of a half; and e8m0, a
 * power of two that scales a block.
 *
 * The classes saturate. The __cto_cvt_ functions work on bits, and say whether to saturate.
 */
#ifndef CUTOVER_FP8_H
#define CUTOVER_FP8_H

#include <cutover/minifloat.h>

#include <assert.h> /* as CUDA's header does */

typedef unsigned char __cto_fp8_storage_t;
typedef unsigned short __cto_fp8x2_storage_t;
typedef unsigned int __cto_fp8x4_storage_t;
typedef enum __cto_saturation_t { __CTO_NOSAT, __CTO_SATFINITE } __cto_saturation_t;
typedef enum __cto_fp8_interpretation_t { __CTO_E4M3, __CTO_E5M2 } __cto_fp8_interpretation_t;

CTO_INLINE __cto_fp8_storage_t __cto_cvt_float_to_fp8(float value, __cto_saturation_t saturation,
                                                      __cto_fp8_interpretation_t format) {
    if (cto_float_is_nan(value))
        return 0x7f;
    bool e4m3 = format == __CTO_E4M3;
    unsigned int code = cto_encode_magnitude(value, e4m3 ? 3 : 2, e4m3 ? 7 : 15, ctoRoundNearest);
    unsigned int largest = e4m3 ? 0x7e : 0x7b;
    if (code > largest) /* The code after the largest is e4m3's NaN and e5m2's infinity. */
        code = saturation == __CTO_SATFINITE ? largest : largest + 1;
    return (__cto_fp8_storage_t)(code | (cto_float_is_negative(value) ? 0x80 : 0));
}

/* The sign is dropped. The rounding is ctoRoundPosInf or ctoRoundZero. */
CTO_INLINE __cto_fp8_storage_t __cto_cvt_float_to_e8m0(float value, __cto_saturation_t saturation,
                                                       enum ctoRoundMode rounding) {
    if (cto_float_is_nan(value))
        return 0xff;
    unsigned int bits = cto_float_to_bits(value) & 0x7fffffffu;
    unsigned int code = bits >> 23;
    if (rounding == ctoRoundPosInf && bits > 0x400000u && (bits & 0x7fffffu) != 0)
        code++;
    return (__cto_fp8_storage_t)(code == 0xff && saturation == __CTO_SATFINITE ? 0xfe : code);
}

CTO_MINIFLOAT_CONVERSIONS(__cto_cvt_float_to_fp8, __cto_cvt_double_to_fp8, __cto_cvt_halfraw_to_fp8,
                          __cto_cvt_bfloat16raw_to_fp8, __cto_cvt_float2_to_fp8x2,
                          __cto_cvt_double2_to_fp8x2, __cto_cvt_halfraw2_to_fp8x2,
                          __cto_cvt_bfloat16raw2_to_fp8x2, __cto_fp8x2_storage_t, 8,
                          __cto_saturation_t, __cto_fp8_interpretation_t)
CTO_MINIFLOAT_CONVERSIONS(__cto_cvt_float_to_e8m0, __cto_cvt_double_to_e8m0, cto_half_to_e8m0,
                          __cto_cvt_bfloat16raw_to_e8m0, __cto_cvt_float2_to_e8m0x2,
                          __cto_cvt_double2_to_e8m0x2, cto_half2_to_e8m0x2,
                          __cto_cvt_bfloat162raw_to_e8m0x2, __cto_fp8x2_storage_t, 8,
                          __cto_saturation_t, enum ctoRoundMode)

CTO_INLINE unsigned char cto_e4m3_from_float(float value) {
    return __cto_cvt_float_to_fp8(value, __CTO_SATFINITE, __CTO_E4M3);
}
CTO_INLINE unsigned char cto_e5m2_from_float(float value) {
    return __cto_cvt_float_to_fp8(value, __CTO_SATFINITE, __CTO_E5M2);
}
CTO_INLINE unsigned char cto_e8m0_from_float(float value) {
    return __cto_cvt_float_to_e8m0(value, __CTO_SATFINITE, ctoRoundPosInf);
}

CTO_INLINE float cto_e4m3_to_float(unsigned char bits) {
    if ((bits & 0x7f) == 0x7f)
        return cto_float_from_bits(0x7fffffffu);
    float magnitude = cto_decode_magnitude(bits & 0x7fu, 3, 7);
    return bits >> 7 ? -magnitude : magnitude;
}

CTO_INLINE float cto_e5m2_to_float(unsigned char bits) {
    return cto_half_to_float((unsigned short)(bits << 8));
}

CTO_INLINE float cto_e8m0_to_float(unsigned char bits) {
    return cto_float_from_bits(bits == 0xff ? 0x7fffffffu
                               : bits == 0  ? 0x400000u
                                            : (unsigned int)bits << 23);
}

CTO_INLINE __half_raw __cto_cvt_fp8_to_halfraw(__cto_fp8_storage_t bits,
                                               __cto_fp8_interpretation_t format) {
    __half_raw raw = {cto_half_from_float(format == __CTO_E4M3 ? cto_e4m3_to_float(bits)
                                                               : cto_e5m2_to_float(bits))};
    return raw;
}

CTO_INLINE __half2_raw __cto_cvt_fp8x2_to_halfraw2(__cto_fp8x2_storage_t bits,
                                                   __cto_fp8_interpretation_t format) {
    __half2_raw raw = {__cto_cvt_fp8_to_halfraw(bits & 0xff, format).x,
                       __cto_cvt_fp8_to_halfraw(bits >> 8, format).x};
    return raw;
}

CTO_INLINE __cto_bfloat16_raw __cto_cvt_e8m0_to_bf16raw(__cto_fp8_storage_t bits) {
    __cto_bfloat16_raw raw = {cto_bfloat16_from_float(cto_e8m0_to_float(bits))};
    return raw;
}

CTO_INLINE __cto_bfloat162_raw __cto_cvt_e8m0x2_to_bf162raw(__cto_fp8x2_storage_t bits) {
    __cto_bfloat162_raw raw = {__cto_cvt_e8m0_to_bf16raw(bits & 0xff).x,
                               __cto_cvt_e8m0_to_bf16raw(bits >> 8).x};
    return raw;
}

CTO_MINIFLOAT_TYPES(__cto_fp8_e4m3, __cto_fp8x2_e4m3, __cto_fp8x2_storage_t, __cto_fp8x4_e4m3,
                    __cto_fp8x4_storage_t, 8, cto_e4m3_from_float, cto_e4m3_to_float)
CTO_MINIFLOAT_TYPES(__cto_fp8_e5m2, __cto_fp8x2_e5m2, __cto_fp8x2_storage_t, __cto_fp8x4_e5m2,
                    __cto_fp8x4_storage_t, 8, cto_e5m2_from_float, cto_e5m2_to_float)
CTO_MINIFLOAT_TYPES(__cto_fp8_e8m0, __cto_fp8x2_e8m0, __cto_fp8x2_storage_t, __cto_fp8x4_e8m0,
                    __cto_fp8x4_storage_t, 8, cto_e8m0_from_float, cto_e8m0_to_float)

#endif
