/* Where kernels can use pinned memory, atomics included, they write the host's record themselves,
 * so that an assert that holds adds nothing to a launch. Elsewhere each such launch is followed by
 * a copy. */
#include "core/kernels/fault.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"

#include <stdio.h>

_Static_assert((int)CTO_FAULT_ASSERT == ctoErrorAssert &&
                   (int)CTO_FAULT_TRAP == ctoErrorLaunchFailure &&
                   (int)CTO_FAULT_DEADLOCK == ctoErrorLaunchTimeout,
               "kernels store a ctoError_t");

struct records {
    struct cto_fault *on_host, *on_device;
    bool is_clear;
    unsigned reset_count;
};

CTO_PER_DEVICE(struct records, records, {0})

/* The wording is CUDA's, since programs' tests look for it. */
static void explain(void) {
    struct cto_fault *fault = records()->on_host;
    if (fault->status == CTO_FAULT_ASSERT)
        fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
                fault->file, fault->line, fault->function, fault->block[0], fault->block[1],
                fault->block[2], fault->thread[0], fault->thread[1], fault->thread[2],
                fault->expression);
    else if (fault->status == CTO_FAULT_DEADLOCK)
        cto_report("kernel %s waits for blocks or other work that cannot start: the device runs %u "
                   "blocks at once, and all of them are waiting. Launch no more blocks than the "
                   "occupancy calls report, and fewer if other work must run beside them",
                   fault->function, fault->census.workers);
    else if (fault->lacks_grid)
        cto_report("a kernel synchronised its grid, and its launch was not cooperative");
    else
        cto_report("a kernel ran into a trap");
    fault->lacks_grid = 0;
}

ctoError_t cto_fault_prepare(struct cto_fault **record) {
    const size_t size = sizeof(struct cto_fault);
    if (!records()->on_host) {
        CTO_TRY(cto_memory_allocate(CTO_MEMORY_PINNED, size, (void **)&records()->on_host));
        const struct cto_device *device;
        CTO_TRY(cto_device_get(&device));
        *records()->on_host = (struct cto_fault){.census.workers = device->compute_units};
        cto_error_watch(&records()->on_host->status, explain);
        if (device->has_host_atomics)
            records()->on_device = records()->on_host;
    }
    if (!records()->on_device)
        CTO_TRY(cto_memory_allocate(CTO_MEMORY_DEVICE, size, (void **)&records()->on_device));
    if (records()->on_device != records()->on_host &&
        (!records()->is_clear || records()->reset_count != cto_device_reset_count())) {
        CTO_TRY(cto_fill(CTO_SETUP_STREAM, records()->on_device, 0, size));
        CTO_TRY(cto_stream_synchronize(CTO_SETUP_STREAM));
        records()->is_clear = true;
        records()->reset_count = cto_device_reset_count();
    }
    *record = records()->on_device;
    return ctoSuccess;
}

ctoError_t cto_fault_collect(ctoStream_t stream) {
    if (records()->on_device == records()->on_host)
        return ctoSuccess;
    return cto_copy(stream, records()->on_host, records()->on_device, sizeof *records()->on_host);
}
