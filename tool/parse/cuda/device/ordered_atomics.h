// nvcc's __nv_atomic functions: the plain atomic functions and volatile accesses, between the
// fences that an order asks for.
#pragma once

#include <device/atomics.h>
#include <device/memory.h>

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};

#define CTO_ORDERING int order, int scope = __NV_THREAD_SCOPE_SYSTEM

CTO_DEVICE_INLINE void __nv_atomic_thread_fence(CTO_ORDERING) {
    if (order == __NV_ATOMIC_RELAXED)
        return;
    if (scope == __NV_THREAD_SCOPE_SYSTEM)
        __threadfence_system();
    else if (scope > __NV_THREAD_SCOPE_BLOCK)
        __threadfence();
    else
        __threadfence_block();
}

namespace cutover {

CTO_DEVICE_INLINE void fence_before(int order, int scope) {
    if (order >= __NV_ATOMIC_RELEASE)
        __nv_atomic_thread_fence(order, scope);
}

CTO_DEVICE_INLINE void fence_after(int order, int scope) {
    if (order != __NV_ATOMIC_RELEASE)
        __nv_atomic_thread_fence(order, scope);
}

// The types that the plain functions take in place of T: for its bits, its sum and its order.
template <class T> struct AtomicOperand {
    static_assert(sizeof(T) == 4 || sizeof(T) == 8, "this atomic needs four or eight bytes");
    typedef typename std::conditional<sizeof(T) == 4, unsigned int, unsigned long long>::type Bits;
    typedef typename std::conditional<std::is_integral<T>::value, Bits, T>::type Sum;
    typedef typename std::conditional<std::is_signed<T>::value && std::is_integral<T>::value,
                                      typename std::make_signed<Bits>::type, Sum>::type Order;
};

template <class To, class From> CTO_DEVICE To same_bits(From value) {
    if constexpr (std::is_integral<To>::value != std::is_integral<From>::value &&
                  !std::is_pointer<To>::value && !std::is_pointer<From>::value) {
        To bits;
        memcpy(&bits, &value, sizeof bits);
        return bits;
    } else {
        return (To)value;
    }
}

} // namespace cutover

template <class T> CTO_DEVICE T __nv_atomic_load_n(const volatile T *address, CTO_ORDERING) {
    cutover::fence_before(order, scope);
    T value = *address;
    cutover::fence_after(order, scope);
    return value;
}

template <class T>
CTO_DEVICE void __nv_atomic_store_n(volatile T *address, cto_not_deduced<T> value, CTO_ORDERING) {
    cutover::fence_before(order, scope);
    *address = value;
}

#define CTO_ORDERED_ATOMIC(name, plain, Operand, sign)                                         \
    template <class T> CTO_DEVICE T name(T *address, cto_not_deduced<T> value, CTO_ORDERING) { \
        typedef typename cutover::AtomicOperand<T>::Operand Plain;                             \
        cutover::fence_before(order, scope);                                                   \
        Plain old = plain((Plain *)address, sign cutover::same_bits<Plain>(value));            \
        cutover::fence_after(order, scope);                                                    \
        return cutover::same_bits<T>(old);                                                     \
    }
#define CTO_ORDERED_CHANGE(name, plain, Operand, sign)                                       \
    CTO_ORDERED_ATOMIC(__nv_atomic_fetch_##name, plain, Operand, sign)                       \
    template <class T>                                                                       \
    CTO_DEVICE void __nv_atomic_##name(T *address, cto_not_deduced<T> value, CTO_ORDERING) { \
        __nv_atomic_fetch_##name(address, value, order, scope);                              \
    }
CTO_ORDERED_ATOMIC(__nv_atomic_exchange_n, atomicExch, Bits, )
CTO_ORDERED_CHANGE(add, atomicAdd, Sum, )
CTO_ORDERED_CHANGE(sub, atomicAdd, Sum, -)
CTO_ORDERED_CHANGE(and, atomicAnd, Bits, )
CTO_ORDERED_CHANGE(or, atomicOr, Bits, )
CTO_ORDERED_CHANGE(xor, atomicXor, Bits, )
CTO_ORDERED_CHANGE(min, atomicMin, Order, )
CTO_ORDERED_CHANGE(max, atomicMax, Order, )
#undef CTO_ORDERED_CHANGE
#undef CTO_ORDERED_ATOMIC

namespace cutover {

// The volatile read spares a contended lock the atomic, and marks a loop around this as one that
// waits for another thread.
template <class T> CTO_DEVICE bool compare_and_replace(T *address, T &expected, T value) {
    typedef typename AtomicOperand<T>::Bits Bits;
    Bits wanted = same_bits<Bits>(expected), found = *(volatile Bits *)address;
    if (found == wanted)
        found = atomicCAS((Bits *)address, wanted, same_bits<Bits>(value));
    if (found != wanted)
        expected = same_bits<T>(found);
    return found == wanted;
}

} // namespace cutover

template <class T>
CTO_DEVICE bool __nv_atomic_compare_exchange_n(T *address, T *expected, cto_not_deduced<T> value,
                                               bool, int success, CTO_ORDERING) {
    cutover::fence_before(success, scope);
    bool is_replaced = cutover::compare_and_replace(address, *expected, value);
    cutover::fence_after(is_replaced ? success : order, scope);
    return is_replaced;
}

// The forms that take their values by address.

template <class T> CTO_DEVICE void __nv_atomic_load(const T *address, T *result, CTO_ORDERING) {
    *result = __nv_atomic_load_n(address, order, scope);
}

template <class T> CTO_DEVICE void __nv_atomic_store(T *address, const T *value, CTO_ORDERING) {
    __nv_atomic_store_n(address, *value, order, scope);
}

template <class T>
CTO_DEVICE void __nv_atomic_exchange(T *address, const T *value, T *old, CTO_ORDERING) {
    *old = __nv_atomic_exchange_n(address, *value, order, scope);
}

template <class T>
CTO_DEVICE bool __nv_atomic_compare_exchange(T *address, T *expected, const T *value, bool is_weak,
                                             int success, CTO_ORDERING) {
    return __nv_atomic_compare_exchange_n(address, expected, *value, is_weak, success, order,
                                          scope);
}

#undef CTO_ORDERING
