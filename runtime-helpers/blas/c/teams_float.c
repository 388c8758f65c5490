/* The operations in fp32. */
#define CTO_ARITHMETIC CTO_ARITHMETIC_FLOAT
#include "blas/c/teams_body.h"

void cto_blas_float_team(const cto_blas_problem *problem, int64_t number) {
    run_team(problem, number);
}
