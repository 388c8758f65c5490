// Algorithm ids, capabilities and configuration. Each id that we list is one path, so a program's
// own auto-tuner times real alternatives. A path picks its tiles and splits for itself: it offers
// none to choose from, and keeps those that are set without acting on them. An id that we do not
// list, as programs tuned on NVIDIA's library hold, stands for the planner's choice.
#include "blaslt/algorithm.h"

#include "blaslt/attributes.h"
#include "blaslt/descriptors.h"
#include "blaslt/handle.h"
#include "blaslt/layout.h"
#include "blaslt/plan.h"

// Programs store algorithms as bytes. This marks ours, and ends in the version of their layout.
enum { SIGNATURE = 0x43744101 };

struct algorithm {
    uint64_t flags;
    uint32_t signature;
    int32_t id, splits;
    uint32_t tile, reduction, swizzling, custom_option, stages;
    uint16_t inner_shape, cluster_shape;
};

_Static_assert(sizeof(struct algorithm) <= sizeof(ctoblasLtMatmulAlgo_t), "fits its opaque type");

static const struct cto_attribute configuration_places[] = {
    [CTOBLASLT_ALGO_CONFIG_ID] = CTO_ATTRIBUTE(struct algorithm, id),
    [CTOBLASLT_ALGO_CONFIG_TILE_ID] = CTO_ATTRIBUTE(struct algorithm, tile),
    [CTOBLASLT_ALGO_CONFIG_SPLITK_NUM] = CTO_ATTRIBUTE(struct algorithm, splits),
    [CTOBLASLT_ALGO_CONFIG_REDUCTION_SCHEME] = CTO_ATTRIBUTE(struct algorithm, reduction),
    [CTOBLASLT_ALGO_CONFIG_CTA_SWIZZLING] = CTO_ATTRIBUTE(struct algorithm, swizzling),
    [CTOBLASLT_ALGO_CONFIG_CUSTOM_OPTION] = CTO_ATTRIBUTE(struct algorithm, custom_option),
    [CTOBLASLT_ALGO_CONFIG_STAGES_ID] = CTO_ATTRIBUTE(struct algorithm, stages),
    [CTOBLASLT_ALGO_CONFIG_INNER_SHAPE_ID] = CTO_ATTRIBUTE(struct algorithm, inner_shape),
    [CTOBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID] = CTO_ATTRIBUTE(struct algorithm, cluster_shape),
};
static const struct cto_attributes configuration =
    CTO_ATTRIBUTES("configuration", configuration_places);

struct capabilities {
    uint64_t flags;
    uint32_t no, yes, alignment, pointer_modes, epilogues, tensor_cores;
};

#define CAPABILITY(name, field) \
    [CTOBLASLT_ALGO_CAP_##name] = CTO_ATTRIBUTE(struct capabilities, field)

static const struct cto_attribute capability_places[] = {
    CAPABILITY(SPLITK_SUPPORT, no),
    CAPABILITY(REDUCTION_SCHEME_MASK, no),
    CAPABILITY(CTA_SWIZZLING_SUPPORT, no),
    CAPABILITY(STRIDED_BATCH_SUPPORT, yes),
    CAPABILITY(OUT_OF_PLACE_RESULT_SUPPORT, yes),
    CAPABILITY(UPLO_SUPPORT, no),
    CAPABILITY(CUSTOM_OPTION_MAX, no),
    CAPABILITY(MATHMODE_IMPL, tensor_cores),
    CAPABILITY(GAUSSIAN_IMPL, no),
    CAPABILITY(CUSTOM_MEMORY_ORDER, no),
    CAPABILITY(POINTER_MODE_MASK, pointer_modes),
    CAPABILITY(EPILOGUE_MASK, epilogues),
    CAPABILITY(LD_NEGATIVE, no),
    CAPABILITY(NUMERICAL_IMPL_FLAGS, flags),
    CAPABILITY(MIN_ALIGNMENT_A_BYTES, alignment),
    CAPABILITY(MIN_ALIGNMENT_B_BYTES, alignment),
    CAPABILITY(MIN_ALIGNMENT_C_BYTES, alignment),
    CAPABILITY(MIN_ALIGNMENT_D_BYTES, alignment),
    CAPABILITY(ATOMIC_SYNC, no),
    CAPABILITY(POINTER_ARRAY_BATCH_SUPPORT, yes),
    CAPABILITY(FLOATING_POINT_EMULATION_SUPPORT, no),
};
static const struct cto_attributes capabilities =
    CTO_ATTRIBUTES("capability list", capability_places);

static uint64_t input_flag(const struct cto_matmul *matmul, bool uses_tensor_cores) {
    switch (matmul->a.format.type) {
    case CTO_F16: return CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_16F;
    case CTO_BF16: return CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_16BF;
    case CTO_F64: return CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_64F;
    case CTO_E4M3: return CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8F_E4M3;
    case CTO_E5M2: return CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8F_E5M2;
    case CTO_F32:
        return uses_tensor_cores && matmul->narrowing ? CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_TF32
                                                      : CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_32F;
    default: return CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8I;
    }
}

static uint64_t numerical_flags(const struct cto_matmul *matmul, bool uses_tensor_cores) {
    uint64_t instruction = CTOBLASLT_NUMERICAL_IMPL_FLAGS_HMMA;
    uint64_t accumulator = CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32F;
    if (CTO_ARITHMETIC_IS_DOUBLE(matmul->arithmetic)) {
        instruction = CTOBLASLT_NUMERICAL_IMPL_FLAGS_DMMA;
        accumulator = CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_64F;
    } else if (matmul->arithmetic == CTO_ARITHMETIC_INTEGER ||
               matmul->arithmetic == CTO_ARITHMETIC_SCALED_INTEGER) {
        instruction = CTOBLASLT_NUMERICAL_IMPL_FLAGS_IMMA;
        accumulator = CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32I;
    }
    return (uses_tensor_cores ? instruction : CTOBLASLT_NUMERICAL_IMPL_FLAGS_FMA) | accumulator |
           input_flag(matmul, uses_tensor_cores);
}

ctoblasLtMatmulAlgo_t cto_algorithm_make(int id, const struct cto_matmul *matmul) {
    const struct cto_matmul_path *path = cto_path_with_id(id);
    struct algorithm fields = {.flags = numerical_flags(matmul, path && path->uses_tensor_cores),
                               .signature = SIGNATURE,
                               .id = id,
                               .splits = 1};
    ctoblasLtMatmulAlgo_t algo = {{0}};
    memcpy(&algo, &fields, sizeof fields);
    return algo;
}

const struct cto_matmul_path *cto_algorithm_path(const ctoblasLtMatmulAlgo_t *algo) {
    struct algorithm fields = CTO_READ(struct algorithm, algo);
    return fields.signature == SIGNATURE ? cto_path_with_id(fields.id) : NULL;
}

ctoblasLtNumericalImplFlags_t cto_algorithm_flags(const ctoblasLtMatmulAlgo_t *algo) {
    return CTO_READ(struct algorithm, algo).flags;
}

// A problem of these types, and of a shape and alignment that suit every path.
static ctoblasStatus_t make_example(struct cto_matmul *matmul, ctoblasComputeType_t compute_type,
                                    ctoDataType scale_type, const ctoDataType types[4]) {
    enum { SIZE = 1024 };
    const void *aligned = (const void *)256;
    *matmul = (struct cto_matmul){.m = SIZE, .n = SIZE, .k = SIZE, .batch_count = 1};
    matmul->a = cto_matrix_make(aligned, types[0], SIZE, CTOBLAS_OP_T);
    matmul->b = cto_matrix_make(aligned, types[1], SIZE, CTOBLAS_OP_N);
    matmul->epilogue.c = cto_matrix_make(aligned, types[2], SIZE, CTOBLAS_OP_N);
    matmul->epilogue.d = cto_matrix_make(aligned, types[3], SIZE, CTOBLAS_OP_N);
    CTO_BLAS_TRY(cto_matmul_set_types(matmul, compute_type, scale_type));
    matmul->epilogue.alpha = cto_factor_one(matmul->arithmetic);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtMatmulAlgoGetIds(ctoblasLtHandle_t handle,
                                          ctoblasComputeType_t compute_type, ctoDataType scale_type,
                                          ctoDataType a_type, ctoDataType b_type,
                                          ctoDataType c_type, ctoDataType d_type, int capacity,
                                          int ids[], int *count) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    if (capacity <= 0 || !ids || !count)
        return CTO_BLAS_INVALID("there is no room for any algorithm id");
    const struct cto_device *device;
    CTO_BLAS_TRY(cto_blas_status(cto_device_get(&device)));

    *count = 0;
    struct cto_matmul example;
    if (make_example(&example, compute_type, scale_type,
                     (ctoDataType[]){a_type, b_type, c_type, d_type}))
        return CTOBLAS_STATUS_SUCCESS; // no algorithm takes these types
    struct cto_matmul_plan plan;
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++)
        if (*count < capacity && !cto_plan_with(*path, device, &example, &plan))
            ids[(*count)++] = (*path)->id;
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtMatmulAlgoInit(ctoblasLtHandle_t handle, ctoblasComputeType_t compute_type,
                                        ctoDataType scale_type, ctoDataType a_type,
                                        ctoDataType b_type, ctoDataType c_type, ctoDataType d_type,
                                        int id, ctoblasLtMatmulAlgo_t *algo) {
    CTO_BLAS_TRY(cto_blaslt_begin(__func__, handle));
    if (!algo || id < 0)
        return CTO_BLAS_INVALID("algorithm id %d is negative, or has no place to go", id);
    struct cto_matmul example;
    if (make_example(&example, compute_type, scale_type,
                     (ctoDataType[]){a_type, b_type, c_type, d_type}))
        return CTOBLAS_STATUS_NOT_SUPPORTED;
    if (!cto_path_with_id(id))
        cto_blaslt_log(CTO_BLASLT_HINT, "algorithm %d is none of ours, so the planner will choose",
                       id);
    *algo = cto_algorithm_make(id, &example);
    return CTOBLAS_STATUS_SUCCESS;
}

ctoblasStatus_t ctoblasLtMatmulAlgoCapGetAttribute(const ctoblasLtMatmulAlgo_t *algo,
                                                   ctoblasLtMatmulAlgoCapAttributes_t attribute,
                                                   void *buffer, size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    if (!algo)
        return CTO_BLAS_INVALID("the algorithm is null");
    if (attribute == CTOBLASLT_ALGO_CAP_TILE_IDS || attribute == CTOBLASLT_ALGO_CAP_STAGES_IDS) {
        // One choice, UNDEFINED: a tuner that loops over the list still tries the algorithm.
        const uint32_t undefined = 0;
        if (size ? !buffer || size < sizeof undefined : !written)
            return CTO_BLAS_INVALID("there is no room for the list");
        if (size)
            memcpy(buffer, &undefined, sizeof undefined);
        if (written)
            *written = sizeof undefined;
        return CTOBLAS_STATUS_SUCCESS;
    }

    const struct cto_matmul_path *path = cto_algorithm_path(algo);
    struct capabilities values = {
        .flags = cto_algorithm_flags(algo),
        .yes = 1,
        .alignment = path && path->alignment ? path->alignment : 1,
        .pointer_modes = 2 * CTOBLASLT_POINTER_MODE_MASK_ALPHA_DEVICE_VECTOR_BETA_HOST - 1,
        .epilogues = 2 * CTOBLASLT_EPILOGUE_BGRADB - 1,
        .tensor_cores = path && path->uses_tensor_cores,
    };
    return cto_attribute_get(&capabilities, &values, attribute, buffer, size, written);
}

ctoblasStatus_t
ctoblasLtMatmulAlgoConfigSetAttribute(ctoblasLtMatmulAlgo_t *algo,
                                      ctoblasLtMatmulAlgoConfigAttributes_t attribute,
                                      const void *buffer, size_t size) {
    cto_blaslt_enter(__func__);
    if (attribute == CTOBLASLT_ALGO_CONFIG_ID)
        return CTO_BLAS_INVALID("an algorithm's id cannot be changed");
    return cto_attribute_set(&configuration, algo, attribute, buffer, size);
}

ctoblasStatus_t
ctoblasLtMatmulAlgoConfigGetAttribute(const ctoblasLtMatmulAlgo_t *algo,
                                      ctoblasLtMatmulAlgoConfigAttributes_t attribute, void *buffer,
                                      size_t size, size_t *written) {
    cto_blaslt_enter(__func__);
    return cto_attribute_get(&configuration, algo, attribute, buffer, size, written);
}
