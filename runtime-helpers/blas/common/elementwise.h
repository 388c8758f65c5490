/* The operations in which each element of the output is worked out by itself. */
#ifndef CUTOVER_BLAS_COMMON_ELEMENTWISE_H
#define CUTOVER_BLAS_COMMON_ELEMENTWISE_H

#include "blas/common/access.h"

static inline cto_value cto_first_term(const cto_blas_problem *problem, cto_value alpha,
                                       int64_t batch, int64_t row, int64_t column) {
    cto_value x = cto_get(&problem->a, batch, row, column);
    if (problem->variant & CTO_TIMES_B)
        x = cto_multiply(x, cto_get(&problem->b, batch, row, column));
    bool spreads_nan = problem->variant & CTO_ALWAYS_READS_A && problem->alpha.format.is_complex;
    return spreads_nan ? cto_multiply(alpha, x) : cto_scale(alpha, x);
}

/* The place of element `number` of the tile at `corner`, whose columns run on through the batches.
 * False if D stores nothing there. */
static inline bool cto_place_in_tile(const cto_blas_problem *problem, cto_place corner,
                                     int32_t number, cto_place *at) {
    int32_t strip = problem->strip_exponent, wide = CTO_TEAM_EXPONENT - problem->tile_rows_exponent;
    *at = corner;
    at->row += (number & ((1 << strip) - 1)) + (number >> (strip + wide) << strip);
    at->column += number >> strip & ((1 << wide) - 1);
    if (problem->batch_count > 1) {
        at->batch = at->column / problem->n;
        at->column %= problem->n;
    }
    return at->row < problem->m && at->column < problem->n && at->batch < problem->batch_count &&
           cto_is_stored(&problem->d, at->row, at->column);
}

static inline cto_value cto_combined(const cto_blas_problem *problem, cto_value alpha,
                                     cto_value beta, cto_place at) {
    bool reads_a = !cto_is_zero(alpha) || problem->variant & CTO_ALWAYS_READS_A;
    cto_value x = reads_a ? cto_first_term(problem, alpha, at.batch, at.row, at.column) : CTO_ZERO;
    if (!CTO_PLAIN && reads_a && problem->variant & CTO_PLUS_MIRROR) {
        cto_value image = cto_first_term(problem, alpha, at.batch, at.column, at.row);
        x = cto_plus(x, problem->d.mirror == CTO_HERMITIAN ? cto_conjugate(image) : image);
    }
    if (!cto_is_zero(beta))
        x = cto_plus(x, cto_scale(beta, cto_get(&problem->c, at.batch, at.row, at.column)));
    return x;
}

/* A team takes one tile. */
static inline void cto_combine(const cto_blas_problem *problem, cto_team team) {
    cto_value alpha = cto_load_factor(&problem->alpha, 0, 0),
              beta = cto_load_factor(&problem->beta, 0, 0);
    int32_t tall = problem->tile_rows_exponent;
    int64_t tiles_down = ((problem->m - 1) >> tall) + 1;
    cto_place corner = {0, team.number % tiles_down << tall,
                        team.number / tiles_down << (CTO_TEAM_EXPONENT - tall)};
    for (int32_t first = team.lane; first < CTO_TEAM_ELEMENTS;
         first += CTO_LOADS_AHEAD * CTO_LANES) {
        cto_place at[CTO_LOADS_AHEAD];
        cto_value x[CTO_LOADS_AHEAD];
        bool exists[CTO_LOADS_AHEAD];
        CTO_UNROLL_FULLY
        for (int32_t i = 0; i < CTO_LOADS_AHEAD; i++) {
            exists[i] = cto_place_in_tile(problem, corner, first + i * CTO_LANES, &at[i]);
            x[i] = exists[i] ? cto_combined(problem, alpha, beta, at[i]) : CTO_ZERO;
        }
        CTO_UNROLL_FULLY
        for (int32_t i = 0; i < CTO_LOADS_AHEAD; i++)
            if (exists[i])
                cto_set(&problem->d, at[i].batch, at[i].row, at[i].column, x[i]);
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
    int64_t first = team.number * CTO_TEAM_ELEMENTS,
            end = first + CTO_TEAM_ELEMENTS < problem->m ? first + CTO_TEAM_ELEMENTS : problem->m;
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
