/* Memory through which a queue uploads what the program may change at once, so that the call can
 * return while earlier work still runs, as it does in CUDA.
 *
 * It is used in two parts in turn, each made on demand. The caller waits only when it comes back to
 * a part whose uploads are still queued. */
#ifndef CUTOVER_CORE_OPENCL_STAGING_H
#define CUTOVER_CORE_OPENCL_STAGING_H

#include "core/backend.h"

#include <pthread.h>

enum { CTO_LARGEST_STAGED_UPLOAD = 4 << 20 };

struct cto_staging {
    pthread_mutex_t lock; /* held from taking space until its upload is queued */
    /* NVIDIA's driver puts a small upload of ordinary memory in its stream of commands, which is
     * several times sooner than a transfer from pinned memory. */
    struct cto_staging_ring {
        struct cto_staging_part {
            struct cto_allocation memory; /* with no handle if it is from the heap */
            struct cto_fence *last_use;   /* set when the part is left */
        } current, other;
        size_t used; /* of the current part */
    } ordinary, pinned;
};

/* Gives at most CTO_LARGEST_STAGED_UPLOAD bytes of the queue's staging memory. Under its lock. */
ctoError_t cto_staging_take(struct cto_queue *queue, size_t size, char **space);

/* The queue must have finished. */
void cto_staging_free(struct cto_staging *staging);

#endif
