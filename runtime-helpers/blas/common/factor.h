/* LU and QR of small matrices, one to a team, with LAPACK's layouts, pivots and signs.
 * The matrices have the arithmetic's own type, and their columns are contiguous. */
#ifndef CUTOVER_BLAS_COMMON_FACTOR_H
#define CUTOVER_BLAS_COMMON_FACTOR_H

#include "blas/common/reduce.h"

static inline void cto_pivot(const cto_blas_problem *problem, cto_team team, int64_t step) {
    int64_t pitch = problem->d.column_step;
    CTO_GLOBAL cto_value *matrix = cto_row_of(&problem->d, team.number, 0);
    cto_partial best = CTO_NO_PARTIAL;
    for (int64_t row = step + team.lane; row < problem->m; row += CTO_LANES)
        best = cto_merge(CTO_LARGEST, best, cto_candidate(matrix[step * pitch + row], row));
    best = cto_merge_team(CTO_LARGEST, team, best);
    if (!problem->b.address)
        return;
    if (team.lane == 0)
        CTO_INTEGER_AT(&problem->b, team.number, step) = (int32_t)best.index;
    for (int64_t column = team.lane; column < problem->n; column += CTO_LANES) {
        cto_value held = matrix[column * pitch + step];
        matrix[column * pitch + step] = matrix[column * pitch + best.index - 1];
        matrix[column * pitch + best.index - 1] = held;
    }
}

/* Divides what lies under the diagonal in one column. */
static inline void cto_divide_column(const cto_blas_problem *problem, cto_team team, int64_t step,
                                     cto_value divisor) {
    CTO_GLOBAL cto_value *column =
        cto_row_of(&problem->d, team.number, 0) + step * problem->d.column_step;
    for (int64_t row = step + 1 + team.lane; row < problem->m && !cto_is_zero(divisor);
         row += CTO_LANES)
        column[row] = cto_divide(column[row], divisor);
}

static inline void cto_eliminate(const cto_blas_problem *problem, cto_team team, int64_t step) {
    int64_t pitch = problem->d.column_step;
    uint32_t rest = (uint32_t)(problem->m - step - 1);
    CTO_GLOBAL cto_value *factors = cto_row_of(&problem->d, team.number, step + 1) + step * pitch;
#if CTO_LANES > 1
    for (uint32_t number = team.lane; number < rest * rest; number += CTO_LANES) {
        CTO_GLOBAL cto_value *column = factors + (1 + number / rest) * pitch;
        uint32_t row = number % rest;
        column[row] = cto_multiply_add(cto_negate(factors[row]), column[-1], column[row]);
    }
#else
    for (uint32_t across = 1; across <= rest; across++) {
        CTO_GLOBAL cto_value *column = factors + across * pitch;
        cto_value top = cto_negate(column[-1]);
        CTO_SIDE_BY_SIDE
        for (uint32_t row = 0; row < rest; row++)
            column[row] = cto_multiply_add(factors[row], top, column[row]);
    }
#endif
}

/* A zero pivot is left on the diagonal, where CTO_FIND_SINGULAR finds it. */
static inline void cto_factor_lu(const cto_blas_problem *problem, cto_team team) {
    for (int64_t step = 0; step < problem->m; step++) {
        cto_pivot(problem, team, step);
        CTO_TEAM_WAIT();
        cto_divide_column(problem, team, step, cto_get(&problem->d, team.number, step, step));
        CTO_TEAM_WAIT();
        cto_eliminate(problem, team, step);
        CTO_TEAM_WAIT();
    }
}

#if CTO_LANES > 1
/* The position, from `step` on, of the first largest magnitude. Short searches run side by side. */
static inline int32_t cto_find_pivot(CTO_SHARED const cto_real *magnitudes, int32_t step,
                                     int32_t lanes) {
    int32_t pivot = step;
    cto_real largest = -1;
    CTO_UNROLL_FULLY
    for (int32_t first = step / 4 * 4; first < CTO_SMALL_LU; first += 4) {
        int32_t best = step;
        cto_real size = -1;
        CTO_UNROLL_FULLY
        for (int32_t i = first < step ? step : first; i < first + 4; i++) {
            best = magnitudes[i] > size ? i : best;
            size = magnitudes[i] > size ? magnitudes[i] : size;
        }
        bool wins = first < lanes && size > largest;
        pivot = wins ? best : pivot;
        largest = wins ? size : largest;
    }
    return pivot;
}

/* The same LU with `split` lanes to a matrix. Rows stay with their lanes, and only change
 * `position`. Columns past the last hold any values, and are not stored. */
static inline void cto_factor_small_lu(const cto_blas_problem *problem, cto_team team) {
    int32_t order = (int32_t)problem->m, position = team.lane & (problem->split - 1);
    int64_t batch = (team.number * CTO_LANES + team.lane) / problem->split;
    bool exists = batch < problem->batch_count && position < order;
    /* Both arrays can be read up to CTO_SMALL_LU, whatever the order. */
    CTO_SHARED cto_value *pivot_rows = (CTO_SHARED cto_value *)team.shared;
    int32_t first_lane = (team.lane - position) / CTO_SMALL_LU_STEP * CTO_SMALL_LU_STEP;
    CTO_SHARED cto_value *pivot_row = pivot_rows + first_lane;
    CTO_SHARED cto_real *magnitudes = (CTO_SHARED cto_real *)(pivot_rows + CTO_LANES) + first_lane;
    int64_t pitch = problem->d.column_step;
    CTO_GLOBAL cto_value *own = cto_row_of(&problem->d, exists ? batch : 0, position);
    cto_value row[CTO_SMALL_LU];
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < CTO_SMALL_LU; i++)
        row[i] = exists && i < order ? own[i * pitch] : CTO_ZERO;

    CTO_UNROLL_FULLY
    for (int32_t step = 0; step < CTO_SMALL_LU; step++) {
        if (step >= order)
            continue;
        magnitudes[position] = exists ? cto_magnitude(row[step]) : -1;
        CTO_TEAM_WAIT();
        int32_t pivot =
            problem->b.address ? cto_find_pivot(magnitudes, step, problem->split) : step;
        position = position == pivot ? step : position == step ? pivot : position;
        if (position == step) {
            if (exists && problem->b.address)
                CTO_INTEGER_AT(&problem->b, batch, step) = pivot + 1;
            CTO_UNROLL_FULLY
            for (int32_t i = step; i < CTO_SMALL_LU; i++)
                if (i / CTO_SMALL_LU_STEP * CTO_SMALL_LU_STEP < order)
                    pivot_row[i] = row[i];
        }
        CTO_TEAM_WAIT();
        if (position <= step)
            continue;
        if (!cto_is_zero(pivot_row[step]))
            row[step] = cto_divide(row[step], pivot_row[step]);
        CTO_UNROLL_FULLY
        for (int32_t i = step + 1; i < CTO_SMALL_LU; i++)
            row[i] = cto_multiply_add(cto_negate(row[step]), pivot_row[i], row[i]);
    }
    own = cto_row_of(&problem->d, exists ? batch : 0, position);
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < CTO_SMALL_LU; i++)
        if (exists && i < order)
            own[i * pitch] = row[i];
}
#endif

/* Applies I - factor v adjoint(v) to one column, where v is 1 and then D's column `step`. */
static inline void cto_reflect(const cto_blas_problem *problem, int64_t batch, int64_t step,
                               cto_value factor, const cto_array *target, int64_t column) {
    cto_value sum = cto_get(target, batch, step, column);
    for (int64_t row = step + 1; row < problem->m; row++)
        sum = cto_multiply_add(cto_conjugate(cto_get(&problem->d, batch, row, step)),
                               cto_get(target, batch, row, column), sum);
    sum = cto_negate(cto_multiply(factor, sum));
    for (int64_t row = step; row < problem->m; row++) {
        cto_value v = row == step ? cto_make(1, 0) : cto_get(&problem->d, batch, row, step);
        cto_set(target, batch, row, column,
                cto_multiply_add(v, sum, cto_get(target, batch, row, column)));
    }
}

/* Turns one column into a reflector and R's diagonal element, and gives the reflector's factor. */
static inline cto_value cto_make_reflector(const cto_blas_problem *problem, cto_team team,
                                           int64_t step) {
    cto_value head = cto_get(&problem->d, team.number, step, step);
    cto_partial squares = CTO_NO_PARTIAL;
    for (int64_t row = step + 1 + team.lane; row < problem->m; row += CTO_LANES)
        squares =
            cto_merge(CTO_NORM, squares, cto_squares(cto_get(&problem->d, team.number, row, step)));
    squares = cto_merge_team(CTO_NORM, team, squares);
    if (cto_norm_of(squares) == 0 && cto_imaginary_part(head) == 0)
        return CTO_ZERO;
    cto_real norm = cto_norm_of(cto_merge(CTO_NORM, squares, cto_squares(head)));
    cto_value diagonal = cto_make(-copysign(norm, cto_real_part(head)), 0);
    cto_value difference = cto_plus(head, cto_negate(diagonal));
    cto_divide_column(problem, team, step, difference);
    if (team.lane == 0)
        cto_set(&problem->d, team.number, step, step, diagonal);
    return cto_divide(cto_negate(difference), diagonal);
}

static inline void cto_factor_qr(const cto_blas_problem *problem, cto_team team) {
    for (int64_t step = 0; step < problem->m && step < problem->n; step++) {
        cto_value factor = cto_make_reflector(problem, team, step);
        CTO_TEAM_WAIT();
        if (team.lane == 0 && problem->b.address)
            cto_set(&problem->b, team.number, step, 0, factor);
        for (int64_t column = step + 1 + team.lane; column < problem->n; column += CTO_LANES)
            cto_reflect(problem, team.number, step, cto_conjugate(factor), &problem->d, column);
        for (int64_t column = team.lane; column < problem->k; column += CTO_LANES)
            cto_reflect(problem, team.number, step, cto_conjugate(factor), &problem->c, column);
        CTO_TEAM_WAIT();
    }
}

#endif
