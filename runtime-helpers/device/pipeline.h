/* Asynchronous copies of 4, 8 or 16 aligned bytes, in batches. Only NVIDIA's devices have them, and
 * only from global to shared memory; every other copy is done at once. */
#ifndef CUTOVER_DEVICE_PIPELINE_H
#define CUTOVER_DEVICE_PIPELINE_H

#include "device/base.h"

#if CTO_PTX_LEVEL >= 80

#include "device/spaces.h"

CTO_FUNCTION void cto_copy_to_shared(ulong destination, ulong source, uint size) {
    if (size == 16)
        __asm__ volatile("cp.async.cg.shared.global [%0], [%1], 16;"
                         :
                         : "l"(destination), "l"(source)
                         : "memory");
    else if (size == 8)
        __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 8;"
                         :
                         : "l"(destination), "l"(source)
                         : "memory");
    else
        __asm__ volatile("cp.async.ca.shared.global [%0], [%1], 4;"
                         :
                         : "l"(destination), "l"(source)
                         : "memory");
}

/* The arguments have no side effects. */
#define cto_copy_async(destination, source, size)                                              \
    (cto_space_of(destination) == CTO_SPACE_SHARED && cto_space_of(source) == CTO_SPACE_GLOBAL \
         ? cto_copy_to_shared((ulong)(destination), (ulong)(source), size)                     \
         : (void)__builtin_memcpy(destination, source, size))

CTO_FUNCTION void cto_pipeline_commit(void) {
    __asm__ volatile("cp.async.commit_group;" : : : "memory");
}

CTO_FUNCTION void cto_finish_copies(void) { __asm__ volatile("cp.async.wait_all;" : : : "memory"); }

/* The instruction takes only a constant. Waiting for more than was asked is harmless. */
CTO_FUNCTION void cto_pipeline_wait_prior(ulong batches_left) {
    switch (batches_left) {
    case 0: __asm__ volatile("cp.async.wait_group 0;" : : : "memory"); break;
    case 1: __asm__ volatile("cp.async.wait_group 1;" : : : "memory"); break;
    case 2: __asm__ volatile("cp.async.wait_group 2;" : : : "memory"); break;
    case 3: __asm__ volatile("cp.async.wait_group 3;" : : : "memory"); break;
    default: __asm__ volatile("cp.async.wait_group 4;" : : : "memory");
    }
}

#else

#define cto_copy_async(destination, source, size) \
    ((void)__builtin_memcpy(destination, source, size))
#define cto_pipeline_commit() ((void)0)
#define cto_finish_copies() ((void)0)
#define cto_pipeline_wait_prior(batches_left) ((void)(batches_left))

#endif
#endif
