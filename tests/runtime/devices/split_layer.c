/* A GELU_AUX_BIAS layer whose tokens are split over two devices gives what one device gives. */
#include "pair.h"

#include <cutover/blasLt.h>
#include <math.h>

enum { OUT = 32, IN = 24, TOKENS = 16, HALF = TOKENS / 2 };

struct layer {
    float weights[OUT * IN], bias[OUT], inputs[IN * TOKENS];
    float outputs[OUT * TOKENS], before_gelu[OUT * TOKENS];
};

static void queue_layer(struct layer *layer, int first, int tokens, ctoStream_t stream) {
    ctoblasLtHandle_t handle;
    ctoblasLtMatmulDescOpaque_t matmul;
    ctoblasLtMatrixLayoutOpaque_t a, b, d;
    const ctoblasLtEpilogue_t epilogue = CTOBLASLT_EPILOGUE_GELU_AUX_BIAS;
    const float *bias = layer->bias, *aux = &layer->before_gelu[(size_t)first * OUT];
    float *outputs = &layer->outputs[(size_t)first * OUT];
    const int64_t ld = OUT;
    REQUIRE_SUCCESS(ctoblasLtCreate(&handle));
    REQUIRE_SUCCESS(ctoblasLtMatmulDescInit(&matmul, CTOBLAS_COMPUTE_32F, CTO_R_32F));
#define SET(name, value)                                                                   \
    REQUIRE_SUCCESS(ctoblasLtMatmulDescSetAttribute(&matmul, CTOBLASLT_MATMUL_DESC_##name, \
                                                    &(value), sizeof(value)))
    SET(EPILOGUE, epilogue);
    SET(BIAS_POINTER, bias);
    SET(EPILOGUE_AUX_POINTER, aux);
    SET(EPILOGUE_AUX_LD, ld);
    REQUIRE_SUCCESS(ctoblasLtMatrixLayoutInit(&a, CTO_R_32F, OUT, IN, OUT));
    REQUIRE_SUCCESS(ctoblasLtMatrixLayoutInit(&b, CTO_R_32F, IN, tokens, IN));
    REQUIRE_SUCCESS(ctoblasLtMatrixLayoutInit(&d, CTO_R_32F, OUT, tokens, OUT));
    REQUIRE_SUCCESS(ctoblasLtMatmul(handle, &matmul, &(float){1}, layer->weights, &a,
                                    &layer->inputs[(size_t)first * IN], &b, &(float){0}, outputs,
                                    &d, outputs, &d, NULL, NULL, 0, stream));
    REQUIRE_SUCCESS(ctoblasLtDestroy(handle));
}

static struct layer given, whole, split;

static void queue_second_half(struct layer *first, ctoEvent_t uploaded, ctoEvent_t *done) {
    struct layer *second = allocate_on(1, sizeof given);
    const size_t start = (size_t)HALF * OUT, size = sizeof given.outputs / 2;
    ctoStream_t stream;
    REQUIRE_SUCCESS(ctoStreamCreateWithFlags(&stream, ctoStreamNonBlocking));
    REQUIRE_SUCCESS(ctoEventCreate(done));
    REQUIRE_SUCCESS(ctoStreamWaitEvent(stream, uploaded, 0));
    REQUIRE_SUCCESS(
        ctoMemcpyPeerAsync(second, 1, first, 0, offsetof(struct layer, outputs), stream));
    queue_layer(second, HALF, HALF, stream);
    REQUIRE_SUCCESS(
        ctoMemcpyPeerAsync(first->outputs + start, 0, second->outputs + start, 1, size, stream));
    REQUIRE_SUCCESS(ctoMemcpyPeerAsync(first->before_gelu + start, 0, second->before_gelu + start,
                                       1, size, stream));
    REQUIRE_SUCCESS(ctoEventRecord(*done, stream));
    REQUIRE_SUCCESS(ctoStreamDestroy(stream));
}

int main(void) {
    skip_without_two_devices();
    float *values = given.weights;
    for (size_t i = 0; i < COUNT_OF(given.weights); i++)
        values[i] = (float)(i * 7 % 11) / 8 - 0.625f;
    for (size_t i = 0; i < COUNT_OF(given.inputs); i++)
        given.inputs[i] = (float)(i * 5 % 13) / 16 - 0.375f;
    for (size_t i = 0; i < COUNT_OF(given.bias); i++)
        given.bias[i] = (float)i / 32;

    struct layer *first = allocate_on(0, sizeof given);
    REQUIRE_SUCCESS(ctoMemcpy(first, &given, sizeof given, ctoMemcpyDefault));
    queue_layer(first, 0, TOKENS, NULL);
    REQUIRE_SUCCESS(ctoMemcpy(&whole, first, sizeof given, ctoMemcpyDefault));

    ctoEvent_t uploaded, done;
    REQUIRE_SUCCESS(ctoEventCreate(&uploaded));
    REQUIRE_SUCCESS(ctoMemcpyAsync(first, &given, sizeof given, ctoMemcpyDefault, NULL));
    REQUIRE_SUCCESS(ctoEventRecord(uploaded, NULL));
    queue_layer(first, 0, HALF, NULL);
    queue_second_half(first, uploaded, &done);
    REQUIRE_SUCCESS(ctoSetDevice(0));
    REQUIRE_SUCCESS(ctoStreamWaitEvent(NULL, done, 0));
    REQUIRE_SUCCESS(ctoMemcpy(&split, first, sizeof given, ctoMemcpyDefault));
    REQUIRE_SUCCESS(ctoEventDestroy(uploaded) | ctoEventDestroy(done));

    /* The sums are exact in float, whatever their order. */
    for (int i = 0; i < OUT * TOKENS; i++) {
        float sum = given.bias[i % OUT];
        for (int k = 0; k < IN; k++)
            sum += given.weights[k * OUT + i % OUT] * given.inputs[i / OUT * IN + k];
        const double gelu = sum / 2 * (1 + tanh(sqrt(2 / M_PI) * (sum + 0.044715 * pow(sum, 3))));
        REQUIRE(whole.before_gelu[i] == sum && split.before_gelu[i] == sum);
        REQUIRE(fabs(whole.outputs[i] - gelu) < 1e-3 && split.outputs[i] == whole.outputs[i]);
    }
}
