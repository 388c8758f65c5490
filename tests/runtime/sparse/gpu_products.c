/* The products that a GPU would choose, on any device: lanes along short rows, a block for a long
 * one, and lanes across columns. Small integers keep every sum exact. */
#include "libraries/sparse/descriptors.h"
#include "require.h"

#include <stdlib.h>

enum { ROWS = 700, INNER = 2000, MOST_COLUMNS = 37, MOST_ENTRIES = 60000 };

static struct operands {
    int offsets[ROWS + 1], indices[MOST_ENTRIES];
    float values[MOST_ENTRIES], x[INNER * MOST_COLUMNS], y[ROWS * MOST_COLUMNS];
} host, *device;

static void multiply(ctosparseHandle_t handle, int length, int columns) {
    int count = 0;
    for (int row = 0; row < ROWS; row++) {
        const int entries = row % 233 < 2 ? INNER - row : row * 7 % length;
        for (int i = 0; i < entries; i++, count++) {
            host.indices[count] = i * (INNER / entries);
            host.values[count] = (float)(count % 5 - 2);
        }
        host.offsets[row + 1] = count;
    }
    for (int i = 0; i < INNER * columns; i++)
        host.x[i] = (float)(i % 11);
    REQUIRE_SUCCESS(ctoMemcpy(device, &host, sizeof host, ctoMemcpyHostToDevice));

    const float alpha = 2, beta = 0;
    ctosparseSpMatDescr_t a;
    ctosparseDnMatDescr_t x, y;
    REQUIRE_SUCCESS(ctosparseCreateCsr(&a, ROWS, INNER, count, device->offsets, device->indices,
                                       device->values, CTOSPARSE_INDEX_32I, CTOSPARSE_INDEX_32I,
                                       CTOSPARSE_INDEX_BASE_ZERO, CTO_R_32F));
    REQUIRE_SUCCESS(
        ctosparseCreateDnMat(&x, INNER, columns, INNER, device->x, CTO_R_32F, CTOSPARSE_ORDER_COL));
    REQUIRE_SUCCESS(
        ctosparseCreateDnMat(&y, ROWS, columns, ROWS, device->y, CTO_R_32F, CTOSPARSE_ORDER_COL));
    REQUIRE_SUCCESS(ctosparseSpMM(handle, CTOSPARSE_OPERATION_NON_TRANSPOSE,
                                  CTOSPARSE_OPERATION_NON_TRANSPOSE, &alpha, a, x, &beta, y,
                                  CTO_R_32F, CTOSPARSE_SPMM_ALG_DEFAULT, NULL));
    REQUIRE_SUCCESS(ctoMemcpy(host.y, device->y, sizeof host.y, ctoMemcpyDeviceToHost));
    for (int i = 0; i < ROWS * columns; i++) {
        float sum = 0;
        for (int entry = host.offsets[i % ROWS]; entry < host.offsets[i % ROWS + 1]; entry++)
            sum += host.values[entry] * host.x[i / ROWS * INNER + host.indices[entry]];
        REQUIRE(host.y[i] == alpha * sum);
    }
    ctosparseDestroySpMat(a);
    ctosparseDestroyDnMat(x);
    ctosparseDestroyDnMat(y);
}

int main(void) {
    if (!getenv("CUTOVER_TEST_ALL"))
        return 77;
    ctosparseHandle_t handle;
    REQUIRE_SUCCESS(ctosparseCreate(&handle));
    REQUIRE_SUCCESS(ctoMalloc((void **)&device, sizeof host));
    handle->is_cpu = false;
    multiply(handle, 3, 1);
    multiply(handle, 90, 3);
    multiply(handle, 20, MOST_COLUMNS);
    REQUIRE_SUCCESS(ctoFree(device));
    return ctosparseDestroy(handle);
}
