// Layouts in, checked matrices out. Row order becomes a transposition, and the packed order becomes
// whichever real one suits the device. Sizes come from the user, so all arithmetic on them is
// checked for overflow.
#include "blaslt/layout.h"

#include "blaslt/backend.h"
#include "blaslt/descriptors.h"
#include "blaslt/logger.h"
#include "core/memory.h"

#include <cutover/blasLt_extensions.h>
#include <inttypes.h>

// Tensor-core kernels load whole cache lines of each packed column.
enum { PACKED_COLUMN_ALIGNMENT = 128 };

#define REAL(element, bytes) {.type = (element), .size = (bytes)}
#define COMPLEX(part, bytes) {.type = (part), .size = 2 * (bytes), .is_complex = true}

static const cto_format formats[] = {
    [CTO_R_32F] = REAL(CTO_F32, 4),      [CTO_C_32F] = COMPLEX(CTO_F32, 4),
    [CTO_R_64F] = REAL(CTO_F64, 8),      [CTO_C_64F] = COMPLEX(CTO_F64, 8),
    [CTO_R_16F] = REAL(CTO_F16, 2),      [CTO_C_16F] = COMPLEX(CTO_F16, 2),
    [CTO_R_16BF] = REAL(CTO_BF16, 2),    [CTO_C_16BF] = COMPLEX(CTO_BF16, 2),
    [CTO_R_8I] = REAL(CTO_S8, 1),        [CTO_C_8I] = COMPLEX(CTO_S8, 1),
    [CTO_R_8U] = REAL(CTO_U8, 1),        [CTO_R_32I] = REAL(CTO_S32, 4),
    [CTO_R_8F_E4M3] = REAL(CTO_E4M3, 1), [CTO_R_8F_E5M2] = REAL(CTO_E5M2, 1),
};

cto_format cto_format_of(ctoDataType type) {
    return (size_t)type < sizeof formats / sizeof *formats ? formats[type] : (cto_format){0};
}

cto_matrix cto_matrix_make(const void *data, ctoDataType type, int64_t ld,
                           ctoblasOperation_t operation) {
    cto_format format = cto_format_of(type);
    format.transposed = operation == CTOBLAS_OP_T || operation == CTOBLAS_OP_C;
    format.conjugated =
        format.is_complex && (operation == CTOBLAS_OP_C || operation == CTOBLAS_OP_CONJG);
    return (cto_matrix){.address = (uintptr_t)data,
                        .ld = ld,
                        .imaginary_offset = format.is_complex ? format.size / 2 : 0,
                        .format = format};
}

ctoDataType cto_sum_type(int arithmetic) {
    static const ctoDataType types[] = {
        [CTO_ARITHMETIC_FLOAT] = CTO_R_32F,   [CTO_ARITHMETIC_DOUBLE] = CTO_R_64F,
        [CTO_ARITHMETIC_INTEGER] = CTO_R_32I, [CTO_ARITHMETIC_SCALED_INTEGER] = CTO_R_32I,
        [CTO_ARITHMETIC_COMPLEX] = CTO_C_32F, [CTO_ARITHMETIC_DOUBLE_COMPLEX] = CTO_C_64F,
    };
    return types[arithmetic];
}

size_t cto_sum_size(int arithmetic) { return cto_format_of(cto_sum_type(arithmetic)).size; }

cto_matrix cto_dense_sums(const void *sums, const struct cto_matmul *matmul) {
    cto_matrix matrix =
        cto_matrix_make(sums, cto_sum_type(matmul->arithmetic), matmul->m, CTOBLAS_OP_N);
    matrix.batch_stride = (int64_t)matmul->m * matmul->n;
    return matrix;
}

static int64_t round_up(int64_t x, int64_t step) { return (x + step - 1) / step * step; }

// Columns are stored in groups, `ld` apart, and rows are shuffled within tiles.
static const struct {
    int group_width, tile_height;
} geometries[] = {
    [CTO_ORDER_COLUMNS] = {1, 1},
    [CTO_ORDER_COL32] = {32, 1},
    [CTO_ORDER_COL4_4R2_8C] = {32, 8},
    [CTO_ORDER_COL32_2R_4R4] = {32, 32},
    [CTO_ORDER_PANELS] = {CTO_PANEL_WIDTH, 1},
};

static int64_t least_ld(int order, int32_t stored_rows) {
    return geometries[order].group_width * round_up(stored_rows, geometries[order].tile_height);
}

ctoblasStatus_t cto_matrix_pack(cto_matrix *matrix, int32_t k) {
    const struct cto_device *device;
    CTO_BLAS_TRY(cto_blas_status(cto_device_get(&device)));
    if (matrix->format.is_complex || matrix->format.type == CTO_F64 ||
        matrix->format.type == CTO_S32)
        return CTO_BLAS_UNSUPPORTED("the packed order takes no complex, fp64 or int32 elements");
    matrix->format.order = cto_backend_packed_order(device);
    matrix->ld = matrix->format.order == CTO_ORDER_PANELS
                     ? least_ld(CTO_ORDER_PANELS, k)
                     : round_up(k, PACKED_COLUMN_ALIGNMENT / matrix->format.size);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t set_order(struct cto_operand *operand, const struct cto_layout *layout,
                                 bool may_repeat) {
    cto_matrix *matrix = &operand->matrix;
    int32_t stored_rows = (int32_t)layout->rows, stored_columns = (int32_t)layout->columns;
    switch (layout->order) {
    case CTOBLASLT_ORDER_COL: break;
    case CTOBLASLT_ORDER_ROW:
        matrix->format.transposed ^= 1;
        stored_rows = (int32_t)layout->columns;
        stored_columns = (int32_t)layout->rows;
        break;
    case CTOBLASLT_ORDER_COL32: matrix->format.order = CTO_ORDER_COL32; break;
    case CTOBLASLT_ORDER_COL4_4R2_8C: matrix->format.order = CTO_ORDER_COL4_4R2_8C; break;
    case CTOBLASLT_ORDER_COL32_2R_4R4: matrix->format.order = CTO_ORDER_COL32_2R_4R4; break;
    case CTOBLASLT_ORDER_PACKED:
        operand->is_packed = true;
        if (layout->ld != 0)
            cto_blaslt_log(CTO_BLASLT_HINT,
                           "%s is packed, so its leading dimension, %" PRId64
                           ", is ignored and taken as k, %d",
                           operand->name, layout->ld, stored_rows);
        return cto_matrix_pack(matrix, stored_rows);
    default: return CTO_BLAS_INVALID("%s has the unknown order %d", operand->name, layout->order);
    }
    int64_t least = least_ld(matrix->format.order, stored_rows);
    if (layout->ld >= least || (may_repeat && layout->ld == 0))
        return CTOBLAS_STATUS_SUCCESS;
    matrix->ld = least; // one column has no use for its leading dimension, so any will do
    if (stored_columns > 1 || layout->ld < 0)
        return CTO_BLAS_INVALID("%s's leading dimension is %" PRId64
                                ", and must be at least %" PRId64,
                                operand->name, layout->ld, least);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t check_fields(const char *name, const struct cto_layout *layout) {
    if (!cto_format_of(layout->type).size)
        return CTO_BLAS_UNSUPPORTED("%s has data type %d, which no kernel reads", name,
                                    layout->type);
    if (layout->rows > INT32_MAX || layout->columns > INT32_MAX)
        return CTO_BLAS_UNSUPPORTED("%s has more than 2^31 - 1 rows or columns", name);
    if (layout->batch_count < 0)
        return CTO_BLAS_INVALID("%s's batch count is %d", name, layout->batch_count);
    if ((uint32_t)layout->batch_mode > CTOBLASLT_BATCH_MODE_POINTER_ARRAY)
        return CTO_BLAS_INVALID("%s has the unknown batch mode %d", name, layout->batch_mode);
    if (layout->plane_offset && !cto_format_of(layout->type).is_complex)
        return CTO_BLAS_INVALID("%s has a plane offset, but is not complex", name);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_layout(struct cto_operand *operand, const char *name, const void *data,
                                   ctoblasLtMatrixLayout_t layout, int32_t operation,
                                   bool may_repeat) {
    if (!layout)
        return CTO_BLAS_INVALID("%s's layout is null", name);
    if ((uint32_t)operation > CTOBLAS_OP_CONJG)
        return CTO_BLAS_INVALID("%s has the unknown operation %d", name, operation);
    struct cto_layout fields = CTO_READ(struct cto_layout, layout);
    CTO_BLAS_TRY(check_fields(name, &fields));

    cto_matrix matrix = cto_matrix_make(data, fields.type, fields.ld, operation);
    matrix.format.indirect = fields.batch_mode == CTOBLASLT_BATCH_MODE_POINTER_ARRAY;
    matrix.batch_stride = fields.batch_count > 1 ? fields.batch_stride : 0;
    if (fields.plane_offset) {
        matrix.format.size /= 2;
        matrix.imaginary_offset = fields.plane_offset;
    }
    bool swapped = matrix.format.transposed;
    *operand = (struct cto_operand){.name = name,
                                    .matrix = matrix,
                                    .rows = (int32_t)(swapped ? fields.columns : fields.rows),
                                    .columns = (int32_t)(swapped ? fields.rows : fields.columns),
                                    .batch_count = fields.batch_count};
    return set_order(operand, &fields, may_repeat);
}

ctoblasStatus_t cto_operand_from_layout(struct cto_operand *operand, const char *name,
                                        const void *data, ctoblasLtMatrixLayout_t layout,
                                        int32_t operation) {
    return take_layout(operand, name, data, layout, operation, false);
}

ctoblasStatus_t cto_addend_from_layout(struct cto_operand *operand, const void *data,
                                       ctoblasLtMatrixLayout_t layout, int32_t operation) {
    return take_layout(operand, "C", data, layout, operation, true);
}

ctoblasStatus_t cto_operand_check_shape(const struct cto_operand *operand, int32_t rows,
                                        int32_t columns, int32_t batch_count) {
    if (operand->rows != rows || operand->columns != columns)
        return CTO_BLAS_INVALID("%s is %d by %d after its operation, and must be %d by %d",
                                operand->name, operand->rows, operand->columns, rows, columns);
    if (operand->batch_count != batch_count)
        return CTO_BLAS_INVALID("%s's batch count is %d, and the output's is %d", operand->name,
                                operand->batch_count, batch_count);
    return CTOBLAS_STATUS_SUCCESS;
}

int64_t cto_matrix_span(const cto_matrix *matrix, int32_t rows, int32_t columns) {
    if (rows == 0 || columns == 0)
        return 0;
    int order = matrix->format.order, width = geometries[order].group_width;
    int32_t last_row = (matrix->format.transposed ? columns : rows) - 1;
    int32_t last_column = (matrix->format.transposed ? rows : columns) - 1;

    // The last element is in the last column, and in some row of the last tile. Kernels read
    // panels whole.
    int32_t column = order == CTO_ORDER_PANELS ? width - 1 : last_column % width;
    int64_t within_group = 0, span;
    for (int back = last_row % geometries[order].tile_height; back >= 0; back--) {
        int64_t offset = cto_order_offset(order, 0, last_row - back, column);
        within_group = offset > within_group ? offset : within_group;
    }
    if (__builtin_mul_overflow(matrix->ld, last_column / width, &span) ||
        __builtin_add_overflow(span, within_group + 1, &span) ||
        __builtin_mul_overflow(span, matrix->format.size, &span))
        return -1;
    return span;
}

// The bytes that all batches cover: `size` of them, from `start`, which is negative where the batch
// stride is. False on overflow.
static bool find_extent(const cto_matrix *matrix, int32_t rows, int32_t columns,
                        int32_t batch_count, int64_t *start, int64_t *size) {
    int64_t span = cto_matrix_span(matrix, rows, columns), reach;
    if (span < 0 ||
        __builtin_mul_overflow(matrix->batch_stride,
                               (int64_t)(batch_count - 1) * matrix->format.size, &reach))
        return false;
    *start = reach < 0 ? reach : 0;
    return !(reach < 0 ? __builtin_sub_overflow(span, reach, size)
                       : __builtin_add_overflow(span, reach, size));
}

static ctoblasStatus_t check_bytes(const char *name, cto_address address, int64_t size,
                                   unsigned alignment) {
    if (address % alignment)
        return CTO_BLAS_INVALID("%s is not aligned to its %u-byte elements", name, alignment);
    if (!cto_memory_is_usable((const void *)address, size))
        return CTO_BLAS_INVALID("%s needs %" PRId64 " bytes at 0x%" PRIx64
                                ", and no device allocation holds them all",
                                name, size, address);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t cto_matrix_check(const char *name, const cto_matrix *matrix, int32_t rows,
                                 int32_t columns, int32_t batch_count) {
    if (rows == 0 || columns == 0 || batch_count == 0)
        return CTOBLAS_STATUS_SUCCESS;
    if (!matrix->address)
        return CTO_BLAS_INVALID("%s is null", name);
    const cto_format *format = &matrix->format;
    if (format->indirect) { // the pointers themselves are on the device, out of sight
        cto_memory_note_pointers((const void *)matrix->address);
        return check_bytes(name, matrix->address, batch_count * (int64_t)sizeof(cto_address),
                           sizeof(cto_address));
    }

    int64_t start, size;
    if (!find_extent(matrix, rows, columns, batch_count, &start, &size))
        return CTO_BLAS_INVALID("%s's strides overflow the address space", name);
    bool is_interleaved =
        format->is_complex && format->size == 2 * cto_format_of(format->type).size;
    unsigned alignment = is_interleaved ? format->size / 2 : format->size;
    if (format->is_complex && !is_interleaved)
        CTO_BLAS_TRY(
            check_bytes(name, matrix->address + start + matrix->imaginary_offset, size, alignment));
    return check_bytes(name, matrix->address + start, size, alignment);
}

ctoblasStatus_t ctoblasLtMatrixLayoutGetSize(ctoblasLtMatrixLayout_t layout, size_t *bytes) {
    cto_blaslt_enter(__func__);
    if (!bytes)
        return CTO_BLAS_INVALID("there is no place for the size");
    struct cto_operand operand;
    CTO_BLAS_TRY(cto_operand_from_layout(&operand, "the matrix", NULL, layout, CTOBLAS_OP_N));
    int64_t start, size = 0;
    if (operand.batch_count > 0 && !find_extent(&operand.matrix, operand.rows, operand.columns,
                                                operand.batch_count, &start, &size))
        return CTO_BLAS_INVALID("the matrix's strides overflow the address space");
    *bytes = size;
    return CTOBLAS_STATUS_SUCCESS;
}
