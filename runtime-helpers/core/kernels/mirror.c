/* Keeps the mirror of mirror.h in step with the copies that name a variable. */
#include "core/kernels/mirror.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/recorder.h"
#include "core/stream.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_BLOCK = 256 << 10,
    /* Each makes the host wait, which CUDA's copy within the device does not. */
    MAX_READ_BACKS = 4,
};

ctoError_t cto_mirror_start(struct cto_module *module) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    if (!module->mirror && device->has_ptx && module->block_size <= LARGEST_BLOCK)
        module->mirror = malloc(module->block_size);
    return module->mirror
               ? cto_copy(CTO_SETUP_STREAM, module->mirror, module->block, module->block_size)
               : ctoSuccess;
}

/* Ordinary host memory is read before the copy returns, and any other only when its turn comes. */
static bool is_known_now(struct cto_symbol_write write) {
    struct cto_allocation source;
    return !cto_memory_find(write.source, &source) ||
           (!write.is_async && source.kind != CTO_MEMORY_DEVICE);
}

static void store(struct cto_variable *variable, struct cto_symbol_write write) {
    cto_registry_lock();
    memcpy(variable->module->mirror + variable->offset + write.offset, write.source, write.count);
    cto_registry_unlock();
}

static ctoError_t read_back(struct cto_variable *variable, struct cto_symbol_write write) {
    void *value = malloc(write.count);
    ctoError_t status = value ? cto_copy(NULL, value, variable->storage + write.offset, write.count)
                              : ctoErrorMemoryAllocation;
    write.source = value;
    if (status == ctoSuccess)
        store(variable, write);
    free(value);
    return status;
}

ctoError_t cto_mirror_follow(struct cto_variable *variable, struct cto_symbol_write write) {
    if (!variable->module->mirror || variable->managed)
        return ctoSuccess;
    const bool is_known = is_known_now(write);
    const bool is_recorded = write.is_async && cto_is_recorded(write.stream);
    cto_registry_lock();
    variable->is_unmirrored |=
        is_recorded || (!is_known && (write.is_async || ++variable->read_backs > MAX_READ_BACKS));
    const bool is_mirrored = !variable->is_unmirrored;
    cto_registry_unlock();
    if (is_mirrored && is_known)
        store(variable, write);
    return is_mirrored && !is_known ? read_back(variable, write) : ctoSuccess;
}
