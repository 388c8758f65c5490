/* Reductions of vectors. Teams leave partial results, and one team merges those. The order is fixed
 * by the length alone, so a result is the same from run to run. */
#ifndef CUTOVER_BLAS_COMMON_REDUCE_H
#define CUTOVER_BLAS_COMMON_REDUCE_H

#include "blas/common/access.h"

/* Blue's norm: numbers whose squares would vanish or overflow are scaled, and summed apart. */
#if CTO_IS_DOUBLE
#define CTO_SMALL 0x1p-511
#define CTO_SMALL_SCALE 0x1p537
#define CTO_LARGE 0x1p486
#define CTO_LARGE_SCALE 0x1p-538
#else
#define CTO_SMALL 0x1p-63f
#define CTO_SMALL_SCALE 0x1p75f
#define CTO_LARGE 0x1p52f
#define CTO_LARGE_SCALE 0x1p-76f
#endif

/* Indices count from 1, as the results do, and 0 marks a search that has seen nothing yet. */
#define CTO_NO_PARTIAL ((cto_partial){{0, 0, 0}, 0})

static inline cto_partial cto_merge(int reduction, cto_partial x, cto_partial y) {
    if (reduction != CTO_LARGEST && reduction != CTO_SMALLEST)
        return (cto_partial){{x.sums[0] + y.sums[0], x.sums[1] + y.sums[1], x.sums[2] + y.sums[2]},
                             0};
    if (!x.index || !y.index)
        return x.index ? x : y;
    cto_partial earlier = x.index < y.index ? x : y, later = x.index < y.index ? y : x;
    bool later_wins = reduction == CTO_LARGEST ? later.sums[0] > earlier.sums[0]
                                               : later.sums[0] < earlier.sums[0];
    /* A NaN never wins over a number, wherever the vector was cut. */
    return later_wins || (isnan(earlier.sums[0]) && !isnan(later.sums[0])) ? later : earlier;
}

static inline cto_partial cto_square(cto_real x) {
    bool is_small = fabs(x)<CTO_SMALL, is_large = fabs(x)> CTO_LARGE;
    x *= is_small ? CTO_SMALL_SCALE : is_large ? CTO_LARGE_SCALE : 1;
    return (cto_partial){
        {is_small ? x * x : 0, is_small || is_large ? 0 : x * x, is_large ? x * x : 0}, 0};
}

static inline cto_partial cto_squares(cto_value x) {
    cto_partial real = cto_square(cto_real_part(x));
    return CTO_IS_COMPLEX ? cto_merge(CTO_NORM, real, cto_square(cto_imaginary_part(x))) : real;
}

static inline cto_real cto_norm_of(cto_partial squares) {
    if (squares.sums[2] > 0)
        return sqrt(squares.sums[2] + squares.sums[1] * CTO_LARGE_SCALE * CTO_LARGE_SCALE) /
               CTO_LARGE_SCALE;
    if (squares.sums[0] > 0)
        return hypot(sqrt(squares.sums[1]), sqrt(squares.sums[0]) / CTO_SMALL_SCALE);
    return sqrt(squares.sums[1]);
}

static inline cto_partial cto_as_partial(cto_value x) {
    return (cto_partial){{cto_real_part(x), cto_imaginary_part(x), 0}, 0};
}

static inline cto_value cto_as_value(cto_partial x) { return cto_make(x.sums[0], x.sums[1]); }

static inline cto_partial cto_candidate(cto_value x, int64_t row) {
    return (cto_partial){{cto_magnitude(x), 0, 0}, row + 1};
}

/* Merges the lanes' partial results. Every lane must call it, and each gets the whole. */
static inline cto_partial cto_merge_team(int reduction, cto_team team, cto_partial own) {
    team.shared[team.lane] = own;
    CTO_TEAM_WAIT();
    for (int32_t distance = CTO_LANES / 2; distance > 0; distance /= 2) {
        if (team.lane < distance)
            team.shared[team.lane] =
                cto_merge(reduction, team.shared[team.lane], team.shared[team.lane + distance]);
        CTO_TEAM_WAIT();
    }
    cto_partial whole = team.shared[0];
    CTO_TEAM_WAIT();
    return whole;
}

/* `reduction` is a constant in each call, so that the loop holds no choice. */
static inline cto_partial cto_scan(const cto_blas_problem *problem, cto_team team, int reduction) {
    int64_t length = ((problem->m - 1) / problem->k / CTO_LANES + 1) * CTO_LANES,
            first = team.number * length;
    int64_t end = first + length < problem->m ? first + length : problem->m;
    cto_partial result = CTO_NO_PARTIAL;
    CTO_UNROLL
    for (int64_t row = first + team.lane; row < end; row += CTO_LANES) {
        cto_value x = cto_get(&problem->a, 0, row, 0);
        cto_partial next = reduction == CTO_DOT
                               ? cto_as_partial(cto_multiply(x, cto_get(&problem->b, 0, row, 0)))
                           : reduction == CTO_NORM ? cto_squares(x)
                                                   : cto_candidate(x, row);
        result = cto_merge(reduction, result, next);
    }
    return result;
}

/* The result need not have the arithmetic's type, even in a plain problem. */
static inline void cto_store_result(const cto_array *result, int reduction, cto_partial whole) {
    cto_format format = result->format;
    if (reduction == CTO_LARGEST || reduction == CTO_SMALLEST) {
        if (format.size == sizeof(int64_t))
            CTO_AT(int64_t, result->address) = whole.index;
        else
            CTO_AT(int32_t, result->address) = (int32_t)whole.index;
        return;
    }
    cto_store_real(format.type, result->address,
                   reduction == CTO_NORM ? cto_norm_of(whole) : whole.sums[0]);
    if (format.is_complex)
        cto_store_real(format.type, result->address + format.size / 2,
                       reduction == CTO_DOT ? whole.sums[1] : 0);
}

static inline void cto_reduce(const cto_blas_problem *problem, cto_team team) {
    cto_partial own;
    switch (problem->variant) {
    case CTO_DOT: own = cto_scan(problem, team, CTO_DOT); break;
    case CTO_ABSOLUTE_SUM: own = cto_scan(problem, team, CTO_ABSOLUTE_SUM); break;
    case CTO_NORM: own = cto_scan(problem, team, CTO_NORM); break;
    case CTO_LARGEST: own = cto_scan(problem, team, CTO_LARGEST); break;
    default: own = cto_scan(problem, team, CTO_SMALLEST);
    }
    cto_partial whole = cto_merge_team(problem->variant, team, own);
    if (team.lane == 0 && problem->k == 1)
        cto_store_result(&problem->d, problem->variant, whole);
    else if (team.lane == 0)
        CTO_AT(cto_partial, problem->c.address + team.number * CTO_PARTIAL_SIZE) = whole;
}

static inline void cto_conclude(const cto_blas_problem *problem, cto_team team) {
    cto_partial own = CTO_NO_PARTIAL;
    for (int64_t part = team.lane; part < problem->k; part += CTO_LANES)
        own = cto_merge(problem->variant, own,
                        CTO_AT(const cto_partial, problem->c.address + part * CTO_PARTIAL_SIZE));
    cto_partial whole = cto_merge_team(problem->variant, team, own);
    if (team.lane == 0)
        cto_store_result(&problem->d, problem->variant, whole);
}

#endif
