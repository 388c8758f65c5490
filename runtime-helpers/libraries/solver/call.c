/* The copies of one call. They follow the handle's stream, and the call waits for them. */
#include "libraries/solver/call.h"

#include "core/log.h"
#include "graphs/capture.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

ctoDataType cto_solver_real_type(ctoDataType type) {
    return type == CTO_C_32F ? CTO_R_32F : type == CTO_C_64F ? CTO_R_64F : type;
}

double cto_solver_real_at(ctoDataType type, const void *reals, long index) {
    return cto_solver_real_type(type) == CTO_R_64F ? ((const double *)reals)[index]
                                                   : ((const float *)reals)[index];
}

void cto_solver_set_real(ctoDataType type, void *reals, long index, double value) {
    if (cto_solver_real_type(type) == CTO_R_64F)
        ((double *)reals)[index] = value;
    else
        ((float *)reals)[index] = (float)value;
}

double cto_solver_residual(ctoDataType type, const void *values, long count) {
    double norm = 0;
    for (long i = 0; i < count; i++)
        norm = hypot(norm, cto_solver_real_at(type, values, i));
    return norm * (cto_solver_real_type(type) == CTO_R_64F ? DBL_EPSILON : FLT_EPSILON);
}

bool cto_solver_is_finite(const struct cto_solver_call *call, const void *matrix, long rows,
                          long columns, char part) {
    const long parts = (long)(call->size / call->real_size);
    for (long j = 0; !call->status && j < columns; j++)
        for (long i = part == 'L' ? j * parts : 0; i < (part == 'U' ? j + 1 : rows) * parts; i++)
            if (!isfinite(cto_solver_real_at(call->type, matrix, j * rows * parts + i)))
                return false;
    return true;
}

static void fail(struct cto_solver_call *call, ctosolverStatus_t status) {
    if (!call->status)
        call->status = status;
}

struct cto_solver_call *cto_solver_begin(struct cto_solver_call *call, ctosolverDnHandle_t handle,
                                         ctoDataType type, int *info) {
    const ctoDataType real = cto_solver_real_type(type);
    call->handle = handle;
    call->type = type;
    call->real_size = real == CTO_R_64F ? sizeof(double) : sizeof(float);
    call->size = real == type ? call->real_size : 2 * call->real_size;
    call->stream = handle ? handle->stream : NULL;
    call->info = info;
    if (!handle)
        fail(call, CTOSOLVER_STATUS_NOT_INITIALIZED);
    else if (real != CTO_R_32F && real != CTO_R_64F)
        fail(call, CTOSOLVER_STATUS_INVALID_VALUE);
    else if (cto_capture_refuse(call->stream, "a call of cuSOLVER") != ctoSuccess)
        fail(call, CTOSOLVER_STATUS_EXECUTION_FAILED);
    return call;
}

void cto_solver_require(struct cto_solver_call *call, bool is_valid, int number) {
    if (is_valid || call->status)
        return;
    call->status = CTOSOLVER_STATUS_INVALID_VALUE;
    call->bad_number = number;
}

void cto_solver_require_size(struct cto_solver_call *call, long size, int number) {
    cto_solver_require(call, size >= 0, number);
    if (size > INT_MAX && !call->status) {
        cto_report("cuSOLVER: a dimension of %ld is more than LAPACK takes", size);
        fail(call, CTOSOLVER_STATUS_NOT_SUPPORTED);
    }
}

void cto_solver_require_leading(struct cto_solver_call *call, long leading, long rows, int number) {
    cto_solver_require(call, leading >= 1 && leading >= rows, number);
}

char cto_solver_fill(struct cto_solver_call *call, ctoblasFillMode_t fill, int number) {
    cto_solver_require(call, fill == CTOBLAS_FILL_MODE_LOWER || fill == CTOBLAS_FILL_MODE_UPPER,
                       number);
    return fill == CTOBLAS_FILL_MODE_LOWER ? 'L' : 'U';
}

char cto_solver_operation(struct cto_solver_call *call, ctoblasOperation_t operation, int number) {
    cto_solver_require(call, (unsigned)operation <= CTOBLAS_OP_C, number);
    if (operation == CTOBLAS_OP_N)
        return 'N';
    return operation == CTOBLAS_OP_C && call->size != call->real_size ? 'C' : 'T';
}

static void note(struct cto_solver_call *call, ctoError_t status) {
    if (status != ctoSuccess)
        fail(call, CTOSOLVER_STATUS_EXECUTION_FAILED);
}

static void *take(struct cto_solver_call *call, struct cto_solver_copy copy,
                  enum cto_solver_access access) {
    copy.host = call->status ? NULL : calloc(copy.height + 1, copy.width + 16);
    if (!copy.host) {
        fail(call, CTOSOLVER_STATUS_ALLOC_FAILED);
        return NULL;
    }
    const bool is_empty = copy.width == 0 || copy.height == 0;
    if (access && !copy.device && !is_empty)
        fail(call, CTOSOLVER_STATUS_INVALID_VALUE);
    else if (access & CTO_SOLVER_READ && !is_empty) {
        note(call, ctoMemcpy2DAsync(copy.host, copy.width, copy.device, copy.pitch, copy.width,
                                    copy.height, ctoMemcpyDefault, call->stream));
        note(call, ctoStreamSynchronize(call->stream));
    }
    if (!(access & CTO_SOLVER_WRITE) || is_empty)
        copy.device = NULL;
    call->copies[call->copy_count++] = copy;
    return copy.host;
}

void *cto_solver_take(struct cto_solver_call *call, const void *array, long rows, long columns,
                      long leading, enum cto_solver_access access) {
    return take(call,
                (struct cto_solver_copy){NULL, (void *)array, (size_t)rows * call->size,
                                         (size_t)columns, (size_t)leading * call->size},
                access);
}

void *cto_solver_take_bytes(struct cto_solver_call *call, const void *array, size_t size,
                            enum cto_solver_access access) {
    return take(call, (struct cto_solver_copy){NULL, (void *)array, size, 1, size}, access);
}

void cto_solver_flush(struct cto_solver_call *call, int result) {
    const bool has_nan = result == CTO_SOLVER_NOT_FINITE;
    if (result < 0 && !has_nan) {
        cto_report("cuSOLVER: LAPACK refuses its argument %d", -result);
        fail(call, CTOSOLVER_STATUS_INTERNAL_ERROR);
    }
    const int info = call->bad_number ? -call->bad_number : has_nan ? 1 : result;
    for (size_t i = 0; i < call->copy_count && !call->status; i++) {
        const struct cto_solver_copy *copy = &call->copies[i];
        if (copy->device && has_nan) /* Bytes of ones are NaNs. */
            memset(copy->host, 0xff, copy->width * copy->height);
        if (copy->device)
            note(call, ctoMemcpy2DAsync(copy->device, copy->pitch, copy->host, copy->width,
                                        copy->width, copy->height, ctoMemcpyDefault, call->stream));
    }
    if (call->info && (!call->status || call->bad_number))
        note(call,
             ctoMemcpyAsync(call->info++, &info, sizeof info, ctoMemcpyDefault, call->stream));
    if (call->copy_count > 0 || call->bad_number)
        note(call, ctoStreamSynchronize(call->stream));
    while (call->copy_count > 0)
        free(call->copies[--call->copy_count].host);
}

ctosolverStatus_t cto_solver_end(struct cto_solver_call *call, int result) {
    cto_solver_flush(call, result);
    return call->status;
}
