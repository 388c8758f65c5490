/* The steps of call.h, over the runtime's API. */
#include "libraries/sparse/call.h"

#include "core/device.h"
#include "core/log.h"
#include "core/memory.h"
#include "core/scratch.h"
#include "graphs/capture.h"

#include <cutover/launch.h>
#include <string.h>

struct cto_sparse_call cto_sparse_begin(ctosparseHandle_t handle, ctoDataType type) {
    struct cto_sparse_call call = {.type = type, .batches = 1};
    const struct cto_device *device;
    if (cto_sparse_require(&call, handle) && cto_sparse_try(&call, cto_device_get(&device))) {
        call.stream = handle->stream;
        call.has_device_scalars = handle->pointer_mode == CTOSPARSE_POINTER_MODE_DEVICE;
        call.is_cpu = handle->is_cpu;
        cto_sparse_support(&call, device->memory_mode != CTO_MEMORY_BUFFER,
                           "a device without shared virtual memory");
    }
    return call;
}

ctosparseStatus_t cto_sparse_end(struct cto_sparse_call *call) {
    cto_sparse_release(call, 0);
    return call->status;
}

ctosparseStatus_t cto_sparse_end_query(struct cto_sparse_call *call, size_t *size) {
    if (cto_sparse_require(call, size))
        *size = CTO_SPARSE_LEAST_BUFFER;
    return cto_sparse_end(call);
}

bool cto_sparse_try(struct cto_sparse_call *call, ctoError_t error) {
    return cto_sparse_expect(call, error == ctoSuccess,
                             error == ctoErrorMemoryAllocation ? CTOSPARSE_STATUS_ALLOC_FAILED
                                                               : CTOSPARSE_STATUS_EXECUTION_FAILED);
}

bool cto_sparse_support(struct cto_sparse_call *call, bool holds, const char *what) {
    if (!holds && !call->status)
        cto_report("cuSPARSE: %s is not supported", what);
    return cto_sparse_expect(call, holds, CTOSPARSE_STATUS_NOT_SUPPORTED);
}

bool cto_sparse_check_operation(struct cto_sparse_call *call, ctosparseOperation_t op,
                                ctoDataType type) {
    return cto_sparse_require(
        call, (unsigned)op <= CTOSPARSE_OPERATION_TRANSPOSE ||
                  (op == CTOSPARSE_OPERATION_CONJUGATE_TRANSPOSE && cto_sparse_is_complex(type)));
}

bool cto_sparse_check_array(struct cto_sparse_call *call, sparse_array array, long long length) {
    if (call->status || !length || !array.size)
        return !call->status;
    const size_t size =
        (size_t)length * array.size + (size_t)(call->batches - 1) * array.batch_bytes;
    const bool is_usable =
        array.at && length < INT64_MAX / 32 && cto_memory_is_usable(array.at, size);
    if (!is_usable)
        cto_report("cuSPARSE: an array is not device memory, or is smaller than the call says");
    return cto_sparse_require(call, is_usable);
}

bool cto_sparse_check_matrix(struct cto_sparse_call *call, const sparse_matrix *a) {
    return cto_sparse_support(call, a->minors.size != sizeof(short), "a 16-bit index") &&
           cto_sparse_check_array(call, a->offsets,
                                  a->count || a->offsets.at ? cto_sparse_lines(a) + 1 : 0) &&
           cto_sparse_check_array(call, a->majors, a->count) &&
           cto_sparse_check_array(call, a->minors, a->count) &&
           cto_sparse_check_array(call, a->values, a->count);
}

bool cto_sparse_check_dense(struct cto_sparse_call *call, const dense_matrix *x) {
    const long long last = (x->rows - 1) * x->row_step + (x->columns - 1) * x->column_step;
    return cto_sparse_check_array(call, x->values, x->rows && x->columns ? last + 1 : 0);
}

/* -1 unless typed kernels compute in the type. */
static int precision_of(ctoDataType type) {
    return type == CTO_R_32F   ? 0
           : type == CTO_R_64F ? 1
           : type == CTO_C_32F ? 2
           : type == CTO_C_64F ? 3
                               : -1;
}

static const struct mixture {
    ctoDataType computed, stored;
    int storage;
    bool is_writable;
} mixtures[] = {
    {CTO_R_32F, CTO_R_16F, STORED_AS_HALF, true},  {CTO_R_32F, CTO_R_16BF, STORED_AS_BFLOAT, true},
    {CTO_R_32F, CTO_R_8I, STORED_AS_BYTE, false},  {CTO_R_64F, CTO_R_32F, STORED_AS_FLOAT, false},
    {CTO_C_32F, CTO_R_32F, STORED_AS_REAL, false}, {CTO_C_64F, CTO_R_64F, STORED_AS_REAL, false},
};

static void take(struct cto_sparse_call *call, sparse_array *array, ctoDataType type, bool writes) {
    for (const struct mixture *each = mixtures;
         each < mixtures + sizeof mixtures / sizeof *mixtures; each++)
        if (each->computed == call->type && each->stored == type && (each->is_writable || !writes))
            array->storage = each->storage;
    cto_sparse_support(call,
                       precision_of(call->type) >= 0 &&
                           (type == call->type || array->storage != STORED_AS_COMPUTED),
                       "this mixture of types");
}

void cto_sparse_take_input(struct cto_sparse_call *call, sparse_array *array, ctoDataType type) {
    take(call, array, type, false);
}

void cto_sparse_take_output(struct cto_sparse_call *call, sparse_array *array, ctoDataType type) {
    take(call, array, type, true);
}

sparse_scalar cto_sparse_take_scalar(struct cto_sparse_call *call, const void *scalar) {
    const int size = cto_sparse_size_of(call->type);
    sparse_scalar result = {0};
    if (!cto_sparse_require(call, scalar))
        return result;
    if (!call->has_device_scalars)
        memcpy(result.bits, scalar, size);
    else if (cto_sparse_check_array(call, cto_sparse_array(scalar, size), 1))
        result.at = scalar;
    return result;
}

void *cto_sparse_scratch(struct cto_sparse_call *call, long long count, size_t size) {
    void *memory = NULL;
    if (!count || !cto_sparse_expect(call,
                                     call->scratch_count < CTO_SPARSE_MOST_SCRATCH &&
                                         (size_t)count <= PTRDIFF_MAX / size,
                                     CTOSPARSE_STATUS_ALLOC_FAILED))
        return NULL;
    if (cto_is_capturing(call->stream))
        cto_sparse_try(call, cto_capture_scratch(call->stream, count * size, &memory));
    else if (cto_sparse_try(call, cto_scratch_acquire(call->stream, count * size, &memory)))
        call->scratch[call->scratch_count++] = memory;
    return memory;
}

void cto_sparse_release(struct cto_sparse_call *call, int count) {
    while (call->scratch_count > count)
        cto_scratch_release(call->stream, call->scratch[--call->scratch_count]);
}

void cto_sparse_launch_blocks(struct cto_sparse_call *call, enum cto_sparse_kernel kernel,
                              long long threads, int block, void *work) {
    const long long blocks = (threads + block - 1) / block;
    if (!blocks || !cto_sparse_support(call, blocks <= INT32_MAX, "a matrix of this size"))
        return;
    const int precision = precision_of(call->type);
    void (*stub)(void) = cto_sparse_stubs[kernel][precision < 0 ? 0 : precision];
    cto_sparse_try(call, ctoLaunchKernel((const void *)stub, (dim3){blocks, call->batches, 1},
                                         (dim3){block, 1, 1}, (void *[]){&threads, work}, 0,
                                         call->stream));
}

void cto_sparse_launch(struct cto_sparse_call *call, enum cto_sparse_kernel kernel,
                       long long threads, void *work) {
    cto_sparse_launch_blocks(call, kernel, threads, SPARSE_BLOCK, work);
}

void cto_sparse_copy(struct cto_sparse_call *call, void *to, const void *from, size_t size) {
    if (size && !call->status)
        cto_sparse_try(call, ctoMemcpyAsync(to, from, size, ctoMemcpyDefault, call->stream));
}

void cto_sparse_fill(struct cto_sparse_call *call, void *to, int byte, size_t size) {
    if (size && !call->status)
        cto_sparse_try(call, ctoMemsetAsync(to, byte, size, call->stream));
}

bool cto_sparse_read(struct cto_sparse_call *call, void *to, const void *from, size_t size) {
    if (!call->status)
        cto_sparse_try(call, cto_capture_refuse(call->stream, "a call of cuSPARSE that waits"));
    cto_sparse_copy(call, to, from, size);
    return !call->status && cto_sparse_try(call, ctoStreamSynchronize(call->stream));
}
