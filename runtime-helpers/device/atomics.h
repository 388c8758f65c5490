/* The atomic operations that OpenCL 1.2 lacks, for global and local memory. Each returns the value
 * that it replaced. The integer ones that OpenCL has, migrated kernels call directly.
 */
#ifndef CUTOVER_DEVICE_ATOMICS_H
#define CUTOVER_DEVICE_ATOMICS_H

#include "device/base.h"

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#define CTO_PTX_IN_SPACE(space, ptx_space, name, Type, constraint, operation) \
    CTO_OVERLOAD Type name(volatile space Type *address, Type value) {        \
        Type old;                                                             \
        __asm__ volatile("atom." ptx_space "." operation " %0, [%1], %2;"     \
                         : "=" constraint(old)                                \
                         : "l"((ulong)address), constraint(value)             \
                         : "memory");                                         \
        return old;                                                           \
    }
#define CTO_ATOMIC_IN_PTX(name, Type, constraint, operation)                \
    CTO_PTX_IN_SPACE(__global, "global", name, Type, constraint, operation) \
    CTO_PTX_IN_SPACE(__local, "shared", name, Type, constraint, operation)

/* Stores `replacement`, an expression of `old` and `value`, unless another thread came between. */
#define CTO_RETRY_IN_SPACE(space, name, Type, Bits, exchange, replacement) \
    CTO_OVERLOAD Type name(volatile space Type *address, Type value) {     \
        volatile space Bits *word = (volatile space Bits *)address;        \
        Bits seen = *word, expected;                                       \
        do {                                                               \
            Type old = as_##Type(expected = seen);                         \
            seen = exchange(word, expected, as_##Bits(replacement));       \
        } while (seen != expected);                                        \
        return as_##Type(seen);                                            \
    }
#define CTO_ATOMIC_BY_RETRY(name, Type, Bits, exchange, replacement)      \
    CTO_RETRY_IN_SPACE(__global, name, Type, Bits, exchange, replacement) \
    CTO_RETRY_IN_SPACE(__local, name, Type, Bits, exchange, replacement)

/* The runtime defines CTO_FLOAT_ATOMICS where the device's own have passed their self-test, and
 * hold for the memory that the launch can reach. */
#if defined(CTO_FLOAT_ATOMICS) && defined(CTO_AMD)
#define CTO_NATIVE_ADD(address, value) \
    __scoped_atomic_fetch_add(address, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE)
#elif defined(CTO_FLOAT_ATOMICS)
/* SPIR-V's OpAtomicFAddEXT, relaxed and across the device. */
float __attribute__((overloadable)) __spirv_AtomicFAddEXT(__global float *, int, int, float);
#define CTO_NATIVE_ADD(address, value) __spirv_AtomicFAddEXT(address, 1, 0, value)
#endif

#ifdef CTO_NVIDIA
CTO_ATOMIC_IN_PTX(cto_atomic_add, float, "f", "add.f32")
CTO_ATOMIC_IN_PTX(cto_atomic_inc, uint, "r", "inc.u32")
CTO_ATOMIC_IN_PTX(cto_atomic_dec, uint, "r", "dec.u32")
#else
/* NVIDIA's hardware flushes subnormal floats in global memory, and keeps them in shared memory. */
#define CTO_FLUSHING_ADD(name)                       \
    CTO_RETRY_IN_SPACE(                              \
        __global, name, float, uint, atomic_cmpxchg, \
        cto_without_subnormal(cto_without_subnormal(old) + cto_without_subnormal(value)))
#ifdef CTO_FLOAT_ATOMICS
CTO_FLUSHING_ADD(cto_atomic_add_tiny)

/* From 2^-100 on, no sum is subnormal, and no subnormal number changes a sum. */
CTO_OVERLOAD float cto_atomic_add(volatile __global float *address, float value) {
    return fabs(value) >= 0x1p-100f ? CTO_NATIVE_ADD((__global float *)address, value)
                                    : cto_atomic_add_tiny(address, value);
}
#else
CTO_FLUSHING_ADD(cto_atomic_add)
#endif
#undef CTO_FLUSHING_ADD

#if defined(CTO_FLOAT_ATOMICS) && defined(CTO_AMD)
CTO_OVERLOAD float cto_atomic_add(volatile __local float *address, float value) {
    return __scoped_atomic_fetch_add(address, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
}
#else
CTO_RETRY_IN_SPACE(__local, cto_atomic_add, float, uint, atomic_cmpxchg, old + value)
#endif
CTO_ATOMIC_BY_RETRY(cto_atomic_inc, uint, uint, atomic_cmpxchg, old >= value ? 0 : old + 1)
CTO_ATOMIC_BY_RETRY(cto_atomic_dec, uint, uint, atomic_cmpxchg,
                    old == 0 || old > value ? value : old - 1)
#endif

#if CTO_PTX_LEVEL >= 60
CTO_ATOMIC_IN_PTX(cto_atomic_add, double, "d", "add.f64")
#elif defined(CTO_FLOAT_ATOMICS) && defined(CTO_AMD)
CTO_OVERLOAD double cto_atomic_add(volatile __global double *address, double value) {
    return CTO_NATIVE_ADD((__global double *)address, value);
}
CTO_RETRY_IN_SPACE(__local, cto_atomic_add, double, ulong, atom_cmpxchg, old + value)
#elif defined(CTO_HAS_DOUBLE) && defined(cl_khr_int64_base_atomics)
CTO_ATOMIC_BY_RETRY(cto_atomic_add, double, ulong, atom_cmpxchg, old + value)
#endif

/* Exchanges one half of a word. A change to the other half is no reason to fail. */
#define CTO_SHORT_EXCHANGE(space)                                                           \
    CTO_OVERLOAD ushort cto_atomic_cmpxchg(volatile space ushort *address, ushort expected, \
                                           ushort value) {                                  \
        uint index = (size_t)address / 2 % 2, shift = 16 * index;                           \
        volatile space uint *word = (volatile space uint *)(address - index);               \
        uint seen = *word, tried = ~seen;                                                   \
        while (seen != tried && (ushort)(seen >> shift) == expected) {                      \
            tried = seen;                                                                   \
            seen = atomic_cmpxchg(word, tried, tried ^ (uint)(expected ^ value) << shift);  \
        }                                                                                   \
        return seen >> shift;                                                               \
    }
CTO_SHORT_EXCHANGE(__global)
CTO_SHORT_EXCHANGE(__local)
#undef CTO_SHORT_EXCHANGE

#endif
