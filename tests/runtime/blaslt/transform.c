// Transforms between every two orders, with each operand transposed by itself, at shapes that fill
// no tile; then exact conversions, rounding to tf32, and refusals.
#include "matrix.h"

enum { ROWS = 45, COLUMNS = 19, BATCHES = 2, ORDERS = 5 };

static ctoblasLtHandle_t handle;

static struct matrix make(ctoDataType type, int order, ctoblasOperation_t operation) {
    bool swaps = operation != CTOBLAS_OP_N;
    struct matrix matrix = matrix_create(
        (struct shape){type, order, swaps ? COLUMNS : ROWS, swaps ? ROWS : COLUMNS, BATCHES,
                       .padding = random_below(4), .offset = random_below(4)});
    matrix_randomize(&matrix);
    array_upload(&matrix.array);
    return matrix;
}

static ctoblasLtMatrixTransformDescOpaque_t describe(ctoDataType scale_type,
                                                     ctoblasOperation_t operation_a,
                                                     ctoblasOperation_t operation_b,
                                                     ctoblasLtPointerMode_t mode) {
    ctoblasLtMatrixTransformDescOpaque_t descriptor;
    MUST(ctoblasLtMatrixTransformDescInit(&descriptor, scale_type));
    MUST(ctoblasLtMatrixTransformDescSetAttribute(
        &descriptor, CTOBLASLT_MATRIX_TRANSFORM_DESC_TRANSA, &operation_a, sizeof operation_a));
    MUST(ctoblasLtMatrixTransformDescSetAttribute(
        &descriptor, CTOBLASLT_MATRIX_TRANSFORM_DESC_TRANSB, &operation_b, sizeof operation_b));
    MUST(ctoblasLtMatrixTransformDescSetAttribute(
        &descriptor, CTOBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE, &mode, sizeof mode));
    return descriptor;
}

static void test_sum(ctoDataType from, ctoDataType to, ctoDataType scale_type, int from_order,
                     int to_order, ctoblasOperation_t operation_a, ctoblasOperation_t operation_b) {
    struct matrix a = make(from, from_order, operation_a),
                  b = make(from, random_below(ORDERS), operation_b),
                  c = make(to, to_order, CTOBLAS_OP_N);
    struct array factors = array_create_random(scale_type, 2);
    bool on_device = one_in(2);
    const unsigned char *alpha = (on_device ? factors.device : factors.sent) + factors.start;
    ctoblasLtMatrixTransformDescOpaque_t descriptor =
        describe(scale_type, operation_a, operation_b, on_device);
    MUST(ctoblasLtMatrixTransform(handle, &descriptor, alpha, matrix_pointer(&a), &a.layout,
                                  alpha + factors.step, matrix_pointer(&b), &b.layout,
                                  matrix_pointer(&c), &c.layout, NULL));

    array_download(&c.array);
    for (int i = 0; i < BATCHES * ROWS * COLUMNS; i++) {
        int batch = i / ROWS / COLUMNS, row = i % ROWS, column = i / ROWS % COLUMNS;
        double complex x =
            array_get(&factors, 0) * operand_get(&a, operation_a, batch, row, column);
        double complex y =
            array_get(&factors, 1) * operand_get(&b, operation_b, batch, row, column);
        double error = 4 * factors.facts.relative * (cabs(x) + cabs(y));
        double complex sum = x + y;
        if (from == to && (to == CTO_R_8I || to == CTO_R_32I)) { // as a C cast
            int whole = (int)(float)creal(sum);
            sum = to == CTO_R_8I ? (int8_t)whole : whole;
        }
        EXPECT(array_take(&c.array, "C", matrix_index(&c, batch, row, column), sum, error));
    }
    EXPECT(array_is_intact(&c.array));
    matrix_destroy(&a), matrix_destroy(&b), matrix_destroy(&c), array_destroy(&factors);
}

static ctoblasStatus_t copy(struct matrix *from, ctoblasOperation_t operation, struct matrix *to) {
    ctoblasLtMatrixTransformDescOpaque_t descriptor =
        describe(CTO_R_32F, operation, CTOBLAS_OP_N, CTOBLASLT_POINTER_MODE_HOST);
    return ctoblasLtMatrixTransform(handle, &descriptor, &(float){1}, matrix_pointer(from),
                                    &from->layout, &(float){0}, NULL, NULL, matrix_pointer(to),
                                    &to->layout, NULL);
}

static struct matrix make_column(ctoDataType type, int rows) {
    return matrix_create((struct shape){type, CTOBLASLT_ORDER_COL, rows, 1, .batch_count = 1});
}

// Narrows every finite half, which reaches each tie, subnormal and overflow of the 8-bit types, and
// widens the results again. Both ways must agree exactly with the host's conversions.
static void test_narrowing(ctoDataType type) {
    enum { HALVES = 2 * 0x7c00 };
    struct matrix wide = make_column(CTO_R_32F, HALVES), narrow = make_column(type, HALVES);
    for (int i = 0; i < HALVES; i++)
        array_set(&wide.array, i, cto_half_to_float(i / 2 | i % 2 << 15));
    array_upload(&wide.array);
    array_upload(&narrow.array);
    MUST(copy(&wide, CTOBLAS_OP_N, &narrow));
    MUST(copy(&narrow, CTOBLAS_OP_N, &wide));
    array_download(&wide.array);
    array_download(&narrow.array);
    for (int i = 0; i < HALVES; i++) {
        double x = creal(array_get(&wide.array, i));
        array_set(&narrow.array, i,
                  is_integer(type)
                      ? fmin(fmax(rint(x), narrow.array.facts.low), narrow.array.facts.high)
                      : x);
        EXPECT(array_read(&wide.array, wide.array.received, i) == array_get(&narrow.array, i));
    }
    EXPECT(array_is_intact(&narrow.array));
    matrix_destroy(&wide), matrix_destroy(&narrow);
}

static void test_tf32(void) {
    const double given[] = {1 + 0x1p-11, -1 - 0x1p-11, 1 + 0x1p-11 - 0x1p-23,
                            1 + 0x3p-11, 2 - 0x1p-23,  INFINITY,
                            -0.0,        NAN};
    const double rounded[] = {1 + 0x1p-10, -1 - 0x1p-10, 1, 1 + 0x1p-9, 2, INFINITY, -0.0, NAN};
    struct matrix matrix = make_column(CTO_R_32F, COUNT(given)), halves = make_column(CTO_R_16F, 1);
    for (size_t i = 0; i < COUNT(given); i++)
        array_set(&matrix.array, i, given[i]);
    array_upload(&matrix.array);
    void *data = matrix_pointer(&matrix);
    MUST(ctoblasLtMatrixRoundToTf32(handle, &matrix.layout, data, data, NULL));
    array_download(&matrix.array);
    for (size_t i = 0; i < COUNT(given); i++) {
        double found = creal(array_read(&matrix.array, matrix.array.received, i));
        EXPECT(isnan(rounded[i]) ? isnan(found)
                                 : found == rounded[i] && !signbit(found) == !signbit(rounded[i]));
    }
    EXPECT_STATUS(CTOBLAS_STATUS_NOT_SUPPORTED,
                  ctoblasLtMatrixRoundToTf32(handle, &halves.layout, data, data, NULL));
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE,
                  ctoblasLtMatrixRoundToTf32(handle, &matrix.layout, data, NULL, NULL));
    matrix_destroy(&matrix), matrix_destroy(&halves);
}

static void test_refusals(void) {
    struct matrix square =
        matrix_create((struct shape){CTO_R_32F, CTOBLASLT_ORDER_COL, 8, 8, .batch_count = 1});
    struct matrix numbers = make(CTO_C_32F, CTOBLASLT_ORDER_COL, CTOBLAS_OP_N);
    struct matrix tiled = make(CTO_R_8I, CTOBLASLT_ORDER_COL32_2R_4R4, CTOBLAS_OP_N);
    struct matrix output = make(CTO_R_32F, CTOBLASLT_ORDER_COL, CTOBLAS_OP_N);
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE, copy(&square, CTOBLAS_OP_T, &square));
    EXPECT_STATUS(CTOBLAS_STATUS_NOT_SUPPORTED, copy(&numbers, CTOBLAS_OP_N, &output));
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE, copy(&tiled, CTOBLAS_OP_T, &output));
    SET_LAYOUT(&tiled.layout, LD, int64_t, (int64_t)32 * ROWS); // rows count in whole tiles
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE, copy(&tiled, CTOBLAS_OP_N, &output));
    array_download(&output.array);
    EXPECT(array_is_intact(&output.array));
    matrix_destroy(&square), matrix_destroy(&numbers), matrix_destroy(&tiled),
        matrix_destroy(&output);
}

// Either input may be null, but only if its factor, here on the device, is zero.
static void test_null_input(bool lacks_a, int factor) {
    struct matrix input = make(CTO_R_8I, CTOBLASLT_ORDER_ROW, CTOBLAS_OP_N),
                  output = make(CTO_R_8I, CTOBLASLT_ORDER_COL, CTOBLAS_OP_N);
    struct array factors = array_create_random(CTO_R_32F, 2);
    array_set(&factors, lacks_a, 1);
    array_set(&factors, !lacks_a, factor);
    array_upload(&factors);
    ctoblasLtMatrixTransformDescOpaque_t descriptor =
        describe(CTO_R_32F, CTOBLAS_OP_N, CTOBLAS_OP_N, CTOBLASLT_POINTER_MODE_DEVICE);
    const void *data = matrix_pointer(&input);
    EXPECT_STATUS(factor ? CTOBLAS_STATUS_INVALID_VALUE : CTOBLAS_STATUS_SUCCESS,
                  ctoblasLtMatrixTransform(
                      handle, &descriptor, array_pointer(&factors, 0), lacks_a ? NULL : data,
                      &input.layout, array_pointer(&factors, 1), lacks_a ? data : NULL,
                      &input.layout, matrix_pointer(&output), &output.layout, NULL));
    array_download(&output.array);
    for (int i = 0; !factor && i < BATCHES * ROWS * COLUMNS; i++) {
        int batch = i / ROWS / COLUMNS, row = i % ROWS, column = i / ROWS % COLUMNS;
        EXPECT(array_take(&output.array, "C", matrix_index(&output, batch, row, column),
                          operand_get(&input, CTOBLAS_OP_N, batch, row, column), 0));
    }
    EXPECT(array_is_intact(&output.array));
    matrix_destroy(&input), matrix_destroy(&output), array_destroy(&factors);
}

int main(void) {
    MUST(ctoblasLtCreate(&handle));
    const ctoDataType types[] = {CTO_R_32F, CTO_R_16F, CTO_R_16BF,    CTO_R_8I,
                                 CTO_R_8U,  CTO_R_32I, CTO_R_8F_E4M3, CTO_R_8F_E5M2};
    for (int i = 0; i < ORDERS * ORDERS * 4; i++)
        test_sum(types[random_below(COUNT(types))], types[random_below(COUNT(types))], CTO_R_32F,
                 i / 4 % ORDERS, i / 4 / ORDERS, i & 1, i >> 1 & 1);
    for (size_t i = 0; i < COUNT(types) * COUNT(types); i++)
        test_sum(types[i / COUNT(types)], types[i % COUNT(types)], CTO_R_32F, CTOBLASLT_ORDER_COL,
                 CTOBLASLT_ORDER_COL, CTOBLAS_OP_T, CTOBLAS_OP_N);
    test_sum(CTO_C_32F, CTO_C_16F, CTO_C_32F, CTOBLASLT_ORDER_ROW, CTOBLASLT_ORDER_COL,
             CTOBLAS_OP_C, CTOBLAS_OP_T);
    test_sum(CTO_R_64F, CTO_R_64F, CTO_R_64F, CTOBLASLT_ORDER_COL, CTOBLASLT_ORDER_ROW,
             CTOBLAS_OP_N, CTOBLAS_OP_T);
    for (size_t i = 1; i < COUNT(types); i++)
        test_narrowing(types[i]);
    test_tf32();
    test_refusals();
    for (int i = 0; i < 4; i++)
        test_null_input(i % 2, i / 2);
    MUST(ctoblasLtDestroy(handle));
    return 0;
}
