/* cuSOLVER's routines, each written once for every precision and width of integer. Each ends its
 * call, and gives its status. */
#ifndef CUTOVER_LIBRARIES_SOLVER_ROUTINES_H
#define CUTOVER_LIBRARIES_SOLVER_ROUTINES_H

#include "libraries/solver/call.h"

/* factors.c */

struct cto_solver_pivots {
    void *array; /* NULL for no pivoting */
    size_t size; /* of one */
};

ctosolverStatus_t cto_solver_cholesky(struct cto_solver_call *call, ctoblasFillMode_t fill, long n,
                                      void *a, long lda);
ctosolverStatus_t cto_solver_cholesky_invert(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                             long n, void *a, long lda);
ctosolverStatus_t cto_solver_cholesky_solve(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                            long n, long count, const void *a, long lda, void *b,
                                            long ldb);
/* These two take device arrays of pointers. */
ctosolverStatus_t cto_solver_cholesky_each(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                           long n, const void *a, long lda, long batch);
ctosolverStatus_t cto_solver_cholesky_solve_each(struct cto_solver_call *call,
                                                 ctoblasFillMode_t fill, long n, long count,
                                                 const void *a, long lda, const void *b, long ldb,
                                                 long batch);
ctosolverStatus_t cto_solver_triangle_invert(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                             ctoblasDiagType_t diagonal, long n, void *a, long lda);
/* LU of a host copy with no pivoting, which LAPACK lacks. It gives `info`, and ends no call. */
int cto_solver_lu_in_order(const struct cto_solver_call *call, long m, long n, void *matrix,
                           long leading);
ctosolverStatus_t cto_solver_lu(struct cto_solver_call *call, long m, long n, void *a, long lda,
                                struct cto_solver_pivots pivots);
ctosolverStatus_t cto_solver_lu_solve(struct cto_solver_call *call, ctoblasOperation_t operation,
                                      long n, long count, const void *a, long lda,
                                      struct cto_solver_pivots pivots, void *b, long ldb);
ctosolverStatus_t cto_solver_qr(struct cto_solver_call *call, long m, long n, void *a, long lda,
                                void *tau);
ctosolverStatus_t cto_solver_qr_expand(struct cto_solver_call *call, long m, long n, long k,
                                       void *a, long lda, const void *tau);
ctosolverStatus_t cto_solver_qr_multiply(struct cto_solver_call *call, ctoblasSideMode_t side,
                                         ctoblasOperation_t operation, long m, long n, long k,
                                         const void *a, long lda, const void *tau, void *b,
                                         long ldb);

/* eigen.c */

struct cto_solver_eigen {
    ctosolverEigMode_t job;
    ctoblasFillMode_t fill;
    long n, lda, ldb;
    void *a, *b, *values;
    int problem; /* a ctosolverEigType_t, or 0 where there is no B */
    int range;   /* a ctosolverEigRange_t, or 0 for a routine that takes none */
    double low, high;
    long first, last;
    int *found; /* on the host */
    syevjInfo_t jacobi;
    long more; /* matrices after the first, one after the other */
};

ctosolverStatus_t cto_solver_eigen(struct cto_solver_call *call,
                                   const struct cto_solver_eigen *eigen);

/* svd.c */

struct cto_solver_svd {
    int job_u, job_v; /* as in LAPACK */
    bool gives_v;     /* and not its adjoint */
    bool needs_tall;
    long m, n, lda, ldu, ldv;
    void *a, *values, *u, *v;
    const int *rank;   /* only so many triplets are wanted; or NULL */
    double *residuals; /* on the host; or NULL */
    gesvdjInfo_t jacobi;
    long more;       /* matrices after the first */
    long strides[4]; /* of A, the values, U and V */
};

ctosolverStatus_t cto_solver_svd(struct cto_solver_call *call, const struct cto_solver_svd *svd);

#endif
