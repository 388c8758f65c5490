/* Fast paths that no specification covers serve only after they have given right results on the
 * device. A test runs once in a process, and a pass is remembered on disk for the device, its
 * driver and the text that was tested. After a failure a message says so. Thread-safe. */
#ifndef CUTOVER_CORE_OPENCL_SELF_TEST_H
#define CUTOVER_CORE_OPENCL_SELF_TEST_H

#include "core/device.h"

struct cto_self_test {
    const char *name; /* of what is tested; it must outlive the process's use of the device */
    const char *file; /* the embedded file that it builds */
    size_t memory_size;
    /* Gets that much device memory, and works on CTO_SETUP_STREAM. */
    bool (*run)(const struct cto_device *device, const void *data, void *memory);
    const void *data;
};

bool cto_self_test_passes(const struct cto_device *device, const struct cto_self_test *test);

#endif
