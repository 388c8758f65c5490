/* Batched LU at each order up to and past that of the kernel for small ones, against a plain loop.
 * The batches have ties for the pivot, a NaN, and a column of zeros. */
#include "require.h"

#include <complex.h>
#include <cutover/blas.h>
#include <cutover/runtime_api.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

enum { LD = 35, BATCHES = 11, SINGULAR = 3, WITH_NAN = 5 };

static struct batch {
    double complex matrices[BATCHES][LD][LD];
    void *pointers[BATCHES];
    int pivots[BATCHES * LD], info[BATCHES];
} expected, got, *remote;

static double magnitude(double complex x) { return fabs(creal(x)) + fabs(cimag(x)); }

static void factor(double complex a[LD][LD], int order, int *pivots) {
    for (int step = 0; step < order; step++) {
        int pivot = step;
        for (int row = step; pivots && row < order; row++)
            if (magnitude(a[step][row]) > magnitude(a[step][pivot]) ||
                (isnan(magnitude(a[step][pivot])) && !isnan(magnitude(a[step][row]))))
                pivot = row;
        if (pivots)
            pivots[step] = pivot + 1;
        for (int column = 0; column < order; column++) {
            double complex held = a[column][step];
            a[column][step] = a[column][pivot];
            a[column][pivot] = held;
        }
        for (int row = step + 1; row < order; row++) {
            if (a[step][step] != 0)
                a[step][row] /= a[step][step];
            for (int column = step + 1; column < order; column++)
                a[column][row] -= a[step][row] * a[column][step];
        }
    }
}

static void fill(int order, bool has_pivots) {
    static uint32_t state;
    for (int i = 0; i < BATCHES * LD * LD; i++) {
        int batch = i / LD / LD, column = i / LD % LD, row = i % LD;
        state = state * 1664525 + 1013904223;
        double complex x = column ? (state >> 8) * 0x1p-23 - 1 + I * ((state >> 4 & 255) / 256.0)
                                  : (int)(state >> 30) - 2.5;
        x += !has_pivots && row == column ? LD : 0;
        expected.matrices[batch][column][row] = batch == SINGULAR && column == order / 2 ? 0 : x;
        expected.pointers[batch] = remote->matrices[batch];
    }
    expected.matrices[WITH_NAN][0][0] = NAN;
}

static void test_order(ctoblasHandle_t handle, int order, bool has_pivots) {
    fill(order, has_pivots);
    REQUIRE_SUCCESS(ctoMemcpy(remote, &expected, sizeof expected, ctoMemcpyHostToDevice));
    REQUIRE_SUCCESS(ctoblasZgetrfBatched(handle, order, (void *)remote->pointers, LD,
                                         has_pivots ? remote->pivots : NULL, remote->info,
                                         BATCHES));
    REQUIRE_SUCCESS(ctoMemcpy(&got, remote, sizeof got, ctoMemcpyDeviceToHost));
    for (int batch = 0; batch < BATCHES; batch++) {
        factor(expected.matrices[batch], order,
               has_pivots ? &expected.pivots[(size_t)batch * order] : NULL);
        REQUIRE_EQUAL(got.info[batch], batch == SINGULAR ? order / 2 + 1 : 0);
        for (int i = 0; i < LD * LD; i++) {
            double complex x = expected.matrices[batch][i / LD][i % LD];
            double complex y = got.matrices[batch][i / LD][i % LD];
            REQUIRE(isnan(magnitude(x)) ? isnan(magnitude(y)) : magnitude(x - y) < 1e-10);
        }
    }
    REQUIRE(memcmp(got.pivots, expected.pivots, sizeof got.pivots) == 0);
}

int main(void) {
    ctoblasHandle_t handle;
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    REQUIRE_SUCCESS(ctoMalloc((void **)&remote, sizeof *remote));
    for (int order = 1; order < LD; order++) {
        test_order(handle, order, true);
        test_order(handle, order, false);
    }
    REQUIRE_SUCCESS(ctoFree(remote));
    REQUIRE_SUCCESS(ctoblasDestroy(handle));
    return 0;
}
