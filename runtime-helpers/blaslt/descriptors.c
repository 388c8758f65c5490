// Creates descriptors with cuBLASLt's defaults, and says where each attribute is kept.
#include "blaslt/descriptors.h"

#include "blaslt/attributes.h"
#include "blaslt/logger.h"

#include <stdlib.h>

static ctoblasStatus_t refuse_no_place(void) {
    return CTO_BLAS_INVALID("there is no place for the new descriptor");
}

static ctoblasStatus_t initialize(void *descriptor, size_t size, const void *defaults,
                                  size_t defaults_size) {
    if (!descriptor)
        return refuse_no_place();
    if (size < defaults_size)
        return CTOBLAS_STATUS_ALLOC_FAILED;
    memset(descriptor, 0, size);
    memcpy(descriptor, defaults, defaults_size);
    return CTOBLAS_STATUS_SUCCESS;
}

static ctoblasStatus_t destroy(void *descriptor) {
    free(descriptor);
    return CTOBLAS_STATUS_SUCCESS;
}

// Matrix layouts

_Static_assert(sizeof(struct cto_layout) <= sizeof(ctoblasLtMatrixLayoutOpaque_t),
               "fits its opaque type");

static const struct cto_attribute layout_places[] = {
    [CTOBLASLT_MATRIX_LAYOUT_TYPE] = CTO_ATTRIBUTE(struct cto_layout, type),
    [CTOBLASLT_MATRIX_LAYOUT_ORDER] = CTO_ATTRIBUTE(struct cto_layout, order),
    [CTOBLASLT_MATRIX_LAYOUT_ROWS] = CTO_ATTRIBUTE(struct cto_layout, rows),
    [CTOBLASLT_MATRIX_LAYOUT_COLS] = CTO_ATTRIBUTE(struct cto_layout, columns),
    [CTOBLASLT_MATRIX_LAYOUT_LD] = CTO_ATTRIBUTE(struct cto_layout, ld),
    [CTOBLASLT_MATRIX_LAYOUT_BATCH_COUNT] = CTO_ATTRIBUTE(struct cto_layout, batch_count),
    [CTOBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET] = CTO_ATTRIBUTE(struct cto_layout, batch_stride),
    [CTOBLASLT_MATRIX_LAYOUT_PLANE_OFFSET] = CTO_ATTRIBUTE(struct cto_layout, plane_offset),
    [CTOBLASLT_MATRIX_LAYOUT_BATCH_MODE] = CTO_ATTRIBUTE(struct cto_layout, batch_mode),
};
static const struct cto_attributes layout_attributes =
    CTO_ATTRIBUTES("matrix layout", layout_places);

ctoblasStatus_t ctoblasLtMatrixLayoutInit_internal(ctoblasLtMatrixLayout_t layout, size_t size,
                                                   ctoDataType type, uint64_t rows,
                                                   uint64_t columns, int64_t ld) {
    struct cto_layout defaults = {
        .type = type, .rows = rows, .columns = columns, .ld = ld, .batch_count = 1};
    return initialize(layout, size, &defaults, sizeof defaults);
}

ctoblasStatus_t ctoblasLtMatrixLayoutInit(ctoblasLtMatrixLayout_t layout, ctoDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld) {
    return ctoblasLtMatrixLayoutInit_internal(layout, sizeof *layout, type, rows, columns, ld);
}

ctoblasStatus_t ctoblasLtMatrixLayoutCreate(ctoblasLtMatrixLayout_t *layout, ctoDataType type,
                                            uint64_t rows, uint64_t columns, int64_t ld) {
    if (!layout)
        return refuse_no_place();
    *layout = malloc(sizeof **layout);
    return *layout ? ctoblasLtMatrixLayoutInit(*layout, type, rows, columns, ld)
                   : CTOBLAS_STATUS_ALLOC_FAILED;
}

ctoblasStatus_t ctoblasLtMatrixLayoutDestroy(ctoblasLtMatrixLayout_t layout) {
    return destroy(layout);
}

ctoblasStatus_t ctoblasLtMatrixLayoutSetAttribute(ctoblasLtMatrixLayout_t layout,
                                                  ctoblasLtMatrixLayoutAttribute_t attribute,
                                                  const void *buffer, size_t size) {
    cto_blaslt_enter(__func__);
    return cto_attribute_set(&layout_attributes, layout, attribute, buffer, size);
}

ctoblasStatus_t ctoblasLtMatrixLayoutGetAttribute(ctoblasLtMatrixLayout_t layout,
                                                  ctoblasLtMatrixLayoutAttribute_t attribute,
                                                  void *buffer, size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    return cto_attribute_get(&layout_attributes, layout, attribute, buffer, size, written);
}

// Matmul descriptors

_Static_assert(sizeof(struct cto_matmul_descriptor) <= sizeof(ctoblasLtMatmulDescOpaque_t),
               "fits its opaque type");

static const struct cto_attribute matmul_places[] = {
    [CTOBLASLT_MATMUL_DESC_COMPUTE_TYPE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, compute_type),
    [CTOBLASLT_MATMUL_DESC_SCALE_TYPE] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, scale_type),
    [CTOBLASLT_MATMUL_DESC_POINTER_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, pointer_mode),
    [CTOBLASLT_MATMUL_DESC_TRANSA] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, operation_a),
    [CTOBLASLT_MATMUL_DESC_TRANSB] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, operation_b),
    [CTOBLASLT_MATMUL_DESC_TRANSC] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, operation_c),
    [CTOBLASLT_MATMUL_DESC_FILL_MODE] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, fill_mode),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, epilogue),
    [CTOBLASLT_MATMUL_DESC_BIAS_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, bias),
    [CTOBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, bias_batch_stride),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux_ld),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux_batch_stride),
    [CTOBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, alpha_batch_stride),
    [CTOBLASLT_MATMUL_DESC_SM_COUNT_TARGET] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, sm_count_target),
    [CTOBLASLT_MATMUL_DESC_A_SCALE_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, a_scale),
    [CTOBLASLT_MATMUL_DESC_B_SCALE_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, b_scale),
    [CTOBLASLT_MATMUL_DESC_C_SCALE_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, c_scale),
    [CTOBLASLT_MATMUL_DESC_D_SCALE_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, d_scale),
    [CTOBLASLT_MATMUL_DESC_AMAX_D_POINTER] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, d_amax),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux_type),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux_scale),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux_amax),
    [CTOBLASLT_MATMUL_DESC_FAST_ACCUM] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, fast_accumulation),
    [CTOBLASLT_MATMUL_DESC_BIAS_DATA_TYPE] = CTO_ATTRIBUTE(struct cto_matmul_descriptor, bias_type),
    [CTOBLASLT_MATMUL_DESC_A_SCALE_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, a_scale_mode),
    [CTOBLASLT_MATMUL_DESC_B_SCALE_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, b_scale_mode),
    [CTOBLASLT_MATMUL_DESC_C_SCALE_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, c_scale_mode),
    [CTOBLASLT_MATMUL_DESC_D_SCALE_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, d_scale_mode),
    [CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, aux_scale_mode),
    [CTOBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, d_out_scale),
    [CTOBLASLT_MATMUL_DESC_D_OUT_SCALE_MODE] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, d_out_scale_mode),
    [CTOBLASLT_MATMUL_DESC_EMULATION_DESCRIPTOR] =
        CTO_ATTRIBUTE(struct cto_matmul_descriptor, emulation),
};
static const struct cto_attributes matmul_attributes =
    CTO_ATTRIBUTES("matmul descriptor", matmul_places);

ctoblasStatus_t ctoblasLtMatmulDescInit_internal(ctoblasLtMatmulDesc_t descriptor, size_t size,
                                                 ctoblasComputeType_t compute_type,
                                                 ctoDataType scale_type) {
    struct cto_matmul_descriptor defaults = {.compute_type = compute_type,
                                             .scale_type = scale_type,
                                             .fill_mode = CTOBLAS_FILL_MODE_FULL,
                                             .epilogue = CTOBLASLT_EPILOGUE_DEFAULT,
                                             .bias_type = CTO_DEFAULT_TYPE,
                                             .aux_type = CTO_DEFAULT_TYPE};
    return initialize(descriptor, size, &defaults, sizeof defaults);
}

ctoblasStatus_t ctoblasLtMatmulDescInit(ctoblasLtMatmulDesc_t descriptor,
                                        ctoblasComputeType_t compute_type, ctoDataType scale_type) {
    return ctoblasLtMatmulDescInit_internal(descriptor, sizeof *descriptor, compute_type,
                                            scale_type);
}

ctoblasStatus_t ctoblasLtMatmulDescCreate(ctoblasLtMatmulDesc_t *descriptor,
                                          ctoblasComputeType_t compute_type,
                                          ctoDataType scale_type) {
    if (!descriptor)
        return refuse_no_place();
    *descriptor = malloc(sizeof **descriptor);
    return *descriptor ? ctoblasLtMatmulDescInit(*descriptor, compute_type, scale_type)
                       : CTOBLAS_STATUS_ALLOC_FAILED;
}

ctoblasStatus_t ctoblasLtMatmulDescDestroy(ctoblasLtMatmulDesc_t descriptor) {
    return destroy(descriptor);
}

ctoblasStatus_t ctoblasLtMatmulDescSetAttribute(ctoblasLtMatmulDesc_t descriptor,
                                                ctoblasLtMatmulDescAttributes_t attribute,
                                                const void *buffer, size_t size) {
    cto_blaslt_enter(__func__);
    return cto_attribute_set(&matmul_attributes, descriptor, attribute, buffer, size);
}

ctoblasStatus_t ctoblasLtMatmulDescGetAttribute(ctoblasLtMatmulDesc_t descriptor,
                                                ctoblasLtMatmulDescAttributes_t attribute,
                                                void *buffer, size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    return cto_attribute_get(&matmul_attributes, descriptor, attribute, buffer, size, written);
}

// Transform descriptors

_Static_assert(sizeof(struct cto_transform_descriptor) <=
                   sizeof(ctoblasLtMatrixTransformDescOpaque_t),
               "fits its opaque type");

static const struct cto_attribute transform_places[] = {
    [CTOBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE] =
        CTO_ATTRIBUTE(struct cto_transform_descriptor, scale_type),
    [CTOBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE] =
        CTO_ATTRIBUTE(struct cto_transform_descriptor, pointer_mode),
    [CTOBLASLT_MATRIX_TRANSFORM_DESC_TRANSA] =
        CTO_ATTRIBUTE(struct cto_transform_descriptor, operation_a),
    [CTOBLASLT_MATRIX_TRANSFORM_DESC_TRANSB] =
        CTO_ATTRIBUTE(struct cto_transform_descriptor, operation_b),
};
static const struct cto_attributes transform_attributes =
    CTO_ATTRIBUTES("transform descriptor", transform_places);

ctoblasStatus_t ctoblasLtMatrixTransformDescInit_internal(ctoblasLtMatrixTransformDesc_t descriptor,
                                                          size_t size, ctoDataType scale_type) {
    struct cto_transform_descriptor defaults = {.scale_type = scale_type};
    return initialize(descriptor, size, &defaults, sizeof defaults);
}

ctoblasStatus_t ctoblasLtMatrixTransformDescInit(ctoblasLtMatrixTransformDesc_t descriptor,
                                                 ctoDataType scale_type) {
    return ctoblasLtMatrixTransformDescInit_internal(descriptor, sizeof *descriptor, scale_type);
}

ctoblasStatus_t ctoblasLtMatrixTransformDescCreate(ctoblasLtMatrixTransformDesc_t *descriptor,
                                                   ctoDataType scale_type) {
    if (!descriptor)
        return refuse_no_place();
    *descriptor = malloc(sizeof **descriptor);
    return *descriptor ? ctoblasLtMatrixTransformDescInit(*descriptor, scale_type)
                       : CTOBLAS_STATUS_ALLOC_FAILED;
}

ctoblasStatus_t ctoblasLtMatrixTransformDescDestroy(ctoblasLtMatrixTransformDesc_t descriptor) {
    return destroy(descriptor);
}

ctoblasStatus_t
ctoblasLtMatrixTransformDescSetAttribute(ctoblasLtMatrixTransformDesc_t descriptor,
                                         ctoblasLtMatrixTransformDescAttributes_t attribute,
                                         const void *buffer, size_t size) {
    cto_blaslt_enter(__func__);
    return cto_attribute_set(&transform_attributes, descriptor, attribute, buffer, size);
}

ctoblasStatus_t
ctoblasLtMatrixTransformDescGetAttribute(ctoblasLtMatrixTransformDesc_t descriptor,
                                         ctoblasLtMatrixTransformDescAttributes_t attribute,
                                         void *buffer, size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    return cto_attribute_get(&transform_attributes, descriptor, attribute, buffer, size, written);
}

// Preferences

_Static_assert(sizeof(struct cto_preference) <= sizeof(ctoblasLtMatmulPreferenceOpaque_t),
               "fits its opaque type");

static const struct cto_attribute preference_places[] = {
    [CTOBLASLT_MATMUL_PREF_SEARCH_MODE] = CTO_ATTRIBUTE(struct cto_preference, search_mode),
    [CTOBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES] =
        CTO_ATTRIBUTE(struct cto_preference, max_workspace),
    [CTOBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK] =
        CTO_ATTRIBUTE(struct cto_preference, reduction_mask),
    [CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES] =
        CTO_ATTRIBUTE(struct cto_preference, a_alignment),
    [CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES] =
        CTO_ATTRIBUTE(struct cto_preference, b_alignment),
    [CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES] =
        CTO_ATTRIBUTE(struct cto_preference, c_alignment),
    [CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES] =
        CTO_ATTRIBUTE(struct cto_preference, d_alignment),
    [CTOBLASLT_MATMUL_PREF_MAX_WAVES_COUNT] = CTO_ATTRIBUTE(struct cto_preference, max_waves),
    [CTOBLASLT_MATMUL_PREF_POINTER_MODE_MASK] =
        CTO_ATTRIBUTE(struct cto_preference, pointer_mode_mask),
    [CTOBLASLT_MATMUL_PREF_EPILOGUE_MASK] = CTO_ATTRIBUTE(struct cto_preference, epilogue_mask),
    [CTOBLASLT_MATMUL_PREF_IMPL_MASK] = CTO_ATTRIBUTE(struct cto_preference, implementation_mask),
};
static const struct cto_attributes preference_attributes =
    CTO_ATTRIBUTES("preference", preference_places);

ctoblasStatus_t ctoblasLtMatmulPreferenceInit_internal(ctoblasLtMatmulPreference_t preference,
                                                       size_t size) {
    struct cto_preference defaults = {.implementation_mask = UINT64_MAX,
                                      .reduction_mask = CTOBLASLT_REDUCTION_SCHEME_MASK,
                                      .a_alignment = 256,
                                      .b_alignment = 256,
                                      .c_alignment = 256,
                                      .d_alignment = 256};
    return initialize(preference, size, &defaults, sizeof defaults);
}

ctoblasStatus_t ctoblasLtMatmulPreferenceInit(ctoblasLtMatmulPreference_t preference) {
    return ctoblasLtMatmulPreferenceInit_internal(preference, sizeof *preference);
}

ctoblasStatus_t ctoblasLtMatmulPreferenceCreate(ctoblasLtMatmulPreference_t *preference) {
    if (!preference)
        return refuse_no_place();
    *preference = malloc(sizeof **preference);
    return *preference ? ctoblasLtMatmulPreferenceInit(*preference) : CTOBLAS_STATUS_ALLOC_FAILED;
}

ctoblasStatus_t ctoblasLtMatmulPreferenceDestroy(ctoblasLtMatmulPreference_t preference) {
    return destroy(preference);
}

ctoblasStatus_t
ctoblasLtMatmulPreferenceSetAttribute(ctoblasLtMatmulPreference_t preference,
                                      ctoblasLtMatmulPreferenceAttributes_t attribute,
                                      const void *buffer, size_t size) {
    cto_blaslt_enter(__func__);
    return cto_attribute_set(&preference_attributes, preference, attribute, buffer, size);
}

ctoblasStatus_t
ctoblasLtMatmulPreferenceGetAttribute(ctoblasLtMatmulPreference_t preference,
                                      ctoblasLtMatmulPreferenceAttributes_t attribute, void *buffer,
                                      size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    return cto_attribute_get(&preference_attributes, preference, attribute, buffer, size, written);
}

// Emulation descriptors. They keep their attributes, but the compute types that use them are
// refused.

_Static_assert(sizeof(struct cto_emulation_descriptor) <= sizeof(ctoblasLtEmulationDescOpaque_t),
               "fits its opaque type");

static const struct cto_attribute emulation_places[] = {
    [CTOBLASLT_EMULATION_DESC_STRATEGY] = CTO_ATTRIBUTE(struct cto_emulation_descriptor, strategy),
    [CTOBLASLT_EMULATION_DESC_SPECIAL_VALUES_SUPPORT] =
        CTO_ATTRIBUTE(struct cto_emulation_descriptor, special_values),
    [CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_CONTROL] =
        CTO_ATTRIBUTE(struct cto_emulation_descriptor, mantissa_control),
    [CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MAX_MANTISSA_BIT_COUNT] =
        CTO_ATTRIBUTE(struct cto_emulation_descriptor, max_mantissa_bits),
    [CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_OFFSET] =
        CTO_ATTRIBUTE(struct cto_emulation_descriptor, mantissa_bit_offset),
    [CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER] =
        CTO_ATTRIBUTE(struct cto_emulation_descriptor, mantissa_bits),
};
static const struct cto_attributes emulation_attributes =
    CTO_ATTRIBUTES("emulation descriptor", emulation_places);

ctoblasStatus_t ctoblasLtEmulationDescInit_internal(ctoblasLtEmulationDesc_t descriptor,
                                                    size_t size) {
    struct cto_emulation_descriptor defaults = {.special_values =
                                                    CTO_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT};
    return initialize(descriptor, size, &defaults, sizeof defaults);
}

ctoblasStatus_t ctoblasLtEmulationDescInit(ctoblasLtEmulationDesc_t descriptor) {
    return ctoblasLtEmulationDescInit_internal(descriptor, sizeof *descriptor);
}

ctoblasStatus_t ctoblasLtEmulationDescCreate(ctoblasLtEmulationDesc_t *descriptor) {
    if (!descriptor)
        return refuse_no_place();
    *descriptor = malloc(sizeof **descriptor);
    return *descriptor ? ctoblasLtEmulationDescInit(*descriptor) : CTOBLAS_STATUS_ALLOC_FAILED;
}

ctoblasStatus_t ctoblasLtEmulationDescDestroy(ctoblasLtEmulationDesc_t descriptor) {
    return destroy(descriptor);
}

ctoblasStatus_t ctoblasLtEmulationDescSetAttribute(ctoblasLtEmulationDesc_t descriptor,
                                                   ctoblasLtEmulationDescAttributes_t attribute,
                                                   const void *buffer, size_t size) {
    cto_blaslt_enter(__func__);
    return cto_attribute_set(&emulation_attributes, descriptor, attribute, buffer, size);
}

ctoblasStatus_t ctoblasLtEmulationDescGetAttribute(ctoblasLtEmulationDesc_t descriptor,
                                                   ctoblasLtEmulationDescAttributes_t attribute,
                                                   void *buffer, size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    return cto_attribute_get(&emulation_attributes, descriptor, attribute, buffer, size, written);
}
