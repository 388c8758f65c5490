/* The state of the interface that has no handles: one handle for the process, and each thread's
 * last failure. The routines themselves are in cutover/blas_legacy.h. */
#include "blas/call.h"
#include "blaslt/status.h"
#include "core/stream.h"

#include <cutover/blas_legacy.h>
#include <string.h>

static struct ctoblasContext handle;
static _Thread_local ctoblasStatus_t last_failure;

ctoblasHandle_t ctoblasLegacyHandle(void) { return &handle; }

void ctoblasLegacyNote(ctoblasStatus_t status) {
    if (status != CTOBLAS_STATUS_SUCCESS)
        last_failure = status;
}

ctoblasStatus_t ctoblasGetError(void) {
    ctoblasStatus_t status = last_failure;
    last_failure = CTOBLAS_STATUS_SUCCESS;
    return status;
}

ctoblasStatus_t ctoblasInit(void) {
    return cto_device_get(NULL) == ctoSuccess ? CTOBLAS_STATUS_SUCCESS
                                              : CTOBLAS_STATUS_NOT_INITIALIZED;
}

ctoblasStatus_t ctoblasShutdown(void) {
    handle.stream = NULL;
    return cto_blas_status(cto_stream_synchronize_all());
}

ctoblasStatus_t ctoblasSetKernelStream(ctoStream_t stream) {
    return ctoblasSetStream(&handle, stream);
}

ctoblasStatus_t ctoblasAlloc(int n, int elemSize, void **devicePtr) {
    if (n <= 0 || elemSize <= 0 || !devicePtr)
        return CTOBLAS_STATUS_INVALID_VALUE;
    return cto_blas_status(ctoMalloc(devicePtr, (size_t)n * (size_t)elemSize));
}

ctoblasStatus_t ctoblasFree(void *devicePtr) {
    return ctoFree(devicePtr) == ctoSuccess ? CTOBLAS_STATUS_SUCCESS
                                            : CTOBLAS_STATUS_INTERNAL_ERROR;
}

/* `letters` holds each mode's letter in both cases, in the order of the modes' values. */
static int mode_of(char letter, const char *letters) {
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (int)(found - letters) / 2 : -1;
}

ctoblasOperation_t ctoblasLegacyOperation(char letter) { return mode_of(letter, "NnTtCc"); }

ctoblasFillMode_t ctoblasLegacyFill(char letter) { return mode_of(letter, "LlUu"); }

ctoblasDiagType_t ctoblasLegacyDiagonal(char letter) { return mode_of(letter, "NnUu"); }

ctoblasSideMode_t ctoblasLegacySide(char letter) { return mode_of(letter, "LlRr"); }
