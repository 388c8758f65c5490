/* One step of a BLAS routine, as plain data that a kernel takes by value. Like the other headers of
 * this folder, it is compiled both as C11 and as OpenCL C.
 *
 * BLAS has a hundred routines but few operations. What tells most of them apart is how a matrix is
 * stored, and an operand says that by itself: so gemv, gbmv, symv, hpmv and trmv are one product.
 */
#ifndef CUTOVER_BLAS_COMMON_PROBLEM_H
#define CUTOVER_BLAS_COMMON_PROBLEM_H

#include "blaslt/common/terms.h"

/* A bandwidth that leaves nothing out, and to which an index can still be added. */
#define CTO_FULL_BAND ((int64_t)1 << 61)

enum cto_packing { CTO_NOT_PACKED, CTO_PACKED_UPPER, CTO_PACKED_LOWER };

/* What the elements are that are not stored: zero, or those across the diagonal. */
enum cto_mirror { CTO_NO_MIRROR, CTO_SYMMETRIC, CTO_HERMITIAN };

/* A matrix, or a vector as one column. Steps count elements, and may be zero or negative. */
typedef struct {
    cto_address address; /* of element (0, 0), or of one pointer for each batch */
    int64_t row_step, column_step, batch_step;
    int64_t first_row, first_column; /* of this block, in the whole matrix */
    int64_t below, above;            /* how many diagonals are stored beside the main one */
    int64_t packed_order;            /* the rows of a packed triangle, which has no steps */
    cto_format format;               /* of which order and transposed are not used */
    uint8_t packing;                 /* enum cto_packing */
    uint8_t mirror;                  /* enum cto_mirror */
    uint8_t unit_diagonal;
    uint8_t name;        /* a letter, for messages */
    uint8_t is_unusable; /* it is null or leaves its allocation, which matters once it is used */
} cto_array;

/* D is m by n. Only its stored elements are written. A factor of zero leaves its term unread. */
enum cto_operation {
    CTO_COMBINE,   /* D = alpha A [times B, element by element] [plus its mirror image] + beta C */
    CTO_MULTIPLY,  /* D = alpha A B + beta D, where A is m by k */
    CTO_SOLVE,     /* D = inverse(A) D, where A is triangular */
    CTO_ROTATE,    /* (C, D) = (C, D) times a 2 by 2 matrix; see enum cto_rotation */
    CTO_REDUCE,    /* C = k partial results of A and B, or D = the result if k is 1 */
    CTO_CONCLUDE,  /* D = the result that the k partial ones in C give */
    CTO_FACTOR_LU, /* D = L and U, with the pivots in B if it has an address */
    CTO_FACTOR_QR, /* D = R and reflectors, with their factors in B; C, m by k, = adjoint(Q) C */
    CTO_PERMUTE,   /* the m + k rows of D swapped by the m pivots in B, backwards with `variant` */
    CTO_FIND_SINGULAR, /* D = for each batch, the number of A's first zero on the diagonal, or 0 */
    CTO_MULTIPLY_DOWN, /* for CPUs: a plain product whose A has contiguous columns */
    /* Faster forms of two of those, for GPUs only. */
    CTO_SOLVE_WIDE,      /* A is a full triangle, and a team's lanes hold all its rows */
    CTO_FACTOR_SMALL_LU, /* of an order up to CTO_SMALL_LU */
};

/* The variants of CTO_COMBINE, as bits. */
enum {
    CTO_TIMES_B = 1,
    CTO_PLUS_MIRROR = 2,    /* mirrored as D is */
    CTO_ALWAYS_READS_A = 4, /* so that zero times NaN is NaN */
};

enum cto_rotation {
    CTO_SWAP_PAIRS,
    CTO_GIVENS,          /* the cosine is alpha and the sine is beta */
    CTO_MODIFIED_GIVENS, /* B holds the five parameters */
};

/* The variants of CTO_REDUCE and CTO_CONCLUDE. */
enum cto_reduction { CTO_DOT, CTO_ABSOLUTE_SUM, CTO_NORM, CTO_LARGEST, CTO_SMALLEST };

/* No arithmetic's partial result is larger. */
enum { CTO_PARTIAL_SIZE = 32 };

typedef struct {
    int64_t m, n, k, batch_count;
    cto_array a, b, c, d;
    cto_factor alpha, beta;
    int32_t operation; /* enum cto_operation */
    int32_t variant;
    int32_t
        split; /* set by cto_blas_split: the lanes that share a sum or a column, a power of two */
} cto_blas_problem;

/* In CTO_MULTIPLY_DOWN, the rows of a team. */
enum { CTO_DOWN_ROWS = 256 };

/* In CTO_SOLVE_WIDE, the rows of a lane and the columns of a team. */
enum { CTO_WIDE_ROWS = 4, CTO_WIDE_COLUMNS = 8 };

/* A small LU has a lane for each row, and no fewer than CTO_SMALL_LU_STEP. */
enum { CTO_SMALL_LU = 32, CTO_SMALL_LU_STEP = 8 };

/* The elements that a lane takes in CTO_COMBINE and CTO_ROTATE, in a team of so many lanes. */
static inline int32_t cto_lane_elements(int32_t lanes) { return lanes > 1 ? 16 : 1024; }

#endif
