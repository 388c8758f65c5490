/* BLAS on a matrix and vectors. There are four routines: a product, a product in place, a solve and
 * an update. Each entry point only says how its matrix is stored. */
#include "blas/compute.h"
#include "blas/define.h"

/* A vector here must move, unlike one of level 1. */
static cto_array vector(struct cto_call *call, struct cto_data data, int64_t length) {
    CTO_REQUIRE(call, data.step != 0, "the increment of %c is 0", data.name);
    return cto_vector(call, data, length);
}

/* y = alpha op(A) x + beta y, where A is m by n. As in BLAS, an empty A leaves y as it is. As in
 * cuBLAS, though its manual forbids it, x may have an increment of 0. */
static void multiply(struct cto_call *call, ctoblasOperation_t operation, int64_t m, int64_t n,
                     const void *alpha, cto_array a, struct cto_data x, const void *beta,
                     struct cto_data y) {
    struct cto_product product = {.m = operation == CTOBLAS_OP_N ? m : n,
                                  .n = 1,
                                  .k = operation == CTOBLAS_OP_N ? n : m,
                                  .a = cto_apply(call, operation, a)};
    product.b = cto_vector(call, x, product.k);
    product.d = vector(call, y, product.m);
    if (m == 0 || n == 0)
        return;
    product.alpha = cto_scalar(call, alpha);
    product.beta = cto_scalar(call, beta);
    cto_blas_multiply(call, product);
}

static void gemv(struct cto_call *call, ctoblasOperation_t operation, int64_t m, int64_t n,
                 const void *alpha, struct cto_data a, struct cto_data x, const void *beta,
                 struct cto_data y) {
    /* cuBLAS takes a negative size for an empty one here. */
    m = m > 0 ? m : 0;
    n = n > 0 ? n : 0;
    multiply(call, operation, m, n, alpha, cto_dense(call, a, m, n), x, beta, y);
}

static void multiply_in_place(struct cto_call *call, int64_t n, cto_array a, struct cto_data x) {
    cto_array result = vector(call, x, n), original = cto_temporary(call, n, 1);
    cto_blas_assign(call, n, 1, original, result);
    cto_blas_multiply(call, (struct cto_product){n, 1, n, cto_constant(call, 1),
                                                 cto_constant(call, 0), a, original, result});
}

static void solve(struct cto_call *call, int64_t n, cto_array a, struct cto_data x) {
    cto_blas_solve(call, n, 1, cto_constant(call, 1), a, vector(call, x, n));
}

/* A += alpha x y', where y' is y transposed, or also conjugated. CTO_PLUS_MIRROR adds the mirror
 * image of that too. */
static void update(struct cto_call *call, int64_t m, int64_t n, cto_factor alpha, struct cto_data x,
                   struct cto_data y, bool conjugates, cto_array a, int variant) {
    cto_array column = vector(call, x, m), row = cto_transposed(vector(call, y, n));
    if (!cto_blas_is_zero(call, alpha))
        cto_blas_run(call, (cto_blas_problem){.operation = CTO_COMBINE,
                                              .variant = CTO_TIMES_B | variant,
                                              .m = m,
                                              .n = n,
                                              .alpha = alpha,
                                              .a = column,
                                              .b = conjugates ? cto_conjugated(row) : row,
                                              .beta = cto_constant(call, 1),
                                              .c = a,
                                              .d = a});
}

#define X CTO_DATA(&call, 'x', x, incx)
#define Y CTO_DATA(&call, 'y', y, incy)
#define MATRIX CTO_DATA(&call, 'A', A, lda)

/* The data and the triangle of each storage scheme. */
#define SQUARE MATRIX, ((struct cto_triangle){CTO_IN_SQUARE, uplo, n, 0})
#define BAND MATRIX, ((struct cto_triangle){CTO_IN_BAND, uplo, n, k})
#define PACKED CTO_DATA(&call, 'A', AP, 0), ((struct cto_triangle){CTO_IN_PACKED, uplo, n, 0})

#define MIRRORED_PRODUCT(storage, mirror) \
    multiply(&call, CTOBLAS_OP_N, n, n, alpha, cto_mirrored(&call, storage, mirror), X, beta, Y)
#define TRIANGULAR(routine, storage) \
    routine(&call, n, cto_apply(&call, trans, cto_triangular(&call, storage, diag)), X)
#define GENERAL_UPDATE(conjugates)                                  \
    update(&call, m, n, cto_scalar(&call, alpha), X, Y, conjugates, \
           cto_dense(&call, MATRIX, m, n), 0)
#define RANK_1_UPDATE(storage, mirror, scalar)                                 \
    update(&call, n, n, scalar(&call, alpha), X, X, (mirror) == CTO_HERMITIAN, \
           cto_mirrored(&call, storage, mirror), 0)
#define RANK_2_UPDATE(storage, mirror)                                             \
    update(&call, n, n, cto_scalar(&call, alpha), X, Y, (mirror) == CTO_HERMITIAN, \
           cto_mirrored(&call, storage, mirror), CTO_PLUS_MIRROR)

DEFINE(SDCZ, gemv, CTO_BLAS_GEMV, gemv(&call, trans, m, n, alpha, MATRIX, X, beta, Y))
DEFINE(SDCZ, gbmv, CTO_BLAS_GBMV,
       multiply(&call, trans, m, n, alpha, cto_banded(&call, MATRIX, m, n, kl, ku), X, beta, Y))
DEFINE(SDCZ, symv, CTO_BLAS_SYMV, MIRRORED_PRODUCT(SQUARE, CTO_SYMMETRIC))
DEFINE(SD, sbmv, CTO_BLAS_SBMV, MIRRORED_PRODUCT(BAND, CTO_SYMMETRIC))
DEFINE(SD, spmv, CTO_BLAS_SPMV, MIRRORED_PRODUCT(PACKED, CTO_SYMMETRIC))
DEFINE(CZ, hemv, CTO_BLAS_SYMV, MIRRORED_PRODUCT(SQUARE, CTO_HERMITIAN))
DEFINE(CZ, hbmv, CTO_BLAS_SBMV, MIRRORED_PRODUCT(BAND, CTO_HERMITIAN))
DEFINE(CZ, hpmv, CTO_BLAS_SPMV, MIRRORED_PRODUCT(PACKED, CTO_HERMITIAN))

DEFINE(SDCZ, trmv, CTO_BLAS_TRMV, TRIANGULAR(multiply_in_place, SQUARE))
DEFINE(SDCZ, tbmv, CTO_BLAS_TBMV, TRIANGULAR(multiply_in_place, BAND))
DEFINE(SDCZ, tpmv, CTO_BLAS_TPMV, TRIANGULAR(multiply_in_place, PACKED))
DEFINE(SDCZ, trsv, CTO_BLAS_TRMV, TRIANGULAR(solve, SQUARE))
DEFINE(SDCZ, tbsv, CTO_BLAS_TBMV, TRIANGULAR(solve, BAND))
DEFINE(SDCZ, tpsv, CTO_BLAS_TPMV, TRIANGULAR(solve, PACKED))

DEFINE(SD, ger, CTO_BLAS_GER, GENERAL_UPDATE(false))
DEFINE(CZ, geru, CTO_BLAS_GER, GENERAL_UPDATE(false))
DEFINE(CZ, gerc, CTO_BLAS_GER, GENERAL_UPDATE(true))
DEFINE(SDCZ, syr, CTO_BLAS_SYR, RANK_1_UPDATE(SQUARE, CTO_SYMMETRIC, cto_scalar))
DEFINE(SD, spr, CTO_BLAS_SPR, RANK_1_UPDATE(PACKED, CTO_SYMMETRIC, cto_scalar))
DEFINE(CZ, her, CTO_BLAS_HER, RANK_1_UPDATE(SQUARE, CTO_HERMITIAN, cto_real_scalar))
DEFINE(CZ, hpr, CTO_BLAS_SPR, RANK_1_UPDATE(PACKED, CTO_HERMITIAN, cto_real_scalar))
DEFINE(SDCZ, syr2, CTO_BLAS_SYR2, RANK_2_UPDATE(SQUARE, CTO_SYMMETRIC))
DEFINE(SD, spr2, CTO_BLAS_SPR2, RANK_2_UPDATE(PACKED, CTO_SYMMETRIC))
DEFINE(CZ, her2, CTO_BLAS_SYR2, RANK_2_UPDATE(SQUARE, CTO_HERMITIAN))
DEFINE(CZ, hpr2, CTO_BLAS_SPR2, RANK_2_UPDATE(PACKED, CTO_HERMITIAN))

#define GEMV_BATCHED(input_type, output_type)                                      \
    cto_call_batch_of_pointers(&call, batchCount);                                 \
    gemv(&call, trans, m, n, alpha, (struct cto_data){'A', A, input_type, lda, 0}, \
         (struct cto_data){'x', x, input_type, incx, 0}, beta,                     \
         (struct cto_data){'y', y, output_type, incy, 0})
#define GEMV_STRIDED(input_type, output_type)                                            \
    cto_call_batch(&call, batchCount);                                                   \
    gemv(&call, trans, m, n, alpha, (struct cto_data){'A', A, input_type, lda, strideA}, \
         (struct cto_data){'x', x, input_type, incx, stridex}, beta,                     \
         (struct cto_data){'y', y, output_type, incy, stridey})
#define DEFINE_MIXED(types, ...)                                                                 \
    DEFINE_AS(types, types##gemvBatched, CTO_BLAS_MIXED_GEMV_BATCHED, GEMV_BATCHED(__VA_ARGS__)) \
    DEFINE_AS(types, types##gemvStridedBatched, CTO_BLAS_MIXED_GEMV_STRIDED,                     \
              GEMV_STRIDED(__VA_ARGS__))

DEFINE(SDCZ, gemvBatched, CTO_BLAS_GEMV_BATCHED, GEMV_BATCHED(call.type, call.type))
DEFINE(SDCZ, gemvStridedBatched, CTO_BLAS_GEMV_STRIDED, GEMV_STRIDED(call.type, call.type))
DEFINE_MIXED(HSH, CTO_R_16F, CTO_R_16F)
DEFINE_MIXED(HSS, CTO_R_16F, CTO_R_32F)
DEFINE_MIXED(TST, CTO_R_16BF, CTO_R_16BF)
DEFINE_MIXED(TSS, CTO_R_16BF, CTO_R_32F)
