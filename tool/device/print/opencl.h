/* The OpenCL target: a module that has been through its passes enters, and its files leave. */
#ifndef CUTOVER_DEVICE_PRINT_OPENCL_H
#define CUTOVER_DEVICE_PRINT_OPENCL_H

#include "device/device.h"
#include "device/passes/passes.h"

/* How the target spells what two of its passes add. */
extern const PointerTags opencl_pointer_tags;
extern const Intrinsic opencl_keep_whole;

/* Appends the files to `result->files`. Kernels and variables are left with
 * the names that they have in the files. A kernel that reaches a failure, old or new, is left out.
 */
void opencl_emit(IrRecord *variables, const DeviceOptions *options, DeviceResult *result);

#endif
