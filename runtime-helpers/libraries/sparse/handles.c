/* The handle, the traits of a matrix, and the names of statuses. */
#include "libraries/sparse/descriptors.h"

#include "core/device.h"

#include <stdlib.h>
#include <string.h>

ctosparseStatus_t cto_sparse_create(void *place, size_t size) {
    void *object = place ? calloc(1, size) : NULL;
    if (object)
        memcpy(place, (void *)&object, sizeof object);
    return place && !object ? CTOSPARSE_STATUS_ALLOC_FAILED : cto_sparse_check(place);
}

ctosparseStatus_t cto_sparse_destroy(const void *object) {
    free((void *)object);
    return CTOSPARSE_STATUS_SUCCESS;
}

ctosparseStatus_t ctosparseCreate(ctosparseHandle_t *handle) {
    const struct cto_device *device;
    if (!handle)
        return CTOSPARSE_STATUS_INVALID_VALUE;
    if (cto_device_get(&device) != ctoSuccess)
        return CTOSPARSE_STATUS_NOT_INITIALIZED;
    const ctosparseStatus_t status = cto_sparse_create((void *)handle, sizeof **handle);
    if (!status)
        (*handle)->is_cpu = device->is_cpu;
    return status;
}

ctosparseStatus_t ctosparseDestroy(ctosparseHandle_t handle) { return cto_sparse_destroy(handle); }

ctosparseStatus_t ctosparseGetVersion(ctosparseHandle_t handle, int *version) {
    if (handle && version)
        *version = CTOSPARSE_VERSION;
    return cto_sparse_check(handle && version);
}

ctosparseStatus_t ctosparseGetProperty(libraryPropertyType type, int *value) {
    static const int values[] = {CTOSPARSE_VER_MAJOR, CTOSPARSE_VER_MINOR, CTOSPARSE_VER_PATCH};
    if (!value || (unsigned)type > PATCH_LEVEL)
        return CTOSPARSE_STATUS_INVALID_VALUE;
    *value = values[type];
    return CTOSPARSE_STATUS_SUCCESS;
}

ctosparseStatus_t ctosparseSetStream(ctosparseHandle_t handle, ctoStream_t stream) {
    if (handle)
        handle->stream = stream;
    return cto_sparse_check(handle);
}

ctosparseStatus_t ctosparseGetStream(ctosparseHandle_t handle, ctoStream_t *stream) {
    if (handle && stream)
        *stream = handle->stream;
    return cto_sparse_check(handle && stream);
}

ctosparseStatus_t ctosparseSetPointerMode(ctosparseHandle_t handle, ctosparsePointerMode_t mode) {
    if (!handle || (unsigned)mode > CTOSPARSE_POINTER_MODE_DEVICE)
        return CTOSPARSE_STATUS_INVALID_VALUE;
    handle->pointer_mode = mode;
    return CTOSPARSE_STATUS_SUCCESS;
}

ctosparseStatus_t ctosparseGetPointerMode(ctosparseHandle_t handle, ctosparsePointerMode_t *mode) {
    if (handle && mode)
        *mode = handle->pointer_mode;
    return cto_sparse_check(handle && mode);
}

ctosparseStatus_t ctosparseCreateMatDescr(ctosparseMatDescr_t *traits) {
    return cto_sparse_create((void *)traits, sizeof **traits);
}

ctosparseStatus_t ctosparseDestroyMatDescr(ctosparseMatDescr_t traits) {
    return cto_sparse_destroy(traits);
}

#define DEFINE_TRAIT(Name, Type, member, last)                                        \
    ctosparseStatus_t ctosparseSetMat##Name(ctosparseMatDescr_t traits, Type value) { \
        if (traits && (unsigned)value <= (last))                                      \
            traits->member = value;                                                   \
        return traits ? cto_sparse_check(traits->member == value)                     \
                      : CTOSPARSE_STATUS_NOT_INITIALIZED;                             \
    }                                                                                 \
    Type ctosparseGetMat##Name(ctosparseMatDescr_t traits) {                          \
        return traits ? traits->member : (Type)0;                                     \
    }

DEFINE_TRAIT(Type, ctosparseMatrixType_t, type, CTOSPARSE_MATRIX_TYPE_TRIANGULAR)
DEFINE_TRAIT(FillMode, ctosparseFillMode_t, fill, CTOSPARSE_FILL_MODE_UPPER)
DEFINE_TRAIT(DiagType, ctosparseDiagType_t, diagonal, CTOSPARSE_DIAG_TYPE_UNIT)
DEFINE_TRAIT(IndexBase, ctosparseIndexBase_t, base, CTOSPARSE_INDEX_BASE_ONE)

#define STATUS(name, text) [CTOSPARSE_STATUS_##name] = {"CUSPARSE_STATUS_" #name, text}
static const struct {
    const char *name, *text;
} statuses[] = {
    STATUS(SUCCESS, "success"),
    STATUS(NOT_INITIALIZED, "initialization error"),
    STATUS(ALLOC_FAILED, "out of memory"),
    STATUS(INVALID_VALUE, "invalid value"),
    STATUS(ARCH_MISMATCH, "architecture mismatch"),
    STATUS(MAPPING_ERROR, "texture memory mapping error"),
    STATUS(EXECUTION_FAILED, "kernel launch failure"),
    STATUS(INTERNAL_ERROR, "internal error"),
    STATUS(MATRIX_TYPE_NOT_SUPPORTED, "matrix type not supported"),
    STATUS(ZERO_PIVOT, "zero pivot"),
    STATUS(NOT_SUPPORTED, "operation not supported"),
    STATUS(INSUFFICIENT_RESOURCES, "insufficient resources"),
    {"unrecognized error code", "unrecognized error code"},
};

static size_t place_of(ctosparseStatus_t status) {
    const size_t unknown = sizeof statuses / sizeof *statuses - 1;
    return (size_t)status < unknown ? (size_t)status : unknown;
}

const char *ctosparseGetErrorName(ctosparseStatus_t status) {
    return statuses[place_of(status)].name;
}

const char *ctosparseGetErrorString(ctosparseStatus_t status) {
    return statuses[place_of(status)].text;
}
