// Changes of order and type. C = alpha op(A) + beta op(B) is an epilogue whose sums are A's
// elements, so it runs as the back end's finishing pass.
#include "blaslt/backend.h"
#include "blaslt/descriptors.h"
#include "blaslt/handle.h"
#include "blaslt/layout.h"
#include "core/error.h"
#include "graphs/capture.h"

#include <cutover/blasLt_extensions.h>

// What a graph keeps of a transform.
struct request {
    struct cto_matmul pass;
    bool reads_a;
};

static ctoError_t launch(const void *arguments, ctoStream_t stream) {
    const struct request *request = arguments;
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    if (CTO_ARITHMETIC_IS_DOUBLE(request->pass.arithmetic) && !device->has_fp64)
        return cto_error_explain(ctoErrorNotSupported, "the device has no fp64");
    return cto_backend_transform(device, &request->pass, request->reads_a, stream);
}

static ctoblasStatus_t run(const struct cto_matmul *pass, bool reads_a, ctoStream_t stream) {
    if (pass->m == 0 || pass->n == 0 || pass->batch_count == 0)
        return CTOBLAS_STATUS_SUCCESS;
    if (reads_a) {
        CTO_BLAS_TRY(cto_matrix_check("A", &pass->a, pass->m, pass->n, pass->batch_count));
        CTO_BLAS_TRY(cto_matmul_check_in_place(pass, "A", &pass->a));
    }
    CTO_BLAS_TRY(cto_matmul_check_epilogue(pass));
    CTO_BLAS_TRY(cto_matmul_check_null_addend(pass, stream));
    if (!reads_a)
        CTO_BLAS_TRY(cto_matmul_check_idle_factor(pass, "A", &pass->epilogue.alpha, stream));
    struct request request = {*pass, reads_a};
    return cto_blas_status(cto_is_capturing(stream)
                               ? cto_capture(stream, launch, &request, sizeof request)
                               : launch(&request, stream));
}

static bool is_integer(cto_format format) {
    return format.type == CTO_S8 || format.type == CTO_U8 || format.type == CTO_S32;
}

// The narrowest arithmetic that holds the scalars and the matrices. An absent one has size 0.
static ctoblasStatus_t choose_arithmetic(struct cto_matmul *pass, ctoDataType scale_type) {
    cto_format scale = cto_format_of(scale_type), output = pass->epilogue.d.format;
    if (!scale.size || scale.type == CTO_E4M3 || scale.type == CTO_E5M2 ||
        (is_integer(scale) && scale.type != CTO_S32))
        return CTO_BLAS_UNSUPPORTED("a transform cannot have scale type %d", scale_type);

    const cto_format formats[] = {scale, pass->a.format, pass->epilogue.c.format, output};
    bool any_double = false, all_integers = true;
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (formats[i].is_complex && !output.is_complex)
            return CTO_BLAS_UNSUPPORTED("a transform with a complex input needs a complex output");
        any_double |= formats[i].type == CTO_F64;
        all_integers &= !formats[i].size || is_integer(formats[i]);
    }
    if (output.is_complex)
        pass->arithmetic = any_double ? CTO_ARITHMETIC_DOUBLE_COMPLEX : CTO_ARITHMETIC_COMPLEX;
    else if (all_integers)
        pass->arithmetic = CTO_ARITHMETIC_INTEGER;
    else
        pass->arithmetic = any_double ? CTO_ARITHMETIC_DOUBLE : CTO_ARITHMETIC_FLOAT;
    return CTOBLAS_STATUS_SUCCESS;
}

// From an integer type to itself, cuBLASLt converts as a C cast does. It has no other conversions
// to integers, and ours round and saturate, as in a matmul.
static void choose_rounding(struct cto_matmul *pass) {
    cto_format *output = &pass->epilogue.d.format;
    cto_format input = pass->a.format.size ? pass->a.format : pass->epilogue.c.format;
    if (input.type == output->type && !output->is_complex)
        output->type = input.type == CTO_S8    ? CTO_CAST_S8
                       : input.type == CTO_S32 ? CTO_CAST_S32
                                               : input.type;
}

// Leaves `matrix` all zero where there is no layout.
static ctoblasStatus_t take_input(cto_matrix *matrix, const char *name, const void *data,
                                  ctoblasLtMatrixLayout_t layout, int32_t operation,
                                  const struct cto_operand *output) {
    if (!layout)
        return CTOBLAS_STATUS_SUCCESS;
    struct cto_operand input;
    CTO_BLAS_TRY(cto_operand_from_layout(&input, name, data, layout, operation));
    *matrix = input.matrix;
    return cto_operand_check_shape(&input, output->rows, output->columns, output->batch_count);
}

ctoblasStatus_t ctoblasLtMatrixTransform(ctoblasLtHandle_t handle,
                                         ctoblasLtMatrixTransformDesc_t descriptor,
                                         const void *alpha, const void *a,
                                         ctoblasLtMatrixLayout_t a_layout, const void *beta,
                                         const void *b, ctoblasLtMatrixLayout_t b_layout, void *c,
                                         ctoblasLtMatrixLayout_t c_layout, ctoStream_t stream) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    if (!descriptor)
        return CTO_BLAS_INVALID("the transform descriptor is null");
    struct cto_transform_descriptor fields = CTO_READ(struct cto_transform_descriptor, descriptor);
    if ((uint32_t)fields.pointer_mode > CTOBLASLT_POINTER_MODE_DEVICE)
        return CTO_BLAS_UNSUPPORTED("a transform's alpha and beta are scalars");

    struct cto_operand output;
    CTO_BLAS_TRY(cto_operand_from_layout(&output, "C", c, c_layout, CTOBLAS_OP_N));
    struct cto_matmul pass = {.m = output.rows,
                              .n = output.columns,
                              .batch_count = output.batch_count,
                              .epilogue.d = output.matrix};
    CTO_BLAS_TRY(take_input(&pass.a, "A", a, a_layout, fields.operation_a, &output));
    CTO_BLAS_TRY(take_input(&pass.epilogue.c, "B", b, b_layout, fields.operation_b, &output));
    CTO_BLAS_TRY(choose_arithmetic(&pass, fields.scale_type));
    CTO_BLAS_TRY(
        cto_matmul_set_factors(&pass, fields.scale_type, fields.pointer_mode, alpha, beta));
    choose_rounding(&pass);

    const cto_factor *factor = &pass.epilogue.alpha;
    bool reads_a =
        factor->address ? pass.a.address != 0 : !cto_factor_is_zero(factor, pass.arithmetic);
    return run(&pass, reads_a, stream);
}

ctoblasStatus_t ctoblasLtMatrixRoundToTf32(ctoblasLtHandle_t handle, ctoblasLtMatrixLayout_t layout,
                                           const void *source, void *destination,
                                           ctoStream_t stream) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    struct cto_operand input;
    CTO_BLAS_TRY(cto_operand_from_layout(&input, "the source", source, layout, CTOBLAS_OP_N));
    if (input.matrix.format.type != CTO_F32 || input.matrix.format.is_complex)
        return CTO_BLAS_UNSUPPORTED("only a real fp32 matrix can be rounded to tf32");

    struct cto_matmul pass = {
        .m = input.rows,
        .n = input.columns,
        .batch_count = input.batch_count,
        .a = input.matrix,
        .arithmetic = CTO_ARITHMETIC_FLOAT,
        .epilogue = {.d = input.matrix, .alpha = cto_factor_one(CTO_ARITHMETIC_FLOAT)}};
    pass.epilogue.d.address = (uintptr_t)destination;
    pass.epilogue.d.format.type = CTO_TF32;
    return run(&pass, true, stream);
}
