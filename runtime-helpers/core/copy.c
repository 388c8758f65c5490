/* Copies and fills. Every form becomes slices of pitched rows, is checked as a whole against the
 * allocations that it touches, and only then is queued, so a refused call writes nothing.
 *
 * The addresses decide the direction, as under CUDA's unified addressing. The kind that the program
 * gives is only checked: a side that it calls the device's must be in some allocation. */
#include "core/copy.h"
#include "core/backend.h"
#include "core/callback.h"
#include "core/error.h"
#include "core/peers.h"
#include "core/recorder.h"
#include "core/stream.h"
#include "core/transit.h"

#include <string.h>

/* Memory as a call names it. Pitches are the bytes from one row, or one slice, to the next. */
struct region {
    const void *pointer;
    size_t row_pitch, slice_pitch;
};

struct request {
    struct region target, source;
    struct ctoExtent extent;
    enum ctoMemcpyKind kind;
    ctoStream_t stream;
    bool is_async;
};

static bool is_empty(struct ctoExtent extent) {
    return !extent.width || !extent.height || !extent.depth;
}

/* The bytes from the region's first to its last; false if they overflow. */
static bool span_of(struct region region, struct ctoExtent extent, size_t *span) {
    size_t slices;
    return !__builtin_mul_overflow(extent.height - 1, region.row_pitch, span) &&
           !__builtin_mul_overflow(extent.depth - 1, region.slice_pitch, &slices) &&
           !__builtin_add_overflow(*span, slices, span) &&
           !__builtin_add_overflow(*span, extent.width, span);
}

static ctoError_t locate(struct region region, struct ctoExtent extent, bool must_be_allocated,
                         struct cto_side *side) {
    size_t span;
    if (extent.width > region.row_pitch)
        return cto_error_explain(ctoErrorInvalidPitchValue,
                                 "a row of %zu bytes is wider than its pitch, %zu", extent.width,
                                 region.row_pitch);
    if (!region.pointer || !span_of(region, extent, &span))
        return cto_error_explain(ctoErrorInvalidValue,
                                 "a copy or fill has a null pointer or an impossible size");
    side->pointer = (char *)region.pointer;
    side->pitch = region.row_pitch;
    side->is_allocated = cto_memory_find(region.pointer, &side->allocation);
    if (!side->is_allocated)
        return must_be_allocated ? cto_error_explain(ctoErrorInvalidValue,
                                                     "%p is not device memory", region.pointer)
                                 : ctoSuccess;
    size_t rest = cto_allocation_rest(&side->allocation, region.pointer);
    if (span > rest)
        return cto_error_explain(ctoErrorInvalidValue,
                                 "the %zu bytes at %p overrun their allocation by %zu", span,
                                 region.pointer, span - rest);
    return ctoSuccess;
}

/* Joins slices, and then rows, that follow each other with no gap on either side. */
static void merge_dimensions(struct request *request) {
    struct ctoExtent *extent = &request->extent;
    if (request->target.slice_pitch == request->target.row_pitch * extent->height &&
        request->source.slice_pitch == request->source.row_pitch * extent->height) {
        extent->height *= extent->depth;
        extent->depth = 1;
    }
    if (request->target.row_pitch == extent->width && request->source.row_pitch == extent->width) {
        extent->width *= extent->height;
        extent->height = 1;
    }
}

/* CUDA's synchronous calls wait only when host memory is involved. On a CPU waiting costs nothing,
 * and keeps programs right that rely on a GPU being done before their next stream starts. */
static bool must_finish(const struct request *request, bool is_within_device) {
    const struct cto_device *device;
    return !request->is_async &&
           (!is_within_device || (cto_device_get(&device) == ctoSuccess && device->is_cpu &&
                                  !cto_has_pending_host_function()));
}

/* What to do with one slice: copy it if `byte` is NULL, else fill it. */
static ctoError_t transfer_slice(ctoStream_t stream, struct cto_queue *queue,
                                 const struct cto_transfer *slice, const unsigned char *byte) {
    if (cto_transit_is_needed(slice))
        return cto_transit_queue(stream, queue, slice, byte);
    return byte ? cto_queue_fill(queue, slice, *byte) : cto_queue_copy(queue, slice);
}

static ctoError_t transfer(struct request *request, struct cto_transfer *slice,
                           const unsigned char *byte) {
    CTO_ON_DEVICE(cto_stream_device(request->stream));
    merge_dimensions(request);
    slice->width = request->extent.width;
    slice->rows = request->extent.height;
    slice->must_finish = must_finish(request, cto_side_is_device(&slice->target) &&
                                                  cto_side_is_device(&slice->source) &&
                                                  !cto_transit_is_needed(slice));

    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&request->stream, &queue));
    uint64_t position = cto_stream_position(request->stream);
    ctoError_t status = ctoSuccess;
    for (size_t z = 0; z < request->extent.depth && status == ctoSuccess; z++) {
        slice->target.pointer = (char *)request->target.pointer + z * request->target.slice_pitch;
        slice->source.pointer = (char *)request->source.pointer + z * request->source.slice_pitch;
        status = transfer_slice(request->stream, queue, slice, byte);
    }
    if (status != ctoSuccess || !slice->must_finish) {
        cto_stream_end(request->stream);
        return status;
    }
    cto_stream_end_finished(request->stream, position);
    return cto_error_after_wait(ctoSuccess);
}

static struct ctoPitchedPtr volume_of(struct region region, struct ctoExtent extent) {
    return make_ctoPitchedPtr((void *)region.pointer, region.row_pitch, extent.width,
                              extent.depth > 1 ? region.slice_pitch / region.row_pitch
                                               : extent.height);
}

/* A node fills one slice. */
static ctoError_t capture_fill(struct request request, unsigned char byte) {
    if (request.extent.depth > 1)
        merge_dimensions(&request);
    const struct region target = request.target;
    for (size_t z = 0; z < request.extent.depth; z++) {
        const struct ctoMemsetParams slice = {(char *)target.pointer + z * target.slice_pitch,
                                              request.extent.height > 1 ? target.row_pitch : 0,
                                              byte,
                                              1,
                                              request.extent.width,
                                              request.extent.height};
        CTO_TRY(cto_recorder->fill(request.stream, &slice));
    }
    return ctoSuccess;
}

static ctoError_t copy(struct request request) {
    enum ctoMemcpyKind kind = request.kind;
    CTO_TRY(cto_device_by_number(0, NULL));
    if ((unsigned)kind > ctoMemcpyDefault)
        return ctoErrorInvalidMemcpyDirection;
    if (is_empty(request.extent))
        return ctoSuccess;
    struct cto_transfer slice;
    CTO_TRY(locate(request.target, request.extent,
                   kind == ctoMemcpyHostToDevice || kind == ctoMemcpyDeviceToDevice,
                   &slice.target));
    CTO_TRY(locate(request.source, request.extent,
                   kind == ctoMemcpyDeviceToHost || kind == ctoMemcpyDeviceToDevice,
                   &slice.source));
    if (request.is_async && cto_is_recorded(request.stream))
        return cto_recorder->copy(
            request.stream,
            &(struct ctoMemcpy3DParms){.srcPtr = volume_of(request.source, request.extent),
                                       .dstPtr = volume_of(request.target, request.extent),
                                       .extent = request.extent,
                                       .kind = kind});
    return transfer(&request, &slice, NULL);
}

static ctoError_t fill(struct region target, int value, struct ctoExtent extent, ctoStream_t stream,
                       bool is_async) {
    CTO_TRY(cto_device_by_number(0, NULL));
    if (is_empty(extent))
        return ctoSuccess;
    struct cto_transfer slice;
    if (locate(target, extent, true, &slice.target) != ctoSuccess)
        return ctoErrorInvalidValue;
    /* With the target as its own source, the steps that copies take need no special case. */
    slice.source = slice.target;
    struct request request = {target, target, extent, ctoMemcpyDefault, stream, is_async};
    unsigned char byte = (unsigned char)value;
    if (is_async && cto_is_recorded(stream))
        return capture_fill(request, byte);
    return transfer(&request, &slice, &byte);
}

static ctoError_t copy_2d(void *target, size_t target_pitch, const void *source,
                          size_t source_pitch, size_t width, size_t rows, enum ctoMemcpyKind kind,
                          ctoStream_t stream, bool is_async) {
    return copy((struct request){{target, target_pitch, 0},
                                 {source, source_pitch, 0},
                                 {width, rows, 1},
                                 kind,
                                 stream,
                                 is_async});
}

/* The region that starts at `position` in a pitched volume. */
static ctoError_t region_in(struct ctoPitchedPtr volume, struct ctoPos position,
                            struct ctoExtent extent, struct region *region) {
    bool has_slices = extent.depth > 1 || position.z > 0;
    if (!volume.ptr || position.x > volume.pitch ||
        (has_slices && (position.y > volume.ysize || extent.height > volume.ysize - position.y)))
        return cto_error_explain(ctoErrorInvalidValue, "a 3-D copy or fill leaves its volume");
    if (extent.width > volume.pitch - position.x)
        return ctoErrorInvalidPitchValue;
    size_t slice_pitch = volume.pitch * volume.ysize;
    size_t offset = position.z * slice_pitch + position.y * volume.pitch + position.x;
    *region = (struct region){(char *)volume.ptr + offset, volume.pitch, slice_pitch};
    return ctoSuccess;
}

ctoError_t cto_copy_volume(const struct ctoMemcpy3DParms *parameters, ctoStream_t stream,
                           bool is_async) {
    struct request request = {.extent = parameters->extent,
                              .kind = parameters->kind,
                              .stream = stream,
                              .is_async = is_async};
    if (is_empty(request.extent))
        return ctoSuccess;
    CTO_TRY(region_in(parameters->dstPtr, parameters->dstPos, request.extent, &request.target));
    CTO_TRY(region_in(parameters->srcPtr, parameters->srcPos, request.extent, &request.source));
    return copy(request);
}

static ctoError_t fill_3d(struct ctoPitchedPtr volume, int value, struct ctoExtent extent,
                          ctoStream_t stream, bool is_async) {
    struct region target;
    if (is_empty(extent))
        return ctoSuccess;
    if (region_in(volume, make_ctoPos(0, 0, 0), extent, &target) != ctoSuccess)
        return ctoErrorInvalidValue;
    return fill(target, value, extent, stream, is_async);
}

ctoError_t cto_copy_rows(ctoStream_t stream, void *target, size_t target_pitch, const void *source,
                         size_t source_pitch, size_t width, size_t rows) {
    /* The caller counts on being done with ordinary host memory, which a graph would use later. */
    struct cto_allocation allocation;
    if (cto_is_recorded(stream) &&
        !(cto_memory_find(target, &allocation) && cto_memory_find(source, &allocation)))
        return cto_require_unrecorded(stream, "a library's copy of a value on the host");
    return copy_2d(target, target_pitch, source, source_pitch, width, rows, ctoMemcpyDefault,
                   stream, true);
}

ctoError_t cto_copy(ctoStream_t stream, void *target, const void *source, size_t size) {
    return cto_copy_rows(stream, target, size, source, size, size, 1);
}

ctoError_t cto_copy_now(void *target, const void *source, size_t pitch, size_t width, size_t rows) {
    struct cto_allocation allocation;
    CTO_ON_DEVICE(cto_memory_device(cto_memory_find(target, &allocation) ? target : source));
    return copy_2d(target, pitch, source, pitch, width, rows, ctoMemcpyDefault, CTO_SETUP_STREAM,
                   false);
}

ctoError_t cto_fill(ctoStream_t stream, void *target, int byte, size_t size) {
    return fill((struct region){target, size, 0}, byte, make_ctoExtent(size, 1, 1), stream, true);
}

/* A value whose bytes differ is filled one byte of each element at a time. */
ctoError_t cto_fill_elements(ctoStream_t stream, const struct ctoMemsetParams *elements) {
    const size_t size = elements->elementSize, width = elements->width, height = elements->height;
    const unsigned value = elements->value;
    const unsigned char bytes[4] = {value, value >> 8, value >> 16, value >> 24};
    if (width == 0 || height == 0)
        return ctoSuccess;
    const struct ctoExtent extent = {width * size, height, 1};
    const struct region rows = {elements->dst, height > 1 ? elements->pitch : extent.width, 0};
    struct cto_side side;
    if (width > SIZE_MAX / size || rows.row_pitch % size != 0 ||
        locate(rows, extent, true, &side) != ctoSuccess)
        return ctoErrorInvalidValue;
    if (cto_is_recorded(stream))
        return cto_recorder->fill(stream, elements);
    if (memcmp(bytes, bytes + 1, size - 1) == 0)
        return fill(rows, bytes[0], extent, stream, true);
    for (size_t i = 0; i < size; i++)
        CTO_TRY(fill((struct region){(char *)elements->dst + i, size, rows.row_pitch}, bytes[i],
                     make_ctoExtent(1, width, height), stream, true));
    return ctoSuccess;
}

ctoError_t ctoMemcpy(void *dst, const void *src, size_t count, enum ctoMemcpyKind kind) {
    return ctoMemcpy2D(dst, count, src, count, count, 1, kind);
}

ctoError_t ctoMemcpyAsync(void *dst, const void *src, size_t count, enum ctoMemcpyKind kind,
                          ctoStream_t stream) {
    return ctoMemcpy2DAsync(dst, count, src, count, count, 1, kind, stream);
}

ctoError_t ctoMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                       size_t height, enum ctoMemcpyKind kind) {
    return cto_error_record(copy_2d(dst, dpitch, src, spitch, width, height, kind, NULL, false));
}

ctoError_t ctoMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                            size_t height, enum ctoMemcpyKind kind, ctoStream_t stream) {
    return cto_error_record(copy_2d(dst, dpitch, src, spitch, width, height, kind, stream, true));
}

ctoError_t ctoMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count) {
    CTO_TRY(cto_peers_check(dstDevice, srcDevice));
    return ctoMemcpy(dst, src, count, ctoMemcpyDeviceToDevice);
}

ctoError_t ctoMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                              size_t count, ctoStream_t stream) {
    CTO_TRY(cto_peers_check(dstDevice, srcDevice));
    return ctoMemcpyAsync(dst, src, count, ctoMemcpyDeviceToDevice, stream);
}

ctoError_t ctoMemset(void *devPtr, int value, size_t count) {
    return ctoMemset2D(devPtr, count, value, count, 1);
}

ctoError_t ctoMemsetAsync(void *devPtr, int value, size_t count, ctoStream_t stream) {
    return cto_error_record(cto_fill(stream, devPtr, value, count));
}

ctoError_t ctoMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height) {
    return ctoMemset3D(make_ctoPitchedPtr(devPtr, pitch, width, height), value,
                       make_ctoExtent(width, height, 1));
}

ctoError_t ctoMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                            ctoStream_t stream) {
    return ctoMemset3DAsync(make_ctoPitchedPtr(devPtr, pitch, width, height), value,
                            make_ctoExtent(width, height, 1), stream);
}

ctoError_t ctoMemset3D(struct ctoPitchedPtr pitchedDevPtr, int value, struct ctoExtent extent) {
    return cto_error_record(fill_3d(pitchedDevPtr, value, extent, NULL, false));
}

ctoError_t ctoMemset3DAsync(struct ctoPitchedPtr pitchedDevPtr, int value, struct ctoExtent extent,
                            ctoStream_t stream) {
    return cto_error_record(fill_3d(pitchedDevPtr, value, extent, stream, true));
}
