// Kernels as host code sees them. A CUDA unit and its compiled kernels enter. What leaves is edits
// and files: a stub for each kernel, ordinary calls for launches, no device code in the host's
// files, and the kernel files with the lines that tie them to the stubs.
//
// A header may be shared, so its edits never depend on which unit they were made for.
#ifndef CUTOVER_HOST_KERNELS_KERNELS_H
#define CUTOVER_HOST_KERNELS_KERNELS_H

#include "device/device.h"
#include "host/migration.h"
#include "parse/unit.h"

// `device` is NULL for a unit that defines no kernel and no device variable.
void kernels_migrate(const Unit *unit, const DeviceResult *device, Migration *migration);

#endif
