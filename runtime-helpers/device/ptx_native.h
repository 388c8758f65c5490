/* Defines a function that is one PTX instruction on NVIDIA, and a portable expression of `a`, `b`
 * and `c` elsewhere. GPUs from before compute capability 8.0 take the portable form too. */
#ifndef CUTOVER_DEVICE_PTX_NATIVE_H
#define CUTOVER_DEVICE_PTX_NATIVE_H

#include "device/base.h"

#define CTO_REGISTER_short "h"
#define CTO_REGISTER_ushort "h"
#define CTO_REGISTER_int "r"
#define CTO_REGISTER_uint "r"
#define CTO_REGISTER_long "l"
#define CTO_REGISTER_ulong "l"
#define CTO_REGISTER_float "f"
#define CTO_REGISTER_double "d"

#if CTO_PTX_LEVEL >= 80
#define CTO_PTX_BODY(Result, instruction, inputs, portable)                         \
    Result result;                                                                  \
    __asm__(instruction : "=" CTO_REGISTER_##Result(result) : CTO_INPUTS_##inputs); \
    return result
#else
#define CTO_PTX_BODY(Result, instruction, inputs, portable) return (Result)(portable)
#endif

#define CTO_INPUTS_1(Type) CTO_REGISTER_##Type(a)
#define CTO_INPUTS_2(Type) CTO_REGISTER_##Type(a), CTO_REGISTER_##Type(b)
#define CTO_INPUTS_3(Type) CTO_REGISTER_##Type(a), CTO_REGISTER_##Type(b), CTO_REGISTER_##Type(c)

#define CTO_PTX_1(Result, name, Type, opcode, portable) \
    CTO_FUNCTION Result name(Type a) { CTO_PTX_BODY(Result, opcode " %0, %1;", 1(Type), portable); }
#define CTO_PTX_2(Result, name, Type, opcode, portable)                 \
    CTO_FUNCTION Result name(Type a, Type b) {                          \
        CTO_PTX_BODY(Result, opcode " %0, %1, %2;", 2(Type), portable); \
    }
#define CTO_PTX_3(Result, name, Type, opcode, portable)                     \
    CTO_FUNCTION Result name(Type a, Type b, Type c) {                      \
        CTO_PTX_BODY(Result, opcode " %0, %1, %2, %3;", 3(Type), portable); \
    }

#endif
