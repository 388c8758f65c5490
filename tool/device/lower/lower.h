// The front half of the device compiler: the device side of a unit enters, and IR leaves.
#ifndef CUTOVER_DEVICE_LOWER_LOWER_H
#define CUTOVER_DEVICE_LOWER_LOWER_H

#include "device/device.h"
#include "parse/unit.h"

// Fills the result's module, kernels and variables. A kernel's failure is left in its functions; a
// variable's is reported.
void lower_unit(Unit *unit, const IntrinsicTable *intrinsics, const DeviceOptions *options,
                DeviceResult *result);

#endif
