/* Cholesky, LU and QR, and what uses their factors. */
#include "libraries/solver/panels.h"
#include "libraries/solver/routines.h"
#include "libraries/solver/work.h"

#include <complex.h>
#include <stdlib.h>

static long least(long a, long b) { return a < b ? a : b; }

#define MATRIX(...) ((struct cto_solver_matrix){__VA_ARGS__})

/* The arguments from `number` on are n, A and lda. */
static void require_square(struct cto_solver_call *call, long n, long lda, int number) {
    cto_solver_require_size(call, n, number);
    cto_solver_require_leading(call, lda, n, number + 2);
}

static void *take_square(struct cto_solver_call *call, long n, void *a, long lda, int number) {
    require_square(call, n, lda, number);
    return cto_solver_take(call, a, n, n, lda, CTO_SOLVER_UPDATE);
}

static int factor_cholesky(struct cto_solver_call *call, ctoblasFillMode_t fill, long n, void *a,
                           long lda) {
    const char side = cto_solver_fill(call, fill, 1);
    require_square(call, n, lda, 2);
    if (cto_panels_suit(call, MATRIX(a, n, n, lda)))
        return cto_panels_cholesky(call, fill, MATRIX(a, n, n, lda));
    void *matrix = cto_solver_take(call, a, n, n, lda, CTO_SOLVER_UPDATE);
    return CTO_LAPACK(call, potrf_work, side, n, matrix, cto_solver_leading(n));
}

static int solve_cholesky(struct cto_solver_call *call, ctoblasFillMode_t fill, long n, long count,
                          const void *a, long lda, void *b, long ldb) {
    const char side = cto_solver_fill(call, fill, 1);
    cto_solver_require_size(call, n, 2);
    cto_solver_require_size(call, count, 3);
    cto_solver_require_leading(call, lda, n, 5);
    cto_solver_require_leading(call, ldb, n, 7);
    if (cto_panels_suit(call, MATRIX(a, n, n, lda))) {
        cto_panels_cholesky_solve(call, fill, MATRIX(a, n, n, lda), MATRIX(b, n, count, ldb));
        return 0;
    }
    const void *factor = cto_solver_take(call, a, n, n, lda, CTO_SOLVER_READ);
    void *sides = cto_solver_take(call, b, n, count, ldb, CTO_SOLVER_UPDATE);
    return CTO_LAPACK(call, potrs_work, side, n, count, factor, cto_solver_leading(n), sides,
                      cto_solver_leading(n));
}

ctosolverStatus_t cto_solver_cholesky(struct cto_solver_call *call, ctoblasFillMode_t fill, long n,
                                      void *a, long lda) {
    return cto_solver_end(call, factor_cholesky(call, fill, n, a, lda));
}

ctosolverStatus_t cto_solver_cholesky_solve(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                            long n, long count, const void *a, long lda, void *b,
                                            long ldb) {
    return cto_solver_end(call, solve_cholesky(call, fill, n, count, a, lda, b, ldb));
}

static void *pointer_at(struct cto_solver_call *call, const void *pointers, long index) {
    void **copy = cto_solver_take_bytes(call, pointers ? (void *const *)pointers + index : NULL,
                                        sizeof *copy, CTO_SOLVER_READ);
    return copy ? *copy : NULL;
}

ctosolverStatus_t cto_solver_cholesky_each(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                           long n, const void *a, long lda, long batch) {
    cto_solver_require(call, batch > 0, 6);
    for (long i = 0; i == 0 || (i < batch && !call->status); i++)
        cto_solver_flush(call, factor_cholesky(call, fill, n, pointer_at(call, a, i), lda));
    return call->status;
}

/* The whole batch has one `info`. */
ctosolverStatus_t cto_solver_cholesky_solve_each(struct cto_solver_call *call,
                                                 ctoblasFillMode_t fill, long n, long count,
                                                 const void *a, long lda, const void *b, long ldb,
                                                 long batch) {
    cto_solver_require_size(call, batch, 9);
    for (long i = 0; i < batch && !call->status; i++) {
        const void *factor = pointer_at(call, a, i);
        cto_solver_flush(
            call, solve_cholesky(call, fill, n, count, factor, lda, pointer_at(call, b, i), ldb));
        call->info = NULL;
    }
    return cto_solver_end(call, 0);
}

ctosolverStatus_t cto_solver_cholesky_invert(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                             long n, void *a, long lda) {
    const char side = cto_solver_fill(call, fill, 1);
    void *matrix = take_square(call, n, a, lda, 2);
    return cto_solver_end(call,
                          CTO_LAPACK(call, potri_work, side, n, matrix, cto_solver_leading(n)));
}

ctosolverStatus_t cto_solver_triangle_invert(struct cto_solver_call *call, ctoblasFillMode_t fill,
                                             ctoblasDiagType_t diagonal, long n, void *a,
                                             long lda) {
    const char side = cto_solver_fill(call, fill, 1);
    cto_solver_require(call, (unsigned)diagonal <= CTOBLAS_DIAG_UNIT, 2);
    void *matrix = take_square(call, n, a, lda, 3);
    return cto_solver_end(call, CTO_LAPACK(call, trtri_work, side,
                                           diagonal == CTOBLAS_DIAG_UNIT ? 'U' : 'N', n, matrix,
                                           cto_solver_leading(n)));
}

static double complex element_at(const struct cto_solver_call *call, const void *matrix,
                                 long index) {
    if (call->size == call->real_size)
        return cto_solver_real_at(call->type, matrix, index);
    return __builtin_complex(cto_solver_real_at(call->type, matrix, 2 * index),
                             cto_solver_real_at(call->type, matrix, 2 * index + 1));
}

static void set_element(const struct cto_solver_call *call, void *matrix, long index,
                        double complex value) {
    const long parts = (long)(call->size / call->real_size);
    for (long part = 0; part < parts; part++)
        cto_solver_set_real(call->type, matrix, parts * index + part,
                            part ? cimag(value) : creal(value));
}

int cto_solver_lu_in_order(const struct cto_solver_call *call, long m, long n, void *matrix,
                           long leading) {
    int first_zero = 0;
    for (long k = 0; k < least(m, n); k++) {
        const double complex pivot = element_at(call, matrix, k * leading + k);
        first_zero = first_zero || pivot != 0 ? first_zero : (int)k + 1;
        for (long i = k + 1; i < m && pivot != 0; i++)
            set_element(call, matrix, k * leading + i,
                        element_at(call, matrix, k * leading + i) / pivot);
        for (long j = k + 1; j < n; j++)
            for (long i = k + 1; i < m; i++)
                set_element(call, matrix, j * leading + i,
                            element_at(call, matrix, j * leading + i) -
                                element_at(call, matrix, k * leading + i) *
                                    element_at(call, matrix, j * leading + k));
    }
    return first_zero;
}

static int factor_lu(struct cto_solver_call *call, struct cto_solver_matrix a, int *pivots) {
    if (cto_panels_suit(call, a))
        return cto_panels_lu(call, a, pivots);
    const long m = a.rows, n = a.columns;
    void *matrix = cto_solver_take(call, a.address, m, n, a.leading, CTO_SOLVER_UPDATE);
    return pivots || call->status
               ? CTO_LAPACK(call, getrf_work, m, n, matrix, cto_solver_leading(m), pivots)
               : cto_solver_lu_in_order(call, m, n, matrix, m);
}

ctosolverStatus_t cto_solver_lu(struct cto_solver_call *call, long m, long n, void *a, long lda,
                                struct cto_solver_pivots pivots) {
    cto_solver_require_size(call, m, 1);
    cto_solver_require_size(call, n, 2);
    cto_solver_require_leading(call, lda, m, 4);
    if (call->bad_number == 4) { /* cuSOLVER tells of this one in `info` alone. */
        cto_solver_flush(call, 0);
        return CTOSOLVER_STATUS_SUCCESS;
    }
    if (!pivots.array)
        return cto_solver_end(call, factor_lu(call, MATRIX(a, m, n, lda), NULL));
    const size_t count = (size_t)least(m, n);
    void *given = cto_solver_take_bytes(call, pivots.array, count * pivots.size, CTO_SOLVER_WRITE);
    int *rows = pivots.size == sizeof *rows
                    ? given
                    : cto_solver_take_bytes(call, NULL, count * sizeof *rows, 0);
    const int result = factor_lu(call, MATRIX(a, m, n, lda), rows);
    for (size_t i = 0; !call->status && rows != given && i < count; i++)
        ((int64_t *)given)[i] = rows[i];
    return cto_solver_end(call, result);
}

ctosolverStatus_t cto_solver_lu_solve(struct cto_solver_call *call, ctoblasOperation_t operation,
                                      long n, long count, const void *a, long lda,
                                      struct cto_solver_pivots pivots, void *b, long ldb) {
    const char how = cto_solver_operation(call, operation, 1);
    cto_solver_require_size(call, n, 2);
    cto_solver_require_size(call, count, 3);
    cto_solver_require_leading(call, lda, n, 5);
    cto_solver_require_leading(call, ldb, n, 8);
    if (call->status) /* cuSOLVER leaves `info` alone here. */
        return call->status;
    const void *given = cto_solver_take_bytes(call, pivots.array, (size_t)n * pivots.size,
                                              pivots.array ? CTO_SOLVER_READ : 0);
    int *rows = cto_solver_take_bytes(call, NULL, (size_t)n * sizeof *rows, 0);
    for (long i = 0; !call->status && i < n; i++) {
        const int64_t row = !pivots.array                 ? i + 1
                            : pivots.size == sizeof *rows ? ((const int *)given)[i]
                                                          : ((const int64_t *)given)[i];
        cto_solver_require(call, row >= 1 && row <= n, 6);
        rows[i] = (int)row;
    }
    if (cto_panels_suit(call, MATRIX(a, n, n, lda))) {
        cto_panels_lu_solve(call, operation, MATRIX(a, n, n, lda), rows, MATRIX(b, n, count, ldb));
        return cto_solver_end(call, 0);
    }
    const void *factors = cto_solver_take(call, a, n, n, lda, CTO_SOLVER_READ);
    void *sides = cto_solver_take(call, b, n, count, ldb, CTO_SOLVER_UPDATE);
    return cto_solver_end(call,
                          CTO_LAPACK(call, getrs_work, how, n, count, factors,
                                     cto_solver_leading(n), rows, sides, cto_solver_leading(n)));
}

/* Ends the call with a routine whose last arguments are one working array and its length. */
#define END_WITH_WORK(real, pair, ...)   \
    cto_solver_end(                      \
        call, CTO_WITH_WORK(call, &work, \
                            CTO_LAPACK_EITHER(call, real, pair, __VA_ARGS__, CTO_ELEMENTS(work))))

ctosolverStatus_t cto_solver_qr(struct cto_solver_call *call, long m, long n, void *a, long lda,
                                void *tau) {
    cto_solver_require_size(call, m, 1);
    cto_solver_require_size(call, n, 2);
    cto_solver_require_leading(call, lda, m, 4);
    void *scales =
        cto_solver_take_bytes(call, tau, (size_t)least(m, n) * call->size, CTO_SOLVER_WRITE);
    if (cto_panels_suit(call, MATRIX(a, m, n, lda))) {
        cto_panels_qr(call, MATRIX(a, m, n, lda), scales);
        return cto_solver_end(call, 0);
    }
    void *matrix = cto_solver_take(call, a, m, n, lda, CTO_SOLVER_UPDATE);
    struct cto_solver_work work = CTO_SOLVER_QUERY;
    return END_WITH_WORK(geqrf_work, geqrf_work, m, n, matrix, cto_solver_leading(m), scales);
}

ctosolverStatus_t cto_solver_qr_expand(struct cto_solver_call *call, long m, long n, long k,
                                       void *a, long lda, const void *tau) {
    cto_solver_require_size(call, m, 1);
    cto_solver_require(call, n >= 0 && n <= m, 2);
    cto_solver_require(call, k >= 0 && k <= n, 3);
    cto_solver_require_leading(call, lda, m, 5);
    const void *scales = cto_solver_take_bytes(call, tau, (size_t)k * call->size, CTO_SOLVER_READ);
    if (cto_panels_suit(call, MATRIX(a, m, n, lda))) {
        cto_panels_qr_expand(call, MATRIX(a, m, n, lda), k, scales);
        return cto_solver_end(call, 0);
    }
    void *matrix = cto_solver_take(call, a, m, n, lda, CTO_SOLVER_UPDATE);
    struct cto_solver_work work = CTO_SOLVER_QUERY;
    return END_WITH_WORK(orgqr_work, ungqr_work, m, n, k, matrix, cto_solver_leading(m), scales);
}

ctosolverStatus_t cto_solver_qr_multiply(struct cto_solver_call *call, ctoblasSideMode_t side,
                                         ctoblasOperation_t operation, long m, long n, long k,
                                         const void *a, long lda, const void *tau, void *b,
                                         long ldb) {
    const long order = side == CTOBLAS_SIDE_LEFT ? m : n;
    cto_solver_require(call, (unsigned)side <= CTOBLAS_SIDE_RIGHT, 1);
    const char how = cto_solver_operation(call, operation, 2);
    cto_solver_require(call, how != 'T' || call->size == call->real_size, 2);
    cto_solver_require_size(call, m, 3);
    cto_solver_require_size(call, n, 4);
    cto_solver_require(call, k >= 0 && k <= order, 5);
    cto_solver_require_leading(call, lda, order, 7);
    cto_solver_require_leading(call, ldb, m, 10);
    const void *scales = cto_solver_take_bytes(call, tau, (size_t)k * call->size, CTO_SOLVER_READ);
    if (cto_panels_suit(call, MATRIX(a, order, k, lda))) {
        cto_panels_qr_multiply(call, side == CTOBLAS_SIDE_RIGHT, how != 'N',
                               MATRIX(a, order, k, lda), scales, MATRIX(b, m, n, ldb));
        return cto_solver_end(call, 0);
    }
    void *reflectors = cto_solver_take(call, a, order, k, lda, CTO_SOLVER_READ);
    void *matrix = cto_solver_take(call, b, m, n, ldb, CTO_SOLVER_UPDATE);
    struct cto_solver_work work = CTO_SOLVER_QUERY;
    return END_WITH_WORK(ormqr_work, unmqr_work, side == CTOBLAS_SIDE_LEFT ? 'L' : 'R', how, m, n,
                         k, reflectors, cto_solver_leading(order), scales, matrix,
                         cto_solver_leading(m));
}
