/* Runs a BLAS problem on the host, at once: on the CBLAS if it is one of its routines, and
 * otherwise on the same code as the kernels, with the teams spread over OpenMP's threads. */
#include "blas/backend.h"
#include "blas/host/teams.h"
#include "blas/routine.h"
#include "core/error.h"
#include "core/stream.h"

#include <cblas.h>
#include <string.h>

/* Fewer teams than this do not repay waking the threads. */
enum { WORTH_THREADS = 8 };

static void run_teams(const cto_blas_problem *given, int arithmetic) {
    static void (*const teams[])(const cto_blas_problem *, int64_t) = {
        [CTO_ARITHMETIC_FLOAT] = cto_blas_float_team,
        [CTO_ARITHMETIC_DOUBLE] = cto_blas_double_team,
        [CTO_ARITHMETIC_COMPLEX] = cto_blas_complex_team,
        [CTO_ARITHMETIC_DOUBLE_COMPLEX] = cto_blas_double_complex_team,
    };
    cto_blas_problem problem = *given;
    problem.split = 1;
    int64_t count = cto_blas_team_count(&problem, 1);
#pragma omp parallel for if (count >= WORTH_THREADS)
    for (int64_t number = 0; number < count; number++)
        teams[arithmetic](&problem, number);
}

#define OPERAND(name) cto_blas_start(&problem->name), (int)cto_blas_step(&problem->name)

/* Calls the routine in one precision. A complex ger ends in a u, and a complex dot has a pointer to
 * its result in place of a value. */
#define IN_PRECISION(letter, u, alpha, beta, dot)                                                \
    switch (routine) {                                                                           \
    case CTO_ROUTINE_AXPY: cblas_##letter##axpy(m, alpha, OPERAND(a), OPERAND(d)); break;        \
    case CTO_ROUTINE_SCAL: cblas_##letter##scal(m, alpha, OPERAND(d)); break;                    \
    case CTO_ROUTINE_COPY: cblas_##letter##copy(m, OPERAND(a), OPERAND(d)); break;               \
    case CTO_ROUTINE_SWAP: cblas_##letter##swap(m, OPERAND(c), OPERAND(d)); break;               \
    case CTO_ROUTINE_DOT: (dot); break;                                                          \
    case CTO_ROUTINE_GEMV:                                                                       \
        cblas_##letter##gemv(CblasColMajor, transpose, is_transposed ? k : m,                    \
                             is_transposed ? m : k, alpha, OPERAND(a), OPERAND(b), beta,         \
                             OPERAND(d));                                                        \
        break;                                                                                   \
    default:                                                                                     \
        cblas_##letter##ger##u(CblasColMajor, m, (int)problem->n, alpha, OPERAND(a), OPERAND(b), \
                               OPERAND(d));                                                      \
    }

static void call_cblas(enum cto_routine routine, const cto_blas_problem *problem, int arithmetic) {
    int m = (int)problem->m, k = (int)problem->k;
    bool is_transposed = problem->a.row_step > 1;
    enum CBLAS_TRANSPOSE transpose = !is_transposed                 ? CblasNoTrans
                                     : problem->a.format.conjugated ? CblasConjTrans
                                                                    : CblasTrans;
    const cto_factor *alpha = &problem->alpha, *beta = &problem->beta;
    void *sum = (void *)problem->c.address;
    if (routine == CTO_ROUTINE_DOT)
        memset(sum, 0, (size_t)k * CTO_PARTIAL_SIZE);
    switch (arithmetic) {
    case CTO_ARITHMETIC_FLOAT:
        IN_PRECISION(s, , alpha->value.f32[0], beta->value.f32[0],
                     *(float *)sum = cblas_sdot(m, OPERAND(a), OPERAND(b)))
        break;
    case CTO_ARITHMETIC_DOUBLE:
        IN_PRECISION(d, , alpha->value.f64[0], beta->value.f64[0],
                     *(double *)sum = cblas_ddot(m, OPERAND(a), OPERAND(b)))
        break;
    case CTO_ARITHMETIC_COMPLEX:
        IN_PRECISION(c, u, &alpha->value, &beta->value,
                     cblas_cdotu_sub(m, OPERAND(a), OPERAND(b), sum))
        break;
    default:
        IN_PRECISION(z, u, &alpha->value, &beta->value,
                     cblas_zdotu_sub(m, OPERAND(a), OPERAND(b), sum))
    }
}

ctoError_t cto_backend_run_blas(const struct cto_device *device, const cto_blas_problem *problem,
                                int arithmetic, ctoStream_t stream) {
    (void)device;
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    enum cto_routine routine = cto_blas_recognise(problem, arithmetic);
    if (routine == CTO_ROUTINE_NONE)
        run_teams(problem, arithmetic);
    else
        call_cblas(routine, problem, arithmetic);
    cto_stream_end(stream);
    return ctoSuccess;
}
