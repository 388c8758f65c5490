/* Running a plan: validate, take a snapshot, then queue or capture it. */
#include "libraries/fft/plan.h"

#include "core/context.h"
#include "core/log.h"
#include "core/memory.h"
#include "graphs/capture.h"

#include <stdint.h>

size_t cto_fft_span(const struct cto_fft *fft, const struct cto_fft_array *array) {
    long last = (array->width - 1) * array->steps[3];
    for (int axis = 0; axis < 3; axis++)
        last += (array->extents[axis] - 1) * array->steps[axis];
    return (size_t)((last + 1) * array->parts) * cto_fft_number_size(fft);
}

/* In place, each real row has the room of its spectrum. */
static void pad_rows(struct cto_fft_array *array) {
    const long *extents = array->extents;
    if (array->parts == 1)
        cto_fft_pack_steps(array, (long[]){1, extents[1], extents[2], 2 * (extents[3] / 2 + 1)}, 1);
}

static ctoError_t replay(const void *fft, ctoStream_t stream) { return cto_fft_run(fft, stream); }

/* As in cuFFT, the plan alone decides what is transformed, whichever function is called. */
static ctofftResult execute(ctofftHandle handle, void *input, void *output, int direction) {
    struct cto_fft_plan plan;
    if (!cto_fft_plan_find(handle, &plan) || !plan.type)
        return CTOFFT_INVALID_PLAN;
    struct cto_fft fft = plan.fft;
    if (fft.from.parts != fft.to.parts)
        direction = fft.from.parts == 1 ? CTOFFT_FORWARD : CTOFFT_INVERSE;
    if (!input || !output || (direction != CTOFFT_FORWARD && direction != CTOFFT_INVERSE) ||
        ((uintptr_t)input | (uintptr_t)output) % (2 * cto_fft_number_size(&fft)))
        return CTOFFT_INVALID_VALUE;
    fft.input = input;
    fft.output = output;
    fft.is_inverse = direction == CTOFFT_INVERSE;
    if (input == output && plan.is_basic) {
        pad_rows(&fft.from);
        pad_rows(&fft.to);
    }
    CTO_ON_DEVICE(plan.device);
    if (!cto_memory_is_usable(input, cto_fft_span(&fft, &fft.from)) ||
        !cto_memory_is_usable(output, cto_fft_span(&fft, &fft.to))) {
        cto_report("cuFFT: an array is not device memory, or is smaller than its plan says");
        return CTOFFT_EXEC_FAILED;
    }
    const ctoError_t status = cto_run_or_capture(plan.stream, replay, &fft, sizeof fft);
    return status == ctoSuccess                 ? CTOFFT_SUCCESS
           : status == ctoErrorMemoryAllocation ? CTOFFT_ALLOC_FAILED
                                                : CTOFFT_EXEC_FAILED;
}

ctofftResult ctofftExecC2C(ctofftHandle plan, ctofftComplex *input, ctofftComplex *output,
                           int direction) {
    return execute(plan, input, output, direction);
}

ctofftResult ctofftExecR2C(ctofftHandle plan, ctofftReal *input, ctofftComplex *output) {
    return execute(plan, input, output, CTOFFT_FORWARD);
}

ctofftResult ctofftExecC2R(ctofftHandle plan, ctofftComplex *input, ctofftReal *output) {
    return execute(plan, input, output, CTOFFT_INVERSE);
}

ctofftResult ctofftExecZ2Z(ctofftHandle plan, ctofftDoubleComplex *input,
                           ctofftDoubleComplex *output, int direction) {
    return execute(plan, input, output, direction);
}

ctofftResult ctofftExecD2Z(ctofftHandle plan, ctofftDoubleReal *input,
                           ctofftDoubleComplex *output) {
    return execute(plan, input, output, CTOFFT_FORWARD);
}

ctofftResult ctofftExecZ2D(ctofftHandle plan, ctofftDoubleComplex *input,
                           ctofftDoubleReal *output) {
    return execute(plan, input, output, CTOFFT_INVERSE);
}

ctofftResult ctofftXtExec(ctofftHandle plan, void *input, void *output, int direction) {
    return execute(plan, input, output, direction);
}
