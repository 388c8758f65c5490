/* SpMV, SpMM and SDDMM. Each validates into a product_work, chooses its kernels, and launches. */
#include "libraries/sparse/patterns.h"

enum { MOST_BATCHES = 65535, WARP_BITS = 5, FEWEST_COLUMNS_ACROSS = 4 };

struct product {
    struct cto_sparse_call call;
    product_work work;
    bool must_repeat; /* bit for bit */
};

static int lane_bits_for(long long items) {
    int bits = 0;
    while (bits < WARP_BITS && (long long)SPARSE_TILE << bits < items)
        bits++;
    return bits;
}

static void multiply_rows(struct cto_sparse_call *call, product_work work, bool is_single) {
    const bool is_wide = work.y.columns >= FEWEST_COLUMNS_ACROSS;
    /* Lanes that share out the columns read whole rows of x, so those had better be contiguous. */
    if (is_wide && is_single && work.x.column_step != 1 && work.a.count > 2 * work.x.rows)
        work.x = cto_sparse_pack_rows(call, work.x);
    const bool goes_across = call->is_cpu || (is_wide && work.x.column_step == 1);
    const long long shared_out = goes_across ? work.y.columns : work.a.count / work.a.rows / 2;
    work.lane_bits = call->is_cpu ? 0 : lane_bits_for(shared_out);
    cto_sparse_launch(call, goes_across ? KERNEL_multiply_across : KERNEL_multiply_along,
                      work.a.rows << work.lane_bits, &work);
}

static sparse_array in_batch(sparse_array array, long long batch) {
    array.at = array.at ? array.at + batch * array.batch_bytes : NULL;
    return array;
}

/* Gives the batch's matrix in CSR, in scratch memory. */
static sparse_matrix regrouped(struct cto_sparse_call *call, sparse_matrix a, long long batch) {
    a.offsets = in_batch(a.offsets, batch);
    a.majors = in_batch(a.majors, batch);
    a.minors = in_batch(a.minors, batch);
    a.values = in_batch(a.values, batch);
    sparse_matrix result = {
        .rows = a.rows, .columns = a.columns, .count = a.count, .is_conjugate = a.is_conjugate};
    result.offsets =
        cto_sparse_array(cto_sparse_scratch(call, a.rows + 1, a.minors.size), a.minors.size);
    result.minors =
        cto_sparse_array(cto_sparse_scratch(call, a.count, a.minors.size), a.minors.size);
    result.values =
        cto_sparse_array(cto_sparse_scratch(call, a.count, a.values.size), a.values.size);
    result.values.storage = a.values.storage;
    cto_sparse_regroup(call, &a, &result, NULL);
    return result;
}

/* Moves on to as many of the batches as one launch may take. */
static bool next_batches(struct product *product, int all, int most) {
    product->work.first_batch += product->call.batches;
    const int left = all - (int)product->work.first_batch;
    product->call.batches = left < most ? left : most;
    return left > 0 && !product->call.status;
}

static bool check_memory(struct product *product, const void *alpha, const void *beta) {
    struct cto_sparse_call *call = &product->call;
    product->work.alpha = cto_sparse_take_scalar(call, alpha);
    product->work.beta = cto_sparse_take_scalar(call, beta);
    return cto_sparse_check_matrix(call, &product->work.a) &&
           cto_sparse_check_dense(call, &product->work.x) &&
           cto_sparse_check_dense(call, &product->work.y);
}

static ctosparseStatus_t multiply(struct product product, const void *alpha, const void *beta) {
    struct cto_sparse_call *call = &product.call;
    product_work *work = &product.work;
    const long long area = work->y.rows * work->y.columns;
    if (!check_memory(&product, alpha, beta) || !area)
        return cto_sparse_end(call);
    const bool has_rows = work->a.offsets.at && !work->a.is_transposed;
    /* Atomic additions come in any order, and would round a 16-bit sum at every step. */
    const bool regroups =
        !has_rows && (product.must_repeat || work->y.values.storage != STORED_AS_COMPUTED);
    const int batches = call->batches;
    for (call->batches = 0; next_batches(&product, batches, regroups ? 1 : MOST_BATCHES);
         cto_sparse_release(call, 0)) {
        if (work->a.count && (has_rows || regroups)) {
            product_work by_rows = *work;
            by_rows.a = regroups ? regrouped(call, work->a, work->first_batch) : work->a;
            multiply_rows(call, by_rows, batches == 1);
        } else {
            cto_sparse_launch(call, KERNEL_scale_dense, area, work);
            cto_sparse_launch(call, KERNEL_scatter_products,
                              (work->a.count + SPARSE_RUN - 1) / SPARSE_RUN, work);
        }
    }
    return cto_sparse_end(call);
}

static struct product begin(CTO_SPARSE_TWO_OPS, const void *alpha, ctosparseConstSpMatDescr_t a,
                            ctosparseConstDnMatDescr_t b, const void *beta,
                            ctosparseConstDnMatDescr_t c, ctoDataType type) {
    struct product product = {.call = cto_sparse_begin(handle, type)};
    struct cto_sparse_call *call = &product.call;
    product_work *work = &product.work;
    if (!cto_sparse_require(call, alpha && a && b && beta && c) ||
        !cto_sparse_check_operation(call, op_a, a->type) ||
        !cto_sparse_check_operation(call, op_b, b->type))
        return product;
    *work = (product_work){.a = cto_sparse_apply(op_a, a->view),
                           .x = cto_sparse_apply_dense(op_b, b->view),
                           .y = c->view};
    cto_sparse_require(call, work->a.rows == work->y.rows && work->a.columns == work->x.rows &&
                                 work->x.columns == work->y.columns);
    cto_sparse_take_input(call, &work->a.values, a->type);
    cto_sparse_take_input(call, &work->x.values, b->type);
    cto_sparse_take_output(call, &work->y.values, c->type);
    call->batches = c->batches;
    cto_sparse_require(call, a->batches == c->batches && b->batches == c->batches);
    return product;
}

/* The sets have a bit for each algorithm, beside the default, that suits the format. */
static void check_algorithm(struct cto_sparse_call *call, ctosparseConstSpMatDescr_t a,
                            unsigned algorithm, unsigned for_coo, unsigned for_others) {
    if (algorithm && cto_sparse_require(call, algorithm < 32))
        cto_sparse_require(
            call, (a->format == CTOSPARSE_FORMAT_COO ? for_coo : for_others) >> algorithm & 1);
}

static struct product begin_with_vector(CTO_SPARSE_SPMV) {
    struct product product = begin(handle, op, CTOSPARSE_OPERATION_NON_TRANSPOSE, alpha, a,
                                   x ? &x->matrix : NULL, beta, y ? &y->matrix : NULL, type);
    check_algorithm(&product.call, a, algorithm,
                    1 << CTOSPARSE_SPMV_COO_ALG1 | 1 << CTOSPARSE_SPMV_COO_ALG2,
                    1 << CTOSPARSE_SPMV_CSR_ALG1 | 1 << CTOSPARSE_SPMV_CSR_ALG2);
    product.must_repeat =
        op == CTOSPARSE_OPERATION_NON_TRANSPOSE &&
        (algorithm == CTOSPARSE_SPMV_CSR_ALG2 || algorithm == CTOSPARSE_SPMV_COO_ALG2);
    return product;
}

ctosparseStatus_t ctosparseSpMV_bufferSize(CTO_SPARSE_SPMV, size_t *size) {
    struct product product = begin_with_vector(handle, op, alpha, a, x, beta, y, type, algorithm);
    return cto_sparse_end_query(&product.call, size);
}

ctosparseStatus_t ctosparseSpMV_preprocess(CTO_SPARSE_SPMV, void *buffer) {
    (void)buffer;
    return begin_with_vector(handle, op, alpha, a, x, beta, y, type, algorithm).call.status;
}

ctosparseStatus_t ctosparseSpMV(CTO_SPARSE_SPMV, void *buffer) {
    (void)buffer;
    return multiply(begin_with_vector(handle, op, alpha, a, x, beta, y, type, algorithm), alpha,
                    beta);
}

static struct product begin_with_matrix(CTO_SPARSE_SPMM) {
    const unsigned for_coo = 1 << CTOSPARSE_SPMM_COO_ALG1 | 1 << CTOSPARSE_SPMM_COO_ALG2 |
                             1 << CTOSPARSE_SPMM_COO_ALG3 | 1 << CTOSPARSE_SPMM_COO_ALG4;
    const unsigned for_others =
        1 << CTOSPARSE_SPMM_CSR_ALG1 | 1 << CTOSPARSE_SPMM_CSR_ALG2 | 1 << CTOSPARSE_SPMM_CSR_ALG3;
    struct product product = begin(handle, op_a, op_b, alpha, a, b, beta, c, type);
    check_algorithm(&product.call, a, algorithm,

                    for_coo, for_others);
    product.must_repeat =
        algorithm == CTOSPARSE_SPMM_COO_ALG2 || algorithm == CTOSPARSE_SPMM_CSR_ALG3;
    return product;
}

ctosparseStatus_t ctosparseSpMM_bufferSize(CTO_SPARSE_SPMM, size_t *size) {
    struct product product =
        begin_with_matrix(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm);
    return cto_sparse_end_query(&product.call, size);
}

ctosparseStatus_t ctosparseSpMM_preprocess(CTO_SPARSE_SPMM, void *buffer) {
    (void)buffer;
    return begin_with_matrix(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm).call.status;
}

ctosparseStatus_t ctosparseSpMM(CTO_SPARSE_SPMM, void *buffer) {
    (void)buffer;
    return multiply(begin_with_matrix(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm),
                    alpha, beta);
}

/* An input may serve the whole batch. */
static void take_batch(struct cto_sparse_call *call, int batches, sparse_array *array) {
    cto_sparse_require(call, batches == 1 || batches == call->batches);
    array->batch_bytes = batches == 1 ? 0 : array->batch_bytes;
}

static struct product begin_sampling(CTO_SPARSE_SDDMM) {
    struct product product = {.call = cto_sparse_begin(handle, type)};
    struct cto_sparse_call *call = &product.call;
    product_work *work = &product.work;
    if (!cto_sparse_require(call, alpha && a && b && beta && c && !algorithm) ||
        !cto_sparse_check_operation(call, op_a, a->type) ||
        !cto_sparse_check_operation(call, op_b, b->type))
        return product;
    *work = (product_work){.a = c->view,
                           .x = cto_sparse_apply_dense(op_a, a->view),
                           .y = cto_sparse_apply_dense(op_b, b->view)};
    cto_sparse_require(call, work->a.rows == work->x.rows && work->a.columns == work->y.columns &&
                                 work->x.columns == work->y.rows);
    cto_sparse_support(call, c->format == CTOSPARSE_FORMAT_CSR, "SDDMM in a format other than CSR");
    cto_sparse_take_output(call, &work->a.values, c->type);
    cto_sparse_take_input(call, &work->x.values, a->type);
    cto_sparse_take_input(call, &work->y.values, b->type);
    call->batches = c->batches;
    take_batch(call, a->batches, &work->x.values);
    take_batch(call, b->batches, &work->y.values);
    return product;
}

ctosparseStatus_t ctosparseSDDMM_bufferSize(CTO_SPARSE_SDDMM, size_t *size) {
    struct product product =
        begin_sampling(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm);
    return cto_sparse_end_query(&product.call, size);
}

ctosparseStatus_t ctosparseSDDMM_preprocess(CTO_SPARSE_SDDMM, void *buffer) {
    (void)buffer;
    return begin_sampling(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm).call.status;
}

ctosparseStatus_t ctosparseSDDMM(CTO_SPARSE_SDDMM, void *buffer) {
    (void)buffer;
    struct product product =
        begin_sampling(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm);
    const int batches = product.call.batches;
    check_memory(&product, alpha, beta);
    for (product.call.batches = 0; next_batches(&product, batches, MOST_BATCHES);)
        cto_sparse_launch(&product.call, KERNEL_sample_products, product.work.a.count,
                          &product.work);
    return cto_sparse_end(&product.call);
}
