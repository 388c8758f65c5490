/* A transform on the C back end: gather into a packed array of doubles, transform each axis, and
 * scatter. */
#include "core/c/queue.h"
#include "libraries/fft/backend.h"
#include "libraries/fft/c/lines.h"

#include <stdlib.h>

enum { LEAST_SHARED = 8192 };

static double load(const struct cto_fft *fft, long offset) {
    return fft->is_double ? ((const double *)fft->input)[offset]
                          : ((const float *)fft->input)[offset];
}

static void store(const struct cto_fft *fft, long offset, double value) {
    if (fft->is_double)
        ((double *)fft->output)[offset] = value;
    else
        ((float *)fft->output)[offset] = (float)value;
}

/* Finding a place takes divisions, so it is done once for each half of a row. */
static void gather_row(const struct cto_fft *fft, double *packed, long first) {
    const struct cto_fft_array *array = &fft->from;
    long step = array->steps[3] * array->parts;
    struct cto_fft_place place = {0, 0};
    for (long i = first; i < first + array->extents[3];
         i++, place.offset += place.is_mirrored ? -step : step) {
        if (i == first || i == first + array->width)
            place = cto_fft_locate(array, i);
        const double imaginary = array->parts == 2 ? load(fft, place.offset + 1) : 0;
        packed[2 * i] = load(fft, place.offset);
        packed[2 * i + 1] = place.is_mirrored ? -imaginary : imaginary;
    }
}

static void scatter_row(const struct cto_fft *fft, const double *packed, long first) {
    const struct cto_fft_array *array = &fft->to;
    const long start = cto_fft_locate(array, first).offset;
    for (long i = 0; i < array->width; i++)
        for (long part = 0; part < array->parts; part++)
            store(fft, start + i * array->steps[3] * array->parts + part,
                  packed[2 * (first + i) + part]);
}

static ctoError_t transform(const void *arguments) {
    const struct cto_fft *fft = arguments;
    const long *extents = fft->from.extents, count = (long)cto_fft_count(fft);
    double *packed = malloc(2 * (size_t)count * sizeof *packed);
    if (!packed)
        return ctoErrorMemoryAllocation;
#pragma omp parallel for if (count > LEAST_SHARED)
    for (long first = 0; first < count; first += extents[3])
        gather_row(fft, packed, first);
    bool has_memory = true;
    for (long axis = 3, inner = 1; has_memory && axis > 0; inner *= extents[axis--])
        if (extents[axis] > 1)
            has_memory = cto_fft_lines(packed, (size_t)(count / inner / extents[axis]),
                                       (size_t)extents[axis], (size_t)inner, fft->is_inverse);
#pragma omp parallel for if (count > LEAST_SHARED)
    for (long first = 0; first < (has_memory ? count : 0); first += extents[3])
        scatter_row(fft, packed, first);
    free(packed);
    return has_memory ? ctoSuccess : ctoErrorMemoryAllocation;
}

ctoError_t cto_fft_run(const struct cto_fft *fft, ctoStream_t stream) {
    return cto_stream_run(
        stream, (struct cto_work){.run = transform, .arguments = fft, .size = sizeof *fft});
}
