/* Turns BLAS's arguments into operands, checking them on the way, and derives views of operands.
 *
 * Wrong sizes and modes fail the call at once. Bad memory is only noted in the operand, since BLAS
 * allows a null pointer for what is not read; the step that would use it fails the call. */
#ifndef CUTOVER_BLAS_OPERAND_H
#define CUTOVER_BLAS_OPERAND_H

#include "blas/call.h"

/* Where an operand is. */
struct cto_data {
    char name;
    const void *pointer;
    ctoDataType type;
    int64_t step;       /* the leading dimension, or a vector's increment */
    int64_t batch_step; /* in elements */
};

/* Data of the call's own type, with no batch step. */
#define CTO_DATA(call, name, pointer, step) \
    ((struct cto_data){name, pointer, (call)->type, step, 0})

/* A negative increment walks backwards from the end. Its column step is 0, so it also serves as the
 * matrix whose every column is the vector. */
cto_array cto_vector(struct cto_call *call, struct cto_data data, int64_t length);

cto_array cto_dense(struct cto_call *call, struct cto_data data, int64_t rows, int64_t columns);

/* op(A), where that has these rows and columns. */
cto_array cto_dense_as(struct cto_call *call, struct cto_data data, ctoblasOperation_t operation,
                       int64_t rows, int64_t columns);

cto_array cto_banded(struct cto_call *call, struct cto_data data, int64_t rows, int64_t columns,
                     int64_t below, int64_t above);

/* A square matrix of which one triangle is stored. */
struct cto_triangle {
    enum { CTO_IN_SQUARE, CTO_IN_BAND, CTO_IN_PACKED } storage;
    ctoblasFillMode_t fill;
    int64_t order;
    int64_t bandwidth; /* for CTO_IN_BAND */
};

cto_array cto_triangular(struct cto_call *call, struct cto_data data, struct cto_triangle triangle,
                         ctoblasDiagType_t diagonal);
cto_array cto_mirrored(struct cto_call *call, struct cto_data data, struct cto_triangle triangle,
                       enum cto_mirror mirror);

/* A dense matrix in scratch memory, for each batch, in the type that the call computes in. */
cto_array cto_temporary(struct cto_call *call, int64_t rows, int64_t columns);

/* An array of 32-bit integers on the device, `length` for each batch. */
cto_array cto_integers(struct cto_call *call, char name, const int *pointer, int64_t length);

/* Views. They touch no memory. */
cto_array cto_apply(struct cto_call *call, ctoblasOperation_t operation, cto_array array);
cto_array cto_transposed(cto_array array);
cto_array cto_conjugated(cto_array array);
cto_array cto_block_at(cto_array array, int64_t row, int64_t column);
cto_array cto_triangle_of(cto_array dense, ctoblasFillMode_t fill, ctoblasDiagType_t diagonal);
cto_array cto_identity(const struct cto_call *call);

/* Whether `side` is the right, after checking it. */
bool cto_is_right(struct cto_call *call, ctoblasSideMode_t side);

/* A scalar of the program, copied or referred to as the pointer mode says. */
cto_factor cto_scalar_of(struct cto_call *call, const void *pointer, ctoDataType type);
cto_factor cto_scalar(struct cto_call *call, const void *pointer);
cto_factor cto_real_scalar(struct cto_call *call, const void *pointer);
cto_factor cto_constant(const struct cto_call *call, float value);

/* The type of the real part of the call's values. */
ctoDataType cto_real_type(const struct cto_call *call);

#endif
