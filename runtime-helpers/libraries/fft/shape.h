/* Where a transform's numbers lie. Host code and kernels both include this.
 *
 * Any transform can be done on a packed array of complex numbers that has every element, the
 * mirrored half of a real transform's spectrum too. These functions lead from there to the user's
 * arrays. */
#ifndef CUTOVER_LIBRARIES_FFT_SHAPE_H
#define CUTOVER_LIBRARIES_FFT_SHAPE_H

/* Axis 0 is the batch, and 3 is the innermost. Axes that a transform lacks have one element. */
struct cto_fft_array {
    long extents[4]; /* of the packed array */
    long steps[4];   /* in the user's, in its elements */
    long width;      /* the elements of axis 3 that the user's has */
    long parts;      /* the numbers in each: 1 if they are real, else 2 */
};

struct cto_fft_place {
    long offset;      /* in numbers */
    long is_mirrored; /* the element is the conjugate of the one there */
};

static inline struct cto_fft_place cto_fft_locate(const struct cto_fft_array *array, long index) {
    struct cto_fft_place place = {0, index % array->extents[3] >= array->width};
    for (int axis = 3; axis >= 0; index /= array->extents[axis--]) {
        const long at = index % array->extents[axis];
        place.offset += (place.is_mirrored && axis && at ? array->extents[axis] - at : at) *
                        array->steps[axis] * array->parts;
    }
    return place;
}

#endif
