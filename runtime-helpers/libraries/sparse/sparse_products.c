/* SpGEMM. The product's pattern is found by listing a key for every term, sorting those, and
 * keeping one of each. Its values are then summed row by row, which needs nothing but the three
 * matrices. */
#include "libraries/sparse/patterns.h"

struct ctosparseSpGEMMDescr {
    long long terms, count;
    unsigned long long *keys; /* of the product's entries, in device memory */
    bool has_pattern;
};

ctosparseStatus_t ctosparseSpGEMM_createDescr(ctosparseSpGEMMDescr_t *plan) {
    return cto_sparse_create((void *)plan, sizeof **plan);
}

ctosparseStatus_t ctosparseSpGEMM_destroyDescr(ctosparseSpGEMMDescr_t plan) {
    if (plan && plan->keys)
        ctoFree(plan->keys);
    return cto_sparse_destroy(plan);
}

ctosparseStatus_t ctosparseSpGEMM_getNumProducts(ctosparseSpGEMMDescr_t plan, int64_t *count) {
    if (plan && count)
        *count = plan->terms;
    return cto_sparse_check(plan && count);
}

struct pairing {
    struct cto_sparse_call call;
    pairing_work work;
};

static struct pairing begin(CTO_SPARSE_REUSE) {
    struct pairing pairing = {.call = cto_sparse_begin(handle, c ? c->type : CTO_R_32F)};
    struct cto_sparse_call *call = &pairing.call;
    if (!cto_sparse_require(call,
                            a && b && c && plan && (unsigned)algorithm <= CTOSPARSE_SPGEMM_ALG3) ||
        !cto_sparse_support(call,
                            !op_a && !op_b && a->format == CTOSPARSE_FORMAT_CSR &&
                                b->format == CTOSPARSE_FORMAT_CSR &&
                                c->format == CTOSPARSE_FORMAT_CSR && a->batches == 1 &&
                                b->batches == 1 && c->batches == 1,
                            "SpGEMM of a transpose, a batch, or a format other than CSR"))
        return pairing;
    pairing.work = (pairing_work){.a = a->view, .b = b->view, .c = c->view};
    cto_sparse_require(call, a->view.rows == c->view.rows && a->view.columns == b->view.rows &&
                                 b->view.columns == c->view.columns);
    cto_sparse_support(call, a->type == c->type && b->type == c->type && c->view.minors.size > 2,
                       "this mixture of types");
    pairing.work.column_bits = cto_sparse_column_bits(call, &c->view);
    return pairing;
}

static struct pairing begin_with_values(CTO_SPARSE_SPGEMM) {
    struct pairing pairing = begin(handle, op_a, op_b, a, b, c, algorithm, plan);
    if (cto_sparse_require(&pairing.call, alpha && beta) &&
        cto_sparse_support(&pairing.call, type == c->type, "this mixture of types"))
        cto_sparse_take_output(&pairing.call, &pairing.work.c.values, type);
    return pairing;
}

/* The pattern needs no values. */
static bool check_pattern(struct cto_sparse_call *call, sparse_matrix a) {
    a.values.size = 0;
    return cto_sparse_check_matrix(call, &a);
}

static bool count_terms(struct pairing *pairing, ctosparseSpGEMMDescr_t plan) {
    struct cto_sparse_call *call = &pairing->call;
    pairing_work *work = &pairing->work;
    if (!check_pattern(call, work->a) || !check_pattern(call, work->b))
        return false;
    const long long count = work->b.count ? work->a.count : 0;
    work->starts = cto_sparse_scratch(call, count + 1, sizeof *work->starts);
    cto_sparse_launch(call, KERNEL_pair_entries, count, work);
    cto_sparse_sum_starts(call, work->starts, count);
    return work->starts &&
           cto_sparse_read(call, &plan->terms, work->starts + count, sizeof plan->terms);
}

static void write_pattern(struct pairing *pairing, ctosparseSpGEMMDescr_t plan, sparse_matrix c) {
    if (cto_sparse_require(&pairing->call,
                           plan->has_pattern && (c.count == plan->count || !c.minors.size))) {
        c.count = plan->count;
        if (check_pattern(&pairing->call, c))
            cto_sparse_write_pattern(&pairing->call,
                                     (listing_work){.a = c,
                                                    .keys = plan->keys,
                                                    .column_bits = pairing->work.column_bits});
    }
}

/* Sets the count of c, and its offsets if it has room for them. */
static void find_pattern(struct pairing *pairing, ctosparseSpGEMMDescr_t plan,
                         ctosparseSpMatDescr_t c) {
    struct cto_sparse_call *call = &pairing->call;
    if (!count_terms(pairing, plan) ||
        !cto_sparse_expect(call, plan->terms < INT32_MAX, CTOSPARSE_STATUS_INSUFFICIENT_RESOURCES))
        return;
    if (plan->keys)
        ctoFree(plan->keys);
    *plan = (struct ctosparseSpGEMMDescr){.terms = plan->terms};
    listing_work list = {
        .a = c->view, .column_bits = pairing->work.column_bits, .is_counting = true};
    list.keys = pairing->work.keys = cto_sparse_scratch(call, plan->terms, sizeof *list.keys);
    cto_sparse_launch(call, KERNEL_pair_entries, plan->terms ? pairing->work.a.count : 0,
                      &pairing->work);
    cto_sparse_sort(call, &list, plan->terms, 0);
    list.starts = cto_sparse_scratch(call, plan->terms + 1, sizeof *list.starts);
    cto_sparse_launch(call, KERNEL_keep_distinct, plan->terms, &list);
    cto_sparse_sum_starts(call, list.starts, plan->terms);
    if (!list.starts ||
        !cto_sparse_read(call, &plan->count, list.starts + plan->terms, sizeof plan->count) ||
        !cto_sparse_try(call, ctoMalloc((void **)&plan->keys, plan->count * sizeof *plan->keys)))
        return;
    list.is_counting = false;
    list.x.values.at = (char *)plan->keys;
    cto_sparse_launch(call, KERNEL_keep_distinct, plan->terms, &list);
    plan->has_pattern = !call->status;
    c->view.count = plan->count;
    if (c->view.offsets.at)
        write_pattern(pairing, plan,
                      (sparse_matrix){
                          .offsets = c->view.offsets, .rows = c->view.rows, .base = c->view.base});
}

static ctosparseStatus_t sum_terms(struct pairing *pairing, const void *alpha, const void *beta) {
    struct cto_sparse_call *call = &pairing->call;
    pairing_work *work = &pairing->work;
    work->alpha = cto_sparse_take_scalar(call, alpha);
    work->beta = cto_sparse_take_scalar(call, beta);
    if (cto_sparse_check_matrix(call, &work->a) && cto_sparse_check_matrix(call, &work->b) &&
        cto_sparse_check_matrix(call, &work->c) && work->a.count && work->b.count && work->c.count)
        cto_sparse_launch(call, KERNEL_multiply_sparse, work->c.rows, work);
    return cto_sparse_end(call);
}

/* Each step is called twice, and first with no buffer. This answers that first call. */
static bool is_query(struct pairing *pairing, size_t *size, const void *buffer) {
    if (!buffer)
        cto_sparse_end_query(&pairing->call, size);
    return !buffer || pairing->call.status;
}

ctosparseStatus_t ctosparseSpGEMM_workEstimation(CTO_SPARSE_SPGEMM, size_t *size, void *buffer) {
    struct pairing pairing =
        begin_with_values(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm, plan);
    if (!is_query(&pairing, size, buffer))
        count_terms(&pairing, plan);
    return cto_sparse_end(&pairing.call);
}

ctosparseStatus_t ctosparseSpGEMM_estimateMemory(CTO_SPARSE_SPGEMM, float fraction, size_t *size,
                                                 void *buffer, size_t *compute_size) {
    struct pairing pairing =
        begin_with_values(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm, plan);
    cto_sparse_require(&pairing.call,
                       algorithm != CTOSPARSE_SPGEMM_ALG3 || (fraction > 0 && fraction <= 1));
    return cto_sparse_end_query(&pairing.call, buffer ? compute_size : size);
}

ctosparseStatus_t ctosparseSpGEMM_compute(CTO_SPARSE_SPGEMM, size_t *size, void *buffer) {
    struct pairing pairing =
        begin_with_values(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm, plan);
    if (!is_query(&pairing, size, buffer))
        find_pattern(&pairing, plan, c);
    return cto_sparse_end(&pairing.call);
}

ctosparseStatus_t ctosparseSpGEMM_copy(CTO_SPARSE_SPGEMM) {
    struct pairing pairing =
        begin_with_values(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm, plan);
    if (!pairing.call.status)
        write_pattern(&pairing, plan, c->view);
    return sum_terms(&pairing, alpha, beta);
}

ctosparseStatus_t ctosparseSpGEMMreuse_workEstimation(CTO_SPARSE_REUSE, size_t *size,
                                                      void *buffer) {
    struct pairing pairing = begin(handle, op_a, op_b, a, b, c, algorithm, plan);
    if (!is_query(&pairing, size, buffer))
        count_terms(&pairing, plan);
    return cto_sparse_end(&pairing.call);
}

ctosparseStatus_t ctosparseSpGEMMreuse_nnz(CTO_SPARSE_REUSE, size_t *size2, void *buffer2,
                                           size_t *size3, void *buffer3, size_t *size4,
                                           void *buffer4) {
    struct pairing pairing = begin(handle, op_a, op_b, a, b, c, algorithm, plan);
    is_query(&pairing, size3, buffer3);
    is_query(&pairing, size4, buffer4);
    if (!is_query(&pairing, size2, buffer2))
        find_pattern(&pairing, plan, c);
    return cto_sparse_end(&pairing.call);
}

ctosparseStatus_t ctosparseSpGEMMreuse_copy(CTO_SPARSE_REUSE, size_t *size, void *buffer) {
    struct pairing pairing = begin(handle, op_a, op_b, a, b, c, algorithm, plan);
    if (!is_query(&pairing, size, buffer))
        write_pattern(&pairing, plan, c->view);
    return cto_sparse_end(&pairing.call);
}

ctosparseStatus_t ctosparseSpGEMMreuse_compute(CTO_SPARSE_SPGEMM) {
    struct pairing pairing =
        begin_with_values(handle, op_a, op_b, alpha, a, b, beta, c, type, algorithm, plan);
    return sum_terms(&pairing, alpha, beta);
}
