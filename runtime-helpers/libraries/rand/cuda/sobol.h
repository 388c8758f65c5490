/* Sobol's sequences, for the kernel and the host's generators. They have no state, but a table of
 * 64 direction numbers for each dimension. A draw is a point, and `seed` is the first one's index.
 * The output has all of one dimension, and then the next. */
#ifndef CUTOVER_LIBRARIES_RAND_CUDA_SOBOL_H
#define CUTOVER_LIBRARIES_RAND_CUDA_SOBOL_H

#include "draws.h"

/* The middle of the interval that the leading `bits` bits name. */
CTO_INLINE double sobol_centre(unsigned long long number, int bits) {
    return ldexp((double)(number >> (64 - bits)) + 0.5, -bits);
}

/* The upper half mirrors the lower, where a double is finer. */
CTO_INLINE double sobol_normal(unsigned long long number, int bits) {
    const int is_upper = (int)(number >> 63);
    const double lower = normcdfinv(sobol_centre(is_upper ? ~number : number, bits));
    return is_upper ? -lower : lower;
}

CTO_INLINE void store_sobol(const draw_work *work, const unsigned long long *directions,
                            void *output, unsigned long long place) {
    const int is_wide = work->bits == 64, form = work->form;
    const unsigned long long point =
        (work->seed + place % work->draws) & (~0ull >> (64 - work->bits));
    unsigned long long number = 0;
    directions += place / work->draws * 64;
    for (unsigned long long gray = point ^ point >> 1; gray; gray >>= 1, directions++)
        number ^= gray & 1 ? *directions : 0;
    if (work->is_raw && is_wide)
        ((unsigned long long *)output)[place] = number;
    else if (work->is_raw)
        ((unsigned *)output)[place] = (unsigned)(number >> 32);
    else if (form == FORM_UNIFORM)
        ((float *)output)[place] = cto_uniform_from((unsigned)(number >> 32));
    else if (form == FORM_UNIFORM_DOUBLE)
        ((double *)output)[place] =
            is_wide ? sobol_centre(number, 53) : ldexp((double)(number >> 32) + 1, -32);
    else if (form == FORM_NORMAL)
        ((float *)output)[place] = shaped_float(work, (float)sobol_normal(number, 32));
    else if (form == FORM_NORMAL_DOUBLE)
        ((double *)output)[place] = shaped_double(work, sobol_normal(number, is_wide ? 53 : 32));
    else
        ((unsigned *)output)[place] =
            cto_poisson_from(sobol_centre(number, 32), double_of(work->mean));
}

#endif
