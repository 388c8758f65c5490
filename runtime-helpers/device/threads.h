/* The clock, sleeping and fences. */
#ifndef CUTOVER_DEVICE_THREADS_H
#define CUTOVER_DEVICE_THREADS_H

#include "device/base.h"

/* Where there is no counter to read, a kernel that uses the clock fails to build. A clock that
 * stood still would hang the loops that wait for it. */
#ifdef CTO_NVIDIA
CTO_FUNCTION long cto_clock(void) {
    long ticks;
    __asm__ volatile("mov.u64 %0, %%clock64;" : "=l"(ticks));
    return ticks;
}
#elif !defined(__OPENCL_C_VERSION__)
#include <time.h>
CTO_FUNCTION long cto_clock(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}
#elif defined(__x86_64__)
CTO_FUNCTION long cto_clock(void) { return (long)__builtin_readcyclecounter(); }
#endif

/* CUDA allows a sleep to be shorter than was asked, down to nothing. */
CTO_FUNCTION void cto_nanosleep(uint nanoseconds) {
#if CTO_PTX_LEVEL >= 70
    __asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#else
    (void)nanoseconds;
#endif
}

/* mem_fence promises order only within a work-group. */
CTO_FUNCTION void cto_fence_device(void) {
#ifdef CTO_NVIDIA
    __asm__ volatile("membar.gl;" : : : "memory");
#elif defined(__x86_64__) || defined(__aarch64__) || !defined(__OPENCL_C_VERSION__)
    __sync_synchronize();
#else
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

CTO_FUNCTION void cto_fence_system(void) {
#ifdef CTO_NVIDIA
    __asm__ volatile("membar.sys;" : : : "memory");
#else
    cto_fence_device();
#endif
}

#endif
