# cuSOLVER's dense routines. unsupported.yaml refuses the rest.
- Version: 1

- Rule: solver-headers
  Kind: Header
  In: cusolver*.h
  Out: cutover/solver.h
  Names: [Dn, _common]

- Rule: solver-guard
  Kind: Macro
  In: CUSOLVER_COMMON_H_
  Out: CUTOVER_SOLVER_H

- Rule: solver-functions
  Kind: API
  In: cusolver*
  Out: ctosolver*
  Names: [GetVersion, GetProperty, DnCreate, DnDestroy, DnSetStream, DnGetStream, DnCreateParams,
          DnDestroyParams, DnSetAdvOptions, DnCreateSyevjInfo, DnDestroySyevjInfo,
          DnXsyevjSetTolerance, DnXsyevjSetMaxSweeps, DnXsyevjSetSortEig, DnXsyevjGetResidual,
          DnXsyevjGetSweeps, DnCreateGesvdjInfo, DnDestroyGesvdjInfo, DnXgesvdjSetTolerance,
          DnXgesvdjSetMaxSweeps, DnXgesvdjSetSortEig, DnXgesvdjGetResidual, DnXgesvdjGetSweeps,
          DnSpotrf, DnDpotrf, DnCpotrf, DnZpotrf, DnSpotrf_bufferSize, DnDpotrf_bufferSize,
          DnCpotrf_bufferSize, DnZpotrf_bufferSize, DnSpotri, DnDpotri, DnCpotri, DnZpotri,
          DnSpotri_bufferSize, DnDpotri_bufferSize, DnCpotri_bufferSize, DnZpotri_bufferSize,
          DnSpotrs, DnDpotrs, DnCpotrs, DnZpotrs, DnSpotrfBatched, DnDpotrfBatched, DnCpotrfBatched,
          DnZpotrfBatched, DnSpotrsBatched, DnDpotrsBatched, DnCpotrsBatched, DnZpotrsBatched,
          DnSgetrf, DnDgetrf, DnCgetrf, DnZgetrf, DnSgetrf_bufferSize, DnDgetrf_bufferSize,
          DnCgetrf_bufferSize, DnZgetrf_bufferSize, DnSgetrs, DnDgetrs, DnCgetrs, DnZgetrs,
          DnSgeqrf, DnDgeqrf, DnCgeqrf, DnZgeqrf, DnSgeqrf_bufferSize, DnDgeqrf_bufferSize,
          DnCgeqrf_bufferSize, DnZgeqrf_bufferSize, DnSorgqr, DnDorgqr, DnCungqr, DnZungqr,
          DnSorgqr_bufferSize, DnDorgqr_bufferSize, DnCungqr_bufferSize, DnZungqr_bufferSize,
          DnSormqr, DnDormqr, DnCunmqr, DnZunmqr, DnSormqr_bufferSize, DnDormqr_bufferSize,
          DnCunmqr_bufferSize, DnZunmqr_bufferSize, DnSsyevd, DnDsyevd, DnCheevd, DnZheevd,
          DnSsyevd_bufferSize, DnDsyevd_bufferSize, DnCheevd_bufferSize, DnZheevd_bufferSize,
          DnSsyevdx, DnDsyevdx, DnCheevdx, DnZheevdx, DnSsyevdx_bufferSize, DnDsyevdx_bufferSize,
          DnCheevdx_bufferSize, DnZheevdx_bufferSize, DnSsygvd, DnDsygvd, DnChegvd, DnZhegvd,
          DnSsygvd_bufferSize, DnDsygvd_bufferSize, DnChegvd_bufferSize, DnZhegvd_bufferSize,
          DnSsygvdx, DnDsygvdx, DnChegvdx, DnZhegvdx, DnSsygvdx_bufferSize, DnDsygvdx_bufferSize,
          DnChegvdx_bufferSize, DnZhegvdx_bufferSize, DnSsyevj, DnDsyevj, DnCheevj, DnZheevj,
          DnSsyevj_bufferSize, DnDsyevj_bufferSize, DnCheevj_bufferSize, DnZheevj_bufferSize,
          DnSsyevjBatched, DnDsyevjBatched, DnCheevjBatched, DnZheevjBatched,
          DnSsyevjBatched_bufferSize, DnDsyevjBatched_bufferSize, DnCheevjBatched_bufferSize,
          DnZheevjBatched_bufferSize, DnSsygvj, DnDsygvj, DnChegvj, DnZhegvj, DnSsygvj_bufferSize,
          DnDsygvj_bufferSize, DnChegvj_bufferSize, DnZhegvj_bufferSize, DnSgesvd, DnDgesvd,
          DnCgesvd, DnZgesvd, DnSgesvd_bufferSize, DnDgesvd_bufferSize, DnCgesvd_bufferSize,
          DnZgesvd_bufferSize, DnSgesvdj, DnDgesvdj, DnCgesvdj, DnZgesvdj, DnSgesvdj_bufferSize,
          DnDgesvdj_bufferSize, DnCgesvdj_bufferSize, DnZgesvdj_bufferSize, DnSgesvdjBatched,
          DnDgesvdjBatched, DnCgesvdjBatched, DnZgesvdjBatched, DnSgesvdjBatched_bufferSize,
          DnDgesvdjBatched_bufferSize, DnCgesvdjBatched_bufferSize, DnZgesvdjBatched_bufferSize,
          DnSgesvdaStridedBatched, DnDgesvdaStridedBatched, DnCgesvdaStridedBatched,
          DnZgesvdaStridedBatched, DnSgesvdaStridedBatched_bufferSize,
          DnDgesvdaStridedBatched_bufferSize, DnCgesvdaStridedBatched_bufferSize,
          DnZgesvdaStridedBatched_bufferSize, DnXpotrf, DnXpotrf_bufferSize, DnXpotrs, DnXgetrf,
          DnXgetrf_bufferSize, DnXgetrs, DnXgeqrf, DnXgeqrf_bufferSize, DnXtrtri,
          DnXtrtri_bufferSize, DnXsyevd, DnXsyevd_bufferSize, DnXsyevBatched,
          DnXsyevBatched_bufferSize, DnXsyevdx, DnXsyevdx_bufferSize, DnXgesvd, DnXgesvd_bufferSize,
          DnXgesvdp, DnXgesvdp_bufferSize]
  Notes:
    DnXsyevjGetSweeps: Always 0, since LAPACK's direct method runs in Jacobi's place.
    DnXgesvdjGetSweeps: Always 0, since LAPACK's direct method runs in Jacobi's place.
    DnXsyevjGetResidual: An estimate, the norm of the values times the precision's epsilon.
    DnXgesvdjGetResidual: An estimate, the norm of the values times the precision's epsilon.

- Rule: solver-types
  Kind: Type
  In: cusolver*
  Out: ctosolver*
  Names: [Status_t, EigType_t, EigMode_t, EigRange_t, AlgMode_t, DnFunction_t, DnContext,
          DnHandle_t, DnParams, DnParams_t]

- Rule: solver-enumerators
  Kind: Enum
  In: CUSOLVER*
  Out: CTOSOLVER*
  Names: [_STATUS_SUCCESS, _STATUS_NOT_INITIALIZED, _STATUS_ALLOC_FAILED, _STATUS_INVALID_VALUE,
          _STATUS_ARCH_MISMATCH, _STATUS_MAPPING_ERROR, _STATUS_EXECUTION_FAILED,
          _STATUS_INTERNAL_ERROR, _STATUS_MATRIX_TYPE_NOT_SUPPORTED, _STATUS_NOT_SUPPORTED,
          _STATUS_ZERO_PIVOT, _STATUS_INVALID_LICENSE, _STATUS_INVALID_WORKSPACE, _EIG_TYPE_1,
          _EIG_TYPE_2, _EIG_TYPE_3, _EIG_MODE_NOVECTOR, _EIG_MODE_VECTOR, _EIG_RANGE_ALL,
          _EIG_RANGE_I, _EIG_RANGE_V, _ALG_0, _ALG_1, _ALG_2, DN_GETRF, DN_POTRF]

- Rule: solver-macros
  Kind: Macro
  In: CUSOLVER_*
  Out: CTOSOLVER_*
  Names: [VERSION, VER_MAJOR, VER_MINOR, VER_PATCH]
