/* Which matmul paths a device must have. It is stated here, apart from the runtime, so that a path
 * which wrongly declines every call fails its tests and is not skipped. */
#ifndef CUTOVER_TESTS_RUNTIME_PATHS_H
#define CUTOVER_TESTS_RUNTIME_PATHS_H

#include "core/device.h"

#include <string.h>

static inline bool device_has_path(const struct cto_device *device, const char *name) {
    const int capability = 10 * device->compute_major + device->compute_minor;
    if (strcmp(name, "wgmma") == 0 || strcmp(name, "bf16x6") == 0)
        return capability == 90;
    if (strcmp(name, "mma") == 0)
        return capability >= 80;
    if (strcmp(name, "dmma") == 0)
        return capability >= 90;
    if (strcmp(name, "matrix") == 0)
        return device->matrix_unit;
    if (strcmp(name, "tiny") == 0)
        return !device->is_cpu;
    return strcmp(name, device->is_cpu ? "simt" : "vector") != 0;
}

#endif
