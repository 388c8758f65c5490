// Handles, and the facts about the library that need none.
#include "blaslt/handle.h"

#include "core/device.h"

#include <stdatomic.h>
#include <stdlib.h>

struct ctoblasLtContext {
    const struct cto_device *device;
};

ctoblasStatus_t cto_blaslt_begin(const char *function, ctoblasLtHandle_t handle) {
    cto_blaslt_enter(function);
    if (handle)
        return CTOBLAS_STATUS_SUCCESS;
    cto_blaslt_log(CTO_BLASLT_ERROR, "%s: the handle is null", function);
    return CTOBLAS_STATUS_NOT_INITIALIZED;
}

ctoblasStatus_t ctoblasLtCreate(ctoblasLtHandle_t *handle) {
    cto_blaslt_enter(__func__);
    if (!handle)
        return CTO_BLAS_INVALID("there is no place for the new handle");
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return CTOBLAS_STATUS_NOT_INITIALIZED;
    if (!(*handle = malloc(sizeof **handle)))
        return CTOBLAS_STATUS_ALLOC_FAILED;
    (*handle)->device = device;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtDestroy(ctoblasLtHandle_t handle) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    free(handle);
    return CTOBLAS_STATUS_SUCCESS;
}

size_t ctoblasLtGetVersion(void) { return CTOBLAS_VERSION; }

size_t ctoblasLtGetCudartVersion(void) { return CTORT_VERSION; }

ctoblasStatus_t ctoblasLtGetProperty(libraryPropertyType type, int *value) {
    static const int parts[] = {[MAJOR_VERSION] = CTOBLAS_VER_MAJOR,
                                [MINOR_VERSION] = CTOBLAS_VER_MINOR,
                                [PATCH_LEVEL] = CTOBLAS_VER_PATCH};
    if (!value || (unsigned)type > PATCH_LEVEL)
        return CTO_BLAS_INVALID("library property %d is unknown, or has no place to go", type);
    *value = parts[type];
    return CTOBLAS_STATUS_SUCCESS;
}

// The mask names instructions that the library's host code must avoid. Ours uses no optional ones,
// so every mask is obeyed.
unsigned ctoblasLtDisableCpuInstructionsSetMask(unsigned mask) {
    static atomic_uint disabled;
    return atomic_exchange(&disabled, mask);
}
