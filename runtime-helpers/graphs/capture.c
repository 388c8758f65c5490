/* Turns the work of a stream that is being captured into tasks, each a node of the capture. */
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/memory.h"
#include "graphs/members.h"

ctoError_t cto_capture(ctoStream_t stream, cto_replay *replay, const void *arguments, size_t size) {
    struct cto_task *task;
    const struct cto_task_kind kind = {ctoGraphNodeTypeKernel, replay, NULL};
    return cto_capture_add(stream, cto_task_create(kind, arguments, size, &task), &task);
}

ctoError_t cto_capture_copy(ctoStream_t stream, const struct ctoMemcpy3DParms *parameters) {
    struct cto_task *task;
    return cto_capture_add(stream, cto_task_for_copy(parameters, &task), &task);
}

ctoError_t cto_capture_fill(ctoStream_t stream, const struct ctoMemsetParams *parameters) {
    struct cto_task *task;
    return cto_capture_add(stream, cto_task_for_fill(parameters, &task), &task);
}

ctoError_t cto_capture_event(ctoStream_t stream, enum ctoGraphNodeType type, ctoEvent_t event) {
    struct cto_task *task;
    return cto_capture_add(stream, cto_task_for_event(type, event, &task), &task);
}

ctoError_t cto_capture_allocation(ctoStream_t stream, size_t size, void **pointer) {
    struct cto_task *task;
    return cto_capture_add(stream, cto_task_for_allocation(size, pointer, &task), &task);
}

ctoError_t cto_capture_free(ctoStream_t stream, void *pointer) {
    struct cto_task *task;
    return cto_capture_add(stream, cto_task_for_free(pointer, &task), &task);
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
    return cto_capture_add(launch->stream, made, &task);
}

ctoError_t cto_capture_host_function(ctoStream_t stream, ctoHostFn_t function, void *user_data) {
    struct cto_task *task;
    return cto_capture_add(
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
    CTO_TRY(cto_capture_add(stream, made, &task));
    *pointer = memory;
    return ctoSuccess;
}

const struct cto_recorder cto_graph_recorder = {
    .is_capturing = cto_is_capturing,
    .copy = cto_capture_copy,
    .fill = cto_capture_fill,
    .event = cto_capture_event,
    .allocation = cto_capture_allocation,
    .release = cto_capture_free,
    .kernel = cto_capture_kernel,
    .host_function = cto_capture_host_function,
    .scratch = cto_capture_scratch,
    .refuse = cto_capture_refuse,
    .leave = cto_capture_leave,
    .mark = cto_capture_mark,
    .join = cto_capture_join,
};
