/* What -fno-strict-aliasing does, for OpenCL, which has no such option. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_ALIASING_H
#define CUTOVER_CORE_KERNELS_OPENCL_ALIASING_H

#include <stdio.h>

/* Writes `text` with types that may all share memory, as they may under nvcc. Lines stay as they
 * were. The result needs device/declarations.h. */
void cto_write_with_aliasing(FILE *stream, const char *text);

#endif
