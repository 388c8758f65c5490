/* Tasks: the arguments of a call, kept so that it can be made again on any stream. */
#include "core/error.h"
#include "core/kernels/function.h"
#include "graphs/graph.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct cto_task {
    atomic_int references;
    cto_replay *replay;
    void (*dispose)(const void *arguments);
    alignas(max_align_t) char arguments[];
};

/* With no `arguments`, the caller fills them in. */
ctoError_t cto_task_create(cto_replay *replay, void (*dispose)(const void *arguments),
                           const void *arguments, size_t size, struct cto_task **task) {
    if (!(*task = malloc(sizeof **task + size)))
        return ctoErrorMemoryAllocation;
    atomic_init(&(*task)->references, 1);
    (*task)->replay = replay;
    (*task)->dispose = dispose;
    if (arguments)
        memcpy((*task)->arguments, arguments, size);
    return ctoSuccess;
}

struct cto_task *cto_task_retain(struct cto_task *task) {
    if (task)
        task->references++;
    return task;
}

void cto_task_release(struct cto_task *task) {
    if (!task || --task->references > 0)
        return;
    if (task->dispose)
        task->dispose(task->arguments);
    free(task);
}

ctoError_t cto_task_run(const struct cto_task *task, ctoStream_t stream) {
    return task && task->replay ? task->replay(task->arguments, stream) : ctoSuccess;
}

static ctoError_t launch_kernel(const void *arguments, ctoStream_t stream) {
    const struct ctoKernelNodeParams *kernel = arguments;
    return ctoLaunchKernel(kernel->func, kernel->gridDim, kernel->blockDim, kernel->kernelParams,
                           kernel->sharedMemBytes, stream);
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
    CTO_TRY(cto_task_create(launch_kernel, NULL, NULL, total, task));
    struct ctoKernelNodeParams *copy = memcpy((*task)->arguments, parameters, sizeof *parameters);
    copy->kernelParams = (void **)(copy + 1);
    for (size_t i = 0; i < count; offset += aligned(sizes[i++]))
        copy->kernelParams[i] =
            memcpy((*task)->arguments + offset, parameters->kernelParams[i], sizes[i]);
    return ctoSuccess;
}

static ctoError_t queue_copy(const void *arguments, ctoStream_t stream) {
    return ctoMemcpy3DAsync(arguments, stream);
}

ctoError_t cto_task_for_copy(const struct ctoMemcpy3DParms *parameters, struct cto_task **task) {
    return parameters ? cto_task_create(queue_copy, NULL, parameters, sizeof *parameters, task)
                      : ctoErrorInvalidValue;
}

/* A value whose bytes differ is filled one byte of each element at a time. */
static ctoError_t queue_fill(const void *arguments, ctoStream_t stream) {
    const struct ctoMemsetParams *fill = arguments;
    unsigned size = fill->elementSize;
    unsigned char bytes[4] = {fill->value, fill->value >> 8, fill->value >> 16, fill->value >> 24};
    size_t pitch = fill->height > 1 ? fill->pitch : fill->width * size;
    if (memcmp(bytes, bytes + 1, size - 1) == 0)
        return ctoMemset2DAsync(fill->dst, pitch, bytes[0], fill->width * size, fill->height,
                                stream);
    for (unsigned i = 0; i < size; i++)
        CTO_TRY(ctoMemset3DAsync(make_ctoPitchedPtr((char *)fill->dst + i, size, 1, pitch / size),
                                 bytes[i], make_ctoExtent(1, fill->width, fill->height), stream));
    return ctoSuccess;
}

ctoError_t cto_task_for_fill(const struct ctoMemsetParams *parameters, struct cto_task **task) {
    unsigned size = parameters ? parameters->elementSize : 0;
    if ((size != 1 && size != 2 && size != 4) || !parameters->dst ||
        (parameters->height > 1 && parameters->pitch % size != 0))
        return ctoErrorInvalidValue;
    return cto_task_create(queue_fill, NULL, parameters, sizeof *parameters, task);
}

static ctoError_t queue_host_function(const void *arguments, ctoStream_t stream) {
    const struct ctoHostNodeParams *host = arguments;
    return ctoLaunchHostFunc(stream, host->fn, host->userData);
}

ctoError_t cto_task_for_host(const struct ctoHostNodeParams *parameters, struct cto_task **task) {
    if (!parameters || !parameters->fn)
        return ctoErrorInvalidValue;
    return cto_task_create(queue_host_function, NULL, parameters, sizeof *parameters, task);
}
