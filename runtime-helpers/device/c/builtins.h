/* The OpenCL built-ins that the device library and the Intrinsic rules use, in C11.
 *
 * With these, one library and mostly one spelling serve both targets. The mathematical functions
 * are those of <tgmath.h>, which choose float or double by their arguments as OpenCL's do.
 */
#ifndef CUTOVER_DEVICE_C_BUILTINS_H
#define CUTOVER_DEVICE_C_BUILTINS_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tgmath.h>

/* <tgmath.h> brings these in, and kernels use both as names. */
#undef I
#undef complex

typedef uint8_t uchar;
typedef uint16_t ushort;
typedef uint32_t uint;
typedef uint64_t ulong;

typedef union {
    float real;
    int32_t integer;
    uint bits;
} cto_word;
typedef union {
    double real;
    int64_t integer;
} cto_long_word;

/* Each takes the one type that the rules give it. */
#define as_int(x) ((cto_word){.real = (x)}.integer)
#define as_uint(x) ((cto_word){.real = (x)}.bits)
#define as_float(x) ((cto_word){.bits = (x)}.real)
#define as_long(x) ((cto_long_word){.real = (x)}.integer)
#define as_double(x) ((cto_long_word){.integer = (x)}.real)

static inline uint cto_clz32(uint x) { return x ? (uint)__builtin_clz(x) : 32; }
static inline uint cto_clz64(ulong x) { return x ? (uint)__builtin_clzll(x) : 64; }
#define clz(x) (sizeof(x) == 8 ? cto_clz64((ulong)(x)) : cto_clz32((uint)(x)))
#define popcount(x) ((uint)__builtin_popcountll(x))

__extension__ typedef __int128 cto_int128;
__extension__ typedef unsigned __int128 cto_uint128;

#define CTO_INTEGER_FUNCTIONS(name, Type, Wide)                                               \
    static inline Type cto_min_##name(Type a, Type b) { return a < b ? a : b; }               \
    static inline Type cto_max_##name(Type a, Type b) { return a > b ? a : b; }               \
    static inline Type cto_mul_hi_##name(Type a, Type b) {                                    \
        return (Type)((Wide)a * b >> 8 * sizeof a);                                           \
    }                                                                                         \
    static inline Type cto_hadd_##name(Type a, Type b) { return (Type)(((Wide)a + b) >> 1); } \
    static inline Type cto_rhadd_##name(Type a, Type b) { return (Type)(((Wide)a + b + 1) >> 1); }
CTO_INTEGER_FUNCTIONS(int, int32_t, int64_t)
CTO_INTEGER_FUNCTIONS(uint, uint, ulong)
CTO_INTEGER_FUNCTIONS(long, int64_t, cto_int128)
CTO_INTEGER_FUNCTIONS(ulong, ulong, cto_uint128)
#undef CTO_INTEGER_FUNCTIONS

#define CTO_FOR_INTEGER_TYPE(name, value) \
    _Generic(+(value),                    \
        int: name##_int,                  \
        unsigned: name##_uint,            \
        long: name##_long,                \
        unsigned long: name##_ulong,      \
        long long: name##_long,           \
        unsigned long long: name##_ulong)
#define CTO_BY_INTEGER_TYPE(name, a, b) CTO_FOR_INTEGER_TYPE(name, (a) + (b))(a, b)
#define min(a, b) CTO_BY_INTEGER_TYPE(cto_min, a, b)
#define max(a, b) CTO_BY_INTEGER_TYPE(cto_max, a, b)
#define mul_hi(a, b) CTO_BY_INTEGER_TYPE(cto_mul_hi, a, b)
#define hadd(a, b) CTO_BY_INTEGER_TYPE(cto_hadd, a, b)
#define rhadd(a, b) CTO_BY_INTEGER_TYPE(cto_rhadd, a, b)

/* The C library's are calls that stop a loop from being vectorised, and keep a signalling NaN. */
static inline float cto_fminf(float a, float b) { return a < b || isnan(b) ? a : b; }
static inline float cto_fmaxf(float a, float b) { return a > b || isnan(b) ? a : b; }
static inline double cto_fmin(double a, double b) { return a < b || isnan(b) ? a : b; }
static inline double cto_fmax(double a, double b) { return a > b || isnan(b) ? a : b; }
#undef fmin
#undef fmax
#define fmin(a, b) _Generic((a) + (b), float: cto_fminf, default: cto_fmin)(a, b)
#define fmax(a, b) _Generic((a) + (b), float: cto_fmaxf, default: cto_fmax)(a, b)

/* C's modf has no type-generic form. */
#define cto_modf(x, whole) _Generic((x), float: modff, default: modf)(x, whole)

#endif
