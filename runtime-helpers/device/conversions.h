/* Reals to integers as the GPU does it: towards zero, and saturating. A rule rounds first where its
 * name asks for that. NaN gives 0 from a float to 32 bits, and otherwise the top bit alone.
 */
#ifndef CUTOVER_DEVICE_CONVERSIONS_H
#define CUTOVER_DEVICE_CONVERSIONS_H

#include "device/base.h"

#ifdef CTO_NVIDIA

#define CTO_TRUNCATION(name, Real, Integer, types, output, input)             \
    CTO_FUNCTION Integer name(Real value) {                                   \
        Integer result;                                                       \
        __asm__("cvt.rzi." types " %0, %1;" : output(result) : input(value)); \
        return result;                                                        \
    }
CTO_TRUNCATION(cto_float2int, float, int, "s32.f32", "=r", "f")
CTO_TRUNCATION(cto_float2uint, float, uint, "u32.f32", "=r", "f")
CTO_TRUNCATION(cto_float2ll, float, long, "s64.f32", "=l", "f")
CTO_TRUNCATION(cto_float2ull, float, ulong, "u64.f32", "=l", "f")
CTO_TRUNCATION(cto_double2int, double, int, "s32.f64", "=r", "d")
CTO_TRUNCATION(cto_double2uint, double, uint, "u32.f64", "=r", "d")
CTO_TRUNCATION(cto_double2ll, double, long, "s64.f64", "=l", "d")
CTO_TRUNCATION(cto_double2ull, double, ulong, "u64.f64", "=l", "d")

#else

#define CTO_TRUNCATION(name, Real, Integer, low, high, not_a_number)                           \
    CTO_FUNCTION Integer name(Real value) {                                                    \
        if (isnan(value))                                                                      \
            return not_a_number;                                                               \
        return value <= (Real)(low) ? (low) : value >= (Real)(high) ? (high) : (Integer)value; \
    }
CTO_TRUNCATION(cto_float2int, float, int, INT_MIN, INT_MAX, 0)
CTO_TRUNCATION(cto_float2uint, float, uint, 0, UINT_MAX, 0)
CTO_TRUNCATION(cto_float2ll, float, long, LONG_MIN, LONG_MAX, LONG_MIN)
CTO_TRUNCATION(cto_float2ull, float, ulong, 0, ULONG_MAX, 1ul << 63)
#ifdef CTO_HAS_DOUBLE
CTO_TRUNCATION(cto_double2int, double, int, INT_MIN, INT_MAX, INT_MIN)
CTO_TRUNCATION(cto_double2uint, double, uint, 0, UINT_MAX, 1u << 31)
CTO_TRUNCATION(cto_double2ll, double, long, LONG_MIN, LONG_MAX, LONG_MIN)
CTO_TRUNCATION(cto_double2ull, double, ulong, 0, ULONG_MAX, 1ul << 63)
#endif

#endif
#undef CTO_TRUNCATION

#endif
