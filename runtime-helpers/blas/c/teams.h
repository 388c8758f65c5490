/* Each runs one team of a problem, in its arithmetic, on the calling thread. */
#ifndef CUTOVER_BLAS_C_TEAMS_H
#define CUTOVER_BLAS_C_TEAMS_H

#include "blas/common/problem.h"

void cto_blas_float_team(const cto_blas_problem *problem, int64_t number);
void cto_blas_double_team(const cto_blas_problem *problem, int64_t number);
void cto_blas_complex_team(const cto_blas_problem *problem, int64_t number);
void cto_blas_double_complex_team(const cto_blas_problem *problem, int64_t number);

#endif
