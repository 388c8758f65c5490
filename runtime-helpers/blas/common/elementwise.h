/* The operations in which each element of the output is worked out by itself. */
#ifndef CUTOVER_BLAS_COMMON_ELEMENTWISE_H
#define CUTOVER_BLAS_COMMON_ELEMENTWISE_H

#include "blas/common/access.h"

/* A lane's next elements: `count` of them, from `at` down, a split apart. */
typedef struct {
    cto_place at;
    int32_t count;
} cto_run;

static inline cto_address cto_start_of(const cto_array *array, cto_run run) {
    return cto_address_of(array, run.at.batch, array->first_row + run.at.row,
                          array->first_column + run.at.column);
}

/* Whether an operand that the problem has stores all of the run, at equal steps. */
static inline bool cto_is_dense_in(const cto_blas_problem *problem, const cto_array *array,
                                   cto_run run) {
    int64_t first = array->first_row + run.at.row - array->first_column - run.at.column,
            last = first + (int64_t)(run.count - 1) * problem->split;
    bool is_special = first <= 0 && last >= 0 && (array->unit_diagonal || array->mirror);
    return !array->format.size ||
           (!array->packing && -first <= array->above && last <= array->below && !is_special);
}

/* It only loads, so that the loads of all the operands are in flight together. */
static inline void cto_load_run(const cto_blas_problem *problem, const cto_array *array,
                                cto_run run, bool is_read, cto_value values[CTO_LOADS_AHEAD]) {
    cto_address address = is_read ? cto_start_of(array, run) : 0;
    int64_t step = array->row_step * problem->split * (int64_t)sizeof(cto_value);
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < CTO_LOADS_AHEAD; i++, address += step)
        values[i] = is_read && i < run.count ? CTO_AT(const cto_value, address) : CTO_ZERO;
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < CTO_LOADS_AHEAD; i++)
        values[i] = array->format.conjugated ? cto_conjugate(values[i]) : values[i];
}

static inline cto_value cto_first_term(const cto_blas_problem *problem, cto_value alpha,
                                       cto_value a, cto_value b) {
    cto_value x = problem->variant & CTO_TIMES_B ? cto_multiply(a, b) : a;
    bool spreads_nan = problem->variant & CTO_ALWAYS_READS_A && problem->alpha.format.is_complex;
    return spreads_nan ? cto_multiply(alpha, x) : cto_scale(alpha, x);
}

static inline cto_value cto_first_term_at(const cto_blas_problem *problem, cto_value alpha,
                                          int64_t batch, int64_t row, int64_t column) {
    return cto_first_term(problem, alpha, cto_get(&problem->a, batch, row, column),
                          problem->variant & CTO_TIMES_B ? cto_get(&problem->b, batch, row, column)
                                                         : CTO_ZERO);
}

static inline bool cto_reads_a(const cto_blas_problem *problem, cto_value alpha) {
    return !cto_is_zero(alpha) || problem->variant & CTO_ALWAYS_READS_A;
}

static inline void cto_combine_element(const cto_blas_problem *problem, cto_value alpha,
                                       cto_value beta, cto_place at) {
    cto_value x = CTO_ZERO;
    if (cto_reads_a(problem, alpha))
        x = cto_first_term_at(problem, alpha, at.batch, at.row, at.column);
    if (cto_reads_a(problem, alpha) && problem->variant & CTO_PLUS_MIRROR) {
        cto_value image = cto_first_term_at(problem, alpha, at.batch, at.column, at.row);
        x = cto_plus(x, problem->d.mirror == CTO_HERMITIAN ? cto_conjugate(image) : image);
    }
    if (!cto_is_zero(beta))
        x = cto_plus(x, cto_scale(beta, cto_get(&problem->c, at.batch, at.row, at.column)));
    cto_set(&problem->d, at.batch, at.row, at.column, x);
}

static inline void cto_combine_dense_run(const cto_blas_problem *problem, cto_value alpha,
                                         cto_value beta, cto_run run) {
    bool reads_a = cto_reads_a(problem, alpha);
    cto_value a[CTO_LOADS_AHEAD], b[CTO_LOADS_AHEAD], c[CTO_LOADS_AHEAD];
    cto_load_run(problem, &problem->a, run, reads_a, a);
    cto_load_run(problem, &problem->b, run, reads_a && problem->variant & CTO_TIMES_B, b);
    cto_load_run(problem, &problem->c, run, !cto_is_zero(beta), c);
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < CTO_LOADS_AHEAD; i++) {
        cto_value x = reads_a ? cto_first_term(problem, alpha, a[i], b[i]) : CTO_ZERO;
        a[i] = cto_is_zero(beta) ? x : cto_plus(x, cto_scale(beta, c[i]));
    }
    cto_address address = cto_start_of(&problem->d, run);
    int64_t step = problem->d.row_step * problem->split * (int64_t)sizeof(cto_value);
    CTO_UNROLL_FULLY
    for (int32_t i = 0; i < CTO_LOADS_AHEAD; i++, address += step)
        if (i < run.count)
            CTO_AT(cto_value, address) = a[i];
}

/* Most runs of a triangle or a band are as plain as those of a dense matrix. */
static inline void cto_combine_run(const cto_blas_problem *problem, cto_value alpha, cto_value beta,
                                   cto_run run) {
    if (CTO_PLAIN ||
        (CTO_OWN_TYPES && !(problem->variant & CTO_PLUS_MIRROR) &&
         cto_is_dense_in(problem, &problem->d, run) && cto_is_dense_in(problem, &problem->a, run) &&
         cto_is_dense_in(problem, &problem->b, run) &&
         cto_is_dense_in(problem, &problem->c, run))) {
        cto_combine_dense_run(problem, alpha, beta, run);
        return;
    }
    for (int32_t i = 0; i < run.count; i++, run.at.row += problem->split)
        if (cto_is_stored(&problem->d, run.at.row, run.at.column))
            cto_combine_element(problem, alpha, beta, run.at);
}

/* A team takes a tile of CTO_LANES / split columns, which run on through the batches. The `split`
 * lanes of a column go down it together. */
static inline void cto_combine(const cto_blas_problem *problem, cto_team team) {
    cto_value alpha = cto_load_factor(&problem->alpha, 0, 0),
              beta = cto_load_factor(&problem->beta, 0, 0);
    int32_t split = problem->split, height = split * cto_lane_elements(CTO_LANES);
    int64_t tiles_down = (problem->m - 1) / height + 1, top = team.number % tiles_down * height;
    int64_t column = team.number / tiles_down * (CTO_LANES / split) + team.lane / split;
    int64_t batch = column < problem->n ? 0 : column / problem->n;
    int32_t rows = problem->m - top < height ? (int32_t)(problem->m - top) : height;
    if (batch >= problem->batch_count)
        return;
    for (int32_t row = team.lane % split; row < rows; row += CTO_LOADS_AHEAD * split) {
        int32_t left = (rows - row - 1) / split + 1;
        cto_combine_run(problem, alpha, beta,
                        (cto_run){{batch, top + row, column - batch * problem->n},
                                  left < CTO_LOADS_AHEAD ? left : CTO_LOADS_AHEAD});
    }
}

/* x becomes xx x + xy y, and y becomes yx x + yy y. */
typedef struct {
    cto_value xx, xy, yx, yy;
    bool is_identity;
} cto_plane_map;

/* The first parameter says which of the other four are implied. */
static inline cto_plane_map cto_modified_givens(const cto_array *parameters) {
    cto_real flag = cto_real_part(cto_get(parameters, 0, 0, 0));
    cto_value one = cto_make(1, 0);
    return (cto_plane_map){
        .xx = flag == 0 ? one : cto_get(parameters, 0, 1, 0),
        .yx = flag > 0 ? cto_negate(one) : cto_get(parameters, 0, 2, 0),
        .xy = flag > 0 ? one : cto_get(parameters, 0, 3, 0),
        .yy = flag == 0 ? one : cto_get(parameters, 0, 4, 0),
        .is_identity = flag == -2,
    };
}

static inline cto_plane_map cto_map_of(const cto_blas_problem *problem) {
    if (problem->variant == CTO_MODIFIED_GIVENS)
        return cto_modified_givens(&problem->b);
    cto_value cosine = cto_make(cto_real_part(cto_load_factor(&problem->alpha, 0, 0)), 0),
              sine = cto_load_factor(&problem->beta, 0, 0);
    return (cto_plane_map){cosine, sine, cto_negate(cto_conjugate(sine)), cosine, false};
}

static inline void cto_rotate_pairs(const cto_blas_problem *problem, cto_team team) {
    cto_plane_map map = cto_map_of(problem);
    int32_t share = CTO_LANES * cto_lane_elements(CTO_LANES);
    int64_t first = team.number * share,
            end = first + share < problem->m ? first + share : problem->m;
    bool swaps = problem->variant == CTO_SWAP_PAIRS;
    for (int64_t row = first + team.lane; row < end && !map.is_identity; row += CTO_LANES) {
        cto_value x = cto_get(&problem->c, 0, row, 0), y = cto_get(&problem->d, 0, row, 0);
        cto_set(&problem->c, 0, row, 0,
                swaps ? y : cto_multiply_add(map.xx, x, cto_scale(map.xy, y)));
        cto_set(&problem->d, 0, row, 0,
                swaps ? x : cto_multiply_add(map.yy, y, cto_scale(map.yx, x)));
    }
}

#endif
