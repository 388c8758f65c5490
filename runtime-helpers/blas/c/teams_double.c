/* The operations in fp64. */
#define CTO_ARITHMETIC CTO_ARITHMETIC_DOUBLE
#include "blas/c/teams_body.h"

void cto_blas_double_team(const cto_blas_problem *problem, int64_t number) {
    run_team(problem, number);
}
