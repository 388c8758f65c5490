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

/* These sum the terms of an element whose number is `part` modulo the split. */
static inline int64_t cto_first_of_part(const cto_blas_problem *problem, int64_t from,
                                        int32_t part) {
    return from + ((part - from) & (problem->split - 1));
}

/* The terms of a long, plain sum that a GPU's lane loads before it uses any. */
enum { CTO_TERMS_AHEAD = 128 / sizeof(cto_value) };

/* For a span where both operands advance by steps, and A is all stored or all mirrored. */
static inline cto_value cto_sum_by_steps(const cto_blas_problem *problem, cto_place at,
                                         int32_t part, cto_span terms, bool is_mirrored) {
    const cto_array *a = &problem->a, *b = &problem->b;
    int64_t first = cto_first_of_part(problem, terms.first, part);
    int64_t row = a->first_row + at.row, column = a->first_column + first;
    cto_value sum = CTO_ZERO;
    if (first >= terms.end)
        return sum;
    cto_address x = cto_address_of(a, at.batch, is_mirrored ? column : row,
                                   is_mirrored ? row : column),
                y = cto_address_of(b, at.batch, b->first_row + first, b->first_column + at.column);
    int64_t x_step = (is_mirrored ? a->row_step : a->column_step) * problem->split * a->format.size,
            y_step = b->row_step * problem->split * b->format.size;
    bool conjugates = (a->format.conjugated != 0) != (is_mirrored && a->mirror == CTO_HERMITIAN);
    int64_t count = (terms.end - first - 1) / problem->split + 1;
#if CTO_PLAIN && CTO_LANES > 1
    for (; count > CTO_TERMS_AHEAD / 4; count -= CTO_TERMS_AHEAD) {
        cto_value xs[CTO_TERMS_AHEAD], ys[CTO_TERMS_AHEAD];
        int32_t left = count < CTO_TERMS_AHEAD ? (int32_t)count : CTO_TERMS_AHEAD;
        CTO_UNROLL_FULLY
        for (int32_t i = 0; i < CTO_TERMS_AHEAD; i++, x += x_step, y += y_step) {
            xs[i] = i < left ? cto_read(a, x) : CTO_ZERO;
            ys[i] = i < left ? cto_read(b, y) : CTO_ZERO;
        }
        CTO_UNROLL_FULLY
        for (int32_t i = 0; i < CTO_TERMS_AHEAD; i++)
            sum = cto_multiply_add(conjugates ? cto_conjugate(xs[i]) : xs[i],
                                   b->format.conjugated ? cto_conjugate(ys[i]) : ys[i], sum);
    }
#endif
    CTO_UNROLL
    for (int64_t i = 0; i < count; i++, x += x_step, y += y_step)
        sum = cto_multiply_add(
            conjugates ? cto_conjugate(cto_read(a, x)) : cto_read(a, x),
            b->format.conjugated ? cto_conjugate(cto_read(b, y)) : cto_read(b, y), sum);
    return sum;
}

static inline cto_value cto_sum_one_by_one(const cto_blas_problem *problem, cto_place at,
                                           int32_t part, cto_span terms) {
    cto_value sum = CTO_ZERO;
    for (int64_t term = cto_first_of_part(problem, terms.first, part); term < terms.end;
         term += problem->split)
        sum = cto_multiply_add(cto_get(&problem->a, at.batch, at.row, term),
                               cto_get(&problem->b, at.batch, term, at.column), sum);
    return sum;
}

static inline cto_span cto_overlap(cto_span span, int64_t first, int64_t end) {
    return (cto_span){span.first > first ? span.first : first, span.end < end ? span.end : end};
}

static inline cto_value cto_partial_product(const cto_blas_problem *problem, cto_place at,
                                            int32_t part) {
    const cto_array *a = &problem->a, *b = &problem->b;
    cto_span terms = cto_nonzero_columns(a, at.row, problem->k);
    if (CTO_PLAIN)
        return cto_sum_by_steps(problem, at, part, terms, false);
    if (a->packing || b->below != CTO_FULL_BAND || b->above != CTO_FULL_BAND)
        return cto_sum_one_by_one(problem, at, part, terms);
    int64_t diagonal = a->first_row + at.row - a->first_column;
    cto_span left = cto_overlap(terms, 0, diagonal),
             middle = cto_overlap(terms, diagonal, diagonal + 1),
             right = cto_overlap(terms, diagonal + 1, problem->k);
    return cto_plus(cto_plus(cto_sum_by_steps(problem, at, part, left, a->below == 0),
                             cto_sum_one_by_one(problem, at, part, middle)),
                    cto_sum_by_steps(problem, at, part, right, a->above == 0));
}

static inline void cto_store_product(const cto_blas_problem *problem, cto_place at, cto_value alpha,
                                     cto_value beta, cto_value sum) {
    cto_value x = cto_scale(alpha, sum);
    if (!cto_is_zero(beta))
        x = cto_plus(x, cto_scale(beta, cto_get(&problem->d, at.batch, at.row, at.column)));
    cto_set(&problem->d, at.batch, at.row, at.column, x);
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
    cto_store_product(problem, at, alpha, beta, cto_as_value(sum));
}

#if CTO_LANES == 1
/* A team takes some rows of one column of D, and reads A as it is stored. */
static inline void cto_multiply_down(const cto_blas_problem *problem, cto_team team) {
    int64_t strips = (problem->m - 1) / CTO_DOWN_ROWS + 1, column = team.number / strips;
    cto_place at = {column / problem->n, team.number % strips * CTO_DOWN_ROWS, column % problem->n};
    int32_t rows =
        problem->m - at.row < CTO_DOWN_ROWS ? (int32_t)(problem->m - at.row) : CTO_DOWN_ROWS;
    cto_value alpha = cto_load_factor(&problem->alpha, 0, 0),
              beta = cto_load_factor(&problem->beta, 0, 0), sums[CTO_DOWN_ROWS];
    for (int32_t row = 0; row < rows; row++)
        sums[row] = CTO_ZERO;
    for (int64_t term = 0; term < problem->k && !cto_is_zero(alpha); term++) {
        CTO_GLOBAL const cto_value *a =
            cto_row_of(&problem->a, at.batch, at.row) + term * problem->a.column_step;
        cto_value b = cto_get(&problem->b, at.batch, term, at.column);
        CTO_SIDE_BY_SIDE
        for (int32_t row = 0; row < rows; row++)
            sums[row] = cto_multiply_add(a[row], b, sums[row]);
    }
    for (int32_t row = 0; row < rows; row++, at.row++)
        cto_store_product(problem, at, alpha, beta, sums[row]);
}
#endif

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

/* The steps whose coefficients a lane loads together, so that it waits for memory only once. */
enum { CTO_SOLVE_PANEL = CTO_LANES > 1 ? 16 : 1 };

/* The same with a lane for each row: as an unknown is found, the lanes that wait take it off. A
 * lane has the row that is found at the step of its own number. */
static inline void cto_solve_together(const cto_blas_problem *problem, cto_team team) {
    const cto_array *a = &problem->a, *d = &problem->d;
    int32_t order = (int32_t)problem->m, own_step = team.lane & (problem->split - 1);
    int64_t number = (team.number * CTO_LANES + team.lane) / problem->split;
    int64_t batch = number / problem->n, column = number % problem->n;
    bool exists = batch < problem->batch_count && own_step < order, is_lower = a->above == 0;
    int32_t row = is_lower ? own_step : order - 1 - own_step;
    cto_value x = exists ? cto_get(d, batch, row, column) : CTO_ZERO;
    cto_value diagonal = exists ? cto_get(a, batch, row, row) : CTO_ZERO;
    int64_t band = a->below + a->above;
    int32_t reach = !exists ? 0 : band < order ? (int32_t)band : order;
    CTO_SHARED cto_partial *unknowns = team.shared + team.lane - own_step;
    for (int32_t first = 0; first < order; first += CTO_SOLVE_PANEL) {
        cto_value coefficients[CTO_SOLVE_PANEL];
        CTO_UNROLL_FULLY
        for (int32_t i = 0; i < CTO_SOLVE_PANEL; i++) {
            int32_t distance = own_step - first - i;
            int64_t found = a->first_column + row + (is_lower ? -distance : distance);
            coefficients[i] = distance > 0 && distance <= reach
                                  ? cto_read(a, cto_address_of(a, batch, a->first_row + row, found))
                                  : CTO_ZERO;
        }
        CTO_UNROLL_FULLY
        for (int32_t i = 0; i < CTO_SOLVE_PANEL; i++) {
            if (exists && first + i == own_step) {
                x = cto_divide(x, diagonal);
                unknowns[own_step] = cto_as_partial(x);
            }
            CTO_TEAM_WAIT();
            cto_value factor =
                a->format.conjugated ? cto_conjugate(coefficients[i]) : coefficients[i];
            if (exists && first + i < own_step)
                x = cto_multiply_add(cto_negate(factor), cto_as_value(unknowns[first + i]), x);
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

#if CTO_LANES > 1
/* A solve with a full triangle and many columns. Each lane has CTO_WIDE_ROWS unknowns of one
 * column. At each step, the lanes of one such group of rows find theirs, and all later ones take
 * them off. Rows are numbered in the order in which they are found. */
static inline void cto_solve_wide(const cto_blas_problem *problem, cto_team team) {
    enum { ROWS = CTO_WIDE_ROWS, COLUMNS = CTO_WIDE_COLUMNS };
    if (cto_is_zero(cto_load_factor(&problem->alpha, 0, 0)))
        return;
    const cto_array *a = &problem->a, *d = &problem->d;
    int32_t order = (int32_t)problem->m, own_first = team.lane / COLUMNS * ROWS;
    int32_t origin = a->above == 0 ? 0 : order - 1, direction = a->above == 0 ? 1 : -1;
    int64_t teams = (problem->n - 1) / COLUMNS + 1, batch = team.number / teams;
    int64_t column = team.number % teams * COLUMNS + team.lane % COLUMNS;
    int64_t down = direction * a->row_step, across = direction * a->column_step;
    CTO_GLOBAL const cto_value *own_rows =
        cto_row_of(a, batch, origin + direction * own_first) + origin * a->column_step;
    cto_value x[ROWS], diagonal[ROWS];
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < ROWS; i++) {
        int32_t row = origin + direction * (own_first + i);
        bool exists = own_first + i < order && column < problem->n;
        x[i] = exists ? cto_row_of(d, batch, row)[column * d->column_step] : cto_make(1, 0);
        diagonal[i] = exists ? cto_get(a, batch, row, row) : cto_make(1, 0);
    }

    for (int32_t first = 0; first < order; first += ROWS) {
        CTO_SHARED cto_value *found =
            (CTO_SHARED cto_value *)team.shared + first * COLUMNS % CTO_LANES + team.lane % COLUMNS;
        cto_value factors[ROWS][ROWS];
        CTO_UNROLL_FULLY
        for (int32_t n = 0; n < ROWS * ROWS; n++) {
            int32_t i = n % ROWS, j = n / ROWS;
            bool is_stored = first + j < own_first + i && own_first + i < order;
            cto_value element = is_stored ? own_rows[i * down + (first + j) * across] : CTO_ZERO;
            factors[j][i] = a->format.conjugated ? cto_conjugate(element) : element;
        }
        if (first == own_first) {
            CTO_UNROLL_FULLY
            for (int32_t j = 0; j < ROWS; j++) {
                found[j * COLUMNS] = x[j] = cto_divide(x[j], diagonal[j]);
                CTO_UNROLL_FULLY
                for (int32_t i = j + 1; i < ROWS; i++)
                    x[i] = cto_multiply_add(cto_negate(factors[j][i]), x[j], x[i]);
            }
        }
        CTO_TEAM_WAIT();
        if (first >= own_first)
            continue;
        CTO_UNROLL_FULLY
        for (int32_t n = 0; n < ROWS * ROWS; n++)
            x[n % ROWS] = cto_multiply_add(cto_negate(factors[n / ROWS][n % ROWS]),
                                           found[n / ROWS * COLUMNS], x[n % ROWS]);
    }
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < ROWS; i++)
        if (own_first + i < order && column < problem->n)
            cto_set(d, batch, origin + direction * (own_first + i), column, x[i]);
}
#endif

/* A pivot that is no row is passed over, since it comes from memory that no check could see. */
static inline void cto_permute(const cto_blas_problem *problem, cto_team team) {
    cto_place at;
    if (!cto_take_column(problem, team, &at))
        return;
    for (int64_t step = 0; step < problem->m; step++) {
        int64_t row = problem->variant ? problem->m - 1 - step : step;
        int64_t pivot = CTO_INTEGER_AT(&problem->b, at.batch, row);
        if (pivot >= 1 && pivot <= problem->m + problem->k)
            cto_swap_rows(&problem->d, at.batch, row, pivot - 1, at.column);
    }
}

/* D is one column, and A is k by k. */
static inline void cto_find_singular(const cto_blas_problem *problem, cto_team team) {
    cto_place at;
    if (!cto_take_column(problem, team, &at))
        return;
    int32_t number = 0;
    CTO_UNROLL
    for (int64_t row = problem->k - 1; row >= 0; row--)
        number = cto_is_zero(cto_get(&problem->a, at.batch, row, row)) ? (int32_t)row + 1 : number;
    CTO_INTEGER_AT(&problem->d, at.batch, 0) = number;
}

#endif
