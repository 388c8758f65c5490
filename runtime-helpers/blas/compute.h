/* The steps that routines are made of. Each checks the memory that it will touch and queues its
 * work; it does nothing if the call has failed or its output is empty. */
#ifndef CUTOVER_BLAS_COMPUTE_H
#define CUTOVER_BLAS_COMPUTE_H

#include "blas/operand.h"
#include "blaslt/matmul.h"

/* Runs any problem, for each batch of the call. */
void cto_blas_run(struct cto_call *call, cto_blas_problem problem);

/* Fails the call if the operand's memory is bad, for a routine that writes before it reads that. */
void cto_blas_require_memory(struct cto_call *call, const cto_array *array);

bool cto_blas_is_zero(const struct cto_call *call, cto_factor factor);

/* target = source */
void cto_blas_assign(struct cto_call *call, int64_t rows, int64_t columns, cto_array target,
                     cto_array source);

/* D = alpha A B + beta D, where D is m by n and shares no memory with A or B. */
struct cto_product {
    int64_t m, n, k;
    cto_factor alpha, beta;
    cto_array a, b, d;
    enum cto_wanted wanted;
};

void cto_blas_multiply(struct cto_call *call, struct cto_product product);

/* A dense block, as the matmul planner takes it. */
cto_matrix cto_blas_matrix(const cto_array *array);

void cto_blas_set_factors(struct cto_matmul *matmul, cto_factor alpha, cto_factor beta);

/* Submits a snapshot whose C is its D, after checking that the sizes fit. */
void cto_blas_submit(struct cto_call *call, struct cto_matmul *matmul, int64_t m, int64_t n,
                     int64_t k);

/* B = alpha inverse(A) B, where A is triangular and B is m by n. */
void cto_blas_solve(struct cto_call *call, int64_t m, int64_t n, cto_factor alpha, cto_array a,
                    cto_array b);

/* B = inverse(op(A)) B, where P A = L U. */
void cto_blas_solve_lu(struct cto_call *call, ctoblasOperation_t operation, int n, int columns,
                       cto_array lu, cto_array pivots, cto_array b);

#endif
