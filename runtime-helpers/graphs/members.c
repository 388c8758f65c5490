/* Keeps the streams that are being captured, each with the capture that it began or joined, and
 * with the nodes that its next node will follow. One lock covers all of them. */
#include "graphs/members.h"
#include "core/error.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdlib.h>

struct frontier {
    ctoGraphNode_t *nodes;
    const ctoGraphEdgeData *edges; /* all zero, in the same block */
    size_t count;
};

/* An event's mark is a member with no stream, whose frontier stays as it was. */
struct member {
    struct member *next;
    ctoStream_t stream;
    struct frontier frontier;
    unsigned long long number;
    struct member *origin; /* the member that began the capture, and that holds what follows */
    struct member *marks;
    ctoGraph_t graph;
    bool owns_graph, is_spoiled;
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

static size_t place_of(const struct frontier *frontier, ctoGraphNode_t node) {
    size_t place = 0;
    while (place < frontier->count && frontier->nodes[place] != node)
        place++;
    return place;
}

/* Adds the nodes, or puts them in place of the others. They may be the frontier's own array, which
 * programs read. There is always room for one. */
static ctoError_t update(struct frontier *frontier, const ctoGraphNode_t *nodes, size_t count,
                         bool keeps_others) {
    const size_t kept = keeps_others ? frontier->count : 0;
    const size_t room = kept + count + 1;
    struct frontier updated = {.nodes =
                                   calloc(room, sizeof(ctoGraphNode_t) + sizeof *updated.edges)};
    if (!updated.nodes)
        return ctoErrorMemoryAllocation;
    updated.edges = (const void *)(updated.nodes + room);
    for (size_t i = 0; i < kept + count; i++) {
        ctoGraphNode_t node = i < kept ? frontier->nodes[i] : nodes[i - kept];
        if (place_of(&updated, node) == updated.count)
            updated.nodes[updated.count++] = node;
    }
    free(frontier->nodes);
    *frontier = updated;
    return ctoSuccess;
}

/* Under the lock. With no `origin`, the member begins a capture; with no `stream`, it is a mark. */
static struct member *add_member(ctoStream_t stream, struct member *origin,
                                 const ctoGraphNode_t *after, size_t count) {
    struct member *member = calloc(1, sizeof *member);
    if (!member || update(&member->frontier, after, count, false) != ctoSuccess) {
        free(member);
        return NULL;
    }
    member->stream = stream;
    member->number = ++captures.count;
    member->origin = origin ? origin : member;
    if (origin && !stream) {
        member->next = origin->marks;
        origin->marks = member;
    } else {
        member->next = captures.members;
        captures.members = member;
    }
    return member;
}

static void destroy_member(struct member *member) {
    for (struct member *mark = member->marks, *next; mark; mark = next) {
        next = mark->next;
        free(mark->frontier.nodes);
        free(mark);
    }
    free(member->frontier.nodes);
    free(member);
}

/* Ends the capture and lets go of the lock. Gives its graph, or NULL if it is spoiled. */
static ctoGraph_t finish(struct member *origin) {
    const struct member ended = *origin;
    struct member *kept = NULL;
    for (struct member *member = captures.members, *next; member; member = next) {
        next = member->next;
        if (member->origin != origin) {
            member->next = kept;
            kept = member;
        } else if (member != origin) {
            destroy_member(member);
        }
    }
    captures.members = kept;
    destroy_member(origin);
    ended.graph->capture_count--;
    unlock(ctoSuccess);
    if (ended.is_spoiled && ended.owns_graph)
        ctoGraphDestroy(ended.graph);
    return ended.is_spoiled ? NULL : ended.graph;
}

bool cto_is_capturing(ctoStream_t stream) {
    if (!captures.members)
        return false;
    const bool is_member = lock_member(stream) != NULL;
    unlock(ctoSuccess);
    return is_member;
}

ctoError_t cto_capture_mark(ctoStream_t stream, unsigned long long *mark) {
    *mark = 0;
    if (!captures.members)
        return ctoSuccess;
    const struct member *member = lock_member(stream);
    if (!member)
        return unlock(ctoSuccess);
    member = add_member(NULL, member->origin, member->frontier.nodes, member->frontier.count);
    *mark = member ? member->number : 0;
    return unlock(member ? ctoSuccess : ctoErrorMemoryAllocation);
}

/* Under the lock. */
static const struct member *find_mark(unsigned long long number) {
    for (const struct member *member = captures.members; member; member = member->next)
        for (const struct member *mark = member->marks; mark; mark = mark->next)
            if (mark->number == number)
                return mark;
    return NULL;
}

ctoError_t cto_capture_join(ctoStream_t stream, unsigned long long mark) {
    bool is_legacy = cto_stream_is_legacy(stream);
    CTO_TRY(cto_stream_resolve(&stream));
    struct member *member = lock_member(stream);
    const struct member *marked = find_mark(mark);
    if (!marked)
        return unlock(cto_error_explain(ctoErrorInvalidValue,
                                        "the event was last recorded in a capture that has ended"));
    if (is_legacy || (member && member->origin != marked->origin)) {
        marked->origin->is_spoiled = true;
        return unlock(is_legacy ? ctoErrorStreamCaptureImplicit : ctoErrorStreamCaptureMerge);
    }
    if (!member && !(member = add_member(stream, marked->origin, NULL, 0)))
        return unlock(ctoErrorMemoryAllocation);
    return unlock(update(&member->frontier, marked->frontier.nodes, marked->frontier.count, true));
}

void cto_capture_leave(ctoStream_t stream) {
    if (!captures.members)
        return;
    struct member *member = lock_member(stream);
    if (member && member->origin == member) {
        member->is_spoiled = true;
        finish(member);
        return;
    }
    if (member)
        member->stream = NULL;
    unlock(ctoSuccess);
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

static ctoError_t append(struct member *member, struct cto_task *task) {
    struct frontier *frontier = &member->frontier;
    CTO_TRY(cto_graph_append(member->origin->graph, task, frontier->nodes, frontier->count,
                             frontier->nodes));
    frontier->count = 1;
    return ctoSuccess;
}

ctoError_t cto_capture_add(ctoStream_t stream, ctoError_t made, struct cto_task *const *task) {
    struct member *member = lock_member(stream);
    if (member && !member->origin->is_spoiled) {
        ctoError_t status = made == ctoSuccess ? append(member, *task) : made;
        member->origin->is_spoiled = status != ctoSuccess;
        return unlock(status);
    }
    unlock(ctoSuccess);
    if (made == ctoSuccess)
        cto_task_release(*task);
    return ctoErrorStreamCaptureInvalidated;
}

static void drop(struct frontier *frontier, ctoGraphNode_t node) {
    const size_t place = place_of(frontier, node);
    if (place < frontier->count)
        frontier->nodes[place] = frontier->nodes[--frontier->count];
}

void cto_capture_forget(ctoGraphNode_t node) {
    pthread_mutex_lock(&captures.lock);
    for (struct member *member = captures.members; member; member = member->next) {
        drop(&member->frontier, node);
        for (struct member *mark = member->marks; mark; mark = mark->next)
            drop(&mark->frontier, node);
    }
    unlock(ctoSuccess);
}

/* The mode only says which unsafe calls CUDA should refuse meanwhile. Here they are all safe. */
static ctoError_t begin(ctoStream_t stream, enum ctoStreamCaptureMode mode, ctoGraph_t graph,
                        bool owns_graph, const ctoGraphNode_t *after, size_t count) {
    if ((unsigned)mode > ctoStreamCaptureModeRelaxed)
        return ctoErrorInvalidValue;
    if (cto_stream_is_legacy(stream))
        return cto_error_explain(ctoErrorStreamCaptureUnsupported,
                                 "the legacy default stream cannot be captured");
    CTO_TRY(cto_stream_resolve(&stream));
    if (lock_member(stream))
        return unlock(ctoErrorIllegalState);
    struct member *origin = add_member(stream, NULL, after, count);
    if (!origin)
        return unlock(ctoErrorMemoryAllocation);
    cto_recorder = &cto_graph_recorder;
    origin->graph = graph;
    origin->owns_graph = owns_graph;
    graph->capture_count++;
    return unlock(ctoSuccess);
}

ctoError_t ctoStreamBeginCapture(ctoStream_t stream, enum ctoStreamCaptureMode mode) {
    ctoGraph_t graph;
    CTO_TRY(ctoGraphCreate(&graph, 0));
    const ctoError_t status = begin(stream, mode, graph, true, NULL, 0);
    if (status != ctoSuccess)
        ctoGraphDestroy(graph);
    return cto_error_record(status);
}

ctoError_t ctoStreamBeginCaptureToGraph(ctoStream_t stream, ctoGraph_t graph,
                                        const ctoGraphNode_t *after,
                                        const ctoGraphEdgeData *edgeData, size_t count,
                                        enum ctoStreamCaptureMode mode) {
    CTO_TRY(cto_error_require(cto_graph_has_nodes(graph, after, count)));
    CTO_TRY(cto_graph_check_edges(edgeData, count));
    return cto_error_record(begin(stream, mode, graph, false, after, count));
}

ctoError_t ctoStreamEndCapture(ctoStream_t stream, ctoGraph_t *graph) {
    if (graph)
        *graph = NULL;
    struct member *member = lock_member(stream);
    if (!member || member->origin != member)
        return cto_error_record(
            unlock(member ? ctoErrorStreamCaptureUnmatched : ctoErrorIllegalState));
    /* A program that gave the graph need not take it back. */
    if (!graph && member->owns_graph)
        return cto_error_record(unlock(ctoErrorInvalidValue));
    ctoGraph_t captured = finish(member);
    if (graph)
        *graph = captured;
    return cto_error_record(captured ? ctoSuccess : ctoErrorStreamCaptureInvalidated);
}

ctoError_t ctoStreamUpdateCaptureDependencies(ctoStream_t stream, ctoGraphNode_t *nodes,
                                              const ctoGraphEdgeData *edgeData, size_t count,
                                              unsigned int flags) {
    CTO_TRY(cto_error_require(flags <= ctoStreamSetCaptureDependencies));
    CTO_TRY(cto_graph_check_edges(edgeData, count));
    struct member *member = lock_member(stream);
    return cto_error_record(unlock(
        !member                      ? ctoErrorIllegalState
        : member->origin->is_spoiled ? ctoErrorStreamCaptureInvalidated
        : !cto_graph_has_nodes(member->origin->graph, nodes, count)
            ? ctoErrorInvalidValue
            : update(&member->frontier, nodes, count, flags == ctoStreamAddCaptureDependencies)));
}

ctoError_t ctoStreamGetCaptureInfo_v3(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                      unsigned long long *id, ctoGraph_t *graph,
                                      const ctoGraphNode_t **after,
                                      const ctoGraphEdgeData **edgeData, size_t *count) {
    CTO_TRY(cto_error_require(status && (after || !edgeData)));
    const struct member *member = lock_member(stream);
    *status = !member                      ? ctoStreamCaptureStatusNone
              : member->origin->is_spoiled ? ctoStreamCaptureStatusInvalidated
                                           : ctoStreamCaptureStatusActive;
    if (member && id)
        *id = member->origin->number;
    if (graph)
        *graph = member ? member->origin->graph : NULL;
    if (after)
        *after = member ? member->frontier.nodes : NULL;
    if (count)
        *count = member ? member->frontier.count : 0;
    if (edgeData)
        *edgeData = member ? member->frontier.edges : NULL;
    return unlock(ctoSuccess);
}

ctoError_t ctoStreamGetCaptureInfo_v2(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                      unsigned long long *id, ctoGraph_t *graph,
                                      const ctoGraphNode_t **after, size_t *count) {
    return ctoStreamGetCaptureInfo_v3(stream, status, id, graph, after, NULL, count);
}

ctoError_t(ctoStreamGetCaptureInfo)(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                    unsigned long long *id) {
    return ctoStreamGetCaptureInfo_v2(stream, status, id, NULL, NULL, NULL);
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
