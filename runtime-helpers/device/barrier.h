/* NVIDIA's barriers in shared memory, which count arrivals and asynchronous copies. Kernels call
 * these only where cto_barrier_is_native says so, and have portable code for every other case. */
#ifndef CUTOVER_DEVICE_BARRIER_H
#define CUTOVER_DEVICE_BARRIER_H

#include "device/base.h"
#include "device/spaces.h"

#define cto_barrier_is_native(address) \
    (CTO_PTX_LEVEL >= 80 && cto_space_of(address) == CTO_SPACE_SHARED)

#if CTO_PTX_LEVEL >= 80

CTO_FUNCTION void cto_barrier_init(ulong address, uint expected) {
    __asm__ volatile("mbarrier.init.shared.b64 [%0], %1;"
                     :
                     : "l"(address), "r"(expected)
                     : "memory");
}

/* Returns a token for the phase. Before Hopper, an arrival that may end one counts only once. */
CTO_FUNCTION ulong cto_barrier_arrive(ulong address, uint count) {
    ulong token;
    if (count > 1)
        __asm__ volatile("mbarrier.arrive.noComplete.shared.b64 %0, [%1], %2;"
                         : "=l"(token)
                         : "l"(address), "r"(count - 1)
                         : "memory");
    __asm__ volatile("mbarrier.arrive.shared.b64 %0, [%1];"
                     : "=l"(token)
                     : "l"(address)
                     : "memory");
    return token;
}

CTO_FUNCTION void cto_barrier_drop(ulong address) {
    __asm__ volatile("mbarrier.arrive_drop.shared.b64 _, [%0];" : : "l"(address) : "memory");
}

CTO_FUNCTION void cto_barrier_await_copies(ulong address) {
    __asm__ volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" : : "l"(address) : "memory");
}

/* Hopper can put a thread to sleep for a while, where others poll. */
#if CTO_PTX_LEVEL >= 90
#define CTO_BARRIER_TEST "{ .reg .pred over; mbarrier.try_wait"
#else
#define CTO_BARRIER_TEST "{ .reg .pred over; mbarrier.test_wait"
#endif

CTO_FUNCTION bool cto_barrier_has_passed(ulong address, ulong token) {
    uint is_over;
    __asm__ volatile(CTO_BARRIER_TEST ".shared.b64 over, [%1], %2; selp.u32 %0, 1, 0, over; }"
                     : "=r"(is_over)
                     : "l"(address), "l"(token)
                     : "memory");
    return is_over;
}

CTO_FUNCTION bool cto_barrier_has_left(ulong address, uint parity) {
    uint is_over;
    __asm__ volatile(CTO_BARRIER_TEST
                     ".parity.shared.b64 over, [%1], %2; selp.u32 %0, 1, 0, over; }"
                     : "=r"(is_over)
                     : "l"(address), "r"(parity)
                     : "memory");
    return is_over;
}

#else

CTO_FUNCTION void cto_barrier_init(ulong address, uint expected) {}
CTO_FUNCTION ulong cto_barrier_arrive(ulong address, uint count) { return 0; }
CTO_FUNCTION void cto_barrier_drop(ulong address) {}
CTO_FUNCTION void cto_barrier_await_copies(ulong address) {}
CTO_FUNCTION bool cto_barrier_has_passed(ulong address, ulong token) { return true; }
CTO_FUNCTION bool cto_barrier_has_left(ulong address, uint parity) { return true; }

#endif
#endif
