/* A stub's address in, a kernel that is ready to run out. */
#ifndef CUTOVER_CORE_KERNELS_FUNCTION_H
#define CUTOVER_CORE_KERNELS_FUNCTION_H

#include "core/kernels/registry.h"

/* What CUDA lets a block have before ctoFuncSetAttribute asks for more. */
enum { CTO_DEFAULT_SHARED_BYTES = 48 << 10 };

struct cto_ready_function {
    struct cto_function *function;
    struct ctoFuncAttributes attributes; /* a copy, which needs no lock */
    const struct ctoDeviceProp *properties;
};

/* Builds the kernel at its first use. If it cannot run, the first call says why on stderr. */
ctoError_t cto_function_get(const void *stub, struct cto_ready_function *ready);

/* How many such blocks run at once on each multiprocessor. */
int cto_function_occupancy(const struct cto_ready_function *ready, int threads, size_t dynamic);

/* Refuses clusters, and may change `is_cooperative`. Every other attribute is a hint, or asks for
 * what a launch has anyway. */
ctoError_t cto_read_launch_attribute(ctoLaunchAttributeID id, const ctoLaunchAttributeValue *value,
                                     bool *is_cooperative);

#endif
