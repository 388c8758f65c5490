/* One transform, with checked arguments, as each back end runs it. */
#ifndef CUTOVER_LIBRARIES_FFT_BACKEND_H
#define CUTOVER_LIBRARIES_FFT_BACKEND_H

#include "libraries/fft/shape.h"

#include <cutover/runtime_api.h>
#include <stdbool.h>

struct cto_fft {
    struct cto_fft_array from, to; /* with the same extents */
    void *input, *output;          /* the same, or apart */
    bool is_double, is_inverse;
};

static inline size_t cto_fft_count(const struct cto_fft *fft) {
    const long *extents = fft->from.extents;
    return (size_t)(extents[0] * extents[1] * extents[2] * extents[3]);
}

static inline size_t cto_fft_number_size(const struct cto_fft *fft) {
    return fft->is_double ? sizeof(double) : sizeof(float);
}

/* From the array's first byte to its last. */
size_t cto_fft_span(const struct cto_fft *fft, const struct cto_fft_array *array);

/* Queues it on the current device. */
ctoError_t cto_fft_run(const struct cto_fft *fft, ctoStream_t stream);

#endif
