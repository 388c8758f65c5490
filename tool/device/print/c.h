/* The portable C target: a module that has been through its passes enters, and one C11 file leaves.
 */
#ifndef CUTOVER_DEVICE_PRINT_C_H
#define CUTOVER_DEVICE_PRINT_C_H

#include "device/device.h"
#include "device/print/dialect.h"

/* As opencl_emit. Each kernel becomes a function that runs one block. */
void c_emit(IrRecord *variables, const DeviceOptions *options, DeviceResult *result);

extern const Dialect c_dialect;

#endif
