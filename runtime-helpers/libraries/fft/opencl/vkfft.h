/* VkFFT, on arrays in cuFFT's basic layout. It builds its kernels at the first use of a shape. */
#ifndef CUTOVER_LIBRARIES_FFT_OPENCL_VKFFT_H
#define CUTOVER_LIBRARIES_FFT_OPENCL_VKFFT_H

#include "libraries/fft/backend.h"

/* Out of place, a transform to real numbers spoils its input. Gives ctoErrorNotSupported, with
 * nothing queued, for a shape that VkFFT lacks. */
ctoError_t cto_vkfft_run(const struct cto_fft *fft, ctoStream_t stream);

#endif
