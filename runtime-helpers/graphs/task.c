/* Tasks: the arguments of a call, kept so that it can be made again on any stream. */
#include "core/context.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/event.h"
#include "core/kernels/function.h"
#include "graphs/graph.h"

#include <stdlib.h>
#include <string.h>

ctoError_t cto_task_create(struct cto_task_kind kind, const void *arguments, size_t size,
                           struct cto_task **task) {
    if (!(*task = malloc(sizeof **task + size)))
        return ctoErrorMemoryAllocation;
    atomic_init(&(*task)->references, 1);
    (*task)->kind = kind;
    (*task)->device = cto_current_device();
    if (arguments)
        memcpy((*task)->arguments, arguments, size);
    return ctoSuccess;
}

struct cto_task *cto_task_retain(struct cto_task *task) {
    task->references++;
    return task;
}

void cto_task_release(struct cto_task *task) {
    if (--task->references > 0)
        return;
    if (task->kind.dispose)
        task->kind.dispose(task->arguments);
    free(task);
}

static struct cto_task_kind plain(enum ctoGraphNodeType type, cto_replay *replay) {
    return (struct cto_task_kind){type, replay, NULL};
}

static ctoError_t launch_kernel(const void *arguments, ctoStream_t stream) {
    const struct ctoKernelNodeParams *kernel = arguments;
    return ctoLaunchKernel(kernel->func, kernel->gridDim, kernel->blockDim, kernel->kernelParams,
                           kernel->sharedMemBytes, stream);
}

static ctoError_t launch_cooperatively(const void *arguments, ctoStream_t stream) {
    const struct ctoKernelNodeParams *kernel = arguments;
    return ctoLaunchCooperativeKernel(kernel->func, kernel->gridDim, kernel->blockDim,
                                      kernel->kernelParams, kernel->sharedMemBytes, stream);
}

bool cto_task_is_cooperative(const struct cto_task *task) {
    return task->kind.replay == launch_cooperatively;
}

void cto_task_set_cooperative(struct cto_task *task, bool is_cooperative) {
    task->kind.replay = is_cooperative ? launch_cooperatively : launch_kernel;
}

static size_t aligned(size_t size) {
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

/* The task holds the parameters, then the array of pointers, then the values that they point to. */
ctoError_t cto_task_for_kernel(const struct ctoKernelNodeParams *parameters,
                               struct cto_task **task) {
    struct cto_ready_function ready;
    if (!parameters || parameters->extra)
        return ctoErrorInvalidValue;
    CTO_TRY(cto_function_get(parameters->func, &ready));
    const size_t count = ready.function->parameter_count, *sizes = ready.function->parameter_sizes;
    size_t offset = aligned(sizeof *parameters + count * sizeof(void *)), total = offset;
    for (size_t i = 0; i < count; i++) {
        if (!parameters->kernelParams || !parameters->kernelParams[i])
            return ctoErrorInvalidValue;
        total += aligned(sizes[i]);
    }
    CTO_TRY(cto_task_create(plain(ctoGraphNodeTypeKernel, launch_kernel), NULL, total, task));
    struct ctoKernelNodeParams *copy = memcpy((*task)->arguments, parameters, sizeof *parameters);
    copy->kernelParams = (void **)(copy + 1);
    for (size_t i = 0; i < count; offset += aligned(sizes[i++]))
        copy->kernelParams[i] =
            memcpy((*task)->arguments + offset, parameters->kernelParams[i], sizes[i]);
    return ctoSuccess;
}

const struct ctoKernelNodeParams *cto_task_kernel(const struct cto_task *task) {
    return task->kind.replay == launch_kernel || cto_task_is_cooperative(task)
               ? (const void *)task->arguments
               : NULL;
}

static ctoError_t queue_copy(const void *arguments, ctoStream_t stream) {
    return ctoMemcpy3DAsync(arguments, stream);
}

ctoError_t cto_task_for_copy(const struct ctoMemcpy3DParms *parameters, struct cto_task **task) {
    return parameters ? cto_task_create(plain(ctoGraphNodeTypeMemcpy, queue_copy), parameters,
                                        sizeof *parameters, task)
                      : ctoErrorInvalidValue;
}

static ctoError_t queue_fill(const void *arguments, ctoStream_t stream) {
    return cto_fill_elements(stream, arguments);
}

ctoError_t cto_task_for_fill(const struct ctoMemsetParams *parameters, struct cto_task **task) {
    unsigned size = parameters ? parameters->elementSize : 0;
    if ((size != 1 && size != 2 && size != 4) || !parameters->dst ||
        (parameters->height > 1 && parameters->pitch % size != 0))
        return ctoErrorInvalidValue;
    return cto_task_create(plain(ctoGraphNodeTypeMemset, queue_fill), parameters,
                           sizeof *parameters, task);
}

static ctoError_t queue_host_function(const void *arguments, ctoStream_t stream) {
    const struct ctoHostNodeParams *host = arguments;
    return ctoLaunchHostFunc(stream, host->fn, host->userData);
}

ctoError_t cto_task_for_host(const struct ctoHostNodeParams *parameters, struct cto_task **task) {
    if (!parameters || !parameters->fn)
        return ctoErrorInvalidValue;
    return cto_task_create(plain(ctoGraphNodeTypeHost, queue_host_function), parameters,
                           sizeof *parameters, task);
}

static ctoError_t record_event(const void *arguments, ctoStream_t stream) {
    return ctoEventRecord(*(const ctoEvent_t *)arguments, stream);
}

static ctoError_t await_event(const void *arguments, ctoStream_t stream) {
    return ctoStreamWaitEvent(stream, *(const ctoEvent_t *)arguments, ctoEventWaitDefault);
}

ctoError_t cto_task_for_event(enum ctoGraphNodeType type, ctoEvent_t event,
                              struct cto_task **task) {
    cto_replay *replay = type == ctoGraphNodeTypeEventRecord ? record_event : await_event;
    if (!event)
        return ctoErrorInvalidValue;
    CTO_ON_DEVICE(cto_event_device(event));
    return cto_task_create(plain(type, replay), &event, sizeof(ctoEvent_t), task);
}

static ctoError_t launch_child(const void *arguments, ctoStream_t stream) {
    return cto_graph_replay(cto_graph_of(*(const ctoGraphExec_t *)arguments), stream);
}

static void destroy_child(const void *arguments) {
    ctoGraphExecDestroy(*(const ctoGraphExec_t *)arguments);
}

ctoError_t cto_task_for_graph(ctoGraph_t graph, struct cto_task **task) {
    ctoGraphExec_t child;
    CTO_TRY(ctoGraphInstantiate(&child, graph, 0));
    const struct cto_task_kind kind = {ctoGraphNodeTypeGraph, launch_child, destroy_child};
    ctoError_t status = cto_task_create(kind, &child, sizeof(ctoGraphExec_t), task);
    if (status != ctoSuccess)
        ctoGraphExecDestroy(child);
    return status;
}
