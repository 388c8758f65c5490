/* Shifts and divisions as a GPU does them, for operands that C leaves undefined.
 *
 * These are plain code on NVIDIA too, since the compiler must see through them to unroll a loop. */
#ifndef CUTOVER_DEVICE_OPERATORS_H
#define CUTOVER_DEVICE_OPERATORS_H

#include "device/base.h"

#ifdef __OPENCL_C_VERSION__
#define CTO_OPERATOR(Type, name) CTO_OVERLOAD Type name
#else
#define CTO_OPERATOR(Type, name) CTO_FUNCTION Type name##_##Type
#endif

/* A count of the width or more shifts every bit out. */
#define CTO_DEFINE_SHIFTS(Type, Bits, width)                                   \
    CTO_OPERATOR(Type, cto_shift_left)(Type value, uint count) {               \
        return count < (width) ? (Type)((Bits)value << count) : 0;             \
    }                                                                          \
    CTO_OPERATOR(Type, cto_shift_right)(Type value, uint count) {              \
        return count < (width) ? value >> count : value >> ((width) - 1) >> 1; \
    }
CTO_DEFINE_SHIFTS(int, uint, 32)
CTO_DEFINE_SHIFTS(uint, uint, 32)
CTO_DEFINE_SHIFTS(long, ulong, 64)
CTO_DEFINE_SHIFTS(ulong, ulong, 64)
#undef CTO_DEFINE_SHIFTS

#ifndef __OPENCL_C_VERSION__

/* A processor traps on a divisor of zero, and on the lowest value over -1. */
#define CTO_DEFINE_DIVISIONS(Type, Bits, is_signed)                                         \
    CTO_OPERATOR(Type, cto_divide)(Type a, Type b) {                                        \
        return !b ? (Type) - 1 : (is_signed) && b == (Type) - 1 ? (Type) - (Bits)a : a / b; \
    }                                                                                       \
    CTO_OPERATOR(Type, cto_remainder)(Type a, Type b) {                                     \
        return !b ? (Type) - 1 : (is_signed) && b == (Type) - 1 ? 0 : a % b;                \
    }
CTO_DEFINE_DIVISIONS(int, uint, true)
CTO_DEFINE_DIVISIONS(uint, uint, false)
CTO_DEFINE_DIVISIONS(long, ulong, true)
CTO_DEFINE_DIVISIONS(ulong, ulong, false)
#undef CTO_DEFINE_DIVISIONS

#define cto_shift_left(value, count) CTO_FOR_INTEGER_TYPE(cto_shift_left, value)(value, count)
#define cto_shift_right(value, count) CTO_FOR_INTEGER_TYPE(cto_shift_right, value)(value, count)
#define cto_divide(a, b) CTO_FOR_INTEGER_TYPE(cto_divide, a)(a, b)
#define cto_remainder(a, b) CTO_FOR_INTEGER_TYPE(cto_remainder, a)(a, b)

#endif
#undef CTO_OPERATOR

#endif
