/* cuBLASXt's GEMM, on the current device. Each matrix may be on the host or on the device, and a
 * call has finished when it returns. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLASXT_H
#define CUTOVER_BLASXT_H

#include <cutover/blas.h>

typedef struct ctoblasXtContext *ctoblasXtHandle_t;

typedef enum {
    CTOBLASXT_PINNING_DISABLED = 0,
    CTOBLASXT_PINNING_ENABLED = 1
} ctoblasXtPinnedMemMode_t;

#ifdef __cplusplus
extern "C" {
#endif

ctoblasStatus_t ctoblasXtCreate(ctoblasXtHandle_t *handle);
ctoblasStatus_t ctoblasXtDestroy(ctoblasXtHandle_t handle);
ctoblasStatus_t ctoblasXtDeviceSelect(ctoblasXtHandle_t handle, int count, int devices[]);

/* Hints. They are kept, and no routine makes use of them. */
ctoblasStatus_t ctoblasXtSetBlockDim(ctoblasXtHandle_t handle, int order);
ctoblasStatus_t ctoblasXtGetBlockDim(ctoblasXtHandle_t handle, int *order);
ctoblasStatus_t ctoblasXtSetPinningMemMode(ctoblasXtHandle_t handle, ctoblasXtPinnedMemMode_t mode);
ctoblasStatus_t ctoblasXtGetPinningMemMode(ctoblasXtHandle_t handle,
                                           ctoblasXtPinnedMemMode_t *mode);

#ifdef __cplusplus
}
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */
#define CTO_BLASXT_GEMM(T, R, N)                                                               \
    (ctoblasXtHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, \
     N k, const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
/* NOLINTEND(bugprone-macro-parentheses) */
CTO_PROTOTYPE(ctoblasXtSgemm, CTO_BLASXT_GEMM, CTO_TYPES_S, size_t);
CTO_PROTOTYPE(ctoblasXtDgemm, CTO_BLASXT_GEMM, CTO_TYPES_D, size_t);
CTO_PROTOTYPE(ctoblasXtCgemm, CTO_BLASXT_GEMM, CTO_TYPES_C, size_t);
CTO_PROTOTYPE(ctoblasXtZgemm, CTO_BLASXT_GEMM, CTO_TYPES_Z, size_t);

#endif
