/* Launches that are known ahead, as a graph's are, may be queued several at a time: as a chain. */
#ifndef CUTOVER_CORE_KERNELS_LAUNCH_H
#define CUTOVER_CORE_KERNELS_LAUNCH_H

#include <cutover/graphs.h>

enum { CTO_FEWEST_LINKS = 3, CTO_MOST_LINKS = 8 };

/* What the chains of one pass over a graph share. */
struct cto_chains {
    size_t links; /* the most that they will still have in all */
    void *counts; /* NULL at first; the stream's scratch memory, which the caller releases */
};

/* `queued` gets how many of the launches it has queued, from the first on. That may be none, and it
 * leaves every launch that would be refused. `count` is at most CTO_MOST_LINKS. */
ctoError_t cto_launch_chain(struct cto_chains *chains,
                            const struct ctoKernelNodeParams *const *launches, size_t count,
                            ctoStream_t stream, size_t *queued);

#endif
