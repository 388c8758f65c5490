/* The OpenCL target: a lowered module enters, and its files leave. */
#ifndef CUTOVER_DEVICE_PRINT_OPENCL_H
#define CUTOVER_DEVICE_PRINT_OPENCL_H

#include "device/device.h"

/* Runs the passes and appends the files to `result->files`. Kernels and variables are left with
 * the names that they have in the files. A kernel that reaches a failure, old or new, is left out.
 */
void opencl_emit(IrModule *module, const DeviceOptions *options, DeviceResult *result);

#endif
