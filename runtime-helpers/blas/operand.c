/* BLAS's argument checks, and its storage schemes in terms of steps and bands. */
#include "blas/operand.h"
#include "blaslt/layout.h"
#include "core/memory.h"

#include <inttypes.h>

static int64_t at_least_one(int64_t size) { return size > 1 ? size : 1; }

/* a * b + c, or INT64_MAX where that overflows. No allocation is so large. */
static int64_t saturated(int64_t a, int64_t b, int64_t c) {
    int64_t result;
    return __builtin_mul_overflow(a, b, &result) || __builtin_add_overflow(result, c, &result)
               ? INT64_MAX
               : result;
}

static int64_t magnitude(int64_t step) { return step < 0 ? saturated(step, -1, 0) : step; }

/* Whether kernels can use `span` elements of each batch. */
static bool is_usable(const struct cto_call *call, const cto_array *array, int64_t span) {
    cto_format format = array->format;
    if (format.indirect)
        return array->address % sizeof(void *) == 0 &&
               cto_memory_is_usable((void *)array->address,
                                    saturated(call->batch_count, sizeof(void *), 0));
    int64_t batches =
        saturated(at_least_one(call->batch_count) - 1, magnitude(array->batch_step), 0);
    cto_address lowest =
        array->address - (array->batch_step < 0 ? (cto_address)batches * format.size : 0);
    int64_t size = saturated(saturated(batches, 1, span), format.size, 0);
    return size < INT64_MAX && lowest % (format.is_complex ? format.size / 2 : format.size) == 0 &&
           cto_memory_is_usable((void *)lowest, size);
}

/* A dense operand of `span` elements, with no steps yet. */
static cto_array describe(struct cto_call *call, struct cto_data data, int64_t span) {
    cto_array array = {.address = (cto_address)data.pointer,
                       .batch_step = data.batch_step,
                       .below = CTO_FULL_BAND,
                       .above = CTO_FULL_BAND,
                       .format = cto_format_of(data.type),
                       .name = data.name};
    array.format.indirect = call->takes_pointer_arrays;
    if (array.format.indirect)
        cto_memory_note_pointers(data.pointer);
    CTO_SUPPORT(call, array.format.size, "%c has data type %d", data.name, data.type);
    array.is_unusable = cto_call_is_good(call) && span > 0 && !is_usable(call, &array, span);
    call->has_unusable_operand |= array.is_unusable;
    return array;
}

cto_array cto_vector(struct cto_call *call, struct cto_data data, int64_t length) {
    CTO_REQUIRE(call, length >= 0, "the length of %c is negative", data.name);
    cto_array vector =
        describe(call, data, length > 0 ? saturated(length - 1, magnitude(data.step), 1) : 0);
    vector.row_step = data.step;
    if (data.step < 0 && length > 0)
        vector.first_row = 1 - length;
    return vector;
}

/* Column-major storage of `rows` rows, of which the last column has `last_rows`. */
static cto_array columns_of(struct cto_call *call, struct cto_data data, int64_t rows,
                            int64_t columns, int64_t last_rows) {
    CTO_REQUIRE(call, rows >= 0 && columns >= 0, "a size of %c is negative", data.name);
    CTO_REQUIRE(call, data.step >= at_least_one(rows),
                "the leading dimension of %c is %" PRId64 ", but it has %" PRId64 " rows",
                data.name, data.step, rows);
    cto_array array = describe(
        call, data, rows > 0 && columns > 0 ? saturated(columns - 1, data.step, last_rows) : 0);
    array.row_step = 1;
    array.column_step = data.step;
    return array;
}

cto_array cto_dense(struct cto_call *call, struct cto_data data, int64_t rows, int64_t columns) {
    return columns_of(call, data, rows, columns, rows);
}

cto_array cto_dense_as(struct cto_call *call, struct cto_data data, ctoblasOperation_t operation,
                       int64_t rows, int64_t columns) {
    bool is_transposed = operation == CTOBLAS_OP_T || operation == CTOBLAS_OP_C;
    return cto_apply(
        call, operation,
        cto_dense(call, data, is_transposed ? columns : rows, is_transposed ? rows : columns));
}

/* Element (i, j) is at above + i - j + j * ld, which is a column step of ld - 1. */
cto_array cto_banded(struct cto_call *call, struct cto_data data, int64_t rows, int64_t columns,
                     int64_t below, int64_t above) {
    CTO_REQUIRE(call,
                rows >= 0 && below >= 0 && above >= 0 && below < CTO_FULL_BAND &&
                    above < CTO_FULL_BAND,
                "a size or bandwidth of %c is out of range", data.name);
    if (!cto_call_is_good(call))
        return (cto_array){0};
    /* Programs need not allocate the corner of the band that lies outside the matrix. */
    int64_t used_columns = columns < saturated(rows, 1, above) ? columns : rows + above;
    int64_t last_rows = above + 1 + (rows - used_columns < below ? rows - used_columns : below);
    cto_array array = columns_of(call, data, below + above + 1, used_columns, last_rows);
    array.address += (cto_address)above * array.format.size;
    if (cto_call_is_good(call)) /* Else the step is unchecked, and could overflow. */
        array.column_step--;
    array.below = below;
    array.above = above;
    return array;
}

cto_array cto_triangle_of(cto_array dense, ctoblasFillMode_t fill, ctoblasDiagType_t diagonal) {
    *(fill == CTOBLAS_FILL_MODE_UPPER ? &dense.below : &dense.above) = 0;
    dense.unit_diagonal = diagonal == CTOBLAS_DIAG_UNIT;
    return dense;
}

static cto_array packed(struct cto_call *call, struct cto_data data, int64_t order, bool is_upper) {
    CTO_REQUIRE(call, order >= 0, "the order of %c is negative", data.name);
    cto_array array = describe(call, data, saturated(order, order, order) / 2);
    array.packing = is_upper ? CTO_PACKED_UPPER : CTO_PACKED_LOWER;
    array.packed_order = order;
    return array;
}

cto_array cto_triangular(struct cto_call *call, struct cto_data data, struct cto_triangle triangle,
                         ctoblasDiagType_t diagonal) {
    bool is_upper = triangle.fill == CTOBLAS_FILL_MODE_UPPER;
    int64_t order = triangle.order, width = triangle.bandwidth;
    CTO_REQUIRE(call, is_upper || triangle.fill == CTOBLAS_FILL_MODE_LOWER,
                "fill mode %d is neither upper nor lower", triangle.fill);
    CTO_REQUIRE(call, (unsigned)diagonal <= CTOBLAS_DIAG_UNIT, "diagonal type %d is unknown",
                diagonal);
    cto_array array =
        triangle.storage == CTO_IN_SQUARE ? cto_dense(call, data, order, order)
        : triangle.storage == CTO_IN_BAND
            ? cto_banded(call, data, order, order, is_upper ? 0 : width, is_upper ? width : 0)
            : packed(call, data, order, is_upper);
    return cto_triangle_of(array, triangle.fill, diagonal);
}

cto_array cto_mirrored(struct cto_call *call, struct cto_data data, struct cto_triangle triangle,
                       enum cto_mirror mirror) {
    cto_array array = cto_triangular(call, data, triangle, CTOBLAS_DIAG_NON_UNIT);
    array.mirror = mirror;
    return array;
}

cto_array cto_temporary(struct cto_call *call, int64_t rows, int64_t columns) {
    cto_format format = cto_format_of(cto_sum_type(call->arithmetic));
    int64_t elements = saturated(rows, columns, 0);
    void *memory = cto_call_scratch(
        call, saturated(saturated(elements, call->batch_count, 0), format.size, 0));
    return (cto_array){.address = (cto_address)memory,
                       .row_step = 1,
                       .column_step = at_least_one(rows),
                       .batch_step = elements,
                       .below = CTO_FULL_BAND,
                       .above = CTO_FULL_BAND,
                       .format = format,
                       .name = 'T'};
}

cto_array cto_integers(struct cto_call *call, char name, const int *pointer, int64_t length) {
    struct cto_call strided = *call;
    strided.takes_pointer_arrays = false;
    return cto_vector(&strided, (struct cto_data){name, pointer, CTO_R_32I, 1, length}, length);
}

static void exchange(int64_t *first, int64_t *second) {
    int64_t held = *first;
    *first = *second;
    *second = held;
}

/* A packed address depends only on the smaller and the larger index, so it needs no change. */
cto_array cto_transposed(cto_array array) {
    exchange(&array.row_step, &array.column_step);
    exchange(&array.first_row, &array.first_column);
    exchange(&array.below, &array.above);
    return array;
}

cto_array cto_conjugated(cto_array array) {
    array.format.conjugated ^= array.format.is_complex;
    return array;
}

cto_array cto_apply(struct cto_call *call, ctoblasOperation_t operation, cto_array array) {
    CTO_REQUIRE(call, (unsigned)operation <= CTOBLAS_OP_C, "operation %d on %c is unknown",
                operation, array.name);
    if (operation == CTOBLAS_OP_N)
        return array;
    return cto_transposed(operation == CTOBLAS_OP_C ? cto_conjugated(array) : array);
}

cto_array cto_block_at(cto_array array, int64_t row, int64_t column) {
    array.first_row += row;
    array.first_column += column;
    return array;
}

cto_array cto_identity(const struct cto_call *call) {
    return (cto_array){.format = cto_format_of(call->type), .unit_diagonal = true, .name = 'I'};
}

bool cto_is_right(struct cto_call *call, ctoblasSideMode_t side) {
    CTO_REQUIRE(call, (unsigned)side <= CTOBLAS_SIDE_RIGHT, "side %d is unknown", side);
    return side == CTOBLAS_SIDE_RIGHT;
}

/* The matmul's snapshot already knows how to take a scalar of any type. */
static cto_factor snapshot(int arithmetic, const void *pointer, ctoDataType type,
                           ctoblasPointerMode_t mode) {
    struct cto_matmul matmul = {.arithmetic = arithmetic};
    cto_matmul_set_factors(&matmul, type, (ctoblasLtPointerMode_t)mode, pointer, pointer);
    return matmul.epilogue.alpha;
}

cto_factor cto_scalar_of(struct cto_call *call, const void *pointer, ctoDataType type) {
    ctoblasPointerMode_t mode = call->settings.pointer_mode;
    size_t size = cto_format_of(type).size;
    CTO_SUPPORT(call, size, "a scalar has data type %d", type);
    if (mode == CTOBLAS_POINTER_MODE_DEVICE)
        CTO_REQUIRE(call, cto_memory_is_usable(pointer, size),
                    "the pointer mode is DEVICE, but a scalar is not in device memory");
    else
        CTO_REQUIRE(call, pointer && !cto_is_device_pointer(pointer),
                    "the pointer mode is HOST, but a scalar is not in host memory");
    return cto_call_is_good(call) ? snapshot(call->arithmetic, pointer, type, mode)
                                  : (cto_factor){.address = 0};
}

cto_factor cto_scalar(struct cto_call *call, const void *pointer) {
    return cto_scalar_of(call, pointer, call->type);
}

cto_factor cto_real_scalar(struct cto_call *call, const void *pointer) {
    return cto_scalar_of(call, pointer, cto_real_type(call));
}

cto_factor cto_constant(const struct cto_call *call, float value) {
    cto_factor factor = {.value.bits = {0, 0}, .format = cto_format_of(call->type)};
    if (CTO_ARITHMETIC_IS_DOUBLE(call->arithmetic))
        factor.value.f64[0] = value;
    else
        factor.value.f32[0] = value;
    return factor;
}

ctoDataType cto_real_type(const struct cto_call *call) {
    return (ctoDataType)cto_format_of(call->type).type;
}
