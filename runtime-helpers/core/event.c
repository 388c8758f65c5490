/* Events. An event holds the fence of its latest recording; one that was never recorded has none,
 * and counts as reached. A wait keeps its own reference, so the event can be recorded again or
 * destroyed meanwhile. */
#include "core/event.h"

#include "core/backend.h"
#include "core/error.h"
#include "core/recorder.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdlib.h>

enum { EVENT_FLAGS = ctoEventBlockingSync | ctoEventDisableTiming | ctoEventInterprocess };

struct ctoEvent_st {
    pthread_mutex_t lock;
    struct cto_fence *fence;
    _Atomic unsigned long long capture; /* its mark, if it was last recorded in a capture */
    unsigned flags;
    int device;
};

/* The caller releases the result, which may be NULL. */
static struct cto_fence *hold_fence(ctoEvent_t event) {
    pthread_mutex_lock(&event->lock);
    struct cto_fence *fence = event->fence;
    if (fence)
        cto_fence_retain(fence);
    pthread_mutex_unlock(&event->lock);
    return fence;
}

static void replace_fence(ctoEvent_t event, struct cto_fence *fence) {
    pthread_mutex_lock(&event->lock);
    struct cto_fence *previous = event->fence;
    event->fence = fence;
    pthread_mutex_unlock(&event->lock);
    if (previous)
        cto_fence_release(previous);
}

static ctoError_t create(ctoEvent_t *event, unsigned flags) {
    CTO_TRY(cto_device_get(NULL));
    if (!event || flags & ~(unsigned)EVENT_FLAGS)
        return ctoErrorInvalidValue;
    if (!(*event = calloc(1, sizeof **event)))
        return ctoErrorMemoryAllocation;
    pthread_mutex_init(&(*event)->lock, NULL);
    (*event)->flags = flags;
    (*event)->device = cto_current_device();
    return ctoSuccess;
}

static ctoError_t record(ctoEvent_t event, ctoStream_t stream) {
    if (!event)
        return ctoErrorInvalidResourceHandle;
    if (cto_stream_device(stream) != event->device)
        return cto_error_explain(ctoErrorInvalidResourceHandle,
                                 "an event of device %d is recorded in a stream of device %d",
                                 event->device, cto_stream_device(stream));
    CTO_ON_DEVICE(event->device);
    unsigned long long mark = 0;
    if (cto_recorder)
        CTO_TRY(cto_recorder->mark(stream, &mark));
    if ((event->capture = mark)) {
        replace_fence(event, NULL);
        return ctoSuccess;
    }
    struct cto_queue *queue;
    struct cto_fence *fence;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    ctoError_t status = event->flags & ctoEventDisableTiming ? cto_queue_mark(queue, &fence)
                                                             : cto_queue_mark_timed(queue, &fence);
    cto_stream_end(stream);
    if (status == ctoSuccess)
        replace_fence(event, fence);
    return status;
}

/* Waits for the event's fence or queries it, as `look` does. */
static ctoError_t observe(ctoEvent_t event, ctoError_t (*look)(struct cto_fence *)) {
    if (!event)
        return ctoErrorInvalidResourceHandle;
    if (event->capture)
        return ctoErrorCapturedEvent;
    CTO_ON_DEVICE(event->device);
    struct cto_fence *fence = hold_fence(event);
    if (!fence)
        return ctoSuccess;
    ctoError_t status = look(fence);
    cto_fence_release(fence);
    return status == ctoErrorNotReady ? status : cto_error_after_wait(status);
}

static ctoError_t time_of(ctoEvent_t event, long long *nanoseconds) {
    struct cto_fence *fence =
        event && !(event->flags & ctoEventDisableTiming) ? hold_fence(event) : NULL;
    if (!fence)
        return cto_error_explain(ctoErrorInvalidResourceHandle,
                                 "an event that is timed must be recorded, with timing enabled");
    CTO_ON_DEVICE(event->device);
    ctoError_t status = cto_fence_query(fence);
    if (status == ctoSuccess)
        status = cto_fence_time(fence, nanoseconds);
    cto_fence_release(fence);
    return status;
}

struct foreign_fence {
    struct cto_fence *fence;
    int device;
};

static void wait_for_foreign_fence(ctoStream_t stream, ctoError_t status, void *data) {
    (void)stream, (void)status;
    struct foreign_fence *foreign = data;
    CTO_ON_DEVICE(foreign->device);
    cto_fence_wait(foreign->fence);
    cto_fence_release(foreign->fence);
    free(foreign);
}

/* A queue cannot wait for a fence of another device, so a host function does. */
static ctoError_t await_foreign_fence(ctoStream_t stream, struct cto_fence *fence, int device) {
    struct foreign_fence *foreign = malloc(sizeof *foreign);
    if (!foreign)
        return ctoErrorMemoryAllocation;
    *foreign = (struct foreign_fence){fence, device};
    cto_fence_retain(fence);
    const ctoError_t status = ctoStreamAddCallback(stream, wait_for_foreign_fence, foreign, 0);
    if (status != ctoSuccess) {
        cto_fence_release(fence);
        free(foreign);
    }
    return status;
}

static ctoError_t make_wait(ctoStream_t stream, ctoEvent_t event) {
    if (!event)
        return ctoErrorInvalidResourceHandle;
    if (event->capture)
        return cto_recorder->join(stream, event->capture);
    CTO_ON_DEVICE(cto_stream_device(stream));
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    struct cto_fence *fence = hold_fence(event);
    ctoError_t status = ctoSuccess;
    if (fence) {
        status = event->device == cto_current_device()
                     ? cto_queue_await(queue, fence)
                     : await_foreign_fence(stream, fence, event->device);
        cto_fence_release(fence);
    }
    cto_stream_end(stream);
    return status;
}

static ctoError_t add_node(ctoStream_t stream, enum ctoGraphNodeType type, ctoEvent_t event) {
    if (!event)
        return ctoErrorInvalidResourceHandle;
    return cto_is_recorded(stream) ? cto_recorder->event(stream, type, event)
                                   : ctoErrorIllegalState;
}

int cto_event_device(ctoEvent_t event) { return event->device; }

ctoError_t ctoEventCreate(ctoEvent_t *event) {
    return ctoEventCreateWithFlags(event, ctoEventDefault);
}

ctoError_t ctoEventCreateWithFlags(ctoEvent_t *event, unsigned int flags) {
    return cto_error_record(create(event, flags));
}

ctoError_t ctoEventDestroy(ctoEvent_t event) {
    if (!event)
        return cto_error_record(ctoErrorInvalidResourceHandle);
    replace_fence(event, NULL);
    pthread_mutex_destroy(&event->lock);
    free(event);
    return ctoSuccess;
}

ctoError_t ctoEventRecord(ctoEvent_t event, ctoStream_t stream) {
    return cto_error_record(record(event, stream));
}

ctoError_t ctoEventRecordWithFlags(ctoEvent_t event, ctoStream_t stream, unsigned int flags) {
    if (flags == ctoEventRecordExternal)
        return cto_error_record(add_node(stream, ctoGraphNodeTypeEventRecord, event));
    return cto_error_record(flags == ctoEventRecordDefault ? record(event, stream)
                                                           : ctoErrorInvalidValue);
}

ctoError_t ctoEventQuery(ctoEvent_t event) {
    return cto_error_record(observe(event, cto_fence_query));
}

ctoError_t ctoEventSynchronize(ctoEvent_t event) {
    return cto_error_record(observe(event, cto_fence_wait));
}

ctoError_t ctoEventElapsedTime(float *ms, ctoEvent_t start, ctoEvent_t end) {
    if (!ms)
        return cto_error_record(ctoErrorInvalidValue);
    long long started = 0, ended = 0;
    CTO_TRY(cto_error_record(time_of(start, &started)));
    CTO_TRY(cto_error_record(time_of(end, &ended)));
    if (start->device != end->device)
        return cto_error_record(cto_error_explain(ctoErrorInvalidResourceHandle,
                                                  "events of two devices have no common clock"));
    *ms = (float)((double)(ended - started) * 1e-6);
    return ctoSuccess;
}

ctoError_t ctoStreamWaitEvent(ctoStream_t stream, ctoEvent_t event, unsigned int flags) {
    if (flags == ctoEventWaitExternal)
        return cto_error_record(add_node(stream, ctoGraphNodeTypeWaitEvent, event));
    return cto_error_record(flags == ctoEventWaitDefault ? make_wait(stream, event)
                                                         : ctoErrorInvalidValue);
}
