/* Conversions between the sparse formats and to and from dense matrices, and sorting. */
#include "libraries/sparse/patterns.h"

static sparse_array integers(const int *at) { return cto_sparse_array(at, sizeof *at); }

static bool check_sizes(struct cto_sparse_call *call, int m, int n, int count) {
    return cto_sparse_require(call, m >= 0 && n >= 0 && count >= 0);
}

/* Writes the rows of one matrix in the other's way. */
static ctosparseStatus_t convert_rows(ctosparseHandle_t handle, sparse_matrix from,
                                      sparse_matrix to, int count, int m,
                                      ctosparseIndexBase_t base) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    from.rows = to.rows = m;
    from.count = to.count = count;
    from.base = to.base = base;
    if (check_sizes(&call, m, 0, count) &&
        cto_sparse_require(&call, (unsigned)base <= CTOSPARSE_INDEX_BASE_ONE) && m &&
        cto_sparse_check_matrix(&call, &from) && cto_sparse_check_matrix(&call, &to)) {
        listing_work work = {.a = from,
                             .keys = cto_sparse_scratch(&call, count, sizeof *work.keys)};
        cto_sparse_launch(&call, KERNEL_list_keys, count, &work);
        work.a = to;
        cto_sparse_write_pattern(&call, work);
    }
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseXcoo2csr(ctosparseHandle_t handle, const int *rows, int count, int m,
                                    int *offsets, ctosparseIndexBase_t base) {
    return convert_rows(handle, (sparse_matrix){.majors = integers(rows)},
                        (sparse_matrix){.offsets = integers(offsets)}, count, m, base);
}

ctosparseStatus_t ctosparseXcsr2coo(ctosparseHandle_t handle, const int *offsets, int count, int m,
                                    int *rows, ctosparseIndexBase_t base) {
    return convert_rows(handle, (sparse_matrix){.offsets = integers(offsets)},
                        (sparse_matrix){.majors = integers(rows)}, count, m, base);
}

static bool check_transpose(struct cto_sparse_call *call, int m, int n, int count,
                            ctosparseAction_t action, ctosparseIndexBase_t base,
                            ctosparseCsr2CscAlg_t algorithm) {
    return check_sizes(call, m, n, count) &&
           cto_sparse_require(call, cto_sparse_size_of(call->type) &&
                                        (unsigned)action <= CTOSPARSE_ACTION_NUMERIC &&
                                        (unsigned)base <= CTOSPARSE_INDEX_BASE_ONE &&
                                        algorithm == CTOSPARSE_CSR2CSC_ALG1);
}

ctosparseStatus_t ctosparseCsr2cscEx2_bufferSize(CTO_SPARSE_TRANSPOSE, size_t *size) {
    (void)values, (void)offsets, (void)columns, (void)new_values, (void)new_offsets, (void)rows;
    struct cto_sparse_call call = cto_sparse_begin(handle, type);
    check_transpose(&call, m, n, count, action, base, algorithm);
    return cto_sparse_end_query(&call, size);
}

ctosparseStatus_t ctosparseCsr2cscEx2(CTO_SPARSE_TRANSPOSE, void *buffer) {
    (void)buffer;
    struct cto_sparse_call call = cto_sparse_begin(handle, type);
    sparse_matrix from = {.offsets = integers(offsets),
                          .minors = integers(columns),
                          .rows = n,
                          .columns = m,
                          .count = count,
                          .base = base,
                          .is_transposed = true};
    sparse_matrix to = {.offsets = integers(new_offsets),
                        .minors = integers(rows),
                        .rows = n,
                        .columns = m,
                        .count = count,
                        .base = base};
    if (action == CTOSPARSE_ACTION_NUMERIC) {
        from.values = cto_sparse_array(values, cto_sparse_size_of(type));
        to.values = cto_sparse_array(new_values, cto_sparse_size_of(type));
    }
    if (check_transpose(&call, m, n, count, action, base, algorithm) &&
        cto_sparse_check_matrix(&call, &from) && cto_sparse_check_matrix(&call, &to))
        cto_sparse_regroup(&call, &from, &to, NULL);
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseCreateIdentityPermutation(ctosparseHandle_t handle, int count,
                                                     int *order) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    if (check_sizes(&call, 0, 0, count) && cto_sparse_check_array(&call, integers(order), count))
        cto_sparse_launch(&call, KERNEL_list_keys, count,
                          &(listing_work){.order = (unsigned *)order});
    return cto_sparse_end(&call);
}

/* The program's `order` is rearranged as values would be. */
static ctosparseStatus_t sort(CTO_SPARSE_SORT, sparse_matrix a, int *order) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    a.rows = m;
    a.columns = n;
    a.count = count;
    a.values = order ? integers(order) : a.values;
    if (check_sizes(&call, m, n, count) && m && n && count && cto_sparse_check_matrix(&call, &a)) {
        sparse_matrix to = a;
        to.offsets.at = NULL;
        if (order) {
            a.values.at = cto_sparse_scratch(&call, count, sizeof *order);
            cto_sparse_copy(&call, a.values.at, order, count * sizeof *order);
        }
        cto_sparse_regroup(&call, &a, &to, NULL);
    }
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseXcoosortByRow(CTO_SPARSE_SORT, int *rows, int *columns, int *order,
                                         void *buffer) {
    (void)buffer;
    return sort(handle, m, n, count,
                (sparse_matrix){.majors = integers(rows), .minors = integers(columns)}, order);
}

ctosparseStatus_t ctosparseXcoosortByColumn(CTO_SPARSE_SORT, int *rows, int *columns, int *order,
                                            void *buffer) {
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): it sorts the transpose. */
    return ctosparseXcoosortByRow(handle, n, m, count, columns, rows, order, buffer);
}

ctosparseStatus_t ctosparseXcsrsort(CTO_SPARSE_SORT, ctosparseMatDescr_t traits, const int *offsets,
                                    int *columns, int *order, void *buffer) {
    (void)buffer;
    if (!traits)
        return CTOSPARSE_STATUS_INVALID_VALUE;
    return sort(handle, m, n, count,
                (sparse_matrix){.offsets = integers(offsets),
                                .minors = integers(columns),
                                .base = traits->base},
                order);
}

ctosparseStatus_t ctosparseXcscsort(CTO_SPARSE_SORT, ctosparseMatDescr_t traits, const int *offsets,
                                    int *rows, int *order, void *buffer) {
    return ctosparseXcsrsort(handle, n, m, count, traits, offsets, rows, order, buffer);
}

ctosparseStatus_t ctosparseXcoosort_bufferSizeExt(CTO_SPARSE_SORT, const int *rows,
                                                  const int *columns, size_t *size) {
    (void)rows, (void)columns;
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    check_sizes(&call, m, n, count);
    return cto_sparse_end_query(&call, size);
}

ctosparseStatus_t ctosparseXcsrsort_bufferSizeExt(CTO_SPARSE_SORT, const int *offsets,
                                                  const int *columns, size_t *size) {
    return ctosparseXcoosort_bufferSizeExt(handle, m, n, count, offsets, columns, size);
}

ctosparseStatus_t ctosparseXcscsort_bufferSizeExt(CTO_SPARSE_SORT, const int *offsets,
                                                  const int *rows, size_t *size) {
    return ctosparseXcsrsort_bufferSizeExt(handle, m, n, count, offsets, rows, size);
}

static bool check_pair(struct cto_sparse_call *call, ctosparseConstSpMatDescr_t a,
                       ctosparseConstDnMatDescr_t x, int algorithm) {
    return cto_sparse_require(call, a && x && !algorithm && a->view.rows == x->view.rows &&
                                        a->view.columns == x->view.columns) &&
           cto_sparse_support(call, a->type == x->type && a->batches == 1 && x->batches == 1,
                              "converting a batch, or between types");
}

ctosparseStatus_t ctosparseSparseToDense_bufferSize(CTO_SPARSE_TO_DENSE, size_t *size) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    check_pair(&call, a, b, algorithm);
    return cto_sparse_end_query(&call, size);
}

ctosparseStatus_t ctosparseSparseToDense(CTO_SPARSE_TO_DENSE, void *buffer) {
    (void)buffer;
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    if (check_pair(&call, a, b, algorithm) && cto_sparse_check_matrix(&call, &a->view) &&
        cto_sparse_check_dense(&call, &b->view)) {
        product_work work = {.a = a->view, .y = b->view};
        cto_sparse_launch(&call, KERNEL_move_dense, work.y.rows * work.y.columns, &work);
        cto_sparse_launch(&call, KERNEL_move_entries, work.a.count, &work);
    }
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseDenseToSparse_bufferSize(CTO_SPARSE_FROM_DENSE, size_t *size) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    check_pair(&call, b, a, algorithm);
    return cto_sparse_end_query(&call, size);
}

/* Fills those arrays of `to` that are there, and gives the device's address of the count. */
static const long long *compress(struct cto_sparse_call *call, ctosparseConstDnMatDescr_t from,
                                 sparse_matrix to) {
    listing_work work = {
        .a = to,
        .x = cto_sparse_apply_dense((ctosparseOperation_t)to.is_transposed, from->view),
        .part_size = to.values.size / (cto_sparse_is_complex(from->type) ? 2 : 1),
        .is_counting = true};
    cto_sparse_check_matrix(call, &to);
    cto_sparse_check_dense(call, &work.x);
    work.starts = cto_sparse_scratch(call, work.x.rows + 1, sizeof *work.starts);
    cto_sparse_launch(call, KERNEL_compress_dense, work.x.rows, &work);
    cto_sparse_sum_starts(call, work.starts, work.x.rows);
    work.is_counting = false;
    cto_sparse_launch(call, KERNEL_compress_dense, work.x.rows + 1, &work);
    return work.starts ? work.starts + work.x.rows : NULL;
}

ctosparseStatus_t ctosparseDenseToSparse_analysis(CTO_SPARSE_FROM_DENSE, void *buffer) {
    (void)buffer;
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    if (check_pair(&call, b, a, algorithm) &&
        cto_sparse_support(&call, a->type != CTO_R_32I, "compressing 32-bit integers")) {
        sparse_matrix offsets = b->view;
        offsets.count = 0;
        offsets.values.at = NULL;
        long long count;
        if (cto_sparse_read(&call, &count, compress(&call, a, offsets), sizeof count) &&
            cto_sparse_expect(&call, offsets.minors.size > 4 || count < INT32_MAX,
                              CTOSPARSE_STATUS_INSUFFICIENT_RESOURCES))
            b->view.count = count;
    }
    return cto_sparse_end(&call);
}

ctosparseStatus_t ctosparseDenseToSparse_convert(CTO_SPARSE_FROM_DENSE, void *buffer) {
    (void)buffer;
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    if (check_pair(&call, b, a, algorithm))
        compress(&call, a, b->view);
    return cto_sparse_end(&call);
}
