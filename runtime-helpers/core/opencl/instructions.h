/* What AMD's and Intel's compilers offer kernels beyond OpenCL C 1.2. */
#ifndef CUTOVER_CORE_OPENCL_INSTRUCTIONS_H
#define CUTOVER_CORE_OPENCL_INSTRUCTIONS_H

#include "core/opencl/capabilities.h"

/* Adds to the capabilities that OpenCL's own queries have given. */
void cto_opencl_read_instructions(cl_device_id id, cl_platform_id platform,
                                  struct cto_device *device);

#endif
