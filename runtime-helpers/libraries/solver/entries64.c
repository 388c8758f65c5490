/* The 64-bit routines, which name their types at run time. They only hand on their arguments.
 *
 * They keep cuSOLVER's parameters, of which the workspace's are never used. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter)
#include "libraries/solver/routines.h"

#define CALL(types_agree) \
    cto_solver_begin(&(struct cto_solver_call){0}, handle, (types_agree) ? type : CTO_R_8I, info)
#define HAS_REAL_VALUES (compute_type == type && real_type == cto_solver_real_type(type))
#define PIVOTS ((struct cto_solver_pivots){(void *)pivots, sizeof *pivots})
#define SVD(...)                                                              \
    cto_solver_svd(CALL(type_u == type && type_v == type && HAS_REAL_VALUES), \
                   &(struct cto_solver_svd){.m = m,                           \
                                            .n = n,                           \
                                            .a = a,                           \
                                            .lda = lda,                       \
                                            .values = values,                 \
                                            .u = u,                           \
                                            .ldu = ldu,                       \
                                            .v = v,                           \
                                            .ldv = ldv,                       \
                                            __VA_ARGS__})

static ctosolverStatus_t tell_sizes(ctosolverDnHandle_t handle, CTO_SOLVER_SIZES) {
    if (!handle)
        return CTOSOLVER_STATUS_NOT_INITIALIZED;
    if (!device_size || !host_size)
        return CTOSOLVER_STATUS_INVALID_VALUE;
    *device_size = 16;
    *host_size = 0;
    return CTOSOLVER_STATUS_SUCCESS;
}

ctosolverStatus_t ctosolverDnXpotrf(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctoblasFillMode_t fill, int64_t n, ctoDataType type, void *a,
                                    int64_t lda, ctoDataType compute_type, CTO_SOLVER_WORK) {
    return cto_solver_cholesky(CALL(compute_type == type), fill, n, a, lda);
}

ctosolverStatus_t ctosolverDnXpotrf_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, ctoblasFillMode_t fill,
                                               int64_t n, ctoDataType type, const void *a,
                                               int64_t lda, ctoDataType compute_type,
                                               CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXpotrs(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctoblasFillMode_t fill, int64_t n, int64_t count,
                                    ctoDataType type, const void *a, int64_t lda,
                                    ctoDataType type_b, void *b, int64_t ldb, int *info) {
    return cto_solver_cholesky_solve(CALL(type_b == type), fill, n, count, a, lda, b, ldb);
}

ctosolverStatus_t ctosolverDnXgetrf(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    int64_t m, int64_t n, ctoDataType type, void *a, int64_t lda,
                                    int64_t *pivots, ctoDataType compute_type, CTO_SOLVER_WORK) {
    return cto_solver_lu(CALL(compute_type == type), m, n, a, lda, PIVOTS);
}

ctosolverStatus_t ctosolverDnXgetrf_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, int64_t m, int64_t n,
                                               ctoDataType type, const void *a, int64_t lda,
                                               ctoDataType compute_type, CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXgetrs(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctoblasOperation_t operation, int64_t n, int64_t count,
                                    ctoDataType type, const void *a, int64_t lda,
                                    const int64_t *pivots, ctoDataType type_b, void *b, int64_t ldb,
                                    int *info) {
    return cto_solver_lu_solve(CALL(type_b == type), operation, n, count, a, lda, PIVOTS, b, ldb);
}

ctosolverStatus_t ctosolverDnXgeqrf(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    int64_t m, int64_t n, ctoDataType type, void *a, int64_t lda,
                                    ctoDataType type_tau, void *tau, ctoDataType compute_type,
                                    CTO_SOLVER_WORK) {
    return cto_solver_qr(CALL(type_tau == type && compute_type == type), m, n, a, lda, tau);
}

ctosolverStatus_t ctosolverDnXgeqrf_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, int64_t m, int64_t n,
                                               ctoDataType type, const void *a, int64_t lda,
                                               ctoDataType type_tau, const void *tau,
                                               ctoDataType compute_type, CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXtrtri(ctosolverDnHandle_t handle, ctoblasFillMode_t fill,
                                    ctoblasDiagType_t diagonal, int64_t n, ctoDataType type,
                                    void *a, int64_t lda, CTO_SOLVER_WORK) {
    return cto_solver_triangle_invert(CALL(true), fill, diagonal, n, a, lda);
}

ctosolverStatus_t ctosolverDnXtrtri_bufferSize(ctosolverDnHandle_t handle, ctoblasFillMode_t fill,
                                               ctoblasDiagType_t diagonal, int64_t n,
                                               ctoDataType type, void *a, int64_t lda,
                                               CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXsyevd(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    ctosolverEigMode_t job, ctoblasFillMode_t fill, int64_t n,
                                    ctoDataType type, void *a, int64_t lda, ctoDataType real_type,
                                    void *values, ctoDataType compute_type, CTO_SOLVER_WORK) {
    return cto_solver_eigen(
        CALL(HAS_REAL_VALUES),
        &(struct cto_solver_eigen){
            .job = job, .fill = fill, .n = n, .a = a, .lda = lda, .values = values});
}

ctosolverStatus_t ctosolverDnXsyevd_bufferSize(ctosolverDnHandle_t handle,
                                               ctosolverDnParams_t params, ctosolverEigMode_t job,
                                               ctoblasFillMode_t fill, int64_t n, ctoDataType type,
                                               const void *a, int64_t lda, ctoDataType real_type,
                                               const void *values, ctoDataType compute_type,
                                               CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXsyevBatched(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                          ctosolverEigMode_t job, ctoblasFillMode_t fill, int64_t n,
                                          ctoDataType type, void *a, int64_t lda,
                                          ctoDataType real_type, void *values,
                                          ctoDataType compute_type, CTO_SOLVER_WORK,
                                          int64_t batch) {
    return cto_solver_eigen(CALL(HAS_REAL_VALUES), &(struct cto_solver_eigen){.job = job,
                                                                              .fill = fill,
                                                                              .n = n,
                                                                              .a = a,
                                                                              .lda = lda,
                                                                              .values = values,
                                                                              .more = batch - 1});
}

ctosolverStatus_t ctosolverDnXsyevBatched_bufferSize(ctosolverDnHandle_t handle,
                                                     ctosolverDnParams_t params,
                                                     ctosolverEigMode_t job, ctoblasFillMode_t fill,
                                                     int64_t n, ctoDataType type, const void *a,
                                                     int64_t lda, ctoDataType real_type,
                                                     const void *values, ctoDataType compute_type,
                                                     CTO_SOLVER_SIZES, int64_t batch) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXsyevdx(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                     ctosolverEigMode_t job, ctosolverEigRange_t range,
                                     ctoblasFillMode_t fill, int64_t n, ctoDataType type, void *a,
                                     int64_t lda, void *low, void *high, int64_t first,
                                     int64_t last, int64_t *found, ctoDataType real_type,
                                     void *values, ctoDataType compute_type, CTO_SOLVER_WORK) {
    int count = 0;
    struct cto_solver_eigen problem = {.job = job,
                                       .fill = fill,
                                       .n = n,
                                       .a = a,
                                       .lda = lda,
                                       .values = values,
                                       .range = range,
                                       .first = first,
                                       .last = last,
                                       .found = found ? &count : NULL};
    if (range == CTOSOLVER_EIG_RANGE_V && low && high) {
        problem.low = cto_solver_real_at(type, low, 0);
        problem.high = cto_solver_real_at(type, high, 0);
    }
    const ctosolverStatus_t status = cto_solver_eigen(CALL(HAS_REAL_VALUES), &problem);
    if (found)
        *found = count;
    return status;
}

ctosolverStatus_t ctosolverDnXsyevdx_bufferSize(
    ctosolverDnHandle_t handle, ctosolverDnParams_t params, ctosolverEigMode_t job,
    ctosolverEigRange_t range, ctoblasFillMode_t fill, int64_t n, ctoDataType type, const void *a,
    int64_t lda, void *low, void *high, int64_t first, int64_t last, int64_t *found,
    ctoDataType real_type, const void *values, ctoDataType compute_type, CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXgesvd(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                    signed char job_u, signed char job_v, int64_t m, int64_t n,
                                    ctoDataType type, void *a, int64_t lda, ctoDataType real_type,
                                    void *values, ctoDataType type_u, void *u, int64_t ldu,
                                    ctoDataType type_v, void *v, int64_t ldv,
                                    ctoDataType compute_type, CTO_SOLVER_WORK) {
    return SVD(.job_u = (unsigned char)job_u, .job_v = (unsigned char)job_v, .needs_tall = true);
}

ctosolverStatus_t ctosolverDnXgesvd_bufferSize(
    ctosolverDnHandle_t handle, ctosolverDnParams_t params, signed char job_u, signed char job_v,
    int64_t m, int64_t n, ctoDataType type, const void *a, int64_t lda, ctoDataType real_type,
    const void *values, ctoDataType type_u, const void *u, int64_t ldu, ctoDataType type_v,
    const void *v, int64_t ldv, ctoDataType compute_type, CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

ctosolverStatus_t ctosolverDnXgesvdp(ctosolverDnHandle_t handle, ctosolverDnParams_t params,
                                     ctosolverEigMode_t job, int is_economic, int64_t m, int64_t n,
                                     ctoDataType type, void *a, int64_t lda, ctoDataType real_type,
                                     void *values, ctoDataType type_u, void *u, int64_t ldu,
                                     ctoDataType type_v, void *v, int64_t ldv,
                                     ctoDataType compute_type, CTO_SOLVER_WORK,
                                     double *perturbation) {
    const int part = !job ? 'N' : is_economic ? 'S' : 'A';
    if (perturbation)
        *perturbation = 0;
    return SVD(.job_u = part, .job_v = part, .gives_v = true);
}

ctosolverStatus_t ctosolverDnXgesvdp_bufferSize(
    ctosolverDnHandle_t handle, ctosolverDnParams_t params, ctosolverEigMode_t job, int is_economic,
    int64_t m, int64_t n, ctoDataType type, const void *a, int64_t lda, ctoDataType real_type,
    const void *values, ctoDataType type_u, const void *u, int64_t ldu, ctoDataType type_v,
    const void *v, int64_t ldv, ctoDataType compute_type, CTO_SOLVER_SIZES) {
    return tell_sizes(handle, device_size, host_size);
}

// NOLINTEND(misc-unused-parameters, readability-non-const-parameter)
