/* PTX's barriers for a given number of threads, on NVIDIA. A block form has
 * named_barrier_emulation.h instead. */
#ifndef CUTOVER_DEVICE_NAMED_BARRIERS_H
#define CUTOVER_DEVICE_NAMED_BARRIERS_H

#include "device/named_barrier_emulation.h"
#include "device/warp.h"

/* The ticket is 0, since there is nothing left to wait for. */
#ifdef CTO_NVIDIA
#define cto_named_barrier(action, name, threads)                                                \
    ({                                                                                          \
        __asm__ volatile("barrier." #action " %0, %1;" : : "r"(name), "r"(threads) : "memory"); \
        0u;                                                                                     \
    })
#else
#define cto_named_barrier(action, name, threads) CTO_NO_WARPS(0u)
#endif

#endif
