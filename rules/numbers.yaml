# Vector, 16-bit, 8-bit, 4-bit and complex numbers, and mathematical constants.
# Names with no vendor in them, such as float4 and __float2half, stay as they are.
- Version: 1

- Rule: vector-headers
  Kind: Header
  In: vector_*.h
  Out: cutover/vector_types.h
  Names: [types, functions]

- Rule: half-header
  Kind: Header
  In: cuda_fp16.h
  Out: cutover/fp16.h

- Rule: bfloat16-header
  Kind: Header
  In: cuda_bf16.h
  Out: cutover/bf16.h

- Rule: minifloat-headers
  Kind: Header
  In: cuda_*.h
  Out: cutover/*.h
  Names: [fp8, fp4]

- Rule: complex-header
  Kind: Header
  In: cuComplex.h
  Out: cutover/complex.h

- Rule: math-constants-header
  Kind: Header
  In: math_constants.h
  Out: cutover/math_constants.h

- Rule: math-functions-header
  Kind: Header
  In: math_functions.h
  Out: cutover/math.h

- Rule: number-header-guards
  Kind: Macro
  In: __CUDA_*_H__
  Out: CUTOVER_*_H
  Names: [FP16, BF16, FP8, FP4]

- Rule: number-header-marks
  Kind: Macro
  In: __CUDA_*_TYPES_EXIST__
  Out: CUTOVER_*_H
  Names: [FP16, BF16, FP8, FP4]

- Rule: vector-header-guard
  Kind: Macro
  In: __VECTOR_TYPES_H__
  Out: CUTOVER_VECTOR_TYPES_H

- Rule: complex-header-guard
  Kind: Macro
  In: CU_COMPLEX_H_
  Out: CUTOVER_COMPLEX_H

- Rule: rounding-mode
  Kind: Type
  In: cudaRoundMode
  Out: ctoRoundMode

- Rule: rounding-modes
  Kind: Enum
  In: cudaRound*
  Out: ctoRound*
  Names: [Nearest, Zero, PosInf, MinInf]

- Rule: float16-types
  Kind: Type
  In: __nv_*
  Out: __cto_*
  Names: [half, half2, half_raw, half2_raw, bfloat16, bfloat162, bfloat16_raw, bfloat162_raw]

- Rule: float16-short-names
  Kind: Type
  In: nv_*
  Out: cto_*
  Names: [half, half2, bfloat16, bfloat162]

- Rule: float16-constants
  Kind: Macro
  In: CUDART_*
  Out: CTORT_*
  Names: [INF_FP16, NAN_FP16, MIN_DENORM_FP16, MAX_NORMAL_FP16, NEG_ZERO_FP16, ZERO_FP16,
          ONE_FP16, INF_BF16, NAN_BF16, MIN_DENORM_BF16, MAX_NORMAL_BF16, NEG_ZERO_BF16,
          ZERO_BF16, ONE_BF16]

- Rule: minifloat-types
  Kind: Type
  In: __nv_*
  Out: __cto_*
  Names: [fp8_storage_t, fp8x2_storage_t, fp8x4_storage_t, saturation_t, fp8_interpretation_t,
          fp8_e4m3, fp8x2_e4m3, fp8x4_e4m3, fp8_e5m2, fp8x2_e5m2, fp8x4_e5m2, fp8_e8m0,
          fp8x2_e8m0, fp8x4_e8m0, fp4_storage_t, fp4x2_storage_t, fp4x4_storage_t,
          fp4_interpretation_t, fp4_e2m1, fp4x2_e2m1, fp4x4_e2m1]

- Rule: minifloat-options
  Kind: Enum
  In: __NV_*
  Out: __CTO_*
  Names: [NOSAT, SATFINITE, E4M3, E5M2, E2M1]

- Rule: minifloat-conversions
  Kind: API
  In: __nv_cvt_*
  Out: __cto_cvt_*
  Names: [float_to_fp8, float_to_e8m0, double_to_fp8, halfraw_to_fp8, bfloat16raw_to_fp8,
          float2_to_fp8x2, double2_to_fp8x2, halfraw2_to_fp8x2, bfloat16raw2_to_fp8x2,
          double_to_e8m0, bfloat16raw_to_e8m0, float2_to_e8m0x2, double2_to_e8m0x2,
          bfloat162raw_to_e8m0x2, fp8_to_halfraw, fp8x2_to_halfraw2, e8m0_to_bf16raw,
          e8m0x2_to_bf162raw, float_to_fp4, double_to_fp4, halfraw_to_fp4, bfloat16raw_to_fp4,
          float2_to_fp4x2, double2_to_fp4x2, halfraw2_to_fp4x2, bfloat16raw2_to_fp4x2,
          fp4_to_halfraw, fp4x2_to_halfraw2]

- Rule: complex-types
  Kind: Type
  In: cu*
  Out: cto*
  Names: [Complex, FloatComplex, DoubleComplex]

- Rule: complex-makers
  Kind: API
  In: make_cu*
  Out: make_cto*
  Names: [Complex, FloatComplex, DoubleComplex]

- Rule: complex-functions
  Kind: API
  In: cu*
  Out: cto*
  Names: [ComplexFloatToDouble, ComplexDoubleToFloat, Crealf, Cimagf, Cabsf, Conjf, Caddf, Csubf,
          Cmulf, Cfmaf, Cdivf, Creal, Cimag, Cabs, Conj, Cadd, Csub, Cmul, Cfma, Cdiv]

- Rule: math-constants
  Kind: Macro
  In: CUDART_*
  Out: CTORT_*
  Names: [INF_F, NAN_F, MIN_DENORM_F, MAX_NORMAL_F, NORM_HUGE_F, NEG_ZERO_F, ZERO_F, ONE_F,
          SQRT_HALF_F, SQRT_TWO_F, THIRD_F, PIO4_F, PIO2_F, PI_F, L2E_F, L2T_F, LG2_F, LGE_F,
          LN2_F, LNT_F, LNPI_F, SQRT_2_OVER_PI_F, 3PIO4_F, 2_OVER_PI_F, TWO_TO_23_F, TWO_TO_24_F,
          TWO_TO_31_F, TWO_TO_32_F, INF, NAN, MIN_DENORM, NEG_ZERO, ZERO, ONE, SQRT_HALF,
          SQRT_TWO, THIRD, TWOTHIRD, PIO4, PIO2, PI, L2E, L2T, LG2, LGE, LN2, LNT, LNPI, SQRT_2PI,
          SQRT_PIO2, SQRT_2OPI, 3PIO4, 2_OVER_PI, TWO_TO_23, TWO_TO_52, TWO_TO_53, TWO_TO_54,
          SQRT_HALF_HI_F, SQRT_HALF_LO_F, TWO_TO_126_F, TWO_TO_M126_F, TRIG_PLOSS_F, REMQUO_BITS_F,
          REMQUO_MASK_F, TWO_TO_M54, TWO_TO_M1022, LN2_X_1024, LN2_X_1025, LN2_X_1075, LG2_X_1024,
          LG2_X_1075, TRIG_PLOSS, DBL2INT_CVT, SQRT_HALF_HI, SQRT_HALF_LO, PIO4_HI, PIO4_LO,
          PIO2_HI, PIO2_LO, PI_HI, PI_LO, SQRT_2PI_HI, SQRT_2PI_LO, SQRT_PIO2_HI, SQRT_PIO2_LO,
          L2E_HI, L2E_LO, LG2_HI, LG2_LO, LGE_HI, LGE_LO, LN2_HI, LN2_LO, LNT_HI, LNT_LO]

- Rule: float16-options
  Kind: DisableAPIMigration
  In: __CUDA_NO_*__
  Names: [HALF_CONVERSIONS, HALF_OPERATORS, HALF2_OPERATORS, BFLOAT16_CONVERSIONS,
          BFLOAT16_OPERATORS, BFLOAT162_OPERATORS]

- Rule: half-typedef-option
  Kind: DisableAPIMigration
  In: CUDA_NO_HALF
