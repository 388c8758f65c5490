/* Between a user's array and the packed complex one. Real is the type of the numbers. */
#include "libraries/fft/shape.h"

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

__kernel void gather(__global Real *packed, __global const Real *numbers,
                     struct cto_fft_array array, long count) {
    const long index = get_global_id(0);
    if (index >= count)
        return;
    const struct cto_fft_place place = cto_fft_locate(&array, index);
    const Real imaginary = array.parts == 2 ? numbers[place.offset + 1] : 0;
    packed[2 * index] = numbers[place.offset];
    packed[2 * index + 1] = place.is_mirrored ? -imaginary : imaginary;
}

__kernel void scatter(__global const Real *packed, __global Real *numbers,
                      struct cto_fft_array array, long count) {
    const long index = get_global_id(0);
    const struct cto_fft_place place = cto_fft_locate(&array, index);
    for (int part = 0; index < count && !place.is_mirrored && part < array.parts; part++)
        numbers[place.offset + part] = packed[2 * index + part];
}
