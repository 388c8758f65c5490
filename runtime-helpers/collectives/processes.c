/* Loads libcutover-mpi into a process that has MPI, and points the program's calls of MPI at it. So
 * no build needs a flag for it, and the order of its libraries does not matter. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_DEFAULT */
#include "collectives/processes.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"

#include <cutover/collectives.h>
#include <dlfcn.h>
#include <stdatomic.h>

const struct cto_mpi_library *cto_mpi;

static atomic_bool is_expected;
static char obstacle[512] = "this program is not linked with MPI";

void ctocclExpectUse(void) { is_expected = true; }

static bool needs_threads(void) { return is_expected; }

/* An MPI that knows CUDA copies in streams that follow the default one, and programs rely on it. */
static bool is_out_of_reach(const void *pointer) {
    struct cto_allocation allocation;
    const struct cto_device *device;
    if (!cto_memory_find(pointer, &allocation) || allocation.kind != CTO_MEMORY_DEVICE)
        return false;
    CTO_ON_DEVICE(cto_allocation_device(&allocation));
    cto_device_get(&device);
    cto_stream_await_legacy();
    return !device->is_cpu || device->memory_mode != CTO_MEMORY_SVM;
}

static bool copy_rows(void *target, const void *source, size_t pitch, size_t width, size_t rows) {
    const ctoError_t status = cto_copy_now(target, source, pitch, width, rows);
    if (status != ctoSuccess)
        cto_report("a buffer of an MPI call cannot be copied to or from the device: %s",
                   ctoGetErrorString(status));
    return status == ctoSuccess;
}

__attribute__((constructor)) static void load_library(void) {
    static const struct cto_mpi_services services = {is_out_of_reach, copy_rows, needs_threads,
                                                     cto_report};
    if (!dlsym(RTLD_DEFAULT, "PMPI_Init"))
        return;
    void *library = dlopen("libcutover-mpi.so", RTLD_NOW);
    __typeof__(ctoMpiOpen) *open = library ? dlsym(library, "ctoMpiOpen") : NULL;
    if (open && (cto_mpi = open(&services))) {
        cto_imports_bind(cto_mpi->imports);
        snprintf(obstacle, sizeof obstacle,
                 "MPI is not initialised, or does not give MPI_THREAD_MULTIPLE");
        return;
    }
    snprintf(obstacle, sizeof obstacle,
             "libcutover-mpi.so is missing, or was built for another MPI (%s)",
             open ? "its version differs" : dlerror());
    cto_log("MPI takes no device pointers: %s", obstacle);
}

int cto_own_process(void) { return cto_mpi ? cto_mpi->own_process() : -1; }

const char *cto_mpi_obstacle(void) { return obstacle; }
