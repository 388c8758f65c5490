/* The public names of each precision. They only hand on their arguments.
 *
 * They keep cuSOLVER's parameters, of which the workspace's are never used. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)
#include "libraries/solver/routines.h"

#define CALL cto_solver_begin(&(struct cto_solver_call){0}, handle, type, info)
#define PIVOTS ((struct cto_solver_pivots){(void *)pivots, sizeof *pivots})
#define EIGEN(...) cto_solver_eigen(CALL, &(struct cto_solver_eigen){__VA_ARGS__})
#define SVD(...) cto_solver_svd(CALL, &(struct cto_solver_svd){__VA_ARGS__})
/* The Jacobi routines give V, where LAPACK gives its adjoint. */
#define JOBS(part) .job_u = job ? (part) : 'N', .job_v = job ? (part) : 'N', .gives_v = true

#define DEFINE_ONE(name, PARAMETERS, T, R, data_type, ...)                              \
    ctosolverStatus_t ctosolverDn##name(ctosolverDnHandle_t handle, PARAMETERS(T, R)) { \
        __attribute__((unused)) const ctoDataType type = data_type;                     \
        return __VA_ARGS__;                                                             \
    }
#define DEFINE(real, pair, PARAMETERS, ...)                                    \
    DEFINE_ONE(S##real, PARAMETERS, float, float, CTO_R_32F, __VA_ARGS__)      \
    DEFINE_ONE(D##real, PARAMETERS, double, double, CTO_R_64F, __VA_ARGS__)    \
    DEFINE_ONE(C##pair, PARAMETERS, ctoComplex, float, CTO_C_32F, __VA_ARGS__) \
    DEFINE_ONE(Z##pair, PARAMETERS, ctoDoubleComplex, double, CTO_C_64F, __VA_ARGS__)

/* Programs allocate what they are told, and some take 0 for a failure. */
static ctosolverStatus_t tell_size(ctosolverDnHandle_t handle, int *work_size) {
    if (!handle)
        return CTOSOLVER_STATUS_NOT_INITIALIZED;
    if (!work_size)
        return CTOSOLVER_STATUS_INVALID_VALUE;
    *work_size = 1;
    return CTOSOLVER_STATUS_SUCCESS;
}

DEFINE(potrf, potrf, CTO_SOLVER_POTRF, cto_solver_cholesky(CALL, fill, n, a, lda))
DEFINE(potrf_bufferSize, potrf_bufferSize, CTO_SOLVER_POTRF_SIZE, tell_size(handle, work_size))
DEFINE(potri, potri, CTO_SOLVER_POTRI, cto_solver_cholesky_invert(CALL, fill, n, a, lda))
DEFINE(potri_bufferSize, potri_bufferSize, CTO_SOLVER_POTRI_SIZE, tell_size(handle, work_size))
DEFINE(potrs, potrs, CTO_SOLVER_POTRS,
       cto_solver_cholesky_solve(CALL, fill, n, count, a, lda, b, ldb))
DEFINE(potrfBatched, potrfBatched, CTO_SOLVER_POTRF_BATCHED,
       cto_solver_cholesky_each(CALL, fill, n, a, lda, batch))
DEFINE(potrsBatched, potrsBatched, CTO_SOLVER_POTRS_BATCHED,
       cto_solver_cholesky_solve_each(CALL, fill, n, count, a, lda, b, ldb, batch))
DEFINE(getrf, getrf, CTO_SOLVER_GETRF, cto_solver_lu(CALL, m, n, a, lda, PIVOTS))
DEFINE(getrf_bufferSize, getrf_bufferSize, CTO_SOLVER_GETRF_SIZE, tell_size(handle, work_size))
DEFINE(getrs, getrs, CTO_SOLVER_GETRS,
       cto_solver_lu_solve(CALL, operation, n, count, a, lda, PIVOTS, b, ldb))
DEFINE(geqrf, geqrf, CTO_SOLVER_GEQRF, cto_solver_qr(CALL, m, n, a, lda, tau))
DEFINE(geqrf_bufferSize, geqrf_bufferSize, CTO_SOLVER_GEQRF_SIZE, tell_size(handle, work_size))
DEFINE(orgqr, ungqr, CTO_SOLVER_ORGQR, cto_solver_qr_expand(CALL, m, n, k, a, lda, tau))
DEFINE(orgqr_bufferSize, ungqr_bufferSize, CTO_SOLVER_ORGQR_SIZE, tell_size(handle, work_size))
DEFINE(ormqr, unmqr, CTO_SOLVER_ORMQR,
       cto_solver_qr_multiply(CALL, side, operation, m, n, k, a, lda, tau, b, ldb))
DEFINE(ormqr_bufferSize, unmqr_bufferSize, CTO_SOLVER_ORMQR_SIZE, tell_size(handle, work_size))
DEFINE(syevd, heevd, CTO_SOLVER_SYEVD,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values))
DEFINE(syevd_bufferSize, heevd_bufferSize, CTO_SOLVER_SYEVD_SIZE, tell_size(handle, work_size))
DEFINE(syevdx, heevdx, CTO_SOLVER_SYEVDX,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values, .range = range,
             .low = low, .high = high, .first = first, .last = last, .found = found))
DEFINE(syevdx_bufferSize, heevdx_bufferSize, CTO_SOLVER_SYEVDX_SIZE, tell_size(handle, work_size))
DEFINE(sygvd, hegvd, CTO_SOLVER_SYGVD,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values,
             .problem = problem, .b = b, .ldb = ldb))
DEFINE(sygvd_bufferSize, hegvd_bufferSize, CTO_SOLVER_SYGVD_SIZE, tell_size(handle, work_size))
DEFINE(sygvdx, hegvdx, CTO_SOLVER_SYGVDX,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values,
             .problem = problem, .b = b, .ldb = ldb, .range = range, .low = low, .high = high,
             .first = first, .last = last, .found = found))
DEFINE(sygvdx_bufferSize, hegvdx_bufferSize, CTO_SOLVER_SYGVDX_SIZE, tell_size(handle, work_size))
DEFINE(syevj, heevj, CTO_SOLVER_SYEVJ,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values,
             .jacobi = jacobi))
DEFINE(syevj_bufferSize, heevj_bufferSize, CTO_SOLVER_SYEVJ_SIZE, tell_size(handle, work_size))
DEFINE(syevjBatched, heevjBatched, CTO_SOLVER_SYEVJ_BATCHED,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values,
             .more = batch - 1L))
DEFINE(syevjBatched_bufferSize, heevjBatched_bufferSize, CTO_SOLVER_SYEVJ_BATCHED_SIZE,
       tell_size(handle, work_size))
DEFINE(sygvj, hegvj, CTO_SOLVER_SYGVJ,
       EIGEN(.job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values,
             .problem = problem, .b = b, .ldb = ldb, .jacobi = jacobi))
DEFINE(sygvj_bufferSize, hegvj_bufferSize, CTO_SOLVER_SYGVJ_SIZE, tell_size(handle, work_size))
DEFINE(gesvd, gesvd, CTO_SOLVER_GESVD,
       SVD(.m = m, .n = n, .a = a, .lda = lda, .values = values, .u = u, .ldu = ldu, .v = v,
           .ldv = ldv, .job_u = (unsigned char)job_u, .job_v = (unsigned char)job_v,
           .needs_tall = true))
DEFINE(gesvd_bufferSize, gesvd_bufferSize, CTO_SOLVER_GESVD_SIZE, tell_size(handle, work_size))
DEFINE(gesvdj, gesvdj, CTO_SOLVER_GESVDJ,
       SVD(.m = m, .n = n, .a = a, .lda = lda, .values = values, .u = u, .ldu = ldu, .v = v,
           .ldv = ldv, JOBS(is_economic ? 'S' : 'A'), .jacobi = jacobi))
DEFINE(gesvdj_bufferSize, gesvdj_bufferSize, CTO_SOLVER_GESVDJ_SIZE, tell_size(handle, work_size))
DEFINE(gesvdjBatched, gesvdjBatched, CTO_SOLVER_GESVDJ_BATCHED,
       SVD(.m = m, .n = n, .a = a, .lda = lda, .values = values, .u = u, .ldu = ldu, .v = v,
           .ldv = ldv, JOBS('A'), .more = batch - 1L,
           .strides = {(long)lda * n, m < n ? m : n, (long)ldu * m, (long)ldv * n}))
DEFINE(gesvdjBatched_bufferSize, gesvdjBatched_bufferSize, CTO_SOLVER_GESVDJ_BATCHED_SIZE,
       tell_size(handle, work_size))
DEFINE(gesvdaStridedBatched, gesvdaStridedBatched, CTO_SOLVER_GESVDA_BATCHED,
       SVD(.m = m, .n = n, .a = (void *)a, .lda = lda, .values = values, .u = u, .ldu = ldu, .v = v,
           .ldv = ldv, JOBS('S'), .needs_tall = true, .rank = &rank, .residuals = residuals,
           .more = batch - 1L, .strides = {stride_a, stride_values, stride_u, stride_v}))
DEFINE(gesvdaStridedBatched_bufferSize, gesvdaStridedBatched_bufferSize,
       CTO_SOLVER_GESVDA_BATCHED_SIZE, tell_size(handle, work_size))
// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
