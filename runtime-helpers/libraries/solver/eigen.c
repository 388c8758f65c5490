/* Symmetric and Hermitian eigenproblems. Each is solved whole by divide and conquer, and a range
 * is then moved to the front. */
#include "libraries/solver/routines.h"

#include <string.h>

static void check(struct cto_solver_call *call, const struct cto_solver_eigen *eigen) {
    const int job = 1 + (eigen->problem != 0), fill = job + 1 + (eigen->range != 0);
    const int bounds = fill + 4 + 2 * (eigen->problem != 0);
    cto_solver_require(call, (unsigned)eigen->problem <= CTOSOLVER_EIG_TYPE_3, 1);
    cto_solver_require(call, (unsigned)eigen->job <= CTOSOLVER_EIG_MODE_VECTOR, job);
    cto_solver_require(call,
                       !eigen->range || (eigen->range >= CTOSOLVER_EIG_RANGE_ALL &&
                                         eigen->range <= CTOSOLVER_EIG_RANGE_V),
                       job + 1);
    cto_solver_fill(call, eigen->fill, fill);
    cto_solver_require_size(call, eigen->n, fill + 1);
    cto_solver_require_leading(call, eigen->lda, eigen->n, fill + 3);
    if (eigen->problem)
        cto_solver_require_leading(call, eigen->ldb, eigen->n, fill + 5);
    if (eigen->range == CTOSOLVER_EIG_RANGE_V)
        cto_solver_require(call, eigen->low < eigen->high || eigen->n == 0, bounds + 1);
    if (eigen->range == CTOSOLVER_EIG_RANGE_I && eigen->n > 0) {
        cto_solver_require(call, eigen->first >= 1 && eigen->first <= eigen->n, bounds + 2);
        cto_solver_require(call, eigen->last >= eigen->first && eigen->last <= eigen->n,
                           bounds + 3);
    }
    cto_solver_require(call, eigen->more >= 0, fill + 9);
}

static void select_range(const struct cto_solver_call *call, const struct cto_solver_eigen *eigen,
                         char *vectors, char *values) {
    long first = 0, end = eigen->n;
    if (eigen->range == CTOSOLVER_EIG_RANGE_I && end > 0) {
        first = eigen->first - 1;
        end = eigen->last;
    } else if (eigen->range == CTOSOLVER_EIG_RANGE_V) {
        while (first < end && cto_solver_real_at(call->type, values, first) <= eigen->low)
            first++;
        while (end > first && cto_solver_real_at(call->type, values, end - 1) > eigen->high)
            end--;
    }
    const size_t column = (size_t)eigen->n * call->size, count = (size_t)(end - first);
    memmove(values, values + (size_t)first * call->real_size, count * call->real_size);
    memmove(vectors, vectors + (size_t)first * column, count * column);
    if (eigen->found)
        *eigen->found = (int)count;
}

static int solve(struct cto_solver_call *call, const struct cto_solver_eigen *eigen, long index) {
    const long n = eigen->n, leading = cto_solver_leading(n);
    const char job = eigen->job ? 'V' : 'N', fill = cto_solver_fill(call, eigen->fill, 0);
    void *matrix =
        cto_solver_take(call, cto_solver_advance(eigen->a, index * eigen->lda * n, call->size), n,
                        n, eigen->lda, eigen->job ? CTO_SOLVER_UPDATE : CTO_SOLVER_READ);
    void *values =
        cto_solver_take_bytes(call, cto_solver_advance(eigen->values, index * n, call->real_size),
                              (size_t)n * call->real_size, CTO_SOLVER_WRITE);
    void *second = eigen->problem
                       ? cto_solver_take(call, eigen->b, n, n, eigen->ldb, CTO_SOLVER_UPDATE)
                       : NULL;
    const int result =
        eigen->problem
            ? CTO_LAPACK_EITHER(call, sygvd, hegvd, eigen->problem, job, fill, n, matrix, leading,
                                second, leading, values)
            : CTO_LAPACK_EITHER(call, syevd, heevd, job, fill, n, matrix, leading, values);
    if (call->status)
        return result;
    if (eigen->jacobi)
        eigen->jacobi->residual = cto_solver_residual(call->type, values, n);
    select_range(call, eigen, matrix, values);
    return result;
}

ctosolverStatus_t cto_solver_eigen(struct cto_solver_call *call,
                                   const struct cto_solver_eigen *eigen) {
    check(call, eigen);
    for (long i = 0; i == 0 || (i <= eigen->more && !call->status); i++)
        cto_solver_flush(call, solve(call, eigen, i));
    return call->status;
}
