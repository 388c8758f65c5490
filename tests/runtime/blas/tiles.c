/* Routines at orders that are cut into tiles, blocks and panels with a remainder. Values are small
 * integers, so results are exact in any order of summation. */
#include "require.h"

#include <cutover/blas.h>
#include <cutover/runtime_api.h>
#include <stdlib.h>

enum { LD = 2101, ORDER = 603 };

static ctoblasHandle_t handle;
static float *a, *c, host[LD * LD];
static const float one = 1, two = 2;

static float value_at(int row, int column) {
    return (float)((row * 7 + column * 13 + row * column) % 5 - 2);
}

static void download(int columns) {
    REQUIRE_SUCCESS(ctoblasGetVector(LD * columns, sizeof(float), c, 1, host, 1));
}

static void reset(float *matrix, int columns) {
    for (int i = 0; i < LD * columns; i++)
        host[i] = value_at(i % LD, i / LD);
    REQUIRE_SUCCESS(ctoblasSetVector(LD * columns, sizeof(float), host, 1, matrix, 1));
}

static bool is_in(ctoblasFillMode_t fill, int row, int column) {
    return fill == CTOBLAS_FILL_MODE_UPPER ? row <= column : row >= column;
}

static void test_transposed_sum(int m, int n) {
    reset(c, n + 1);
    REQUIRE_SUCCESS(
        ctoblasSgeam(handle, CTOBLAS_OP_T, CTOBLAS_OP_N, m, n, &one, a, LD, &two, c, LD, c, LD));
    download(n + 1);
    for (int column = 0; column <= n; column++)
        for (int row = 0; row < LD; row++)
            REQUIRE_EQUAL(host[row + column * LD],
                          row < m && column < n ? value_at(column, row) + 2 * value_at(row, column)
                                                : value_at(row, column));
}

static void test_symmetric_product(ctoblasFillMode_t fill) {
    reset(c, 1);
    REQUIRE_SUCCESS(ctoblasSsymv(handle, fill, ORDER, &one, a, LD, a, 1, &two, c, 1));
    download(1);
    for (int row = 0; row < ORDER; row++) {
        float sum = 2 * value_at(row, 0);
        for (int k = 0; k < ORDER; k++)
            sum += (is_in(fill, row, k) ? value_at(row, k) : value_at(k, row)) * value_at(k, 0);
        REQUIRE_EQUAL(host[row], sum);
    }
}

static void test_wide_solve_undoes_product(ctoblasFillMode_t fill) {
    enum { COLUMNS = 13 };
    reset(c, COLUMNS + 1);
    REQUIRE_SUCCESS(ctoblasStrmm(handle, CTOBLAS_SIDE_LEFT, fill, CTOBLAS_OP_N, CTOBLAS_DIAG_UNIT,
                                 ORDER, COLUMNS, &one, a, LD, c, LD, c, LD));
    REQUIRE_SUCCESS(ctoblasStrsm(handle, CTOBLAS_SIDE_LEFT, fill, CTOBLAS_OP_N, CTOBLAS_DIAG_UNIT,
                                 ORDER, COLUMNS, &one, a, LD, c, LD));
    download(COLUMNS + 1);
    for (int i = 0; i < LD * (COLUMNS + 1); i++)
        REQUIRE(host[i] == value_at(i % LD, i / LD));
}

static void test_solve_undoes_product(ctoblasFillMode_t fill, ctoblasOperation_t operation) {
    reset(c, 1);
    REQUIRE_SUCCESS(ctoblasStrmv(handle, fill, operation, CTOBLAS_DIAG_UNIT, ORDER, a, LD, c, 1));
    download(1);
    REQUIRE(host[ORDER / 2] != value_at(ORDER / 2, 0));
    REQUIRE_SUCCESS(ctoblasStrsv(handle, fill, operation, CTOBLAS_DIAG_UNIT, ORDER, a, LD, c, 1));
    download(1);
    for (int row = 0; row < LD; row++)
        REQUIRE(host[row] == value_at(row, 0));
}

/* The values repeat after five rows. A deep product is what tensor cores take. */
static void test_rank_update(ctoblasFillMode_t fill, int depth) {
    float products[5][5] = {0};
    for (int i = 0; i < 25 * depth; i++)
        products[i % 5][i / 5 % 5] += value_at(i % 5, i / 25) * value_at(i / 5 % 5, i / 25);
    reset(c, LD);
    REQUIRE_SUCCESS(ctoblasSsyrk(handle, fill, CTOBLAS_OP_N, LD, depth, &one, a, LD, &two, c, LD));
    download(LD);
    for (int column = 0; column < LD; column++) {
        for (int row = 0; row < LD; row++) {
            float old = value_at(row, column), product = products[row % 5][column % 5];
            REQUIRE_EQUAL(host[row + column * LD],
                          is_in(fill, row, column) ? product + 2 * old : old);
        }
    }
}

int main(void) {
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    REQUIRE_SUCCESS(ctoMalloc((void **)&a, sizeof host));
    REQUIRE_SUCCESS(ctoMalloc((void **)&c, sizeof host));
    reset(a, ORDER);
    test_transposed_sum(ORDER, 70);
    test_transposed_sum(3, ORDER);
    for (ctoblasFillMode_t fill = 0; fill <= CTOBLAS_FILL_MODE_UPPER; fill++) {
        test_symmetric_product(fill);
        test_solve_undoes_product(fill, CTOBLAS_OP_N);
        test_solve_undoes_product(fill, CTOBLAS_OP_T);
        test_wide_solve_undoes_product(fill);
        test_rank_update(fill, getenv("CUTOVER_TEST_ALL") ? ORDER : 2);
    }
    REQUIRE_SUCCESS(ctoblasDestroy(handle));
}
