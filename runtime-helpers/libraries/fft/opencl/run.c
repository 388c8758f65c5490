/* A transform in the basic layout goes to VkFFT as it is. Any other, and a real one that VkFFT
 * lacks, is gathered into a packed complex array, transformed there, and scattered. */
#include "core/error.h"
#include "core/opencl/program.h"
#include "core/scratch.h"
#include "libraries/fft/opencl/vkfft.h"
#include "libraries/fft/plan.h"

enum { GROUP_SIZE = 128 };

static bool is_basic(const struct cto_fft *fft, const struct cto_fft_array *array) {
    const long *extents = array->extents;
    const bool is_padded = array->parts == 1 && fft->input == fft->output;
    struct cto_fft_array basic;
    cto_fft_pack_steps(
        &basic,
        (long[]){1, extents[1], extents[2], is_padded ? 2 * (extents[3] / 2 + 1) : array->width},
        1);
    bool is_same = true;
    for (int axis = 0; axis < 4; axis++)
        is_same &= extents[axis] == 1 || array->steps[axis] == basic.steps[axis];
    return is_same;
}

static ctoError_t move(const char *name, const struct cto_fft *fft, void *packed, void *numbers,
                       struct cto_fft_array array, ctoStream_t stream) {
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("libraries/fft/opencl/packing.cl",
                           fft->is_double ? "-DReal=double" : "-DReal=float", name, &kernel));
    const size_t count = cto_fft_count(fft);
    const struct cto_grid grid = {{(count + GROUP_SIZE - 1) / GROUP_SIZE}, {GROUP_SIZE}};
    const struct cto_argument arguments[] = {CTO_POINTER(packed), CTO_POINTER(numbers),
                                             CTO_VALUE(array), CTO_VALUE(count)};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments);
}

static ctoError_t run_packed(const struct cto_fft *fft, void *packed, ctoStream_t stream) {
    struct cto_fft whole = *fft;
    whole.input = whole.output = packed;
    whole.from.parts = 2;
    whole.from.width = whole.from.extents[3];
    cto_fft_pack_steps(&whole.from, whole.from.extents, 1);
    whole.to = whole.from;
    CTO_TRY(move("gather", fft, packed, fft->input, fft->from, stream));
    if (cto_fft_count(fft) > (size_t)fft->from.extents[0])
        CTO_TRY(cto_vkfft_run(&whole, stream));
    return move("scatter", fft, packed, fft->output, fft->to, stream);
}

ctoError_t cto_fft_run(const struct cto_fft *fft, ctoStream_t stream) {
    ctoError_t status = ctoErrorNotSupported;
    if (fft->from.extents[3] > 1 && is_basic(fft, &fft->from) && is_basic(fft, &fft->to))
        status = cto_vkfft_run(fft, stream);
    if (status != ctoErrorNotSupported)
        return status;
    void *packed;
    CTO_TRY(
        cto_scratch_acquire(stream, 2 * cto_fft_count(fft) * cto_fft_number_size(fft), &packed));
    status = run_packed(fft, packed, stream);
    cto_scratch_release(stream, packed);
    if (status == ctoErrorNotSupported)
        cto_report("cuFFT: VkFFT cannot transform %ld x %ld x %ld on this device",
                   fft->from.extents[1], fft->from.extents[2], fft->from.extents[3]);
    return status;
}
