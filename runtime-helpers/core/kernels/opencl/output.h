/* The buffer behind cto_printf, which device/output.h fills. It is printed after each wait. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_OUTPUT_H
#define CUTOVER_CORE_KERNELS_OPENCL_OUTPUT_H

#include "core/capabilities.h"
#include "core/opencl/program.h"

#include <stdbool.h>
#include <stdio.h>

/* Gives the buffer's address on the device. Needs the registry's lock. */
ctoError_t cto_output_prepare(void **output);

/* These stand around each launch that is given the buffer. The first may wait for the device, whose
 * work may wait for another thread's launch, so it stands outside the registry's lock. The second
 * is due either way, and hands on a `status` that is a failure. */
ctoError_t cto_output_begin_launch(void);
ctoError_t cto_output_end_launch(ctoStream_t stream, ctoError_t status);

/* Whether every printf in the text of a kernel file can fill the buffer, on this device. */
bool cto_output_can_divert(const struct cto_device *device, const char *text);

/* Writes the lines that make it so, which stand before the kernels. Needs the registry's lock. */
ctoError_t cto_output_divert(FILE *stream, bool has_ptx);

/* With PTX, this text must follow the kernels, and the built program must be connected. */
extern const char cto_output_connector[];
ctoError_t cto_output_connect(struct cto_program *program);

#endif
