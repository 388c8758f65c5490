/* Atomic addition of half and bfloat16, scalar and paired, as bits. */
#ifndef CUTOVER_DEVICE_FLOAT16_ATOMICS_H
#define CUTOVER_DEVICE_FLOAT16_ATOMICS_H

#include "device/atomics.h"
#include "device/float16.h"

#define CTO_NATIVE_ADDITION(format, type)                                      \
    CTO_ATOMIC_IN_PTX(cto_atomic_add_##format, ushort, "h", "add.noftz." type) \
    CTO_ATOMIC_IN_PTX(cto_atomic_add_##format##2, uint, "r", "add.noftz." type "x2")

#define CTO_PORTABLE_ADDITION(format)                                                \
    CTO_ATOMIC_BY_RETRY(cto_atomic_add_##format, ushort, ushort, cto_atomic_cmpxchg, \
                        cto_##format##_add(old, value))                              \
    CTO_ATOMIC_BY_RETRY(cto_atomic_add_##format##2, uint, uint, atomic_cmpxchg,      \
                        cto_##format##2_add(old, value))

#if CTO_PTX_LEVEL >= 70
CTO_NATIVE_ADDITION(half, "f16")
#else
CTO_PORTABLE_ADDITION(half)
#endif

#if CTO_PTX_LEVEL >= 90
CTO_NATIVE_ADDITION(bfloat16, "bf16")
#else
CTO_PORTABLE_ADDITION(bfloat16)
#endif

#undef CTO_NATIVE_ADDITION
#undef CTO_PORTABLE_ADDITION

#endif
