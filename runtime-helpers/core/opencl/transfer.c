/* Queues copies and fills. Every memory mode keeps a buffer over device memory, so one path serves
 * all: the driver's commands for what crosses to the host, and kernels where those commands are
 * slow or refuse what CUDA allows. */
#include "core/opencl/context.h"
#include "core/opencl/images.h"

#include <stdint.h>
#include <string.h>

enum {
    /* On NVIDIA a kernel starts sooner than a copy command, which only repays that above this. */
    LARGEST_COPY_BY_KERNEL = 256 << 10,
    /* An upload is queued sooner than a kernel. */
    LARGEST_FILL_BY_UPLOAD = 1024,
};

static cl_mem buffer_of(const struct cto_side *side) {
    return ((const struct cto_block *)side->allocation.handle)->buffer;
}

static size_t offset_of(const struct cto_side *side) {
    return (size_t)(side->pointer - ((const struct cto_block *)side->allocation.handle)->origin);
}

static ctoError_t launch(struct cto_queue *queue, const char *name, size_t items,
                         const struct cto_argument *arguments, size_t count) {
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("core/opencl/memory.cl", NULL, name, &kernel));
    size_t group_size = cto_kernel_facts(kernel)->max_group_size;
    if (group_size > 256)
        group_size = 256;
    struct cto_grid grid = {{(items + group_size - 1) / group_size}, {group_size}};
    return cto_kernel_enqueue(kernel, queue, &grid, arguments, count);
}

static ctoError_t fill_by_kernel(struct cto_queue *queue, const struct cto_transfer *transfer,
                                 unsigned char byte) {
    cl_ulong pitch = transfer->target.pitch, width = transfer->width, rows = transfer->rows;
    cl_ulong pieces = (width + 30) / 16;
    cl_uint pattern = byte * 0x01010101u;
    struct cto_argument arguments[] = {CTO_POINTER(transfer->target.pointer),
                                       CTO_VALUE(pitch),
                                       CTO_VALUE(width),
                                       CTO_VALUE(rows),
                                       CTO_VALUE(pieces),
                                       CTO_VALUE(pattern)};
    return launch(queue, "fill_rows", rows * pieces, arguments,
                  sizeof arguments / sizeof *arguments);
}

static ctoError_t copy_by_kernel(struct cto_queue *queue, const struct cto_transfer *transfer) {
    cl_ulong target_pitch = transfer->target.pitch, source_pitch = transfer->source.pitch,
             rows = transfer->rows;
    cl_ulong bits = (uintptr_t)transfer->target.pointer | (uintptr_t)transfer->source.pointer |
                    target_pitch | source_pitch | transfer->width;
    cl_uint unit = bits % 16 == 0 ? 16 : bits % 4 == 0 ? 4 : 1;
    cl_ulong units = transfer->width / unit;
    struct cto_argument arguments[] = {CTO_POINTER(transfer->target.pointer),
                                       CTO_VALUE(target_pitch),
                                       CTO_POINTER(transfer->source.pointer),
                                       CTO_VALUE(source_pitch),
                                       CTO_VALUE(units),
                                       CTO_VALUE(rows),
                                       CTO_VALUE(unit)};
    return launch(queue, "copy_rows", rows * units, arguments,
                  sizeof arguments / sizeof *arguments);
}

/* OpenCL refuses pitched copies within one buffer whose pitches differ, and any overlap. */
static ctoError_t copy_on_device(struct cto_queue *queue, const struct cto_transfer *transfer) {
    const struct cto_side *target = &transfer->target, *source = &transfer->source;
    uintptr_t to = (uintptr_t)target->pointer, from = (uintptr_t)source->pointer;
    bool overlaps = (to > from ? to - from : from - to) < transfer->width;
    bool is_small =
        cto_opencl()->driver.starts_kernels_sooner && transfer->width <= LARGEST_COPY_BY_KERNEL;
    if (transfer->rows > 1 || overlaps || is_small)
        return copy_by_kernel(queue, transfer);
    return cto_opencl_status(clEnqueueCopyBuffer(queue->commands, buffer_of(source),
                                                 buffer_of(target), offset_of(source),
                                                 offset_of(target), transfer->width, 0, NULL, NULL),
                             "copying on the device");
}

static ctoError_t copy_across(struct cto_queue *queue, const struct cto_transfer *transfer,
                              bool blocks) {
    bool is_upload = cto_side_is_device(&transfer->target);
    const struct cto_side *device = is_upload ? &transfer->target : &transfer->source;
    const struct cto_side *host = is_upload ? &transfer->source : &transfer->target;
    cl_command_queue commands = queue->commands;
    cl_mem buffer = buffer_of(device);
    size_t offset = offset_of(device);
    cl_int code;
    if (transfer->rows == 1) {
        code = is_upload ? clEnqueueWriteBuffer(commands, buffer, blocks, offset, transfer->width,
                                                host->pointer, 0, NULL, NULL)
                         : clEnqueueReadBuffer(commands, buffer, blocks, offset, transfer->width,
                                               host->pointer, 0, NULL, NULL);
    } else {
        size_t origin[3] = {offset}, zero[3] = {0},
               region[3] = {transfer->width, transfer->rows, 1};
        code = is_upload ? clEnqueueWriteBufferRect(commands, buffer, blocks, origin, zero, region,
                                                    device->pitch, 0, host->pitch, 0, host->pointer,
                                                    0, NULL, NULL)
                         : clEnqueueReadBufferRect(commands, buffer, blocks, origin, zero, region,
                                                   device->pitch, 0, host->pitch, 0, host->pointer,
                                                   0, NULL, NULL);
    }
    /* A copy that waits is where an earlier kernel's crash shows. */
    if (code != CL_SUCCESS)
        CTO_TRY(cto_queue_finish(queue));
    return cto_opencl_status(code, "copying between the host and the device");
}

/* Under the staging lock. */
static ctoError_t stage_and_upload(struct cto_queue *queue, struct cto_transfer transfer) {
    char *space;
    CTO_TRY(cto_staging_take(queue, transfer.rows * transfer.width, &space));
    for (size_t row = 0; row < transfer.rows; row++)
        memcpy(space + row * transfer.width, transfer.source.pointer + row * transfer.source.pitch,
               transfer.width);
    transfer.source.pointer = space;
    transfer.source.pitch = transfer.width;
    return copy_across(queue, &transfer, false);
}

static ctoError_t upload_through_staging(struct cto_queue *queue, struct cto_transfer transfer) {
    pthread_mutex_lock(&queue->staging.lock);
    ctoError_t status = stage_and_upload(queue, transfer);
    pthread_mutex_unlock(&queue->staging.lock);
    return status;
}

static ctoError_t copy(struct cto_queue *queue, const struct cto_transfer *transfer) {
    if (cto_side_is_device(&transfer->target) && cto_side_is_device(&transfer->source)) {
        CTO_TRY(copy_on_device(queue, transfer));
        return transfer->must_finish ? cto_queue_finish(queue) : ctoSuccess;
    }
    if (transfer->must_finish || !transfer->target.is_allocated)
        return copy_across(queue, transfer, true);
    if (transfer->source.is_allocated)
        return copy_across(queue, transfer, false);
    if (transfer->rows * transfer->width > CTO_LARGEST_STAGED_UPLOAD)
        return copy_across(queue, transfer, true);
    return upload_through_staging(queue, *transfer);
}

ctoError_t cto_queue_copy(struct cto_queue *queue, const struct cto_transfer *transfer) {
    CTO_TRY(copy(queue, transfer));
    return cto_image_follow(queue, transfer) && transfer->must_finish ? cto_queue_finish(queue)
                                                                      : ctoSuccess;
}

static ctoError_t fill_by_upload(struct cto_queue *queue, struct cto_transfer transfer,
                                 unsigned char byte) {
    char bytes[LARGEST_FILL_BY_UPLOAD];
    transfer.source = (struct cto_side){.pointer = memset(bytes, byte, transfer.width)};
    return upload_through_staging(queue, transfer);
}

/* On a GPU the driver's fill reaches half the speed of a kernel. On a CPU it saves a build. */
ctoError_t cto_queue_fill(struct cto_queue *queue, const struct cto_transfer *transfer,
                          unsigned char byte) {
    const struct cto_side *target = &transfer->target;
    if (cto_opencl()->facts->is_cpu && transfer->rows == 1) {
        unsigned char pattern[64];
        size_t pattern_size = sizeof pattern;
        while ((offset_of(target) | transfer->width) % pattern_size != 0)
            pattern_size /= 2;
        memset(pattern, byte, sizeof pattern);
        CTO_TRY(cto_opencl_status(clEnqueueFillBuffer(queue->commands, buffer_of(target), pattern,
                                                      pattern_size, offset_of(target),
                                                      transfer->width, 0, NULL, NULL),
                                  "filling memory"));
    } else if (transfer->rows == 1 && transfer->width <= LARGEST_FILL_BY_UPLOAD) {
        CTO_TRY(fill_by_upload(queue, *transfer, byte));
    } else {
        CTO_TRY(fill_by_kernel(queue, transfer, byte));
    }
    return transfer->must_finish ? cto_queue_finish(queue) : ctoSuccess;
}
