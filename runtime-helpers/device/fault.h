/* How a kernel reports a failed assert or a trap. The first thread to fail fills in the record, and
 * the host prints it after its next wait. The host includes this file for the record alone. */
#ifndef CUTOVER_DEVICE_FAULT_H
#define CUTOVER_DEVICE_FAULT_H

#include "device/census.h"

enum { CTO_FAULT_ASSERT = 710, CTO_FAULT_TRAP = 719, CTO_FAULT_TEXT_SIZE = 256 };
enum { CTO_FAULT_DEADLOCK = 702 };

struct cto_fault {
    int status; /* 0, or the ctoError_t */
    unsigned line;
    unsigned block[3], thread[3];
    char expression[CTO_FAULT_TEXT_SIZE], file[CTO_FAULT_TEXT_SIZE], function[CTO_FAULT_TEXT_SIZE];
    int lacks_grid; /* the trap is that of a barrier across the grid, in an ordinary launch */
    struct cto_census census; /* of the whole device */
};

#ifdef __OPENCL_C_VERSION__

/* OpenCL cannot end a work-item from inside a call, so on other devices the thread runs on. */
static inline void cto_end_thread(void) {
#ifdef CTO_NVIDIA
    __asm__ volatile("exit;");
#endif
}

static inline void cto_copy_fault_text(__global char *target, __constant const char *text) {
    int length = 0;
    for (; length < CTO_FAULT_TEXT_SIZE - 1 && text[length]; length++)
        target[length] = text[length];
    target[length] = 0;
}

static inline void cto_assert_failed(__global struct cto_fault *fault,
                                     __constant const char *expression, __constant const char *file,
                                     unsigned line, __constant const char *function) {
    if (atomic_cmpxchg(&fault->status, 0, CTO_FAULT_ASSERT) == 0) {
        fault->line = line;
        /* No loop over the axes: with one, PoCL 7.1 drops the whole report. */
        vstore3((uint3)(get_group_id(0), get_group_id(1), get_group_id(2)), 0, fault->block);
        vstore3((uint3)(get_local_id(0), get_local_id(1), get_local_id(2)), 0, fault->thread);
        cto_copy_fault_text(fault->expression, expression);
        cto_copy_fault_text(fault->file, file);
        cto_copy_fault_text(fault->function, function);
    }
    cto_end_thread();
}

/* Before version 8, clang's __func__ is not in constant memory. */
#if __clang_major__ >= 8
#define CTO_FUNCTION_NAME __func__
#else
#define CTO_FUNCTION_NAME "?"
#endif

/* A statement, for a function that has the parameter cto_fault. */
#define cto_assert(condition) \
    if (condition) {          \
    } else                    \
        cto_assert_failed(cto_fault, #condition, __FILE__, __LINE__, CTO_FUNCTION_NAME)

static inline void cto_trap(__global struct cto_fault *fault) {
    atomic_cmpxchg(&fault->status, 0, CTO_FAULT_TRAP);
    cto_end_thread();
}

#endif
#endif
