/* Graphs as wholes: their copies and launches. A launch queues the nodes one after
 * another on its stream, so branches do not overlap.
 *
 * As in CUDA, one graph is not for several threads to change at once. */
#include "graphs/graph.h"
#include "core/context.h"
#include "core/error.h"
#include "core/event.h"
#include "core/kernels/launch.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <stdlib.h>

ctoError_t cto_graph_follow(ctoGraphNode_t node, size_t earlier) {
    size_t *after = realloc(node->after, (node->after_count + 1) * sizeof *after);
    if (!after)
        return ctoErrorMemoryAllocation;
    node->after = after;
    after[node->after_count++] = earlier;
    return ctoSuccess;
}

static bool make_room(ctoGraph_t graph) {
    if (graph->count < graph->capacity)
        return true;
    size_t capacity = 2 * graph->capacity + 8;
    ctoGraphNode_t *nodes = realloc(graph->nodes, capacity * sizeof(ctoGraphNode_t));
    if (!nodes)
        return false;
    graph->nodes = nodes;
    graph->capacity = capacity;
    return true;
}

ctoError_t cto_graph_append(ctoGraph_t graph, struct cto_task *task, const ctoGraphNode_t *after,
                            size_t count, ctoGraphNode_t *node) {
    ctoGraphNode_t added = malloc(sizeof *added);
    size_t *indices = malloc((count + 1) * sizeof *indices);
    /* `after` may point into the array that is about to move. */
    for (size_t i = 0; indices && i < count; i++)
        indices[i] = after[i]->index;
    if (!added || !indices || !make_room(graph)) {
        free(added);
        free(indices);
        cto_task_release(task);
        return ctoErrorMemoryAllocation;
    }
    *added = (struct ctoGraphNode_st){graph, graph->count, NULL, task, indices, count};
    graph->nodes[graph->count++] = added;
    if (node)
        *node = added;
    return ctoSuccess;
}

static ctoError_t append_copy(ctoGraph_t graph, ctoGraphNode_t original) {
    CTO_TRY(cto_graph_append(graph, cto_task_retain(original->task), NULL, 0, NULL));
    graph->nodes[graph->count - 1]->original = original;
    return ctoSuccess;
}

ctoGraphNode_t cto_graph_find_copy(ctoGraph_t graph, ctoGraphNode_t original) {
    for (size_t i = 0; graph && original && i < graph->count; i++)
        if (graph->nodes[i]->original == original)
            return graph->nodes[i];
    return NULL;
}

ctoError_t ctoGraphCreate(ctoGraph_t *graph, unsigned int flags) {
    CTO_TRY(cto_error_require(graph && flags == 0));
    *graph = calloc(1, sizeof **graph);
    return cto_error_record(*graph ? ctoSuccess : ctoErrorMemoryAllocation);
}

bool cto_graph_has_nodes(ctoGraph_t graph, const ctoGraphNode_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!nodes || !nodes[i] || nodes[i]->graph != graph)
            return false;
    return graph != NULL;
}

void cto_graph_free_node(ctoGraphNode_t node) {
    cto_task_release(node->task);
    free(node->after);
    free(node);
}

ctoError_t ctoGraphDestroy(ctoGraph_t graph) {
    CTO_TRY(cto_error_require(graph));
    if (graph->capture_count > 0)
        return cto_error_record(ctoErrorIllegalState);
    for (size_t i = 0; i < graph->count; i++)
        cto_graph_free_node(graph->nodes[i]);
    if (graph->last_launch)
        ctoEventDestroy(graph->last_launch);
    free(graph->nodes);
    free(graph);
    return ctoSuccess;
}

static ctoError_t copy_with_dependencies(ctoGraph_t copy, ctoGraph_t graph) {
    for (size_t i = 0; i < graph->count; i++) {
        CTO_TRY(append_copy(copy, graph->nodes[i]));
        for (size_t j = 0; j < graph->nodes[i]->after_count; j++)
            CTO_TRY(cto_graph_follow(copy->nodes[i], graph->nodes[i]->after[j]));
    }
    return ctoSuccess;
}

static bool is_ready(ctoGraphNode_t node, const bool *is_copied) {
    for (size_t i = 0; i < node->after_count; i++)
        if (!is_copied[node->after[i]])
            return false;
    return !is_copied[node->index];
}

/* One pass is enough unless a node was made to follow a later one. */
static ctoError_t copy_in_order(ctoGraph_t copy, ctoGraph_t graph) {
    bool *is_copied = calloc(graph->count + 1, sizeof *is_copied);
    ctoError_t status = is_copied ? ctoSuccess : ctoErrorMemoryAllocation;
    while (status == ctoSuccess && copy->count < graph->count) {
        size_t count_before = copy->count;
        for (size_t i = 0; i < graph->count && status == ctoSuccess; i++) {
            if (!is_ready(graph->nodes[i], is_copied))
                continue;
            is_copied[i] = true;
            status = append_copy(copy, graph->nodes[i]);
        }
        if (status == ctoSuccess && copy->count == count_before)
            status = cto_error_explain(ctoErrorInvalidValue, "the graph has a cycle");
    }
    free(is_copied);
    return status;
}

static ctoError_t make_copy(ctoGraph_t *copy, ctoGraph_t graph,
                            ctoError_t (*fill)(ctoGraph_t copy, ctoGraph_t graph)) {
    CTO_TRY(cto_error_require(graph));
    CTO_TRY(ctoGraphCreate(copy, 0));
    ctoError_t status = fill(*copy, graph);
    if (status != ctoSuccess)
        ctoGraphDestroy(*copy);
    return cto_error_record(status);
}

ctoError_t ctoGraphClone(ctoGraph_t *clone, ctoGraph_t original) {
    return make_copy(clone, original, copy_with_dependencies);
}

ctoError_t ctoGraphNodeFindInClone(ctoGraphNode_t *node, ctoGraphNode_t original,
                                   ctoGraph_t clone) {
    return cto_error_require(node && (*node = cto_graph_find_copy(clone, original)));
}

/* A launch always takes over what an earlier one left allocated, and there are no priorities. */
ctoError_t ctoGraphInstantiateWithFlags(ctoGraphExec_t *exec, ctoGraph_t graph,
                                        unsigned long long flags) {
    const unsigned long long known =
        ctoGraphInstantiateFlagAutoFreeOnLaunch | ctoGraphInstantiateFlagUseNodePriority;
    ctoGraph_t copy;
    CTO_TRY(cto_error_require(exec && !(flags & ~known)));
    CTO_TRY(make_copy(&copy, graph, copy_in_order));
    *exec = (ctoGraphExec_t)copy;
    return ctoSuccess;
}

ctoError_t ctoGraphInstantiate(ctoGraphExec_t *exec, ctoGraph_t graph, unsigned long long flags) {
    return ctoGraphInstantiateWithFlags(exec, graph, flags);
}

/* The nodes keep standing for those of the graph that was instantiated. */
ctoError_t ctoGraphExecUpdate(ctoGraphExec_t exec, ctoGraph_t graph,
                              ctoGraphExecUpdateResultInfo *info) {
    ctoGraph_t old = cto_graph_of(exec), new;
    CTO_TRY(cto_error_require(exec && info));
    CTO_TRY(make_copy(&new, graph, copy_in_order));
    bool fits = new->count == old->count;
    *info = (ctoGraphExecUpdateResultInfo){.result = fits ? ctoGraphExecUpdateSuccess
                                                          : ctoGraphExecUpdateErrorTopologyChanged};
    for (size_t i = 0; fits && i < old->count; i++) {
        cto_task_release(old->nodes[i]->task);
        old->nodes[i]->task = cto_task_retain(new->nodes[i]->task);
    }
    ctoGraphDestroy(new);
    return cto_error_record(fits ? ctoSuccess : ctoErrorGraphExecUpdateFailure);
}

/* Kernels are built when their nodes are made, so nothing is left to prepare. */
ctoError_t ctoGraphUpload(ctoGraphExec_t exec, ctoStream_t stream) {
    CTO_TRY(cto_error_require(exec));
    return cto_error_record(cto_stream_resolve(&stream));
}

static ctoError_t make_follow(ctoStream_t follower, ctoStream_t leader) {
    CTO_ON_DEVICE(cto_stream_device(leader));
    ctoEvent_t event;
    CTO_TRY(ctoEventCreateWithFlags(&event, ctoEventDisableTiming));
    ctoError_t status = ctoEventRecord(event, leader);
    if (status == ctoSuccess)
        status = ctoStreamWaitEvent(follower, event, ctoEventWaitDefault);
    ctoEventDestroy(event);
    return status;
}

static ctoError_t replay_beside(const struct cto_task *task, ctoStream_t own, ctoStream_t stream) {
    CTO_TRY(make_follow(own, stream));
    CTO_TRY(task->kind.replay(task->arguments, own));
    return make_follow(stream, own);
}

/* A task that is bound to another device gets a stream there. */
static ctoError_t replay(const struct cto_task *task, ctoStream_t stream) {
    const enum ctoGraphNodeType type = task->kind.type;
    if (task->device == cto_current_device() ||
        (type != ctoGraphNodeTypeKernel && type != ctoGraphNodeTypeEventRecord))
        return task->kind.replay(task->arguments, stream);
    CTO_TRY(cto_stream_resolve(&stream));
    CTO_ON_DEVICE(task->device);
    ctoStream_t own;
    CTO_TRY(ctoStreamCreateWithFlags(&own, ctoStreamNonBlocking));
    const ctoError_t status = replay_beside(task, own, stream);
    ctoStreamDestroy(own);
    return status;
}

/* Queues the node of this index, or a chain that starts there, and moves past what it queued. */
static ctoError_t replay_next(ctoGraph_t graph, size_t *index, struct cto_chains *chains,
                              ctoStream_t stream) {
    const struct ctoKernelNodeParams *launches[CTO_MOST_LINKS];
    size_t count = 0, queued;
    for (; count < CTO_MOST_LINKS && *index + count < graph->count; count++) {
        const struct cto_task *task = graph->nodes[*index + count]->task;
        launches[count] = cto_task_kernel(task);
        if (!launches[count] || cto_task_is_cooperative(task) ||
            task->device != cto_current_device())
            break;
    }
    CTO_TRY(cto_launch_chain(chains, launches, count, stream, &queued));
    const struct cto_task *task = graph->nodes[*index]->task;
    *index += queued ? queued : 1;
    return queued || !task->kind.replay ? ctoSuccess : replay(task, stream);
}

ctoError_t cto_graph_replay(ctoGraph_t graph, ctoStream_t stream) {
    struct cto_chains chains = {.links = graph->count};
    ctoError_t status = ctoSuccess;
    for (size_t index = 0; index < graph->count && status == ctoSuccess;)
        status = replay_next(graph, &index, &chains, stream);
    cto_scratch_release(stream, chains.counts);
    return status;
}

/* As in CUDA, a launch follows the graph's earlier ones, whatever their streams. */
static ctoError_t launch(ctoGraph_t graph, ctoStream_t stream) {
    unsigned long long id;
    CTO_TRY(cto_capture_refuse(stream, "the launch of a graph"));
    CTO_TRY(ctoStreamGetId(stream, &id));
    CTO_ON_DEVICE(cto_stream_device(stream));
    if (graph->last_launch && graph->last_stream != id)
        CTO_TRY(ctoStreamWaitEvent(stream, graph->last_launch, ctoEventWaitDefault));
    if (graph->last_launch && cto_event_device(graph->last_launch) != cto_current_device()) {
        ctoEventDestroy(graph->last_launch);
        graph->last_launch = NULL;
    }
    if (!graph->last_launch)
        CTO_TRY(ctoEventCreateWithFlags(&graph->last_launch, ctoEventDisableTiming));
    CTO_TRY(cto_graph_replay(graph, stream));
    graph->last_stream = id;
    return ctoEventRecord(graph->last_launch, stream);
}

ctoError_t ctoGraphLaunch(ctoGraphExec_t exec, ctoStream_t stream) {
    return cto_error_record(exec ? launch(cto_graph_of(exec), stream) : ctoErrorInvalidValue);
}

ctoError_t ctoGraphExecDestroy(ctoGraphExec_t exec) { return ctoGraphDestroy(cto_graph_of(exec)); }
