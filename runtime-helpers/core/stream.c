/* Streams, and the order between those of one device.
 *
 * The default stream waits for all blocking streams, and they wait for it. Each stream counts its
 * operations, and a wait is queued only when the other side has work that is neither known to be
 * finished nor already waited for. So a program that keeps to one stream pays nothing.
 *
 * A destroyed stream stays in the list until its work is seen to have ended. */
#include "core/stream.h"
#include "core/backend.h"
#include "core/error.h"
#include "core/recorder.h"
#include "core/scratch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

struct ctoStream_st {
    int device;
    struct cto_queue *queue;
    unsigned flags;
    unsigned long long id;
    struct hints {
        struct ctoAccessPolicyWindow window;
        enum ctoSynchronizationPolicy synchronization;
    } hints; /* kept only to be given back */
    _Atomic uint64_t submitted;

    /* Under the lock. */
    struct ctoStream_st *next;
    uint64_t finished;           /* of its operations, those known to have ended */
    uint64_t awaited_by_default; /* of its operations, those that the default stream waits for */
    uint64_t default_awaited;    /* of the default stream's operations, those that it waits for */
    struct cto_fence *probe;     /* stands behind the first `probed` operations; may be NULL */
    uint64_t probed;
    int references; /* the program's, and one for each wait in progress */
    enum { LIVE, DESTROYED, REAPED } state;
};

struct streams {
    pthread_mutex_t lock;
    struct ctoStream_st *all;
    struct ctoStream_st *legacy, *setup;
    pthread_key_t per_thread;
    pthread_once_t starting;
    ctoError_t start_status;
};

CTO_PER_DEVICE(struct streams, streams,
               {.lock = PTHREAD_MUTEX_INITIALIZER, .starting = PTHREAD_ONCE_INIT})

static atomic_ullong created_count;

static _Thread_local ctoStream_t default_handle = ctoStreamLegacy;

char cto_setup_stream;
const struct cto_recorder *_Atomic cto_recorder;

static ctoError_t poll_stream(ctoStream_t stream);

static ctoError_t create(ctoStream_t *result, unsigned flags) {
    ctoStream_t stream = calloc(1, sizeof *stream);
    if (!stream)
        return ctoErrorMemoryAllocation;
    ctoError_t status = cto_queue_create(&stream->queue);
    if (status != ctoSuccess) {
        free(stream);
        return status;
    }
    stream->device = cto_current_device();
    stream->flags = flags;
    stream->hints.synchronization = ctoSyncPolicyAuto;
    stream->references = 1;
    pthread_mutex_lock(&streams()->lock);
    stream->id = ++created_count;
    stream->next = streams()->all;
    streams()->all = stream;
    pthread_mutex_unlock(&streams()->lock);
    *result = stream;
    return ctoSuccess;
}

/* Under the lock. */
static void drop_reference(ctoStream_t stream) {
    if (--stream->references > 0)
        return;
    ctoStream_t *link = &streams()->all;
    while (*link != stream)
        link = &(*link)->next;
    *link = stream->next;
    if (stream->probe)
        cto_fence_release(stream->probe);
    cto_queue_destroy(stream->queue);
    free(stream);
}

/* Frees the destroyed streams whose work has ended, and their scratch memory. Under the lock. */
static void reap(void) {
    for (ctoStream_t stream = streams()->all, next; stream; stream = next) {
        bool has_ended = stream->state == DESTROYED && poll_stream(stream) != ctoErrorNotReady;
        if (has_ended) {
            stream->state = REAPED;
            pthread_mutex_unlock(&streams()->lock);
            cto_scratch_drop(stream);
            pthread_mutex_lock(&streams()->lock);
        }
        next = stream->next;
        if (has_ended)
            drop_reference(stream);
    }
}

static void destroy(void *handle) {
    ctoStream_t stream = handle;
    CTO_ON_DEVICE(stream->device);
    if (cto_recorder)
        cto_recorder->leave(stream);
    pthread_mutex_lock(&streams()->lock);
    stream->state = DESTROYED;
    reap();
    pthread_mutex_unlock(&streams()->lock);
}

static void start(void) {
    streams()->start_status = cto_device_get(NULL);
    if (streams()->start_status == ctoSuccess)
        streams()->start_status = create(&streams()->legacy, ctoStreamDefault);
    if (streams()->start_status == ctoSuccess)
        streams()->start_status = create(&streams()->setup, ctoStreamNonBlocking);
    if (streams()->start_status == ctoSuccess &&
        pthread_key_create(&streams()->per_thread, destroy) != 0)
        streams()->start_status = ctoErrorOperatingSystem;
}

static ctoError_t ensure_started(void) {
    pthread_once(&streams()->starting, start);
    return streams()->start_status;
}

static ctoError_t stream_of_this_thread(ctoStream_t *stream) {
    if ((*stream = pthread_getspecific(streams()->per_thread)))
        return ctoSuccess;
    CTO_TRY(create(stream, ctoStreamDefault));
    if (pthread_setspecific(streams()->per_thread, *stream) == 0)
        return ctoSuccess;
    destroy(*stream);
    return ctoErrorMemoryAllocation;
}

static bool is_special(ctoStream_t handle) {
    return !handle || handle == ctoStreamLegacy || handle == ctoStreamPerThread ||
           handle == CTO_SETUP_STREAM;
}

/* Whether the device lists the stream. If so, says whether the program still has it. */
static bool lists(int device, ctoStream_t candidate, bool *is_live) {
    struct streams *own = streams_of(device);
    pthread_mutex_lock(&own->lock);
    ctoStream_t stream = own->all;
    while (stream && stream != candidate)
        stream = stream->next;
    *is_live = stream && stream->state == LIVE;
    pthread_mutex_unlock(&own->lock);
    return stream != NULL;
}

int cto_stream_device(ctoStream_t handle) {
    const int current = cto_current_device(), count = is_special(handle) ? 1 : cto_device_count();
    bool is_live;
    for (int i = 0; count > 1 && i < count; i++)
        if (lists((current + i) % count, handle, &is_live))
            return (current + i) % count;
    return current;
}

ctoError_t cto_stream_check_device(ctoStream_t handle) {
    const int device = is_special(handle) ? cto_current_device() : cto_stream_device(handle);
    if (device == cto_current_device())
        return ctoSuccess;
    return cto_error_explain(ctoErrorInvalidResourceHandle,
                             "the stream %p belongs to device %d, and the work to device %d",
                             (void *)handle, device, cto_current_device());
}

void cto_stream_set_default(ctoStream_t handle) { default_handle = handle; }

bool cto_stream_is_legacy(ctoStream_t handle) {
    return (handle ? handle : default_handle) == ctoStreamLegacy;
}

ctoError_t cto_stream_resolve(ctoStream_t *stream) {
    if (!is_special(*stream)) {
        bool is_live;
        lists(cto_stream_device(*stream), *stream, &is_live);
        return is_live ? ctoSuccess
                       : cto_error_explain(ctoErrorInvalidResourceHandle, "%p is not a live stream",
                                           (void *)*stream);
    }
    CTO_TRY(ensure_started());
    if (cto_stream_is_legacy(*stream))
        *stream = streams()->legacy;
    else if (*stream == CTO_SETUP_STREAM)
        *stream = streams()->setup;
    else
        return stream_of_this_thread(stream);
    return ctoSuccess;
}

bool cto_stream_stands_for_legacy(ctoStream_t stream) { return stream == streams()->legacy; }

/* Makes `follower` wait for the work of `leader` past the count at `awaited`. Under the lock. */
static ctoError_t follow(ctoStream_t follower, ctoStream_t leader, uint64_t *awaited) {
    uint64_t submitted = leader->submitted;
    if (submitted == *awaited || submitted == leader->finished)
        return ctoSuccess;
    struct cto_fence *fence;
    CTO_TRY(cto_queue_mark(leader->queue, &fence));
    ctoError_t status = cto_queue_await(follower->queue, fence);
    cto_fence_release(fence);
    *awaited = submitted;
    return status;
}

static bool is_blocking(ctoStream_t stream) {
    return stream != streams()->legacy && !(stream->flags & ctoStreamNonBlocking);
}

ctoError_t cto_stream_begin(ctoStream_t *stream, struct cto_queue **queue) {
    CTO_TRY(cto_require_unrecorded(*stream, "this kind of work"));
    const bool is_current_devices = is_special(*stream);
    CTO_TRY(cto_stream_resolve(stream));
    if (!is_current_devices)
        CTO_TRY(cto_stream_check_device(*stream));
    CTO_TRY(cto_error_fault());
    ctoStream_t self = *stream;
    ctoError_t status = ctoSuccess;
    pthread_mutex_lock(&streams()->lock);
    if (is_blocking(self))
        status = follow(self, streams()->legacy, &self->default_awaited);
    else if (self == streams()->legacy)
        for (ctoStream_t other = streams()->all; other && status == ctoSuccess; other = other->next)
            if (is_blocking(other))
                status = follow(self, other, &other->awaited_by_default);
    pthread_mutex_unlock(&streams()->lock);
    *queue = self->queue;
    return status;
}

void cto_stream_end(ctoStream_t stream) {
    stream->submitted++;
    cto_queue_flush(stream->queue);
}

void cto_stream_end_finished(ctoStream_t stream, uint64_t earlier) {
    pthread_mutex_lock(&streams()->lock);
    if (stream->finished < earlier)
        stream->finished = earlier;
    pthread_mutex_unlock(&streams()->lock);
}

uint64_t cto_stream_position(ctoStream_t stream) { return stream->submitted; }

/* Waits for one stream. Called under the lock, which it lets go of meanwhile. */
static ctoError_t finish(ctoStream_t stream) {
    uint64_t submitted = stream->submitted;
    if (submitted == stream->finished)
        return ctoSuccess;
    pthread_mutex_unlock(&streams()->lock);
    ctoError_t status = cto_queue_finish(stream->queue);
    pthread_mutex_lock(&streams()->lock);
    if (stream->finished < submitted)
        stream->finished = submitted;
    return status;
}

/* Whether a wait for `target` includes `stream`. NULL stands for the whole device. */
static bool is_covered_by(ctoStream_t stream, ctoStream_t target) {
    return !target || stream == target || (target == streams()->legacy && is_blocking(stream));
}

static ctoError_t finish_streams(ctoStream_t target) {
    ctoError_t status = ctoSuccess;
    pthread_mutex_lock(&streams()->lock);
    for (ctoStream_t stream = streams()->all, next; stream; stream = next) {
        stream->references++;
        if (is_covered_by(stream, target)) {
            ctoError_t result = finish(stream);
            status = status == ctoSuccess ? result : status;
        }
        next = stream->next;
        drop_reference(stream);
    }
    if (!target)
        reap();
    pthread_mutex_unlock(&streams()->lock);
    return cto_error_after_wait(status);
}

ctoError_t cto_stream_synchronize(ctoStream_t stream) {
    CTO_TRY(cto_require_unrecorded(stream, "a wait for the stream"));
    CTO_TRY(cto_stream_resolve(&stream));
    CTO_ON_DEVICE(stream->device);
    return finish_streams(stream);
}

ctoError_t cto_stream_await_turn(ctoStream_t stream) {
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    cto_stream_end(stream);
    return cto_stream_synchronize(stream);
}

ctoError_t cto_stream_await_legacy(void) {
    CTO_TRY(ensure_started());
    pthread_mutex_lock(&streams()->lock);
    const ctoError_t status = finish(streams()->legacy);
    pthread_mutex_unlock(&streams()->lock);
    return cto_error_after_wait(status);
}

ctoError_t cto_stream_synchronize_all(void) { return finish_streams(NULL); }

void cto_stream_synchronize_devices(unsigned devices) {
    for (int device = 0; device < cto_device_count(); device++) {
        CTO_ON_DEVICE(device);
        if (devices >> device & 1)
            finish_streams(NULL);
    }
}

/* A polling loop must look at one fence again and again: a new one is never reached at once, and
 * each would add to the queue. Under the lock. */
static ctoError_t poll_stream(ctoStream_t stream) {
    uint64_t submitted = stream->submitted;
    if (submitted == stream->finished)
        return ctoSuccess;
    if (!stream->probe || stream->probed != submitted) {
        struct cto_fence *fence;
        CTO_TRY(cto_queue_mark(stream->queue, &fence));
        if (stream->probe)
            cto_fence_release(stream->probe);
        stream->probe = fence;
        stream->probed = submitted;
    }
    CTO_TRY(cto_fence_query(stream->probe));
    stream->finished = submitted;
    return ctoSuccess;
}

static ctoError_t query(ctoStream_t target) {
    CTO_TRY(cto_require_unrecorded(target, "a query of the stream"));
    CTO_TRY(cto_stream_resolve(&target));
    CTO_ON_DEVICE(target->device);
    ctoError_t status = ctoSuccess;
    pthread_mutex_lock(&streams()->lock);
    for (ctoStream_t stream = streams()->all; stream && status == ctoSuccess; stream = stream->next)
        if (is_covered_by(stream, target))
            status = poll_stream(stream);
    pthread_mutex_unlock(&streams()->lock);
    return status == ctoErrorNotReady ? status : cto_error_after_wait(status);
}

/* OpenCL has no priorities, so the range of them is 0 to 0, and any other is clamped as in CUDA. */
ctoError_t ctoStreamCreateWithPriority(ctoStream_t *stream, unsigned int flags, int priority) {
    (void)priority;
    CTO_TRY(cto_error_record(ensure_started()));
    return cto_error_record(stream && flags <= ctoStreamNonBlocking ? create(stream, flags)
                                                                    : ctoErrorInvalidValue);
}

ctoError_t ctoStreamCreateWithFlags(ctoStream_t *stream, unsigned int flags) {
    return ctoStreamCreateWithPriority(stream, flags, 0);
}

ctoError_t ctoStreamCreate(ctoStream_t *stream) {
    return ctoStreamCreateWithFlags(stream, ctoStreamDefault);
}

ctoError_t ctoStreamDestroy(ctoStream_t stream) {
    if (!stream || stream == ctoStreamLegacy || stream == ctoStreamPerThread)
        return cto_error_record(ctoErrorInvalidResourceHandle);
    CTO_TRY(cto_error_record(cto_stream_resolve(&stream)));
    destroy(stream);
    return ctoSuccess;
}

ctoError_t ctoStreamSynchronize(ctoStream_t stream) {
    return cto_error_record(cto_stream_synchronize(stream));
}

ctoError_t ctoStreamQuery(ctoStream_t stream) { return cto_error_record(query(stream)); }

/* Resolves the stream for a call that answers through `result`. */
static ctoError_t prepare_answer(ctoStream_t *stream, const void *result) {
    return cto_error_record(result ? cto_stream_resolve(stream) : ctoErrorInvalidValue);
}

ctoError_t ctoStreamGetFlags(ctoStream_t stream, unsigned int *flags) {
    CTO_TRY(prepare_answer(&stream, flags));
    *flags = stream->flags;
    return ctoSuccess;
}

ctoError_t ctoStreamGetPriority(ctoStream_t stream, int *priority) {
    CTO_TRY(prepare_answer(&stream, priority));
    *priority = 0;
    return ctoSuccess;
}

ctoError_t ctoStreamGetDevice(ctoStream_t stream, int *device) {
    CTO_TRY(prepare_answer(&stream, device));
    *device = stream->device;
    return ctoSuccess;
}

ctoError_t ctoStreamGetId(ctoStream_t stream, unsigned long long *id) {
    CTO_TRY(prepare_answer(&stream, id));
    *id = stream->id;
    return ctoSuccess;
}

ctoError_t ctoStreamSetAttribute(ctoStream_t stream, ctoLaunchAttributeID attribute,
                                 const ctoLaunchAttributeValue *value) {
    CTO_TRY(prepare_answer(&stream, value));
    if (attribute == ctoLaunchAttributeAccessPolicyWindow)
        stream->hints.window = value->accessPolicyWindow;
    else if (attribute == ctoLaunchAttributeSynchronizationPolicy)
        stream->hints.synchronization = value->syncPolicy;
    else
        return cto_error_require(attribute == ctoLaunchAttributePriority);
    return ctoSuccess;
}

ctoError_t ctoStreamGetAttribute(ctoStream_t stream, ctoLaunchAttributeID attribute,
                                 ctoLaunchAttributeValue *value) {
    CTO_TRY(prepare_answer(&stream, value));
    switch (attribute) {
    case ctoLaunchAttributeAccessPolicyWindow:
        value->accessPolicyWindow = stream->hints.window;
        break;
    case ctoLaunchAttributeSynchronizationPolicy:
        value->syncPolicy = stream->hints.synchronization;
        break;
    case ctoLaunchAttributePriority: value->priority = 0; break;
    default: return cto_error_record(ctoErrorInvalidValue);
    }
    return ctoSuccess;
}

ctoError_t ctoStreamCopyAttributes(ctoStream_t target, ctoStream_t source) {
    CTO_TRY(cto_error_record(cto_stream_resolve(&target)));
    CTO_TRY(cto_error_record(cto_stream_resolve(&source)));
    target->hints = source->hints;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    if (leastPriority)
        *leastPriority = 0;
    if (greatestPriority)
        *greatestPriority = 0;
    return ctoSuccess;
}
