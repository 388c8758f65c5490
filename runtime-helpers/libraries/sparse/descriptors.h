/* What the handle and the descriptors hold. A vector is a matrix: a sparse one has one row, and a
 * dense one has one column. */
#ifndef CUTOVER_LIBRARIES_SPARSE_DESCRIPTORS_H
#define CUTOVER_LIBRARIES_SPARSE_DESCRIPTORS_H

#include "libraries/sparse/cuda/work.h"

#include <cutover/sparse.h>
#include <stdbool.h>

struct ctosparseContext {
    ctoStream_t stream;
    ctosparsePointerMode_t pointer_mode;
    bool is_cpu; /* which chooses among the kernels */
};

struct ctosparseMatDescr {
    ctosparseMatrixType_t type;
    ctosparseFillMode_t fill;
    ctosparseDiagType_t diagonal;
    ctosparseIndexBase_t base;
};

struct ctosparseSpMatDescr {
    sparse_matrix view;
    ctoDataType type;
    int batches;
    ctosparseFormat_t format;
    int attributes[2];
};

struct ctosparseDnMatDescr {
    dense_matrix view;
    ctoDataType type;
    int batches;
    ctosparseOrder_t order;
};

struct ctosparseSpVecDescr {
    struct ctosparseSpMatDescr matrix;
};

struct ctosparseDnVecDescr {
    struct ctosparseDnMatDescr matrix;
};

static inline ctosparseStatus_t cto_sparse_check(bool is_valid) {
    return is_valid ? CTOSPARSE_STATUS_SUCCESS : CTOSPARSE_STATUS_INVALID_VALUE;
}

/* Stores a new object of zeros in the pointer at `place`. */
ctosparseStatus_t cto_sparse_create(void *place, size_t size);
ctosparseStatus_t cto_sparse_destroy(const void *object);

/* 0 for a type that no descriptor takes. */
int cto_sparse_size_of(ctoDataType type);
bool cto_sparse_is_complex(ctoDataType type);

static inline sparse_array cto_sparse_array(const void *at, size_t size) {
    return (sparse_array){.at = (char *)at, .size = (int)size};
}

static inline long long cto_sparse_lines(const sparse_matrix *a) {
    return a->is_transposed ? a->columns : a->rows;
}

/* Views of the same memory. */
sparse_matrix cto_sparse_apply(ctosparseOperation_t op, sparse_matrix a);
dense_matrix cto_sparse_apply_dense(ctosparseOperation_t op, dense_matrix x);

#endif
