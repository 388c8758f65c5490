/* The calls that add a node of each type, and that read or change its parameters. A change gives
 * the node a new task, so copies of the graph keep the old one. */
#include "core/context.h"
#include "core/error.h"
#include "core/kernels/function.h"
#include "core/pool.h"
#include "graphs/graph.h"

#include <string.h>

/* Takes over the task, if `made` says that there is one. */
static ctoError_t add(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                      size_t count, ctoError_t made, struct cto_task *const *task) {
    CTO_TRY(cto_error_record(made));
    if (node && cto_graph_has_nodes(graph, after, count))
        return cto_error_record(cto_graph_append(graph, *task, after, count, node));
    cto_task_release(*task);
    return cto_error_record(ctoErrorInvalidValue);
}

/* Takes over the task in the same way. */
static ctoError_t change(ctoGraphNode_t node, ctoError_t made, struct cto_task *const *task) {
    CTO_TRY(cto_error_record(made));
    bool is_valid = node && node->task->kind.type == (*task)->kind.type;
    if (is_valid && cto_task_is_cooperative(node->task))
        cto_task_set_cooperative(*task, true);
    cto_task_release(is_valid ? node->task : *task);
    if (is_valid)
        node->task = *task;
    return cto_error_require(is_valid);
}

/* Defines the three calls of a type of node whose parameters are one structure. */
#define DEFINE_NODE(Type, Parameters, make_task)                                            \
    ctoError_t ctoGraphAdd##Type##Node(ctoGraphNode_t *node, ctoGraph_t graph,              \
                                       const ctoGraphNode_t *after, size_t count,           \
                                       const struct Parameters *parameters) {               \
        struct cto_task *task;                                                              \
        return add(node, graph, after, count, make_task(parameters, &task), &task);         \
    }                                                                                       \
    ctoError_t ctoGraph##Type##NodeSetParams(ctoGraphNode_t node,                           \
                                             const struct Parameters *parameters) {         \
        struct cto_task *task;                                                              \
        return change(node, make_task(parameters, &task), &task);                           \
    }                                                                                       \
    ctoError_t ctoGraphExec##Type##NodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,  \
                                                 const struct Parameters *parameters) {     \
        return ctoGraph##Type##NodeSetParams(cto_graph_find_copy(cto_graph_of(exec), node), \
                                             parameters);                                   \
    }

DEFINE_NODE(Kernel, ctoKernelNodeParams, cto_task_for_kernel)
DEFINE_NODE(Memcpy, ctoMemcpy3DParms, cto_task_for_copy)
DEFINE_NODE(Memset, ctoMemsetParams, cto_task_for_fill)
DEFINE_NODE(Host, ctoHostNodeParams, cto_task_for_host)

static struct ctoMemcpy3DParms linear_copy(void *dst, const void *src, size_t size,
                                           enum ctoMemcpyKind kind) {
    return (struct ctoMemcpy3DParms){.srcPtr = {(void *)src, size, size, 1},
                                     .dstPtr = {dst, size, size, 1},
                                     .extent = {size, 1, 1},
                                     .kind = kind};
}

ctoError_t ctoGraphAddMemcpyNode1D(ctoGraphNode_t *node, ctoGraph_t graph,
                                   const ctoGraphNode_t *after, size_t count, void *dst,
                                   const void *src, size_t size, enum ctoMemcpyKind kind) {
    struct ctoMemcpy3DParms copy = linear_copy(dst, src, size, kind);
    return ctoGraphAddMemcpyNode(node, graph, after, count, &copy);
}

ctoError_t ctoGraphMemcpyNodeSetParams1D(ctoGraphNode_t node, void *dst, const void *src,
                                         size_t size, enum ctoMemcpyKind kind) {
    struct ctoMemcpy3DParms copy = linear_copy(dst, src, size, kind);
    return ctoGraphMemcpyNodeSetParams(node, &copy);
}

ctoError_t ctoGraphExecMemcpyNodeSetParams1D(ctoGraphExec_t exec, ctoGraphNode_t node, void *dst,
                                             const void *src, size_t size,
                                             enum ctoMemcpyKind kind) {
    struct ctoMemcpy3DParms copy = linear_copy(dst, src, size, kind);
    return ctoGraphExecMemcpyNodeSetParams(exec, node, &copy);
}

ctoError_t ctoGraphAddEmptyNode(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                                size_t count) {
    struct cto_task *task;
    const struct cto_task_kind empty = {.type = ctoGraphNodeTypeEmpty};
    return add(node, graph, after, count, cto_task_create(empty, NULL, 0, &task), &task);
}

ctoError_t ctoGraphAddChildGraphNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                     const ctoGraphNode_t *after, size_t count, ctoGraph_t child) {
    struct cto_task *task;
    return add(node, graph, after, count, cto_task_for_graph(child, &task), &task);
}

ctoError_t ctoGraphAddEventRecordNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                      const ctoGraphNode_t *after, size_t count, ctoEvent_t event) {
    struct cto_task *task;
    return add(node, graph, after, count,
               cto_task_for_event(ctoGraphNodeTypeEventRecord, event, &task), &task);
}

ctoError_t ctoGraphAddEventWaitNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                    const ctoGraphNode_t *after, size_t count, ctoEvent_t event) {
    struct cto_task *task;
    return add(node, graph, after, count,
               cto_task_for_event(ctoGraphNodeTypeWaitEvent, event, &task), &task);
}

ctoError_t ctoGraphAddMemAllocNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                   const ctoGraphNode_t *after, size_t count,
                                   struct ctoMemAllocNodeParams *parameters) {
    struct cto_task *task;
    CTO_TRY(cto_error_require(parameters));
    CTO_TRY(cto_error_record(cto_pool_check_properties(&parameters->poolProps)));
    CTO_ON_DEVICE(parameters->poolProps.location.id);
    return add(node, graph, after, count,
               cto_task_for_allocation(parameters->bytesize, &parameters->dptr, &task), &task);
}

ctoError_t ctoGraphAddMemFreeNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                  const ctoGraphNode_t *after, size_t count, void *pointer) {
    struct cto_task *task;
    return add(node, graph, after, count, cto_task_for_free(pointer, &task), &task);
}

ctoError_t ctoGraphNodeGetType(ctoGraphNode_t node, enum ctoGraphNodeType *type) {
    CTO_TRY(cto_error_require(node && type));
    *type = node->task->kind.type;
    return ctoSuccess;
}

/* As in CUDA, the kernels of a library are not the program's to read. */
ctoError_t ctoGraphKernelNodeGetParams(ctoGraphNode_t node,
                                       struct ctoKernelNodeParams *parameters) {
    CTO_TRY(
        cto_error_require(node && parameters && node->task->kind.type == ctoGraphNodeTypeKernel));
    const struct ctoKernelNodeParams *kept = cto_task_kernel(node->task);
    if (!kept)
        return cto_error_record(ctoErrorInvalidDeviceFunction);
    *parameters = *kept;
    return ctoSuccess;
}

/* The task of each of these types keeps just the parameters. */
static ctoError_t get(ctoGraphNode_t node, enum ctoGraphNodeType type, void *parameters,
                      size_t size) {
    CTO_TRY(cto_error_require(node && parameters && node->task->kind.type == type));
    memcpy(parameters, node->task->arguments, size);
    return ctoSuccess;
}

ctoError_t ctoGraphMemcpyNodeGetParams(ctoGraphNode_t node, struct ctoMemcpy3DParms *parameters) {
    return get(node, ctoGraphNodeTypeMemcpy, parameters, sizeof *parameters);
}

ctoError_t ctoGraphMemsetNodeGetParams(ctoGraphNode_t node, struct ctoMemsetParams *parameters) {
    return get(node, ctoGraphNodeTypeMemset, parameters, sizeof *parameters);
}

ctoError_t ctoGraphHostNodeGetParams(ctoGraphNode_t node, struct ctoHostNodeParams *parameters) {
    return get(node, ctoGraphNodeTypeHost, parameters, sizeof *parameters);
}

ctoError_t ctoGraphEventRecordNodeGetEvent(ctoGraphNode_t node, ctoEvent_t *event) {
    return get(node, ctoGraphNodeTypeEventRecord, event, sizeof(ctoEvent_t));
}

ctoError_t ctoGraphEventRecordNodeSetEvent(ctoGraphNode_t node, ctoEvent_t event) {
    struct cto_task *task;
    return change(node, cto_task_for_event(ctoGraphNodeTypeEventRecord, event, &task), &task);
}

ctoError_t ctoGraphExecEventRecordNodeSetEvent(ctoGraphExec_t exec, ctoGraphNode_t node,
                                               ctoEvent_t event) {
    return ctoGraphEventRecordNodeSetEvent(cto_graph_find_copy(cto_graph_of(exec), node), event);
}

ctoError_t ctoGraphEventWaitNodeGetEvent(ctoGraphNode_t node, ctoEvent_t *event) {
    return get(node, ctoGraphNodeTypeWaitEvent, event, sizeof(ctoEvent_t));
}

ctoError_t ctoGraphEventWaitNodeSetEvent(ctoGraphNode_t node, ctoEvent_t event) {
    struct cto_task *task;
    return change(node, cto_task_for_event(ctoGraphNodeTypeWaitEvent, event, &task), &task);
}

ctoError_t ctoGraphExecEventWaitNodeSetEvent(ctoGraphExec_t exec, ctoGraphNode_t node,
                                             ctoEvent_t event) {
    return ctoGraphEventWaitNodeSetEvent(cto_graph_find_copy(cto_graph_of(exec), node), event);
}

ctoError_t ctoGraphKernelNodeSetAttribute(ctoGraphNode_t node, ctoLaunchAttributeID attribute,
                                          const ctoLaunchAttributeValue *value) {
    CTO_TRY(cto_error_require(node && value && node->task->kind.type == ctoGraphNodeTypeKernel));
    bool is_cooperative = cto_task_is_cooperative(node->task);
    CTO_TRY(cto_error_record(cto_read_launch_attribute(attribute, value, &is_cooperative)));
    if (is_cooperative == cto_task_is_cooperative(node->task) || !cto_task_kernel(node->task))
        return ctoSuccess;
    struct cto_task *task;
    CTO_TRY(cto_error_record(cto_task_for_kernel(cto_task_kernel(node->task), &task)));
    cto_task_set_cooperative(task, is_cooperative);
    cto_task_release(node->task);
    node->task = task;
    return ctoSuccess;
}
