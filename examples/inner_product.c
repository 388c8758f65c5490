// A quantised classifier layer in one call: 8-bit images and weights, a scale for each class, a
// bias, then GELU and a residual, all fused. The result is checked against the CPU.
#include <cutover/blasLt_extensions.h>
#include <math.h>
#include <stdint.h>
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

enum { IMAGES = 6, CHANNELS = 3, SIDE = 8, FEATURES = CHANNELS * SIDE * SIDE, CLASSES = 10 };

// All of the layer's data, so that one copy takes it to the device and one brings it back.
struct data {
    uint8_t images[IMAGES][FEATURES];
    int8_t weights[CLASSES][FEATURES];
    float image_scale, class_scales[CLASSES], bias[CLASSES];
    float residual[IMAGES][CLASSES], scores[IMAGES][CLASSES];
};

static void make_up(struct data *data) {
    data->image_scale = 1 / 255.0f;
    for (int i = 0; i < IMAGES * FEATURES; i++)
        data->images[i / FEATURES][i % FEATURES] = (uint8_t)(i * 37 % 251);
    for (int i = 0; i < CLASSES * FEATURES; i++)
        data->weights[i / FEATURES][i % FEATURES] = (int8_t)(i * 53 % 255 - 127);
    for (int i = 0; i < CLASSES; i++) {
        data->class_scales[i] = (float)(i + 1) / 2000;
        data->bias[i] = sinf((float)i);
    }
    for (int i = 0; i < IMAGES * CLASSES; i++)
        data->residual[i / CLASSES][i % CLASSES] = cosf((float)i);
}

static void run_layer(ctoblasLtHandle_t handle, struct data *device) {
    const ctoblasLtPostOp_t post_ops[] = {
        {.kind = CTOBLASLT_POST_OP_GELU_ERF},
        {.kind = CTOBLASLT_POST_OP_ADD,
         .operand = {device->residual, CTO_R_32F, 2, {IMAGES, CLASSES}}},
    };
    const ctoblasLtInnerProduct_t layer = {
        .source = {device->images, CTO_R_8U, 4, {IMAGES, CHANNELS, SIDE, SIDE}},
        .weights = {device->weights, CTO_R_8I, 4, {CLASSES, CHANNELS, SIDE, SIDE}},
        .bias = {device->bias, CTO_R_32F, 1, {CLASSES}},
        .destination = {device->scores, CTO_R_32F, 2, {IMAGES, CLASSES}},
        .source_scale = &device->image_scale,
        .weights_scale = device->class_scales,
        .weights_scale_per_output = 1,
        .post_ops = post_ops,
        .post_op_count = 2,
    };
    CHECK(ctoblasLtInnerProductForward(handle, &layer, NULL));
}

static double expected_score(const struct data *data, int image, int kind) {
    double x = 0;
    for (int i = 0; i < FEATURES; i++)
        x += data->images[image][i] * data->weights[kind][i];
    x = x * data->image_scale * data->class_scales[kind] + data->bias[kind];
    return x * (1 + erf(x / sqrt(2))) / 2 + data->residual[image][kind];
}

int main(void) {
    static struct data data;
    make_up(&data);

    ctoblasLtHandle_t handle;
    struct data *device;
    CHECK(ctoblasLtCreate(&handle));
    CHECK(ctoMalloc((void **)&device, sizeof data));
    CHECK(ctoMemcpy(device, &data, sizeof data, ctoMemcpyHostToDevice));
    run_layer(handle, device);
    CHECK(ctoMemcpy(&data, device, sizeof data, ctoMemcpyDeviceToHost));
    CHECK(ctoFree(device));
    CHECK(ctoblasLtDestroy(handle));

    int wrong = 0;
    for (int image = 0; image < IMAGES; image++)
        for (int kind = 0; kind < CLASSES; kind++)
            wrong += !(fabs(data.scores[image][kind] - expected_score(&data, image, kind)) < 1e-5);
    printf("%d of %d scores differ from the CPU's\n", wrong, IMAGES * CLASSES);
    return wrong != 0;
}
