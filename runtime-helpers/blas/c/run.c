/* Runs a BLAS problem on the host, with the same code as the kernels. The teams are spread
 * over OpenMP's threads. */
#include "blas/backend.h"
#include "blas/c/teams.h"
#include "core/c/queue.h"

/* Fewer teams than this do not repay waking the threads. */
enum { WORTH_THREADS = 8 };

struct call {
    cto_blas_problem problem;
    int arithmetic;
};

static ctoError_t run_teams(const void *arguments) {
    static void (*const teams[])(const cto_blas_problem *, int64_t) = {
        [CTO_ARITHMETIC_FLOAT] = cto_blas_float_team,
        [CTO_ARITHMETIC_DOUBLE] = cto_blas_double_team,
        [CTO_ARITHMETIC_COMPLEX] = cto_blas_complex_team,
        [CTO_ARITHMETIC_DOUBLE_COMPLEX] = cto_blas_double_complex_team,
    };
    const struct call *call = arguments;
    int64_t count = cto_blas_team_count(&call->problem, 1);
#pragma omp parallel for if (count >= WORTH_THREADS)
    for (int64_t number = 0; number < count; number++)
        teams[call->arithmetic](&call->problem, number);
    return ctoSuccess;
}

ctoError_t cto_backend_run_blas(const struct cto_device *device, const cto_blas_problem *problem,
                                int arithmetic, ctoStream_t stream) {
    struct call call = {*problem, arithmetic};
    cto_blas_split(device, &call.problem);
    return cto_stream_run(stream, (struct cto_work){run_teams, &call, sizeof call, false});
}
