/* The host's queues hold nothing: work is done in the calling thread before its call returns. So
 * every fence is reached from the start, and is only a time. */
#include "core/backend.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct cto_fence {
    atomic_int references;
    long long nanoseconds;
};

ctoError_t cto_queue_create(struct cto_queue **queue) {
    *queue = NULL;
    return ctoSuccess;
}

void cto_queue_destroy(struct cto_queue *queue) { (void)queue; }

ctoError_t cto_queue_finish(struct cto_queue *queue) {
    (void)queue;
    return ctoSuccess;
}

ctoError_t cto_queue_mark(struct cto_queue *queue, struct cto_fence **fence) {
    (void)queue;
    if (!(*fence = malloc(sizeof **fence)))
        return ctoErrorMemoryAllocation;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    atomic_init(&(*fence)->references, 1);
    (*fence)->nanoseconds = now.tv_sec * 1000000000LL + now.tv_nsec;
    return ctoSuccess;
}

ctoError_t cto_queue_mark_timed(struct cto_queue *queue, struct cto_fence **fence) {
    return cto_queue_mark(queue, fence);
}

ctoError_t cto_queue_await(struct cto_queue *queue, struct cto_fence *fence) {
    (void)queue, (void)fence;
    return ctoSuccess;
}

ctoError_t cto_queue_close_gate(struct cto_queue *queue, struct cto_gate **gate) {
    (void)queue, (void)gate;
    return ctoErrorNotSupported;
}

void cto_gate_open(struct cto_gate *gate) { (void)gate; }

void cto_fence_retain(struct cto_fence *fence) { fence->references++; }

void cto_fence_release(struct cto_fence *fence) {
    if (--fence->references == 0)
        free(fence);
}

ctoError_t cto_fence_wait(struct cto_fence *fence) { return cto_fence_query(fence); }

ctoError_t cto_fence_query(struct cto_fence *fence) {
    (void)fence;
    return ctoSuccess;
}

ctoError_t cto_fence_time(struct cto_fence *fence, long long *nanoseconds) {
    *nanoseconds = fence->nanoseconds;
    return ctoSuccess;
}

ctoError_t cto_queue_copy(struct cto_queue *queue, const struct cto_transfer *transfer) {
    (void)queue;
    const struct cto_side *target = &transfer->target, *source = &transfer->source;
    for (size_t row = 0; row < transfer->rows; row++)
        memmove(target->pointer + row * target->pitch, source->pointer + row * source->pitch,
                transfer->width);
    return ctoSuccess;
}

ctoError_t cto_queue_fill(struct cto_queue *queue, const struct cto_transfer *transfer,
                          unsigned char byte) {
    (void)queue;
    for (size_t row = 0; row < transfer->rows; row++)
        memset(transfer->target.pointer + row * transfer->target.pitch, byte, transfer->width);
    return ctoSuccess;
}
