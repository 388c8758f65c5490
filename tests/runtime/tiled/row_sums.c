// The GPUs' row sums, which any device can run, against a plain loop: both layouts, in one pass and
// in two, with batches and with NaN in the padding.
#include "blaslt/opencl/tiled/row_sums.h"
#include "check.h"

#include <math.h>
#include <stdlib.h>

enum { BATCHES = 2, PADDING = 3 };

static float element(int batch, int row, int k) {
    return (float)((row * 5 + k * 3 + batch) % 11 - 4);
}

static void test_shape(const struct cto_device *device, int m, int k, bool is_k_major) {
    int ld = (is_k_major ? k : m) + PADDING, stride = ld * (is_k_major ? m : k);
    size_t count = (size_t)BATCHES * (stride + m), size = count * sizeof(float);
    float *values = malloc(size), *sums = values + (size_t)BATCHES * stride, *remote;
    for (size_t i = 0; i < count; i++)
        values[i] = NAN;
    for (int batch = 0; batch < BATCHES; batch++)
        for (int row = 0; row < m; row++)
            for (int i = 0; i < k; i++)
                values[batch * stride + (is_k_major ? row * ld + i : i * ld + row)] =
                    element(batch, row, i);
    CHECK(ctoMalloc((void **)&remote, size) == ctoSuccess);
    CHECK(ctoMemcpy(remote, values, size, ctoMemcpyHostToDevice) == ctoSuccess);

    struct cto_matmul pass = {.m = m, .n = 1, .k = k, .batch_count = BATCHES};
    pass.a = cto_matrix_make(remote, CTO_R_32F, ld, is_k_major ? CTOBLAS_OP_T : CTOBLAS_OP_N);
    pass.a.batch_stride = stride;
    pass.epilogue.d = cto_matrix_make(remote + (sums - values), CTO_R_32F, m, CTOBLAS_OP_N);
    pass.epilogue.d.batch_stride = m;
    CHECK(cto_row_sums_launch(device, &pass, NULL) == ctoSuccess);
    CHECK(ctoMemcpy(values, remote, size, ctoMemcpyDeviceToHost) == ctoSuccess);

    int wrong = 0;
    for (int line = 0; line < BATCHES * m; line++) {
        float sum = 0;
        for (int i = 0; i < k; i++)
            sum += element(line / m, line % m, i);
        wrong += sums[line] != sum;
    }
    CHECK(wrong == 0);
    ctoFree(remote);
    free(values);
}

int main(void) {
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return 1;
    for (int is_k_major = 0; is_k_major < 2; is_k_major++) {
        test_shape(device, 301, 77, is_k_major);
        test_shape(device, 37, 5001, is_k_major);
        test_shape(device, 1, 1, is_k_major);
    }
    return check_finish();
}
