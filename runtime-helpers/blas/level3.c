/* BLAS on matrices, but for GEMM. A matrix on the right is handled by transposing the equation. */
#include "blas/compute.h"
#include "blas/define.h"
#include "blas/routine.h"

/* From this order on, a rank update leaves out most of the triangle that it does not store. */
enum { WORTH_PANELS = 2048, PANEL_COUNT = 4, PANEL_ALIGNMENT = 256 };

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

static struct cto_triangle square_of(struct cto_call *call, const struct cto_routine *given) {
    return (struct cto_triangle){CTO_IN_SQUARE, given->fill,
                                 cto_is_right(call, given->side) ? given->n : given->m, 0};
}

static void symm(struct cto_call *call, enum cto_mirror mirror, struct cto_routine given) {
    struct cto_product product = {.m = given.m,
                                  .n = given.n,
                                  .alpha = given.alpha,
                                  .beta = given.beta,
                                  .a = cto_mirrored(call, given.a, square_of(call, &given), mirror),
                                  .b = cto_dense(call, given.b, given.m, given.n),
                                  .d = cto_dense(call, given.c, given.m, given.n)};
    if (!cto_routine_hand_over(call, &given))
        multiply_from_side(call, given.side == CTOBLAS_SIDE_RIGHT, product);
}

static cto_array triangle_of(struct cto_call *call, const struct cto_routine *given) {
    return cto_apply(call, given->operation,
                     cto_triangular(call, given->a, square_of(call, given), given->diagonal));
}

/* cuBLAS allows C to be B, which is BLAS's own form, and the only one that a library has. */
static void trmm(struct cto_call *call, struct cto_routine given) {
    int64_t m = given.m, n = given.n;
    struct cto_product product = {.m = m,
                                  .n = n,
                                  .alpha = given.alpha,
                                  .beta = cto_constant(call, 0),
                                  .a = triangle_of(call, &given),
                                  .b = cto_dense(call, given.b, m, n),
                                  .d = cto_dense(call, given.c, m, n)};
    bool is_in_place = given.c.pointer == given.b.pointer;
    if ((!is_in_place || given.c.step == given.b.step) && cto_routine_is_taken(call, &given)) {
        if (!is_in_place)
            cto_blas_assign(call, m, n, product.d, product.b);
        cto_routine_hand_over(call, &given);
        return;
    }
    if (is_in_place) {
        cto_array copy = cto_temporary(call, m, n);
        cto_blas_assign(call, m, n, copy, product.b);
        product.b = copy;
    }
    multiply_from_side(call, given.side == CTOBLAS_SIDE_RIGHT, product);
}

static void trsm(struct cto_call *call, struct cto_routine given) {
    cto_array a = triangle_of(call, &given), b = cto_dense(call, given.c, given.m, given.n);
    if (cto_routine_hand_over(call, &given))
        return;
    if (given.side == CTOBLAS_SIDE_RIGHT)
        cto_blas_solve(call, given.n, given.m, given.alpha, cto_transposed(a), cto_transposed(b));
    else
        cto_blas_solve(call, given.m, given.n, given.alpha, a, b);
}

/* Computes one triangle of a square product. Hopper's kernels leave out the other's tiles, but for
 * complex fp32. Others get panels of columns, each only as far as the triangle goes. */
static void multiply_triangle(struct cto_call *call, ctoblasFillMode_t fill,
                              struct cto_product whole) {
    int64_t n = whole.n, width = n / PANEL_COUNT / PANEL_ALIGNMENT * PANEL_ALIGNMENT;
    if (n < WORTH_PANELS ||
        (call->device->compute_major == 9 && call->arithmetic != CTO_ARITHMETIC_COMPLEX)) {
        whole.wanted = fill == CTOBLAS_FILL_MODE_UPPER ? CTO_WANTS_UPPER : CTO_WANTS_LOWER;
        cto_blas_multiply(call, whole);
        return;
    }
    for (int64_t number = 0; number < PANEL_COUNT; number++) {
        int64_t first = number * width, end = number == PANEL_COUNT - 1 ? n : first + width;
        int64_t top = fill == CTOBLAS_FILL_MODE_UPPER ? 0 : first,
                bottom = fill == CTOBLAS_FILL_MODE_UPPER ? end : n;
        cto_blas_multiply(call, (struct cto_product){
                                    bottom - top, end - first, whole.k, whole.alpha, whole.beta,
                                    cto_block_at(whole.a, top, 0), cto_block_at(whole.b, 0, first),
                                    cto_block_at(whole.d, top, first), CTO_WANTS_ALL});
    }
}

/* One triangle of C = alpha op(A) op(B)' + beta C, where ' transposes or takes the adjoint. With
 * CTO_PLUS_MIRROR, the mirror image of the product is added too. */
static void update(struct cto_call *call, enum cto_mirror mirror, int variant,
                   struct cto_routine given) {
    bool is_hermitian = mirror == CTO_HERMITIAN;
    int64_t n = given.n, k = given.k;
    /* cuBLAS takes either name for the one transposition that a routine has. */
    if (given.operation == CTOBLAS_OP_T || given.operation == CTOBLAS_OP_C)
        given.operation = is_hermitian ? CTOBLAS_OP_C : CTOBLAS_OP_T;
    cto_array a = cto_dense_as(call, given.a, given.operation, n, k),
              b = cto_transposed(cto_dense_as(call, given.b, given.operation, n, k));
    cto_array c = cto_mirrored(call, given.c, square_of(call, &given), mirror);
    if (k > 0 && cto_routine_hand_over(call, &given))
        return;

    cto_blas_problem sum = {.operation = CTO_COMBINE,
                            .variant = variant,
                            .m = n,
                            .n = n,
                            .beta = given.beta,
                            .c = c,
                            .d = c};
    if (k > 0 && !cto_blas_is_zero(call, given.alpha)) {
        sum.alpha = given.alpha;
        sum.a = cto_temporary(call, n, n);
        struct cto_product product = {n,
                                      n,
                                      k,
                                      cto_constant(call, 1),
                                      cto_constant(call, 0),
                                      a,
                                      is_hermitian ? cto_conjugated(b) : b,
                                      sum.a,
                                      CTO_WANTS_ALL};
        if (variant & CTO_PLUS_MIRROR)
            cto_blas_multiply(call, product);
        else
            multiply_triangle(call, given.fill, product);
    }
    cto_blas_run(call, sum);
}

static void update_ex(struct cto_call *call, enum cto_mirror mirror, int variant,
                      struct cto_routine given, ctoDataType a_type, ctoDataType c_type) {
    CTO_SUPPORT(call, (a_type == CTO_C_8I || a_type == CTO_C_32F) && c_type == CTO_C_32F,
                "data types %d and %d are not those of A and C", a_type, c_type);
    given.a.type = given.b.type = a_type;
    update(call, mirror, variant, given);
}

#define DATA_A CTO_DATA(&call, 'A', A, lda)
#define DATA_B CTO_DATA(&call, 'B', B, ldb)
#define DATA_C CTO_DATA(&call, 'C', C, ldc)
#define ROUTINE(name, ...) \
    ((struct cto_routine){CTO_##name, .fill = uplo, .n = n, .a = DATA_A, __VA_ARGS__})
#define FROM_SIDE(name, ...) \
    ROUTINE(name, .side = side, .m = m, .alpha = cto_scalar(&call, alpha), __VA_ARGS__)
#define MIRRORED(name) FROM_SIDE(name, .beta = cto_scalar(&call, beta), .b = DATA_B, .c = DATA_C)
#define TRIANGULAR(name, ...) FROM_SIDE(name, .operation = trans, .diagonal = diag, __VA_ARGS__)
#define UPDATE(name, second, alpha_scalar, beta_scalar)                                    \
    ROUTINE(name, .operation = trans, .m = n, .k = k, .alpha = alpha_scalar(&call, alpha), \
            .beta = beta_scalar(&call, beta), .b = (second), .c = DATA_C)
#define SYMMETRIC(name, variant, second) \
    CTO_SYMMETRIC, variant, UPDATE(name, second, cto_scalar, cto_scalar)
#define HERMITIAN(name, variant, second, alpha_scalar) \
    CTO_HERMITIAN, variant, UPDATE(name, second, alpha_scalar, cto_real_scalar)

DEFINE(SDCZ, symm, CTO_BLAS_SYMM, symm(&call, CTO_SYMMETRIC, MIRRORED(SYMM)))
DEFINE(CZ, hemm, CTO_BLAS_SYMM, symm(&call, CTO_HERMITIAN, MIRRORED(HEMM)))
DEFINE(SDCZ, trmm, CTO_BLAS_TRMM, trmm(&call, TRIANGULAR(TRMM, .b = DATA_B, .c = DATA_C)))
DEFINE(SDCZ, trsm, CTO_BLAS_TRSM, trsm(&call, TRIANGULAR(TRSM, .c = DATA_B)))
DEFINE(SDCZ, trsmBatched, CTO_BLAS_TRSM_BATCHED,
       (cto_call_batch_of_pointers(&call, batchCount), trsm(&call, TRIANGULAR(TRSM, .c = DATA_B))))

DEFINE(SDCZ, syrk, CTO_BLAS_SYRK, update(&call, SYMMETRIC(SYRK, 0, DATA_A)))
DEFINE(SDCZ, syrkx, CTO_BLAS_SYR2K, update(&call, SYMMETRIC(NOT_STANDARD, 0, DATA_B)))
DEFINE(SDCZ, syr2k, CTO_BLAS_SYR2K, update(&call, SYMMETRIC(SYR2K, CTO_PLUS_MIRROR, DATA_B)))
DEFINE(CZ, herk, CTO_BLAS_HERK, update(&call, HERMITIAN(HERK, 0, DATA_A, cto_real_scalar)))
DEFINE(CZ, herkx, CTO_BLAS_HER2K, update(&call, HERMITIAN(NOT_STANDARD, 0, DATA_B, cto_scalar)))
DEFINE(CZ, her2k, CTO_BLAS_HER2K,
       update(&call, HERMITIAN(HER2K, CTO_PLUS_MIRROR, DATA_B, cto_scalar)))

#define SYRK_EX update_ex(&call, SYMMETRIC(SYRK, 0, DATA_A), Atype, Ctype)
#define HERK_EX update_ex(&call, HERMITIAN(HERK, 0, DATA_A, cto_real_scalar), Atype, Ctype)

DEFINE_AS(C, CsyrkEx, CTO_BLAS_SYRK_EX, SYRK_EX)
DEFINE_AS(C, Csyrk3mEx, CTO_BLAS_SYRK_EX, SYRK_EX)
DEFINE_AS(C, CherkEx, CTO_BLAS_HERK_EX, HERK_EX)
DEFINE_AS(C, Cherk3mEx, CTO_BLAS_HERK_EX, HERK_EX)
