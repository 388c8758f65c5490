/* The operations in complex fp64. */
#define CTO_ARITHMETIC CTO_ARITHMETIC_DOUBLE_COMPLEX
#include "blas/c/teams_body.h"

void cto_blas_double_complex_team(const cto_blas_problem *problem, int64_t number) {
    run_team(problem, number);
}
