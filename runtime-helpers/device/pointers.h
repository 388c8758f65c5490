/* Pointers whose address space is known only at run time, which OpenCL C 1.2 lacks.
 *
 * A CTO_TAGGED pointer is a __global one whose value may stand for an address in another space.
 * Arithmetic and comparisons work on it as it is; an access must first ask where it points. On
 * NVIDIA the value is CUDA's generic address. Elsewhere the top three bits name the space. In a
 * true address they are all alike, and on Intel's GPUs they may be ones. */
#ifndef CUTOVER_DEVICE_POINTERS_H
#define CUTOVER_DEVICE_POINTERS_H

#include "device/base.h"

#define CTO_TAGGED __global

/* Null for __local and __constant pointers, since on GPUs those spaces start at address zero. */
#define CTO_NO_ADDRESS (~(size_t)0)

#ifdef CTO_NVIDIA
#define CTO_DEFINE_SPACE(space, state, tag)                                         \
    CTO_FUNCTION ulong cto_add_##space##_tag(ulong address) {                       \
        __asm__("cvta." state ".u64 %0, %0;" : "+l"(address));                      \
        return address;                                                             \
    }                                                                               \
    CTO_FUNCTION ulong cto_drop_##space##_tag(ulong address) {                      \
        __asm__("cvta.to." state ".u64 %0, %0;" : "+l"(address));                   \
        return address;                                                             \
    }                                                                               \
    CTO_FUNCTION bool cto_is_##space(CTO_TAGGED const volatile void *pointer) {     \
        uint answer;                                                                \
        __asm__("{ .reg .pred p; isspacep." state " p, %1; selp.u32 %0, 1, 0, p; }" \
                : "=r"(answer)                                                      \
                : "l"((ulong)pointer));                                             \
        return answer;                                                              \
    }
#define cto_is_no_address(address) ((address) == CTO_NO_ADDRESS)
#else
#define CTO_DEFINE_SPACE(space, state, tag)                                                        \
    CTO_FUNCTION ulong cto_add_##space##_tag(ulong address) {                                      \
        return address << 3 >> 3 | tag << 61;                                                      \
    }                                                                                              \
    CTO_FUNCTION ulong cto_drop_##space##_tag(ulong address) { return (long)(address << 3) >> 3; } \
    CTO_FUNCTION bool cto_is_##space(CTO_TAGGED const volatile void *pointer) {                    \
        return (ulong)pointer >> 61 == tag;                                                        \
    }
/* On AMD's and Intel's GPUs a __local pointer keeps only 32 bits of it. */
#define cto_is_no_address(address) ((address) == CTO_NO_ADDRESS || (address) == UINT_MAX)
#endif

CTO_DEFINE_SPACE(local, "shared", 1UL)
CTO_DEFINE_SPACE(private, "local", 2UL)
CTO_DEFINE_SPACE(constant, "const", 3UL)

/* cto_tag gives a pointer's tagged value, and cto_to_* undoes that. Null stays null. */

CTO_OVERLOAD ulong cto_tag(__local const volatile void *pointer) {
    return cto_is_no_address((size_t)pointer) ? 0 : cto_add_local_tag((size_t)pointer);
}

CTO_OVERLOAD ulong cto_tag(__constant const volatile void *pointer) {
    return (size_t)pointer == CTO_NO_ADDRESS ? 0 : cto_add_constant_tag((size_t)pointer);
}

CTO_FUNCTION size_t cto_to_local(CTO_TAGGED const volatile void *pointer) {
    return pointer ? cto_drop_local_tag((ulong)pointer) : CTO_NO_ADDRESS;
}

CTO_FUNCTION size_t cto_to_constant(CTO_TAGGED const volatile void *pointer) {
    return pointer ? cto_drop_constant_tag((ulong)pointer) : CTO_NO_ADDRESS;
}

#ifdef CTO_NVIDIA
/* There a __private pointer is a generic one already. */
CTO_OVERLOAD ulong cto_tag(__private const volatile void *pointer) { return (ulong)pointer; }
CTO_FUNCTION size_t cto_to_private(CTO_TAGGED const volatile void *pointer) {
    return (size_t)pointer;
}
#else
CTO_OVERLOAD ulong cto_tag(__private const volatile void *pointer) {
    return pointer ? cto_add_private_tag((size_t)pointer) : 0;
}
/* AMD's null __private pointer is not zero. */
CTO_FUNCTION size_t cto_to_private(CTO_TAGGED const volatile void *pointer) {
    __private void *null = 0;
    return pointer ? cto_drop_private_tag((ulong)pointer) : (size_t)null;
}
#endif

#endif
