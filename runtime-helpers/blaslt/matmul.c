// The frame around every matmul: validate, snapshot, plan, launch. Nothing is queued until all
// checks have passed. Scratch memory follows the stream, so it is never reused under queued work.
#include "blaslt/algorithm.h"
#include "blaslt/backend.h"
#include "blaslt/handle.h"
#include "blaslt/layout.h"
#include "blaslt/plan.h"
#include "blaslt/validate.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/scratch.h"
#include "graphs/capture.h"

#include <cutover/blasLt_extensions.h>

static _Thread_local const char *last_path = "";

const char *ctoblasLtGetLastMatmulPath(void) { return last_path; }

static ctoError_t zero_amax(cto_address amax, ctoStream_t stream) {
    return amax ? cto_fill(stream, (void *)amax, 0, sizeof(float)) : ctoSuccess;
}

static ctoError_t sum_gradient(const struct cto_device *device, const struct cto_matmul *matmul,
                               ctoStream_t stream) {
    struct cto_matmul pass = {.m = matmul->m,
                              .n = 1,
                              .k = matmul->k,
                              .batch_count = matmul->batch_count,
                              .a = matmul->a,
                              .arithmetic = matmul->arithmetic,
                              .epilogue.d = matmul->epilogue.bias};
    if (matmul->gradient == CTO_GRADIENT_OF_D) {
        pass.a = matmul->epilogue.d;
        pass.k = matmul->n;
    } else if (matmul->gradient == CTO_GRADIENT_OF_B) {
        pass.a = matmul->b;
        pass.a.format.transposed ^= 1;
        pass.m = matmul->n;
    }
    return cto_backend_sum_rows(device, &pass, stream);
}

static ctoError_t launch(const struct cto_device *device, const struct cto_matmul *matmul,
                         const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream) {
    CTO_TRY(zero_amax(matmul->epilogue.d_amax, stream));
    CTO_TRY(zero_amax(matmul->epilogue.aux_amax, stream));
    CTO_TRY(plan->path->launch(device, matmul, plan, scratch, stream));
    if (matmul->gradient && !plan->sums_gradient)
        return sum_gradient(device, matmul, stream);
    return ctoSuccess;
}

// A graph keeps the snapshot, and plans it again at each launch.
static ctoError_t replay(const void *matmul, ctoStream_t stream) {
    return cto_matmul_submit(matmul, NULL, stream) == CTOBLAS_STATUS_SUCCESS
               ? ctoSuccess
               : ctoErrorLaunchFailure;
}

static ctoblasStatus_t run(const struct cto_matmul *matmul, const struct cto_matmul_path *preferred,
                           ctoStream_t stream) {
    CTO_BLAS_TRY(cto_matrix_check("A", &matmul->a, matmul->m, matmul->k, matmul->batch_count));
    CTO_BLAS_TRY(cto_matrix_check("B", &matmul->b, matmul->k, matmul->n, matmul->batch_count));
    CTO_BLAS_TRY(cto_matmul_check_epilogue(matmul));
    CTO_BLAS_TRY(cto_matmul_check_null_addend(matmul, stream));
    if (cto_is_capturing(stream))
        return cto_blas_status(cto_capture(stream, replay, matmul, sizeof *matmul));

    const struct cto_device *device;
    struct cto_matmul_plan plan;
    CTO_BLAS_TRY(cto_blas_status(cto_device_get(&device)));
    CTO_BLAS_TRY(cto_plan(device, matmul, preferred, &plan));
    void *scratch;
    ctoError_t error;
    do
        error = cto_scratch_acquire(stream, plan.scratch_size, &scratch);
    while (error == ctoErrorMemoryAllocation && cto_plan_leaner(device, matmul, &plan));
    CTO_BLAS_TRY(cto_blas_status(error));
    cto_blaslt_log(CTO_BLASLT_LAUNCH,
                   "matmul %d x %d x %d, batch %d: path %s, %zu bytes of scratch", matmul->m,
                   matmul->n, matmul->k, matmul->batch_count, plan.path->name, plan.scratch_size);

    error = launch(device, matmul, &plan, scratch, stream);
    cto_scratch_release(stream, scratch);
    if (error == ctoSuccess)
        last_path = plan.path->name;
    return cto_blas_status(error);
}

ctoblasStatus_t cto_matmul_submit(const struct cto_matmul *matmul,
                                  const struct cto_matmul_path *preferred, ctoStream_t stream) {
    last_path = "";
    if (matmul->m == 0 || matmul->n == 0 || matmul->batch_count == 0)
        return CTOBLAS_STATUS_SUCCESS;
    bool sums_input =
        matmul->gradient == CTO_GRADIENT_OF_A || matmul->gradient == CTO_GRADIENT_OF_B;
    if (sums_input || !cto_factor_is_zero(&matmul->epilogue.alpha, matmul->arithmetic))
        return run(matmul, preferred, stream);

    // As in BLAS, an alpha of zero means that A and B are not read.
    struct cto_matmul without_product = *matmul;
    without_product.k = 0;
    return run(&without_product, preferred, stream);
}

ctoblasStatus_t ctoblasLtMatmul(ctoblasLtHandle_t handle, ctoblasLtMatmulDesc_t descriptor,
                                const void *alpha, const void *a, ctoblasLtMatrixLayout_t a_layout,
                                const void *b, ctoblasLtMatrixLayout_t b_layout, const void *beta,
                                const void *c, ctoblasLtMatrixLayout_t c_layout, void *d,
                                ctoblasLtMatrixLayout_t d_layout, const ctoblasLtMatmulAlgo_t *algo,
                                void *workspace, size_t workspace_size, ctoStream_t stream) {
    // Scratch comes from the stream's own pool, so the choice of path never hangs on a workspace.
    (void)workspace, (void)workspace_size;
    last_path = "";
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    struct cto_matmul_call call = {descriptor, a_layout, b_layout, c_layout, d_layout, a,
                                   b,          c,        d,        alpha,    beta};
    struct cto_matmul matmul;
    CTO_BLAS_TRY(cto_matmul_validate(&call, &matmul));
    // cuBLASLt refuses this even where beta is zero, and C would not be read.
    if (c && c == d)
        CTO_BLAS_TRY(cto_matmul_check_in_place(&matmul, "C", &matmul.epilogue.c));
    return cto_matmul_submit(&matmul, algo ? cto_algorithm_path(algo) : NULL, stream);
}
