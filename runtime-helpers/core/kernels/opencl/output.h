/* The buffer behind cto_printf, which device/output.h fills. It is printed after each wait. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_OUTPUT_H
#define CUTOVER_CORE_KERNELS_OPENCL_OUTPUT_H

#include <cutover/runtime_api.h>
#include <stdbool.h>
#include <stdio.h>

/* Gives the buffer's address on the device. Needs the registry's lock. */
ctoError_t cto_output_prepare(void **output);

/* Due after each launch that was given the buffer. */
ctoError_t cto_output_collect(ctoStream_t stream);

/* Whether every printf in the text of a kernel file can fill the buffer. */
bool cto_output_can_divert(const char *text);

/* Writes the lines that make it so, for a device that shares the host's memory. Needs the
 * registry's lock. */
ctoError_t cto_output_divert(FILE *stream);

#endif
