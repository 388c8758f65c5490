/* A call of a standard BLAS routine, which a back end may hand as it is to CLBlast or to a CBLAS.
 * What those do not take, the caller computes from the operations of common/problem.h. */
#ifndef CUTOVER_BLAS_ROUTINE_H
#define CUTOVER_BLAS_ROUTINE_H

#include "blas/operand.h"

/* Each routine's real name, complex name and arguments, which the two libraries order alike. The
 * back end that expands this defines the words. A, B and C are operands with their steps, AP and CP
 * packed ones, and C is the one that is written. */
#define CTO_ROUTINES(ROUTINE)                                                              \
    ROUTINE(AXPY, axpy, axpy, N, alpha, A, C)                                              \
    ROUTINE(SCAL, scal, scal, N, alpha, C)                                                 \
    ROUTINE(COPY, copy, copy, N, A, C)                                                     \
    ROUTINE(SWAP, swap, swap, N, A, C)                                                     \
    ROUTINE(GEMV, gemv, gemv, LAYOUT, OPERATION, M, N, alpha, A, B, beta, C)               \
    ROUTINE(GBMV, gbmv, gbmv, LAYOUT, OPERATION, M, N, BELOW, K, alpha, A, B, beta, C)     \
    ROUTINE(HEMV, symv, hemv, LAYOUT, FILL, N, alpha, A, B, beta, C)                       \
    ROUTINE(HBMV, sbmv, hbmv, LAYOUT, FILL, N, K, alpha, A, B, beta, C)                    \
    ROUTINE(HPMV, spmv, hpmv, LAYOUT, FILL, N, alpha, AP, B, beta, C)                      \
    ROUTINE(TRMV, trmv, trmv, LAYOUT, FILL, OPERATION, DIAGONAL, N, A, C)                  \
    ROUTINE(TBMV, tbmv, tbmv, LAYOUT, FILL, OPERATION, DIAGONAL, N, K, A, C)               \
    ROUTINE(TPMV, tpmv, tpmv, LAYOUT, FILL, OPERATION, DIAGONAL, N, AP, C)                 \
    ROUTINE(TRSV, trsv, trsv, LAYOUT, FILL, OPERATION, DIAGONAL, N, A, C)                  \
    ROUTINE(TBSV, tbsv, tbsv, LAYOUT, FILL, OPERATION, DIAGONAL, N, K, A, C)               \
    ROUTINE(TPSV, tpsv, tpsv, LAYOUT, FILL, OPERATION, DIAGONAL, N, AP, C)                 \
    ROUTINE(GERU, ger, geru, LAYOUT, M, N, alpha, A, B, C)                                 \
    ROUTINE(GERC, ger, gerc, LAYOUT, M, N, alpha, A, B, C)                                 \
    ROUTINE(HER, syr, her, LAYOUT, FILL, N, real_alpha, A, C)                              \
    ROUTINE(HPR, spr, hpr, LAYOUT, FILL, N, real_alpha, A, CP)                             \
    ROUTINE(HER2, syr2, her2, LAYOUT, FILL, N, alpha, A, B, C)                             \
    ROUTINE(HPR2, spr2, hpr2, LAYOUT, FILL, N, alpha, A, B, CP)                            \
    ROUTINE(SYMM, symm, symm, LAYOUT, SIDE, FILL, M, N, alpha, A, B, beta, C)              \
    ROUTINE(HEMM, symm, hemm, LAYOUT, SIDE, FILL, M, N, alpha, A, B, beta, C)              \
    ROUTINE(SYRK, syrk, syrk, LAYOUT, FILL, OPERATION, N, K, alpha, A, beta, C)            \
    ROUTINE(HERK, syrk, herk, LAYOUT, FILL, OPERATION, N, K, real_alpha, A, real_beta, C)  \
    ROUTINE(SYR2K, syr2k, syr2k, LAYOUT, FILL, OPERATION, N, K, alpha, A, B, beta, C)      \
    ROUTINE(HER2K, syr2k, her2k, LAYOUT, FILL, OPERATION, N, K, alpha, A, B, real_beta, C) \
    ROUTINE(TRMM, trmm, trmm, LAYOUT, SIDE, FILL, OPERATION, DIAGONAL, M, N, alpha, A, C)  \
    ROUTINE(TRSM, trsm, trsm, LAYOUT, SIDE, FILL, OPERATION, DIAGONAL, M, N, alpha, A, C)

#define CTO_ROUTINE_ENUMERATOR(name, ...) CTO_##name,

/* The reductions store their sum at C. The libraries return it in different ways, so they are not
 * in the table. */
enum cto_routine_name {
    CTO_NOT_STANDARD,
    CTO_DOTU,
    CTO_DOTC,
    CTO_ASUM,
    CTO_ROUTINES(CTO_ROUTINE_ENUMERATOR) CTO_ROUTINE_COUNT
};

struct cto_routine {
    enum cto_routine_name name;
    ctoblasSideMode_t side;
    ctoblasFillMode_t fill;
    ctoblasOperation_t operation;
    ctoblasDiagType_t diagonal;
    int64_t m, n;     /* C is m by n, or A in a product with a vector; a vector's length is n */
    int64_t k, below; /* a band has k diagonals above the main one, or beside it in a triangle */
    cto_factor alpha, beta;  /* alpha is 1 for a routine that has none */
    struct cto_data a, b, c; /* one that the routine does not have is all zeros */
};

/* Whether the back end's library takes the call. Its operands must have been described. */
bool cto_routine_is_taken(const struct cto_call *call, const struct cto_routine *routine);

/* Queues the call on the library, if that takes it. */
bool cto_routine_hand_over(struct cto_call *call, const struct cto_routine *routine);

/* The modes, as both libraries number them. */
static inline int cto_standard_operation(ctoblasOperation_t operation) {
    return 111 + (int)operation;
}
static inline int cto_standard_fill(ctoblasFillMode_t fill) { return 122 - (int)fill; }
static inline int cto_standard_diagonal(ctoblasDiagType_t diagonal) { return 131 + (int)diagonal; }
static inline int cto_standard_side(ctoblasSideMode_t side) { return 141 + (int)side; }

#endif
