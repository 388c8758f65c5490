/* The classes of a format of eight bits or fewer: one number, a pair and four, packed from the low
 * bits up.
 *
 * fp8.h and fp4.h give each format's encoder, from a float to its code, and its decoder. Every
 * conversion is explicit. In C the types hold only their bits.
 */
#ifndef CUTOVER_MINIFLOAT_H
#define CUTOVER_MINIFLOAT_H

#include <cutover/bf16.h>

// NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses.
#ifdef __cplusplus

#define CTO_MINIFLOAT_INTEGER(Scalar, Integer, signedness, name, encode) \
    CTO_HOST_DEVICE explicit Scalar(Integer value)                       \
        : __x(encode(cto_odd_from_##signedness(value))) {}               \
    CTO_HOST_DEVICE explicit operator Integer() const { return cto_saturate_##name(float(*this)); }

#define CTO_MINIFLOAT_SCALAR_MEMBERS(Scalar, encode, decode)                                   \
    Scalar() = default;                                                                        \
    CTO_HOST_DEVICE explicit Scalar(float value) : __x(encode(value)) {}                       \
    CTO_HOST_DEVICE explicit Scalar(double value) : __x(encode(cto_odd_from_double(value))) {} \
    CTO_HOST_DEVICE explicit Scalar(__half value) : __x(encode(__half2float(value))) {}        \
    CTO_HOST_DEVICE explicit Scalar(__cto_bfloat16 value)                                      \
        : __x(encode(__bfloat162float(value))) {}                                              \
    CTO_HOST_DEVICE explicit operator float() const { return decode(__x); }                    \
    CTO_HOST_DEVICE explicit operator double() const { return decode(__x); }                   \
    CTO_HOST_DEVICE explicit operator __half() const { return __float2half(decode(__x)); }     \
    CTO_HOST_DEVICE explicit operator __cto_bfloat16() const {                                 \
        return __float2bfloat16(decode(__x));                                                  \
    }                                                                                          \
    CTO_HOST_DEVICE explicit operator bool() const { return decode(__x) != 0.0f; }             \
    CTO_HOST_DEVICE explicit operator signed char() const {                                    \
        return cto_saturate_char(decode(__x));                                                 \
    }                                                                                          \
    CTO_HOST_DEVICE explicit operator unsigned char() const {                                  \
        return cto_saturate_uchar(decode(__x));                                                \
    }                                                                                          \
    CTO_HOST_DEVICE explicit operator char() const {                                           \
        return (char)cto_saturate_between(decode(__x), CHAR_MIN, CHAR_MAX);                    \
    }                                                                                          \
    CTO_MINIFLOAT_INTEGER(Scalar, short, signed, short, encode)                                \
    CTO_MINIFLOAT_INTEGER(Scalar, int, signed, int, encode)                                    \
    CTO_MINIFLOAT_INTEGER(Scalar, long, signed, ll, encode)                                    \
    CTO_MINIFLOAT_INTEGER(Scalar, long long, signed, ll, encode)                               \
    CTO_MINIFLOAT_INTEGER(Scalar, unsigned short, unsigned, ushort, encode)                    \
    CTO_MINIFLOAT_INTEGER(Scalar, unsigned int, unsigned, uint, encode)                        \
    CTO_MINIFLOAT_INTEGER(Scalar, unsigned long, unsigned, ull, encode)                        \
    CTO_MINIFLOAT_INTEGER(Scalar, unsigned long long, unsigned, ull, encode)

#define CTO_MINIFLOAT_PAIR_MEMBERS(Pair, width, encode, decode)                                    \
    Pair() = default;                                                                              \
    CTO_HOST_DEVICE explicit Pair(float2 values)                                                   \
        : __x(encode(values.x) | encode(values.y) << width) {}                                     \
    CTO_HOST_DEVICE explicit Pair(double2 values)                                                  \
        : Pair(make_float2(cto_odd_from_double(values.x), cto_odd_from_double(values.y))) {}       \
    CTO_HOST_DEVICE explicit Pair(__half2 values) : Pair(__half22float2(values)) {}                \
    CTO_HOST_DEVICE explicit Pair(__cto_bfloat162 values) : Pair(__bfloat1622float2(values)) {}    \
    CTO_HOST_DEVICE explicit operator float2() const {                                             \
        return make_float2(decode(__x & ((1 << width) - 1)), decode(__x >> width));                \
    }                                                                                              \
    CTO_HOST_DEVICE explicit operator __half2() const { return __float22half2_rn(float2(*this)); } \
    CTO_HOST_DEVICE explicit operator __cto_bfloat162() const {                                    \
        return __float22bfloat162_rn(float2(*this));                                               \
    }

#define CTO_MINIFLOAT_QUAD_MEMBERS(Quad, Pair, width, decode)                                      \
    Quad() = default;                                                                              \
    CTO_HOST_DEVICE static unsigned int join(Pair low, Pair high) {                                \
        return low.__x | (unsigned int)high.__x << 2 * width;                                      \
    }                                                                                              \
    CTO_HOST_DEVICE float element(int index) const {                                               \
        return decode(__x >> index * width & ((1 << width) - 1));                                  \
    }                                                                                              \
    CTO_HOST_DEVICE explicit Quad(float4 v)                                                        \
        : __x(join(Pair(make_float2(v.x, v.y)), Pair(make_float2(v.z, v.w)))) {}                   \
    CTO_HOST_DEVICE explicit Quad(double4 v)                                                       \
        : __x(join(Pair(make_double2(v.x, v.y)), Pair(make_double2(v.z, v.w)))) {}                 \
    CTO_HOST_DEVICE explicit Quad(double4_16a v) : Quad(make_double4(v.x, v.y, v.z, v.w)) {}       \
    CTO_HOST_DEVICE explicit Quad(double4_32a v) : Quad(make_double4(v.x, v.y, v.z, v.w)) {}       \
    CTO_HOST_DEVICE explicit Quad(__half2 low, __half2 high) : __x(join(Pair(low), Pair(high))) {} \
    CTO_HOST_DEVICE explicit Quad(__cto_bfloat162 low, __cto_bfloat162 high)                       \
        : __x(join(Pair(low), Pair(high))) {}                                                      \
    CTO_HOST_DEVICE explicit operator float4() const {                                             \
        return make_float4(element(0), element(1), element(2), element(3));                        \
    }

#else
#define CTO_MINIFLOAT_SCALAR_MEMBERS(Scalar, encode, decode)
#define CTO_MINIFLOAT_PAIR_MEMBERS(Pair, width, encode, decode)
#define CTO_MINIFLOAT_QUAD_MEMBERS(Quad, Pair, width, decode)
#endif

#define CTO_MINIFLOAT_TYPES(Scalar, Pair, PairBits, Quad, QuadBits, width, encode, decode) \
    typedef struct Scalar {                                                                \
        unsigned char __x;                                                                 \
        CTO_MINIFLOAT_SCALAR_MEMBERS(Scalar, encode, decode)                               \
    } Scalar;                                                                              \
    typedef struct Pair {                                                                  \
        PairBits __x;                                                                      \
        CTO_MINIFLOAT_PAIR_MEMBERS(Pair, width, encode, decode)                            \
    } Pair;                                                                                \
    typedef struct Quad {                                                                  \
        QuadBits __x;                                                                      \
        CTO_MINIFLOAT_QUAD_MEMBERS(Quad, Pair, width, decode)                              \
    } Quad;
// NOLINTEND(bugprone-macro-parentheses)

/* From a function that converts a float, its forms for the other sources and for pairs. Each takes
 * two options after the value, and passes them on. */
#define CTO_MINIFLOAT_CONVERSIONS(from_float, from_double, from_half, from_bfloat16, from_float2,  \
                                  from_double2, from_half2, from_bfloat162, PairBits, width,       \
                                  First, Second)                                                   \
    CTO_INLINE unsigned char from_double(double value, First first, Second second) {               \
        return from_float(cto_odd_from_double(value), first, second);                              \
    }                                                                                              \
    CTO_INLINE unsigned char from_half(__half_raw value, First first, Second second) {             \
        return from_float(cto_half_to_float(value.x), first, second);                              \
    }                                                                                              \
    CTO_INLINE unsigned char from_bfloat16(__cto_bfloat16_raw value, First first, Second second) { \
        return from_float(cto_bfloat16_to_float(value.x), first, second);                          \
    }                                                                                              \
    CTO_INLINE PairBits from_float2(float2 values, First first, Second second) {                   \
        return (PairBits)(from_float(values.x, first, second) |                                    \
                          from_float(values.y, first, second) << (width));                         \
    }                                                                                              \
    CTO_INLINE PairBits from_double2(double2 values, First first, Second second) {                 \
        return from_float2(                                                                        \
            make_float2(cto_odd_from_double(values.x), cto_odd_from_double(values.y)), first,      \
            second);                                                                               \
    }                                                                                              \
    CTO_INLINE PairBits from_half2(__half2_raw values, First first, Second second) {               \
        return from_float2(make_float2(cto_half_to_float(values.x), cto_half_to_float(values.y)),  \
                           first, second);                                                         \
    }                                                                                              \
    CTO_INLINE PairBits from_bfloat162(__cto_bfloat162_raw values, First first, Second second) {   \
        return from_float2(                                                                        \
            make_float2(cto_bfloat16_to_float(values.x), cto_bfloat16_to_float(values.y)), first,  \
            second);                                                                               \
    }

#endif
