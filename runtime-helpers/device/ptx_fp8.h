/* PTX's conversions of pairs to and from the 8-bit reals, e4m3 and e5m2. */
#ifndef CUTOVER_DEVICE_PTX_FP8_H
#define CUTOVER_DEVICE_PTX_FP8_H

#include "device/float16.h"

/* The fields of e4m3, moved into a half, give a 256th of its value. */
CTO_FUNCTION float cto_decode_e4m3(uint byte) {
    return (byte & 0x7f) == 0x7f
               ? NAN
               : 256 * cto_half_to_float((ushort)((byte & 0x80) << 8 | (byte & 0x7f) << 7));
}

CTO_FUNCTION float cto_decode_e5m2(uint byte) { return cto_half_to_float((ushort)(byte << 8)); }

/* Rounds to nearest, and saturates. `least` is the exponent of the subnormal numbers. */
CTO_FUNCTION uint cto_encode_fp8(float value, int fraction_bits, int least, float largest) {
    const float magnitude = fmin(fabs(value), largest);
    const int exponent = max((int)(as_uint(magnitude) >> 23) - 127, least);
    const uint code = (uint)rint(ldexp(magnitude, fraction_bits - exponent)) +
                      ((uint)(exponent - least) << fraction_bits);
    return isnan(value) ? 0x7f : as_uint(value) >> 31 << 7 | code;
}

#if CTO_PTX_LEVEL >= 89
#define CTO_FP8_PAIRS(format, fraction_bits, least, largest)                      \
    CTO_FUNCTION ushort cto_##format##x2_from_floats(float high, float low) {     \
        ushort pair;                                                              \
        __asm__("cvt.rn.satfinite." #format "x2.f32 %0, %1, %2;"                  \
                : "=h"(pair)                                                      \
                : "f"(high), "f"(low));                                           \
        return pair;                                                              \
    }                                                                             \
    CTO_FUNCTION uint cto_##format##x2_to_halves(ushort pair) {                   \
        uint halves;                                                              \
        __asm__("cvt.rn.f16x2." #format "x2 %0, %1;" : "=r"(halves) : "h"(pair)); \
        return halves;                                                            \
    }
#else
#define CTO_FP8_PAIRS(format, fraction_bits, least, largest)                                     \
    CTO_FUNCTION ushort cto_##format##x2_from_floats(float high, float low) {                    \
        return (ushort)(cto_encode_fp8(high, fraction_bits, least, largest) << 8 |               \
                        cto_encode_fp8(low, fraction_bits, least, largest));                     \
    }                                                                                            \
    CTO_FUNCTION uint cto_##format##x2_to_halves(ushort pair) {                                  \
        return cto_half2_from_floats(cto_decode_##format(pair), cto_decode_##format(pair >> 8)); \
    }
#endif
CTO_FP8_PAIRS(e4m3, 3, -6, 448.0f)
CTO_FP8_PAIRS(e5m2, 2, -14, 57344.0f)
#undef CTO_FP8_PAIRS

#define CTO_FP8_FROM_HALVES(format)                                             \
    CTO_FUNCTION ushort cto_##format##x2_from_halves(uint halves) {             \
        return cto_##format##x2_from_floats(cto_half_to_float(halves >> 16),    \
                                            cto_half_to_float((ushort)halves)); \
    }
CTO_FP8_FROM_HALVES(e4m3)
CTO_FP8_FROM_HALVES(e5m2)
#undef CTO_FP8_FROM_HALVES

#endif
