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
#elif defined(CTO_AMD) && CTO_AMD >> 8 == 0x11
/* RDNA 3 counts cycles in only 20 bits. This is its 100 MHz clock, as cycles at 2.5 GHz. */
CTO_FUNCTION long cto_clock(void) { return 25 * (long)__builtin_amdgcn_s_sendmsg_rtnl(0x83); }
#elif defined(__x86_64__) || defined(CTO_AMD)
CTO_FUNCTION long cto_clock(void) { return (long)__builtin_readcyclecounter(); }
#elif defined(CTO_INTEL) && defined(CTO_CPU)
ulong __attribute__((overloadable)) clock_read_device(void);
CTO_FUNCTION long cto_clock(void) { return (long)clock_read_device(); }
#elif defined(CTO_INTEL)
ulong __attribute__((overloadable)) intel_get_cycle_counter(void);
CTO_FUNCTION long cto_clock(void) { return (long)intel_get_cycle_counter(); }
#endif

/* CUDA allows a sleep to be shorter than was asked, down to nothing. */
CTO_FUNCTION void cto_nanosleep(uint nanoseconds) {
#if CTO_PTX_LEVEL >= 70
    __asm__ volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
#else
    (void)nanoseconds;
#endif
}

#if defined(CTO_INTEL) && !defined(CTO_CPU)
/* SPIR-V's OpMemoryBarrier, sequentially consistent for local and global memory. */
void __attribute__((overloadable)) __spirv_MemoryBarrier(int scope, int semantics);
#define CTO_FENCE(amd_scope, spirv_scope) __spirv_MemoryBarrier(spirv_scope, 0x310)
#elif defined(CTO_AMD)
#define CTO_FENCE(amd_scope, spirv_scope) __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, amd_scope)
#elif defined(__x86_64__) || defined(__aarch64__) || !defined(__OPENCL_C_VERSION__)
#define CTO_FENCE(amd_scope, spirv_scope) __sync_synchronize()
#else
/* This promises order only within a work-group. */
#define CTO_FENCE(amd_scope, spirv_scope) mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

CTO_FUNCTION void cto_fence_device(void) {
#ifdef CTO_NVIDIA
    __asm__ volatile("membar.gl;" : : : "memory");
#else
    CTO_FENCE("agent", 1);
#endif
}

CTO_FUNCTION void cto_fence_system(void) {
#ifdef CTO_NVIDIA
    __asm__ volatile("membar.sys;" : : : "memory");
#else
    CTO_FENCE("", 0);
#endif
}
#undef CTO_FENCE

#endif
