/* bfloat16, the upper half of a float: __cto_bfloat16, __cto_bfloat162, and their conversions,
 * arithmetic and functions.
 *
 * This file says what the format is. All that it shares with half comes from float16_format.h.
 */
#ifndef CUTOVER_BF16_H
#define CUTOVER_BF16_H

#include <cutover/fp16.h>

typedef struct CTO_ALIGNED(2) __cto_bfloat16_raw {
    unsigned short x;
} __cto_bfloat16_raw;

typedef struct CTO_ALIGNED(4) __cto_bfloat162_raw {
    unsigned short x, y;
} __cto_bfloat162_raw;

typedef struct __cto_bfloat16 __cto_bfloat16;
typedef struct __cto_bfloat162 __cto_bfloat162;
typedef __cto_bfloat16 cto_bfloat16;
typedef __cto_bfloat162 cto_bfloat162;

#define CTO_FLOAT16 __cto_bfloat16
#define CTO_FLOAT16_RAW __cto_bfloat16_raw
#define CTO_FLOAT16_PAIR __cto_bfloat162
#define CTO_FLOAT16_PAIR_RAW __cto_bfloat162_raw
#define CTO_FLOAT16_OTHER __half
#define CTO_FLOAT16_FRACTION_BITS 7
#define CTO_NAMED(before, after) before##bfloat16##after
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CTO_FLOAT16_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define CTO_FLOAT16_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define CTO_FLOAT16_PAIR_OPERATORS
#endif
#include <cutover/float16_format.h>

CTO_INLINE __cto_bfloat162 __bfloat162bfloat162(__cto_bfloat16 value) {
    return make_bfloat162(value, value);
}

#if defined(__cplusplus) && !defined(__CUDA_NO_HALF_CONVERSIONS__)
CTO_INLINE __half::__half(__cto_bfloat16 value)
    : __x(cto_half_from_float(__bfloat162float(value))) {}
#endif
#if defined(__cplusplus) && !defined(__CUDA_NO_BFLOAT16_CONVERSIONS__)
CTO_INLINE __cto_bfloat16::__cto_bfloat16(__half value)
    : __x(cto_bfloat16_from_float(__half2float(value))) {}
#endif

#define CTORT_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CTORT_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CTORT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CTORT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CTORT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CTORT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CTORT_ONE_BF16 __ushort_as_bfloat16(0x3f80)

#endif
