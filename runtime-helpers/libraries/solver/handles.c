/* The handle, and the objects of options. LAPACK's direct methods have no use for the options. */
#include "libraries/solver/call.h"

#include "core/device.h"

#include <stdlib.h>
#include <string.h>

static ctosolverStatus_t check(bool is_valid) {
    return is_valid ? CTOSOLVER_STATUS_SUCCESS : CTOSOLVER_STATUS_INVALID_VALUE;
}

static ctosolverStatus_t give(void *place, const void *value, size_t size) {
    if (place)
        memcpy(place, value, size);
    return check(place != NULL);
}

/* `place` holds a pointer to any of the objects. */
static ctosolverStatus_t create(void *place, size_t size) {
    void *object = place ? calloc(1, size) : NULL;
    return place && !object ? CTOSOLVER_STATUS_ALLOC_FAILED
                            : give(place, (void *)&object, sizeof object);
}

static ctosolverStatus_t destroy(void *object) {
    free(object);
    return CTOSOLVER_STATUS_SUCCESS;
}

ctosolverStatus_t ctosolverGetVersion(int *version) {
    return give(version, &(int){CTOSOLVER_VERSION}, sizeof *version);
}

ctosolverStatus_t ctosolverGetProperty(libraryPropertyType type, int *value) {
    static const int values[] = {CTOSOLVER_VER_MAJOR, CTOSOLVER_VER_MINOR, CTOSOLVER_VER_PATCH};
    return (unsigned)type > PATCH_LEVEL ? check(false) : give(value, &values[type], sizeof *value);
}

ctosolverStatus_t ctosolverDnCreate(ctosolverDnHandle_t *handle) {
    return cto_device_get(NULL) == ctoSuccess ? create((void *)handle, sizeof **handle)
                                              : CTOSOLVER_STATUS_NOT_INITIALIZED;
}

ctosolverStatus_t ctosolverDnDestroy(ctosolverDnHandle_t handle) {
    if (handle && handle->staging)
        ctoFreeHost(handle->staging);
    return handle ? destroy(handle) : CTOSOLVER_STATUS_NOT_INITIALIZED;
}

ctosolverStatus_t ctosolverDnSetStream(ctosolverDnHandle_t handle, ctoStream_t stream) {
    return handle ? give((void *)&handle->stream, (void *)&stream, sizeof(ctoStream_t))
                  : CTOSOLVER_STATUS_NOT_INITIALIZED;
}

ctosolverStatus_t ctosolverDnGetStream(ctosolverDnHandle_t handle, ctoStream_t *stream) {
    return handle ? give((void *)stream, (void *)&handle->stream, sizeof(ctoStream_t))
                  : CTOSOLVER_STATUS_NOT_INITIALIZED;
}

ctosolverStatus_t ctosolverDnCreateParams(ctosolverDnParams_t *params) {
    return create((void *)params, 1);
}

ctosolverStatus_t ctosolverDnDestroyParams(ctosolverDnParams_t params) { return destroy(params); }

ctosolverStatus_t ctosolverDnSetAdvOptions(ctosolverDnParams_t params,
                                           ctosolverDnFunction_t function,
                                           ctosolverAlgMode_t algorithm) {
    return check(params && (unsigned)function <= CTOSOLVERDN_POTRF &&
                 (unsigned)algorithm <= CTOSOLVER_ALG_2);
}

#define DEFINE_JACOBI(Name, name)                                                                  \
    ctosolverStatus_t ctosolverDnCreate##Name##Info(name##Info_t *info) {                          \
        return create((void *)info, sizeof **info);                                                \
    }                                                                                              \
    ctosolverStatus_t ctosolverDnDestroy##Name##Info(name##Info_t info) { return destroy(info); }  \
    ctosolverStatus_t ctosolverDnX##name##SetTolerance(name##Info_t info, double tolerance) {      \
        (void)tolerance;                                                                           \
        return check(info != NULL);                                                                \
    }                                                                                              \
    ctosolverStatus_t ctosolverDnX##name##SetMaxSweeps(name##Info_t info, int sweeps) {            \
        (void)sweeps;                                                                              \
        return check(info != NULL);                                                                \
    }                                                                                              \
    ctosolverStatus_t ctosolverDnX##name##SetSortEig(name##Info_t info, int sorts) {               \
        (void)sorts;                                                                               \
        return check(info != NULL);                                                                \
    }                                                                                              \
    ctosolverStatus_t ctosolverDnX##name##GetResidual(ctosolverDnHandle_t handle,                  \
                                                      name##Info_t info, double *residual) {       \
        return handle && info ? give(residual, &info->residual, sizeof *residual) : check(false);  \
    }                                                                                              \
    ctosolverStatus_t ctosolverDnX##name##GetSweeps(ctosolverDnHandle_t handle, name##Info_t info, \
                                                    int *sweeps) {                                 \
        return handle && info ? give(sweeps, &(int){0}, sizeof *sweeps) : check(false);            \
    }

DEFINE_JACOBI(Syevj, syevj)
DEFINE_JACOBI(Gesvdj, gesvdj)
