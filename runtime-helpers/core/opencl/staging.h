/* Pinned memory through which a queue uploads ordinary host memory, so that the call can return
 * while earlier work still runs, as it does in CUDA.
 *
 * It is used in two parts in turn, each made on demand. The caller waits only when it comes back to
 * a part whose uploads are still queued. */
#ifndef CUTOVER_CORE_OPENCL_STAGING_H
#define CUTOVER_CORE_OPENCL_STAGING_H

#include "core/backend.h"

#include <pthread.h>

enum { CTO_STAGING_PART_SIZE = 4 << 20 };

struct cto_staging {
    pthread_mutex_t lock; /* held from taking space until its upload is queued */
    struct cto_staging_part {
        struct cto_allocation memory;
        struct cto_fence *last_use; /* set when the part is left */
    } current, other;
    size_t used; /* of the current part */
};

/* Gives at most CTO_STAGING_PART_SIZE bytes of the queue's staging memory. Under its lock. */
ctoError_t cto_staging_take(struct cto_queue *queue, size_t size, char **space);

/* The queue must have finished. */
void cto_staging_free(struct cto_staging *staging);

#endif
