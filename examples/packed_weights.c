// Inference with packed weights: they are rearranged once, into the order that this device's
// kernels read, and every later matmul uses them as they lie. The result is checked against the
// CPU.
#include <cutover/blasLt_extensions.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                \
    do {                                                           \
        int status = (int)(call);                                  \
        if (status != 0) {                                         \
            fprintf(stderr, "%s failed with %d\n", #call, status); \
            exit(1);                                               \
        }                                                          \
    } while (0)

enum { INPUTS = 100, OUTPUTS = 50, BATCH = 8, REQUESTS = 3 };

static float weights[OUTPUTS][INPUTS], inputs[BATCH][INPUTS], results[BATCH][OUTPUTS];
static const float one = 1, zero = 0;

// Returns the packed copy of the weights, and fills its layout.
static void *pack_weights(ctoblasLtHandle_t handle, ctoblasLtMatrixLayout_t layout) {
    const ctoblasLtOrder_t order = CTOBLASLT_ORDER_PACKED;
    size_t bytes;
    CHECK(ctoblasLtMatrixLayoutInit(layout, CTO_R_32F, INPUTS, OUTPUTS, 0));
    CHECK(ctoblasLtMatrixLayoutSetAttribute(layout, CTOBLASLT_MATRIX_LAYOUT_ORDER, &order,
                                            sizeof order));
    CHECK(ctoblasLtMatrixLayoutGetSize(layout, &bytes));

    void *plain, *packed;
    CHECK(ctoMalloc(&plain, sizeof weights));
    CHECK(ctoMalloc(&packed, bytes));
    CHECK(ctoMemcpy(plain, weights, sizeof weights, ctoMemcpyHostToDevice));
    ctoblasLtMatrixLayoutOpaque_t plain_layout;
    ctoblasLtMatrixTransformDescOpaque_t copy;
    CHECK(ctoblasLtMatrixLayoutInit(&plain_layout, CTO_R_32F, INPUTS, OUTPUTS, INPUTS));
    CHECK(ctoblasLtMatrixTransformDescInit(&copy, CTO_R_32F));
    CHECK(ctoblasLtMatrixTransform(handle, &copy, &one, plain, &plain_layout, &zero, NULL, NULL,
                                   packed, layout, NULL));
    CHECK(ctoFree(plain));
    return packed;
}

static int count_wrong_results(void) {
    int wrong = 0;
    for (int sample = 0; sample < BATCH; sample++) {
        for (int output = 0; output < OUTPUTS; output++) {
            double sum = 0;
            for (int i = 0; i < INPUTS; i++)
                sum += (double)weights[output][i] * inputs[sample][i];
            wrong += !(fabs(results[sample][output] - sum) < 1e-4);
        }
    }
    return wrong;
}

int main(void) {
    for (int i = 0; i < OUTPUTS * INPUTS; i++)
        weights[i / INPUTS][i % INPUTS] = sinf((float)i);

    ctoblasLtHandle_t handle;
    ctoblasLtMatrixLayoutOpaque_t weights_layout, inputs_layout, results_layout;
    CHECK(ctoblasLtCreate(&handle));
    void *packed = pack_weights(handle, &weights_layout), *device_inputs, *device_results;
    CHECK(ctoMalloc(&device_inputs, sizeof inputs));
    CHECK(ctoMalloc(&device_results, sizeof results));
    CHECK(ctoblasLtMatrixLayoutInit(&inputs_layout, CTO_R_32F, INPUTS, BATCH, INPUTS));
    CHECK(ctoblasLtMatrixLayoutInit(&results_layout, CTO_R_32F, OUTPUTS, BATCH, OUTPUTS));

    const ctoblasOperation_t transpose = CTOBLAS_OP_T; // as a packed A needs
    ctoblasLtMatmulDescOpaque_t matmul;
    CHECK(ctoblasLtMatmulDescInit(&matmul, CTOBLAS_COMPUTE_32F, CTO_R_32F));
    CHECK(ctoblasLtMatmulDescSetAttribute(&matmul, CTOBLASLT_MATMUL_DESC_TRANSA, &transpose,
                                          sizeof transpose));

    int wrong = 0;
    for (int request = 0; request < REQUESTS; request++) {
        for (int i = 0; i < BATCH * INPUTS; i++)
            inputs[i / INPUTS][i % INPUTS] = cosf((float)(i * (request + 2)));
        CHECK(ctoMemcpy(device_inputs, inputs, sizeof inputs, ctoMemcpyHostToDevice));
        CHECK(ctoblasLtMatmul(handle, &matmul, &one, packed, &weights_layout, device_inputs,
                              &inputs_layout, &zero, NULL, &results_layout, device_results,
                              &results_layout, NULL, NULL, 0, NULL));
        CHECK(ctoMemcpy(results, device_results, sizeof results, ctoMemcpyDeviceToHost));
        wrong += count_wrong_results();
    }
    printf("%d of %d results differ from the CPU's\n", wrong, REQUESTS * BATCH * OUTPUTS);

    CHECK(ctoFree(packed));
    CHECK(ctoFree(device_inputs));
    CHECK(ctoFree(device_results));
    CHECK(ctoblasLtDestroy(handle));
    return wrong != 0;
}
