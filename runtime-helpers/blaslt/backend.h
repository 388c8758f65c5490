// What a back end provides besides its paths: chiefly two passes over one matrix. Each takes a
// snapshot, whose B it ignores, and whose m, n and batch_count are at least 1.
#ifndef CUTOVER_BLASLT_BACKEND_H
#define CUTOVER_BLASLT_BACKEND_H

#include "blaslt/path.h"

// Finishes each element of D, taking for its sum the element of A, which is m by n, or else zero.
ctoError_t cto_backend_transform(const struct cto_device *device, const struct cto_matmul *pass,
                                 bool reads_a, ctoStream_t stream);

// Stores in D, which is one column, the sum of each row of A, which is m by k.
ctoError_t cto_backend_sum_rows(const struct cto_device *device, const struct cto_matmul *pass,
                                ctoStream_t stream);

// The order that this device's kernels read weights in best.
enum cto_order cto_backend_packed_order(const struct cto_device *device);

#endif
