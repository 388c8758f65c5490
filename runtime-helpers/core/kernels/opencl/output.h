/* The buffer behind cto_printf, which device/output.h fills. It is printed after each wait. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_OUTPUT_H
#define CUTOVER_CORE_KERNELS_OPENCL_OUTPUT_H

#include <cutover/runtime_api.h>

/* Gives the buffer's address on the device. Needs the registry's lock. */
ctoError_t cto_output_prepare(void **output);

/* Due after each launch that was given the buffer. */
ctoError_t cto_output_collect(ctoStream_t stream);

#endif
