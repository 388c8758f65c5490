/* The handle and its settings. As in cuBLAS, threads may share a handle while none changes it. */
#include "blas/call.h"
#include "blas/mailbox.h"
#include "blaslt/status.h"
#include "core/stream.h"

#include <stdlib.h>

ctoblasStatus_t ctoblasCreate(ctoblasHandle_t *handle) {
    if (!handle)
        return CTOBLAS_STATUS_INVALID_VALUE;
    *handle = NULL;
    if (cto_device_get(NULL) != ctoSuccess)
        return CTOBLAS_STATUS_NOT_INITIALIZED;
    *handle = calloc(1, sizeof **handle);
    if (*handle)
        (*handle)->mailbox = cto_mailbox_create();
    return *handle ? CTOBLAS_STATUS_SUCCESS : CTOBLAS_STATUS_ALLOC_FAILED;
}

static ctoblasStatus_t check(ctoblasHandle_t handle, bool is_valid) {
    return !handle    ? CTOBLAS_STATUS_NOT_INITIALIZED
           : is_valid ? CTOBLAS_STATUS_SUCCESS
                      : CTOBLAS_STATUS_INVALID_VALUE;
}

/* cuBLAS waits for the device here, and programs have come to rely on it. */
ctoblasStatus_t ctoblasDestroy(ctoblasHandle_t handle) {
    CTO_BLAS_TRY(check(handle, true));
    cto_stream_synchronize_all();
    cto_mailbox_destroy(handle->mailbox);
    free(handle);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetVersion(ctoblasHandle_t handle, int *version) {
    (void)handle;
    if (!version)
        return CTOBLAS_STATUS_INVALID_VALUE;
    *version = CTOBLAS_VERSION;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetProperty(libraryPropertyType type, int *value) {
    return ctoblasLtGetProperty(type, value);
}

size_t ctoblasGetCudartVersion(void) { return CTORT_VERSION; }

const char *ctoblasGetStatusName(ctoblasStatus_t status) { return ctoblasLtGetStatusName(status); }

const char *ctoblasGetStatusString(ctoblasStatus_t status) {
    return ctoblasLtGetStatusString(status);
}

static bool is_math_mode(ctoblasMath_t mode) {
    unsigned kind = mode & ~(unsigned)(CTOBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION |
                                       CTOBLAS_FP64_EMULATED_FIXEDPOINT_MATH);
    return kind <= CTOBLAS_FP32_EMULATED_BF16X9_MATH;
}

ctoblasStatus_t ctoblasSetWorkspace(ctoblasHandle_t handle, void *workspace, size_t size) {
    (void)size;
    return check(handle, (uintptr_t)workspace % 256 == 0);
}

ctoblasStatus_t ctoblasSetStream(ctoblasHandle_t handle, ctoStream_t stream) {
    CTO_BLAS_TRY(check(handle, true));
    handle->stream = stream;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetStream(ctoblasHandle_t handle, ctoStream_t *stream) {
    CTO_BLAS_TRY(check(handle, stream));
    *stream = handle->stream;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasSetPointerMode(ctoblasHandle_t handle, ctoblasPointerMode_t mode) {
    CTO_BLAS_TRY(check(handle, (unsigned)mode <= CTOBLAS_POINTER_MODE_DEVICE));
    handle->pointer_mode = mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetPointerMode(ctoblasHandle_t handle, ctoblasPointerMode_t *mode) {
    CTO_BLAS_TRY(check(handle, mode));
    *mode = handle->pointer_mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasSetMathMode(ctoblasHandle_t handle, ctoblasMath_t mode) {
    CTO_BLAS_TRY(check(handle, is_math_mode(mode)));
    handle->math_mode = mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetMathMode(ctoblasHandle_t handle, ctoblasMath_t *mode) {
    CTO_BLAS_TRY(check(handle, mode));
    *mode = handle->math_mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasSetAtomicsMode(ctoblasHandle_t handle, ctoblasAtomicsMode_t mode) {
    CTO_BLAS_TRY(check(handle, (unsigned)mode <= CTOBLAS_ATOMICS_ALLOWED));
    handle->atomics_mode = mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetAtomicsMode(ctoblasHandle_t handle, ctoblasAtomicsMode_t *mode) {
    CTO_BLAS_TRY(check(handle, mode));
    *mode = handle->atomics_mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasSetSmCountTarget(ctoblasHandle_t handle, int count) {
    CTO_BLAS_TRY(check(handle, count >= 0));
    handle->sm_count_target = count;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetSmCountTarget(ctoblasHandle_t handle, int *count) {
    CTO_BLAS_TRY(check(handle, count));
    *count = handle->sm_count_target;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasSetEmulationStrategy(ctoblasHandle_t handle,
                                            ctoblasEmulationStrategy_t strategy) {
    CTO_BLAS_TRY(check(handle, (unsigned)strategy <= CTOBLAS_EMULATION_STRATEGY_EAGER));
    handle->emulation_strategy = strategy;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasGetEmulationStrategy(ctoblasHandle_t handle,
                                            ctoblasEmulationStrategy_t *strategy) {
    CTO_BLAS_TRY(check(handle, strategy));
    *strategy = handle->emulation_strategy;
    return CTOBLAS_STATUS_SUCCESS;
}
