/* Building graphs, and launching them. A launch queues the nodes one after another on its stream,
 * which satisfies every dependency; branches do not overlap. An executable graph is a copy.
 *
 * As in CUDA, one graph is not for several threads to change at once. */
#include "graphs/graph.h"
#include "core/error.h"
#include "core/stream.h"

#include <stdlib.h>

struct ctoGraphNode_st {
    struct ctoGraphNode_st *next;
    ctoGraph_t graph;
    ctoGraphNode_t original; /* of which this is a copy; only compared, since it may be gone */
    struct cto_task *task;
};

struct ctoGraph_st {
    ctoGraphNode_t first, last;
    size_t count;
};

struct ctoGraphExec_st {
    struct ctoGraph_st graph;
};

static ctoError_t require(bool condition) {
    return cto_error_record(condition ? ctoSuccess : ctoErrorInvalidValue);
}

ctoError_t cto_graph_append(ctoGraph_t graph, struct cto_task *task, ctoGraphNode_t *node) {
    ctoGraphNode_t added = malloc(sizeof *added);
    if (!added) {
        cto_task_release(task);
        return ctoErrorMemoryAllocation;
    }
    *added = (struct ctoGraphNode_st){.graph = graph, .task = task};
    *(graph->last ? &graph->last->next : &graph->first) = added;
    graph->last = added;
    graph->count++;
    if (node)
        *node = added;
    return ctoSuccess;
}

static void replace_task(ctoGraphNode_t node, struct cto_task *task) {
    cto_task_release(node->task);
    node->task = task;
}

ctoError_t ctoGraphCreate(ctoGraph_t *graph, unsigned int flags) {
    CTO_TRY(require(graph && flags == 0));
    *graph = calloc(1, sizeof **graph);
    return cto_error_record(*graph ? ctoSuccess : ctoErrorMemoryAllocation);
}

ctoError_t ctoGraphDestroy(ctoGraph_t graph) {
    CTO_TRY(require(graph));
    for (ctoGraphNode_t node = graph->first, next; node; node = next) {
        next = node->next;
        cto_task_release(node->task);
        free(node);
    }
    free(graph);
    return ctoSuccess;
}

ctoError_t ctoGraphClone(ctoGraph_t *clone, ctoGraph_t original) {
    CTO_TRY(require(original));
    CTO_TRY(ctoGraphCreate(clone, 0));
    for (ctoGraphNode_t node = original->first; node; node = node->next) {
        ctoError_t status = cto_graph_append(*clone, cto_task_retain(node->task), NULL);
        if (status != ctoSuccess) {
            ctoGraphDestroy(*clone);
            return cto_error_record(status);
        }
        (*clone)->last->original = node;
    }
    return ctoSuccess;
}

ctoError_t ctoGraphGetNodes(ctoGraph_t graph, ctoGraphNode_t *nodes, size_t *count) {
    CTO_TRY(require(graph && count));
    ctoGraphNode_t node = graph->first;
    for (size_t i = 0; nodes && i < *count; i++) {
        nodes[i] = node;
        node = node ? node->next : NULL;
    }
    if (!nodes || *count > graph->count)
        *count = graph->count;
    return ctoSuccess;
}

/* Takes over the task, if `made` says that there is one. */
static ctoError_t add_node(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                           size_t count, ctoError_t made, struct cto_task *const *task) {
    CTO_TRY(cto_error_record(made));
    bool is_valid = node && graph && (after || count == 0);
    for (size_t i = 0; is_valid && i < count; i++)
        is_valid = after[i] && after[i]->graph == graph;
    if (is_valid)
        return cto_error_record(cto_graph_append(graph, *task, node));
    cto_task_release(*task);
    return cto_error_record(ctoErrorInvalidValue);
}

ctoError_t ctoGraphAddEmptyNode(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                                size_t count) {
    struct cto_task *none = NULL;
    return add_node(node, graph, after, count, ctoSuccess, &none);
}

ctoError_t ctoGraphAddKernelNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                 const ctoGraphNode_t *after, size_t count,
                                 const struct ctoKernelNodeParams *parameters) {
    struct cto_task *task;
    return add_node(node, graph, after, count, cto_task_for_kernel(parameters, &task), &task);
}

ctoError_t ctoGraphAddMemcpyNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                 const ctoGraphNode_t *after, size_t count,
                                 const struct ctoMemcpy3DParms *parameters) {
    struct cto_task *task;
    return add_node(node, graph, after, count, cto_task_for_copy(parameters, &task), &task);
}

ctoError_t ctoGraphAddMemsetNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                 const ctoGraphNode_t *after, size_t count,
                                 const struct ctoMemsetParams *parameters) {
    struct cto_task *task;
    return add_node(node, graph, after, count, cto_task_for_fill(parameters, &task), &task);
}

ctoError_t ctoGraphAddHostNode(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                               size_t count, const struct ctoHostNodeParams *parameters) {
    struct cto_task *task;
    return add_node(node, graph, after, count, cto_task_for_host(parameters, &task), &task);
}

ctoError_t ctoGraphAddMemcpyNode1D(ctoGraphNode_t *node, ctoGraph_t graph,
                                   const ctoGraphNode_t *after, size_t count, void *dst,
                                   const void *src, size_t size, enum ctoMemcpyKind kind) {
    struct ctoMemcpy3DParms copy = {.srcPtr = {(void *)src, size, size, 1},
                                    .dstPtr = {dst, size, size, 1},
                                    .extent = {size, 1, 1},
                                    .kind = kind};
    return ctoGraphAddMemcpyNode(node, graph, after, count, &copy);
}

ctoError_t ctoGraphKernelNodeSetParams(ctoGraphNode_t node,
                                       const struct ctoKernelNodeParams *parameters) {
    struct cto_task *task;
    CTO_TRY(require(node));
    CTO_TRY(cto_error_record(cto_task_for_kernel(parameters, &task)));
    replace_task(node, task);
    return ctoSuccess;
}

/* The flags are about memory nodes, launches from the device and priorities. None exists here. */
ctoError_t ctoGraphInstantiateWithFlags(ctoGraphExec_t *exec, ctoGraph_t graph,
                                        unsigned long long flags) {
    ctoGraph_t copy;
    CTO_TRY(require(exec && flags == 0));
    CTO_TRY(ctoGraphClone(&copy, graph));
    *exec = (ctoGraphExec_t)copy;
    return ctoSuccess;
}

ctoError_t ctoGraphInstantiate(ctoGraphExec_t *exec, ctoGraph_t graph, unsigned long long flags) {
    return ctoGraphInstantiateWithFlags(exec, graph, flags);
}

ctoError_t ctoGraphExecUpdate(ctoGraphExec_t exec, ctoGraph_t graph,
                              ctoGraphExecUpdateResultInfo *info) {
    CTO_TRY(require(exec && graph && info));
    bool fits = graph->count == exec->graph.count;
    *info = (ctoGraphExecUpdateResultInfo){.result = fits ? ctoGraphExecUpdateSuccess
                                                          : ctoGraphExecUpdateErrorTopologyChanged};
    if (!fits)
        return cto_error_record(ctoErrorGraphExecUpdateFailure);
    for (ctoGraphNode_t from = graph->first, to = exec->graph.first; from;
         from = from->next, to = to->next)
        replace_task(to, cto_task_retain(from->task));
    return ctoSuccess;
}

ctoError_t ctoGraphExecKernelNodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,
                                           const struct ctoKernelNodeParams *parameters) {
    CTO_TRY(require(exec));
    ctoGraphNode_t copy = exec->graph.first;
    while (copy && copy->original != node)
        copy = copy->next;
    return ctoGraphKernelNodeSetParams(copy, parameters);
}

/* Kernels are built when their nodes are made, so nothing is left to prepare. */
ctoError_t ctoGraphUpload(ctoGraphExec_t exec, ctoStream_t stream) {
    CTO_TRY(require(exec));
    return cto_error_record(cto_stream_resolve(&stream));
}

ctoError_t ctoGraphLaunch(ctoGraphExec_t exec, ctoStream_t stream) {
    CTO_TRY(require(exec));
    CTO_TRY(cto_error_record(cto_capture_refuse(stream, "the launch of a graph")));
    for (ctoGraphNode_t node = exec->graph.first; node; node = node->next)
        CTO_TRY(cto_error_record(cto_task_run(node->task, stream)));
    return ctoSuccess;
}

ctoError_t ctoGraphExecDestroy(ctoGraphExec_t exec) { return ctoGraphDestroy((ctoGraph_t)exec); }
