/* BLAS on a matrix and vectors. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_LEVEL2_H
#define CUTOVER_BLAS_LEVEL2_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_GEMV(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const T *alpha, const T *A, \
     N lda, const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_GEMV, CTO_TYPES_S, ctoblasSgemv, ctoblasSgemv_64);
CTO_DECLARE(CTO_BLAS_GEMV, CTO_TYPES_D, ctoblasDgemv, ctoblasDgemv_64);
CTO_DECLARE(CTO_BLAS_GEMV, CTO_TYPES_C, ctoblasCgemv, ctoblasCgemv_64);
CTO_DECLARE(CTO_BLAS_GEMV, CTO_TYPES_Z, ctoblasZgemv, ctoblasZgemv_64);

#define CTO_BLAS_GBMV(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, N kl, N ku, const T *alpha, \
     const T *A, N lda, const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_GBMV, CTO_TYPES_S, ctoblasSgbmv, ctoblasSgbmv_64);
CTO_DECLARE(CTO_BLAS_GBMV, CTO_TYPES_D, ctoblasDgbmv, ctoblasDgbmv_64);
CTO_DECLARE(CTO_BLAS_GBMV, CTO_TYPES_C, ctoblasCgbmv, ctoblasCgbmv_64);
CTO_DECLARE(CTO_BLAS_GBMV, CTO_TYPES_Z, ctoblasZgbmv, ctoblasZgbmv_64);

#define CTO_BLAS_SYMV(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *A, N lda, \
     const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_SYMV, CTO_TYPES_S, ctoblasSsymv, ctoblasSsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_TYPES_D, ctoblasDsymv, ctoblasDsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_TYPES_C, ctoblasCsymv, ctoblasCsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_TYPES_Z, ctoblasZsymv, ctoblasZsymv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_TYPES_C, ctoblasChemv, ctoblasChemv_64);
CTO_DECLARE(CTO_BLAS_SYMV, CTO_TYPES_Z, ctoblasZhemv, ctoblasZhemv_64);

#define CTO_BLAS_SBMV(T, R, N)                                                                    \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, N k, const T *alpha, const T *A, N lda, \
     const T *x, N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_SBMV, CTO_TYPES_S, ctoblasSsbmv, ctoblasSsbmv_64);
CTO_DECLARE(CTO_BLAS_SBMV, CTO_TYPES_D, ctoblasDsbmv, ctoblasDsbmv_64);
CTO_DECLARE(CTO_BLAS_SBMV, CTO_TYPES_C, ctoblasChbmv, ctoblasChbmv_64);
CTO_DECLARE(CTO_BLAS_SBMV, CTO_TYPES_Z, ctoblasZhbmv, ctoblasZhbmv_64);

#define CTO_BLAS_SPMV(T, R, N)                                                                     \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *AP, const T *x, \
     N incx, const T *beta, T *y, N incy)
CTO_DECLARE(CTO_BLAS_SPMV, CTO_TYPES_S, ctoblasSspmv, ctoblasSspmv_64);
CTO_DECLARE(CTO_BLAS_SPMV, CTO_TYPES_D, ctoblasDspmv, ctoblasDspmv_64);
CTO_DECLARE(CTO_BLAS_SPMV, CTO_TYPES_C, ctoblasChpmv, ctoblasChpmv_64);
CTO_DECLARE(CTO_BLAS_SPMV, CTO_TYPES_Z, ctoblasZhpmv, ctoblasZhpmv_64);

#define CTO_BLAS_TRMV(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, \
     ctoblasDiagType_t diag, N n, const T *A, N lda, T *x, N incx)
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_S, ctoblasStrmv, ctoblasStrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_D, ctoblasDtrmv, ctoblasDtrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_C, ctoblasCtrmv, ctoblasCtrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_Z, ctoblasZtrmv, ctoblasZtrmv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_S, ctoblasStrsv, ctoblasStrsv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_D, ctoblasDtrsv, ctoblasDtrsv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_C, ctoblasCtrsv, ctoblasCtrsv_64);
CTO_DECLARE(CTO_BLAS_TRMV, CTO_TYPES_Z, ctoblasZtrsv, ctoblasZtrsv_64);

#define CTO_BLAS_TBMV(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, \
     ctoblasDiagType_t diag, N n, N k, const T *A, N lda, T *x, N incx)
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_S, ctoblasStbmv, ctoblasStbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_D, ctoblasDtbmv, ctoblasDtbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_C, ctoblasCtbmv, ctoblasCtbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_Z, ctoblasZtbmv, ctoblasZtbmv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_S, ctoblasStbsv, ctoblasStbsv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_D, ctoblasDtbsv, ctoblasDtbsv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_C, ctoblasCtbsv, ctoblasCtbsv_64);
CTO_DECLARE(CTO_BLAS_TBMV, CTO_TYPES_Z, ctoblasZtbsv, ctoblasZtbsv_64);

#define CTO_BLAS_TPMV(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, \
     ctoblasDiagType_t diag, N n, const T *AP, T *x, N incx)
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_S, ctoblasStpmv, ctoblasStpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_D, ctoblasDtpmv, ctoblasDtpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_C, ctoblasCtpmv, ctoblasCtpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_Z, ctoblasZtpmv, ctoblasZtpmv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_S, ctoblasStpsv, ctoblasStpsv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_D, ctoblasDtpsv, ctoblasDtpsv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_C, ctoblasCtpsv, ctoblasCtpsv_64);
CTO_DECLARE(CTO_BLAS_TPMV, CTO_TYPES_Z, ctoblasZtpsv, ctoblasZtpsv_64);

#define CTO_BLAS_GER(T, R, N)                                                                  \
    (ctoblasHandle_t handle, N m, N n, const T *alpha, const T *x, N incx, const T *y, N incy, \
     T *A, N lda)
CTO_DECLARE(CTO_BLAS_GER, CTO_TYPES_S, ctoblasSger, ctoblasSger_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_TYPES_D, ctoblasDger, ctoblasDger_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_TYPES_C, ctoblasCgeru, ctoblasCgeru_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_TYPES_Z, ctoblasZgeru, ctoblasZgeru_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_TYPES_C, ctoblasCgerc, ctoblasCgerc_64);
CTO_DECLARE(CTO_BLAS_GER, CTO_TYPES_Z, ctoblasZgerc, ctoblasZgerc_64);

#define CTO_BLAS_SYR(T, R, N)                                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *x, N incx, \
     T *A, N lda)
CTO_DECLARE(CTO_BLAS_SYR, CTO_TYPES_S, ctoblasSsyr, ctoblasSsyr_64);
CTO_DECLARE(CTO_BLAS_SYR, CTO_TYPES_D, ctoblasDsyr, ctoblasDsyr_64);
CTO_DECLARE(CTO_BLAS_SYR, CTO_TYPES_C, ctoblasCsyr, ctoblasCsyr_64);
CTO_DECLARE(CTO_BLAS_SYR, CTO_TYPES_Z, ctoblasZsyr, ctoblasZsyr_64);

#define CTO_BLAS_HER(T, R, N)                                                                 \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const R *alpha, const T *x, N incx, \
     T *A, N lda)
CTO_DECLARE(CTO_BLAS_HER, CTO_TYPES_C, ctoblasCher, ctoblasCher_64);
CTO_DECLARE(CTO_BLAS_HER, CTO_TYPES_Z, ctoblasZher, ctoblasZher_64);

#define CTO_BLAS_SPR(T, R, N) \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const R *alpha, const T *x, N incx, T *AP)
CTO_DECLARE(CTO_BLAS_SPR, CTO_TYPES_S, ctoblasSspr, ctoblasSspr_64);
CTO_DECLARE(CTO_BLAS_SPR, CTO_TYPES_D, ctoblasDspr, ctoblasDspr_64);
CTO_DECLARE(CTO_BLAS_SPR, CTO_TYPES_C, ctoblasChpr, ctoblasChpr_64);
CTO_DECLARE(CTO_BLAS_SPR, CTO_TYPES_Z, ctoblasZhpr, ctoblasZhpr_64);

#define CTO_BLAS_SYR2(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *x, N incx, \
     const T *y, N incy, T *A, N lda)
CTO_DECLARE(CTO_BLAS_SYR2, CTO_TYPES_S, ctoblasSsyr2, ctoblasSsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_TYPES_D, ctoblasDsyr2, ctoblasDsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_TYPES_C, ctoblasCsyr2, ctoblasCsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_TYPES_Z, ctoblasZsyr2, ctoblasZsyr2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_TYPES_C, ctoblasCher2, ctoblasCher2_64);
CTO_DECLARE(CTO_BLAS_SYR2, CTO_TYPES_Z, ctoblasZher2, ctoblasZher2_64);

#define CTO_BLAS_SPR2(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *alpha, const T *x, N incx, \
     const T *y, N incy, T *AP)
CTO_DECLARE(CTO_BLAS_SPR2, CTO_TYPES_S, ctoblasSspr2, ctoblasSspr2_64);
CTO_DECLARE(CTO_BLAS_SPR2, CTO_TYPES_D, ctoblasDspr2, ctoblasDspr2_64);
CTO_DECLARE(CTO_BLAS_SPR2, CTO_TYPES_C, ctoblasChpr2, ctoblasChpr2_64);
CTO_DECLARE(CTO_BLAS_SPR2, CTO_TYPES_Z, ctoblasZhpr2, ctoblasZhpr2_64);

#define CTO_BLAS_GEMV_BATCHED(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const T *alpha,                 \
     const T *const A[], N lda, const T *const x[], N incx, const T *beta, T *const y[], N incy, \
     N batchCount)
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_TYPES_S, ctoblasSgemvBatched, ctoblasSgemvBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_TYPES_D, ctoblasDgemvBatched, ctoblasDgemvBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_TYPES_C, ctoblasCgemvBatched, ctoblasCgemvBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_BATCHED, CTO_TYPES_Z, ctoblasZgemvBatched, ctoblasZgemvBatched_64);

#define CTO_BLAS_GEMV_STRIDED(T, R, N)                                                             \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const T *alpha, const T *A,       \
     N lda, long long strideA, const T *x, N incx, long long stridex, const T *beta, T *y, N incy, \
     long long stridey, N batchCount)
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_TYPES_S, ctoblasSgemvStridedBatched,
            ctoblasSgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_TYPES_D, ctoblasDgemvStridedBatched,
            ctoblasDgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_TYPES_C, ctoblasCgemvStridedBatched,
            ctoblasCgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMV_STRIDED, CTO_TYPES_Z, ctoblasZgemvStridedBatched,
            ctoblasZgemvStridedBatched_64);

#define CTO_BLAS_MIXED_GEMV_BATCHED(T, R, N)                                                 \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const float *alpha,         \
     const T *const A[], N lda, const T *const x[], N incx, const float *beta, R *const y[], \
     N incy, N batchCount)
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_TYPES_HSH, ctoblasHSHgemvBatched,
            ctoblasHSHgemvBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_TYPES_HSS, ctoblasHSSgemvBatched,
            ctoblasHSSgemvBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_TYPES_TST, ctoblasTSTgemvBatched,
            ctoblasTSTgemvBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_BATCHED, CTO_TYPES_TSS, ctoblasTSSgemvBatched,
            ctoblasTSSgemvBatched_64);

#define CTO_BLAS_MIXED_GEMV_STRIDED(T, R, N)                                                     \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, const float *alpha, const T *A, \
     N lda, long long strideA, const T *x, N incx, long long stridex, const float *beta, R *y,   \
     N incy, long long stridey, N batchCount)
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_TYPES_HSH, ctoblasHSHgemvStridedBatched,
            ctoblasHSHgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_TYPES_HSS, ctoblasHSSgemvStridedBatched,
            ctoblasHSSgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_TYPES_TST, ctoblasTSTgemvStridedBatched,
            ctoblasTSTgemvStridedBatched_64);
CTO_DECLARE(CTO_BLAS_MIXED_GEMV_STRIDED, CTO_TYPES_TSS, ctoblasTSSgemvStridedBatched,
            ctoblasTSSgemvStridedBatched_64);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
