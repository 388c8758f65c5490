// The names of statuses, and which one stands for each error of the runtime.
#include "blaslt/status.h"

struct status_text {
    const char *name, *description;
};

// The names stay cuBLAS's, since programs print and parse them.
#define STATUS(name, description) [CTOBLAS_STATUS_##name] = {"CUBLAS_STATUS_" #name, description}

static const struct status_text texts[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "the library has no handle or no device"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "an argument has a wrong value"),
    STATUS(ARCH_MISMATCH, "the device lacks a feature that the call needs"),
    STATUS(MAPPING_ERROR, "device memory could not be reached"),
    STATUS(EXECUTION_FAILED, "a kernel failed to build or to run"),
    STATUS(INTERNAL_ERROR, "an internal step failed"),
    STATUS(NOT_SUPPORTED, "the call is not supported"),
    STATUS(LICENSE_ERROR, "a licence check failed"),
};

static struct status_text text_of(ctoblasStatus_t status) {
    if ((size_t)status < sizeof texts / sizeof *texts && texts[status].name)
        return texts[status];
    return (struct status_text){"unknown status", "unknown status"};
}

const char *ctoblasLtGetStatusName(ctoblasStatus_t status) { return text_of(status).name; }

const char *ctoblasLtGetStatusString(ctoblasStatus_t status) { return text_of(status).description; }

ctoblasStatus_t cto_blas_status(ctoError_t error) {
    switch (error) {
    case ctoSuccess: return CTOBLAS_STATUS_SUCCESS;
    case ctoErrorMemoryAllocation: return CTOBLAS_STATUS_ALLOC_FAILED;
    case ctoErrorInvalidValue:
    case ctoErrorInvalidResourceHandle: return CTOBLAS_STATUS_INVALID_VALUE;
    case ctoErrorNoDevice:
    case ctoErrorInvalidDevice:
    case ctoErrorInitializationError: return CTOBLAS_STATUS_NOT_INITIALIZED;
    case ctoErrorNotSupported: return CTOBLAS_STATUS_NOT_SUPPORTED;
    default: return CTOBLAS_STATUS_EXECUTION_FAILED;
    }
}
