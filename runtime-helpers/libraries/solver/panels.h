/* Large factorizations and solves on a GPU. The matrix stays there and our BLAS works on it; only
 * one narrow panel at a time comes to the host, for LAPACK.
 *
 * The arguments have been checked. Matrices are on the device, and pivots and `tau` on the host. A
 * result is LAPACK's `info`. */
#ifndef CUTOVER_LIBRARIES_SOLVER_PANELS_H
#define CUTOVER_LIBRARIES_SOLVER_PANELS_H

#include "libraries/solver/call.h"

struct cto_solver_matrix {
    const void *address;
    long rows, columns, leading;
};

/* Whether the call is good, and such a matrix is better left where it is. */
bool cto_panels_suit(const struct cto_solver_call *call, struct cto_solver_matrix matrix);

int cto_panels_cholesky(struct cto_solver_call *call, ctoblasFillMode_t fill,
                        struct cto_solver_matrix a);
void cto_panels_cholesky_solve(struct cto_solver_call *call, ctoblasFillMode_t fill,
                               struct cto_solver_matrix a, struct cto_solver_matrix b);

/* Without `pivots` no rows are swapped. */
int cto_panels_lu(struct cto_solver_call *call, struct cto_solver_matrix a, int *pivots);
void cto_panels_lu_solve(struct cto_solver_call *call, ctoblasOperation_t operation,
                         struct cto_solver_matrix a, const int *pivots, struct cto_solver_matrix b);

void cto_panels_qr(struct cto_solver_call *call, struct cto_solver_matrix a, void *tau);
/* A's first `count` columns hold reflectors, and all its columns become Q's. */
void cto_panels_qr_expand(struct cto_solver_call *call, struct cto_solver_matrix a, long count,
                          const void *tau);
void cto_panels_qr_multiply(struct cto_solver_call *call, bool is_right, bool is_adjoint,
                            struct cto_solver_matrix a, const void *tau,
                            struct cto_solver_matrix b);

#endif
