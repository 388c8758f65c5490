// A fully connected layer in, one matmul out. Row-major tensors are column-major matrices
// transposed, so D (outputs by samples) = weights^T source, and the bias runs along D's rows.
#include "blaslt/handle.h"
#include "blaslt/layout.h"

#include <cutover/blasLt_extensions.h>

_Static_assert((int)CTO_POST_SUM == CTOBLASLT_POST_OP_SUM &&
                   (int)CTO_POST_MAX == CTOBLASLT_POST_OP_MAX,
               "kernels number the post-ops as the interface does");

static bool is_8_bit(ctoDataType type) { return type == CTO_R_8I || type == CTO_R_8U; }

static ctoblasStatus_t check_tensor(const char *name, const ctoblasLtTensor_t *tensor,
                                    int least_rank, int greatest_rank) {
    ctoDataType type = tensor->type;
    if (type != CTO_R_32F && type != CTO_R_16F && type != CTO_R_16BF && type != CTO_R_32I &&
        !is_8_bit(type))
        return CTO_BLAS_UNSUPPORTED("%s has data type %d, which inner product does not take", name,
                                    type);
    if (tensor->rank < least_rank || tensor->rank > greatest_rank)
        return CTO_BLAS_INVALID("%s has %d dimensions, and must have %d to %d", name, tensor->rank,
                                least_rank, greatest_rank);
    for (int i = 0; i < tensor->rank; i++)
        if (tensor->sizes[i] < 0 || tensor->sizes[i] > INT32_MAX)
            return CTO_BLAS_INVALID("dimension %d of %s is not from 0 to 2^31 - 1", i, name);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_sizes(const ctoblasLtInnerProduct_t *layer, struct cto_matmul *matmul) {
    const ctoblasLtTensor_t *source = &layer->source, *weights = &layer->weights;
    CTO_BLAS_TRY(check_tensor("the source", source, 2, 5));
    CTO_BLAS_TRY(check_tensor("the weights tensor", weights, source->rank, source->rank));
    CTO_BLAS_TRY(check_tensor("the destination", &layer->destination, 2, 2));

    int64_t features = 1;
    for (int i = 1; i < source->rank; i++) {
        if (weights->sizes[i] != source->sizes[i])
            return CTO_BLAS_INVALID("the source and the weights differ in dimension %d", i);
        if ((features *= source->sizes[i]) > INT32_MAX)
            return CTO_BLAS_UNSUPPORTED("a sample has more than 2^31 - 1 features");
    }
    *matmul = (struct cto_matmul){.m = (int32_t)weights->sizes[0],
                                  .n = (int32_t)source->sizes[0],
                                  .k = (int32_t)features,
                                  .batch_count = 1};
    if (layer->destination.sizes[0] != matmul->n || layer->destination.sizes[1] != matmul->m)
        return CTO_BLAS_INVALID("the destination must be %d by %d", matmul->n, matmul->m);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_matrices(const ctoblasLtInnerProduct_t *layer,
                                     struct cto_matmul *matmul) {
    const ctoblasLtTensor_t *source = &layer->source, *weights = &layer->weights;
    bool is_quantized = is_8_bit(source->type) && is_8_bit(weights->type);
    if (!is_quantized && (source->type != weights->type || source->type == CTO_R_32I))
        return CTO_BLAS_UNSUPPORTED("the source and the weights must have one floating-point type, "
                                    "or both be 8-bit integers");
    matmul->arithmetic = is_quantized ? CTO_ARITHMETIC_SCALED_INTEGER : CTO_ARITHMETIC_FLOAT;
    matmul->a = cto_matrix_make(weights->data, weights->type, matmul->k, CTOBLAS_OP_T);
    matmul->b = cto_matrix_make(source->data, source->type, matmul->k, CTOBLAS_OP_N);
    matmul->epilogue.c = matmul->epilogue.d =
        cto_matrix_make(layer->destination.data, layer->destination.type, matmul->m, CTOBLAS_OP_N);
    return layer->weights_are_packed ? cto_matrix_pack(&matmul->a, matmul->k)
                                     : CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_bias(const ctoblasLtTensor_t *bias, struct cto_matmul *matmul) {
    if (!bias->data && !bias->rank)
        return CTOBLAS_STATUS_SUCCESS;
    CTO_BLAS_TRY(check_tensor("the bias", bias, 1, 1));
    if (bias->sizes[0] != matmul->m)
        return CTO_BLAS_INVALID("the bias must have %d elements, one for each output", matmul->m);
    matmul->epilogue.bias = cto_matrix_make(bias->data, bias->type, 0, CTOBLAS_OP_N);
    matmul->epilogue.steps.adds_bias = true;
    return CTOBLAS_STATUS_SUCCESS;
}

static void take_scales(const ctoblasLtInnerProduct_t *layer, cto_epilogue *epilogue) {
    epilogue->alpha = cto_factor_one(CTO_ARITHMETIC_FLOAT);
    epilogue->a_scale = (uintptr_t)layer->weights_scale;
    epilogue->a_scale_per_row = layer->weights_scale_per_output != 0;
    epilogue->b_scale = (uintptr_t)layer->source_scale;
    epilogue->d_scale = (uintptr_t)layer->destination_scale;
    epilogue->steps.scaled = epilogue->a_scale || epilogue->b_scale || epilogue->d_scale;
}

static ctoblasStatus_t take_operand(cto_post_op *op, const ctoblasLtTensor_t *operand,
                                    const struct cto_matmul *matmul) {
    const char *name = "a post-op's operand";
    CTO_BLAS_TRY(check_tensor(name, operand, 2, 2));
    int32_t samples = (int32_t)operand->sizes[0], outputs = (int32_t)operand->sizes[1];
    if ((samples != 1 && samples != matmul->n) || (outputs != 1 && outputs != matmul->m))
        return CTO_BLAS_INVALID("%s is %d by %d, which does not broadcast to %d by %d", name,
                                samples, outputs, matmul->n, matmul->m);
    cto_matrix matrix = cto_matrix_make(operand->data, operand->type, outputs, CTOBLAS_OP_N);
    op->operand = matrix.address;
    op->type = matrix.format.type;
    op->row_bytes = outputs == 1 ? 0 : matrix.format.size;
    op->column_bytes = samples == 1 ? 0 : matrix.ld * matrix.format.size;
    return cto_matrix_check(name, &matrix, outputs, samples, 1);
}

// The fast paths fuse an activation more tightly than a post-op that does the same.
static enum cto_activation as_activation(const ctoblasLtPostOp_t *op) {
    if (op->kind == CTOBLASLT_POST_OP_RELU && op->alpha == 0)
        return CTO_ACTIVATION_RELU;
    return op->kind == CTOBLASLT_POST_OP_GELU_TANH ? CTO_ACTIVATION_GELU : CTO_ACTIVATION_NONE;
}

static ctoblasStatus_t take_post_ops(const ctoblasLtInnerProduct_t *layer,
                                     struct cto_matmul *matmul) {
    if (layer->post_op_count < 0 || (layer->post_op_count && !layer->post_ops))
        return CTO_BLAS_INVALID("the post-ops are null, or their count is negative");
    if (layer->post_op_count > CTO_MAX_POST_OPS)
        return CTO_BLAS_UNSUPPORTED("a layer takes at most %d post-ops", CTO_MAX_POST_OPS);

    cto_steps *steps = &matmul->epilogue.steps;
    for (int i = 0; i < layer->post_op_count; i++) {
        const ctoblasLtPostOp_t *given = &layer->post_ops[i];
        if ((unsigned)given->kind > CTOBLASLT_POST_OP_MAX)
            return CTO_BLAS_INVALID("post-op %d has the unknown kind %d", i, given->kind);
        if (i == 0 && (steps->activation = as_activation(given)))
            continue;
        cto_post_op *op = &matmul->epilogue.post_ops[steps->post_op_count++];
        *op =
            (cto_post_op){.kind = (int32_t)given->kind, .alpha = given->alpha, .beta = given->beta};
        if (given->kind == CTOBLASLT_POST_OP_SUM)
            CTO_BLAS_TRY(take_operand(op, &layer->destination, matmul));
        else if (given->kind >= CTOBLASLT_POST_OP_ADD)
            CTO_BLAS_TRY(take_operand(op, &given->operand, matmul));
    }
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtInnerProductForward(ctoblasLtHandle_t handle,
                                             const ctoblasLtInnerProduct_t *layer,
                                             ctoStream_t stream) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    if (!layer)
        return CTO_BLAS_INVALID("the layer is null");
    struct cto_matmul matmul;
    CTO_BLAS_TRY(take_sizes(layer, &matmul));
    CTO_BLAS_TRY(take_matrices(layer, &matmul));
    CTO_BLAS_TRY(take_bias(&layer->bias, &matmul));
    CTO_BLAS_TRY(take_post_ops(layer, &matmul));
    take_scales(layer, &matmul.epilogue);
    return cto_matmul_submit(&matmul, NULL, stream);
}
