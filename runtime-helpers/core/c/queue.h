/* Work for the C back end's streams. Work that finds its stream idle runs at once, in the
 * calling thread. Any other is copied, and a thread of the queue runs it in its turn. */
#ifndef CUTOVER_CORE_C_QUEUE_H
#define CUTOVER_CORE_C_QUEUE_H

#include <cutover/runtime_api.h>
#include <stdbool.h>

struct cto_queue;

struct cto_work {
    ctoError_t (*run)(const void *arguments);
    const void *arguments; /* `size` bytes, which point to nothing that ends with the call */
    size_t size;
    bool waits_for_host; /* so it never runs in the calling thread */
};

/* Gives the status of work that ran at once. That of the rest comes from the next wait. */
ctoError_t cto_queue_run(struct cto_queue *queue, const struct cto_work *work);

/* The same on a stream, between cto_stream_begin and cto_stream_end. */
ctoError_t cto_stream_run(ctoStream_t stream, struct cto_work work);

/* Whether all that was queued has ended. */
bool cto_queue_is_idle(struct cto_queue *queue);

#endif
