/* The problems that a back end can hand to CLBlast or to a CBLAS as they are. */
#ifndef CUTOVER_BLAS_ROUTINE_H
#define CUTOVER_BLAS_ROUTINE_H

#include "blas/common/problem.h"

/* The operands are those of the problem's operation. */
enum cto_routine {
    CTO_ROUTINE_NONE,
    CTO_ROUTINE_AXPY, /* D += alpha A */
    CTO_ROUTINE_SCAL, /* D *= alpha */
    CTO_ROUTINE_COPY, /* D = A */
    CTO_ROUTINE_SWAP, /* of C and D */
    CTO_ROUTINE_DOT,  /* of A and B. The sum is the first partial result; the others are zero. */
    CTO_ROUTINE_GEMV, /* A is transposed where its row step is above 1 */
    CTO_ROUTINE_GER,  /* D += alpha A B */
};

enum cto_routine cto_blas_recognise(const cto_blas_problem *problem, int arithmetic);

/* An operand's first element, its increment or leading dimension, and its span in elements. */
void *cto_blas_start(const cto_array *array);
int64_t cto_blas_step(const cto_array *array);
int64_t cto_blas_reach(const cto_array *array, int64_t rows, int64_t columns);

#endif
