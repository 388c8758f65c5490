/* Keeps the streams that are being captured, each with the capture that it began or joined. The
 * streams of one capture add to one list, in the order of the calls, which respects every wait. */
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/memory.h"
#include "core/stream.h"
#include "graphs/graph.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct member {
    struct member *next;
    ctoStream_t stream;
    struct member *origin; /* the member that began the capture, and that holds what follows */
    ctoGraph_t graph;
    unsigned long long number;
    bool is_spoiled;
};

static struct {
    pthread_mutex_t lock;
    struct member *_Atomic members;
    unsigned long long count;
} captures = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Takes the lock, and finds the stream's member, if it has one. */
static struct member *lock_member(ctoStream_t stream) {
    bool is_resolved = cto_stream_resolve(&stream) == ctoSuccess;
    pthread_mutex_lock(&captures.lock);
    struct member *member = is_resolved ? captures.members : NULL;
    while (member && member->stream != stream)
        member = member->next;
    return member;
}

static ctoError_t unlock(ctoError_t status) {
    pthread_mutex_unlock(&captures.lock);
    return status;
}

/* Under the lock. With no `origin`, the member begins a capture into `graph`. */
static ctoError_t add_member(ctoStream_t stream, struct member *origin, ctoGraph_t graph) {
    struct member *member = malloc(sizeof *member);
    if (!member)
        return ctoErrorMemoryAllocation;
    *member = (struct member){captures.members, stream, origin ? origin : member, graph,
                              ++captures.count, false};
    captures.members = member;
    return ctoSuccess;
}

/* Under the lock. */
static void remove_members(struct member *origin) {
    struct member *kept = NULL;
    for (struct member *member = captures.members, *next; member; member = next) {
        next = member->next;
        if (member->origin != origin) {
            member->next = kept;
            kept = member;
        } else if (member != origin) {
            free(member);
        }
    }
    captures.members = kept;
    free(origin);
}

unsigned long long cto_capture_number(ctoStream_t stream) {
    if (!captures.members)
        return 0;
    const struct member *member = lock_member(stream);
    unsigned long long number = member ? member->origin->number : 0;
    unlock(ctoSuccess);
    return number;
}

bool cto_is_capturing(ctoStream_t stream) { return cto_capture_number(stream) != 0; }

ctoError_t cto_capture_join(ctoStream_t stream, unsigned long long number) {
    bool is_legacy = cto_stream_is_legacy(stream);
    CTO_TRY(cto_stream_resolve(&stream));
    const struct member *member = lock_member(stream);
    struct member *origin = captures.members;
    while (origin && origin->number != number)
        origin = origin->next;
    if (!origin)
        return unlock(cto_error_explain(ctoErrorInvalidValue,
                                        "the event was last recorded in a capture that has ended"));
    if (is_legacy || (member && member->origin != origin)) {
        origin->is_spoiled = true;
        return unlock(is_legacy ? ctoErrorStreamCaptureImplicit : ctoErrorStreamCaptureMerge);
    }
    return unlock(member ? ctoSuccess : add_member(stream, origin, NULL));
}

void cto_capture_leave(ctoStream_t stream) {
    if (!captures.members)
        return;
    struct member *member = lock_member(stream);
    ctoGraph_t abandoned = member ? member->graph : NULL;
    if (abandoned)
        remove_members(member);
    else if (member)
        member->stream = NULL;
    unlock(ctoSuccess);
    if (abandoned)
        ctoGraphDestroy(abandoned);
}

ctoError_t cto_capture_refuse(ctoStream_t stream, const char *what) {
    if (!captures.members)
        return ctoSuccess;
    struct member *member = lock_member(stream);
    if (!member)
        return unlock(ctoSuccess);
    member->origin->is_spoiled = true;
    cto_report("%s cannot be captured in a graph", what);
    return unlock(ctoErrorStreamCaptureUnsupported);
}

static ctoError_t append_last(ctoGraph_t graph, struct cto_task *task) {
    size_t count = graph->count;
    return cto_graph_append(graph, task, count ? &graph->nodes[count - 1] : NULL, count > 0, NULL);
}

/* Takes over the task, if `made` says that there is one. */
static ctoError_t add_task(ctoStream_t stream, ctoError_t made, struct cto_task *const *task) {
    struct member *member = lock_member(stream);
    if (member && !member->origin->is_spoiled) {
        ctoError_t status = made == ctoSuccess ? append_last(member->origin->graph, *task) : made;
        member->origin->is_spoiled = status != ctoSuccess;
        return unlock(status);
    }
    unlock(ctoSuccess);
    if (made == ctoSuccess)
        cto_task_release(*task);
    return ctoErrorStreamCaptureInvalidated;
}

ctoError_t cto_capture_as(ctoStream_t stream, enum ctoGraphNodeType type, cto_replay *replay,
                          const void *arguments, size_t size) {
    struct cto_task *task;
    const struct cto_task_kind kind = {type, replay, NULL};
    return add_task(stream, cto_task_create(kind, arguments, size, &task), &task);
}

ctoError_t cto_capture(ctoStream_t stream, cto_replay *replay, const void *arguments, size_t size) {
    return cto_capture_as(stream, ctoGraphNodeTypeKernel, replay, arguments, size);
}

ctoError_t cto_capture_allocation(ctoStream_t stream, size_t size, void **pointer) {
    struct cto_task *task;
    return add_task(stream, cto_task_for_allocation(size, pointer, &task), &task);
}

ctoError_t cto_capture_free(ctoStream_t stream, void *pointer) {
    struct cto_task *task;
    return add_task(stream, cto_task_for_free(pointer, &task), &task);
}

ctoError_t cto_capture_kernel(const void *stub, const struct cto_launch *launch,
                              const void *const *arguments) {
    struct ctoKernelNodeParams kernel = {(void *)stub,       launch->grid,
                                         launch->block,      (unsigned)launch->shared_bytes,
                                         (void **)arguments, NULL};
    struct cto_task *task;
    const ctoError_t made = cto_task_for_kernel(&kernel, &task);
    if (made == ctoSuccess)
        cto_task_set_cooperative(task, launch->is_cooperative);
    return add_task(launch->stream, made, &task);
}

ctoError_t cto_capture_host_function(ctoStream_t stream, ctoHostFn_t function, void *user_data) {
    struct cto_task *task;
    return add_task(
        stream, cto_task_for_host(&(struct ctoHostNodeParams){function, user_data}, &task), &task);
}

static void free_scratch(const void *arguments) { cto_memory_free(*(void *const *)arguments); }

ctoError_t cto_capture_scratch(ctoStream_t stream, size_t size, void **pointer) {
    void *memory;
    struct cto_task *task;
    CTO_TRY(cto_memory_allocate(CTO_MEMORY_DEVICE, size, &memory));
    const struct cto_task_kind kind = {ctoGraphNodeTypeEmpty, NULL, free_scratch};
    ctoError_t made = cto_task_create(kind, &memory, sizeof memory, &task);
    if (made != ctoSuccess)
        cto_memory_destroy(memory);
    CTO_TRY(add_task(stream, made, &task));
    *pointer = memory;
    return ctoSuccess;
}

/* The mode only says which unsafe calls CUDA should refuse meanwhile. Here they are all safe. */
static ctoError_t begin(ctoStream_t stream, enum ctoStreamCaptureMode mode) {
    ctoGraph_t graph;
    if ((unsigned)mode > ctoStreamCaptureModeRelaxed)
        return ctoErrorInvalidValue;
    if (cto_stream_is_legacy(stream))
        return cto_error_explain(ctoErrorStreamCaptureUnsupported,
                                 "the legacy default stream cannot be captured");
    CTO_TRY(cto_stream_resolve(&stream));
    CTO_TRY(ctoGraphCreate(&graph, 0));
    ctoError_t status =
        unlock(lock_member(stream) ? ctoErrorIllegalState : add_member(stream, NULL, graph));
    if (status != ctoSuccess)
        ctoGraphDestroy(graph);
    return status;
}

static ctoError_t end(ctoStream_t stream, ctoGraph_t *graph) {
    if (!graph)
        return ctoErrorInvalidValue;
    *graph = NULL;
    struct member *member = lock_member(stream);
    if (!member || member->origin != member)
        return unlock(member ? ctoErrorStreamCaptureUnmatched : ctoErrorIllegalState);
    struct member ended = *member;
    remove_members(member);
    unlock(ctoSuccess);
    if (ended.is_spoiled) {
        ctoGraphDestroy(ended.graph);
        return ctoErrorStreamCaptureInvalidated;
    }
    *graph = ended.graph;
    return ctoSuccess;
}

ctoError_t ctoStreamBeginCapture(ctoStream_t stream, enum ctoStreamCaptureMode mode) {
    return cto_error_record(begin(stream, mode));
}

ctoError_t ctoStreamEndCapture(ctoStream_t stream, ctoGraph_t *graph) {
    return cto_error_record(end(stream, graph));
}

ctoError_t ctoStreamGetCaptureInfo(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                   unsigned long long *id) {
    CTO_TRY(cto_error_require(status));
    const struct member *member = lock_member(stream);
    *status = !member                      ? ctoStreamCaptureStatusNone
              : member->origin->is_spoiled ? ctoStreamCaptureStatusInvalidated
                                           : ctoStreamCaptureStatusActive;
    if (member && id)
        *id = member->origin->number;
    return unlock(ctoSuccess);
}

ctoError_t ctoStreamIsCapturing(ctoStream_t stream, enum ctoStreamCaptureStatus *status) {
    return ctoStreamGetCaptureInfo(stream, status, NULL);
}

ctoError_t ctoThreadExchangeStreamCaptureMode(enum ctoStreamCaptureMode *mode) {
    static _Thread_local enum ctoStreamCaptureMode current;
    CTO_TRY(cto_error_require(mode && (unsigned)*mode <= ctoStreamCaptureModeRelaxed));
    enum ctoStreamCaptureMode previous = current;
    current = *mode;
    *mode = previous;
    return ctoSuccess;
}
