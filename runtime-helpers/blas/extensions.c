/* cuBLAS's own element-wise routines: geam, dgmm, and packing and unpacking a triangle. */
#include "blas/compute.h"
#include "blas/define.h"

/* Each element is read just before it is written, so an input with C's layout may be C. */
static cto_array term(struct cto_call *call, ctoblasOperation_t operation, struct cto_data data,
                      cto_factor factor, int64_t m, int64_t n, struct cto_data c) {
    CTO_REQUIRE(call,
                data.pointer != c.pointer || m == 0 || n == 0 || cto_blas_is_zero(call, factor) ||
                    (operation == CTOBLAS_OP_N && data.step == c.step),
                "%c is also C, but is transposed or has another leading dimension", data.name);
    return cto_dense_as(call, data, operation, m, n);
}

static void geam(struct cto_call *call, ctoblasOperation_t transa, ctoblasOperation_t transb,
                 int64_t m, int64_t n, cto_factor alpha, struct cto_data a, cto_factor beta,
                 struct cto_data b, struct cto_data c) {
    cto_blas_run(call, (cto_blas_problem){.operation = CTO_COMBINE,
                                          .m = m,
                                          .n = n,
                                          .alpha = alpha,
                                          .a = term(call, transa, a, alpha, m, n, c),
                                          .beta = beta,
                                          .c = term(call, transb, b, beta, m, n, c),
                                          .d = cto_dense(call, c, m, n)});
}

static void dgmm(struct cto_call *call, ctoblasSideMode_t side, int64_t m, int64_t n,
                 struct cto_data a, struct cto_data x, struct cto_data c) {
    cto_factor one = cto_constant(call, 1);
    cto_array diagonal =
        cto_is_right(call, side) ? cto_transposed(cto_vector(call, x, n)) : cto_vector(call, x, m);
    cto_blas_run(call, (cto_blas_problem){.operation = CTO_COMBINE,
                                          .variant = CTO_TIMES_B,
                                          .m = m,
                                          .n = n,
                                          .alpha = one,
                                          .a = term(call, CTOBLAS_OP_N, a, one, m, n, c),
                                          .b = diagonal,
                                          .d = cto_dense(call, c, m, n)});
}

#define DATA_A CTO_DATA(&call, 'A', A, lda)
#define DATA_C CTO_DATA(&call, 'C', C, ldc)
#define TRIANGLE(data, storage) \
    cto_triangular(&call, data, (struct cto_triangle){storage, uplo, n, 0}, CTOBLAS_DIAG_NON_UNIT)
#define SQUARE TRIANGLE(DATA_A, CTO_IN_SQUARE)
#define PACKED TRIANGLE(CTO_DATA(&call, 'P', AP, 0), CTO_IN_PACKED)

DEFINE(SDCZ, geam, CTO_BLAS_GEAM,
       geam(&call, transa, transb, m, n, cto_scalar(&call, alpha), DATA_A, cto_scalar(&call, beta),
            CTO_DATA(&call, 'B', B, ldb), DATA_C))
DEFINE(SDCZ, dgmm, CTO_BLAS_DGMM,
       dgmm(&call, side, m, n, DATA_A, CTO_DATA(&call, 'x', x, incx), DATA_C))
DEFINE_NARROW(SDCZ, tpttr, CTO_BLAS_TPTTR, cto_blas_assign(&call, n, n, SQUARE, PACKED))
DEFINE_NARROW(SDCZ, trttp, CTO_BLAS_TRTTP, cto_blas_assign(&call, n, n, PACKED, SQUARE))
