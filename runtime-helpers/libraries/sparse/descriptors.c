/* Making, reading and changing the descriptors of matrices and vectors. Their arrays may be missing
 * until a routine needs them. */
#include "libraries/sparse/descriptors.h"

#include <string.h>

int cto_sparse_size_of(ctoDataType type) {
    static const int sizes[] = {[CTO_R_8I] = 1,  [CTO_R_16F] = 2, [CTO_R_16BF] = 2, [CTO_R_32I] = 4,
                                [CTO_R_32F] = 4, [CTO_C_16F] = 4, [CTO_C_16BF] = 4, [CTO_R_64F] = 8,
                                [CTO_C_32F] = 8, [CTO_C_64F] = 16};
    return (size_t)type < sizeof sizes / sizeof *sizes ? sizes[type] : 0;
}

bool cto_sparse_is_complex(ctoDataType type) {
    return type == CTO_C_16F || type == CTO_C_16BF || type == CTO_C_32F || type == CTO_C_64F;
}

sparse_matrix cto_sparse_apply(ctosparseOperation_t op, sparse_matrix a) {
    if (op == CTOSPARSE_OPERATION_NON_TRANSPOSE)
        return a;
    sparse_matrix result = a;
    result.rows = a.columns;
    result.columns = a.rows;
    result.is_conjugate = op == CTOSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
    if (a.majors.size) {
        result.majors = a.minors;
        result.minors = a.majors;
    } else {
        result.is_transposed = !a.is_transposed;
    }
    return result;
}

dense_matrix cto_sparse_apply_dense(ctosparseOperation_t op, dense_matrix x) {
    return op == CTOSPARSE_OPERATION_NON_TRANSPOSE
               ? x
               : (dense_matrix){x.values,   x.columns,
                                x.rows,     x.column_step,
                                x.row_step, op == CTOSPARSE_OPERATION_CONJUGATE_TRANSPOSE};
}

static bool is_aligned(const void *at, int size) { return !size || (uintptr_t)at % size == 0; }

static bool give(bool is_there, void *place, const void *value, size_t size) {
    if (is_there && place)
        memcpy(place, value, size);
    return is_there && place;
}

/* Stores a value that is read from `object`, unless either pointer is null. */
#define GIVE(object, place, ...)    \
    give((object), (void *)(place), \
         (const void *)&(__typeof__(*(place))){(object) ? (__VA_ARGS__) : 0}, sizeof *(place))

static ctosparseStatus_t create_copy(void *place, const void *object, size_t size) {
    void *copy = NULL;
    const ctosparseStatus_t status = cto_sparse_create(place ? (void *)&copy : NULL, size);
    if (give(copy, copy, object, size))
        give(true, place, (void *)&copy, sizeof copy);
    return status;
}

/* The first array has the offsets or the rows. */
static sparse_array *first_array(ctosparseConstSpMatDescr_t a) {
    return (sparse_array *)(a->format == CTOSPARSE_FORMAT_COO ? &a->view.majors : &a->view.offsets);
}

static bool set_arrays(ctosparseSpMatDescr_t a, ctosparseFormat_t format, const void *first,
                       const void *indices, const void *values) {
    if (!a || a->format != format || !is_aligned(first, a->view.minors.size) ||
        !is_aligned(indices, a->view.minors.size) || !is_aligned(values, a->view.values.size))
        return false;
    first_array(a)->at = (char *)first;
    a->view.minors.at = (char *)indices;
    a->view.values.at = (char *)values;
    return true;
}

/* With no format it is a vector. */
static ctosparseStatus_t create_sparse(void *place, ctosparseFormat_t format,
                                       CTO_SPARSE_COMPRESSED(const void, )) {
    int64_t area;
    if (index_type < CTOSPARSE_INDEX_16U || index_type > CTOSPARSE_INDEX_64I ||
        offset_type < CTOSPARSE_INDEX_16U || offset_type > CTOSPARSE_INDEX_64I ||
        (unsigned)base > CTOSPARSE_INDEX_BASE_ONE || !cto_sparse_size_of(type) || rows < 0 ||
        columns < 0 || count < 0 || __builtin_mul_overflow(rows, columns, &area) || count > area)
        return CTOSPARSE_STATUS_INVALID_VALUE;
    if (offset_type != index_type)
        return CTOSPARSE_STATUS_NOT_SUPPORTED;
    const int64_t most = (index_type == CTOSPARSE_INDEX_64I ? INT64_MAX : INT32_MAX) - base;
    struct ctosparseSpMatDescr a = {.view = {.minors.size = 1 << index_type,
                                             .values.size = cto_sparse_size_of(type),
                                             .rows = rows,
                                             .columns = columns,
                                             .count = count,
                                             .base = base,
                                             .is_transposed = format == CTOSPARSE_FORMAT_CSC},
                                    .type = type,
                                    .batches = 1,
                                    .format = format};
    first_array(&a)->size = format ? a.view.minors.size : 0;
    if (rows > most || columns > most || count > most ||
        !set_arrays(&a, format, offsets, indices, values))
        return CTOSPARSE_STATUS_INVALID_VALUE;
    return create_copy(place, &a, sizeof a);
}

static ctosparseStatus_t get_sparse(ctosparseConstSpMatDescr_t a, ctosparseFormat_t format,
                                    CTO_SPARSE_COMPRESSED(const void, *)) {
    if (!a || a->format != format)
        return CTOSPARSE_STATUS_INVALID_VALUE;
    const ctosparseIndexType_t indices_are =
        (ctosparseIndexType_t)__builtin_ctz(a->view.minors.size);
    return cto_sparse_check(GIVE(a, rows, a->view.rows) && GIVE(a, columns, a->view.columns) &&
                            GIVE(a, count, a->view.count) && GIVE(a, offsets, first_array(a)->at) &&
                            GIVE(a, indices, a->view.minors.at) &&
                            GIVE(a, values, a->view.values.at) &&
                            GIVE(a, offset_type, indices_are) && GIVE(a, index_type, indices_are) &&
                            GIVE(a, base, a->view.base) && GIVE(a, type, a->type));
}

static ctosparseStatus_t create_dense(void *place, CTO_SPARSE_DENSE(const void, )) {
    const bool by_rows = order == CTOSPARSE_ORDER_ROW;
    const int size = cto_sparse_size_of(type);
    int64_t area;
    if ((!by_rows && order != CTOSPARSE_ORDER_COL) || rows < 0 || columns < 0 ||
        step < (by_rows ? columns : rows) ||
        __builtin_mul_overflow(step, by_rows ? rows : columns, &area) || !size ||
        !is_aligned(values, size))
        return CTOSPARSE_STATUS_INVALID_VALUE;
    const struct ctosparseDnMatDescr x = {{cto_sparse_array(values, size), rows, columns,
                                           by_rows ? step : 1, by_rows ? 1 : step, false},
                                          type,
                                          1,
                                          order};
    return create_copy(place, &x, sizeof x);
}

static ctosparseStatus_t set_values(sparse_array *array, void *values) {
    if (!array || !is_aligned(values, array->size))
        return CTOSPARSE_STATUS_INVALID_VALUE;
    array->at = values;
    return CTOSPARSE_STATUS_SUCCESS;
}

/* Each of these exists with `Const` and without. NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE_COMPRESSED(Const, V, Name, format)                                                 \
    ctosparseStatus_t ctosparseCreate##Const##Name(ctosparse##Const##SpMatDescr_t *a,             \
                                                   CTO_SPARSE_COMPRESSED(V, )) {                  \
        return create_sparse((void *)a, format, rows, columns, count, offsets, indices, values,   \
                             offset_type, index_type, base, type);                                \
    }                                                                                             \
    ctosparseStatus_t ctosparse##Const##Name##Get(ctosparse##Const##SpMatDescr_t a,               \
                                                  CTO_SPARSE_COMPRESSED(V, *)) {                  \
        return get_sparse(a, format, rows, columns, count, (const void **)offsets,                \
                          (const void **)indices, (const void **)values, offset_type, index_type, \
                          base, type);                                                            \
    }

#define DEFINE_VALUES(Const, V, Kind, name, array)                                            \
    ctosparseStatus_t ctosparse##Const##Kind##GetValues(ctosparse##Const##Kind##Descr_t name, \
                                                        V **values) {                         \
        return cto_sparse_check(GIVE(name, values, name->array.at));                          \
    }

#define DEFINE_ALL(Const, V)                                                                      \
    DEFINE_COMPRESSED(Const, V, Csr, CTOSPARSE_FORMAT_CSR)                                        \
    DEFINE_COMPRESSED(Const, V, Csc, CTOSPARSE_FORMAT_CSC)                                        \
    DEFINE_VALUES(Const, V, SpMat, a, view.values)                                                \
    DEFINE_VALUES(Const, V, DnMat, x, view.values)                                                \
    DEFINE_VALUES(Const, V, SpVec, x, matrix.view.values)                                         \
    DEFINE_VALUES(Const, V, DnVec, x, matrix.view.values)                                         \
    ctosparseStatus_t ctosparseCreate##Const##Coo(ctosparse##Const##SpMatDescr_t *a,              \
                                                  CTO_SPARSE_COO(V, )) {                          \
        return create_sparse((void *)a, CTOSPARSE_FORMAT_COO, rows, columns, count, row_indices,  \
                             indices, values, index_type, index_type, base, type);                \
    }                                                                                             \
    ctosparseStatus_t ctosparse##Const##CooGet(ctosparse##Const##SpMatDescr_t a,                  \
                                               CTO_SPARSE_COO(V, *)) {                            \
        return get_sparse(a, CTOSPARSE_FORMAT_COO, rows, columns, count,                          \
                          (const void **)row_indices, (const void **)indices,                     \
                          (const void **)values, index_type, index_type, base, type);             \
    }                                                                                             \
    ctosparseStatus_t ctosparseCreate##Const##SpVec(ctosparse##Const##SpVecDescr_t *x,            \
                                                    CTO_SPARSE_VECTOR(V, )) {                     \
        return create_sparse((void *)x, 0, 1, size, count, NULL, indices, values, index_type,     \
                             index_type, base, type);                                             \
    }                                                                                             \
    ctosparseStatus_t ctosparse##Const##SpVecGet(ctosparse##Const##SpVecDescr_t x,                \
                                                 CTO_SPARSE_VECTOR(V, *)) {                       \
        return get_sparse(x ? &x->matrix : NULL, 0, &(int64_t){0}, size, count,                   \
                          &(const void *){0}, (const void **)indices, (const void **)values,      \
                          index_type, index_type, base, type);                                    \
    }                                                                                             \
    ctosparseStatus_t ctosparseCreate##Const##DnMat(ctosparse##Const##DnMatDescr_t *x,            \
                                                    CTO_SPARSE_DENSE(V, )) {                      \
        return create_dense((void *)x, rows, columns, step, values, type, order);                 \
    }                                                                                             \
    ctosparseStatus_t ctosparse##Const##DnMatGet(ctosparse##Const##DnMatDescr_t x,                \
                                                 CTO_SPARSE_DENSE(V, *)) {                        \
        return cto_sparse_check(GIVE(x, rows, x->view.rows) &&                                    \
                                GIVE(x, columns, x->view.columns) &&                              \
                                GIVE(x, step, x->view.row_step * x->view.column_step) &&          \
                                GIVE(x, values, x->view.values.at) && GIVE(x, type, x->type) &&   \
                                GIVE(x, order, x->order));                                        \
    }                                                                                             \
    ctosparseStatus_t ctosparseCreate##Const##DnVec(ctosparse##Const##DnVecDescr_t *x,            \
                                                    int64_t size, V *values, ctoDataType type) {  \
        return create_dense((void *)x, size, 1, size, values, type, CTOSPARSE_ORDER_COL);         \
    }                                                                                             \
    ctosparseStatus_t ctosparse##Const##DnVecGet(ctosparse##Const##DnVecDescr_t x, int64_t *size, \
                                                 V **values, ctoDataType *type) {                 \
        return cto_sparse_check(GIVE(x, size, x->matrix.view.rows) &&                             \
                                GIVE(x, values, x->matrix.view.values.at) &&                      \
                                GIVE(x, type, x->matrix.type));                                   \
    }

#define DEFINE_CHANGES(Kind, name, array)                                                       \
    ctosparseStatus_t ctosparseDestroy##Kind(ctosparseConst##Kind##Descr_t name) {              \
        return cto_sparse_destroy(name);                                                        \
    }                                                                                           \
    ctosparseStatus_t ctosparse##Kind##SetValues(ctosparse##Kind##Descr_t name, void *values) { \
        return set_values(name ? &name->array : NULL, values);                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_ALL(, void)
DEFINE_ALL(Const, const void)
DEFINE_CHANGES(SpMat, a, view.values)
DEFINE_CHANGES(DnMat, x, view.values)
DEFINE_CHANGES(SpVec, x, matrix.view.values)
DEFINE_CHANGES(DnVec, x, matrix.view.values)

ctosparseStatus_t ctosparseCsrSetPointers(ctosparseSpMatDescr_t a, void *offsets, void *columns,
                                          void *values) {
    return cto_sparse_check(set_arrays(a, CTOSPARSE_FORMAT_CSR, offsets, columns, values));
}

ctosparseStatus_t ctosparseCscSetPointers(ctosparseSpMatDescr_t a, void *offsets, void *rows,
                                          void *values) {
    return cto_sparse_check(set_arrays(a, CTOSPARSE_FORMAT_CSC, offsets, rows, values));
}

ctosparseStatus_t ctosparseCooSetPointers(ctosparseSpMatDescr_t a, void *rows, void *columns,
                                          void *values) {
    return cto_sparse_check(set_arrays(a, CTOSPARSE_FORMAT_COO, rows, columns, values));
}

/* With a step of 0 the whole batch shares an array. */
static bool is_batch(int count, int64_t step, int64_t length) {
    return count > 0 && step >= 0 && step <= INT64_MAX / 32 / count &&
           (step == 0 || count == 1 || step >= length);
}

static void set_batch(ctosparseSpMatDescr_t a, int count, int64_t first_step, int64_t entry_step) {
    a->batches = count;
    first_array(a)->batch_bytes = first_step * a->view.minors.size;
    a->view.minors.batch_bytes = entry_step * a->view.minors.size;
    a->view.values.batch_bytes = entry_step * a->view.values.size;
}

ctosparseStatus_t ctosparseCsrSetStridedBatch(ctosparseSpMatDescr_t a, int count,
                                              int64_t offset_step, int64_t entry_step) {
    if (!a || a->format == CTOSPARSE_FORMAT_COO ||
        !is_batch(count, offset_step, cto_sparse_lines(&a->view) + 1) ||
        !is_batch(count, entry_step, a->view.count))
        return CTOSPARSE_STATUS_INVALID_VALUE;
    set_batch(a, count, offset_step, entry_step);
    return CTOSPARSE_STATUS_SUCCESS;
}

ctosparseStatus_t ctosparseCooSetStridedBatch(ctosparseSpMatDescr_t a, int count, int64_t step) {
    if (!a || a->format != CTOSPARSE_FORMAT_COO || !is_batch(count, step, a->view.count))
        return CTOSPARSE_STATUS_INVALID_VALUE;
    set_batch(a, count, step, step);
    return CTOSPARSE_STATUS_SUCCESS;
}

ctosparseStatus_t ctosparseDnMatSetStridedBatch(ctosparseDnMatDescr_t x, int count, int64_t step) {
    if (!x || !is_batch(count, step,
                        x->order == CTOSPARSE_ORDER_ROW ? x->view.rows * x->view.row_step
                                                        : x->view.columns * x->view.column_step))
        return CTOSPARSE_STATUS_INVALID_VALUE;
    x->batches = count;
    x->view.values.batch_bytes = step * x->view.values.size;
    return CTOSPARSE_STATUS_SUCCESS;
}

ctosparseStatus_t ctosparseDnMatGetStridedBatch(ctosparseConstDnMatDescr_t x, int *count,
                                                int64_t *step) {
    return cto_sparse_check(GIVE(x, count, x->batches) &&
                            GIVE(x, step, x->view.values.batch_bytes / x->view.values.size));
}

ctosparseStatus_t ctosparseSpMatGetStridedBatch(ctosparseConstSpMatDescr_t a, int *count) {
    return cto_sparse_check(GIVE(a, count, a->batches));
}

ctosparseStatus_t ctosparseSpMatGetFormat(ctosparseConstSpMatDescr_t a, ctosparseFormat_t *format) {
    return cto_sparse_check(GIVE(a, format, a->format));
}

ctosparseStatus_t ctosparseSpMatGetIndexBase(ctosparseConstSpMatDescr_t a,
                                             ctosparseIndexBase_t *base) {
    return cto_sparse_check(GIVE(a, base, a->view.base));
}

ctosparseStatus_t ctosparseSpVecGetIndexBase(ctosparseConstSpVecDescr_t x,
                                             ctosparseIndexBase_t *base) {
    return cto_sparse_check(GIVE(x, base, x->matrix.view.base));
}

ctosparseStatus_t ctosparseSpMatGetSize(ctosparseConstSpMatDescr_t a, int64_t *rows,
                                        int64_t *columns, int64_t *count) {
    return cto_sparse_check(GIVE(a, rows, a->view.rows) && GIVE(a, columns, a->view.columns) &&
                            GIVE(a, count, a->view.count));
}

static bool is_attribute(ctosparseConstSpMatDescr_t a, ctosparseSpMatAttribute_t attribute,
                         const void *value, size_t size) {
    return a && (unsigned)attribute <= CTOSPARSE_SPMAT_DIAG_TYPE && value &&
           size == sizeof *a->attributes;
}

ctosparseStatus_t ctosparseSpMatGetAttribute(ctosparseConstSpMatDescr_t a,
                                             ctosparseSpMatAttribute_t attribute, void *value,
                                             size_t size) {
    return cto_sparse_check(is_attribute(a, attribute, value, size) &&
                            give(true, value, &a->attributes[attribute], size));
}

ctosparseStatus_t ctosparseSpMatSetAttribute(ctosparseSpMatDescr_t a,
                                             ctosparseSpMatAttribute_t attribute, void *value,
                                             size_t size) {
    return cto_sparse_check(is_attribute(a, attribute, value, size) &&
                            give(true, &a->attributes[attribute], value, size));
}
