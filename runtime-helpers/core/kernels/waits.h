/* What a launch shares with the host while it runs. That decides whether a CPU may give it up when
 * every worker is held by a block that only waits, as device/census.h finds out. */
#ifndef CUTOVER_CORE_KERNELS_WAITS_H
#define CUTOVER_CORE_KERNELS_WAITS_H

#include "core/kernels/backend.h"

enum cto_prospect {
    CTO_PROSPECT_OPEN,     /* the host may end the wait at any time */
    CTO_PROSPECT_DOUBTFUL, /* it could, but the kernel seems to wait for blocks that cannot start */
    CTO_PROSPECT_CLOSED,   /* only work on the device can */
};

static inline bool cto_function_waits(const struct cto_function *function) {
    return function->syncs_grid || function->polls.only_read || function->polls.also_written;
}

/* Whether it polls memory that the host can reach, and that it never writes itself. */
bool cto_may_wait_for_host(const struct cto_function *function, const void *const *arguments);

/* `workers` is how many blocks can run at once. */
enum cto_prospect cto_wait_prospect(const struct cto_function *function,
                                    const struct cto_launch *launch, const void *const *arguments,
                                    unsigned workers);

/* `regions` has the bits of a marker, as docs/contributing/kernel-files.md gives them. */
bool cto_reaches_managed_memory(const struct cto_function *function, const void *const *arguments,
                                unsigned regions);

/* Whether any word of the arguments points into pinned or managed memory. */
bool cto_is_given_host_memory(const struct cto_function *function, const void *const *arguments);

#endif
