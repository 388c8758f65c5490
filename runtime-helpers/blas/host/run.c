/* Runs a BLAS problem on the host, at once, with the same code as the kernels. The teams are spread
 * over OpenMP's threads. */
#include "blas/backend.h"
#include "blas/host/teams.h"
#include "core/error.h"
#include "core/stream.h"

/* Fewer teams than this do not repay waking the threads. */
enum { WORTH_THREADS = 8 };

static void run_teams(const struct cto_device *device, const cto_blas_problem *given,
                      int arithmetic) {
    static void (*const teams[])(const cto_blas_problem *, int64_t) = {
        [CTO_ARITHMETIC_FLOAT] = cto_blas_float_team,
        [CTO_ARITHMETIC_DOUBLE] = cto_blas_double_team,
        [CTO_ARITHMETIC_COMPLEX] = cto_blas_complex_team,
        [CTO_ARITHMETIC_DOUBLE_COMPLEX] = cto_blas_double_complex_team,
    };
    cto_blas_problem problem = *given;
    cto_blas_split(device, &problem);
    int64_t count = cto_blas_team_count(&problem, 1);
#pragma omp parallel for if (count >= WORTH_THREADS)
    for (int64_t number = 0; number < count; number++)
        teams[arithmetic](&problem, number);
}

ctoError_t cto_backend_run_blas(const struct cto_device *device, const cto_blas_problem *problem,
                                int arithmetic, ctoStream_t stream) {
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    run_teams(device, problem, arithmetic);
    cto_stream_end(stream);
    return ctoSuccess;
}
