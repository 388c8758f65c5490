/* The operations of common/, compiled for the host with teams of one lane. It is included once for
 * each arithmetic. */
#define CTO_LANES 1

#include "blas/c/teams.h"
#include "blas/common/elementwise.h"
#include "blas/common/factor.h"
#include "blas/common/products.h"

static void run_team(const cto_blas_problem *problem, int64_t number) {
    static void (*const operations[])(const cto_blas_problem *, cto_team) = {
        [CTO_COMBINE] = cto_combine,
        [CTO_MULTIPLY] = cto_multiply_arrays,
        [CTO_SOLVE] = cto_solve,
        [CTO_ROTATE] = cto_rotate_pairs,
        [CTO_REDUCE] = cto_reduce,
        [CTO_CONCLUDE] = cto_conclude,
        [CTO_FACTOR_LU] = cto_factor_lu,
        [CTO_FACTOR_QR] = cto_factor_qr,
        [CTO_PERMUTE] = cto_permute,
        [CTO_FIND_SINGULAR] = cto_find_singular,
        [CTO_MULTIPLY_DOWN] = cto_multiply_down,
    };
    cto_partial shared;
    operations[problem->operation](problem, (cto_team){number, 0, &shared});
}
