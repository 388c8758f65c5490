/* One kernel for each operation of common/problem.h, with a work-group as the team. The addresses
 * are passed again as pointers, since inside a struct they mean nothing to a device that has only
 * buffers. */
#include "blas/common/elementwise.h"
#include "blas/common/factor.h"
#include "blas/common/products.h"

#define KERNEL(name, operation)                                                         \
    __kernel __attribute__((reqd_work_group_size(CTO_LANES, 1, 1))) void name(          \
        cto_blas_problem problem, __global char *a, __global char *b, __global char *c, \
        __global char *d, __global char *alpha, __global char *beta) {                  \
        CTO_SHARED cto_partial shared[CTO_LANES] __attribute__((aligned(16)));          \
        problem.a.address = (cto_address)a;                                             \
        problem.b.address = (cto_address)b;                                             \
        problem.c.address = (cto_address)c;                                             \
        problem.d.address = (cto_address)d;                                             \
        problem.alpha.address = (cto_address)alpha;                                     \
        problem.beta.address = (cto_address)beta;                                       \
        operation(&problem, (cto_team){get_group_id(0), get_local_id(0), shared});      \
    }

/* A driver that compiles every kernel of a program at once is given only the one that is needed. */
#ifdef CTO_ONLY
KERNEL(only, CTO_ONLY)
#else
KERNEL(combine, cto_combine)
KERNEL(multiply_arrays, cto_multiply_arrays)
#if CTO_LANES == 1 && CTO_PLAIN
KERNEL(multiply_down, cto_multiply_down)
#endif
KERNEL(rotate_pairs, cto_rotate_pairs)
KERNEL(reduce, cto_reduce)
KERNEL(conclude, cto_conclude)
KERNEL(solve, cto_solve)
KERNEL(factor_lu, cto_factor_lu)
KERNEL(factor_qr, cto_factor_qr)
KERNEL(permute, cto_permute)
KERNEL(find_singular, cto_find_singular)
#endif
