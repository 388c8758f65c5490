# cuFFT on one device. unsupported.yaml refuses the rest.
- Version: 1

- Rule: fft-headers
  Kind: Header
  In: cufft*.h
  Out: cutover/fft.h
  Names: ["", Xt]

- Rule: fft-guard
  Kind: Macro
  In: _CUFFT_H_
  Out: CUTOVER_FFT_H

- Rule: fft-functions
  Kind: API
  In: cufft*
  Out: ctofft*
  Names: [Create, Destroy, SetStream, SetAutoAllocation, SetWorkArea, GetSize, GetVersion,
          GetProperty, Plan1d, Plan2d, Plan3d, PlanMany, MakePlan1d, MakePlan2d, MakePlan3d,
          MakePlanMany, MakePlanMany64, XtMakePlanMany, Estimate1d, Estimate2d, Estimate3d,
          EstimateMany, GetSize1d, GetSize2d, GetSize3d, GetSizeMany, GetSizeMany64, XtGetSizeMany,
          ExecC2C, ExecR2C, ExecC2R, ExecZ2Z, ExecD2Z, ExecZ2D, XtExec]
  Notes:
    GetSize: Always 0. A transform takes temporary memory from its stream.
    XtMakePlanMany: Single and double precision only.

- Rule: fft-types
  Kind: Type
  In: cufft*
  Out: ctofft*
  Names: [Handle, Result, Result_t, Type, Type_t, Real, DoubleReal, Complex, DoubleComplex]

- Rule: fft-enumerators
  Kind: Enum
  In: CUFFT_*
  Out: CTOFFT_*
  Names: [SUCCESS, INVALID_PLAN, ALLOC_FAILED, INVALID_TYPE, INVALID_VALUE, INTERNAL_ERROR,
          EXEC_FAILED, SETUP_FAILED, INVALID_SIZE, UNALIGNED_DATA, INCOMPLETE_PARAMETER_LIST,
          INVALID_DEVICE, PARSE_ERROR, NO_WORKSPACE, NOT_IMPLEMENTED, LICENSE_ERROR, NOT_SUPPORTED,
          MISSING_DEPENDENCY, NVRTC_FAILURE, NVJITLINK_FAILURE, NVSHMEM_FAILURE, R2C, C2R, C2C, D2Z,
          Z2D, Z2Z]

- Rule: fft-macros
  Kind: Macro
  In: CUFFT_*
  Out: CTOFFT_*
  Names: [FORWARD, INVERSE, VERSION, VER_MAJOR, VER_MINOR, VER_PATCH]
