// The device compiler's entry: lowering, the passes and a printer, in order.
#ifndef CUTOVER_DEVICE_COMPILE_H
#define CUTOVER_DEVICE_COMPILE_H

#include "device/device.h"
#include "parse/unit.h"

// NULL when the unit has no kernels and no device variables. Each kernel that could not be migrated
// is reported to the unit's diagnostics. `intrinsics` and the unit must outlive the result.
DeviceResult *device_compile(Unit *unit, const IntrinsicTable *intrinsics,
                             const DeviceOptions *options);
/* The .cl file, with a derivative of its kernels in C; or C alone, if some kernel has only that
 * form. */
DeviceResult *device_compile_both(Unit *unit, const IntrinsicTable *for_opencl,
                                  const IntrinsicTable *for_c, const DeviceOptions *options);
void device_result_destroy(DeviceResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceResult, device_result_destroy)

#endif
