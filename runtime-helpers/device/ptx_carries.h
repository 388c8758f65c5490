/* PTX's arithmetic with a carry: cto_add_cc_u32, cto_madc_hi_cc_u64 and so on.
 *
 * On NVIDIA the flag is the hardware's, and `carry` is never touched. Elsewhere it is 0 or 1. As in
 * that hardware, a difference is a + ~b + 1, so a borrow leaves it 0.
 */
#ifndef CUTOVER_DEVICE_PTX_CARRIES_H
#define CUTOVER_DEVICE_PTX_CARRIES_H

#include "device/ptx_native.h"

#ifdef CTO_NVIDIA
#define CTO_CARRYING(Type, instruction, inputs, left, right, carry_in, sets_flag)                \
    Type result;                                                                                 \
    __asm__ volatile(instruction : "=" CTO_REGISTER_##Type(result) : CTO_INPUTS_##inputs(Type)); \
    return result
#else
#define CTO_CARRYING(Type, instruction, inputs, left, right, carry_in, sets_flag)        \
    const Type first = (Type)(left), part = first + (right), result = part + (carry_in); \
    *carry = (sets_flag) ? (part < first) | (result < part) : *carry;                    \
    return result
#endif

#define CTO_SUM(name, opcode, type, Type, right, carry_in, sets_flag)                          \
    CTO_FUNCTION Type cto_##name##_##type(Type a, Type b, uint *carry) {                       \
        CTO_CARRYING(Type, opcode "." #type " %0, %1, %2;", 2, a, right, carry_in, sets_flag); \
    }
#define CTO_SUMS(name, type, Type, right, first_carry)                    \
    CTO_SUM(name##_cc, #name ".cc", type, Type, right, first_carry, true) \
    CTO_SUM(name##c_cc, #name "c.cc", type, Type, right, *carry, true)    \
    CTO_SUM(name##c, #name "c", type, Type, right, *carry, false)
CTO_SUMS(add, u32, uint, b, 0)
CTO_SUMS(add, u64, ulong, b, 0)
CTO_SUMS(sub, u32, uint, ~b, 1)
CTO_SUMS(sub, u64, ulong, ~b, 1)

#define CTO_PRODUCT(name, opcode, type, Type, product, carry_in, sets_flag)              \
    CTO_FUNCTION Type cto_##name##_##type(Type a, Type b, Type c, uint *carry) {         \
        CTO_CARRYING(Type, opcode "." #type " %0, %1, %2, %3;", 3, product, c, carry_in, \
                     sets_flag);                                                         \
    }
#define CTO_PRODUCTS(part, type, Type, product)                                           \
    CTO_PRODUCT(mad_##part##_cc, "mad." #part ".cc", type, Type, product, 0, true)        \
    CTO_PRODUCT(madc_##part##_cc, "madc." #part ".cc", type, Type, product, *carry, true) \
    CTO_PRODUCT(madc_##part, "madc." #part, type, Type, product, *carry, false)
CTO_PRODUCTS(lo, u32, uint, (a * b))
CTO_PRODUCTS(lo, u64, ulong, (a * b))
CTO_PRODUCTS(hi, u32, uint, mul_hi(a, b))
CTO_PRODUCTS(hi, u64, ulong, mul_hi(a, b))
CTO_PRODUCTS(hi, s32, uint, mul_hi((int)a, (int)b))
CTO_PRODUCTS(hi, s64, ulong, mul_hi((long)a, (long)b))

#undef CTO_CARRYING
#undef CTO_SUM
#undef CTO_SUMS
#undef CTO_PRODUCT
#undef CTO_PRODUCTS

#endif
