/* The steps of patterns.h. */
#include "libraries/sparse/patterns.h"

#include <cutover/algorithms.h>

/* Enough for the extent itself, since some routines are not told that indices start at 1. */
static int bits_for(long long extent) { return 64 - __builtin_clzll(extent | 1); }

int cto_sparse_column_bits(struct cto_sparse_call *call, const sparse_matrix *a) {
    cto_sparse_support(call, bits_for(a->rows) + bits_for(a->columns) < 64 && a->count <= INT32_MAX,
                       "sorting a matrix of this size");
    return bits_for(a->columns);
}

void cto_sparse_sort(struct cto_sparse_call *call, const listing_work *work, long long count,
                     int first_bit) {
    const struct ctoSortParams sort = {.keysIn = work->keys,
                                       .keysOut = work->keys,
                                       .valuesIn = work->order,
                                       .valuesOut = work->order,
                                       .count = count,
                                       .keySize = sizeof *work->keys,
                                       .valueSize = work->order ? sizeof *work->order : 0,
                                       .beginBit = first_bit,
                                       .endBit = work->column_bits + bits_for(work->a.rows)};
    size_t size = 0;
    if (!count || call->status || !cto_sparse_try(call, ctoSort(NULL, &size, &sort, call->stream)))
        return;
    void *storage = cto_sparse_scratch(call, 1, size + 1);
    if (storage)
        cto_sparse_try(call, ctoSort(storage, &size, &sort, call->stream));
}

void cto_sparse_sum_starts(struct cto_sparse_call *call, long long *starts, long long count) {
    if (call->status)
        return;
    cto_sparse_fill(call, starts + count, 0, sizeof *starts);
    size_t size = 0;
    ctoFold(NULL, &size, starts, starts, count + 1, CTO_R_64I, ctoFoldSum, ctoFoldExclusiveScan,
            call->stream);
    void *storage = cto_sparse_scratch(call, 1, size + 1);
    if (storage)
        cto_sparse_try(call, ctoFold(storage, &size, starts, starts, count + 1, CTO_R_64I,
                                     ctoFoldSum, ctoFoldExclusiveScan, call->stream));
}

void cto_sparse_write_pattern(struct cto_sparse_call *call, listing_work work) {
    const long long offsets = work.a.offsets.at ? work.a.rows + 1 : 0;
    cto_sparse_launch(call, KERNEL_write_pattern, offsets > work.a.count ? offsets : work.a.count,
                      &work);
}

void cto_sparse_permute(struct cto_sparse_call *call, sparse_array to, sparse_array from,
                        unsigned *order, long long count) {
    cto_sparse_launch(call, KERNEL_permute_values, count,
                      &(listing_work){.a.values = to, .x.values = from, .order = order});
}

void cto_sparse_regroup(struct cto_sparse_call *call, const sparse_matrix *from,
                        const sparse_matrix *to, unsigned *order) {
    const int held = call->scratch_count;
    listing_work work = {.a = *from, .column_bits = cto_sparse_column_bits(call, from)};
    work.keys = cto_sparse_scratch(call, from->count, sizeof *work.keys);
    work.order = order ? order : cto_sparse_scratch(call, from->count, sizeof *work.order);
    cto_sparse_launch(call, KERNEL_list_keys, from->count, &work);
    /* The sort is stable, and a transposed matrix is in the order of its columns already. */
    cto_sparse_sort(call, &work, from->count, from->is_transposed ? work.column_bits : 0);
    work.a = *to;
    cto_sparse_write_pattern(call, work);
    if (to->values.at)
        cto_sparse_permute(call, to->values, from->values, work.order, from->count);
    cto_sparse_release(call, held);
}

dense_matrix cto_sparse_pack_rows(struct cto_sparse_call *call, dense_matrix x) {
    product_work work = {.x = x, .y = x};
    work.y.values.at = cto_sparse_scratch(call, x.rows * x.columns, x.values.size);
    work.y.row_step = x.columns;
    work.y.column_step = 1;
    cto_sparse_launch(call, KERNEL_move_dense, x.rows * x.columns, &work);
    return work.y;
}
