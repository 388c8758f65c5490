// A batch of test matrices in any order, with its layout. Everything between its elements is
// canary.
#ifndef TESTS_BLASLT_MATRIX_H
#define TESTS_BLASLT_MATRIX_H

#include "array.h"

struct shape {
    ctoDataType type;
    ctoblasLtOrder_t order;
    int rows, columns, batch_count; // as stored
    int padding, offset;            // elements added to the strides, and before the first element
    bool planar, pointer_array;
    bool broadcast, repeats_column; // a batch stride of 0, and a leading dimension of 0
};

struct matrix {
    struct shape shape;
    int64_t ld, stride;
    struct array array;
    ctoblasLtMatrixLayoutOpaque_t layout;
    void *pointers; // on the device, for a pointer array
};

#define SET_LAYOUT(layout, name, type, value)                                                      \
    MUST(ctoblasLtMatrixLayoutSetAttribute(layout, CTOBLASLT_MATRIX_LAYOUT_##name, &(type){value}, \
                                           sizeof(type)))
#define SET_MATMUL(descriptor, name, type, value)                                                  \
    MUST(ctoblasLtMatmulDescSetAttribute(descriptor, CTOBLASLT_MATMUL_DESC_##name, &(type){value}, \
                                         sizeof(type)))

static inline int round_up(int x, int step) { return (x + step - 1) / step * step; }

// A tiled order, as a shuffle of the bits of the row and column within a tile.
static inline size_t matrix_index(const struct matrix *matrix, int batch, size_t row,
                                  size_t column) {
    size_t start = batch * matrix->stride, group = start + (column >> 5) * matrix->ld;
    switch (matrix->shape.order) {
    case CTOBLASLT_ORDER_COL: return start + column * matrix->ld + row;
    case CTOBLASLT_ORDER_ROW: return start + row * matrix->ld + column;
    case CTOBLASLT_ORDER_COL32: return group + (row << 5 | (column & 31));
    case CTOBLASLT_ORDER_COL4_4R2_8C:
        return group + (row >> 3 << 8 | (row & 1) << 7 | (column & 28) << 2 | (row & 6) << 1 |
                        (column & 3));
    default:
        return group +
               (row >> 5 << 10 | (row & 6) << 7 | (row & 24) << 3 | (row & 1) << 5 | (column & 31));
    }
}

// The index of an element of op(matrix).
static inline size_t operand_index(const struct matrix *matrix, ctoblasOperation_t operation,
                                   int batch, int row, int column) {
    return operation == CTOBLAS_OP_N ? matrix_index(matrix, batch, row, column)
                                     : matrix_index(matrix, batch, column, row);
}

static inline double complex operand_get(const struct matrix *matrix, ctoblasOperation_t operation,
                                         int batch, int row, int column) {
    double complex x =
        array_get(&matrix->array, operand_index(matrix, operation, batch, row, column));
    return operation == CTOBLAS_OP_C ? conj(x) : x;
}

static inline void matrix_describe(struct matrix *matrix) {
    const struct shape *shape = &matrix->shape;
    MUST(ctoblasLtMatrixLayoutInit(&matrix->layout, shape->type, shape->rows, shape->columns,
                                   matrix->ld));
    SET_LAYOUT(&matrix->layout, ORDER, int32_t, shape->order);
    SET_LAYOUT(&matrix->layout, BATCH_COUNT, int32_t, shape->batch_count);
    if (shape->planar)
        SET_LAYOUT(&matrix->layout, PLANE_OFFSET, int64_t, matrix->array.imaginary_offset);
    if (!shape->pointer_array) {
        SET_LAYOUT(&matrix->layout, STRIDED_BATCH_OFFSET, int64_t, matrix->stride);
        return;
    }
    SET_LAYOUT(&matrix->layout, BATCH_MODE, int32_t, CTOBLASLT_BATCH_MODE_POINTER_ARRAY);
    MUST(ctoMalloc(&matrix->pointers, shape->batch_count * sizeof(void *)));
    for (int batch = 0; batch < shape->batch_count; batch++) {
        void *pointer = array_pointer(&matrix->array, batch * matrix->stride);
        MUST(ctoMemcpy((void **)matrix->pointers + batch, &pointer, sizeof pointer,
                       ctoMemcpyHostToDevice));
    }
}

static inline struct matrix matrix_create(struct shape shape) {
    const int least_lds[] = {shape.rows, shape.columns, 32 * shape.rows,
                             32 * round_up(shape.rows, 8), 32 * round_up(shape.rows, 32)};
    int lines = shape.order == CTOBLASLT_ORDER_COL   ? shape.columns
                : shape.order == CTOBLASLT_ORDER_ROW ? shape.rows
                                                     : (shape.columns + 31) / 32;
    struct matrix matrix = {.shape = shape, .ld = least_lds[shape.order] + shape.padding};
    size_t count = matrix.ld * lines + shape.padding;
    matrix.ld = shape.repeats_column ? 0 : matrix.ld;
    matrix.stride = shape.broadcast ? 0 : (int64_t)count;
    matrix.array = array_create(shape.type, count * shape.batch_count, shape.offset, shape.planar);
    matrix_describe(&matrix);
    return matrix;
}

static inline void matrix_randomize(const struct matrix *matrix) {
    for (int batch = 0; batch < matrix->shape.batch_count; batch++)
        for (int column = 0; column < matrix->shape.columns; column++)
            for (int row = 0; row < matrix->shape.rows; row++)
                array_randomize(&matrix->array, matrix_index(matrix, batch, row, column));
}

// What a call is given for it.
static inline void *matrix_pointer(const struct matrix *matrix) {
    return matrix->pointers ? matrix->pointers : array_pointer(&matrix->array, 0);
}

static inline void matrix_destroy(struct matrix *matrix) {
    array_destroy(&matrix->array);
    MUST(ctoFree(matrix->pointers));
}

// Packs a copy of the matrix on the device. Fills `layout`; the caller frees the copy.
static inline void *matrix_pack(ctoblasLtHandle_t handle, struct matrix *matrix,
                                ctoblasLtMatrixLayout_t layout) {
    const struct shape *shape = &matrix->shape;
    size_t size;
    MUST(ctoblasLtMatrixLayoutInit(layout, shape->type, shape->rows, shape->columns, 0));
    SET_LAYOUT(layout, ORDER, int32_t, CTOBLASLT_ORDER_PACKED);
    MUST(ctoblasLtMatrixLayoutGetSize(layout, &size));
    SET_LAYOUT(layout, STRIDED_BATCH_OFFSET, int64_t,
               round_up((int)size, 256) / matrix->array.step);
    SET_LAYOUT(layout, BATCH_COUNT, int32_t, shape->batch_count);
    MUST(ctoblasLtMatrixLayoutGetSize(layout, &size));

    void *packed;
    ctoblasLtMatrixTransformDescOpaque_t copy;
    MUST(ctoMalloc(&packed, size));
    MUST(ctoMemset(packed, 0xff, size));
    MUST(ctoblasLtMatrixTransformDescInit(&copy, CTO_R_32F));
    MUST(ctoblasLtMatrixTransform(handle, &copy, &(float){1}, matrix_pointer(matrix),
                                  &matrix->layout, &(float){0}, NULL, NULL, packed, layout, NULL));
    return packed;
}

#endif
