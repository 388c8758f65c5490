/* One call of the library: its checks, its scratch memory and its launches.
 *
 * A call keeps its first failure, after which no step does anything. So a routine reads straight
 * through, and tests the status only before it uses a result on the host. Every step follows the
 * handle's stream, and all but cto_sparse_read can be captured. */
#ifndef CUTOVER_LIBRARIES_SPARSE_CALL_H
#define CUTOVER_LIBRARIES_SPARSE_CALL_H

#include "libraries/sparse/descriptors.h"
#include "libraries/sparse/kernels.h"

/* A routine that needs no buffer asks for this much, since programs take a null one for a query. */
enum { CTO_SPARSE_LEAST_BUFFER = 256, CTO_SPARSE_MOST_SCRATCH = 12 };

struct cto_sparse_call {
    ctosparseStatus_t status;
    ctoStream_t stream;
    bool is_cpu, has_device_scalars;
    ctoDataType type; /* in which typed kernels compute */
    int batches;      /* that each launch covers */
    void *scratch[CTO_SPARSE_MOST_SCRATCH];
    int scratch_count;
};

struct cto_sparse_call cto_sparse_begin(ctosparseHandle_t handle, ctoDataType type);
ctosparseStatus_t cto_sparse_end(struct cto_sparse_call *call);
/* The same for a call that only asks for the size of a buffer, and needs none. */
ctosparseStatus_t cto_sparse_end_query(struct cto_sparse_call *call, size_t *size);

/* These give whether the call is still sound. The second fails with INVALID_VALUE. */
static inline bool cto_sparse_expect(struct cto_sparse_call *call, bool holds,
                                     ctosparseStatus_t otherwise) {
    if (!holds && !call->status)
        call->status = otherwise;
    return holds && !call->status;
}
static inline bool cto_sparse_require(struct cto_sparse_call *call, bool holds) {
    return cto_sparse_expect(call, holds, CTOSPARSE_STATUS_INVALID_VALUE);
}
bool cto_sparse_try(struct cto_sparse_call *call, ctoError_t error);
/* Fails with NOT_SUPPORTED, and says that `what` is not. */
bool cto_sparse_support(struct cto_sparse_call *call, bool holds, const char *what);

bool cto_sparse_check_operation(struct cto_sparse_call *call, ctosparseOperation_t op,
                                ctoDataType type);

/* Each array must be in device memory, for the whole batch. */
bool cto_sparse_check_array(struct cto_sparse_call *call, sparse_array array, long long length);
bool cto_sparse_check_matrix(struct cto_sparse_call *call, const sparse_matrix *a);
bool cto_sparse_check_dense(struct cto_sparse_call *call, const dense_matrix *x);

/* Notes how an array of the type is read, or also written, by the call's typed kernels. */
void cto_sparse_take_input(struct cto_sparse_call *call, sparse_array *array, ctoDataType type);
void cto_sparse_take_output(struct cto_sparse_call *call, sparse_array *array, ctoDataType type);
sparse_scalar cto_sparse_take_scalar(struct cto_sparse_call *call, const void *scalar);

/* It lasts until the call ends. */
void *cto_sparse_scratch(struct cto_sparse_call *call, long long count, size_t size);
/* Gives back what was taken since `scratch_count` had that value. */
void cto_sparse_release(struct cto_sparse_call *call, int count);

void cto_sparse_launch(struct cto_sparse_call *call, enum cto_sparse_kernel kernel,
                       long long threads, void *work);
/* The same with blocks of a given size. */
void cto_sparse_launch_blocks(struct cto_sparse_call *call, enum cto_sparse_kernel kernel,
                              long long threads, int block, void *work);

void cto_sparse_copy(struct cto_sparse_call *call, void *to, const void *from, size_t size);
void cto_sparse_fill(struct cto_sparse_call *call, void *to, int byte, size_t size);
/* Copies to the host, and waits. */
bool cto_sparse_read(struct cto_sparse_call *call, void *to, const void *from, size_t size);

#endif
