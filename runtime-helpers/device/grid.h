/* The barrier across a grid. Only a cooperative launch has its record, which starts as zeros, and
 * only there are all blocks sure to run at once. One thread waits for each block. */
#ifndef CUTOVER_DEVICE_GRID_H
#define CUTOVER_DEVICE_GRID_H

#include "device/threads.h"
#include "device/waits.h"
#ifndef __OPENCL_C_VERSION__
#include "device/c/atomics.h"
#endif

struct cto_grid {
    uint arrivals; /* at all the barriers so far, modulo 2^32 */
    uint passed;   /* what that was when the last barrier opened */
};

#define cto_is_cooperative(grid) ((grid) != 0)

CTO_FUNCTION void cto_await_grid(volatile CTO_GLOBAL struct cto_grid *grid, uint blocks,
                                 CTO_GLOBAL struct cto_fault *fault) {
    if (!grid) {
        fault->lacks_grid = 1;
        cto_trap(fault);
        return;
    }
    const uint passed = grid->passed;
    cto_fence_device();
    if (atomic_add(&grid->arrivals, 1) + 1 == passed + blocks) {
        cto_fence_device();
        grid->passed = passed + blocks;
    }
    uint watch[CTO_WATCH_WORDS] = {0};
    while (grid->passed == passed) {
#ifdef __OPENCL_C_VERSION__
        if (cto_waits_in_vain(fault, watch, 1 << 20, "with a barrier across its grid"))
            return;
#else
        ctoPauseBlock(watch);
#endif
    }
    cto_fence_device();
}

#endif
