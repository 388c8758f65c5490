/* The order in which the rows of a triangle can be solved. It is found on the host. */
#ifndef CUTOVER_LIBRARIES_SPARSE_LEVELS_H
#define CUTOVER_LIBRARIES_SPARSE_LEVELS_H

#include "libraries/sparse/call.h"

struct cto_sparse_levels {
    int count;
    int *starts;          /* on the host; whoever has the levels frees it */
    const int *on_device; /* the rows, and then the starts */
    int rows;
    int first_missing_pivot; /* or INT_MAX */
};

static inline size_t cto_sparse_levels_size(long long rows) { return (2 * rows + 1) * sizeof(int); }

/* `a` is in CSR with 32-bit indices, and `memory` is the device's. It waits for the stream. */
void cto_sparse_find_levels(struct cto_sparse_call *call, const sparse_matrix *a, bool is_upper,
                            int *memory, struct cto_sparse_levels *levels);

/* Takes the step of `work` for every row, and every column of its y. */
void cto_sparse_sweep(struct cto_sparse_call *call, const struct cto_sparse_levels *levels,
                      sweep_work work);

#endif
