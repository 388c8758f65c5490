/* Atomic addition of half and bfloat16 for the C target, scalar and paired, as bits. */
#ifndef CUTOVER_DEVICE_C_FLOAT16_ATOMICS_H
#define CUTOVER_DEVICE_C_FLOAT16_ATOMICS_H

#include "device/c/atomics.h"
#include "device/float16.h"

CTO_ATOMIC_BY_RETRY(cto_atomic_add_half, ushort, cto_half_add(old, value))
CTO_ATOMIC_BY_RETRY(cto_atomic_add_half2, uint, cto_half2_add(old, value))
CTO_ATOMIC_BY_RETRY(cto_atomic_add_bfloat16, ushort, cto_bfloat16_add(old, value))
CTO_ATOMIC_BY_RETRY(cto_atomic_add_bfloat162, uint, cto_bfloat162_add(old, value))

#endif
