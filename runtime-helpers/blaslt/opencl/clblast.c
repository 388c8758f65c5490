// The CLBlast path, for fp32, fp64 and their complex types. A call that is a plain GEMM goes
// straight into D. Any other leaves its sums in scratch memory, for the finishing pass.
#include "blaslt/layout.h"
#include "blaslt/opencl/finish.h"
#include "blaslt/opencl/paths.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/opencl/interop.h"

#include <clblast_c.h>
#include <limits.h>

// CLBlast builds for seconds at its first call, which only large products repay.
static const double WORTH_A_BUILD = 512.0 * 512 * 512;

// Its batched routine is a second such build, so a few batches are run one by one.
enum { MAX_SEPARATE_BATCHES = 16 };

// CLBlast's kernels index a buffer with int, from the start of its allocation.
static bool fits_int(const cto_matrix *matrix) {
    struct cto_allocation allocation;
    return !cto_memory_find((const void *)matrix->address, &allocation) ||
           allocation.size / matrix->format.size <= INT_MAX;
}

// Why CLBlast cannot take this matrix, or NULL.
static const char *refuse_matrix(const struct cto_matmul *matmul, const cto_matrix *matrix) {
    cto_format format = matrix->format, wanted = cto_format_of(cto_sum_type(matmul->arithmetic));
    if (format.type != wanted.type || format.size != wanted.size || format.type == CTO_S32)
        return "CLBlast lacks this data type";
    if (format.order != CTO_ORDER_COLUMNS || format.indirect || matrix->batch_stride < 0 ||
        (format.conjugated && !format.transposed))
        return "CLBlast lacks this layout";
    if (matrix->address % format.size)
        return "CLBlast needs complex elements aligned to their whole size";
    return fits_int(matrix) ? NULL : "CLBlast cannot index an allocation this large";
}

static bool is_plain_gemm(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    cto_steps steps = epilogue->steps;
    bool is_in_place = epilogue->c.address == epilogue->d.address && !epilogue->c.format.conjugated;
    return !steps.activation && !steps.adds_bias && !steps.device_factors && !steps.scaled &&
           !steps.post_op_count && (!steps.adds_c || is_in_place) &&
           !epilogue->d.format.transposed && !refuse_matrix(matmul, &epilogue->d);
}

static const char *plan_clblast(const struct cto_device *device, const struct cto_matmul *matmul,
                                struct cto_matmul_plan *plan) {
    (void)device;
    const char *refusal = refuse_matrix(matmul, &matmul->a);
    if (refusal || (refusal = refuse_matrix(matmul, &matmul->b)))
        return refusal;
    if (matmul->k == 0)
        return "CLBlast takes no empty product";
    double elements = (double)matmul->m * matmul->n * matmul->batch_count;
    if (!is_plain_gemm(matmul)) {
        if (elements > INT_MAX)
            return "CLBlast cannot index an output this large";
        plan->scratch_size = (size_t)elements * cto_sum_size(matmul->arithmetic);
    }
    plan->is_reluctant = elements * matmul->k < WORTH_A_BUILD;
    return NULL;
}

// A matrix as CLBlast takes it.
struct operand {
    cl_mem buffer;
    size_t offset, ld, stride;
    CLBlastTranspose transpose;
};

static struct operand view(struct cto_interop *call, const cto_matrix *matrix, int32_t rows,
                           int32_t columns, int32_t batch_count, enum cto_view_access access) {
    cto_format format = matrix->format;
    size_t size = cto_matrix_span(matrix, rows, columns) +
                  (batch_count - 1) * matrix->batch_stride * format.size;
    struct cto_view shown =
        cto_interop_view(call, (const void *)matrix->address, size, format.size, access);
    CLBlastTranspose transpose = format.conjugated   ? CLBlastTransposeConjugate
                                 : format.transposed ? CLBlastTransposeYes
                                                     : CLBlastTransposeNo;
    return (struct operand){shown.buffer, shown.offset, matrix->ld, matrix->batch_stride,
                            transpose};
}

struct gemm {
    const struct cto_matmul *matmul;
    struct operand a, b, d;
    cto_factor alpha, beta;
    cl_command_queue *queue;
};

// Calls one routine in the arithmetic's precision. CALL takes its letter, alpha and beta.
#define IN_PRECISION(gemm, CALL)                                                    \
    switch ((gemm)->matmul->arithmetic) {                                           \
    case CTO_ARITHMETIC_FLOAT:                                                      \
        return CALL(S, (gemm)->alpha.value.f32[0], (gemm)->beta.value.f32[0]);      \
    case CTO_ARITHMETIC_DOUBLE:                                                     \
        return CALL(D, (gemm)->alpha.value.f64[0], (gemm)->beta.value.f64[0]);      \
    case CTO_ARITHMETIC_COMPLEX:                                                    \
        return CALL(C, as_float2(&(gemm)->alpha), as_float2(&(gemm)->beta));        \
    default: return CALL(Z, as_double2(&(gemm)->alpha), as_double2(&(gemm)->beta)); \
    }

static cl_float2 as_float2(const cto_factor *factor) {
    return (cl_float2){{factor->value.f32[0], factor->value.f32[1]}};
}

static cl_double2 as_double2(const cto_factor *factor) {
    return (cl_double2){{factor->value.f64[0], factor->value.f64[1]}};
}

static CLBlastStatusCode multiply_one(const struct gemm *gemm, size_t batch) {
    const struct cto_matmul *matmul = gemm->matmul;
    struct operand a = gemm->a, b = gemm->b, d = gemm->d;
#define ONE(letter, alpha, beta)                                                                   \
    CLBlast##letter##gemm(CLBlastLayoutColMajor, a.transpose, b.transpose, matmul->m, matmul->n,   \
                          matmul->k, alpha, a.buffer, a.offset + batch * a.stride, a.ld, b.buffer, \
                          b.offset + batch * b.stride, b.ld, beta, d.buffer,                       \
                          d.offset + batch * d.stride, d.ld, gemm->queue, NULL)
    IN_PRECISION(gemm, ONE)
}

static CLBlastStatusCode multiply_all(const struct gemm *gemm) {
    const struct cto_matmul *matmul = gemm->matmul;
    struct operand a = gemm->a, b = gemm->b, d = gemm->d;
#define ALL(letter, alpha, beta)                                                                 \
    CLBlast##letter##gemmStridedBatched(                                                         \
        CLBlastLayoutColMajor, a.transpose, b.transpose, matmul->m, matmul->n, matmul->k, alpha, \
        a.buffer, a.offset, a.ld, a.stride, b.buffer, b.offset, b.ld, b.stride, beta, d.buffer,  \
        d.offset, d.ld, d.stride, matmul->batch_count, gemm->queue, NULL)
    IN_PRECISION(gemm, ALL)
}

static CLBlastStatusCode multiply(const struct gemm *gemm) {
    if (gemm->matmul->batch_count > MAX_SEPARATE_BATCHES)
        return multiply_all(gemm);
    CLBlastStatusCode status = CLBlastSuccess;
    for (int32_t batch = 0; batch < gemm->matmul->batch_count && status == CLBlastSuccess; batch++)
        status = multiply_one(gemm, batch);
    return status;
}

// output = alpha A B + beta output
static ctoError_t run_gemm(const struct cto_matmul *matmul, const cto_matrix *output,
                           cto_factor alpha, cto_factor beta, ctoStream_t stream) {
    struct cto_interop call;
    const char *routine = matmul->batch_count > MAX_SEPARATE_BATCHES ? "batched gemm" : "gemm";
    cto_interop_begin(&call, stream, (struct cto_interop_use){routine, matmul->arithmetic});
    struct gemm gemm = {.matmul = matmul, .alpha = alpha, .beta = beta, .queue = &call.queue};
    gemm.a = view(&call, &matmul->a, matmul->m, matmul->k, matmul->batch_count, CTO_VIEW_READ);
    gemm.b = view(&call, &matmul->b, matmul->k, matmul->n, matmul->batch_count, CTO_VIEW_READ);
    gemm.d = view(&call, output, matmul->m, matmul->n, matmul->batch_count, CTO_VIEW_WRITE);
    CLBlastStatusCode status = call.status == ctoSuccess ? multiply(&gemm) : CLBlastSuccess;
    CTO_TRY(cto_interop_end(&call));
    if (status == CLBlastSuccess)
        return ctoSuccess;
    cto_report("CLBlast's GEMM failed with status %d", status);
    return status == CLBlastTempBufferAllocFailure ? ctoErrorMemoryAllocation
                                                   : ctoErrorLaunchFailure;
}

static ctoError_t launch_clblast(const struct cto_device *device, const struct cto_matmul *matmul,
                                 const struct cto_matmul_plan *plan, void *scratch,
                                 ctoStream_t stream) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    if (!plan->scratch_size)
        return run_gemm(matmul, &epilogue->d, epilogue->alpha, epilogue->beta, stream);
    cto_matrix sums = cto_dense_sums(scratch, matmul);
    cto_factor zero = {.value.bits = {0, 0}};
    CTO_TRY(run_gemm(matmul, &sums, cto_factor_one(matmul->arithmetic), zero, stream));
    return cto_finish_sums(device, matmul, scratch, 1, stream);
}

const struct cto_matmul_path cto_clblast_path = {
    .name = "clblast", .id = 1, .plan = plan_clblast, .launch = launch_clblast};
