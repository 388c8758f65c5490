/* BLAS on matrices. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_LEVEL3_H
#define CUTOVER_BLAS_LEVEL3_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_GEMM(T, R, N)                                                                    \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_H, ctoblasHgemm, ctoblasHgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_S, ctoblasSgemm, ctoblasSgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_D, ctoblasDgemm, ctoblasDgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_C, ctoblasCgemm, ctoblasCgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_Z, ctoblasZgemm, ctoblasZgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_C, ctoblasCgemm3m, ctoblasCgemm3m_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_TYPES_Z, ctoblasZgemm3m, ctoblasZgemm3m_64);

#define CTO_BLAS_GEMM_BATCHED(T, R, N)                                                            \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *const A[], N lda, const T *const B[], N ldb, const T *beta,         \
     T *const C[], N ldc, N batchCount)
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_TYPES_H, ctoblasHgemmBatched, ctoblasHgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_TYPES_S, ctoblasSgemmBatched, ctoblasSgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_TYPES_D, ctoblasDgemmBatched, ctoblasDgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_TYPES_C, ctoblasCgemmBatched, ctoblasCgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_TYPES_Z, ctoblasZgemmBatched, ctoblasZgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_TYPES_C, ctoblasCgemm3mBatched, ctoblasCgemm3mBatched_64);

#define CTO_BLAS_GEMM_STRIDED(T, R, N)                                                            \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, N lda, long long strideA, const T *B, N ldb, long long strideB,  \
     const T *beta, T *C, N ldc, long long strideC, N batchCount)
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_TYPES_H, ctoblasHgemmStridedBatched,
            ctoblasHgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_TYPES_S, ctoblasSgemmStridedBatched,
            ctoblasSgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_TYPES_D, ctoblasDgemmStridedBatched,
            ctoblasDgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_TYPES_C, ctoblasCgemmStridedBatched,
            ctoblasCgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_TYPES_Z, ctoblasZgemmStridedBatched,
            ctoblasZgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_TYPES_C, ctoblasCgemm3mStridedBatched,
            ctoblasCgemm3mStridedBatched_64);

#define CTO_BLAS_GEMM_GROUPED(T, R, N)                                                             \
    (ctoblasHandle_t handle, const ctoblasOperation_t transa[], const ctoblasOperation_t transb[], \
     const N m[], const N n[], const N k[], const T *alpha, const T *const A[], const N lda[],     \
     const T *const B[], const N ldb[], const T *beta, T *const C[], const N ldc[], N groupCount,  \
     const N groupSize[])
CTO_DECLARE(CTO_BLAS_GEMM_GROUPED, CTO_TYPES_S, ctoblasSgemmGroupedBatched,
            ctoblasSgemmGroupedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_GROUPED, CTO_TYPES_D, ctoblasDgemmGroupedBatched,
            ctoblasDgemmGroupedBatched_64);

#define CTO_BLAS_TYPED_GEMM_EX(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const void *A, ctoDataType Atype, N lda, const void *B, ctoDataType Btype,   \
     N ldb, const T *beta, void *C, ctoDataType Ctype, N ldc)
CTO_DECLARE(CTO_BLAS_TYPED_GEMM_EX, CTO_TYPES_S, ctoblasSgemmEx, ctoblasSgemmEx_64);
CTO_DECLARE(CTO_BLAS_TYPED_GEMM_EX, CTO_TYPES_C, ctoblasCgemmEx, ctoblasCgemmEx_64);
CTO_DECLARE(CTO_BLAS_TYPED_GEMM_EX, CTO_TYPES_C, ctoblasCgemm3mEx, ctoblasCgemm3mEx_64);

#define CTO_BLAS_GEMM_EX(T, R, N)                                                                 \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, ctoDataType Atype, N lda, const T *B, ctoDataType Btype, N ldb,  \
     const T *beta, T *C, ctoDataType Ctype, N ldc, ctoblasComputeType_t computeType,             \
     ctoblasGemmAlgo_t algo)
CTO_DECLARE(CTO_BLAS_GEMM_EX, CTO_TYPES_ANY, ctoblasGemmEx, ctoblasGemmEx_64);

#define CTO_BLAS_GEMM_BATCHED_EX(T, R, N)                                                         \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *const A[], ctoDataType Atype, N lda, const T *const B[],            \
     ctoDataType Btype, N ldb, const T *beta, T *const C[], ctoDataType Ctype, N ldc,             \
     N batchCount, ctoblasComputeType_t computeType, ctoblasGemmAlgo_t algo)
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED_EX, CTO_TYPES_ANY, ctoblasGemmBatchedEx, ctoblasGemmBatchedEx_64);

#define CTO_BLAS_GEMM_STRIDED_EX(T, R, N)                                                         \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, ctoDataType Atype, N lda, long long strideA, const T *B,         \
     ctoDataType Btype, N ldb, long long strideB, const T *beta, T *C, ctoDataType Ctype, N ldc,  \
     long long strideC, N batchCount, ctoblasComputeType_t computeType, ctoblasGemmAlgo_t algo)
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED_EX, CTO_TYPES_ANY, ctoblasGemmStridedBatchedEx,
            ctoblasGemmStridedBatchedEx_64);

#define CTO_BLAS_GEMM_GROUPED_EX(T, R, N)                                                          \
    (ctoblasHandle_t handle, const ctoblasOperation_t transa[], const ctoblasOperation_t transb[], \
     const N m[], const N n[], const N k[], const T *alpha, const T *const A[], ctoDataType Atype, \
     const N lda[], const T *const B[], ctoDataType Btype, const N ldb[], const T *beta,           \
     T *const C[], ctoDataType Ctype, const N ldc[], N groupCount, const N groupSize[],            \
     ctoblasComputeType_t computeType)
CTO_DECLARE(CTO_BLAS_GEMM_GROUPED_EX, CTO_TYPES_ANY, ctoblasGemmGroupedBatchedEx,
            ctoblasGemmGroupedBatchedEx_64);

#define CTO_BLAS_SYMM(T, R, N)                                                         \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo, N m, N n, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_SYMM, CTO_TYPES_S, ctoblasSsymm, ctoblasSsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_TYPES_D, ctoblasDsymm, ctoblasDsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_TYPES_C, ctoblasCsymm, ctoblasCsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_TYPES_Z, ctoblasZsymm, ctoblasZsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_TYPES_C, ctoblasChemm, ctoblasChemm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_TYPES_Z, ctoblasZhemm, ctoblasZhemm_64);

#define CTO_BLAS_SYRK(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const T *A, N lda, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_SYRK, CTO_TYPES_S, ctoblasSsyrk, ctoblasSsyrk_64);
CTO_DECLARE(CTO_BLAS_SYRK, CTO_TYPES_D, ctoblasDsyrk, ctoblasDsyrk_64);
CTO_DECLARE(CTO_BLAS_SYRK, CTO_TYPES_C, ctoblasCsyrk, ctoblasCsyrk_64);
CTO_DECLARE(CTO_BLAS_SYRK, CTO_TYPES_Z, ctoblasZsyrk, ctoblasZsyrk_64);

#define CTO_BLAS_HERK(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const R *alpha, const T *A, N lda, const R *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_HERK, CTO_TYPES_C, ctoblasCherk, ctoblasCherk_64);
CTO_DECLARE(CTO_BLAS_HERK, CTO_TYPES_Z, ctoblasZherk, ctoblasZherk_64);

#define CTO_BLAS_SYRK_EX(T, R, N)                                                        \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const void *A, ctoDataType Atype, N lda, const T *beta, void *C,    \
     ctoDataType Ctype, N ldc)
CTO_DECLARE(CTO_BLAS_SYRK_EX, CTO_TYPES_C, ctoblasCsyrkEx, ctoblasCsyrkEx_64);
CTO_DECLARE(CTO_BLAS_SYRK_EX, CTO_TYPES_C, ctoblasCsyrk3mEx, ctoblasCsyrk3mEx_64);

#define CTO_BLAS_HERK_EX(T, R, N)                                                        \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const R *alpha, const void *A, ctoDataType Atype, N lda, const R *beta, void *C,    \
     ctoDataType Ctype, N ldc)
CTO_DECLARE(CTO_BLAS_HERK_EX, CTO_TYPES_C, ctoblasCherkEx, ctoblasCherkEx_64);
CTO_DECLARE(CTO_BLAS_HERK_EX, CTO_TYPES_C, ctoblasCherk3mEx, ctoblasCherk3mEx_64);

#define CTO_BLAS_SYR2K(T, R, N)                                                          \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_S, ctoblasSsyr2k, ctoblasSsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_D, ctoblasDsyr2k, ctoblasDsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_C, ctoblasCsyr2k, ctoblasCsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_Z, ctoblasZsyr2k, ctoblasZsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_S, ctoblasSsyrkx, ctoblasSsyrkx_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_D, ctoblasDsyrkx, ctoblasDsyrkx_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_C, ctoblasCsyrkx, ctoblasCsyrkx_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_TYPES_Z, ctoblasZsyrkx, ctoblasZsyrkx_64);

#define CTO_BLAS_HER2K(T, R, N)                                                          \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const R *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_HER2K, CTO_TYPES_C, ctoblasCher2k, ctoblasCher2k_64);
CTO_DECLARE(CTO_BLAS_HER2K, CTO_TYPES_Z, ctoblasZher2k, ctoblasZher2k_64);
CTO_DECLARE(CTO_BLAS_HER2K, CTO_TYPES_C, ctoblasCherkx, ctoblasCherkx_64);
CTO_DECLARE(CTO_BLAS_HER2K, CTO_TYPES_Z, ctoblasZherkx, ctoblasZherkx_64);

#define CTO_BLAS_TRMM(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo,                 \
     ctoblasOperation_t trans, ctoblasDiagType_t diag, N m, N n, const T *alpha, const T *A, \
     N lda, const T *B, N ldb, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_TRMM, CTO_TYPES_S, ctoblasStrmm, ctoblasStrmm_64);
CTO_DECLARE(CTO_BLAS_TRMM, CTO_TYPES_D, ctoblasDtrmm, ctoblasDtrmm_64);
CTO_DECLARE(CTO_BLAS_TRMM, CTO_TYPES_C, ctoblasCtrmm, ctoblasCtrmm_64);
CTO_DECLARE(CTO_BLAS_TRMM, CTO_TYPES_Z, ctoblasZtrmm, ctoblasZtrmm_64);

#define CTO_BLAS_TRSM(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo,                 \
     ctoblasOperation_t trans, ctoblasDiagType_t diag, N m, N n, const T *alpha, const T *A, \
     N lda, T *B, N ldb)
CTO_DECLARE(CTO_BLAS_TRSM, CTO_TYPES_S, ctoblasStrsm, ctoblasStrsm_64);
CTO_DECLARE(CTO_BLAS_TRSM, CTO_TYPES_D, ctoblasDtrsm, ctoblasDtrsm_64);
CTO_DECLARE(CTO_BLAS_TRSM, CTO_TYPES_C, ctoblasCtrsm, ctoblasCtrsm_64);
CTO_DECLARE(CTO_BLAS_TRSM, CTO_TYPES_Z, ctoblasZtrsm, ctoblasZtrsm_64);

#define CTO_BLAS_TRSM_BATCHED(T, R, N)                                           \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo,     \
     ctoblasOperation_t trans, ctoblasDiagType_t diag, N m, N n, const T *alpha, \
     const T *const A[], N lda, T *const B[], N ldb, N batchCount)
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_TYPES_S, ctoblasStrsmBatched, ctoblasStrsmBatched_64);
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_TYPES_D, ctoblasDtrsmBatched, ctoblasDtrsmBatched_64);
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_TYPES_C, ctoblasCtrsmBatched, ctoblasCtrsmBatched_64);
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_TYPES_Z, ctoblasZtrsmBatched, ctoblasZtrsmBatched_64);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
