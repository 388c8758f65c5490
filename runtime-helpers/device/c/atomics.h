/* Atomic operations for the C target, under the names that they have in OpenCL and in atomics.h.
 *
 * Blocks run on several threads, so each is a real atomic. As in CUDA, none orders other accesses.
 */
#ifndef CUTOVER_DEVICE_C_ATOMICS_H
#define CUTOVER_DEVICE_C_ATOMICS_H

#include "device/base.h"
#include "device/c/entry.h"

#define atomic_add(address, value) __atomic_fetch_add(address, value, __ATOMIC_RELAXED)
#define atomic_sub(address, value) __atomic_fetch_sub(address, value, __ATOMIC_RELAXED)
#define atomic_and(address, value) __atomic_fetch_and(address, value, __ATOMIC_RELAXED)
#define atomic_or(address, value) __atomic_fetch_or(address, value, __ATOMIC_RELAXED)
#define atomic_xor(address, value) __atomic_fetch_xor(address, value, __ATOMIC_RELAXED)

/* Stores `replacement`, an expression of `old` and `value`, unless another thread came between. */
#define CTO_ATOMIC_BY_RETRY(name, Type, replacement)                                 \
    CTO_FUNCTION Type name(volatile void *address, Type value) {                     \
        volatile Type *cell = address;                                               \
        Type old, next;                                                              \
        __atomic_load(cell, &old, __ATOMIC_RELAXED);                                 \
        do                                                                           \
            next = (replacement);                                                    \
        while (!__atomic_compare_exchange(cell, &old, &next, true, __ATOMIC_RELAXED, \
                                          __ATOMIC_RELAXED));                        \
        return old;                                                                  \
    }
#define CTO_ATOMIC_COMPARISON(name, Type)                                              \
    CTO_FUNCTION Type name(volatile void *address, Type expected, Type value) {        \
        __atomic_compare_exchange_n((volatile Type *)address, &expected, value, false, \
                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED);               \
        return expected;                                                               \
    }
#define CTO_INTEGER_ATOMICS(name, Type)                               \
    CTO_ATOMIC_BY_RETRY(cto_atomic_min_##name, Type, min(old, value)) \
    CTO_ATOMIC_BY_RETRY(cto_atomic_max_##name, Type, max(old, value)) \
    CTO_ATOMIC_BY_RETRY(cto_atomic_xchg_##name, Type, value)          \
    CTO_ATOMIC_COMPARISON(cto_atomic_cmpxchg_##name, Type)

/* As in atomics.h, subnormal floats are flushed in global memory alone. */
CTO_FUNCTION float cto_sum_at(const volatile void *address, float a, float b) {
    const float sum = a + b, flushed = cto_without_subnormal(cto_without_subnormal(a) +
                                                             cto_without_subnormal(b));
    return as_uint(sum) == as_uint(flushed) || ctoIsInBlock(address) ? sum : flushed;
}

CTO_INTEGER_ATOMICS(int, int32_t)
CTO_INTEGER_ATOMICS(uint, uint)
CTO_INTEGER_ATOMICS(long, int64_t)
CTO_INTEGER_ATOMICS(ulong, ulong)
CTO_ATOMIC_COMPARISON(cto_atomic_cmpxchg, ushort)
CTO_ATOMIC_BY_RETRY(cto_atomic_inc, uint, old >= value ? 0 : old + 1)
CTO_ATOMIC_BY_RETRY(cto_atomic_dec, uint, old == 0 || old > value ? value : old - 1)
CTO_ATOMIC_BY_RETRY(cto_atomic_xchg_float, float, value)
CTO_ATOMIC_BY_RETRY(cto_atomic_add_float, float, cto_sum_at(address, old, value))
CTO_ATOMIC_BY_RETRY(cto_atomic_add_double, double, old + value)
#undef CTO_ATOMIC_COMPARISON
#undef CTO_INTEGER_ATOMICS

#define CTO_INTEGER_CHOICES(name)                                    \
    int : name##_int,                                                \
          unsigned : name##_uint,                                    \
                     long : name##_long,                             \
                            unsigned long : name##_ulong,            \
                                            long long : name##_long, \
                                                        unsigned long long : name##_ulong
#define atomic_min(address, value) \
    _Generic(*(address), CTO_INTEGER_CHOICES(cto_atomic_min))(address, value)
#define atomic_max(address, value) \
    _Generic(*(address), CTO_INTEGER_CHOICES(cto_atomic_max))(address, value)
#define atomic_xchg(address, value)                                                           \
    _Generic(*(address), float: cto_atomic_xchg_float, CTO_INTEGER_CHOICES(cto_atomic_xchg))( \
        address, value)
#define atomic_cmpxchg(address, expected, value) \
    _Generic(*(address), CTO_INTEGER_CHOICES(cto_atomic_cmpxchg))(address, expected, value)
#define cto_atomic_add(address, value) \
    _Generic(*(address), float: cto_atomic_add_float, double: cto_atomic_add_double)(address, value)

#endif
