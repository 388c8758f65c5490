/* What a back end does for migrated kernels. All but the two that queue launches are called with
 * the registry's lock held, and after the device has been opened. They may let go of it during a
 * build. */
#ifndef CUTOVER_CORE_KERNELS_BACKEND_H
#define CUTOVER_CORE_KERNELS_BACKEND_H

#include "core/kernels/launch.h"
#include "core/kernels/registry.h"

struct cto_launch {
    dim3 grid, block;
    size_t shared_bytes;
    ctoStream_t stream;
    bool is_cooperative;
    void *grid_record; /* a struct cto_grid of device/grid.h, or NULL */
};

static inline unsigned long long cto_launch_blocks(const struct cto_launch *launch) {
    return (unsigned long long)launch->grid.x * launch->grid.y * launch->grid.z;
}

/* Makes the kernel ready to run, once. It sets sharedSizeBytes, localSizeBytes and what the kernel
 * waits for, and may lower maxThreadsPerBlock. On failure it may say why in `failure`. */
ctoError_t cto_backend_prepare(struct cto_function *function);

/* Lowers `blocks`, which the threads and the stated shared memory of a multiprocessor allow, to the
 * number that are sure to run at once. A kernel that never waits cannot tell, on a CPU. */
void cto_backend_limit_blocks(struct cto_function *function, int threads, size_t shared_bytes,
                              int *blocks);

/* Queues a prepared kernel whose configuration CUDA would accept. */
ctoError_t cto_backend_run(struct cto_function *function, const struct cto_launch *launch,
                           const void *const *arguments);

/* A launch of a prepared kernel, among others of the same configuration. */
struct cto_link {
    struct cto_function *function;
    const void *const *arguments;
};

/* Queues the first few launches as one, if it can, and then sets `queued` to their number. */
ctoError_t cto_backend_chain(struct cto_chains *chains, const struct cto_launch *launch,
                             const struct cto_link *links, size_t count, size_t *queued);

/* Sets the module's block_size, and each variable's offset. */
ctoError_t cto_backend_lay_out(struct cto_module *module);

/* Queues, on the default stream, the stores that give the zeroed block its first values. */
ctoError_t cto_backend_initialize(struct cto_module *module);

#endif
