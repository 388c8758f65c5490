/* What a back end does for migrated kernels. All but cto_backend_run are called with the
 * registry's lock held, and after the device has been opened. */
#ifndef CUTOVER_CORE_KERNELS_BACKEND_H
#define CUTOVER_CORE_KERNELS_BACKEND_H

#include "core/kernels/registry.h"

struct cto_launch {
    dim3 grid, block;
    size_t shared_bytes;
    ctoStream_t stream;
};

/* Makes the kernel ready to run, once. It sets sharedSizeBytes and localSizeBytes, and may lower
 * maxThreadsPerBlock. On failure it may say why in `failure`. */
ctoError_t cto_backend_prepare(struct cto_function *function);

/* Queues a prepared kernel whose configuration CUDA would accept. */
ctoError_t cto_backend_run(struct cto_function *function, const struct cto_launch *launch,
                           const void *const *arguments);

/* Sets the module's block_size, and each variable's offset. */
ctoError_t cto_backend_lay_out(struct cto_module *module);

/* Queues, on the default stream, the stores that give the zeroed block its first values. */
ctoError_t cto_backend_initialize(struct cto_module *module);

#endif
