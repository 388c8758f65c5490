/* cuSOLVER's dense routines. It is a library of its own, libcutover-solver.
 *
 * Each call waits for its stream and runs LAPACK on the host, so it needs no workspace. Each list
 * of parameters is a macro of the element's type T and its real type R. */
#ifndef CUTOVER_SOLVER_H
#define CUTOVER_SOLVER_H

#include <cutover/blas.h>
#include <cutover/solver_types.h>

#ifdef __cplusplus
extern "C" {
#endif

ctosolverStatus_t ctosolverGetVersion(int *version);
ctosolverStatus_t ctosolverGetProperty(libraryPropertyType type, int *value);
ctosolverStatus_t ctosolverDnCreate(ctosolverDnHandle_t *handle);
ctosolverStatus_t ctosolverDnDestroy(ctosolverDnHandle_t handle);
ctosolverStatus_t ctosolverDnSetStream(ctosolverDnHandle_t handle, ctoStream_t stream);
ctosolverStatus_t ctosolverDnGetStream(ctosolverDnHandle_t handle, ctoStream_t *stream);
ctosolverStatus_t ctosolverDnCreateParams(ctosolverDnParams_t *params);
ctosolverStatus_t ctosolverDnDestroyParams(ctosolverDnParams_t params);
ctosolverStatus_t ctosolverDnSetAdvOptions(ctosolverDnParams_t params,
                                           ctosolverDnFunction_t function,
                                           ctosolverAlgMode_t algorithm);

ctosolverStatus_t ctosolverDnCreateSyevjInfo(syevjInfo_t *info);
ctosolverStatus_t ctosolverDnDestroySyevjInfo(syevjInfo_t info);
ctosolverStatus_t ctosolverDnXsyevjSetTolerance(syevjInfo_t info, double tolerance);
ctosolverStatus_t ctosolverDnXsyevjSetMaxSweeps(syevjInfo_t info, int sweeps);
ctosolverStatus_t ctosolverDnXsyevjSetSortEig(syevjInfo_t info, int sorts);
ctosolverStatus_t ctosolverDnXsyevjGetResidual(ctosolverDnHandle_t handle, syevjInfo_t info,
                                               double *residual);
ctosolverStatus_t ctosolverDnXsyevjGetSweeps(ctosolverDnHandle_t handle, syevjInfo_t info,
                                             int *sweeps);

ctosolverStatus_t ctosolverDnCreateGesvdjInfo(gesvdjInfo_t *info);
ctosolverStatus_t ctosolverDnDestroyGesvdjInfo(gesvdjInfo_t info);
ctosolverStatus_t ctosolverDnXgesvdjSetTolerance(gesvdjInfo_t info, double tolerance);
ctosolverStatus_t ctosolverDnXgesvdjSetMaxSweeps(gesvdjInfo_t info, int sweeps);
ctosolverStatus_t ctosolverDnXgesvdjSetSortEig(gesvdjInfo_t info, int sorts);
ctosolverStatus_t ctosolverDnXgesvdjGetResidual(ctosolverDnHandle_t handle, gesvdjInfo_t info,
                                                double *residual);
ctosolverStatus_t ctosolverDnXgesvdjGetSweeps(ctosolverDnHandle_t handle, gesvdjInfo_t info,
                                              int *sweeps);

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses. */
#define CTO_SOLVER_DECLARE(PARAMETERS, S, D, C, Z)                                  \
    ctosolverStatus_t S(ctosolverDnHandle_t handle, PARAMETERS(float, float));      \
    ctosolverStatus_t D(ctosolverDnHandle_t handle, PARAMETERS(double, double));    \
    ctosolverStatus_t C(ctosolverDnHandle_t handle, PARAMETERS(ctoComplex, float)); \
    ctosolverStatus_t Z(ctosolverDnHandle_t handle, PARAMETERS(ctoDoubleComplex, double))

#define CTO_SOLVER_POTRF(T, R) \
    ctoblasFillMode_t fill, int n, T *a, int lda, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRF, ctosolverDnSpotrf, ctosolverDnDpotrf, ctosolverDnCpotrf,
                   ctosolverDnZpotrf);
#define CTO_SOLVER_POTRF_SIZE(T, R) ctoblasFillMode_t fill, int n, T *a, int lda, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRF_SIZE, ctosolverDnSpotrf_bufferSize,
                   ctosolverDnDpotrf_bufferSize, ctosolverDnCpotrf_bufferSize,
                   ctosolverDnZpotrf_bufferSize);

#define CTO_SOLVER_POTRI(T, R) \
    ctoblasFillMode_t fill, int n, T *a, int lda, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRI, ctosolverDnSpotri, ctosolverDnDpotri, ctosolverDnCpotri,
                   ctosolverDnZpotri);
#define CTO_SOLVER_POTRI_SIZE(T, R) ctoblasFillMode_t fill, int n, T *a, int lda, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRI_SIZE, ctosolverDnSpotri_bufferSize,
                   ctosolverDnDpotri_bufferSize, ctosolverDnCpotri_bufferSize,
                   ctosolverDnZpotri_bufferSize);

#define CTO_SOLVER_POTRS(T, R) \
    ctoblasFillMode_t fill, int n, int count, const T *a, int lda, T *b, int ldb, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRS, ctosolverDnSpotrs, ctosolverDnDpotrs, ctosolverDnCpotrs,
                   ctosolverDnZpotrs);

#define CTO_SOLVER_POTRF_BATCHED(T, R) \
    ctoblasFillMode_t fill, int n, T *a[], int lda, int *info, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRF_BATCHED, ctosolverDnSpotrfBatched, ctosolverDnDpotrfBatched,
                   ctosolverDnCpotrfBatched, ctosolverDnZpotrfBatched);

#define CTO_SOLVER_POTRS_BATCHED(T, R) \
    ctoblasFillMode_t fill, int n, int count, T *a[], int lda, T *b[], int ldb, int *info, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_POTRS_BATCHED, ctosolverDnSpotrsBatched, ctosolverDnDpotrsBatched,
                   ctosolverDnCpotrsBatched, ctosolverDnZpotrsBatched);

#define CTO_SOLVER_GETRF(T, R) int m, int n, T *a, int lda, T *work, int *pivots, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_GETRF, ctosolverDnSgetrf, ctosolverDnDgetrf, ctosolverDnCgetrf,
                   ctosolverDnZgetrf);
#define CTO_SOLVER_GETRF_SIZE(T, R) int m, int n, T *a, int lda, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_GETRF_SIZE, ctosolverDnSgetrf_bufferSize,
                   ctosolverDnDgetrf_bufferSize, ctosolverDnCgetrf_bufferSize,
                   ctosolverDnZgetrf_bufferSize);

#define CTO_SOLVER_GETRS(T, R)                                                                    \
    ctoblasOperation_t operation, int n, int count, const T *a, int lda, const int *pivots, T *b, \
        int ldb, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_GETRS, ctosolverDnSgetrs, ctosolverDnDgetrs, ctosolverDnCgetrs,
                   ctosolverDnZgetrs);

#define CTO_SOLVER_GEQRF(T, R) \
    int m, int n, T *a, int lda, T *tau, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_GEQRF, ctosolverDnSgeqrf, ctosolverDnDgeqrf, ctosolverDnCgeqrf,
                   ctosolverDnZgeqrf);
#define CTO_SOLVER_GEQRF_SIZE(T, R) int m, int n, T *a, int lda, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_GEQRF_SIZE, ctosolverDnSgeqrf_bufferSize,
                   ctosolverDnDgeqrf_bufferSize, ctosolverDnCgeqrf_bufferSize,
                   ctosolverDnZgeqrf_bufferSize);

#define CTO_SOLVER_ORGQR(T, R) \
    int m, int n, int k, T *a, int lda, const T *tau, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_ORGQR, ctosolverDnSorgqr, ctosolverDnDorgqr, ctosolverDnCungqr,
                   ctosolverDnZungqr);
#define CTO_SOLVER_ORGQR_SIZE(T, R) \
    int m, int n, int k, const T *a, int lda, const T *tau, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_ORGQR_SIZE, ctosolverDnSorgqr_bufferSize,
                   ctosolverDnDorgqr_bufferSize, ctosolverDnCungqr_bufferSize,
                   ctosolverDnZungqr_bufferSize);

#define CTO_SOLVER_ORMQR(T, R)                                                             \
    ctoblasSideMode_t side, ctoblasOperation_t operation, int m, int n, int k, const T *a, \
        int lda, const T *tau, T *b, int ldb, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_ORMQR, ctosolverDnSormqr, ctosolverDnDormqr, ctosolverDnCunmqr,
                   ctosolverDnZunmqr);
#define CTO_SOLVER_ORMQR_SIZE(T, R)                                                        \
    ctoblasSideMode_t side, ctoblasOperation_t operation, int m, int n, int k, const T *a, \
        int lda, const T *tau, const T *b, int ldb, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_ORMQR_SIZE, ctosolverDnSormqr_bufferSize,
                   ctosolverDnDormqr_bufferSize, ctosolverDnCunmqr_bufferSize,
                   ctosolverDnZunmqr_bufferSize);

#define CTO_SOLVER_SYEVD(T, R)                                                                \
    ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, T *a, int lda, R *values, T *work, \
        int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVD, ctosolverDnSsyevd, ctosolverDnDsyevd, ctosolverDnCheevd,
                   ctosolverDnZheevd);
#define CTO_SOLVER_SYEVD_SIZE(T, R)                                                              \
    ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, const T *a, int lda, const R *values, \
        int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVD_SIZE, ctosolverDnSsyevd_bufferSize,
                   ctosolverDnDsyevd_bufferSize, ctosolverDnCheevd_bufferSize,
                   ctosolverDnZheevd_bufferSize);

#define CTO_SOLVER_SYEVDX(T, R)                                                             \
    ctosolverEigMode_t job, ctosolverEigRange_t range, ctoblasFillMode_t fill, int n, T *a, \
        int lda, R low, R high, int first, int last, int *found, R *values, T *work,        \
        int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVDX, ctosolverDnSsyevdx, ctosolverDnDsyevdx, ctosolverDnCheevdx,
                   ctosolverDnZheevdx);
#define CTO_SOLVER_SYEVDX_SIZE(T, R)                                                              \
    ctosolverEigMode_t job, ctosolverEigRange_t range, ctoblasFillMode_t fill, int n, const T *a, \
        int lda, R low, R high, int first, int last, int *found, const R *values, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVDX_SIZE, ctosolverDnSsyevdx_bufferSize,
                   ctosolverDnDsyevdx_bufferSize, ctosolverDnCheevdx_bufferSize,
                   ctosolverDnZheevdx_bufferSize);

#define CTO_SOLVER_SYGVD(T, R)                                                               \
    ctosolverEigType_t problem, ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, T *a, \
        int lda, T *b, int ldb, R *values, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_SYGVD, ctosolverDnSsygvd, ctosolverDnDsygvd, ctosolverDnChegvd,
                   ctosolverDnZhegvd);
#define CTO_SOLVER_SYGVD_SIZE(T, R)                                                                \
    ctosolverEigType_t problem, ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, const T *a, \
        int lda, const T *b, int ldb, const R *values, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_SYGVD_SIZE, ctosolverDnSsygvd_bufferSize,
                   ctosolverDnDsygvd_bufferSize, ctosolverDnChegvd_bufferSize,
                   ctosolverDnZhegvd_bufferSize);

#define CTO_SOLVER_SYGVDX(T, R)                                                                \
    ctosolverEigType_t problem, ctosolverEigMode_t job, ctosolverEigRange_t range,             \
        ctoblasFillMode_t fill, int n, T *a, int lda, T *b, int ldb, R low, R high, int first, \
        int last, int *found, R *values, T *work, int work_size, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_SYGVDX, ctosolverDnSsygvdx, ctosolverDnDsygvdx, ctosolverDnChegvdx,
                   ctosolverDnZhegvdx);
#define CTO_SOLVER_SYGVDX_SIZE(T, R)                                                            \
    ctosolverEigType_t problem, ctosolverEigMode_t job, ctosolverEigRange_t range,              \
        ctoblasFillMode_t fill, int n, const T *a, int lda, const T *b, int ldb, R low, R high, \
        int first, int last, int *found, const R *values, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_SYGVDX_SIZE, ctosolverDnSsygvdx_bufferSize,
                   ctosolverDnDsygvdx_bufferSize, ctosolverDnChegvdx_bufferSize,
                   ctosolverDnZhegvdx_bufferSize);

#define CTO_SOLVER_SYEVJ(T, R)                                                                \
    ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, T *a, int lda, R *values, T *work, \
        int work_size, int *info, syevjInfo_t jacobi
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVJ, ctosolverDnSsyevj, ctosolverDnDsyevj, ctosolverDnCheevj,
                   ctosolverDnZheevj);
#define CTO_SOLVER_SYEVJ_SIZE(T, R)                                                              \
    ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, const T *a, int lda, const R *values, \
        int *work_size, syevjInfo_t jacobi
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVJ_SIZE, ctosolverDnSsyevj_bufferSize,
                   ctosolverDnDsyevj_bufferSize, ctosolverDnCheevj_bufferSize,
                   ctosolverDnZheevj_bufferSize);

#define CTO_SOLVER_SYEVJ_BATCHED(T, R)                                                        \
    ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, T *a, int lda, R *values, T *work, \
        int work_size, int *info, syevjInfo_t jacobi, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVJ_BATCHED, ctosolverDnSsyevjBatched, ctosolverDnDsyevjBatched,
                   ctosolverDnCheevjBatched, ctosolverDnZheevjBatched);
#define CTO_SOLVER_SYEVJ_BATCHED_SIZE(T, R)                                                      \
    ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, const T *a, int lda, const R *values, \
        int *work_size, syevjInfo_t jacobi, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_SYEVJ_BATCHED_SIZE, ctosolverDnSsyevjBatched_bufferSize,
                   ctosolverDnDsyevjBatched_bufferSize, ctosolverDnCheevjBatched_bufferSize,
                   ctosolverDnZheevjBatched_bufferSize);

#define CTO_SOLVER_SYGVJ(T, R)                                                               \
    ctosolverEigType_t problem, ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, T *a, \
        int lda, T *b, int ldb, R *values, T *work, int work_size, int *info, syevjInfo_t jacobi
CTO_SOLVER_DECLARE(CTO_SOLVER_SYGVJ, ctosolverDnSsygvj, ctosolverDnDsygvj, ctosolverDnChegvj,
                   ctosolverDnZhegvj);
#define CTO_SOLVER_SYGVJ_SIZE(T, R)                                                                \
    ctosolverEigType_t problem, ctosolverEigMode_t job, ctoblasFillMode_t fill, int n, const T *a, \
        int lda, const T *b, int ldb, const R *values, int *work_size, syevjInfo_t jacobi
CTO_SOLVER_DECLARE(CTO_SOLVER_SYGVJ_SIZE, ctosolverDnSsygvj_bufferSize,
                   ctosolverDnDsygvj_bufferSize, ctosolverDnChegvj_bufferSize,
                   ctosolverDnZhegvj_bufferSize);

#define CTO_SOLVER_GESVD(T, R)                                                                   \
    signed char job_u, signed char job_v, int m, int n, T *a, int lda, R *values, T *u, int ldu, \
        T *v, int ldv, T *work, int work_size, R *real_work, int *info
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVD, ctosolverDnSgesvd, ctosolverDnDgesvd, ctosolverDnCgesvd,
                   ctosolverDnZgesvd);
#define CTO_SOLVER_GESVD_SIZE(T, R) int m, int n, int *work_size
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVD_SIZE, ctosolverDnSgesvd_bufferSize,
                   ctosolverDnDgesvd_bufferSize, ctosolverDnCgesvd_bufferSize,
                   ctosolverDnZgesvd_bufferSize);

#define CTO_SOLVER_GESVDJ(T, R)                                                            \
    ctosolverEigMode_t job, int is_economic, int m, int n, T *a, int lda, R *values, T *u, \
        int ldu, T *v, int ldv, T *work, int work_size, int *info, gesvdjInfo_t jacobi
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVDJ, ctosolverDnSgesvdj, ctosolverDnDgesvdj, ctosolverDnCgesvdj,
                   ctosolverDnZgesvdj);
#define CTO_SOLVER_GESVDJ_SIZE(T, R)                                                             \
    ctosolverEigMode_t job, int is_economic, int m, int n, const T *a, int lda, const R *values, \
        const T *u, int ldu, const T *v, int ldv, int *work_size, gesvdjInfo_t jacobi
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVDJ_SIZE, ctosolverDnSgesvdj_bufferSize,
                   ctosolverDnDgesvdj_bufferSize, ctosolverDnCgesvdj_bufferSize,
                   ctosolverDnZgesvdj_bufferSize);

#define CTO_SOLVER_GESVDJ_BATCHED(T, R)                                                           \
    ctosolverEigMode_t job, int m, int n, T *a, int lda, R *values, T *u, int ldu, T *v, int ldv, \
        T *work, int work_size, int *info, gesvdjInfo_t jacobi, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVDJ_BATCHED, ctosolverDnSgesvdjBatched, ctosolverDnDgesvdjBatched,
                   ctosolverDnCgesvdjBatched, ctosolverDnZgesvdjBatched);
#define CTO_SOLVER_GESVDJ_BATCHED_SIZE(T, R)                                                \
    ctosolverEigMode_t job, int m, int n, const T *a, int lda, const R *values, const T *u, \
        int ldu, const T *v, int ldv, int *work_size, gesvdjInfo_t jacobi, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVDJ_BATCHED_SIZE, ctosolverDnSgesvdjBatched_bufferSize,
                   ctosolverDnDgesvdjBatched_bufferSize, ctosolverDnCgesvdjBatched_bufferSize,
                   ctosolverDnZgesvdjBatched_bufferSize);

#define CTO_SOLVER_GESVDA_BATCHED(T, R)                                                       \
    ctosolverEigMode_t job, int rank, int m, int n, const T *a, int lda, long long stride_a,  \
        R *values, long long stride_values, T *u, int ldu, long long stride_u, T *v, int ldv, \
        long long stride_v, T *work, int work_size, int *info, double *residuals, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVDA_BATCHED, ctosolverDnSgesvdaStridedBatched,
                   ctosolverDnDgesvdaStridedBatched, ctosolverDnCgesvdaStridedBatched,
                   ctosolverDnZgesvdaStridedBatched);
#define CTO_SOLVER_GESVDA_BATCHED_SIZE(T, R)                                                 \
    ctosolverEigMode_t job, int rank, int m, int n, const T *a, int lda, long long stride_a, \
        const R *values, long long stride_values, const T *u, int ldu, long long stride_u,   \
        const T *v, int ldv, long long stride_v, int *work_size, int batch
CTO_SOLVER_DECLARE(CTO_SOLVER_GESVDA_BATCHED_SIZE, ctosolverDnSgesvdaStridedBatched_bufferSize,
                   ctosolverDnDgesvdaStridedBatched_bufferSize,
                   ctosolverDnCgesvdaStridedBatched_bufferSize,
                   ctosolverDnZgesvdaStridedBatched_bufferSize);

/* NOLINTEND(bugprone-macro-parentheses) */

/* The 64-bit routines. Every array has the type of A, or its real type. */

#define CTO_SOLVER_WORK \
    void *device_work, size_t device_size, void *host_work, size_t host_size, int *info
#define CTO_SOLVER_SIZES size_t *device_size, size_t *host_size

ctosolverStatus_t ctosolverDnXpotrf(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctoblasFillMode_t fill, int64_t n, ctoDataType type, void *a,
                                    int64_t lda, ctoDataType compute_type, CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXpotrf_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, ctoblasFillMode_t fill,
                                               int64_t n, ctoDataType type, const void *a,
                                               int64_t lda, ctoDataType compute_type,
                                               CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXpotrs(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctoblasFillMode_t fill, int64_t n, int64_t count,
                                    ctoDataType type, const void *a, int64_t lda,
                                    ctoDataType type_b, void *b, int64_t ldb, int *info);
ctosolverStatus_t ctosolverDnXgetrf(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    int64_t m, int64_t n, ctoDataType type, void *a, int64_t lda,
                                    int64_t *pivots, ctoDataType compute_type, CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXgetrf_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, int64_t m, int64_t n,
                                               ctoDataType type, const void *a, int64_t lda,
                                               ctoDataType compute_type, CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXgetrs(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctoblasOperation_t operation, int64_t n, int64_t count,
                                    ctoDataType type, const void *a, int64_t lda,
                                    const int64_t *pivots, ctoDataType type_b, void *b, int64_t ldb,
                                    int *info);
ctosolverStatus_t ctosolverDnXgeqrf(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    int64_t m, int64_t n, ctoDataType type, void *a, int64_t lda,
                                    ctoDataType type_tau, void *tau, ctoDataType compute_type,
                                    CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXgeqrf_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, int64_t m, int64_t n,
                                               ctoDataType type, const void *a, int64_t lda,
                                               ctoDataType type_tau, const void *tau,
                                               ctoDataType compute_type, CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXtrtri(ctosolverDnHandle_t handle, ctoblasFillMode_t fill,
                                    ctoblasDiagType_t diagonal, int64_t n, ctoDataType type,
                                    void *a, int64_t lda, CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXtrtri_bufferSize(ctosolverDnHandle_t handle, ctoblasFillMode_t fill,
                                               ctoblasDiagType_t diagonal, int64_t n,
                                               ctoDataType type, void *a, int64_t lda,
                                               CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXsyevd(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctosolverEigMode_t job, ctoblasFillMode_t fill, int64_t n,
                                    ctoDataType type, void *a, int64_t lda, ctoDataType real_type,
                                    void *values, ctoDataType compute_type, CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXsyevd_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, ctosolverEigMode_t job,
                                               ctoblasFillMode_t fill, int64_t n, ctoDataType type,
                                               const void *a, int64_t lda, ctoDataType real_type,
                                               const void *values, ctoDataType compute_type,
                                               CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXsyevBatched(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                          ctosolverEigMode_t job, ctoblasFillMode_t fill, int64_t n,
                                          ctoDataType type, void *a, int64_t lda,
                                          ctoDataType real_type, void *values,
                                          ctoDataType compute_type, CTO_SOLVER_WORK, int64_t batch);
ctosolverStatus_t ctosolverDnXsyevBatched_bufferSize(ctosolverDnHandle_t handle,
                                                     ctosolverDnParams_t params,
                                                     ctosolverEigMode_t job, ctoblasFillMode_t fill,
                                                     int64_t n, ctoDataType type, const void *a,
                                                     int64_t lda, ctoDataType real_type,
                                                     const void *values, ctoDataType compute_type,
                                                     CTO_SOLVER_SIZES, int64_t batch);
ctosolverStatus_t ctosolverDnXsyevdx(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                     ctosolverEigMode_t job, ctosolverEigRange_t range,
                                     ctoblasFillMode_t fill, int64_t n, ctoDataType type, void *a,
                                     int64_t lda, void *low, void *high, int64_t first,
                                     int64_t last, int64_t *found, ctoDataType real_type,
                                     void *values, ctoDataType compute_type, CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXsyevdx_bufferSize(
    ctosolverDnHandle_t handle, ctosolverDnParams_t params, ctosolverEigMode_t job,
    ctosolverEigRange_t range, ctoblasFillMode_t fill, int64_t n, ctoDataType type, const void *a,
    int64_t lda, void *low, void *high, int64_t first, int64_t last, int64_t *found,
    ctoDataType real_type, const void *values, ctoDataType compute_type, CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXgesvd(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    signed char job_u, signed char job_v, int64_t m, int64_t n,
                                    ctoDataType type, void *a, int64_t lda, ctoDataType real_type,
                                    void *values, ctoDataType type_u, void *u, int64_t ldu,
                                    ctoDataType type_v, void *v, int64_t ldv,
                                    ctoDataType compute_type, CTO_SOLVER_WORK);
ctosolverStatus_t ctosolverDnXgesvd_bufferSize(
    ctosolverDnHandle_t handle, ctosolverDnParams_t params, signed char job_u, signed char job_v,
    int64_t m, int64_t n, ctoDataType type, const void *a, int64_t lda, ctoDataType real_type,
    const void *values, ctoDataType type_u, const void *u, int64_t ldu, ctoDataType type_v,
    const void *v, int64_t ldv, ctoDataType compute_type, CTO_SOLVER_SIZES);
ctosolverStatus_t ctosolverDnXgesvdp(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                     ctosolverEigMode_t job, int is_economic, int64_t m, int64_t n,
                                     ctoDataType type, void *a, int64_t lda, ctoDataType real_type,
                                     void *values, ctoDataType type_u, void *u, int64_t ldu,
                                     ctoDataType type_v, void *v, int64_t ldv,
                                     ctoDataType compute_type, CTO_SOLVER_WORK,
                                     double *perturbation);
ctosolverStatus_t ctosolverDnXgesvdp_bufferSize(
    ctosolverDnHandle_t handle, ctosolverDnParams_t params, ctosolverEigMode_t job, int is_economic,
    int64_t m, int64_t n, ctoDataType type, const void *a, int64_t lda, ctoDataType real_type,
    const void *values, ctoDataType type_u, const void *u, int64_t ldu, ctoDataType type_v,
    const void *v, int64_t ldv, ctoDataType compute_type, CTO_SOLVER_SIZES);

#ifdef __cplusplus
}
#endif

#endif
