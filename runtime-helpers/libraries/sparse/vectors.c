/* The routines on a sparse vector and a dense one. */
#include "libraries/sparse/call.h"

#include "graphs/capture.h"

enum { TERMS_OF_A_THREAD = 64 };

/* Both vectors have one type. The dense one is in `work->y`, as a row. */
static struct cto_sparse_call begin(ctosparseHandle_t handle, ctosparseConstSpVecDescr_t x,
                                    ctosparseConstDnVecDescr_t y, product_work *work) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    *work = (product_work){0};
    if (!cto_sparse_require(&call, x && y && x->matrix.view.columns == y->matrix.view.rows) ||
        !cto_sparse_support(&call, x->matrix.type == y->matrix.type, "this mixture of types"))
        return call;
    work->a = x->matrix.view;
    work->y = cto_sparse_apply_dense(CTOSPARSE_OPERATION_TRANSPOSE, y->matrix.view);
    call.type = work->a.values.size == 2 ? CTO_R_32F : x->matrix.type;
    return call;
}

static bool check_memory(struct cto_sparse_call *call, const product_work *work) {
    return cto_sparse_check_matrix(call, &work->a) && cto_sparse_check_dense(call, &work->y);
}

static ctosparseStatus_t move(ctosparseHandle_t handle, ctosparseConstSpVecDescr_t x,
                              ctosparseConstDnVecDescr_t y, bool gathers) {
    product_work work;
    struct cto_sparse_call call = begin(handle, x, y, &work);
    if (gathers)
        work.x = work.y;
    if (check_memory(&call, &work))
        cto_sparse_launch(&call, KERNEL_move_entries, work.a.count, &work);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseGather(ctosparseHandle_t handle, ctosparseConstDnVecDescr_t y,
                                  ctosparseSpVecDescr_t x) {
    return move(handle, x, y, true);
}

ctosparseStatus_t ctosparseScatter(ctosparseHandle_t handle, ctosparseConstSpVecDescr_t x,
                                   ctosparseDnVecDescr_t y) {
    return move(handle, x, y, false);
}

static ctosparseStatus_t combine(ctosparseHandle_t handle, const void *alpha,
                                 ctosparseConstSpVecDescr_t x, const void *beta,
                                 ctosparseConstDnVecDescr_t y, bool rotates) {
    product_work work;
    struct cto_sparse_call call = begin(handle, x, y, &work);
    if (!check_memory(&call, &work))
        return cto_sparse_end(&call);
    cto_sparse_take_output(&call, &work.a.values, x->matrix.type);
    cto_sparse_take_output(&call, &work.y.values, y->matrix.type);
    work.alpha = cto_sparse_take_scalar(&call, alpha);
    work.beta = cto_sparse_take_scalar(&call, beta);
    if (rotates)
        work.x = work.y;
    else
        cto_sparse_launch(&call, KERNEL_scale_dense, work.y.columns, &work);
    cto_sparse_launch(&call, KERNEL_rotate_entries, work.a.count, &work);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseAxpby(ctosparseHandle_t handle, const void *alpha,
                                 ctosparseConstSpVecDescr_t x, const void *beta,
                                 ctosparseDnVecDescr_t y) {
    return combine(handle, alpha, x, beta, y, false);
}

ctosparseStatus_t ctosparseRot(ctosparseHandle_t handle, const void *cosine, const void *sine,
                               ctosparseSpVecDescr_t x, ctosparseDnVecDescr_t y) {
    return combine(handle, cosine, x, sine, y, true);
}

static struct cto_sparse_call begin_dot(ctosparseHandle_t handle, ctosparseOperation_t op,
                                        ctosparseConstSpVecDescr_t x, ctosparseConstDnVecDescr_t y,
                                        const void *result, ctoDataType type, product_work *work) {
    struct cto_sparse_call call = begin(handle, x, y, work);
    if (cto_sparse_require(&call, result && op != CTOSPARSE_OPERATION_TRANSPOSE) &&
        cto_sparse_check_operation(&call, op, x->matrix.type)) {
        call.type = type;
        work->a.is_conjugate = op == CTOSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
        cto_sparse_take_input(&call, &work->a.values, x->matrix.type);
        cto_sparse_take_input(&call, &work->y.values, y->matrix.type);
    }
    return call;
}

ctosparseStatus_t ctosparseSpVV_bufferSize(ctosparseHandle_t handle, ctosparseOperation_t op,
                                           ctosparseConstSpVecDescr_t x,
                                           ctosparseConstDnVecDescr_t y, const void *result,
                                           ctoDataType type, size_t *size) {
    product_work work;
    struct cto_sparse_call call = begin_dot(handle, op, x, y, result, type, &work);
    return cto_sparse_end_query(&call, size);
}

/* Each pass sums the sums of the one before, so the result repeats bit for bit. */
ctosparseStatus_t ctosparseSpVV(ctosparseHandle_t handle, ctosparseOperation_t op,
                                ctosparseConstSpVecDescr_t x, ctosparseConstDnVecDescr_t y,
                                void *result, ctoDataType type, void *buffer) {
    (void)buffer;
    product_work work;
    struct cto_sparse_call call = begin_dot(handle, op, x, y, result, type, &work);
    if (!check_memory(&call, &work))
        return cto_sparse_end(&call);
    const int size = cto_sparse_size_of(type);
    work.x = work.y;
    do {
        const long long threads = work.a.count / TERMS_OF_A_THREAD + 1;
        work.y.values = cto_sparse_array(cto_sparse_scratch(&call, threads, size), size);
        cto_sparse_launch(&call, KERNEL_sum_products, threads, &work);
        work = (product_work){.a = {.values = work.y.values, .count = threads}};
    } while (work.a.count > 1);
    if (call.has_device_scalars || cto_is_capturing(call.stream))
        cto_sparse_copy(&call, result, work.a.values.at, size);
    else
        cto_sparse_read(&call, result, work.a.values.at, size);
    return cto_sparse_end(&call);
}
