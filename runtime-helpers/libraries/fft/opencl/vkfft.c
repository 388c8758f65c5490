/* Each device keeps the transforms that it ran last, since programs make the same plan again and
 * again. Only a call of the interop touches them, and those run one at a time. */
#include "libraries/fft/opencl/vkfft.h"

#include "core/context.h"
#include "core/opencl/context.h"
#include "core/opencl/interop.h"
#include "core/opencl/shelter.h"
#include "core/scratch.h"

/* VkFFT fills the largest work-group and all local memory, and has no setting for either. A CPU
 * offers thousands of work-items, whose variables overflow its worker's stack, so VkFFT is told of
 * a small GPU's limits there. */
static cl_int limited_device_info(cl_device_id device, cl_device_info name, size_t size,
                                  void *value, size_t *written) {
    enum { MOST_ITEMS = 256, MOST_LOCAL_BYTES = 32 << 10 };
    cl_device_type type = 0;
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    const cl_int status = clGetDeviceInfo(device, name, size, value, written);
    if (status != CL_SUCCESS || !(type & CL_DEVICE_TYPE_CPU))
        return status;
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE || name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        for (size_t i = 0, *items = value; i < size / sizeof *items; i++)
            items[i] = items[i] < MOST_ITEMS ? items[i] : MOST_ITEMS;
    if (name == CL_DEVICE_LOCAL_MEM_SIZE && *(cl_ulong *)value > MOST_LOCAL_BYTES)
        *(cl_ulong *)value = MOST_LOCAL_BYTES;
    return status;
}

#define VKFFT_BACKEND 3 /* OpenCL */
#define clGetDeviceInfo limited_device_info
#include <vkFFT.h>
#undef clGetDeviceInfo

enum { KEPT = 64 };

/* It has no padding, so that it can be compared as bytes. */
struct shape {
    long extents[4];
    long is_double, is_real, is_inverse, is_in_place, has_long_offsets;
};

struct transform {
    struct shape shape;
    unsigned long last_use; /* 0 for none */
    VkFFTResult status;
    cl_device_id device;
    cl_context context;
    uint64_t size;
    VkFFTApplication application;
};

struct kept {
    struct transform *transforms[KEPT];
    unsigned long uses;
};

CTO_PER_DEVICE(struct kept, kept, {.uses = 0})

static const VkFFTPlan *plan_of(const struct transform *transform) {
    const VkFFTApplication *application = &transform->application;
    return transform->shape.is_inverse ? application->localFFTPlan_inverse
                                       : application->localFFTPlan;
}

static VkFFTResult prepare(struct transform *transform) {
    const struct shape *shape = &transform->shape;
    VkFFTConfiguration settings = {
        .device = &transform->device,
        .context = &transform->context,
        .numberBatches = (uint64_t)shape->extents[0],
        .doublePrecision = shape->is_double,
        .performR2C = shape->is_real,
        .makeInversePlanOnly = shape->is_inverse,
        .makeForwardPlanOnly = !shape->is_inverse,
        .isInputFormatted = !shape->is_in_place,
        .inverseReturnToInputBuffer = !shape->is_in_place && shape->is_real,
        .useUint64 = shape->has_long_offsets,
        .specifyOffsetsAtLaunch = 1,
        .userTempBuffer = 1,
        .bufferSize = &transform->size,
        .inputBufferSize = &transform->size,
        .tempBufferSize = &transform->size,
        /* Or a row's rounding errors and NaNs would reach its neighbour. */
        .disableMergeSequencesR2C = 1,
        /* A device's fast sines are less exact than cuFFT's. */
        .useLUT = 1,
    };
    uint64_t count = 1;
    for (int axis = 3; axis > 0; axis--)
        if (shape->extents[axis] > 1)
            settings.size[settings.FFTdim++] = (uint64_t)shape->extents[axis];
    for (uint64_t axis = 0; axis < 3; axis++)
        settings.inputBufferStride[axis] = count *=
            axis < settings.FFTdim ? settings.size[axis] : 1;
    transform->size = count * settings.numberBatches * (shape->is_double ? 16 : 8);
    cto_shelter_enter();
    const VkFFTResult status = initializeVkFFT(&transform->application, settings);
    cto_shelter_leave();
    /* Its real transforms of a row too long for one work-group come out wrong on PoCL, at some
     * lengths. The caller makes them complex ones. */
    if (status == VKFFT_SUCCESS && plan_of(transform)->multiUploadR2C) {
        deleteVkFFT(&transform->application);
        return VKFFT_ERROR_UNSUPPORTED_FFT_LENGTH_R2C;
    }
    return status;
}

static struct transform *find_or_prepare(const struct shape *shape) {
    struct transform **all = kept()->transforms, **oldest = all;
    for (int i = 0; i < KEPT && *oldest; i++) {
        if (all[i] && memcmp(&all[i]->shape, shape, sizeof *shape) == 0)
            return all[i];
        if (!all[i] || all[i]->last_use < (*oldest)->last_use)
            oldest = &all[i];
    }
    if (*oldest && (*oldest)->status == VKFFT_SUCCESS)
        deleteVkFFT(&(*oldest)->application);
    free(*oldest);
    struct transform *transform = *oldest = calloc(1, sizeof *transform);
    if (!transform)
        return NULL;
    transform->shape = *shape;
    transform->device = cto_opencl()->device;
    transform->context = cto_opencl()->context;
    transform->status = prepare(transform);
    return transform;
}

/* A long or a prime length goes through a second array. Bluestein's algorithm pads its axis. */
static size_t temporary_size(const struct transform *transform) {
    const VkFFTApplication *application = &transform->application;
    const VkFFTPlan *plan = plan_of(transform);
    size_t size = 0;
    for (uint64_t axis = 0; axis < application->configuration.FFTdim; axis++) {
        const uint64_t *padded = plan->actualFFTSizePerAxis[axis];
        const size_t needed = padded[0] * padded[1] * padded[2] *
                              (size_t)transform->shape.extents[0] *
                              (transform->shape.is_double ? 16 : 8);
        if (plan->numAxisUploads[axis] > 1)
            size = needed > size ? needed : size;
    }
    return size && size < transform->size ? transform->size : size;
}

static ctoError_t append(struct cto_interop *call, const struct cto_fft *fft, void **temporary) {
    const size_t pair = 2 * cto_fft_number_size(fft);
    const bool is_real = fft->from.parts != fft->to.parts, is_in_place = fft->input == fft->output;
    const size_t from = cto_fft_span(fft, &fft->from), to = cto_fft_span(fft, &fft->to);
    struct cto_view output = cto_interop_view(
        call, fft->output, is_in_place && from > to ? from : to, pair, CTO_VIEW_WRITE);
    struct cto_view input =
        is_in_place ? output : cto_interop_view(call, fft->input, from, pair, CTO_VIEW_READ);
    CTO_TRY(call->status);
    /* Padding makes an axis up to four times as long. */
    const size_t reach = (input.offset + output.offset + 4 * cto_fft_count(fft)) * pair;
    struct shape shape = {{0},         fft->is_double,    is_real, fft->is_inverse,
                          is_in_place, reach > UINT32_MAX};
    memcpy(shape.extents, fft->from.extents, sizeof shape.extents);
    struct transform *transform = find_or_prepare(&shape);
    if (!transform)
        return ctoErrorMemoryAllocation;
    transform->last_use = ++kept()->uses;
    if (transform->status != VKFFT_SUCCESS)
        return cto_error_explain(ctoErrorNotSupported, "VkFFT gave %d for a transform",
                                 transform->status);

    const size_t size = temporary_size(transform);
    CTO_TRY(cto_scratch_acquire(call->stream, size, temporary));
    struct cto_view spare =
        size ? cto_interop_view(call, *temporary, size, pair, CTO_VIEW_WRITE) : output;
    CTO_TRY(call->status);
    /* To VkFFT the real array is the input, in both directions. */
    struct cto_view *first = is_real && fft->is_inverse ? &output : &input,
                    *second = first == &input ? &output : &input;
    VkFFTLaunchParams launch = {.commandQueue = &call->queue,
                                .inputBuffer = &first->buffer,
                                .inputBufferOffset = first->offset * pair,
                                .buffer = &second->buffer,
                                .bufferOffset = second->offset * pair,
                                .outputBuffer = &second->buffer,
                                .outputBufferOffset = second->offset * pair,
                                .tempBuffer = &spare.buffer,
                                .tempBufferOffset = spare.offset * pair};
    /* It takes new buffers only from an address other than the last one. */
    VkFFTConfiguration *last = &transform->application.configuration;
    last->buffer = last->inputBuffer = last->outputBuffer = last->tempBuffer = NULL;
    const VkFFTResult status =
        VkFFTAppend(&transform->application, fft->is_inverse ? 1 : -1, &launch);
    return status == VKFFT_SUCCESS
               ? ctoSuccess
               : cto_error_explain(ctoErrorLaunchFailure, "VkFFT gave %d at a launch", status);
}

ctoError_t cto_vkfft_run(const struct cto_fft *fft, ctoStream_t stream) {
    struct cto_interop call;
    void *temporary = NULL;
    cto_interop_begin(&call, stream, (struct cto_interop_use){"fft", 0});
    if (call.status == ctoSuccess)
        call.status = append(&call, fft, &temporary);
    const ctoError_t status = cto_interop_end(&call);
    cto_scratch_release(call.stream, temporary);
    return status;
}
