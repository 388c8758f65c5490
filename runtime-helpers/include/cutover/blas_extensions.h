/* What cuBLAS adds to BLAS: sums of matrices, packing, and batched factorisations.
 * blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_EXTENSIONS_H
#define CUTOVER_BLAS_EXTENSIONS_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_GEAM(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, \
     const T *alpha, const T *A, N lda, const T *beta, const T *B, N ldb, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_GEAM, CTO_TYPES_S, ctoblasSgeam, ctoblasSgeam_64);
CTO_DECLARE(CTO_BLAS_GEAM, CTO_TYPES_D, ctoblasDgeam, ctoblasDgeam_64);
CTO_DECLARE(CTO_BLAS_GEAM, CTO_TYPES_C, ctoblasCgeam, ctoblasCgeam_64);
CTO_DECLARE(CTO_BLAS_GEAM, CTO_TYPES_Z, ctoblasZgeam, ctoblasZgeam_64);

#define CTO_BLAS_DGMM(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, N m, N n, const T *A, N lda, const T *x, \
     N incx, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_DGMM, CTO_TYPES_S, ctoblasSdgmm, ctoblasSdgmm_64);
CTO_DECLARE(CTO_BLAS_DGMM, CTO_TYPES_D, ctoblasDdgmm, ctoblasDdgmm_64);
CTO_DECLARE(CTO_BLAS_DGMM, CTO_TYPES_C, ctoblasCdgmm, ctoblasCdgmm_64);
CTO_DECLARE(CTO_BLAS_DGMM, CTO_TYPES_Z, ctoblasZdgmm, ctoblasZdgmm_64);

#define CTO_BLAS_TPTTR(T, R, N) \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *AP, T *A, N lda)
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_TYPES_S, ctoblasStpttr);
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_TYPES_D, ctoblasDtpttr);
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_TYPES_C, ctoblasCtpttr);
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_TYPES_Z, ctoblasZtpttr);

#define CTO_BLAS_TRTTP(T, R, N) \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *A, N lda, T *AP)
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_TYPES_S, ctoblasStrttp);
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_TYPES_D, ctoblasDtrttp);
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_TYPES_C, ctoblasCtrttp);
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_TYPES_Z, ctoblasZtrttp);

#define CTO_BLAS_GETRF(T, R, N) \
    (ctoblasHandle_t handle, N n, T *const A[], N lda, int *pivots, int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_TYPES_S, ctoblasSgetrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_TYPES_D, ctoblasDgetrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_TYPES_C, ctoblasCgetrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_TYPES_Z, ctoblasZgetrfBatched);

#define CTO_BLAS_GETRS(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N n, N nrhs, const T *const A[], N lda, \
     const int *pivots, T *const B[], N ldb, int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_TYPES_S, ctoblasSgetrsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_TYPES_D, ctoblasDgetrsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_TYPES_C, ctoblasCgetrsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_TYPES_Z, ctoblasZgetrsBatched);

#define CTO_BLAS_GETRI(T, R, N)                                                               \
    (ctoblasHandle_t handle, N n, const T *const A[], N lda, const int *pivots, T *const C[], \
     N ldc, int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_TYPES_S, ctoblasSgetriBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_TYPES_D, ctoblasDgetriBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_TYPES_C, ctoblasCgetriBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_TYPES_Z, ctoblasZgetriBatched);

#define CTO_BLAS_MATINV(T, R, N)                                                             \
    (ctoblasHandle_t handle, N n, const T *const A[], N lda, T *const C[], N ldc, int *info, \
     N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_TYPES_S, ctoblasSmatinvBatched);
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_TYPES_D, ctoblasDmatinvBatched);
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_TYPES_C, ctoblasCmatinvBatched);
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_TYPES_Z, ctoblasZmatinvBatched);

#define CTO_BLAS_GEQRF(T, R, N) \
    (ctoblasHandle_t handle, N m, N n, T *const A[], N lda, T *const tau[], int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_TYPES_S, ctoblasSgeqrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_TYPES_D, ctoblasDgeqrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_TYPES_C, ctoblasCgeqrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_TYPES_Z, ctoblasZgeqrfBatched);

#define CTO_BLAS_GELS(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, N nrhs, T *const A[], N lda, \
     T *const C[], N ldc, int *info, int *deviceInfo, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_TYPES_S, ctoblasSgelsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_TYPES_D, ctoblasDgelsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_TYPES_C, ctoblasCgelsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_TYPES_Z, ctoblasZgelsBatched);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
