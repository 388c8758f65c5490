/* What cuBLAS adds to BLAS: sums of matrices, packing, and batched factorisations.
 * blas_precisions.h explains the notation. */
#ifndef CUTOVER_BLAS_EXTENSIONS_H
#define CUTOVER_BLAS_EXTENSIONS_H

#include <cutover/blas_precisions.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types. */

#define CTO_BLAS_GEAM(T, R, N)                                                               \
    (ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, N m, N n, \
     const T *alpha, const T *A, N lda, const T *beta, const T *B, N ldb, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_GEAM, CTO_S_TYPES, ctoblasSgeam, ctoblasSgeam_64);
CTO_DECLARE(CTO_BLAS_GEAM, CTO_D_TYPES, ctoblasDgeam, ctoblasDgeam_64);
CTO_DECLARE(CTO_BLAS_GEAM, CTO_C_TYPES, ctoblasCgeam, ctoblasCgeam_64);
CTO_DECLARE(CTO_BLAS_GEAM, CTO_Z_TYPES, ctoblasZgeam, ctoblasZgeam_64);

#define CTO_BLAS_DGMM(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasSideMode_t side, N m, N n, const T *A, N lda, const T *x, \
     N incx, T *C, N ldc)
CTO_DECLARE(CTO_BLAS_DGMM, CTO_S_TYPES, ctoblasSdgmm, ctoblasSdgmm_64);
CTO_DECLARE(CTO_BLAS_DGMM, CTO_D_TYPES, ctoblasDdgmm, ctoblasDdgmm_64);
CTO_DECLARE(CTO_BLAS_DGMM, CTO_C_TYPES, ctoblasCdgmm, ctoblasCdgmm_64);
CTO_DECLARE(CTO_BLAS_DGMM, CTO_Z_TYPES, ctoblasZdgmm, ctoblasZdgmm_64);

#define CTO_BLAS_TPTTR(T, R, N) \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *AP, T *A, N lda)
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_S_TYPES, ctoblasStpttr);
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_D_TYPES, ctoblasDtpttr);
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_C_TYPES, ctoblasCtpttr);
CTO_DECLARE_NARROW(CTO_BLAS_TPTTR, CTO_Z_TYPES, ctoblasZtpttr);

#define CTO_BLAS_TRTTP(T, R, N) \
    (ctoblasHandle_t handle, ctoblasFillMode_t uplo, N n, const T *A, N lda, T *AP)
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_S_TYPES, ctoblasStrttp);
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_D_TYPES, ctoblasDtrttp);
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_C_TYPES, ctoblasCtrttp);
CTO_DECLARE_NARROW(CTO_BLAS_TRTTP, CTO_Z_TYPES, ctoblasZtrttp);

#define CTO_BLAS_GETRF(T, R, N) \
    (ctoblasHandle_t handle, N n, T *const A[], N lda, int *pivots, int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_S_TYPES, ctoblasSgetrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_D_TYPES, ctoblasDgetrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_C_TYPES, ctoblasCgetrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRF, CTO_Z_TYPES, ctoblasZgetrfBatched);

#define CTO_BLAS_GETRS(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N n, N nrhs, const T *const A[], N lda, \
     const int *pivots, T *const B[], N ldb, int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_S_TYPES, ctoblasSgetrsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_D_TYPES, ctoblasDgetrsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_C_TYPES, ctoblasCgetrsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRS, CTO_Z_TYPES, ctoblasZgetrsBatched);

#define CTO_BLAS_GETRI(T, R, N)                                                               \
    (ctoblasHandle_t handle, N n, const T *const A[], N lda, const int *pivots, T *const C[], \
     N ldc, int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_S_TYPES, ctoblasSgetriBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_D_TYPES, ctoblasDgetriBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_C_TYPES, ctoblasCgetriBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GETRI, CTO_Z_TYPES, ctoblasZgetriBatched);

#define CTO_BLAS_MATINV(T, R, N)                                                             \
    (ctoblasHandle_t handle, N n, const T *const A[], N lda, T *const C[], N ldc, int *info, \
     N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_S_TYPES, ctoblasSmatinvBatched);
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_D_TYPES, ctoblasDmatinvBatched);
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_C_TYPES, ctoblasCmatinvBatched);
CTO_DECLARE_NARROW(CTO_BLAS_MATINV, CTO_Z_TYPES, ctoblasZmatinvBatched);

#define CTO_BLAS_GEQRF(T, R, N) \
    (ctoblasHandle_t handle, N m, N n, T *const A[], N lda, T *const tau[], int *info, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_S_TYPES, ctoblasSgeqrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_D_TYPES, ctoblasDgeqrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_C_TYPES, ctoblasCgeqrfBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GEQRF, CTO_Z_TYPES, ctoblasZgeqrfBatched);

#define CTO_BLAS_GELS(T, R, N)                                                                \
    (ctoblasHandle_t handle, ctoblasOperation_t trans, N m, N n, N nrhs, T *const A[], N lda, \
     T *const C[], N ldc, int *info, int *deviceInfo, N batchCount)
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_S_TYPES, ctoblasSgelsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_D_TYPES, ctoblasDgelsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_C_TYPES, ctoblasCgelsBatched);
CTO_DECLARE_NARROW(CTO_BLAS_GELS, CTO_Z_TYPES, ctoblasZgelsBatched);

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
