/* Products and triangular solves for any storage. They serve vectors and small blocks; the frame
 * gives products of matrices to the matmul planner. */
#ifndef CUTOVER_BLAS_COMMON_PRODUCTS_H
#define CUTOVER_BLAS_COMMON_PRODUCTS_H

#include "blas/common/reduce.h"

/* Whether the neighbours in memory are those in a column, so that neighbouring lanes should take
 * neighbouring rows. */
static inline bool cto_runs_down(const cto_array *array) {
    return array->row_step == 1 || array->column_step != 1;
}

/* Every `split`th term of an element's sum, from term `part` on. */
static inline cto_value cto_partial_product(const cto_blas_problem *problem, cto_place at,
                                            int32_t part) {
    cto_span terms = cto_nonzero_columns(&problem->a, at.row, problem->k);
    cto_value sum = CTO_ZERO;
    CTO_UNROLL
    for (int64_t term = terms.first + part; term < terms.end; term += problem->split)
        sum = cto_multiply_add(cto_get(&problem->a, at.batch, at.row, term),
                               cto_get(&problem->b, at.batch, term, at.column), sum);
    return sum;
}

/* A team takes CTO_LANES / split elements. */
static inline void cto_multiply_arrays(const cto_blas_problem *problem, cto_team team) {
    int32_t split = problem->split, elements = CTO_LANES / split;
    bool runs_down = cto_runs_down(&problem->a);
    int32_t part = runs_down ? team.lane / elements : team.lane % split;
    int64_t number =
        team.number * elements + (runs_down ? team.lane % elements : team.lane / split);
    bool exists = number < problem->m * problem->n * problem->batch_count;
    cto_place at = cto_place_of(problem, number);
    cto_value alpha = cto_load_factor(&problem->alpha, 0, 0),
              beta = cto_load_factor(&problem->beta, 0, 0);

    team.shared[team.lane] = cto_as_partial(
        exists && !cto_is_zero(alpha) ? cto_partial_product(problem, at, part) : CTO_ZERO);
    CTO_TEAM_WAIT();
    if (!exists || part != 0)
        return;
    cto_partial sum = team.shared[team.lane];
    for (int32_t other = 1; other < split; other++)
        sum = cto_merge(CTO_DOT, sum, team.shared[team.lane + other * (runs_down ? elements : 1)]);
    cto_value x = cto_scale(alpha, cto_make(sum.sums[0], sum.sums[1]));
    if (!cto_is_zero(beta))
        x = cto_plus(x, cto_scale(beta, cto_get(&problem->d, at.batch, at.row, at.column)));
    cto_set(&problem->d, at.batch, at.row, at.column, x);
}

/* The column of D that a lane takes, where each takes one; false if it is past the last. */
static inline bool cto_take_column(const cto_blas_problem *problem, cto_team team, cto_place *at) {
    int64_t number = team.number * CTO_LANES + team.lane;
    *at = (cto_place){number / problem->n, 0, number % problem->n};
    return at->batch < problem->batch_count;
}

/* Substitution by one lane: forwards in a lower triangle, backwards in an upper one. */
static inline void cto_solve_alone(const cto_blas_problem *problem, cto_team team) {
    const cto_array *a = &problem->a, *d = &problem->d;
    cto_place at;
    if (!cto_take_column(problem, team, &at))
        return;
    for (int64_t step = 0; step < problem->m; step++) {
        int64_t row = a->above == 0 ? step : problem->m - 1 - step;
        cto_span terms = cto_nonzero_columns(a, row, problem->m);
        cto_value x = cto_get(d, at.batch, row, at.column);
        for (int64_t term = terms.first; term < terms.end; term++)
            if (term != row)
                x = cto_multiply_add(cto_negate(cto_get(a, at.batch, row, term)),
                                     cto_get(d, at.batch, term, at.column), x);
        cto_set(d, at.batch, row, at.column, cto_divide(x, cto_get(a, at.batch, row, row)));
    }
}

/* The same with a lane for each row: as an unknown is found, the lanes that wait take it off. */
static inline void cto_solve_together(const cto_blas_problem *problem, cto_team team) {
    const cto_array *a = &problem->a, *d = &problem->d;
    int32_t order = (int32_t)problem->m, row = team.lane % CTO_SOLVE_BLOCK;
    int64_t number = (team.number * CTO_LANES + team.lane) / CTO_SOLVE_BLOCK;
    int64_t batch = number / problem->n, column = number % problem->n;
    bool exists = batch < problem->batch_count && row < order, is_lower = a->above == 0;
    cto_value x = exists ? cto_get(d, batch, row, column) : CTO_ZERO;
    for (int32_t step = 0; step < order; step++) {
        int32_t found = is_lower ? step : order - 1 - step;
        bool is_open = exists && (is_lower ? row >= found : row <= found);
        cto_value coefficient = is_open ? cto_get(a, batch, row, found) : CTO_ZERO;
        if (is_open && row == found) {
            x = cto_divide(x, coefficient);
            team.shared[team.lane] = cto_as_partial(x);
        }
        CTO_TEAM_WAIT();
        if (is_open && row != found) {
            cto_partial unknown = team.shared[team.lane - row + found];
            x = cto_multiply_add(cto_negate(coefficient),
                                 cto_make(unknown.sums[0], unknown.sums[1]), x);
        }
    }
    if (exists)
        cto_set(d, batch, row, column, x);
}

/* With an alpha of zero, D is zero already and A is not read. */
static inline void cto_solve(const cto_blas_problem *problem, cto_team team) {
    if (cto_is_zero(cto_load_factor(&problem->alpha, 0, 0)))
        return;
    if (CTO_LANES > 1 && problem->split > 1)
        cto_solve_together(problem, team);
    else
        cto_solve_alone(problem, team);
}

/* A pivot that is no row is passed over, since it comes from memory that no check could see. */
static inline void cto_permute(const cto_blas_problem *problem, cto_team team) {
    cto_place at;
    if (!cto_take_column(problem, team, &at))
        return;
    for (int64_t step = 0; step < problem->m; step++) {
        int64_t row = problem->variant ? problem->m - 1 - step : step;
        int64_t pivot = CTO_INTEGER_AT(&problem->b, at.batch, row);
        if (pivot >= 1 && pivot <= problem->m)
            cto_swap_rows(&problem->d, at.batch, row, pivot - 1, at.column);
    }
}

/* D is one column, and A is k by k. */
static inline void cto_find_singular(const cto_blas_problem *problem, cto_team team) {
    cto_place at;
    if (!cto_take_column(problem, team, &at))
        return;
    int64_t row = 0;
    while (row < problem->k && !cto_is_zero(cto_get(&problem->a, at.batch, row, row)))
        row++;
    CTO_INTEGER_AT(&problem->d, at.batch, 0) = row < problem->k ? (int32_t)row + 1 : 0;
}

#endif
