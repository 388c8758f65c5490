/* BLAS on a matrix and vectors. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_LEVEL2_H
#define CUTOVER_BLAS_LEVEL2_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_GEMV(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const T *alpha, const T *A, \
     N lda, const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_GEMV, CTO_S_TYPES, ctoblasSgemv, ctoblasSgemv_64);
CTO_DECLARE(CTO_BLAS_GEMV, CTO_D_TYPES, ctoblasDgemv, ctoblasDgemv_64);
CTO_DECLARE(CTO_BLAS_GEMV, CTO_C_TYPES, ctoblasCgemv, ctoblasCgemv_64);
CTO_DECLARE(CTO_BLAS_GEMV, CTO_Z_TYPES, ctoblasZgemv, ctoblasZgemv_64);

#define CTO_BLAS_GBMV(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, N kl, N ku, const T *alpha, \
     const T *A, N lda, const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_GBMV, CTO_S_TYPES, ctoblasSgbmv, ctoblasSgbmv_64);
CTO_DECLARE(CTO_BLAS_GBMV, CTO_D_TYPES, ctoblasDgbmv, ctoblasDgbmv_64);
CTO_DECLARE(CTO_BLAS_GBMV, CTO_C_TYPES, ctoblasCgbmv, ctoblasCgbmv_64);
CTO_DECLARE(CTO_BLAS_GBMV, CTO_Z_TYPES, ctoblasZgbmv, ctoblasZgbmv_64);

#define CTO_BLAS_SYMV(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *A, N lda, \
     const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_SYMV, CTO_S_TYPES, ctoblasSsymv, ctoblasSsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_D_TYPES, ctoblasDsymv, ctoblasDsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_C_TYPES, ctoblasCsymv, ctoblasCsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_Z_TYPES, ctoblasZsymv, ctoblasZsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_C_TYPES, ctoblasChemv, ctoblasChemv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_Z_TYPES, ctoblasZhemv, ctoblasZhemv_64);

#define CTO_BLAS_SBMV(T, R, N)                                                                    \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, N k, const T *alpha, const T *A, N lda, \
     const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_SBMV, CTO_S_TYPES, ctoblasSsbmv, ctoblasSsbmv_64);
CTO_DECLARE(CTO_BLAS_SBMV, CTO_D_TYPES, ctoblasDsbmv, ctoblasDsbmv_64);
CTO_DECLARE(CTO_BLAS_SBMV, CTO_C_TYPES, ctoblasChbmv, ctoblasChbmv_64);
CTO_DECLARE(CTO_BLAS_SBMV, CTO_Z_TYPES, ctoblasZhbmv, ctoblasZhbmv_64);

#define CTO_BLAS_SPMV(T, R, N)                                                                     \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *AP, const T *x, \
     N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_SPMV, CTO_S_TYPES, ctoblasSspmv, ctoblasSspmv_64);
CTO_DECLARE(CTO_BLAS_SPMV, CTO_D_TYPES, ctoblasDspmv, ctoblasDspmv_64);
CTO_DECLARE(CTO_BLAS_SPMV, CTO_C_TYPES, ctoblasChpmv, ctoblasChpmv_64);
CTO_DECLARE(CTO_BLAS_SPMV, CTO_Z_TYPES, ctoblasZhpmv, ctoblasZhpmv_64);

#define CTO_BLAS_TRMV(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, \
     ctoblasDiagType_t diag, N n, const T *A, N lda, T *x, N incx)
CTO_DECLARE(CTO_BLAS_TRMV, CTO_S_TYPES, ctoblasStrmv, ctoblasStrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_D_TYPES, ctoblasDtrmv, ctoblasDtrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_C_TYPES, ctoblasCtrmv, ctoblasCtrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_Z_TYPES, ctoblasZtrmv, ctoblasZtrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_S_TYPES, ctoblasStrsv, ctoblasStrsv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_D_TYPES, ctoblasDtrsv, ctoblasDtrsv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_C_TYPES, ctoblasCtrsv, ctoblasCtrsv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_Z_TYPES, ctoblasZtrsv, ctoblasZtrsv_64);

#define CTO_BLAS_TBMV(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, \
     ctoblasDiagType_t diag, N n, N k, const T *A, N lda, T *x, N incx)
CTO_DECLARE(CTO_BLAS_TBMV, CTO_S_TYPES, ctoblasStbmv, ctoblasStbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_D_TYPES, ctoblasDtbmv, ctoblasDtbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_C_TYPES, ctoblasCtbmv, ctoblasCtbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_Z_TYPES, ctoblasZtbmv, ctoblasZtbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_S_TYPES, ctoblasStbsv, ctoblasStbsv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_D_TYPES, ctoblasDtbsv, ctoblasDtbsv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_C_TYPES, ctoblasCtbsv, ctoblasCtbsv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_Z_TYPES, ctoblasZtbsv, ctoblasZtbsv_64);

#define CTO_BLAS_TPMV(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, \
     ctoblasDiagType_t diag, N n, const T *AP, T *x, N incx)
CTO_DECLARE(CTO_BLAS_TPMV, CTO_S_TYPES, ctoblasStpmv, ctoblasStpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_D_TYPES, ctoblasDtpmv, ctoblasDtpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_C_TYPES, ctoblasCtpmv, ctoblasCtpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_Z_TYPES, ctoblasZtpmv, ctoblasZtpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_S_TYPES, ctoblasStpsv, ctoblasStpsv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_D_TYPES, ctoblasDtpsv, ctoblasDtpsv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_C_TYPES, ctoblasCtpsv, ctoblasCtpsv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_Z_TYPES, ctoblasZtpsv, ctoblasZtpsv_64);

#define CTO_BLAS_GER(T, R, N)                                                                  \
    (ctoblasHandle_t handle, N m, N n, const T *alpha, const T *x, N incx, const T *y, N incy, \
     T *A, N lda)
CTO_DECLARE(CTO_BLAS_GER, CTO_S_TYPES, ctoblasSger, ctoblasSger_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_D_TYPES, ctoblasDger, ctoblasDger_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_C_TYPES, ctoblasCgeru, ctoblasCgeru_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_Z_TYPES, ctoblasZgeru, ctoblasZgeru_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_C_TYPES, ctoblasCgerc, ctoblasCgerc_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_Z_TYPES, ctoblasZgerc, ctoblasZgerc_64);

#define CTO_BLAS_SYR(T, R, N)                                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *x, N incx, \
     T *A, N lda)
CTO_DECLARE(CTO_BLAS_SYR, CTO_S_TYPES, ctoblasSsyr, ctoblasSsyr_64);
CTO_DECLARE(CTO_BLAS_SYR, CTO_D_TYPES, ctoblasDsyr, ctoblasDsyr_64);
CTO_DECLARE(CTO_BLAS_SYR, CTO_C_TYPES, ctoblasCsyr, ctoblasCsyr_64);
CTO_DECLARE(CTO_BLAS_SYR, CTO_Z_TYPES, ctoblasZsyr, ctoblasZsyr_64);

#define CTO_BLAS_HER(T, R, N)                                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const R *alpha, const T *x, N incx, \
     T *A, N lda)
CTO_DECLARE(CTO_BLAS_HER, CTO_C_TYPES, ctoblasCher, ctoblasCher_64);
CTO_DECLARE(CTO_BLAS_HER, CTO_Z_TYPES, ctoblasZher, ctoblasZher_64);

#define CTO_BLAS_SPR(T, R, N) \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const R *alpha, const T *x, N incx, T *AP)
CTO_DECLARE(CTO_BLAS_SPR, CTO_S_TYPES, ctoblasSspr, ctoblasSspr_64);
CTO_DECLARE(CTO_BLAS_SPR, CTO_D_TYPES, ctoblasDspr, ctoblasDspr_64);
CTO_DECLARE(CTO_BLAS_SPR, CTO_C_TYPES, ctoblasChpr, ctoblasChpr_64);
CTO_DECLARE(CTO_BLAS_SPR, CTO_Z_TYPES, ctoblasZhpr, ctoblasZhpr_64);

#define CTO_BLAS_SYR2(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *x, N incx, \
     const T *y, N incy, T *A, N lda)
CTO_DECLARE(CTO_BLAS_SYR2, CTO_S_TYPES, ctoblasSsyr2, ctoblasSsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_D_TYPES, ctoblasDsyr2, ctoblasDsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_C_TYPES, ctoblasCsyr2, ctoblasCsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_Z_TYPES, ctoblasZsyr2, ctoblasZsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_C_TYPES, ctoblasCher2, ctoblasCher2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_Z_TYPES, ctoblasZher2, ctoblasZher2_64);

#define CTO_BLAS_SPR2(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *x, N incx, \
     const T *y, N incy, T *AP)
CTO_DECLARE(CTO_BLAS_SPR2, CTO_S_TYPES, ctoblasSspr2, ctoblasSspr2_64);
CTO_DECLARE(CTO_BLAS_SPR2, CTO_D_TYPES, ctoblasDspr2, ctoblasDspr2_64);
CTO_DECLARE(CTO_BLAS_SPR2, CTO_C_TYPES, ctoblasChpr2, ctoblasChpr2_64);
CTO_DECLARE(CTO_BLAS_SPR2, CTO_Z_TYPES, ctoblasZhpr2, ctoblasZhpr2_64);

#define CTO_BLAS_GEMV_BATCHED(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const T *alpha,                 \
     const T *const A[], N lda, const T *const x[], N incx, const T *beta, T *const y[], N incy, \
     N batchCount)
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_S_TYPES, ctoblasSgemvBatched, ctoblasSgemvBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_D_TYPES, ctoblasDgemvBatched, ctoblasDgemvBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_C_TYPES, ctoblasCgemvBatched, ctoblasCgemvBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_Z_TYPES, ctoblasZgemvBatched, ctoblasZgemvBatched_64);

#define CTO_BLAS_GEMV_STRIDED(T, R, N)                                                             \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const T *alpha, const T *A,       \
     N lda, long long strideA, const T *x, N incx, long long stridex, const T *beta, T *y, N incy, \
     long long stridey, N batchCount)
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_S_TYPES, ctoblasSgemvStridedBatched,
            ctoblasSgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_D_TYPES, ctoblasDgemvStridedBatched,
            ctoblasDgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_C_TYPES, ctoblasCgemvStridedBatched,
            ctoblasCgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_Z_TYPES, ctoblasZgemvStridedBatched,
            ctoblasZgemvStridedBatched_64);

#define CTO_BLAS_MIXED_GEMV_BATCHED(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const float *alpha,         \
     const T *const A[], N lda, const T *const x[], N incx, const float *beta, R *const y[], \
     N incy, N batchCount)
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_HSH_TYPES, ctoblasHSHgemvBatched,
            ctoblasHSHgemvBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_HSS_TYPES, ctoblasHSSgemvBatched,
            ctoblasHSSgemvBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_TST_TYPES, ctoblasTSTgemvBatched,
            ctoblasTSTgemvBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_TSS_TYPES, ctoblasTSSgemvBatched,
            ctoblasTSSgemvBatched_64);

#define CTO_BLAS_MIXED_GEMV_STRIDED(T, R, N)                                                     \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const float *alpha, const T *A, \
     N lda, long long strideA, const T *x, N incx, long long stridex, const float *beta, R *y,   \
     N incy, long long stridey, N batchCount)
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_HSH_TYPES, ctoblasHSHgemvStridedBatched,
            ctoblasHSHgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_HSS_TYPES, ctoblasHSSgemvStridedBatched,
            ctoblasHSSgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_TST_TYPES, ctoblasTSTgemvStridedBatched,
            ctoblasTSTgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_TSS_TYPES, ctoblasTSSgemvStridedBatched,
            ctoblasTSSgemvStridedBatched_64);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
