/* The operations in which each element of the output is worked out by itself. */
#ifndef CUTOVER_BLAS_COMMON_ELEMENTWISE_H
#define CUTOVER_BLAS_COMMON_ELEMENTWISE_H

#include "blas/common/access.h"

/* The numbers of the elements that this team takes. */
static inline cto_span cto_share_of(const cto_blas_problem *problem, cto_team team) {
    int64_t first = team.number * CTO_TEAM_ELEMENTS,
            total = problem->m * problem->n * problem->batch_count;
    return (cto_span){first, first + CTO_TEAM_ELEMENTS < total ? first + CTO_TEAM_ELEMENTS : total};
}

static inline cto_value cto_first_term(const cto_blas_problem *problem, cto_value alpha,
                                       int64_t batch, int64_t row, int64_t column) {
    cto_value x = cto_get(&problem->a, batch, row, column);
    if (problem->variant & CTO_TIMES_B)
        x = cto_multiply(x, cto_get(&problem->b, batch, row, column));
    bool spreads_nan = problem->variant & CTO_ALWAYS_READS_A && problem->alpha.format.is_complex;
    return spreads_nan ? cto_multiply(alpha, x) : cto_scale(alpha, x);
}

static inline void cto_combine(const cto_blas_problem *problem, cto_team team) {
    cto_value alpha = cto_load_factor(&problem->alpha, 0, 0),
              beta = cto_load_factor(&problem->beta, 0, 0);
    bool reads_a = !cto_is_zero(alpha) || problem->variant & CTO_ALWAYS_READS_A;
    cto_span share = cto_share_of(problem, team);
    for (int64_t number = share.first + team.lane; number < share.end; number += CTO_LANES) {
        cto_place at = cto_place_of(problem, number);
        if (!cto_is_stored(&problem->d, at.row, at.column))
            continue;
        cto_value x =
            reads_a ? cto_first_term(problem, alpha, at.batch, at.row, at.column) : CTO_ZERO;
        if (!CTO_PLAIN && reads_a && problem->variant & CTO_PLUS_MIRROR) {
            cto_value image = cto_first_term(problem, alpha, at.batch, at.column, at.row);
            x = cto_plus(x, problem->d.mirror == CTO_HERMITIAN ? cto_conjugate(image) : image);
        }
        if (!cto_is_zero(beta))
            x = cto_plus(x, cto_scale(beta, cto_get(&problem->c, at.batch, at.row, at.column)));
        cto_set(&problem->d, at.batch, at.row, at.column, x);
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
    cto_span share = cto_share_of(problem, team);
    bool swaps = problem->variant == CTO_SWAP;
    for (int64_t row = share.first + team.lane; row < share.end && !map.is_identity;
         row += CTO_LANES) {
        cto_value x = cto_get(&problem->c, 0, row, 0), y = cto_get(&problem->d, 0, row, 0);
        cto_set(&problem->c, 0, row, 0,
                swaps ? y : cto_multiply_add(map.xx, x, cto_scale(map.xy, y)));
        cto_set(&problem->d, 0, row, 0,
                swaps ? x : cto_multiply_add(map.yy, y, cto_scale(map.yx, x)));
    }
}

#endif
