/* BLAS on matrices, but for GEMM. A matrix on the right is handled by transposing the equation. */
#include "blas/compute.h"
#include "blas/define.h"

/* C = alpha A B + beta C, or with A on the right. B and C are m by n. */
static void multiply_from_side(struct cto_call *call, bool is_right, struct cto_product product) {
    product.k = is_right ? product.n : product.m;
    if (is_right) {
        cto_array square = product.a;
        product.a = product.b;
        product.b = square;
    }
    cto_blas_multiply(call, product);
}

static struct cto_triangle square_on(bool is_right, ctoblasFillMode_t fill, int64_t m, int64_t n) {
    return (struct cto_triangle){CTO_IN_SQUARE, fill, is_right ? n : m, 0};
}

static void symm(struct cto_call *call, enum cto_mirror mirror, ctoblasSideMode_t side,
                 ctoblasFillMode_t fill, int64_t m, int64_t n, const void *alpha, struct cto_data a,
                 struct cto_data b, const void *beta, struct cto_data c) {
    bool is_right = cto_is_right(call, side);
    multiply_from_side(
        call, is_right,
        (struct cto_product){m, n, 0, cto_scalar(call, alpha), cto_scalar(call, beta),
                             cto_mirrored(call, a, square_on(is_right, fill, m, n), mirror),
                             cto_dense(call, b, m, n), cto_dense(call, c, m, n)});
}

/* The arguments that trmm and trsm share. */
struct triangular {
    ctoblasSideMode_t side;
    ctoblasFillMode_t fill;
    ctoblasOperation_t operation;
    ctoblasDiagType_t diagonal;
    int64_t m, n;
    const void *alpha;
    struct cto_data a, b;
};

static cto_array triangle_of(struct cto_call *call, const struct triangular *given) {
    struct cto_triangle triangle =
        square_on(cto_is_right(call, given->side), given->fill, given->m, given->n);
    return cto_apply(call, given->operation,
                     cto_triangular(call, given->a, triangle, given->diagonal));
}

static void trmm(struct cto_call *call, struct triangular given, struct cto_data c) {
    int64_t m = given.m, n = given.n;
    struct cto_product product = {m,
                                  n,
                                  0,
                                  cto_scalar(call, given.alpha),
                                  cto_constant(call, 0),
                                  triangle_of(call, &given),
                                  cto_dense(call, given.b, m, n),
                                  cto_dense(call, c, m, n)};
    /* cuBLAS allows C to be B, which is BLAS's own form. */
    if (c.pointer == given.b.pointer) {
        cto_array copy = cto_temporary(call, m, n);
        cto_blas_assign(call, m, n, copy, product.b);
        product.b = copy;
    }
    multiply_from_side(call, given.side == CTOBLAS_SIDE_RIGHT, product);
}

static void trsm(struct cto_call *call, struct triangular given) {
    cto_factor alpha = cto_scalar(call, given.alpha);
    cto_array a = triangle_of(call, &given), b = cto_dense(call, given.b, given.m, given.n);
    if (given.side == CTOBLAS_SIDE_RIGHT)
        cto_blas_solve(call, given.n, given.m, alpha, cto_transposed(a), cto_transposed(b));
    else
        cto_blas_solve(call, given.m, given.n, alpha, a, b);
}

/* One triangle of C = alpha op(A) op(B)' + beta C, where ' transposes or takes the adjoint. With
 * CTO_PLUS_MIRROR, the mirror image of the product is added too. */
struct rank_update {
    enum cto_mirror mirror;
    int variant;
    ctoblasFillMode_t fill;
    ctoblasOperation_t operation;
    int64_t n, k;
    cto_factor alpha, beta;
    struct cto_data a, b, c;
};

static void update(struct cto_call *call, struct rank_update given) {
    bool is_hermitian = given.mirror == CTO_HERMITIAN;
    int64_t n = given.n, k = given.k;
    /* cuBLAS takes either name for the one transposition that a routine has. */
    ctoblasOperation_t operation = given.operation;
    if (operation == CTOBLAS_OP_T || operation == CTOBLAS_OP_C)
        operation = is_hermitian ? CTOBLAS_OP_C : CTOBLAS_OP_T;
    cto_array a = cto_dense_as(call, given.a, operation, n, k),
              b = cto_transposed(cto_dense_as(call, given.b, operation, n, k));
    cto_array c = cto_mirrored(
        call, given.c, (struct cto_triangle){CTO_IN_SQUARE, given.fill, n, 0}, given.mirror);

    cto_blas_problem sum = {.operation = CTO_COMBINE,
                            .variant = given.variant,
                            .m = n,
                            .n = n,
                            .beta = given.beta,
                            .c = c,
                            .d = c};
    if (k > 0 && !cto_blas_is_zero(call, given.alpha)) {
        sum.alpha = given.alpha;
        sum.a = cto_temporary(call, n, n);
        cto_blas_multiply(call, (struct cto_product){n, n, k, cto_constant(call, 1),
                                                     cto_constant(call, 0), a,
                                                     is_hermitian ? cto_conjugated(b) : b, sum.a});
    }
    cto_blas_run(call, sum);
}

static void update_ex(struct cto_call *call, struct rank_update given, ctoDataType a_type,
                      ctoDataType c_type) {
    CTO_SUPPORT(call, (a_type == CTO_C_8I || a_type == CTO_C_32F) && c_type == CTO_C_32F,
                "data types %d and %d are not those of A and C", a_type, c_type);
    given.a.type = given.b.type = a_type;
    update(call, given);
}

#define DATA_A CTO_DATA(&call, 'A', A, lda)
#define DATA_B CTO_DATA(&call, 'B', B, ldb)
#define DATA_C CTO_DATA(&call, 'C', C, ldc)
#define TRIANGULAR ((struct triangular){side, uplo, trans, diag, m, n, alpha, DATA_A, DATA_B})
#define SYMMETRIC(variant, second)                                                             \
    ((struct rank_update){CTO_SYMMETRIC, variant, uplo, trans, n, k, cto_scalar(&call, alpha), \
                          cto_scalar(&call, beta), DATA_A, second, DATA_C})
#define HERMITIAN(variant, second, alpha_scalar)                                                 \
    ((struct rank_update){CTO_HERMITIAN, variant, uplo, trans, n, k, alpha_scalar(&call, alpha), \
                          cto_real_scalar(&call, beta), DATA_A, second, DATA_C})

DEFINE(SDCZ, symm, CTO_BLAS_SYMM,
       symm(&call, CTO_SYMMETRIC, side, uplo, m, n, alpha, DATA_A, DATA_B, beta, DATA_C))
DEFINE(CZ, hemm, CTO_BLAS_SYMM,
       symm(&call, CTO_HERMITIAN, side, uplo, m, n, alpha, DATA_A, DATA_B, beta, DATA_C))
DEFINE(SDCZ, trmm, CTO_BLAS_TRMM, trmm(&call, TRIANGULAR, DATA_C))
DEFINE(SDCZ, trsm, CTO_BLAS_TRSM, trsm(&call, TRIANGULAR))
DEFINE(SDCZ, trsmBatched, CTO_BLAS_TRSM_BATCHED,
       (cto_call_batch_of_pointers(&call, batchCount), trsm(&call, TRIANGULAR)))

DEFINE(SDCZ, syrk, CTO_BLAS_SYRK, update(&call, SYMMETRIC(0, DATA_A)))
DEFINE(SDCZ, syrkx, CTO_BLAS_SYR2K, update(&call, SYMMETRIC(0, DATA_B)))
DEFINE(SDCZ, syr2k, CTO_BLAS_SYR2K, update(&call, SYMMETRIC(CTO_PLUS_MIRROR, DATA_B)))
DEFINE(CZ, herk, CTO_BLAS_HERK, update(&call, HERMITIAN(0, DATA_A, cto_real_scalar)))
DEFINE(CZ, herkx, CTO_BLAS_HER2K, update(&call, HERMITIAN(0, DATA_B, cto_scalar)))
DEFINE(CZ, her2k, CTO_BLAS_HER2K, update(&call, HERMITIAN(CTO_PLUS_MIRROR, DATA_B, cto_scalar)))
DEFINE_AS(C, CsyrkEx, CTO_BLAS_SYRK_EX, update_ex(&call, SYMMETRIC(0, DATA_A), Atype, Ctype))
DEFINE_AS(C, Csyrk3mEx, CTO_BLAS_SYRK_EX, update_ex(&call, SYMMETRIC(0, DATA_A), Atype, Ctype))
DEFINE_AS(C, CherkEx, CTO_BLAS_HERK_EX,
          update_ex(&call, HERMITIAN(0, DATA_A, cto_real_scalar), Atype, Ctype))
DEFINE_AS(C, Cherk3mEx, CTO_BLAS_HERK_EX,
          update_ex(&call, HERMITIAN(0, DATA_A, cto_real_scalar), Atype, Ctype))
