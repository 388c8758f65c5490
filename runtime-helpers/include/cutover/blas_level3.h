/* BLAS on matrices. blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_LEVEL3_H
#define CUTOVER_BLAS_LEVEL3_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_GEMM(T, R, N)                                                                    \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_GEMM, CTO_H_TYPES, ctoblasHgemm, ctoblasHgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_S_TYPES, ctoblasSgemm, ctoblasSgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_D_TYPES, ctoblasDgemm, ctoblasDgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_C_TYPES, ctoblasCgemm, ctoblasCgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_Z_TYPES, ctoblasZgemm, ctoblasZgemm_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_C_TYPES, ctoblasCgemm3m, ctoblasCgemm3m_64);
CTO_DECLARE(CTO_BLAS_GEMM, CTO_Z_TYPES, ctoblasZgemm3m, ctoblasZgemm3m_64);

#define CTO_BLAS_GEMM_BATCHED(T, R, N)                                                            \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *const A[], N lda, const T *const B[], N ldb, const T *beta,         \
     T *const C[], N ldc, N batchCount)
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_H_TYPES, ctoblasHgemmBatched, ctoblasHgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_S_TYPES, ctoblasSgemmBatched, ctoblasSgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_D_TYPES, ctoblasDgemmBatched, ctoblasDgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_C_TYPES, ctoblasCgemmBatched, ctoblasCgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_Z_TYPES, ctoblasZgemmBatched, ctoblasZgemmBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED, CTO_C_TYPES, ctoblasCgemm3mBatched, ctoblasCgemm3mBatched_64);

#define CTO_BLAS_GEMM_STRIDED(T, R, N)                                                            \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, N lda, long long strideA, const T *B, N ldb, long long strideB,  \
     const T *beta, T *C, N ldc, long long strideC, N batchCount)
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_H_TYPES, ctoblasHgemmStridedBatched,
            ctoblasHgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_S_TYPES, ctoblasSgemmStridedBatched,
            ctoblasSgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_D_TYPES, ctoblasDgemmStridedBatched,
            ctoblasDgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_C_TYPES, ctoblasCgemmStridedBatched,
            ctoblasCgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_Z_TYPES, ctoblasZgemmStridedBatched,
            ctoblasZgemmStridedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED, CTO_C_TYPES, ctoblasCgemm3mStridedBatched,
            ctoblasCgemm3mStridedBatched_64);

#define CTO_BLAS_GEMM_GROUPED(T, R, N)                                                             \
    (ctoblasHandle_t handle, const ctoblasOperation_t transa[], const ctoblasOperation_t transb[], \
     const N m[], const N n[], const N k[], const T *alpha, const T *const A[], const N lda[],     \
     const T *const B[], const N ldb[], const T *beta, T *const C[], const N ldc[], N groupCount,  \
     const N groupSize[])
CTO_DECLARE(CTO_BLAS_GEMM_GROUPED, CTO_S_TYPES, ctoblasSgemmGroupedBatched,
            ctoblasSgemmGroupedBatched_64);
CTO_DECLARE(CTO_BLAS_GEMM_GROUPED, CTO_D_TYPES, ctoblasDgemmGroupedBatched,
            ctoblasDgemmGroupedBatched_64);

#define CTO_BLAS_TYPED_GEMM_EX(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const void *A, ctoDataType Atype, N lda, const void *B, ctoDataType Btype,   \
     N ldb, const T *beta, void *C, ctoDataType Ctype, N ldc)
CTO_DECLARE(CTO_BLAS_TYPED_GEMM_EX, CTO_S_TYPES, ctoblasSgemmEx, ctoblasSgemmEx_64);
CTO_DECLARE(CTO_BLAS_TYPED_GEMM_EX, CTO_C_TYPES, ctoblasCgemmEx, ctoblasCgemmEx_64);
CTO_DECLARE(CTO_BLAS_TYPED_GEMM_EX, CTO_C_TYPES, ctoblasCgemm3mEx, ctoblasCgemm3mEx_64);

#define CTO_BLAS_GEMM_EX(T, R, N)                                                                 \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, ctoDataType Atype, N lda, const T *B, ctoDataType Btype, N ldb,  \
     const T *beta, T *C, ctoDataType Ctype, N ldc, ctoblasComputeType_t computeType,             \
     ctoblasGemmAlgo_t algo)
CTO_DECLARE(CTO_BLAS_GEMM_EX, CTO_ANY_TYPES, ctoblasGemmEx, ctoblasGemmEx_64);

#define CTO_BLAS_GEMM_BATCHED_EX(T, R, N)                                                         \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *const A[], ctoDataType Atype, N lda, const T *const B[],            \
     ctoDataType Btype, N ldb, const T *beta, T *const C[], ctoDataType Ctype, N ldc,             \
     N batchCount, ctoblasComputeType_t computeType, ctoblasGemmAlgo_t algo)
CTO_DECLARE(CTO_BLAS_GEMM_BATCHED_EX, CTO_ANY_TYPES, ctoblasGemmBatchedEx, ctoblasGemmBatchedEx_64);

#define CTO_BLAS_GEMM_STRIDED_EX(T, R, N)                                                         \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, N k, \
     const T *alpha, const T *A, ctoDataType Atype, N lda, long long strideA, const T *B,         \
     ctoDataType Btype, N ldb, long long strideB, const T *beta, T *C, ctoDataType Ctype, N ldc,  \
     long long strideC, N batchCount, ctoblasComputeType_t computeType, ctoblasGemmAlgo_t algo)
CTO_DECLARE(CTO_BLAS_GEMM_STRIDED_EX, CTO_ANY_TYPES, ctoblasGemmStridedBatchedEx,
            ctoblasGemmStridedBatchedEx_64);

#define CTO_BLAS_GEMM_GROUPED_EX(T, R, N)                                                          \
    (ctoblasHandle_t handle, const ctoblasOperation_t transa[], const ctoblasOperation_t transb[], \
     const N m[], const N n[], const N k[], const T *alpha, const T *const A[], ctoDataType Atype, \
     const N lda[], const T *const B[], ctoDataType Btype, const N ldb[], const T *beta,           \
     T *const C[], ctoDataType Ctype, const N ldc[], N groupCount, const N groupSize[],            \
     ctoblasComputeType_t computeType)
CTO_DECLARE(CTO_BLAS_GEMM_GROUPED_EX, CTO_ANY_TYPES, ctoblasGemmGroupedBatchedEx,
            ctoblasGemmGroupedBatchedEx_64);

#define CTO_BLAS_SYMM(T, R, N)                                                         \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo, N m, N n, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_SYMM, CTO_S_TYPES, ctoblasSsymm, ctoblasSsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_D_TYPES, ctoblasDsymm, ctoblasDsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_C_TYPES, ctoblasCsymm, ctoblasCsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_Z_TYPES, ctoblasZsymm, ctoblasZsymm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_C_TYPES, ctoblasChemm, ctoblasChemm_64);
CTO_DECLARE(CTO_BLAS_SYMM, CTO_Z_TYPES, ctoblasZhemm, ctoblasZhemm_64);

#define CTO_BLAS_SYRK(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const T *A, N lda, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_SYRK, CTO_S_TYPES, ctoblasSsyrk, ctoblasSsyrk_64);
CTO_DECLARE(CTO_BLAS_SYRK, CTO_D_TYPES, ctoblasDsyrk, ctoblasDsyrk_64);
CTO_DECLARE(CTO_BLAS_SYRK, CTO_C_TYPES, ctoblasCsyrk, ctoblasCsyrk_64);
CTO_DECLARE(CTO_BLAS_SYRK, CTO_Z_TYPES, ctoblasZsyrk, ctoblasZsyrk_64);

#define CTO_BLAS_HERK(T, R, N)                                                           \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const R *alpha, const T *A, N lda, const R *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_HERK, CTO_C_TYPES, ctoblasCherk, ctoblasCherk_64);
CTO_DECLARE(CTO_BLAS_HERK, CTO_Z_TYPES, ctoblasZherk, ctoblasZherk_64);

#define CTO_BLAS_SYRK_EX(T, R, N)                                                        \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const void *A, ctoDataType Atype, N lda, const T *beta, void *C,    \
     ctoDataType Ctype, N ldc)
CTO_DECLARE(CTO_BLAS_SYRK_EX, CTO_C_TYPES, ctoblasCsyrkEx, ctoblasCsyrkEx_64);
CTO_DECLARE(CTO_BLAS_SYRK_EX, CTO_C_TYPES, ctoblasCsyrk3mEx, ctoblasCsyrk3mEx_64);

#define CTO_BLAS_HERK_EX(T, R, N)                                                        \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const R *alpha, const void *A, ctoDataType Atype, N lda, const R *beta, void *C,    \
     ctoDataType Ctype, N ldc)
CTO_DECLARE(CTO_BLAS_HERK_EX, CTO_C_TYPES, ctoblasCherkEx, ctoblasCherkEx_64);
CTO_DECLARE(CTO_BLAS_HERK_EX, CTO_C_TYPES, ctoblasCherk3mEx, ctoblasCherk3mEx_64);

#define CTO_BLAS_SYR2K(T, R, N)                                                          \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const T *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_S_TYPES, ctoblasSsyr2k, ctoblasSsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_D_TYPES, ctoblasDsyr2k, ctoblasDsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_C_TYPES, ctoblasCsyr2k, ctoblasCsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_Z_TYPES, ctoblasZsyr2k, ctoblasZsyr2k_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_S_TYPES, ctoblasSsyrkx, ctoblasSsyrkx_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_D_TYPES, ctoblasDsyrkx, ctoblasDsyrkx_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_C_TYPES, ctoblasCsyrkx, ctoblasCsyrkx_64);
CTO_DECLARE(CTO_BLAS_SYR2K, CTO_Z_TYPES, ctoblasZsyrkx, ctoblasZsyrkx_64);

#define CTO_BLAS_HER2K(T, R, N)                                                          \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, ctoblasOperation_t trans, N n, N k, \
     const T *alpha, const T *A, N lda, const T *B, N ldb, const R *beta, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_HER2K, CTO_C_TYPES, ctoblasCher2k, ctoblasCher2k_64);
CTO_DECLARE(CTO_BLAS_HER2K, CTO_Z_TYPES, ctoblasZher2k, ctoblasZher2k_64);
CTO_DECLARE(CTO_BLAS_HER2K, CTO_C_TYPES, ctoblasCherkx, ctoblasCherkx_64);
CTO_DECLARE(CTO_BLAS_HER2K, CTO_Z_TYPES, ctoblasZherkx, ctoblasZherkx_64);

#define CTO_BLAS_TRMM(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo,                 \
     ctoblasOperation_t trans, ctoblasDiagType_t diag, N m, N n, const T *alpha, const T *A, \
     N lda, const T *B, N ldb, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_TRMM, CTO_S_TYPES, ctoblasStrmm, ctoblasStrmm_64);
CTO_DECLARE(CTO_BLAS_TRMM, CTO_D_TYPES, ctoblasDtrmm, ctoblasDtrmm_64);
CTO_DECLARE(CTO_BLAS_TRMM, CTO_C_TYPES, ctoblasCtrmm, ctoblasCtrmm_64);
CTO_DECLARE(CTO_BLAS_TRMM, CTO_Z_TYPES, ctoblasZtrmm, ctoblasZtrmm_64);

#define CTO_BLAS_TRSM(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo,                 \
     ctoblasOperation_t trans, ctoblasDiagType_t diag, N m, N n, const T *alpha, const T *A, \
     N lda, T *B, N ldb)
CTO_DECLARE(CTO_BLAS_TRSM, CTO_S_TYPES, ctoblasStrsm, ctoblasStrsm_64);
CTO_DECLARE(CTO_BLAS_TRSM, CTO_D_TYPES, ctoblasDtrsm, ctoblasDtrsm_64);
CTO_DECLARE(CTO_BLAS_TRSM, CTO_C_TYPES, ctoblasCtrsm, ctoblasCtrsm_64);
CTO_DECLARE(CTO_BLAS_TRSM, CTO_Z_TYPES, ctoblasZtrsm, ctoblasZtrsm_64);

#define CTO_BLAS_TRSM_BATCHED(T, R, N)                                           \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, ctoblasFillMode_t uplo,     \
     ctoblasOperation_t trans, ctoblasDiagType_t diag, N m, N n, const T *alpha, \
     const T *const A[], N lda, T *const B[], N ldb, N batchCount)
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_S_TYPES, ctoblasStrsmBatched, ctoblasStrsmBatched_64);
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_D_TYPES, ctoblasDtrsmBatched, ctoblasDtrsmBatched_64);
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_C_TYPES, ctoblasCtrsmBatched, ctoblasCtrsmBatched_64);
CTO_DECLARE(CTO_BLAS_TRSM_BATCHED, CTO_Z_TYPES, ctoblasZtrsmBatched, ctoblasZtrsmBatched_64);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
