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

/* Refuses clusters. Every other attribute is a hint, or asks for what a launch has anyway. */
ctoError_t cto_check_launch_attribute(ctoLaunchAttributeID id,
                                      const ctoLaunchAttributeValue *value);

#endif
