/* BLAS on a matrix and vectors. There are four routines: a product, a product in place, a solve and
 * an update. Each entry point only says how its matrix is stored. */
#include "blas/compute.h"
#include "blas/define.h"
#include "blas/routine.h"

/* A vector here must move, unlike one of level 1. */
static cto_array vector(struct cto_call *call, struct cto_data data, int64_t length) {
    CTO_REQUIRE(call, data.step != 0, "the increment of %c is 0", data.name);
    return cto_vector(call, data, length);
}

/* y = alpha op(A) x + beta y, where A is m by n. As in BLAS, an empty A leaves y as it is. As in
 * cuBLAS, though its manual forbids it, x may have an increment of 0. */
static void multiply(struct cto_call *call, struct cto_routine given, const void *alpha,
                     cto_array a, const void *beta) {
    bool is_plain = given.operation == CTOBLAS_OP_N;
    struct cto_product product = {.m = is_plain ? given.m : given.n,
                                  .n = 1,
                                  .k = is_plain ? given.n : given.m,
                                  .a = cto_apply(call, given.operation, a)};
    product.b = cto_vector(call, given.b, product.k);
    product.d = vector(call, given.c, product.m);
    if (given.m == 0 || given.n == 0)
        return;
    product.alpha = given.alpha = cto_scalar(call, alpha);
    product.beta = given.beta = cto_scalar(call, beta);
    if (!cto_routine_hand_over(call, &given))
        cto_blas_multiply(call, product);
}

static void gemv(struct cto_call *call, ctoblasOperation_t operation, int64_t m, int64_t n,
                 const void *alpha, struct cto_data a, struct cto_data x, const void *beta,
                 struct cto_data y) {
    /* cuBLAS takes a negative size for an empty one here. */
    m = m > 0 ? m : 0;
    n = n > 0 ? n : 0;
    struct cto_routine given = {CTO_GEMV, .operation = operation, .m = m, .n = n, .a = a, .b = x,
                                .c = y};
    multiply(call, given, alpha, cto_dense(call, a, m, n), beta);
}

/* x = op(A) x */
static void multiply_in_place(struct cto_call *call, struct cto_routine given, cto_array a) {
    int64_t n = given.n;
    cto_array result = vector(call, given.c, n);
    if (cto_routine_hand_over(call, &given))
        return;
    cto_array original = cto_temporary(call, n, 1);
    cto_blas_assign(call, n, 1, original, result);
    cto_blas_multiply(call, (struct cto_product){n, 1, n, given.alpha, cto_constant(call, 0), a,
                                                 original, result, CTO_WANTS_ALL});
}

static void solve(struct cto_call *call, struct cto_routine given, cto_array a) {
    cto_array x = vector(call, given.c, given.n);
    if (!cto_routine_hand_over(call, &given))
        cto_blas_solve(call, given.n, 1, given.alpha, a, x);
}

/* A += alpha x y', where y' is y transposed, or also conjugated. CTO_PLUS_MIRROR adds the mirror
 * image of that too. */
static void update(struct cto_call *call, struct cto_routine given, bool conjugates, cto_array a,
                   int variant) {
    cto_array column = vector(call, given.a, given.m),
              row = cto_transposed(vector(call, given.b, given.n));
    if (!cto_blas_is_zero(call, given.alpha) && !cto_routine_hand_over(call, &given))
        cto_blas_run(call, (cto_blas_problem){.operation = CTO_COMBINE,
                                              .variant = CTO_TIMES_B | variant,
                                              .m = given.m,
                                              .n = given.n,
                                              .alpha = given.alpha,
                                              .a = column,
                                              .b = conjugates ? cto_conjugated(row) : row,
                                              .beta = cto_constant(call, 1),
                                              .c = a,
                                              .d = a});
}

#define X CTO_DATA(&call, 'x', x, incx)
#define Y CTO_DATA(&call, 'y', y, incy)
#define MATRIX CTO_DATA(&call, 'A', A, lda)

/* The data, the bandwidth and the triangle of each storage scheme. */
#define SQUARE_DATA MATRIX
#define BAND_DATA MATRIX
#define PACKED_DATA CTO_DATA(&call, 'A', AP, 1)
#define SQUARE_WIDTH 0
#define BAND_WIDTH k
#define PACKED_WIDTH 0
#define STORED(storage) \
    storage##_DATA, ((struct cto_triangle){CTO_IN_##storage, uplo, n, storage##_WIDTH})

#define ROUTINE(name, ...) ((struct cto_routine){CTO_##name, .n = n, __VA_ARGS__})
#define ON_TRIANGLE(name, storage, ...) \
    ROUTINE(name, .fill = uplo, .m = n, .k = storage##_WIDTH, __VA_ARGS__)

#define MIRRORED_PRODUCT(name, storage, mirror)                                             \
    multiply(&call, ON_TRIANGLE(name, storage, .a = storage##_DATA, .b = X, .c = Y), alpha, \
             cto_mirrored(&call, STORED(storage), mirror), beta)
#define TRIANGULAR(function, name, storage)                                             \
    function(&call,                                                                     \
             ON_TRIANGLE(name, storage, .operation = trans, .diagonal = diag,           \
                         .alpha = cto_constant(&call, 1), .a = storage##_DATA, .c = X), \
             cto_apply(&call, trans, cto_triangular(&call, STORED(storage), diag)))
#define GENERAL_UPDATE(name, conjugates)                                                          \
    update(&call,                                                                                 \
           ROUTINE(name, .m = m, .alpha = cto_scalar(&call, alpha), .a = X, .b = Y, .c = MATRIX), \
           conjugates, cto_dense(&call, MATRIX, m, n), 0)
#define MIRRORED_UPDATE(name, storage, mirror, scalar, second, variant)                     \
    update(&call,                                                                           \
           ON_TRIANGLE(name, storage, .alpha = scalar(&call, alpha), .a = X, .b = (second), \
                       .c = storage##_DATA),                                                \
           (mirror) == CTO_HERMITIAN, cto_mirrored(&call, STORED(storage), mirror), variant)
#define RANK_1_UPDATE(name, storage, mirror, scalar) \
    MIRRORED_UPDATE(name, storage, mirror, scalar, X, 0)
#define RANK_2_UPDATE(name, storage, mirror) \
    MIRRORED_UPDATE(name, storage, mirror, cto_scalar, Y, CTO_PLUS_MIRROR)

DEFINE(SDCZ, gemv, CTO_BLAS_GEMV, gemv(&call, trans, m, n, alpha, MATRIX, X, beta, Y))
DEFINE(SDCZ, gbmv, CTO_BLAS_GBMV,
       multiply(&call,
                ROUTINE(GBMV, .operation = trans, .m = m, .k = ku, .below = kl, .a = MATRIX, .b = X,
                        .c = Y),
                alpha, cto_banded(&call, MATRIX, m, n, kl, ku), beta))
DEFINE(SD, symv, CTO_BLAS_SYMV, MIRRORED_PRODUCT(HEMV, SQUARE, CTO_SYMMETRIC))
DEFINE(SD, sbmv, CTO_BLAS_SBMV, MIRRORED_PRODUCT(HBMV, BAND, CTO_SYMMETRIC))
DEFINE(SD, spmv, CTO_BLAS_SPMV, MIRRORED_PRODUCT(HPMV, PACKED, CTO_SYMMETRIC))
DEFINE(CZ, symv, CTO_BLAS_SYMV, MIRRORED_PRODUCT(NOT_STANDARD, SQUARE, CTO_SYMMETRIC))
DEFINE(CZ, hemv, CTO_BLAS_SYMV, MIRRORED_PRODUCT(HEMV, SQUARE, CTO_HERMITIAN))
DEFINE(CZ, hbmv, CTO_BLAS_SBMV, MIRRORED_PRODUCT(HBMV, BAND, CTO_HERMITIAN))
DEFINE(CZ, hpmv, CTO_BLAS_SPMV, MIRRORED_PRODUCT(HPMV, PACKED, CTO_HERMITIAN))

DEFINE(SDCZ, trmv, CTO_BLAS_TRMV, TRIANGULAR(multiply_in_place, TRMV, SQUARE))
DEFINE(SDCZ, tbmv, CTO_BLAS_TBMV, TRIANGULAR(multiply_in_place, TBMV, BAND))
DEFINE(SDCZ, tpmv, CTO_BLAS_TPMV, TRIANGULAR(multiply_in_place, TPMV, PACKED))
DEFINE(SDCZ, trsv, CTO_BLAS_TRMV, TRIANGULAR(solve, TRSV, SQUARE))
DEFINE(SDCZ, tbsv, CTO_BLAS_TBMV, TRIANGULAR(solve, TBSV, BAND))
DEFINE(SDCZ, tpsv, CTO_BLAS_TPMV, TRIANGULAR(solve, TPSV, PACKED))

DEFINE(SD, ger, CTO_BLAS_GER, GENERAL_UPDATE(GERU, false))
DEFINE(CZ, geru, CTO_BLAS_GER, GENERAL_UPDATE(GERU, false))
DEFINE(CZ, gerc, CTO_BLAS_GER, GENERAL_UPDATE(GERC, true))
DEFINE(SD, syr, CTO_BLAS_SYR, RANK_1_UPDATE(HER, SQUARE, CTO_SYMMETRIC, cto_scalar))
DEFINE(SD, spr, CTO_BLAS_SPR, RANK_1_UPDATE(HPR, PACKED, CTO_SYMMETRIC, cto_scalar))
DEFINE(CZ, syr, CTO_BLAS_SYR, RANK_1_UPDATE(NOT_STANDARD, SQUARE, CTO_SYMMETRIC, cto_scalar))
DEFINE(CZ, her, CTO_BLAS_HER, RANK_1_UPDATE(HER, SQUARE, CTO_HERMITIAN, cto_real_scalar))
DEFINE(CZ, hpr, CTO_BLAS_SPR, RANK_1_UPDATE(HPR, PACKED, CTO_HERMITIAN, cto_real_scalar))
DEFINE(SD, syr2, CTO_BLAS_SYR2, RANK_2_UPDATE(HER2, SQUARE, CTO_SYMMETRIC))
DEFINE(SD, spr2, CTO_BLAS_SPR2, RANK_2_UPDATE(HPR2, PACKED, CTO_SYMMETRIC))
DEFINE(CZ, syr2, CTO_BLAS_SYR2, RANK_2_UPDATE(NOT_STANDARD, SQUARE, CTO_SYMMETRIC))
DEFINE(CZ, her2, CTO_BLAS_SYR2, RANK_2_UPDATE(HER2, SQUARE, CTO_HERMITIAN))
DEFINE(CZ, hpr2, CTO_BLAS_SPR2, RANK_2_UPDATE(HPR2, PACKED, CTO_HERMITIAN))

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
