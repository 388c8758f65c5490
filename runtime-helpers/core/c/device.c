/* The host as a device: its processors and its memory. Device memory comes from the C library, at
 * its exact size, so that sanitizers and debuggers see a kernel's mistakes where they are made. */
#include "core/backend.h"
#include "core/c/workers.h"
#include "core/error.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { ALIGNMENT = 256, HUGE_PAGE = 2 << 20 };

/* From this size on, the C library always maps fresh pages, which are zero. */
enum { ALWAYS_MAPPED = 64 << 20 };

static const char name[] = "Host CPU";

static size_t physical_memory(void) {
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

void cto_backend_list_devices(FILE *output) {
    fprintf(output, "* 0: %s (CPU, %.1f GiB, portable C)\n", name,
            (double)physical_memory() / (1 << 30));
}

/* There is nothing to choose, so CUTOVER_DEVICE is not read. Plain host memory counts as out of the
 * device's reach, so that a call which a GPU would refuse is refused here too. */
ctoError_t cto_backend_find_devices(struct cto_device *devices, int *count) {
    *count = 1;
    *devices = (struct cto_device){
        .vendor = "Cutover",
        .driver = "portable C",
        .memory_mode = CTO_MEMORY_SVM,
        .is_cpu = true,
        .has_fp64 = true,
        .has_int64_atomics = true,
        .has_exact_divide = true,
        .maps_host_memory = true,
        .has_host_atomics = true,
        .compute_units = cto_worker_count(),
        .max_group_size = 1024,
        .max_group_extent = {1024, 1024, 64},
        .local_memory = 227 << 10,
        .static_local_memory = 227 << 10,
        .global_memory = physical_memory(),
    };
    memcpy(devices->name, name, sizeof name);
    return ctoSuccess;
}

ctoError_t cto_backend_open(struct cto_device *device) {
    cto_log("device: %s, %d threads", name, device->compute_units);
    return ctoSuccess;
}

ctoError_t cto_backend_allocate(struct cto_allocation *allocation) {
    allocation->device_visible = true;
    if (allocation->kind == CTO_MEMORY_REGISTERED)
        return ctoSuccess;

    void *base;
    bool is_huge = allocation->size >= (size_t)2 * HUGE_PAGE;
    if (posix_memalign(&base, is_huge ? HUGE_PAGE : ALIGNMENT, allocation->size) != 0)
        return cto_error_explain(ctoErrorMemoryAllocation, "the host cannot spare %zu bytes",
                                 allocation->size);
#ifdef MADV_HUGEPAGE
    if (is_huge)
        madvise(base, allocation->size, MADV_HUGEPAGE);
#endif
    /* CUDA promises nothing, but gives zeros so often that programs have come to count on them. */
    if (allocation->size < ALWAYS_MAPPED)
        memset(base, 0, allocation->size);
    allocation->base = base;
    return ctoSuccess;
}

void cto_backend_free(const struct cto_allocation *allocation) {
    if (allocation->kind != CTO_MEMORY_REGISTERED)
        free(allocation->base);
}
