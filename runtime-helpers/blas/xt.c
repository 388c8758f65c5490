/* cuBLASXt: an ordinary GEMM between copies of the matrices that are not on the device. */
#include "blas/call.h"
#include "blaslt/layout.h"
#include "blaslt/status.h"
#include "core/copy.h"
#include "core/stream.h"

#include <cutover/blasXt.h>
#include <stdlib.h>

enum { DEFAULT_BLOCK_ORDER = 1024 };

struct ctoblasXtContext {
    struct ctoblasContext blas;
    int block_order;
    ctoblasXtPinnedMemMode_t pinning;
};

static ctoblasStatus_t check(ctoblasXtHandle_t handle, bool is_valid) {
    return !handle    ? CTOBLAS_STATUS_NOT_INITIALIZED
           : is_valid ? CTOBLAS_STATUS_SUCCESS
                      : CTOBLAS_STATUS_INVALID_VALUE;
}

ctoblasStatus_t ctoblasXtCreate(ctoblasXtHandle_t *handle) {
    if (!handle)
        return CTOBLAS_STATUS_INVALID_VALUE;
    if (cto_device_get(NULL) != ctoSuccess)
        return CTOBLAS_STATUS_NOT_INITIALIZED;
    if (!(*handle = calloc(1, sizeof **handle)))
        return CTOBLAS_STATUS_ALLOC_FAILED;
    (*handle)->block_order = DEFAULT_BLOCK_ORDER;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasXtDestroy(ctoblasXtHandle_t handle) {
    CTO_BLAS_TRY(check(handle, true));
    free(handle);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasXtDeviceSelect(ctoblasXtHandle_t handle, int count, int devices[]) {
    bool is_valid = count > 0 && devices;
    for (int i = 0; is_valid && i < count; i++)
        is_valid = cto_device_by_number(devices[i], NULL) == ctoSuccess;
    return check(handle, is_valid);
}

ctoblasStatus_t ctoblasXtSetBlockDim(ctoblasXtHandle_t handle, int order) {
    CTO_BLAS_TRY(check(handle, order > 0));
    handle->block_order = order;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasXtGetBlockDim(ctoblasXtHandle_t handle, int *order) {
    CTO_BLAS_TRY(check(handle, order));
    *order = handle->block_order;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasXtSetPinningMemMode(ctoblasXtHandle_t handle,
                                           ctoblasXtPinnedMemMode_t mode) {
    CTO_BLAS_TRY(check(handle, (unsigned)mode <= CTOBLASXT_PINNING_ENABLED));
    handle->pinning = mode;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasXtGetPinningMemMode(ctoblasXtHandle_t handle,
                                           ctoblasXtPinnedMemMode_t *mode) {
    CTO_BLAS_TRY(check(handle, mode));
    *mode = handle->pinning;
    return CTOBLAS_STATUS_SUCCESS;
}

struct matrix {
    void *pointer;
    size_t ld, rows, columns;
};

static struct matrix stored_for(ctoblasOperation_t operation, const void *pointer, size_t ld,
                                size_t rows, size_t columns) {
    bool is_plain = operation == CTOBLAS_OP_N;
    return (struct matrix){(void *)pointer, ld, is_plain ? rows : columns,
                           is_plain ? columns : rows};
}

static void copy(struct cto_call *call, struct matrix target, struct matrix source) {
    size_t size = cto_format_of(call->type).size;
    if (target.pointer != source.pointer && cto_call_is_good(call))
        cto_call_note(call, cto_copy_rows(NULL, target.pointer, target.ld * size, source.pointer,
                                          source.ld * size, source.rows * size, source.columns));
}

/* The matrix itself if it is on the device or is empty, and otherwise a dense copy of it there. */
static struct matrix on_device(struct cto_call *call, struct matrix given) {
    CTO_REQUIRE(call, given.ld >= given.rows && (given.ld | given.columns) <= INT32_MAX,
                "a size is too large, or a leading dimension too small");
    if (!given.pointer || !given.rows || !given.columns || cto_is_device_pointer(given.pointer))
        return given;
    struct matrix dense = given;
    size_t size;
    if (__builtin_mul_overflow(given.rows * given.columns, cto_format_of(call->type).size, &size))
        size = SIZE_MAX;
    dense.ld = given.rows;
    dense.pointer = cto_call_scratch(call, size);
    copy(call, dense, given);
    return dense;
}

static ctoblasStatus_t gemm(struct cto_call call, ctoblasOperation_t transa,
                            ctoblasOperation_t transb, size_t k, const void *alpha, struct matrix a,
                            struct matrix b, const void *beta, struct matrix c) {
    ctoDataType type = call.type;
    a = on_device(&call, a);
    b = on_device(&call, b);
    struct matrix result = on_device(&call, c);
    if (cto_call_is_good(&call))
        call.status = ctoblasGemmEx_64(
            &call.settings, transa, transb, (int64_t)c.rows, (int64_t)c.columns, (int64_t)k, alpha,
            a.pointer, type, (int64_t)a.ld, b.pointer, type, (int64_t)b.ld, beta, result.pointer,
            type, (int64_t)result.ld,
            CTO_ARITHMETIC_IS_DOUBLE(call.arithmetic) ? CTOBLAS_COMPUTE_64F : CTOBLAS_COMPUTE_32F,
            CTOBLAS_GEMM_DEFAULT);
    copy(&call, c, result);
    cto_call_note(&call, cto_stream_synchronize(NULL));
    return cto_call_end(&call);
}

#define DEFINE_GEMM(precision, type)                                                               \
    CTO_PROTOTYPE(ctoblasXt##precision##gemm, CTO_BLASXT_GEMM, CTO_TYPES_##precision, size_t) {    \
        return gemm(cto_call_begin(__func__, handle ? &handle->blas : NULL, type), transa, transb, \
                    k, alpha, stored_for(transa, A, lda, m, k), stored_for(transb, B, ldb, k, n),  \
                    beta, (struct matrix){C, ldc, m, n});                                          \
    }

DEFINE_GEMM(S, CTO_R_32F)
DEFINE_GEMM(D, CTO_R_64F)
DEFINE_GEMM(C, CTO_C_32F)
DEFINE_GEMM(Z, CTO_C_64F)
