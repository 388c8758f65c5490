/* Symmetric and Hermitian eigenproblems. Each is solved whole by divide and conquer, and a range
 * is then moved to the front. */
#include "libraries/solver/routines.h"
#include "libraries/solver/work.h"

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
    if (eigen->job)
        cto_solver_require_work(call, (2.0 * (double)eigen->n + 6) * (double)eigen->n + 1);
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

#define WORK CTO_ELEMENTS(work), work.integers, work.integer_count
#define COMPLEX_WORK \
    CTO_ELEMENTS(work), work.reals, work.real_count, work.integers, work.integer_count
#define DECOMPOSE(real, pair, ...) \
    CTO_WITH_WORK(                 \
        call, &work,               \
        CTO_LAPACK_APART(call, real, (__VA_ARGS__, WORK), pair, (__VA_ARGS__, COMPLEX_WORK)))

/* `second` is NULL but for a generalized problem. */
static int decompose(struct cto_solver_call *call, const struct cto_solver_eigen *eigen,
                     void *matrix, void *second, void *values) {
    const long n = eigen->n, leading = cto_solver_leading(n);
    const char job = eigen->job ? 'V' : 'N', fill = cto_solver_fill(call, eigen->fill, 0);
    if (!cto_solver_is_finite(call, matrix, n, n, fill) ||
        (second && !cto_solver_is_finite(call, second, n, n, fill)))
        return CTO_SOLVER_NOT_FINITE;
    struct cto_solver_work work = CTO_SOLVER_QUERY;
    if (second)
        return DECOMPOSE(sygvd_work, hegvd_work, eigen->problem, job, fill, n, matrix, leading,
                         second, leading, values);
    return DECOMPOSE(syevd_work, heevd_work, job, fill, n, matrix, leading, values);
}

static int solve(struct cto_solver_call *call, const struct cto_solver_eigen *eigen, long index) {
    const long n = eigen->n;
    void *matrix =
        cto_solver_take(call, cto_solver_advance(eigen->a, index * eigen->lda * n, call->size), n,
                        n, eigen->lda, eigen->job ? CTO_SOLVER_UPDATE : CTO_SOLVER_READ);
    void *values =
        cto_solver_take_bytes(call, cto_solver_advance(eigen->values, index * n, call->real_size),
                              (size_t)n * call->real_size, CTO_SOLVER_WRITE);
    void *second = eigen->problem
                       ? cto_solver_take(call, eigen->b, n, n, eigen->ldb, CTO_SOLVER_UPDATE)
                       : NULL;
    const int result = decompose(call, eigen, matrix, second, values);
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
