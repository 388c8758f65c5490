/* Defines one 16-bit floating-point format. fp16.h and bf16.h each include it once, so it has no
 * guard. They name the format with these macros, which it consumes:
 *
 *   CTO_FLOAT16, CTO_FLOAT16_PAIR          the types, with their _RAW forms
 *   CTO_FLOAT16_OTHER                      the other format's scalar type
 *   CTO_FLOAT16_FRACTION_BITS
 *   CTO_NAMED(before, after)               a name that holds the format's: for half,
 *                                          CTO_NAMED(__float2, _rn) is __float2half_rn
 *   CTO_FLOAT16_CONVERSIONS, _OPERATORS, _PAIR_OPERATORS    defined unless the user opted out
 *
 * The functions here work on bits, with a pair's first element in the low half of a word. Each has
 * an Intrinsic rule, and is one instruction on a GPU that has the format.
 */

#define CTO_WIDEN CTO_NAMED(cto_, _to_float)
#define CTO_NARROW CTO_NAMED(cto_, _from_float)

CTO_INLINE unsigned short CTO_NAMED(cto_, _round)(float value, enum ctoRoundMode mode) {
    return cto_encode_float16(value, CTO_FLOAT16_FRACTION_BITS, mode);
}

CTO_INLINE unsigned short CTO_NARROW(float value) {
    return CTO_NAMED(cto_, _round)(value, ctoRoundNearest);
}

CTO_INLINE unsigned int CTO_NAMED(cto_, 2_from_floats)(float low, float high) {
    return CTO_NARROW(low) | (unsigned int)CTO_NARROW(high) << 16;
}

/* A float has over twice the digits of either format, so rounding twice does no harm here. */
#define CTO_BIT_OPERATION(name, operation)                                                   \
    CTO_INLINE unsigned short CTO_NAMED(cto_, _##name)(unsigned short a, unsigned short b) { \
        return CTO_NARROW(CTO_WIDEN(a) operation CTO_WIDEN(b));                              \
    }                                                                                        \
    CTO_INLINE unsigned int CTO_NAMED(cto_, 2_##name)(unsigned int a, unsigned int b) {      \
        return CTO_NAMED(cto_, _##name)(a & 0xffff, b & 0xffff) |                            \
               (unsigned int)CTO_NAMED(cto_, _##name)(a >> 16, b >> 16) << 16;               \
    }
CTO_BIT_OPERATION(add, +)
CTO_BIT_OPERATION(sub, -)
CTO_BIT_OPERATION(mul, *)
#undef CTO_BIT_OPERATION

CTO_INLINE unsigned short CTO_NAMED(cto_, _fma)(unsigned short a, unsigned short b,
                                                unsigned short c) {
    return CTO_NARROW(cto_odd_fma(CTO_WIDEN(a), CTO_WIDEN(b), CTO_WIDEN(c)));
}

CTO_INLINE unsigned int CTO_NAMED(cto_, 2_fma)(unsigned int a, unsigned int b, unsigned int c) {
    return CTO_NAMED(cto_, _fma)(a & 0xffff, b & 0xffff, c & 0xffff) |
           (unsigned int)CTO_NAMED(cto_, _fma)(a >> 16, b >> 16, c >> 16) << 16;
}

#include <cutover/float16_types.h>
#ifdef __cplusplus
#include <cutover/float16_arithmetic.h>
#endif
#ifdef CTO_DEVICE /* Only while the migrator parses a CUDA file. */
#include <device/float16.h>
#endif

#undef CTO_WIDEN
#undef CTO_NARROW
#undef CTO_FLOAT16
#undef CTO_FLOAT16_RAW
#undef CTO_FLOAT16_PAIR
#undef CTO_FLOAT16_PAIR_RAW
#undef CTO_FLOAT16_OTHER
#undef CTO_FLOAT16_FRACTION_BITS
#undef CTO_FLOAT16_CONVERSIONS
#undef CTO_FLOAT16_OPERATORS
#undef CTO_FLOAT16_PAIR_OPERATORS
#undef CTO_NAMED
