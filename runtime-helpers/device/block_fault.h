/* A failed assert in a kernel's block form, where only the kernel knows which thread it is. In C, a
 * fault also ends the block. */
#ifndef CUTOVER_DEVICE_BLOCK_FAULT_H
#define CUTOVER_DEVICE_BLOCK_FAULT_H

#include "device/block.h"
#include "device/fault.h"

#ifdef __OPENCL_C_VERSION__

#define CTO_FAULT_TEXT __constant const char *

CTO_FUNCTION bool cto_claim_fault(__global struct cto_fault *fault, int status) {
    return atomic_cmpxchg(&fault->status, 0, status) == 0;
}

#else

#define CTO_FAULT_TEXT const char *
#define cto_end_thread ctoEndBlock

CTO_FUNCTION bool cto_claim_fault(struct cto_fault *fault, int status) {
    return __sync_bool_compare_and_swap(&fault->status, 0, status);
}

CTO_FUNCTION void cto_copy_fault_text(char *target, const char *text) {
    snprintf(target, CTO_FAULT_TEXT_SIZE, "%.*s", CTO_FAULT_TEXT_SIZE - 1, text);
}

CTO_FUNCTION _Noreturn void cto_trap(struct cto_fault *fault) {
    cto_claim_fault(fault, CTO_FAULT_TRAP);
    cto_end_thread();
}

#endif

CTO_FUNCTION void cto_assert_failed_in(CTO_GLOBAL struct cto_fault *fault, cto_index block,
                                       cto_index thread, CTO_FAULT_TEXT expression,
                                       CTO_FAULT_TEXT file, unsigned line,
                                       CTO_FAULT_TEXT function) {
    if (cto_claim_fault(fault, CTO_FAULT_ASSERT)) {
        fault->line = line;
        fault->block[0] = block.x, fault->block[1] = block.y, fault->block[2] = block.z;
        fault->thread[0] = thread.x, fault->thread[1] = thread.y, fault->thread[2] = thread.z;
        cto_copy_fault_text(fault->expression, expression);
        cto_copy_fault_text(fault->file, file);
        cto_copy_fault_text(fault->function, function);
    }
    cto_end_thread();
}

#endif
