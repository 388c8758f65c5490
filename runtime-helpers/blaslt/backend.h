// What a back end provides besides its paths: two passes over one matrix. Each takes a snapshot,
// whose B it ignores, and whose m, n and batch_count are at least 1.
#ifndef CUTOVER_BLASLT_BACKEND_H
#define CUTOVER_BLASLT_BACKEND_H

#include "blaslt/path.h"

// Finishes each element of D with the sum found in A, which is m by n. A has `splits` times as many
// batches as D, and those that are batch_count apart are added up, in order.
ctoError_t cto_backend_finish(const struct cto_device *device, const struct cto_matmul *pass,
                              int splits, ctoStream_t stream);

// Stores in D, which is one column, the sum of each row of A, which is m by k.
ctoError_t cto_backend_sum_rows(const struct cto_device *device, const struct cto_matmul *pass,
                                ctoStream_t stream);

#endif
