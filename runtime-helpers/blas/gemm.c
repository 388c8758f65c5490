/* Every form of GEMM: typed or Ex, single, batched or grouped. Each becomes a matmul snapshot, so
 * it shares cuBLASLt's types, planner and kernels. */
#include "blas/compute.h"
#include "blas/define.h"
#include "blaslt/layout.h"

struct gemm {
    ctoblasOperation_t transa, transb;
    int64_t m, n, k;
    const void *alpha, *beta;
    struct cto_data a, b, c;
    int compute_type; /* a ctoblasComputeType_t, or a ctoDataType as before CUDA 11 */
};

static ctoblasComputeType_t compute_type_of(const struct cto_call *call, int given) {
    unsigned math = call->settings.math_mode % CTOBLAS_FP64_EMULATED_FIXEDPOINT_MATH;
    bool allows_tf32 = math == CTOBLAS_TF32_TENSOR_OP_MATH || math == CTOBLAS_TENSOR_OP_MATH;
    switch (given) {
    case CTO_R_16F: return CTOBLAS_COMPUTE_16F;
    case CTO_R_32I: return CTOBLAS_COMPUTE_32I;
    case CTO_R_32F:
    case CTO_C_32F:
    case CTOBLAS_COMPUTE_32F:
        return allows_tf32 ? CTOBLAS_COMPUTE_32F_FAST_TF32 : CTOBLAS_COMPUTE_32F;
    /* Emulation promises no more than the accuracy of the real thing, which it gets. */
    case CTOBLAS_COMPUTE_32F_EMULATED_16BFX9: return CTOBLAS_COMPUTE_32F;
    case CTOBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT:
    case CTO_R_64F:
    case CTO_C_64F: return CTOBLAS_COMPUTE_64F;
    default: return (ctoblasComputeType_t)given;
    }
}

static ctoDataType scale_type_of(ctoblasComputeType_t compute_type, bool is_complex) {
    switch (compute_type) {
    case CTOBLAS_COMPUTE_16F:
    case CTOBLAS_COMPUTE_16F_PEDANTIC: return CTO_R_16F;
    case CTOBLAS_COMPUTE_32I:
    case CTOBLAS_COMPUTE_32I_PEDANTIC: return CTO_R_32I;
    case CTOBLAS_COMPUTE_64F:
    case CTOBLAS_COMPUTE_64F_PEDANTIC: return is_complex ? CTO_C_64F : CTO_R_64F;
    default: return is_complex ? CTO_C_32F : CTO_R_32F;
    }
}

static cto_matrix matrix_of(struct cto_call *call, struct cto_data data,
                            ctoblasOperation_t operation, int64_t rows, int64_t columns) {
    cto_array array = cto_dense_as(call, data, operation, rows, columns);
    return cto_blas_matrix(&array);
}

/* Checks a product and takes its snapshot. False if there is nothing to submit. */
static bool prepare(struct cto_call *call, const struct gemm *gemm, struct cto_matmul *matmul) {
    *matmul = (struct cto_matmul){0};
    matmul->a = matrix_of(call, gemm->a, gemm->transa, gemm->m, gemm->k);
    matmul->b = matrix_of(call, gemm->b, gemm->transb, gemm->k, gemm->n);
    matmul->epilogue.c = matmul->epilogue.d =
        matrix_of(call, gemm->c, CTOBLAS_OP_N, gemm->m, gemm->n);
    CTO_SUPPORT(call, gemm->a.type == gemm->b.type, "A and B have different data types");
    if (!cto_call_is_good(call) || gemm->m == 0 || gemm->n == 0 || call->batch_count == 0)
        return false;

    ctoblasComputeType_t compute_type = compute_type_of(call, gemm->compute_type);
    ctoDataType scale_type = scale_type_of(compute_type, matmul->epilogue.d.format.is_complex);
    call->status = cto_matmul_set_types(matmul, compute_type, scale_type);
    call->arithmetic = matmul->arithmetic;
    cto_blas_set_factors(matmul, cto_scalar_of(call, gemm->alpha, scale_type),
                         cto_scalar_of(call, gemm->beta, scale_type));
    return cto_call_is_good(call);
}

static void multiply(struct cto_call *call, struct gemm gemm) {
    struct cto_matmul matmul;
    if (prepare(call, &gemm, &matmul))
        cto_blas_submit(call, &matmul, gemm.m, gemm.n, gemm.k);
}

/* The arguments of a grouped call. Each array is on the host, with an element for each group. */
struct groups {
    int64_t count;
    size_t integer_size; /* of the elements of the next two lines */
    const void *m, *n, *k, *sizes;
    const void *lda, *ldb, *ldc;
    const ctoblasOperation_t *transa, *transb;
};

static int64_t integer_at(const struct groups *groups, const void *array, int64_t index) {
    return groups->integer_size == sizeof(int) ? ((const int *)array)[index]
                                               : ((const int64_t *)array)[index];
}

/* `gemm` holds the first group's scalars and pointers, and the types of all. */
static void visit_groups(struct cto_call *call, const struct groups *groups, struct gemm gemm,
                         bool submits) {
    size_t scalar_size = cto_format_of(scale_type_of(compute_type_of(call, gemm.compute_type),
                                                     cto_format_of(gemm.c.type).is_complex))
                             .size;
    for (int64_t i = 0; i < groups->count && cto_call_is_good(call); i++) {
        gemm.transa = groups->transa[i];
        gemm.transb = groups->transb[i];
        gemm.m = integer_at(groups, groups->m, i);
        gemm.n = integer_at(groups, groups->n, i);
        gemm.k = integer_at(groups, groups->k, i);
        gemm.a.step = integer_at(groups, groups->lda, i);
        gemm.b.step = integer_at(groups, groups->ldb, i);
        gemm.c.step = integer_at(groups, groups->ldc, i);
        cto_call_batch_of_pointers(call, integer_at(groups, groups->sizes, i));
        struct cto_matmul matmul;
        if (prepare(call, &gemm, &matmul) && submits)
            cto_blas_submit(call, &matmul, gemm.m, gemm.n, gemm.k);

        gemm.alpha = (const char *)gemm.alpha + scalar_size;
        gemm.beta = (const char *)gemm.beta + scalar_size;
        gemm.a.pointer = (void *const *)gemm.a.pointer + call->batch_count;
        gemm.b.pointer = (void *const *)gemm.b.pointer + call->batch_count;
        gemm.c.pointer = (void *const *)gemm.c.pointer + call->batch_count;
    }
}

/* All groups are checked before the first is queued. */
static void multiply_groups(struct cto_call *call, struct groups groups, struct gemm gemm) {
    bool has_arrays = groups.m && groups.n && groups.k && groups.sizes && groups.lda &&
                      groups.ldb && groups.ldc && groups.transa && groups.transb && gemm.alpha &&
                      gemm.beta;
    CTO_REQUIRE(call, groups.count == 0 || (groups.count > 0 && has_arrays),
                "the group count is negative, or an array is null");
    visit_groups(call, &groups, gemm, false);
    visit_groups(call, &groups, gemm, true);
}

/* The types of A, B and C, and the compute type. */
#define OWN_TYPES call.type, call.type, call.type, call.type
#define GIVEN_MATRIX_TYPES Atype, Btype, Ctype, call.type
#define GIVEN_TYPES Atype, Btype, Ctype, computeType

#define GEMM(a_stride, b_stride, c_stride, a_type, b_type, c_type, compute_type) \
    multiply(&call, (struct gemm){transa,                                        \
                                  transb,                                        \
                                  m,                                             \
                                  n,                                             \
                                  k,                                             \
                                  alpha,                                         \
                                  beta,                                          \
                                  {'A', A, a_type, lda, a_stride},               \
                                  {'B', B, b_type, ldb, b_stride},               \
                                  {'C', C, c_type, ldc, c_stride},               \
                                  compute_type})
#define GROUPS(a_type, b_type, c_type, compute)                                                    \
    multiply_groups(                                                                               \
        &call,                                                                                     \
        (struct groups){groupCount, sizeof *m, m, n, k, groupSize, lda, ldb, ldc, transa, transb}, \
        (struct gemm){.alpha = alpha,                                                              \
                      .beta = beta,                                                                \
                      .a = {'A', A, a_type, 0, 0},                                                 \
                      .b = {'B', B, b_type, 0, 0},                                                 \
                      .c = {'C', C, c_type, 0, 0},                                                 \
                      .compute_type = (compute)})

#define SINGLE(...) GEMM(0, 0, 0, __VA_ARGS__)
#define BATCHED(...) (cto_call_batch_of_pointers(&call, batchCount), GEMM(0, 0, 0, __VA_ARGS__))
#define STRIDED(...) \
    (cto_call_batch(&call, batchCount), GEMM(strideA, strideB, strideC, __VA_ARGS__))
#define GROUPED(...) GROUPS(__VA_ARGS__)

DEFINE(SDCZ, gemm, CTO_BLAS_GEMM, SINGLE(OWN_TYPES))
DEFINE(SDCZ, gemmBatched, CTO_BLAS_GEMM_BATCHED, BATCHED(OWN_TYPES))
DEFINE(SDCZ, gemmStridedBatched, CTO_BLAS_GEMM_STRIDED, STRIDED(OWN_TYPES))
DEFINE(SD, gemmGroupedBatched, CTO_BLAS_GEMM_GROUPED, GROUPED(OWN_TYPES))
DEFINE_AS(H, Hgemm, CTO_BLAS_GEMM, SINGLE(OWN_TYPES))
DEFINE_AS(H, HgemmBatched, CTO_BLAS_GEMM_BATCHED, BATCHED(OWN_TYPES))
DEFINE_AS(H, HgemmStridedBatched, CTO_BLAS_GEMM_STRIDED, STRIDED(OWN_TYPES))
DEFINE_AS(S, SgemmEx, CTO_BLAS_TYPED_GEMM_EX, SINGLE(GIVEN_MATRIX_TYPES))
DEFINE_AS(C, CgemmEx, CTO_BLAS_TYPED_GEMM_EX, SINGLE(GIVEN_MATRIX_TYPES))

/* The 3m forms permit a faster and less accurate product. They get the ordinary one. */
DEFINE(CZ, gemm3m, CTO_BLAS_GEMM, SINGLE(OWN_TYPES))
DEFINE_AS(C, Cgemm3mBatched, CTO_BLAS_GEMM_BATCHED, BATCHED(OWN_TYPES))
DEFINE_AS(C, Cgemm3mStridedBatched, CTO_BLAS_GEMM_STRIDED, STRIDED(OWN_TYPES))
DEFINE_AS(C, Cgemm3mEx, CTO_BLAS_TYPED_GEMM_EX, SINGLE(GIVEN_MATRIX_TYPES))

/* As in cuBLAS on current GPUs, the algorithm makes no difference. */
DEFINE_AS(ANY, GemmEx, CTO_BLAS_GEMM_EX, ((void)algo, SINGLE(GIVEN_TYPES)))
DEFINE_AS(ANY, GemmBatchedEx, CTO_BLAS_GEMM_BATCHED_EX, ((void)algo, BATCHED(GIVEN_TYPES)))
DEFINE_AS(ANY, GemmStridedBatchedEx, CTO_BLAS_GEMM_STRIDED_EX, ((void)algo, STRIDED(GIVEN_TYPES)))
DEFINE_AS(ANY, GemmGroupedBatchedEx, CTO_BLAS_GEMM_GROUPED_EX, GROUPED(GIVEN_TYPES))
