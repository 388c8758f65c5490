/* Singular value decompositions, by divide and conquer. Both sets of vectors are worked out if
 * either is wanted, and the wanted part of each is copied out. */
#include "libraries/solver/routines.h"
#include "libraries/solver/work.h"

#include <math.h>
#include <string.h>

static bool is_job(int job) { return job && strchr("ASON", job); }

/* How many vectors a job asks for. */
static long wanted(const struct cto_solver_svd *svd, int job, long all) {
    const long least = svd->m < svd->n ? svd->m : svd->n;
    return job == 'N' ? 0 : job == 'A' ? all : svd->rank ? *svd->rank : least;
}

static void check(struct cto_solver_call *call, const struct cto_solver_svd *svd) {
    cto_solver_require(call, is_job(svd->job_u), 1);
    cto_solver_require(call, is_job(svd->job_v) && !(svd->job_u == 'O' && svd->job_v == 'O'), 2);
    cto_solver_require(call, !svd->rank || (*svd->rank >= 1 && *svd->rank <= svd->n), 2);
    cto_solver_require_size(call, svd->m, 3);
    cto_solver_require_size(call, svd->n, 4);
    cto_solver_require_leading(call, svd->lda, svd->m, 6);
    if (svd->job_u == 'A' || svd->job_u == 'S')
        cto_solver_require_leading(call, svd->ldu, svd->m, 9);
    if (svd->job_v == 'A' || svd->job_v == 'S')
        cto_solver_require_leading(call, svd->ldv,
                                   svd->gives_v ? svd->n : wanted(svd, svd->job_v, svd->n), 11);
    cto_solver_require(call, svd->more >= 0, 15);
}

/* The first `count` rows of LAPACK's V^H, which has `rows`, go out as they are or as columns of V.
 */
static void give_right(struct cto_solver_call *call, const struct cto_solver_svd *svd, void *v,
                       long ldv, const char *adjoint, long rows) {
    const long n = svd->n, count = wanted(svd, svd->job_v, n);
    const size_t size = call->size;
    char *given = cto_solver_take(call, v, svd->gives_v ? n : count, svd->gives_v ? count : n, ldv,
                                  CTO_SOLVER_WRITE);
    for (long j = 0; !call->status && j < n; j++)
        for (long i = 0; i < count; i++) {
            char *element = given + (size_t)(svd->gives_v ? i * n + j : j * count + i) * size;
            memcpy(element, adjoint + (size_t)(j * rows + i) * size, size);
            if (svd->gives_v && size != call->real_size)
                cto_solver_set_real(call->type, element, 1,
                                    -cto_solver_real_at(call->type, element, 1));
        }
}

/* LAPACK has one job for both sides. 'A' adds vectors to the longer side only. */
static int job_for(const struct cto_solver_svd *svd) {
    if (svd->job_u == 'N' && svd->job_v == 'N')
        return 'N';
    return (svd->m > svd->n ? svd->job_u : svd->job_v) == 'A' ? 'A' : 'S';
}

#define ARGUMENTS                                                                         \
    job, m, n, matrix, cto_solver_leading(m), values, left, cto_solver_leading(m), right, \
        cto_solver_leading(rows), CTO_ELEMENTS(work)
#define GESDD                                                                  \
    CTO_LAPACK_APART(call, gesdd_work, (ARGUMENTS, work.integers), gesdd_work, \
                     (ARGUMENTS, work.reals, work.integers))

/* `right` has `rows`. A query leaves two of the lengths to the caller. */
static int decompose(struct cto_solver_call *call, char job, long m, long n, void *matrix,
                     void *values, void *left, void *right, long rows) {
    if (call->status || m == 0 || n == 0)
        return 0;
    if (!cto_solver_is_finite(call, matrix, m, n, 'A'))
        return CTO_SOLVER_NOT_FINITE;
    const double least = (double)(m < n ? m : n), most = (double)(m < n ? n : m);
    const double reals = least * (job == 'N' ? 7 : fmax(5 * least + 7, 2 * (most + least) + 1));
    const bool is_complex = call->size != call->real_size;
    if (job != 'N')
        cto_solver_require_work(call, is_complex ? reals : (4 * least + 7) * least + most);
    struct cto_solver_work work = CTO_SOLVER_QUERY;
    (void)GESDD;
    cto_solver_set_real(call->type, work.reals, 0, is_complex ? reals : 0);
    *work.integers = (int)(8 * least);
    cto_solver_provide(call, &work);
    return GESDD;
}

static int solve(struct cto_solver_call *call, const struct cto_solver_svd *svd, long index) {
    const long m = svd->m, n = svd->n, least = m < n ? m : n, kept = svd->rank ? *svd->rank : least;
    const int job = job_for(svd);
    const long columns = job == 'N'   ? 0
                         : job == 'A' ? m
                                      : least,
               rows = job == 'N'   ? 0
                      : job == 'A' ? n
                                   : least;
    void *a = cto_solver_advance(svd->a, index * svd->strides[0], call->size);
    void *matrix = cto_solver_take(call, a, m, n, svd->lda, CTO_SOLVER_READ);
    void *values = cto_solver_take_bytes(call, NULL, (size_t)least * call->real_size, 0);
    void *left = cto_solver_take(call, NULL, m, columns, m, 0),
         *right = cto_solver_take(call, NULL, rows, n, rows, 0);
    const int result = decompose(call, (char)job, m, n, matrix, values, left, right, rows);

    const long count = wanted(svd, svd->job_u, m);
    void *u =
        svd->job_u == 'O' ? a : cto_solver_advance(svd->u, index * svd->strides[2], call->size);
    void *v =
        svd->job_v == 'O' ? a : cto_solver_advance(svd->v, index * svd->strides[3], call->size);
    void *given_values = cto_solver_take_bytes(
        call, cto_solver_advance(svd->values, index * svd->strides[1], call->real_size),
        (size_t)kept * call->real_size, CTO_SOLVER_WRITE);
    void *given_left = cto_solver_take(call, u, m, count, svd->job_u == 'O' ? svd->lda : svd->ldu,
                                       CTO_SOLVER_WRITE);
    give_right(call, svd, v, svd->job_v == 'O' ? svd->lda : svd->ldv, right, rows);
    if (call->status)
        return result;
    memcpy(given_values, values, (size_t)kept * call->real_size);
    memcpy(given_left, left, (size_t)(m * count) * call->size);
    if (svd->jacobi)
        svd->jacobi->residual = cto_solver_residual(call->type, values, least);
    if (svd->residuals)
        svd->residuals[index] = cto_solver_residual(call->type, values, least);
    return result;
}

ctosolverStatus_t cto_solver_svd(struct cto_solver_call *call, const struct cto_solver_svd *svd) {
    check(call, svd);
    if (!call->status && svd->needs_tall && svd->m < svd->n) { /* with an `info` of 0 */
        cto_solver_flush(call, 0);
        return CTOSOLVER_STATUS_INVALID_VALUE;
    }
    for (long i = 0; i == 0 || (i <= svd->more && !call->status); i++)
        cto_solver_flush(call, solve(call, svd, i));
    return call->status;
}
