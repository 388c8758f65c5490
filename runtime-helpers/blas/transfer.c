/* The Set and Get calls, which are pitched copies. The addresses tell the direction. */
#include "core/copy.h"
#include "core/stream.h"

#include <cutover/blas.h>

static ctoblasStatus_t transfer(int64_t rows, int64_t columns, int64_t element_size,
                                const void *source, int64_t source_step, void *target,
                                int64_t target_step, ctoStream_t stream, bool waits) {
    size_t width, source_pitch, target_pitch;
    if (rows < 0 || columns < 0 || element_size <= 0 || source_step <= 0 || target_step <= 0 ||
        __builtin_mul_overflow(rows, element_size, &width) ||
        __builtin_mul_overflow(source_step, element_size, &source_pitch) ||
        __builtin_mul_overflow(target_step, element_size, &target_pitch))
        return CTOBLAS_STATUS_INVALID_VALUE;
    if (columns == 1)
        source_pitch = target_pitch = width;
    ctoError_t error =
        cto_copy_rows(stream, target, target_pitch, source, source_pitch, width, columns);
    if (error == ctoSuccess && waits)
        error = cto_stream_synchronize(stream);
    return error == ctoSuccess ? CTOBLAS_STATUS_SUCCESS : CTOBLAS_STATUS_MAPPING_ERROR;
}

#define ENTRY(name, parameters, size_type, ...) \
    CTO_PROTOTYPE(name, parameters, CTO_TYPES_ANY, size_type) { return transfer(__VA_ARGS__); }

#define DEFINE_SET_AND_GET(what, parameters, ...)                  \
    ENTRY(ctoblasSet##what, parameters, int, __VA_ARGS__)          \
    ENTRY(ctoblasGet##what, parameters, int, __VA_ARGS__)          \
    ENTRY(ctoblasSet##what##_64, parameters, int64_t, __VA_ARGS__) \
    ENTRY(ctoblasGet##what##_64, parameters, int64_t, __VA_ARGS__)

DEFINE_SET_AND_GET(Vector, CTO_BLAS_VECTOR_COPY, 1, n, elemSize, x, incx, y, incy, NULL, true)
DEFINE_SET_AND_GET(VectorAsync, CTO_BLAS_VECTOR_COPY_ASYNC, 1, n, elemSize, x, incx, y, incy,
                   stream, false)
DEFINE_SET_AND_GET(Matrix, CTO_BLAS_MATRIX_COPY, rows, cols, elemSize, A, lda, B, ldb, NULL, true)
DEFINE_SET_AND_GET(MatrixAsync, CTO_BLAS_MATRIX_COPY_ASYNC, rows, cols, elemSize, A, lda, B, ldb,
                   stream, false)
