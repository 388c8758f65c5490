/* IEEE half precision: __half, __half2, and their conversions, arithmetic and functions.
 *
 * This file says what the format is. All that it shares with bfloat16 comes from float16_format.h.
 * C gets the types and conversions; C++ gets the overloaded rest too.
 */
#ifndef CUTOVER_FP16_H
#define CUTOVER_FP16_H

#include <cutover/float16_bits.h>
#include <cutover/vector_types.h>

/* Programs rely on the standard headers that CUDA's header brings. */
#ifdef __cplusplus
extern "C++" {
#include <cstring>
#include <utility>
}
#endif

typedef struct CTO_ALIGNED(2) __half_raw {
    unsigned short x;
} __half_raw;

typedef struct CTO_ALIGNED(4) __half2_raw {
    unsigned short x, y;
} __half2_raw;

typedef struct __half __half;
typedef struct __half2 __half2;
struct __cto_bfloat16;

#define CTO_FLOAT16 __half
#define CTO_FLOAT16_RAW __half_raw
#define CTO_FLOAT16_PAIR __half2
#define CTO_FLOAT16_PAIR_RAW __half2_raw
#define CTO_FLOAT16_OTHER __cto_bfloat16
#define CTO_FLOAT16_FRACTION_BITS 10
#define CTO_NAMED(before, after) before##half##after
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define CTO_FLOAT16_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define CTO_FLOAT16_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define CTO_FLOAT16_PAIR_OPERATORS
#endif
#include <cutover/float16_format.h>

CTO_INLINE __half2 __half2half2(__half value) { return make_half2(value, value); }

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
typedef __half cto_half;
typedef __half2 cto_half2;
typedef __half __cto_half;
typedef __half2 __cto_half2;
typedef __half_raw __cto_half_raw;
typedef __half2_raw __cto_half2_raw;
#endif

#define CTORT_INF_FP16 __ushort_as_half(0x7c00)
#define CTORT_NAN_FP16 __ushort_as_half(0x7fff)
#define CTORT_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CTORT_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CTORT_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CTORT_ZERO_FP16 __ushort_as_half(0x0000)
#define CTORT_ONE_FP16 __ushort_as_half(0x3c00)

#endif
