/* What a block that runs in turns does between its rounds, if it has a loop that waits. It gives up
 * once any kernel has failed, or nobody is left who could end the wait. */
#ifndef CUTOVER_DEVICE_WAITS_H
#define CUTOVER_DEVICE_WAITS_H

#include "device/block.h"
#include "device/block_fault.h"

#ifdef CTO_THREAD_PER_ITEM
#define cto_keeps_watch() (cto_own_thread() == 0)
#else
#define cto_keeps_watch() true
#endif

CTO_FUNCTION void cto_start_watch(CTO_SHARED uint *watch) {
    for (int word = 0; cto_keeps_watch() && word < CTO_WATCH_WORDS; word++)
        watch[word] = 0;
}

CTO_FUNCTION void cto_note_turn(CTO_SHARED uint *watch, int stop) {
    if (!(stop & CTO_STOP_IDLE))
        watch[CTO_WATCH_MOVED] = 1;
}

#ifdef __OPENCL_C_VERSION__

CTO_FUNCTION bool cto_waits_in_vain(__global struct cto_fault *fault, uint *watch, uint patience,
                                    __constant const char *kernel_name) {
#ifdef CTO_CPU
    if (cto_is_deadlocked(&fault->census, watch, patience) &&
        cto_claim_fault(fault, CTO_FAULT_DEADLOCK))
        cto_copy_fault_text(fault->function, kernel_name);
    return *(volatile __global int *)&fault->status;
#else
    /* The record lies across the bus. */
    return ++watch[CTO_WATCH_ROUNDS] % 1024 == 0 && *(volatile __global int *)&fault->status;
#endif
}

CTO_FUNCTION int cto_pause_in(__local uint *watch, int stop, __global struct cto_fault *fault,
                              uint patience, __constant const char *kernel_name) {
    if (cto_keeps_watch()) {
        uint own[] = {watch[0], watch[1], watch[2], 0};
        own[CTO_WATCH_VERDICT] = cto_waits_in_vain(fault, own, patience, kernel_name);
        vstore4(vload4(0, own), 0, watch);
    }
    cto_meet();
    return watch[CTO_WATCH_VERDICT] ? CTO_STOP_EXIT : stop;
}

#define cto_pause(watch, stop, fault) cto_pause_in(watch, stop, fault, cto_block_size.w, __func__)

#else

#define cto_pause(watch, stop, fault) ((void)(fault), ctoPauseBlock(watch), stop)

#endif
#endif
