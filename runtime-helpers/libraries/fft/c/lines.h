/* Transforms along one axis of a packed complex array, on KISS FFT. */
#ifndef CUTOVER_LIBRARIES_FFT_C_LINES_H
#define CUTOVER_LIBRARIES_FFT_C_LINES_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `pairs` is [outer][length][inner], and is changed in place. False if memory ran out. */
bool cto_fft_lines(double *pairs, size_t outer, size_t length, size_t inner, bool is_inverse);

#ifdef __cplusplus
}
#endif

#endif
