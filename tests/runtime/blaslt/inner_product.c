// Inner product against a plain reference: each rank, type, scale, post-op and broadcast, with
// plain and packed weights. Then each refusal, which must write nothing.
#include "matrix.h"

enum { MAX_POST_OPS = 8 };

static ctoblasLtHandle_t handle;

struct layer {
    ctoblasLtInnerProduct_t call;
    ctoblasLtPostOp_t post_ops[MAX_POST_OPS + 1];
    int samples, outputs, features;
    struct matrix weights;
    struct array source, bias, destination, scales, operands[MAX_POST_OPS];
    void *packed;
};

enum { SOURCE_SCALE, DESTINATION_SCALE, WEIGHTS_SCALE };

static ctoDataType any_type(void) {
    const ctoDataType types[] = {CTO_R_32F, CTO_R_16F, CTO_R_16BF, CTO_R_8I, CTO_R_8U};
    return types[random_below(COUNT(types))];
}

static ctoblasLtTensor_t tensor_of(const struct array *array, int rank, int first, int second) {
    return (ctoblasLtTensor_t){array_pointer(array, 0), array->facts.part, rank, {first, second}};
}

static void add_post_op(struct layer *layer, ctoblasLtPostOpKind_t kind) {
    int i = layer->call.post_op_count++;
    int samples = one_in(2) ? 1 : layer->samples, outputs = one_in(2) ? 1 : layer->outputs;
    struct array *operand = &layer->operands[i];
    *operand = array_create_random(any_type(), (size_t)samples * outputs);
    for (int j = 0; j < samples * outputs && kind == CTOBLASLT_POST_OP_DIVIDE; j++)
        array_set(operand, j, 2 + random_real());
    array_upload(operand);
    layer->post_ops[i] = (ctoblasLtPostOp_t){kind, one_in(2) ? 0 : (float)random_real(), 1.5f,
                                             tensor_of(operand, 2, samples, outputs)};
}

static void add_scales(struct layer *layer, bool is_quantized) {
    layer->scales = array_create(CTO_R_32F, WEIGHTS_SCALE + layer->outputs, 0, false);
    for (int i = 0; i < WEIGHTS_SCALE + layer->outputs; i++)
        array_set(&layer->scales, i,
                  (1.5 + random_real()) / (is_quantized && i != DESTINATION_SCALE ? 200 : 1));
    array_upload(&layer->scales);
    if (is_quantized || one_in(2)) {
        layer->call.source_scale = array_pointer(&layer->scales, SOURCE_SCALE);
        layer->call.weights_scale = array_pointer(&layer->scales, WEIGHTS_SCALE);
        layer->call.weights_scale_per_output = one_in(2);
    }
    if (one_in(2))
        layer->call.destination_scale = array_pointer(&layer->scales, DESTINATION_SCALE);
}

static void layer_create(struct layer *layer, ctoDataType type, int rank) {
    *layer = (struct layer){
        .samples = 2 + random_below(70), .outputs = 2 + random_below(70), .features = 1};
    ctoblasLtInnerProduct_t *call = &layer->call;
    int64_t sizes[5] = {0};
    for (int i = 1; i < rank; i++)
        layer->features *= (int)(sizes[i] = 1 + random_below(rank == 2 ? 90 : 5));

    layer->source = array_create_random(type, (size_t)layer->samples * layer->features);
    layer->weights =
        matrix_create((struct shape){is_integer(type) ? CTO_R_8I : type, CTOBLASLT_ORDER_COL,
                                     layer->features, layer->outputs, .batch_count = 1});
    matrix_randomize(&layer->weights);
    array_upload(&layer->weights.array);
    layer->bias = array_create_random(one_in(2) ? CTO_R_32F : any_type(), layer->outputs);
    layer->destination = array_create_random(one_in(2) ? CTO_R_32F : any_type(),
                                             (size_t)layer->samples * layer->outputs);
    call->source = tensor_of(&layer->source, rank, layer->samples, 0);
    call->weights = tensor_of(&layer->weights.array, rank, layer->outputs, 0);
    for (int i = 1; i < rank; i++)
        call->source.sizes[i] = call->weights.sizes[i] = sizes[i];
    call->destination = tensor_of(&layer->destination, 2, layer->samples, layer->outputs);
    call->post_ops = layer->post_ops;
    if (!one_in(3))
        call->bias = tensor_of(&layer->bias, 1, layer->outputs, 0);
    if ((call->weights_are_packed = one_in(3)))
        call->weights.data = layer->packed =
            matrix_pack(handle, &layer->weights, &(ctoblasLtMatrixLayoutOpaque_t){{0}});
    add_scales(layer, is_integer(type));
}

static void layer_destroy(struct layer *layer) {
    for (int i = 0; i < layer->call.post_op_count; i++)
        array_destroy(&layer->operands[i]);
    array_destroy(&layer->source), array_destroy(&layer->bias), array_destroy(&layer->destination);
    array_destroy(&layer->scales), matrix_destroy(&layer->weights);
    MUST(ctoFree(layer->packed));
}

static double apply(const ctoblasLtPostOp_t *op, double x, double y, double old) {
    switch (op->kind) {
    case CTOBLASLT_POST_OP_RELU: return x > 0 ? x : op->alpha * x;
    case CTOBLASLT_POST_OP_GELU_TANH: return reference_gelu(x);
    case CTOBLASLT_POST_OP_GELU_ERF: return x * erfc(-x / sqrt(2)) / 2;
    case CTOBLASLT_POST_OP_TANH: return tanh(x);
    case CTOBLASLT_POST_OP_SIGMOID: return (1 + tanh(x / 2)) / 2;
    case CTOBLASLT_POST_OP_SWISH: return x * (1 + tanh(op->alpha * x / 2)) / 2;
    case CTOBLASLT_POST_OP_CLIP: return fmin(fmax(x, op->alpha), op->beta);
    case CTOBLASLT_POST_OP_LINEAR: return op->alpha * x + op->beta;
    case CTOBLASLT_POST_OP_SUM: return x + op->alpha * old;
    case CTOBLASLT_POST_OP_ADD: return x + y;
    case CTOBLASLT_POST_OP_SUBTRACT: return x - y;
    case CTOBLASLT_POST_OP_MULTIPLY: return x * y;
    case CTOBLASLT_POST_OP_DIVIDE: return x / y;
    case CTOBLASLT_POST_OP_MIN: return x < y ? x : y;
    default: return x > y ? x : y;
    }
}

static double real_at(const struct array *array, int64_t index) {
    return creal(array_get(array, index));
}

static void check_element(const struct layer *layer, int64_t sample, int64_t output) {
    const ctoblasLtInnerProduct_t *call = &layer->call;
    double scale = call->source_scale
                       ? real_at(&layer->scales, SOURCE_SCALE) *
                             real_at(&layer->scales,
                                     WEIGHTS_SCALE + (call->weights_scale_per_output ? output : 0))
                       : 1;
    double x = call->bias.data ? real_at(&layer->bias, output) : 0, error = 0x1p-20 * fabs(x);
    for (int i = 0; i < layer->features; i++) {
        double term = scale * real_at(&layer->source, sample * layer->features + i) *
                      real_at(&layer->weights.array, output * layer->features + i);
        x += term;
        error += 0x1p-20 * fabs(term);
    }
    int64_t index = sample * layer->outputs + output;
    for (int i = 0; i < call->post_op_count; i++) {
        const ctoblasLtPostOp_t *op = &call->post_ops[i];
        const int64_t *sizes = op->operand.sizes;
        double y = real_at(&layer->operands[i], sample % sizes[0] * sizes[1] + output % sizes[1]);
        double old = real_at(&layer->destination, index), next = apply(op, x, y, old);
        // Below fp32, tanh may be the hardware's approximation.
        bool is_coarse =
            op->kind == CTOBLASLT_POST_OP_GELU_TANH && layer->source.facts.part_size < 4;
        error = error * (op->kind == CTOBLASLT_POST_OP_MULTIPLY ? fabs(y) : 1.2) +
                (is_coarse ? 0x1p-11 : 0x1p-20) * (fabs(x) + fabs(next));
        x = next;
    }
    scale = call->destination_scale ? real_at(&layer->scales, DESTINATION_SCALE) : 1;
    EXPECT(array_take(&layer->destination, "destination", index, x * scale,
                      (error + 0x1p-23 * fabs(x)) * scale));
}

static void test_layer(int rank, ctoblasLtPostOpKind_t first, int post_op_count) {
    struct layer layer;
    layer_create(&layer, any_type(), rank);
    for (int i = 0; i < post_op_count; i++)
        add_post_op(&layer, i ? random_below(CTOBLASLT_POST_OP_MAX + 1) : (int)first);
    MUST(ctoblasLtInnerProductForward(handle, &layer.call, NULL));
    array_download(&layer.destination);
    for (int sample = 0; sample < layer.samples; sample++)
        for (int output = 0; output < layer.outputs; output++)
            check_element(&layer, sample, output);
    EXPECT(array_is_intact(&layer.destination));
    layer_destroy(&layer);
}

// Makes `change` to copies of a valid call and of its post-op, and expects the status.
#define REFUSES(status, change)                                                                    \
    do {                                                                                           \
        ctoblasLtInnerProduct_t call = layer.call;                                                 \
        ctoblasLtPostOp_t op = layer.post_ops[0];                                                  \
        call.post_ops = &op;                                                                       \
        (change);                                                                                  \
        EXPECT_STATUS(CTOBLAS_STATUS_##status, ctoblasLtInnerProductForward(handle, &call, NULL)); \
    } while (0)

static void test_refusals(void) {
    struct layer layer;
    layer_create(&layer, CTO_R_32F, 3);
    add_post_op(&layer, CTOBLASLT_POST_OP_ADD);
    REFUSES(INVALID_VALUE, call.source.rank = 1);
    REFUSES(INVALID_VALUE, call.source.rank = call.weights.rank = 6);
    REFUSES(INVALID_VALUE, call.weights.rank = 2);
    REFUSES(INVALID_VALUE, call.weights.sizes[2]++);
    REFUSES(INVALID_VALUE, call.source.sizes[1] = call.weights.sizes[1] = -1);
    REFUSES(INVALID_VALUE, call.source.sizes[1] = call.weights.sizes[1] = 100000); // overruns
    REFUSES(INVALID_VALUE, call.destination.sizes[1]--);
    REFUSES(INVALID_VALUE, call.source.data = NULL);
    REFUSES(INVALID_VALUE, call.bias = tensor_of(&layer.bias, 1, layer.outputs - 1, 0));
    REFUSES(INVALID_VALUE, call.post_ops = NULL);
    REFUSES(INVALID_VALUE, op.kind = 99);
    REFUSES(INVALID_VALUE, op.operand.sizes[1] = layer.outputs + 1);
    REFUSES(INVALID_VALUE, op.operand.data = NULL);
    REFUSES(NOT_SUPPORTED, call.post_op_count = MAX_POST_OPS + 1);
    REFUSES(NOT_SUPPORTED, call.weights.type = CTO_R_8I);
    REFUSES(NOT_SUPPORTED, call.source.type = call.weights.type = CTO_R_64F);
    EXPECT_STATUS(CTOBLAS_STATUS_INVALID_VALUE, ctoblasLtInnerProductForward(handle, NULL, NULL));
    array_download(&layer.destination);
    EXPECT(array_is_intact(&layer.destination));
    layer_destroy(&layer);
}

int main(void) {
    MUST(ctoblasLtCreate(&handle));
    for (int rank = 2; rank <= 5; rank++) {
        test_layer(rank, CTOBLASLT_POST_OP_RELU, 0);
        for (int kind = 0; kind <= CTOBLASLT_POST_OP_MAX; kind++) {
            test_layer(rank, kind, 1);
            test_layer(rank, kind, 2 + random_below(MAX_POST_OPS - 1));
        }
    }
    test_refusals();
    MUST(ctoblasLtDestroy(handle));
    return 0;
}
