/* What a back end provides: devices, their memory, and in-order queues. One back end is chosen at
 * link time. The rest of core/ checks arguments and gives CUDA's meaning, so these functions get
 * only valid requests. All but the first three run with their device open and current. */
#ifndef CUTOVER_CORE_BACKEND_H
#define CUTOVER_CORE_BACKEND_H

#include "core/device.h"
#include "core/memory.h"

struct cto_queue;
struct cto_fence; /* a point in a queue, counted by reference */
struct cto_gate;  /* holds a queue back until the host opens it */

void cto_backend_list_devices(FILE *output);

/* Called once, with room for CTO_MAX_DEVICES that lasts as long as the process. This and the next
 * report their own failures. */
ctoError_t cto_backend_find_devices(struct cto_device *devices, int *count);

/* Called once for a device, which is current. It may withdraw what fails a self-test. */
ctoError_t cto_backend_open(struct cto_device *device);

/* Reads kind and size, and sets base, device_visible and handle. Registered memory has its base. */
ctoError_t cto_backend_allocate(struct cto_allocation *allocation);
void cto_backend_free(const struct cto_allocation *allocation);

ctoError_t cto_queue_create(struct cto_queue **queue);
/* The queue must have finished. */
void cto_queue_destroy(struct cto_queue *queue);
/* Has what is queued start without a wait. */
void cto_queue_flush(struct cto_queue *queue);
ctoError_t cto_queue_finish(struct cto_queue *queue);
/* Gives a fence behind all that is queued so far. The caller releases it. */
ctoError_t cto_queue_mark(struct cto_queue *queue, struct cto_fence **fence);
/* The same, for a fence that cto_fence_time can read, which costs more. */
ctoError_t cto_queue_mark_timed(struct cto_queue *queue, struct cto_fence **fence);
/* Later work of the queue starts only after the fence. */
ctoError_t cto_queue_await(struct cto_queue *queue, struct cto_fence *fence);
/* Gives ctoErrorNotSupported where queues cannot wait for the host. */
ctoError_t cto_queue_close_gate(struct cto_queue *queue, struct cto_gate **gate);
/* Also frees the gate. */
void cto_gate_open(struct cto_gate *gate);

void cto_fence_retain(struct cto_fence *fence);
void cto_fence_release(struct cto_fence *fence);
ctoError_t cto_fence_wait(struct cto_fence *fence);
/* Gives ctoErrorNotReady until the fence is reached. */
ctoError_t cto_fence_query(struct cto_fence *fence);
/* When a fence was reached, by the device's clock. */
ctoError_t cto_fence_time(struct cto_fence *fence, long long *nanoseconds);

/* One side of a copy. A side that is in no allocation is ordinary host memory. */
struct cto_side {
    char *pointer;
    size_t pitch;
    bool is_allocated;
    struct cto_allocation allocation;
};

static inline bool cto_side_is_device(const struct cto_side *side) {
    return side->is_allocated && side->allocation.kind == CTO_MEMORY_DEVICE;
}

struct cto_transfer {
    struct cto_side target, source;
    size_t width, rows; /* neither is 0 */
    bool must_finish;   /* before the call returns */
};

/* At least one side is device memory. Ordinary host memory is done with when the call returns. */
ctoError_t cto_queue_copy(struct cto_queue *queue, const struct cto_transfer *transfer);

/* Fills the target, which is device memory. The source is ignored. */
ctoError_t cto_queue_fill(struct cto_queue *queue, const struct cto_transfer *transfer,
                          unsigned char byte);

#endif
