/* Tells a GPU's driver which shared virtual memory a launch uses beside its pointer arguments.
 * Without that, Intel's leaves such memory off the device, and AMD's may reorder kernels. On a CPU,
 * and in the other memory modes, all of this does nothing. */
#ifndef CUTOVER_CORE_OPENCL_RESIDENCY_H
#define CUTOVER_CORE_OPENCL_RESIDENCY_H

#include "core/opencl/program.h"

#include <CL/cl.h>
#include <stdatomic.h>

/* A kernel object's share of this. */
struct cto_residency {
    atomic_bool reaches_anywhere;
    bool has_list;              /* which the driver keeps from launch to launch */
    unsigned long long version; /* of all allocations, if that is the list; else 0 */
};

/* Due once the current device has its context. */
ctoError_t cto_residency_open(void);

/* For the start of an allocation, as the driver gave it. False if memory ran out. */
bool cto_residency_add(void *origin);
/* Due before the driver frees it. An address that was never added is ignored. */
void cto_residency_remove(void *origin);

/* These stand around the queueing of a launch, and meanwhile nothing that was declared is freed.
 * The second is due whatever the first gives. */
cl_int cto_residency_declare(cl_kernel kernel, struct cto_residency *own,
                             const struct cto_argument *arguments, size_t count);
void cto_residency_release(void);

#endif
