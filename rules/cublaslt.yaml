# cuBLASLt, and the types that it shares with classic cuBLAS.
- Version: 1

- Rule: blaslt-header
  Kind: Header
  In: cublasLt.h
  Out: cutover/blasLt.h

- Rule: blaslt-extensions
  Kind: Extension
  In: [ctoblasLtMatrixLayoutGetSize, ctoblasLtMatrixRoundToTf32, ctoblasLtGetLastMatmulPath,
    ctoblasLtInnerProduct*, ctoblasLtTensor_t, ctoblasLtPostOp*, CTOBLASLT_POST_OP_*,
    CTOBLASLT_ORDER_PACKED]

- Rule: blaslt-functions
  Kind: API
  In: cublasLt*
  Out: ctoblasLt*
  Names: [Create, Destroy, GetStatusName, GetStatusString, GetVersion, GetCudartVersion, GetProperty,
    DisableCpuInstructionsSetMask, Matmul, MatrixTransform, MatrixLayoutCreate, MatrixLayoutInit,
    MatrixLayoutInit_internal, MatrixLayoutDestroy, MatrixLayoutSetAttribute, MatrixLayoutGetAttribute,
    MatmulDescCreate, MatmulDescInit, MatmulDescInit_internal, MatmulDescDestroy, MatmulDescSetAttribute,
    MatmulDescGetAttribute, MatrixTransformDescCreate, MatrixTransformDescInit,
    MatrixTransformDescInit_internal, MatrixTransformDescDestroy, MatrixTransformDescSetAttribute,
    MatrixTransformDescGetAttribute, MatmulPreferenceCreate, MatmulPreferenceInit,
    MatmulPreferenceInit_internal, MatmulPreferenceDestroy, MatmulPreferenceSetAttribute,
    MatmulPreferenceGetAttribute, EmulationDescCreate, EmulationDescInit, EmulationDescInit_internal,
    EmulationDescDestroy, EmulationDescSetAttribute, EmulationDescGetAttribute, MatmulAlgoGetHeuristic,
    MatmulAlgoGetIds, MatmulAlgoInit, MatmulAlgoCheck, MatmulAlgoCapGetAttribute,
    MatmulAlgoConfigSetAttribute, MatmulAlgoConfigGetAttribute, HeuristicsCacheGetCapacity,
    HeuristicsCacheSetCapacity, LoggerSetCallback, LoggerSetFile, LoggerOpenFile, LoggerSetLevel,
    LoggerSetMask, LoggerForceDisable]
  Notes:
    Matmul: The workspace is not used; scratch memory comes from a pool of the stream.
    MatmulAlgoGetIds: Each id is one of Cutover's matmul kernels. They are not NVIDIA's ids.
    MatmulAlgoInit: An id that MatmulAlgoGetIds does not list leaves the choice to the planner.
    MatmulAlgoConfigSetAttribute: The value is kept, but each kernel picks its own tiles and splits.

- Rule: blaslt-types
  Kind: Type
  In: cublasLt*
  Out: ctoblasLt*
  Names: [Handle_t, MatmulDesc_t, MatrixLayout_t, MatmulAlgo_t, MatrixTransformDesc_t,
    MatrixLayoutAttribute_t, MatmulDescAttributes_t, MatrixTransformDescAttributes_t, MatmulPreference_t,
    MatmulPreferenceAttributes_t, EmulationDesc_t, EmulationDescAttributes_t, MatmulHeuristicResult_t,
    MatmulAlgoCapAttributes_t, MatmulAlgoConfigAttributes_t, LoggerCallback_t, Context, MatrixLayoutOpaque_t,
    MatmulDescOpaque_t, MatrixTransformDescOpaque_t, MatmulPreferenceOpaque_t, EmulationDescOpaque_t, Order_t,
    BatchMode_t, Epilogue_t, PointerMode_t, MatmulMatrixScale_t, PointerModeMask_t, ReductionScheme_t,
    MatmulSearch_t, NumericalImplFlags_t, MatmulTile_t, MatmulStages_t, ClusterShape_t, MatmulInnerShape_t]

- Rule: blaslt-epilogues
  Kind: Enum
  In: CUBLASLT_EPILOGUE_*
  Out: CTOBLASLT_EPILOGUE_*
  Names: [DEFAULT, BIAS, RELU, RELU_BIAS, RELU_AUX, RELU_AUX_BIAS, DRELU, DRELU_BGRAD, GELU, GELU_BIAS,
    GELU_AUX, GELU_AUX_BIAS, DGELU, DGELU_BGRAD, BGRADA, BGRADB]
  Notes:
    GELU: D is GELU(x), in its tanh form. Unlike GELU_AUX, it writes nothing to the aux pointer.
    GELU_AUX: >-
      D is GELU(x), as for GELU. Unlike GELU, it also writes x, GELU's input, to the aux pointer, with
      aux's own leading dimension and batch stride.
    GELU_BIAS: As GELU, with the bias added to x first. It writes nothing to the aux pointer.
    GELU_AUX_BIAS: As GELU_AUX. What goes to the aux pointer is x with the bias added.
    RELU_AUX: Writes one bit an element to the aux pointer, lowest bit first, set where x >= 0.

- Rule: blaslt-scale-modes
  Kind: Enum
  In: CUBLASLT_MATMUL_MATRIX_SCALE_*
  Out: CTOBLASLT_MATMUL_MATRIX_SCALE_*
  Names: [SCALAR_32F, VEC16_UE4M3, VEC32_UE8M0, OUTER_VEC_32F, VEC128_32F, BLK128x128_32F,
    PER_BATCH_SCALAR_32F, END]
  Warnings:
    VEC16_UE4M3: Block scaling is not supported; a matmul with this mode returns NOT_SUPPORTED.
    VEC32_UE8M0: Block scaling is not supported; a matmul with this mode returns NOT_SUPPORTED.
    VEC128_32F: Block scaling is not supported; a matmul with this mode returns NOT_SUPPORTED.
    BLK128x128_32F: Block scaling is not supported; a matmul with this mode returns NOT_SUPPORTED.
    PER_BATCH_SCALAR_32F: A scale for each batch is not supported; a matmul with this mode returns NOT_SUPPORTED.

- Rule: blaslt-matmul-attributes
  Kind: Enum
  In: CUBLASLT_MATMUL_DESC_*
  Out: CTOBLASLT_MATMUL_DESC_*
  Names: [COMPUTE_TYPE, SCALE_TYPE, POINTER_MODE, TRANSA, TRANSB, TRANSC, FILL_MODE, EPILOGUE, BIAS_POINTER,
    BIAS_BATCH_STRIDE, EPILOGUE_AUX_POINTER, EPILOGUE_AUX_LD, EPILOGUE_AUX_BATCH_STRIDE,
    ALPHA_VECTOR_BATCH_STRIDE, SM_COUNT_TARGET, A_SCALE_POINTER, B_SCALE_POINTER, C_SCALE_POINTER,
    D_SCALE_POINTER, AMAX_D_POINTER, EPILOGUE_AUX_DATA_TYPE, EPILOGUE_AUX_SCALE_POINTER,
    EPILOGUE_AUX_AMAX_POINTER, FAST_ACCUM, BIAS_DATA_TYPE, A_SCALE_MODE, B_SCALE_MODE, C_SCALE_MODE,
    D_SCALE_MODE, EPILOGUE_AUX_SCALE_MODE, D_OUT_SCALE_POINTER, D_OUT_SCALE_MODE, EMULATION_DESCRIPTOR]
  Warnings:
    D_OUT_SCALE_POINTER: Block scaling is not supported; a matmul with this pointer set returns NOT_SUPPORTED.

- Rule: blaslt-layout-attributes
  Kind: Enum
  In: CUBLASLT_MATRIX_LAYOUT_*
  Out: CTOBLASLT_MATRIX_LAYOUT_*
  Names: [TYPE, ORDER, ROWS, COLS, LD, BATCH_COUNT, STRIDED_BATCH_OFFSET, PLANE_OFFSET, BATCH_MODE]

- Rule: blaslt-orders
  Kind: Enum
  In: CUBLASLT_ORDER_*
  Out: CTOBLASLT_ORDER_*
  Names: [COL, ROW, COL32, COL4_4R2_8C, COL32_2R_4R4]

- Rule: blaslt-batch-modes
  Kind: Enum
  In: CUBLASLT_BATCH_MODE_*
  Out: CTOBLASLT_BATCH_MODE_*
  Names: [STRIDED, POINTER_ARRAY]

- Rule: blaslt-pointer-modes
  Kind: Enum
  In: CUBLASLT_POINTER_MODE_*
  Out: CTOBLASLT_POINTER_MODE_*
  Names: [HOST, DEVICE, DEVICE_VECTOR, ALPHA_DEVICE_VECTOR_BETA_ZERO, ALPHA_DEVICE_VECTOR_BETA_HOST,
    MASK_HOST, MASK_DEVICE, MASK_DEVICE_VECTOR, MASK_ALPHA_DEVICE_VECTOR_BETA_ZERO,
    MASK_ALPHA_DEVICE_VECTOR_BETA_HOST]

- Rule: blaslt-transform-attributes
  Kind: Enum
  In: CUBLASLT_MATRIX_TRANSFORM_DESC_*
  Out: CTOBLASLT_MATRIX_TRANSFORM_DESC_*
  Names: [SCALE_TYPE, POINTER_MODE, TRANSA, TRANSB]

- Rule: blaslt-emulation-attributes
  Kind: Enum
  In: CUBLASLT_EMULATION_DESC_*
  Out: CTOBLASLT_EMULATION_DESC_*
  Names: [STRATEGY, SPECIAL_VALUES_SUPPORT, FIXEDPOINT_MANTISSA_CONTROL, FIXEDPOINT_MAX_MANTISSA_BIT_COUNT,
    FIXEDPOINT_MANTISSA_BIT_OFFSET, FIXEDPOINT_MANTISSA_BIT_COUNT_POINTER]

- Rule: blaslt-preference-attributes
  Kind: Enum
  In: CUBLASLT_MATMUL_PREF_*
  Out: CTOBLASLT_MATMUL_PREF_*
  Names: [SEARCH_MODE, MAX_WORKSPACE_BYTES, REDUCTION_SCHEME_MASK, MIN_ALIGNMENT_A_BYTES,
    MIN_ALIGNMENT_B_BYTES, MIN_ALIGNMENT_C_BYTES, MIN_ALIGNMENT_D_BYTES, MAX_WAVES_COUNT, POINTER_MODE_MASK,
    EPILOGUE_MASK, IMPL_MASK]

- Rule: blaslt-search-modes
  Kind: Enum
  In: CUBLASLT_SEARCH_*
  Out: CTOBLASLT_SEARCH_*
  Names: [BEST_FIT, LIMITED_BY_ALGO_ID, RESERVED_02, RESERVED_03, RESERVED_04, RESERVED_05, RESERVED_06,
    RESERVED_07, RESERVED_08, RESERVED_09]

- Rule: blaslt-reduction-schemes
  Kind: Enum
  In: CUBLASLT_REDUCTION_SCHEME_*
  Out: CTOBLASLT_REDUCTION_SCHEME_*
  Names: [NONE, INPLACE, COMPUTE_TYPE, OUTPUT_TYPE, MASK]

- Rule: blaslt-capabilities
  Kind: Enum
  In: CUBLASLT_ALGO_CAP_*
  Out: CTOBLASLT_ALGO_CAP_*
  Names: [SPLITK_SUPPORT, REDUCTION_SCHEME_MASK, CTA_SWIZZLING_SUPPORT, STRIDED_BATCH_SUPPORT,
    OUT_OF_PLACE_RESULT_SUPPORT, UPLO_SUPPORT, TILE_IDS, CUSTOM_OPTION_MAX, MATHMODE_IMPL, GAUSSIAN_IMPL,
    CUSTOM_MEMORY_ORDER, POINTER_MODE_MASK, EPILOGUE_MASK, STAGES_IDS, LD_NEGATIVE, NUMERICAL_IMPL_FLAGS,
    MIN_ALIGNMENT_A_BYTES, MIN_ALIGNMENT_B_BYTES, MIN_ALIGNMENT_C_BYTES, MIN_ALIGNMENT_D_BYTES, ATOMIC_SYNC,
    POINTER_ARRAY_BATCH_SUPPORT, FLOATING_POINT_EMULATION_SUPPORT]

- Rule: blaslt-configuration
  Kind: Enum
  In: CUBLASLT_ALGO_CONFIG_*
  Out: CTOBLASLT_ALGO_CONFIG_*
  Names: [ID, TILE_ID, SPLITK_NUM, REDUCTION_SCHEME, CTA_SWIZZLING, CUSTOM_OPTION, STAGES_ID, INNER_SHAPE_ID,
    CLUSTER_SHAPE_ID]

- Rule: blaslt-inner-shapes
  Kind: Enum
  In: CUBLASLT_MATMUL_INNER_SHAPE_*
  Out: CTOBLASLT_MATMUL_INNER_SHAPE_*
  Names: [UNDEFINED, MMA884, MMA1684, MMA1688, MMA16816, END]

- Rule: blaslt-stages
  Kind: Enum
  In: CUBLASLT_MATMUL_STAGES_*
  Out: CTOBLASLT_MATMUL_STAGES_*
  Names: [UNDEFINED, 16x1, 16x2, 16x3, 16x4, 16x5, 16x6, 32x1, 32x2, 32x3, 32x4, 32x5, 32x6, 64x1, 64x2, 64x3,
    64x4, 64x5, 64x6, 128x1, 128x2, 128x3, 128x4, 128x5, 128x6, 32x10, 8x4, 16x10, 8x5, 16x80, 64x80, 8x3,
    8xAUTO, 16xAUTO, 32xAUTO, 64xAUTO, 128xAUTO, 256xAUTO, 768xAUTO, END]

- Rule: blaslt-cluster-shapes
  Kind: Enum
  In: CUBLASLT_CLUSTER_SHAPE_*
  Out: CTOBLASLT_CLUSTER_SHAPE_*
  Names: [AUTO, 1x1x1, 2x1x1, 4x1x1, 1x2x1, 2x2x1, 4x2x1, 1x4x1, 2x4x1, 4x4x1, 8x1x1, 1x8x1, 8x2x1, 2x8x1,
    16x1x1, 1x16x1, 3x1x1, 5x1x1, 6x1x1, 7x1x1, 9x1x1, 10x1x1, 11x1x1, 12x1x1, 13x1x1, 14x1x1, 15x1x1, 3x2x1,
    5x2x1, 6x2x1, 7x2x1, 1x3x1, 2x3x1, 3x3x1, 4x3x1, 5x3x1, 3x4x1, 1x5x1, 2x5x1, 3x5x1, 1x6x1, 2x6x1, 1x7x1,
    2x7x1, 1x9x1, 1x10x1, 1x11x1, 1x12x1, 1x13x1, 1x14x1, 1x15x1, END]

- Rule: blaslt-tiles
  Kind: Enum
  In: CUBLASLT_MATMUL_TILE_*
  Out: CTOBLASLT_MATMUL_TILE_*
  Names: [UNDEFINED, 8x8, 8x16, 16x8, 8x32, 16x16, 32x8, 8x64, 16x32, 32x16, 64x8, 32x32, 32x64, 64x32,
    32x128, 64x64, 128x32, 64x128, 128x64, 64x256, 128x128, 256x64, 64x512, 128x256, 256x128, 512x64, 64x96,
    96x64, 96x128, 128x160, 160x128, 192x128, 128x192, 128x96, 32x256, 256x32, 8x128, 8x192, 8x256, 8x320,
    8x384, 8x448, 8x512, 8x576, 8x640, 8x704, 8x768, 16x64, 16x128, 16x192, 16x256, 16x320, 16x384, 16x448,
    16x512, 16x576, 16x640, 16x704, 16x768, 24x64, 24x128, 24x192, 24x256, 24x320, 24x384, 24x448, 24x512,
    24x576, 24x640, 24x704, 24x768, 32x192, 32x320, 32x384, 32x448, 32x512, 32x576, 32x640, 32x704, 32x768,
    40x64, 40x128, 40x192, 40x256, 40x320, 40x384, 40x448, 40x512, 40x576, 40x640, 40x704, 40x768, 48x64,
    48x128, 48x192, 48x256, 48x320, 48x384, 48x448, 48x512, 48x576, 48x640, 48x704, 48x768, 56x64, 56x128,
    56x192, 56x256, 56x320, 56x384, 56x448, 56x512, 56x576, 56x640, 56x704, 56x768, 64x192, 64x320, 64x384,
    64x448, 64x576, 64x640, 64x704, 64x768, 72x64, 72x128, 72x192, 72x256, 72x320, 72x384, 72x448, 72x512,
    72x576, 72x640, 80x64, 80x128, 80x192, 80x256, 80x320, 80x384, 80x448, 80x512, 80x576, 88x64, 88x128,
    88x192, 88x256, 88x320, 88x384, 88x448, 88x512, 96x192, 96x256, 96x320, 96x384, 96x448, 96x512, 104x64,
    104x128, 104x192, 104x256, 104x320, 104x384, 104x448, 112x64, 112x128, 112x192, 112x256, 112x320, 112x384,
    120x64, 120x128, 120x192, 120x256, 120x320, 120x384, 128x320, 128x384, 136x64, 136x128, 136x192, 136x256,
    136x320, 144x64, 144x128, 144x192, 144x256, 144x320, 152x64, 152x128, 152x192, 152x256, 152x320, 160x64,
    160x192, 160x256, 168x64, 168x128, 168x192, 168x256, 176x64, 176x128, 176x192, 176x256, 184x64, 184x128,
    184x192, 184x256, 192x64, 192x192, 192x256, 200x64, 200x128, 200x192, 208x64, 208x128, 208x192, 216x64,
    216x128, 216x192, 224x64, 224x128, 224x192, 232x64, 232x128, 232x192, 240x64, 240x128, 240x192, 248x64,
    248x128, 248x192, 256x192, 264x64, 264x128, 272x64, 272x128, 280x64, 280x128, 288x64, 288x128, 296x64,
    296x128, 304x64, 304x128, 312x64, 312x128, 320x64, 320x128, 328x64, 328x128, 336x64, 336x128, 344x64,
    344x128, 352x64, 352x128, 360x64, 360x128, 368x64, 368x128, 376x64, 376x128, 384x64, 384x128, 392x64,
    400x64, 408x64, 416x64, 424x64, 432x64, 440x64, 448x64, 456x64, 464x64, 472x64, 480x64, 488x64, 496x64,
    504x64, 520x64, 528x64, 536x64, 544x64, 552x64, 560x64, 568x64, 576x64, 584x64, 592x64, 600x64, 608x64,
    616x64, 624x64, 632x64, 640x64, 648x64, 656x64, 664x64, 672x64, 680x64, 688x64, 696x64, 704x64, 712x64,
    720x64, 728x64, 736x64, 744x64, 752x64, 760x64, 768x64, 64x16, 64x24, 64x40, 64x48, 64x56, 64x72, 64x80,
    64x88, 64x104, 64x112, 64x120, 64x136, 64x144, 64x152, 64x160, 64x168, 64x176, 64x184, 64x200, 64x208,
    64x216, 64x224, 64x232, 64x240, 64x248, 64x264, 64x272, 64x280, 64x288, 64x296, 64x304, 64x312, 64x328,
    64x336, 64x344, 64x352, 64x360, 64x368, 64x376, 64x392, 64x400, 64x408, 64x416, 64x424, 64x432, 64x440,
    64x456, 64x464, 64x472, 64x480, 64x488, 64x496, 64x504, 64x520, 64x528, 64x536, 64x544, 64x552, 64x560,
    64x568, 64x584, 64x592, 64x600, 64x608, 64x616, 64x624, 64x632, 64x648, 64x656, 64x664, 64x672, 64x680,
    64x688, 64x696, 64x712, 64x720, 64x728, 64x736, 64x744, 64x752, 64x760, 128x8, 128x16, 128x24, 128x40,
    128x48, 128x56, 128x72, 128x80, 128x88, 128x104, 128x112, 128x120, 128x136, 128x144, 128x152, 128x168,
    128x176, 128x184, 128x200, 128x208, 128x216, 128x224, 128x232, 128x240, 128x248, 128x264, 128x272,
    128x280, 128x288, 128x296, 128x304, 128x312, 128x328, 128x336, 128x344, 128x352, 128x360, 128x368,
    128x376, 128x392, 128x400, 128x408, 128x416, 128x424, 128x432, 128x440, 128x448, 128x456, 128x464,
    128x472, 128x480, 128x488, 128x496, 128x504, 128x512, 192x8, 192x16, 192x24, 192x32, 192x40, 192x48,
    192x56, 192x72, 192x80, 192x88, 192x96, 192x104, 192x112, 192x120, 192x136, 192x144, 192x152, 192x160,
    192x168, 192x176, 192x184, 192x200, 192x208, 192x216, 192x224, 192x232, 192x240, 192x248, 192x264,
    192x272, 192x280, 192x288, 192x296, 192x304, 192x312, 192x320, 192x328, 192x336, 256x8, 256x16, 256x24,
    256x40, 256x48, 256x56, 256x72, 256x80, 256x88, 256x96, 256x104, 256x112, 256x120, 256x136, 256x144,
    256x152, 256x160, 256x168, 256x176, 256x184, 256x200, 256x208, 256x216, 256x224, 256x232, 256x240,
    256x248, 256x256, 320x8, 320x16, 320x24, 320x32, 320x40, 320x48, 320x56, 320x72, 320x80, 320x88, 320x96,
    320x104, 320x112, 320x120, 320x136, 320x144, 320x152, 320x160, 320x168, 320x176, 320x184, 320x192,
    320x200, 384x8, 384x16, 384x24, 384x32, 384x40, 384x48, 384x56, 384x72, 384x80, 384x88, 384x96, 384x104,
    384x112, 384x120, 384x136, 384x144, 384x152, 384x160, 384x168, 448x8, 448x16, 448x24, 448x32, 448x40,
    448x48, 448x56, 448x72, 448x80, 448x88, 448x96, 448x104, 448x112, 448x120, 448x128, 448x136, 448x144,
    512x8, 512x16, 512x24, 512x32, 512x40, 512x48, 512x56, 512x72, 512x80, 512x88, 512x96, 512x104, 512x112,
    512x120, 512x128, 576x8, 576x16, 576x24, 576x32, 576x40, 576x48, 576x56, 576x72, 576x80, 576x88, 576x96,
    576x104, 576x112, 640x8, 640x16, 640x24, 640x32, 640x40, 640x48, 640x56, 640x72, 640x80, 640x88, 640x96,
    704x8, 704x16, 704x24, 704x32, 704x40, 704x48, 704x56, 704x72, 704x80, 704x88, 768x8, 768x16, 768x24,
    768x32, 768x40, 768x48, 768x56, 768x72, 768x80, 256x512, 256x1024, 512x512, 512x1024, END]

- Rule: blaslt-numerical-flags
  Kind: Macro
  In: CUBLASLT_NUMERICAL_IMPL_FLAGS_*
  Out: CTOBLASLT_NUMERICAL_IMPL_FLAGS_*
  Names: [FMA, HMMA, IMMA, DMMA, TENSOR_OP_MASK, OP_TYPE_MASK, ACCUMULATOR_16F, ACCUMULATOR_32F,
    ACCUMULATOR_64F, ACCUMULATOR_32I, ACCUMULATOR_TYPE_MASK, INPUT_16F, INPUT_16BF, INPUT_TF32, INPUT_32F,
    INPUT_64F, INPUT_8I, INPUT_8F_E4M3, INPUT_8F_E5M2, OP_INPUT_TYPE_MASK, GAUSSIAN]

- Rule: blas-shared-types
  Kind: Type
  In: cublas*
  Out: ctoblas*
  Names: [Status_t, ComputeType_t, FillMode_t, DiagType_t, SideMode_t, Operation_t, PointerMode_t,
    AtomicsMode_t, GemmAlgo_t, Math_t, EmulationStrategy_t, DataType_t, Context, Handle_t, LogCallback]

- Rule: blas-version
  Kind: Macro
  In: CUBLAS_*
  Out: CTOBLAS_*
  Names: [VER_MAJOR, VER_MINOR, VER_PATCH, VER_BUILD, VERSION]

- Rule: blas-statuses
  Kind: Enum
  In: CUBLAS_STATUS_*
  Out: CTOBLAS_STATUS_*
  Names: [SUCCESS, NOT_INITIALIZED, ALLOC_FAILED, INVALID_VALUE, ARCH_MISMATCH, MAPPING_ERROR,
    EXECUTION_FAILED, INTERNAL_ERROR, NOT_SUPPORTED, LICENSE_ERROR]

- Rule: blas-compute-types
  Kind: Enum
  In: CUBLAS_COMPUTE_*
  Out: CTOBLAS_COMPUTE_*
  Names: [16F, 16F_PEDANTIC, 32F, 32F_PEDANTIC, 64F, 64F_PEDANTIC, 32I, 32I_PEDANTIC, 32F_FAST_16F,
    32F_FAST_16BF, 32F_FAST_TF32, 32F_EMULATED_16BFX9, 64F_EMULATED_FIXEDPOINT]
  Warnings:
    32F_EMULATED_16BFX9: >-
      Emulation is not supported; with this compute type a cuBLASLt matmul returns NOT_SUPPORTED, and a
      classic GEMM gives the ordinary product.
    64F_EMULATED_FIXEDPOINT: >-
      Emulation is not supported; with this compute type a cuBLASLt matmul returns NOT_SUPPORTED, and a
      classic GEMM gives the ordinary product.

- Rule: blas-gemm-algorithms
  Kind: Enum
  In: CUBLAS_GEMM_*
  Out: CTOBLAS_GEMM_*
  Names: [DFALT, DEFAULT, ALGO0, ALGO1, ALGO2, ALGO3, ALGO4, ALGO5, ALGO6, ALGO7, ALGO8, ALGO9, ALGO10,
    ALGO11, ALGO12, ALGO13, ALGO14, ALGO15, ALGO16, ALGO17, ALGO18, ALGO19, ALGO20, ALGO21, ALGO22, ALGO23,
    DFALT_TENSOR_OP, DEFAULT_TENSOR_OP, ALGO0_TENSOR_OP, ALGO1_TENSOR_OP, ALGO2_TENSOR_OP, ALGO3_TENSOR_OP,
    ALGO4_TENSOR_OP, ALGO5_TENSOR_OP, ALGO6_TENSOR_OP, ALGO7_TENSOR_OP, ALGO8_TENSOR_OP, ALGO9_TENSOR_OP,
    ALGO10_TENSOR_OP, ALGO11_TENSOR_OP, ALGO12_TENSOR_OP, ALGO13_TENSOR_OP, ALGO14_TENSOR_OP,
    ALGO15_TENSOR_OP, AUTOTUNE]

- Rule: blas-modes
  Kind: Enum
  In: CUBLAS_*
  Out: CTOBLAS_*
  Names: [FILL_MODE_LOWER, FILL_MODE_UPPER, FILL_MODE_FULL, DIAG_NON_UNIT, DIAG_UNIT, SIDE_LEFT, SIDE_RIGHT,
    OP_N, OP_T, OP_C, OP_HERMITAN, OP_CONJG, POINTER_MODE_HOST, POINTER_MODE_DEVICE, ATOMICS_NOT_ALLOWED,
    ATOMICS_ALLOWED, DEFAULT_MATH, TENSOR_OP_MATH, PEDANTIC_MATH, TF32_TENSOR_OP_MATH,
    FP32_EMULATED_BF16X9_MATH, FP64_EMULATED_FIXEDPOINT_MATH, MATH_DISALLOW_REDUCED_PRECISION_REDUCTION,
    EMULATION_STRATEGY_DEFAULT, EMULATION_STRATEGY_PERFORMANT, EMULATION_STRATEGY_EAGER]
