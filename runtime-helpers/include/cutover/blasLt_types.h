// The descriptors of <cutover/blasLt.h>, their attributes, and the values that those take. Each
// attribute's comment gives the type that it is set and read as. Every value is cuBLASLt's, but
// for CTOBLASLT_ORDER_PACKED.
#ifndef CUTOVER_BLASLT_TYPES_H
#define CUTOVER_BLASLT_TYPES_H

#include <cutover/blasLt_shapes.h>
#include <cutover/blas_types.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ctoblasLtContext *ctoblasLtHandle_t;

// Descriptors hold no resources: they may live on the stack and be copied.
typedef struct {
    uint64_t data[8];
} ctoblasLtMatrixLayoutOpaque_t;
typedef ctoblasLtMatrixLayoutOpaque_t *ctoblasLtMatrixLayout_t;

typedef struct {
    uint64_t data[32];
} ctoblasLtMatmulDescOpaque_t;
typedef ctoblasLtMatmulDescOpaque_t *ctoblasLtMatmulDesc_t;

typedef struct {
    uint64_t data[8];
} ctoblasLtMatrixTransformDescOpaque_t;
typedef ctoblasLtMatrixTransformDescOpaque_t *ctoblasLtMatrixTransformDesc_t;

typedef struct {
    uint64_t data[8];
} ctoblasLtMatmulPreferenceOpaque_t;
typedef ctoblasLtMatmulPreferenceOpaque_t *ctoblasLtMatmulPreference_t;

typedef struct {
    uint64_t data[8];
} ctoblasLtEmulationDescOpaque_t;
typedef ctoblasLtEmulationDescOpaque_t *ctoblasLtEmulationDesc_t;

typedef struct {
    uint64_t data[8];
} ctoblasLtMatmulAlgo_t;

typedef struct {
    ctoblasLtMatmulAlgo_t algo;
    size_t workspaceSize;
    ctoblasStatus_t state;
    float wavesCount;
    int reserved[4];
} ctoblasLtMatmulHeuristicResult_t;

typedef void (*ctoblasLtLoggerCallback_t)(int level, const char *function, const char *message);

// Matrix layouts

typedef enum {
    CTOBLASLT_ORDER_COL = 0,
    CTOBLASLT_ORDER_ROW = 1,
    // The tiled orders store 32 columns together; ld is the step from one such group to the next.
    CTOBLASLT_ORDER_COL32 = 2,
    CTOBLASLT_ORDER_COL4_4R2_8C = 3,
    CTOBLASLT_ORDER_COL32_2R_4R4 = 4,
    // Weights as this device's kernels read them; see <cutover/blasLt_extensions.h>.
    CTOBLASLT_ORDER_PACKED = 7,
} ctoblasLtOrder_t;

typedef enum {
    CTOBLASLT_BATCH_MODE_STRIDED = 0,
    CTOBLASLT_BATCH_MODE_POINTER_ARRAY = 1,
} ctoblasLtBatchMode_t;

typedef enum {
    CTOBLASLT_MATRIX_LAYOUT_TYPE = 0,                 // ctoDataType
    CTOBLASLT_MATRIX_LAYOUT_ORDER = 1,                // ctoblasLtOrder_t
    CTOBLASLT_MATRIX_LAYOUT_ROWS = 2,                 // uint64_t
    CTOBLASLT_MATRIX_LAYOUT_COLS = 3,                 // uint64_t
    CTOBLASLT_MATRIX_LAYOUT_LD = 4,                   // int64_t, in elements
    CTOBLASLT_MATRIX_LAYOUT_BATCH_COUNT = 5,          // int32_t
    CTOBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET = 6, // int64_t, in elements
    CTOBLASLT_MATRIX_LAYOUT_PLANE_OFFSET = 7,         // int64_t, in bytes; 0 is interleaved
    CTOBLASLT_MATRIX_LAYOUT_BATCH_MODE = 8,           // ctoblasLtBatchMode_t
} ctoblasLtMatrixLayoutAttribute_t;

// Matmul descriptors

typedef enum {
    CTOBLASLT_EPILOGUE_DEFAULT = 1,
    CTOBLASLT_EPILOGUE_BIAS = 4,
    CTOBLASLT_EPILOGUE_RELU = 2,
    CTOBLASLT_EPILOGUE_RELU_BIAS = 2 | 4,
    CTOBLASLT_EPILOGUE_RELU_AUX = 2 | 128, // aux gets one bit an element, set where x >= 0
    CTOBLASLT_EPILOGUE_RELU_AUX_BIAS = 2 | 128 | 4,
    CTOBLASLT_EPILOGUE_DRELU = 8 | 128,
    CTOBLASLT_EPILOGUE_DRELU_BGRAD = 8 | 128 | 16,
    CTOBLASLT_EPILOGUE_GELU = 32,
    CTOBLASLT_EPILOGUE_GELU_BIAS = 32 | 4,
    CTOBLASLT_EPILOGUE_GELU_AUX = 32 | 128, // aux gets GELU's input
    CTOBLASLT_EPILOGUE_GELU_AUX_BIAS = 32 | 128 | 4,
    CTOBLASLT_EPILOGUE_DGELU = 64 | 128,
    CTOBLASLT_EPILOGUE_DGELU_BGRAD = 64 | 128 | 16,
    CTOBLASLT_EPILOGUE_BGRADA = 256,
    CTOBLASLT_EPILOGUE_BGRADB = 512,
} ctoblasLtEpilogue_t;

// Where alpha and beta are. A vector has one element for each row of D.
typedef enum {
    CTOBLASLT_POINTER_MODE_HOST = 0,
    CTOBLASLT_POINTER_MODE_DEVICE = 1,
    CTOBLASLT_POINTER_MODE_DEVICE_VECTOR = 2,
    CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO = 3,
    CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST = 4,
} ctoblasLtPointerMode_t;

typedef enum {
    CTOBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F = 0,
    CTOBLASLT_MATMUL_MATRIX_SCALE_VEC16_UE4M3 = 1,
    CTOBLASLT_MATMUL_MATRIX_SCALE_VEC32_UE8M0 = 2,
    CTOBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F = 3,
    CTOBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F = 4,
    CTOBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F = 5,
    CTOBLASLT_MATMUL_MATRIX_SCALE_PER_BATCH_SCALAR_32F = 6,
    CTOBLASLT_MATMUL_MATRIX_SCALE_END,
} ctoblasLtMatmulMatrixScale_t;

typedef enum {
    CTOBLASLT_MATMUL_DESC_COMPUTE_TYPE = 0,                // ctoblasComputeType_t
    CTOBLASLT_MATMUL_DESC_SCALE_TYPE = 1,                  // ctoDataType of alpha and beta
    CTOBLASLT_MATMUL_DESC_POINTER_MODE = 2,                // ctoblasLtPointerMode_t
    CTOBLASLT_MATMUL_DESC_TRANSA = 3,                      // ctoblasOperation_t
    CTOBLASLT_MATMUL_DESC_TRANSB = 4,                      // ctoblasOperation_t
    CTOBLASLT_MATMUL_DESC_TRANSC = 5,                      // ctoblasOperation_t
    CTOBLASLT_MATMUL_DESC_FILL_MODE = 6,                   // ctoblasFillMode_t
    CTOBLASLT_MATMUL_DESC_EPILOGUE = 7,                    // ctoblasLtEpilogue_t
    CTOBLASLT_MATMUL_DESC_BIAS_POINTER = 8,                // void *, to the bias or its gradient
    CTOBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE = 10,          // int64_t
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER = 11,       // void *
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD = 12,            // int64_t, in bits for a mask
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE = 13,  // int64_t, in bits for a mask
    CTOBLASLT_MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE = 14,  // int64_t
    CTOBLASLT_MATMUL_DESC_SM_COUNT_TARGET = 15,            // int32_t
    CTOBLASLT_MATMUL_DESC_A_SCALE_POINTER = 17,            // const float *
    CTOBLASLT_MATMUL_DESC_B_SCALE_POINTER = 18,            // const float *
    CTOBLASLT_MATMUL_DESC_C_SCALE_POINTER = 19,            // const float *
    CTOBLASLT_MATMUL_DESC_D_SCALE_POINTER = 20,            // const float *
    CTOBLASLT_MATMUL_DESC_AMAX_D_POINTER = 21,             // float *
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE = 22,     // ctoDataType, or -1 for the default
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER = 23, // const float *
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER = 24,  // float *
    CTOBLASLT_MATMUL_DESC_FAST_ACCUM = 25,                 // int8_t
    CTOBLASLT_MATMUL_DESC_BIAS_DATA_TYPE = 26,             // ctoDataType, or -1 for the default
    CTOBLASLT_MATMUL_DESC_A_SCALE_MODE = 31,               // ctoblasLtMatmulMatrixScale_t
    CTOBLASLT_MATMUL_DESC_B_SCALE_MODE = 32,               // ctoblasLtMatmulMatrixScale_t
    CTOBLASLT_MATMUL_DESC_C_SCALE_MODE = 33,               // ctoblasLtMatmulMatrixScale_t
    CTOBLASLT_MATMUL_DESC_D_SCALE_MODE = 34,               // ctoblasLtMatmulMatrixScale_t
    CTOBLASLT_MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE = 35,    // ctoblasLtMatmulMatrixScale_t
    CTOBLASLT_MATMUL_DESC_D_OUT_SCALE_POINTER = 36,        // void *
    CTOBLASLT_MATMUL_DESC_D_OUT_SCALE_MODE = 37,           // ctoblasLtMatmulMatrixScale_t
    CTOBLASLT_MATMUL_DESC_EMULATION_DESCRIPTOR = 38,       // ctoblasLtEmulationDesc_t
} ctoblasLtMatmulDescAttributes_t;

typedef enum {
    CTOBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE = 0,   // ctoDataType of alpha and beta
    CTOBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE = 1, // ctoblasLtPointerMode_t
    CTOBLASLT_MATRIX_TRANSFORM_DESC_TRANSA = 2,       // ctoblasOperation_t
    CTOBLASLT_MATRIX_TRANSFORM_DESC_TRANSB = 3,       // ctoblasOperation_t
} ctoblasLtMatrixTransformDescAttributes_t;

typedef enum {
    CTOBLASLT_EMULATION_DESC_STRATEGY = 0,                              // int32_t
    CTOBLASLT_EMULATION_DESC_SPECIAL_VALUES_SUPPORT = 1,                // int32_t
    CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_CONTROL = 2,           // int32_t
    CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MAX_MANTISSA_BIT_COUNT = 3,     // int32_t
    CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_OFFSET = 4,        // int32_t
    CTOBLASLT_EMULATION_DESC_FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER = 5, // int32_t *
} ctoblasLtEmulationDescAttributes_t;

// Algorithms

typedef enum {
    CTOBLASLT_POINTER_MODE_MASK_HOST = 1,
    CTOBLASLT_POINTER_MODE_MASK_DEVICE = 2,
    CTOBLASLT_POINTER_MODE_MASK_DEVICE_VECTOR = 4,
    CTOBLASLT_POINTER_MODE_MASK_ALPHA_DEVICE_VECTOR_BETA_ZERO = 8,
    CTOBLASLT_POINTER_MODE_MASK_ALPHA_DEVICE_VECTOR_BETA_HOST = 16,
} ctoblasLtPointerModeMask_t;

typedef enum {
    CTOBLASLT_REDUCTION_SCHEME_NONE = 0,
    CTOBLASLT_REDUCTION_SCHEME_INPLACE = 1,
    CTOBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE = 2,
    CTOBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
    CTOBLASLT_REDUCTION_SCHEME_MASK = 7,
} ctoblasLtReductionScheme_t;

typedef enum {
    CTOBLASLT_SEARCH_BEST_FIT = 0,
    CTOBLASLT_SEARCH_LIMITED_BY_ALGO_ID = 1,
    CTOBLASLT_SEARCH_RESERVED_02 = 2,
    CTOBLASLT_SEARCH_RESERVED_03 = 3,
    CTOBLASLT_SEARCH_RESERVED_04 = 4,
    CTOBLASLT_SEARCH_RESERVED_05 = 5,
    CTOBLASLT_SEARCH_RESERVED_06 = 6,
    CTOBLASLT_SEARCH_RESERVED_07 = 7,
    CTOBLASLT_SEARCH_RESERVED_08 = 8,
    CTOBLASLT_SEARCH_RESERVED_09 = 9,
} ctoblasLtMatmulSearch_t;

// How an algorithm computes: a byte each for the instruction, the accumulator and the inputs.
typedef uint64_t ctoblasLtNumericalImplFlags_t;
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_FMA 0x01ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_HMMA 0x02ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_IMMA 0x04ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_DMMA 0x08ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_TENSOR_OP_MASK 0xfeULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_OP_TYPE_MASK 0xffULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_16F 0x0100ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32F 0x0200ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_64F 0x0400ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_32I 0x0800ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_ACCUMULATOR_TYPE_MASK 0xff00ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_16F 0x010000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_16BF 0x020000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_TF32 0x040000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_32F 0x080000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_64F 0x100000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8I 0x200000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8F_E4M3 0x400000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_INPUT_8F_E5M2 0x800000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_OP_INPUT_TYPE_MASK 0xff0000ULL
#define CTOBLASLT_NUMERICAL_IMPL_FLAGS_GAUSSIAN 0x100000000ULL

typedef enum {
    CTOBLASLT_MATMUL_PREF_SEARCH_MODE = 0,           // ctoblasLtMatmulSearch_t
    CTOBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES = 1,   // uint64_t
    CTOBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK = 3, // uint32_t
    CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5, // uint32_t
    CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES = 6, // uint32_t
    CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES = 7, // uint32_t
    CTOBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES = 8, // uint32_t
    CTOBLASLT_MATMUL_PREF_MAX_WAVES_COUNT = 9,       // float
    CTOBLASLT_MATMUL_PREF_POINTER_MODE_MASK = 10,    // uint32_t; CUDA 11 only
    CTOBLASLT_MATMUL_PREF_EPILOGUE_MASK = 11,        // uint32_t; CUDA 11 only
    CTOBLASLT_MATMUL_PREF_IMPL_MASK = 12,            // ctoblasLtNumericalImplFlags_t
} ctoblasLtMatmulPreferenceAttributes_t;

// Each is 32 bits wide, unless it says otherwise.
typedef enum {
    CTOBLASLT_ALGO_CAP_SPLITK_SUPPORT = 0,
    CTOBLASLT_ALGO_CAP_REDUCTION_SCHEME_MASK = 1,
    CTOBLASLT_ALGO_CAP_CTA_SWIZZLING_SUPPORT = 2,
    CTOBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT = 3,
    CTOBLASLT_ALGO_CAP_OUT_OF_PLACE_RESULT_SUPPORT = 4,
    CTOBLASLT_ALGO_CAP_UPLO_SUPPORT = 5,
    CTOBLASLT_ALGO_CAP_TILE_IDS = 6, // an array of uint32_t
    CTOBLASLT_ALGO_CAP_CUSTOM_OPTION_MAX = 7,
    CTOBLASLT_ALGO_CAP_MATHMODE_IMPL = 8, // CUDA 11 only
    CTOBLASLT_ALGO_CAP_GAUSSIAN_IMPL = 9, // CUDA 11 only
    CTOBLASLT_ALGO_CAP_CUSTOM_MEMORY_ORDER = 10,
    CTOBLASLT_ALGO_CAP_POINTER_MODE_MASK = 11,
    CTOBLASLT_ALGO_CAP_EPILOGUE_MASK = 12,
    CTOBLASLT_ALGO_CAP_STAGES_IDS = 13, // an array of uint32_t
    CTOBLASLT_ALGO_CAP_LD_NEGATIVE = 14,
    CTOBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS = 15, // ctoblasLtNumericalImplFlags_t
    CTOBLASLT_ALGO_CAP_MIN_ALIGNMENT_A_BYTES = 16,
    CTOBLASLT_ALGO_CAP_MIN_ALIGNMENT_B_BYTES = 17,
    CTOBLASLT_ALGO_CAP_MIN_ALIGNMENT_C_BYTES = 18,
    CTOBLASLT_ALGO_CAP_MIN_ALIGNMENT_D_BYTES = 19,
    CTOBLASLT_ALGO_CAP_ATOMIC_SYNC = 20, // CUDA 12 only
    CTOBLASLT_ALGO_CAP_POINTER_ARRAY_BATCH_SUPPORT = 21,
    CTOBLASLT_ALGO_CAP_FLOATING_POINT_EMULATION_SUPPORT = 22,
} ctoblasLtMatmulAlgoCapAttributes_t;

typedef enum {
    CTOBLASLT_ALGO_CONFIG_ID = 0,               // int32_t, read only
    CTOBLASLT_ALGO_CONFIG_TILE_ID = 1,          // ctoblasLtMatmulTile_t
    CTOBLASLT_ALGO_CONFIG_SPLITK_NUM = 2,       // int32_t
    CTOBLASLT_ALGO_CONFIG_REDUCTION_SCHEME = 3, // ctoblasLtReductionScheme_t
    CTOBLASLT_ALGO_CONFIG_CTA_SWIZZLING = 4,    // uint32_t
    CTOBLASLT_ALGO_CONFIG_CUSTOM_OPTION = 5,    // uint32_t
    CTOBLASLT_ALGO_CONFIG_STAGES_ID = 6,        // ctoblasLtMatmulStages_t
    CTOBLASLT_ALGO_CONFIG_INNER_SHAPE_ID = 7,   // uint16_t
    CTOBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID = 8, // uint16_t
} ctoblasLtMatmulAlgoConfigAttributes_t;

#endif
