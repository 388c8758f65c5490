// A cuBLASLt call in, its snapshot or cuBLASLt's status out. Where cuBLASLt has no kernel for a
// call whose meaning is clear, such as an odd alignment or a row-major D with a bias, the call is
// taken.
#include "blaslt/validate.h"

#include "blaslt/descriptors.h"
#include "blaslt/layout.h"
#include "blaslt/logger.h"

#include <inttypes.h>

enum { MASK_LD_MULTIPLE = 128 };

static const struct epilogue_kind {
    ctoblasLtEpilogue_t value;
    enum cto_activation activation;
    bool has_aux, adds_bias;
    enum cto_gradient gradient;
} epilogue_kinds[] = {
    {CTOBLASLT_EPILOGUE_DEFAULT, .activation = CTO_ACTIVATION_NONE},
    {CTOBLASLT_EPILOGUE_BIAS, .adds_bias = true},
    {CTOBLASLT_EPILOGUE_RELU, .activation = CTO_ACTIVATION_RELU},
    {CTOBLASLT_EPILOGUE_RELU_BIAS, CTO_ACTIVATION_RELU, .adds_bias = true},
    {CTOBLASLT_EPILOGUE_RELU_AUX, CTO_ACTIVATION_RELU, .has_aux = true},
    {CTOBLASLT_EPILOGUE_RELU_AUX_BIAS, CTO_ACTIVATION_RELU, .has_aux = true, .adds_bias = true},
    {CTOBLASLT_EPILOGUE_DRELU, CTO_ACTIVATION_DRELU, .has_aux = true},
    {CTOBLASLT_EPILOGUE_DRELU_BGRAD, CTO_ACTIVATION_DRELU, .has_aux = true,
     .gradient = CTO_GRADIENT_OF_D},
    {CTOBLASLT_EPILOGUE_GELU, .activation = CTO_ACTIVATION_GELU},
    {CTOBLASLT_EPILOGUE_GELU_BIAS, CTO_ACTIVATION_GELU, .adds_bias = true},
    {CTOBLASLT_EPILOGUE_GELU_AUX, CTO_ACTIVATION_GELU, .has_aux = true},
    {CTOBLASLT_EPILOGUE_GELU_AUX_BIAS, CTO_ACTIVATION_GELU, .has_aux = true, .adds_bias = true},
    {CTOBLASLT_EPILOGUE_DGELU, CTO_ACTIVATION_DGELU, .has_aux = true},
    {CTOBLASLT_EPILOGUE_DGELU_BGRAD, CTO_ACTIVATION_DGELU, .has_aux = true,
     .gradient = CTO_GRADIENT_OF_D},
    {CTOBLASLT_EPILOGUE_BGRADA, .gradient = CTO_GRADIENT_OF_A},
    {CTOBLASLT_EPILOGUE_BGRADB, .gradient = CTO_GRADIENT_OF_B},
};

static bool is_fp8(cto_format format) { return format.type == CTO_E4M3 || format.type == CTO_E5M2; }

static ctoblasStatus_t check_addend(cto_format c, cto_format d) {
    if (c.order != d.order || c.transposed != d.transposed)
        return CTO_BLAS_INVALID("C and D have different orders");
    if (c.type != d.type && !is_fp8(d))
        return CTO_BLAS_INVALID("C and D have different data types");
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_matrices(const struct cto_matmul_call *call,
                                     const struct cto_matmul_descriptor *descriptor,
                                     struct cto_matmul *matmul) {
    struct cto_operand a, b, c, d;
    CTO_BLAS_TRY(
        cto_operand_from_layout(&a, "A", call->a, call->a_layout, descriptor->operation_a));
    CTO_BLAS_TRY(
        cto_operand_from_layout(&b, "B", call->b, call->b_layout, descriptor->operation_b));
    CTO_BLAS_TRY(cto_addend_from_layout(
        &c, call->c, call->c_layout ? call->c_layout : call->d_layout, CTOBLAS_OP_N));
    CTO_BLAS_TRY(cto_operand_from_layout(&d, "D", call->d, call->d_layout, CTOBLAS_OP_N));
    if (a.is_packed && descriptor->operation_a != CTOBLAS_OP_T)
        return CTO_BLAS_UNSUPPORTED("a packed A needs op(A) = T");
    if (b.is_packed && descriptor->operation_b != CTOBLAS_OP_N)
        return CTO_BLAS_UNSUPPORTED("a packed B needs op(B) = N");
    if (c.is_packed || d.is_packed)
        return CTO_BLAS_UNSUPPORTED("only A and B may be packed");
    CTO_BLAS_TRY(check_addend(c.matrix.format, d.matrix.format));

    *matmul = (struct cto_matmul){.m = d.rows,
                                  .n = d.columns,
                                  .k = a.columns,
                                  .batch_count = d.batch_count,
                                  .a = a.matrix,
                                  .b = b.matrix,
                                  .epilogue = {.c = c.matrix, .d = d.matrix},
                                  .fast_accumulation = descriptor->fast_accumulation};
    CTO_BLAS_TRY(cto_operand_check_shape(&a, matmul->m, matmul->k, matmul->batch_count));
    CTO_BLAS_TRY(cto_operand_check_shape(&b, matmul->k, matmul->n, matmul->batch_count));
    return cto_operand_check_shape(&c, matmul->m, matmul->n, matmul->batch_count);
}

// An 8-bit float is too coarse for a bias or for aux, so those default to a wider type.
static void resolve_default_types(struct cto_matmul_descriptor *descriptor,
                                  const struct cto_matmul *matmul, ctoDataType d_type) {
    cto_format c = matmul->epilogue.c.format, d = matmul->epilogue.d.format;
    ctoDataType aux_type = is_fp8(d) ? (ctoDataType)c.type : d_type, bias_type = d_type;
    if (is_fp8(matmul->a.format))
        bias_type = aux_type == CTO_R_16F ? CTO_R_16F : CTO_R_16BF;
    else if (matmul->arithmetic == CTO_ARITHMETIC_SCALED_INTEGER)
        bias_type = CTO_R_32F;
    if (descriptor->aux_type == CTO_DEFAULT_TYPE)
        descriptor->aux_type = aux_type;
    if (descriptor->bias_type == CTO_DEFAULT_TYPE)
        descriptor->bias_type = bias_type;
}

// The bias and aux have types of their own, which the arithmetic must be able to hold.
static ctoblasStatus_t check_side_type(const char *name, cto_format format, int arithmetic) {
    bool is_double = CTO_ARITHMETIC_IS_DOUBLE(arithmetic);
    bool is_complex = CTO_ARITHMETIC_IS_COMPLEX(arithmetic);
    if (!format.size || (format.type == CTO_F64 && !is_double) || format.is_complex != is_complex ||
        (arithmetic == CTO_ARITHMETIC_INTEGER && format.type != CTO_S32))
        return CTO_BLAS_INVALID("the data type of %s does not go with the compute type", name);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_bias(const struct cto_matmul_descriptor *descriptor,
                                 struct cto_matmul *matmul) {
    if (!matmul->epilogue.steps.adds_bias && !matmul->gradient)
        return descriptor->bias ? CTO_BLAS_INVALID("a bias pointer is set, but epilogue %d has no "
                                                   "use for it",
                                                   descriptor->epilogue)
                                : CTOBLAS_STATUS_SUCCESS;
    cto_matrix *bias = &matmul->epilogue.bias;
    *bias = cto_matrix_make(descriptor->bias, descriptor->bias_type, 0, CTOBLAS_OP_N);
    bias->batch_stride = matmul->batch_count > 1 ? descriptor->bias_batch_stride : 0;
    return check_side_type("the bias", bias->format, matmul->arithmetic);
}

static ctoblasStatus_t take_aux(const struct cto_matmul_descriptor *descriptor,
                                struct cto_matmul *matmul) {
    cto_epilogue *epilogue = &matmul->epilogue;
    if (!epilogue->steps.has_aux)
        return CTOBLAS_STATUS_SUCCESS;
    if (descriptor->aux_ld < matmul->m)
        return CTO_BLAS_INVALID("aux's leading dimension is %" PRId64 ", and must be at least %d",
                                descriptor->aux_ld, matmul->m);
    bool is_mask = cto_aux_is_mask(epilogue);
    ctoDataType type = is_mask ? CTO_R_8U : descriptor->aux_type;
    epilogue->aux = cto_matrix_make(descriptor->aux, type, descriptor->aux_ld, CTOBLAS_OP_N);
    epilogue->aux.batch_stride = matmul->batch_count > 1 ? descriptor->aux_batch_stride : 0;
    if (!is_mask)
        return check_side_type("aux", epilogue->aux.format, matmul->arithmetic);
    if (epilogue->aux.ld % MASK_LD_MULTIPLE || epilogue->aux.batch_stride % MASK_LD_MULTIPLE)
        return CTO_BLAS_INVALID("a mask's leading dimension and batch stride must be multiples of "
                                "%d bits",
                                MASK_LD_MULTIPLE);
    return CTOBLAS_STATUS_SUCCESS;
}

static bool has_meaning(const struct epilogue_kind *kind, int arithmetic) {
    if (arithmetic == CTO_ARITHMETIC_FLOAT || arithmetic == CTO_ARITHMETIC_DOUBLE)
        return true;
    if (kind->gradient)
        return false;
    if (arithmetic == CTO_ARITHMETIC_SCALED_INTEGER || kind->activation == CTO_ACTIVATION_NONE)
        return true;
    return arithmetic == CTO_ARITHMETIC_INTEGER &&
           (kind->activation == CTO_ACTIVATION_RELU || kind->activation == CTO_ACTIVATION_DRELU);
}

static ctoblasStatus_t take_epilogue(const struct cto_matmul_descriptor *descriptor,
                                     struct cto_matmul *matmul) {
    const struct epilogue_kind *kind = epilogue_kinds;
    const struct epilogue_kind *end = kind + sizeof epilogue_kinds / sizeof *kind;
    while (kind < end && (int32_t)kind->value != descriptor->epilogue)
        kind++;
    if (kind == end)
        return CTO_BLAS_INVALID("epilogue %d is unknown", descriptor->epilogue);
    if (!has_meaning(kind, matmul->arithmetic))
        return CTO_BLAS_UNSUPPORTED("epilogue %d is not defined for these complex or integer types",
                                    descriptor->epilogue);

    matmul->epilogue.steps.activation = kind->activation;
    matmul->epilogue.steps.has_aux = kind->has_aux;
    matmul->epilogue.steps.adds_bias = kind->adds_bias;
    matmul->gradient = kind->gradient;
    CTO_BLAS_TRY(take_bias(descriptor, matmul));
    return take_aux(descriptor, matmul);
}

static bool is_scalar_or_vector(int32_t scale_mode) {
    return scale_mode == CTOBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F ||
           scale_mode == CTOBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F;
}

static ctoblasStatus_t take_scales(const struct cto_matmul_descriptor *descriptor,
                                   struct cto_matmul *matmul) {
    if (!is_scalar_or_vector(descriptor->a_scale_mode) ||
        !is_scalar_or_vector(descriptor->b_scale_mode) || descriptor->c_scale_mode ||
        descriptor->d_scale_mode || descriptor->aux_scale_mode || descriptor->d_out_scale_mode ||
        descriptor->d_out_scale)
        return CTO_BLAS_UNSUPPORTED("block scaling is not supported");

    cto_epilogue *epilogue = &matmul->epilogue;
    epilogue->a_scale = (uintptr_t)descriptor->a_scale;
    epilogue->b_scale = (uintptr_t)descriptor->b_scale;
    epilogue->c_scale = (uintptr_t)descriptor->c_scale;
    epilogue->d_scale = (uintptr_t)descriptor->d_scale;
    epilogue->d_amax = (uintptr_t)descriptor->d_amax;
    epilogue->a_scale_per_row = descriptor->a_scale_mode != 0;
    epilogue->b_scale_per_column = descriptor->b_scale_mode != 0;
    if (epilogue->steps.has_aux && epilogue->steps.activation == CTO_ACTIVATION_GELU) {
        epilogue->aux_scale = (uintptr_t)descriptor->aux_scale;
        epilogue->aux_amax = (uintptr_t)descriptor->aux_amax;
    }
    epilogue->steps.scaled = epilogue->a_scale || epilogue->b_scale || epilogue->c_scale ||
                             epilogue->d_scale || epilogue->d_amax || epilogue->aux_scale ||
                             epilogue->aux_amax;
    if (epilogue->steps.scaled && !is_fp8(matmul->a.format))
        return CTO_BLAS_INVALID("scales and amax go only with 8-bit float inputs");
    if ((epilogue->d_scale || epilogue->d_amax) && !is_fp8(epilogue->d.format))
        return CTO_BLAS_INVALID("D has a scale or an amax only if it is an 8-bit float");
    return CTOBLAS_STATUS_SUCCESS;
}

// A gradient sums a matrix as it is stored, which for a scaled one is not its value.
static ctoblasStatus_t check_gradient(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    if ((matmul->gradient == CTO_GRADIENT_OF_A && epilogue->a_scale) ||
        (matmul->gradient == CTO_GRADIENT_OF_B && epilogue->b_scale) ||
        (matmul->gradient == CTO_GRADIENT_OF_D && is_fp8(epilogue->d.format)))
        return CTO_BLAS_UNSUPPORTED(
            "a bias gradient cannot sum a scaled input, or a D of 8-bit floats");
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t take_factors(const struct cto_matmul_call *call,
                                    const struct cto_matmul_descriptor *descriptor,
                                    struct cto_matmul *matmul) {
    CTO_BLAS_TRY(cto_matmul_set_factors(matmul, descriptor->scale_type, descriptor->pointer_mode,
                                        call->alpha, call->beta));
    if (descriptor->pointer_mode == CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST)
        matmul->epilogue.alpha.batch_stride = descriptor->alpha_batch_stride;
    else if (matmul->epilogue.alpha.per_row && descriptor->alpha_batch_stride)
        return CTO_BLAS_INVALID("only a vector alpha with a host beta may have a batch stride");
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t cto_matmul_validate(const struct cto_matmul_call *call, struct cto_matmul *matmul) {
    if (!call->descriptor)
        return CTO_BLAS_INVALID("the matmul descriptor is null");
    struct cto_matmul_descriptor descriptor =
        CTO_READ(struct cto_matmul_descriptor, call->descriptor);
    if (descriptor.fill_mode != CTOBLAS_FILL_MODE_FULL)
        return CTO_BLAS_UNSUPPORTED("a matmul writes all of D, so its fill mode must be FULL");
    if (descriptor.operation_c != CTOBLAS_OP_N)
        return CTO_BLAS_UNSUPPORTED("C cannot be transposed");
    CTO_BLAS_TRY(take_matrices(call, &descriptor, matmul));
    CTO_BLAS_TRY(cto_matmul_set_types(matmul, descriptor.compute_type, descriptor.scale_type));
    CTO_BLAS_TRY(take_factors(call, &descriptor, matmul));
    resolve_default_types(&descriptor, matmul, CTO_READ(struct cto_layout, call->d_layout).type);
    CTO_BLAS_TRY(take_epilogue(&descriptor, matmul));
    CTO_BLAS_TRY(take_scales(&descriptor, matmul));
    return check_gradient(matmul);
}
