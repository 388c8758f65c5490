/* Rearranging the entries of a matrix on the device, by way of sorted keys. */
#ifndef CUTOVER_LIBRARIES_SPARSE_PATTERNS_H
#define CUTOVER_LIBRARIES_SPARSE_PATTERNS_H

#include "libraries/sparse/call.h"

/* The bits that a key needs for the columns of `a`. */
int cto_sparse_column_bits(struct cto_sparse_call *call, const sparse_matrix *a);

/* Sorts the keys of `work`, from a bit on, and with them its order if it has one. */
void cto_sparse_sort(struct cto_sparse_call *call, const listing_work *work, long long count,
                     int first_bit);

/* Replaces the first `count` numbers by the sums of those before, and stores the total after them.
 */
void cto_sparse_sum_starts(struct cto_sparse_call *call, long long *starts, long long count);

/* Fills those arrays of indices of `work.a` that are there, from its keys. */
void cto_sparse_write_pattern(struct cto_sparse_call *call, listing_work work);

/* Fills those arrays of `to` that are there with the entries of `from`, by rows and then columns.
 * They may share their indices. `order`, or NULL, gets the place that each entry had. */
void cto_sparse_regroup(struct cto_sparse_call *call, const sparse_matrix *from,
                        const sparse_matrix *to, unsigned *order);

void cto_sparse_permute(struct cto_sparse_call *call, sparse_array to, sparse_array from,
                        unsigned *order, long long count);

/* Gives a copy by rows, in scratch memory. */
dense_matrix cto_sparse_pack_rows(struct cto_sparse_call *call, dense_matrix x);

#endif
