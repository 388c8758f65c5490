# Classic cuBLAS. The types that it shares with cuBLASLt are in cublaslt.yaml.
- Version: 1

- Rule: blas-headers
  Kind: Header
  Out: cutover/blas.h
  Names: [cublas_v2.h, cublas_api.h]

- Rule: blas-guards
  Kind: Macro
  Out: CUTOVER_BLAS_H
  Names: [CUBLAS_API_H_, CUBLAS_V2_H_]

- Rule: blas-helpers
  Kind: API
  In: cublas*
  Out: ctoblas*
  Names: [Create, Destroy, GetVersion, GetProperty, GetCudartVersion, GetStatusName,
          GetStatusString, SetStream, GetStream, SetPointerMode, GetPointerMode, SetMathMode,
          GetMathMode, SetWorkspace, SetAtomicsMode, GetAtomicsMode, SetSmCountTarget,
          GetSmCountTarget, SetEmulationStrategy, GetEmulationStrategy, SetVector_64, GetVector_64,
          SetVectorAsync_64, GetVectorAsync_64, SetMatrix_64, GetMatrix_64, SetMatrixAsync_64,
          GetMatrixAsync_64, SetVector, GetVector, SetVectorAsync, GetVectorAsync, SetMatrix,
          GetMatrix, SetMatrixAsync, GetMatrixAsync, LoggerConfigure, SetLoggerCallback,
          GetLoggerCallback]
  Notes:
    LoggerConfigure: The log names each routine that is called, and the reason for each refusal.
    SetWorkspace: The workspace is not used; scratch memory comes from a pool of the stream.
    SetEmulationStrategy: The setting is kept, but products are never emulated.
    SetAtomicsMode: The setting is kept. Results are the same from run to run in either mode.

- Rule: blas-routines
  Kind: API
  In: cublas*
  Out: ctoblas*
  Names: [Isamax, Idamax, Icamax, Izamax, Isamin, Idamin, Icamin, Izamin, IamaxEx, IaminEx, Sasum,
          Dasum, Scasum, Dzasum, Snrm2, Dnrm2, Scnrm2, Dznrm2, AsumEx, Nrm2Ex, Sdot, Ddot, Cdotu,
          Zdotu, Cdotc, Zdotc, DotEx, DotcEx, Saxpy, Daxpy, Caxpy, Zaxpy, AxpyEx, Sscal, Dscal,
          Cscal, Zscal, Csscal, Zdscal, ScalEx, Scopy, Dcopy, Ccopy, Zcopy, CopyEx, Sswap, Dswap,
          Cswap, Zswap, SwapEx, Srot, Drot, Crot, Zrot, Csrot, Zdrot, RotEx, Srotm, Drotm, RotmEx,
          Sgemv, Dgemv, Cgemv, Zgemv, Sgbmv, Dgbmv, Cgbmv, Zgbmv, Ssymv, Dsymv, Csymv, Zsymv, Chemv,
          Zhemv, Ssbmv, Dsbmv, Chbmv, Zhbmv, Sspmv, Dspmv, Chpmv, Zhpmv, Strmv, Dtrmv, Ctrmv, Ztrmv,
          Strsv, Dtrsv, Ctrsv, Ztrsv, Stbmv, Dtbmv, Ctbmv, Ztbmv, Stbsv, Dtbsv, Ctbsv, Ztbsv, Stpmv,
          Dtpmv, Ctpmv, Ztpmv, Stpsv, Dtpsv, Ctpsv, Ztpsv, Sger, Dger, Cgeru, Zgeru, Cgerc, Zgerc,
          Ssyr, Dsyr, Csyr, Zsyr, Cher, Zher, Sspr, Dspr, Chpr, Zhpr, Ssyr2, Dsyr2, Csyr2, Zsyr2,
          Cher2, Zher2, Sspr2, Dspr2, Chpr2, Zhpr2, SgemvBatched, DgemvBatched, CgemvBatched,
          ZgemvBatched, SgemvStridedBatched, DgemvStridedBatched, CgemvStridedBatched,
          ZgemvStridedBatched, HSHgemvBatched, HSSgemvBatched, TSTgemvBatched, TSSgemvBatched,
          HSHgemvStridedBatched, HSSgemvStridedBatched, TSTgemvStridedBatched,
          TSSgemvStridedBatched, Hgemm, Sgemm, Dgemm, Cgemm, Zgemm, Cgemm3m, Zgemm3m, HgemmBatched,
          SgemmBatched, DgemmBatched, CgemmBatched, ZgemmBatched, Cgemm3mBatched,
          HgemmStridedBatched, SgemmStridedBatched, DgemmStridedBatched, CgemmStridedBatched,
          ZgemmStridedBatched, Cgemm3mStridedBatched, SgemmGroupedBatched, DgemmGroupedBatched,
          SgemmEx, CgemmEx, Cgemm3mEx, GemmEx, GemmBatchedEx, GemmStridedBatchedEx,
          GemmGroupedBatchedEx, Ssymm, Dsymm, Csymm, Zsymm, Chemm, Zhemm, Ssyrk, Dsyrk, Csyrk,
          Zsyrk, Cherk, Zherk, CsyrkEx, Csyrk3mEx, CherkEx, Cherk3mEx, Ssyr2k, Dsyr2k, Csyr2k,
          Zsyr2k, Ssyrkx, Dsyrkx, Csyrkx, Zsyrkx, Cher2k, Zher2k, Cherkx, Zherkx, Strmm, Dtrmm,
          Ctrmm, Ztrmm, Strsm, Dtrsm, Ctrsm, Ztrsm, StrsmBatched, DtrsmBatched, CtrsmBatched,
          ZtrsmBatched, Sgeam, Dgeam, Cgeam, Zgeam, Sdgmm, Ddgmm, Cdgmm, Zdgmm, Srotg, Drotg, Crotg,
          Zrotg, Srotmg, Drotmg, Stpttr, Dtpttr, Ctpttr, Ztpttr, Strttp, Dtrttp, Ctrttp, Ztrttp,
          SgetrfBatched, DgetrfBatched, CgetrfBatched, ZgetrfBatched, SgetrsBatched, DgetrsBatched,
          CgetrsBatched, ZgetrsBatched, SgetriBatched, DgetriBatched, CgetriBatched, ZgetriBatched,
          SmatinvBatched, DmatinvBatched, CmatinvBatched, ZmatinvBatched, SgeqrfBatched,
          DgeqrfBatched, CgeqrfBatched, ZgeqrfBatched, SgelsBatched, DgelsBatched, CgelsBatched,
          ZgelsBatched, RotgEx, RotmgEx]
  Notes:
    RotgEx: The types are all fp32 or all fp64.
    RotmgEx: The types are all fp32 or all fp64.

- Rule: blas-routines-64
  Kind: API
  In: cublas*_64
  Out: ctoblas*_64
  Names: [Isamax, Idamax, Icamax, Izamax, Isamin, Idamin, Icamin, Izamin, IamaxEx, IaminEx, Sasum,
          Dasum, Scasum, Dzasum, Snrm2, Dnrm2, Scnrm2, Dznrm2, AsumEx, Nrm2Ex, Sdot, Ddot, Cdotu,
          Zdotu, Cdotc, Zdotc, DotEx, DotcEx, Saxpy, Daxpy, Caxpy, Zaxpy, AxpyEx, Sscal, Dscal,
          Cscal, Zscal, Csscal, Zdscal, ScalEx, Scopy, Dcopy, Ccopy, Zcopy, CopyEx, Sswap, Dswap,
          Cswap, Zswap, SwapEx, Srot, Drot, Crot, Zrot, Csrot, Zdrot, RotEx, Srotm, Drotm, RotmEx,
          Sgemv, Dgemv, Cgemv, Zgemv, Sgbmv, Dgbmv, Cgbmv, Zgbmv, Ssymv, Dsymv, Csymv, Zsymv, Chemv,
          Zhemv, Ssbmv, Dsbmv, Chbmv, Zhbmv, Sspmv, Dspmv, Chpmv, Zhpmv, Strmv, Dtrmv, Ctrmv, Ztrmv,
          Strsv, Dtrsv, Ctrsv, Ztrsv, Stbmv, Dtbmv, Ctbmv, Ztbmv, Stbsv, Dtbsv, Ctbsv, Ztbsv, Stpmv,
          Dtpmv, Ctpmv, Ztpmv, Stpsv, Dtpsv, Ctpsv, Ztpsv, Sger, Dger, Cgeru, Zgeru, Cgerc, Zgerc,
          Ssyr, Dsyr, Csyr, Zsyr, Cher, Zher, Sspr, Dspr, Chpr, Zhpr, Ssyr2, Dsyr2, Csyr2, Zsyr2,
          Cher2, Zher2, Sspr2, Dspr2, Chpr2, Zhpr2, SgemvBatched, DgemvBatched, CgemvBatched,
          ZgemvBatched, SgemvStridedBatched, DgemvStridedBatched, CgemvStridedBatched,
          ZgemvStridedBatched, HSHgemvBatched, HSSgemvBatched, TSTgemvBatched, TSSgemvBatched,
          HSHgemvStridedBatched, HSSgemvStridedBatched, TSTgemvStridedBatched,
          TSSgemvStridedBatched, Hgemm, Sgemm, Dgemm, Cgemm, Zgemm, Cgemm3m, Zgemm3m, HgemmBatched,
          SgemmBatched, DgemmBatched, CgemmBatched, ZgemmBatched, Cgemm3mBatched,
          HgemmStridedBatched, SgemmStridedBatched, DgemmStridedBatched, CgemmStridedBatched,
          ZgemmStridedBatched, Cgemm3mStridedBatched, SgemmGroupedBatched, DgemmGroupedBatched,
          SgemmEx, CgemmEx, Cgemm3mEx, GemmEx, GemmBatchedEx, GemmStridedBatchedEx,
          GemmGroupedBatchedEx, Ssymm, Dsymm, Csymm, Zsymm, Chemm, Zhemm, Ssyrk, Dsyrk, Csyrk,
          Zsyrk, Cherk, Zherk, CsyrkEx, Csyrk3mEx, CherkEx, Cherk3mEx, Ssyr2k, Dsyr2k, Csyr2k,
          Zsyr2k, Ssyrkx, Dsyrkx, Csyrkx, Zsyrkx, Cher2k, Zher2k, Cherkx, Zherkx, Strmm, Dtrmm,
          Ctrmm, Ztrmm, Strsm, Dtrsm, Ctrsm, Ztrsm, StrsmBatched, DtrsmBatched, CtrsmBatched,
          ZtrsmBatched, Sgeam, Dgeam, Cgeam, Zgeam, Sdgmm, Ddgmm, Cdgmm, Zdgmm]

- Rule: blas-v2-names
  Kind: API
  In: cublas*_v2
  Out: ctoblas*
  Names: [Create, Destroy, GetVersion, SetStream, GetStream, SetPointerMode, GetPointerMode,
          SetWorkspace, Isamax, Idamax, Icamax, Izamax, Isamin, Idamin, Icamin, Izamin, Sasum,
          Dasum, Scasum, Dzasum, Snrm2, Dnrm2, Scnrm2, Dznrm2, Sdot, Ddot, Cdotu, Zdotu, Cdotc,
          Zdotc, Saxpy, Daxpy, Caxpy, Zaxpy, Sscal, Dscal, Cscal, Zscal, Csscal, Zdscal, Scopy,
          Dcopy, Ccopy, Zcopy, Sswap, Dswap, Cswap, Zswap, Srot, Drot, Crot, Zrot, Csrot, Zdrot,
          Srotm, Drotm, Sgemv, Dgemv, Cgemv, Zgemv, Sgbmv, Dgbmv, Cgbmv, Zgbmv, Ssymv, Dsymv, Csymv,
          Zsymv, Chemv, Zhemv, Ssbmv, Dsbmv, Chbmv, Zhbmv, Sspmv, Dspmv, Chpmv, Zhpmv, Strmv, Dtrmv,
          Ctrmv, Ztrmv, Strsv, Dtrsv, Ctrsv, Ztrsv, Stbmv, Dtbmv, Ctbmv, Ztbmv, Stbsv, Dtbsv, Ctbsv,
          Ztbsv, Stpmv, Dtpmv, Ctpmv, Ztpmv, Stpsv, Dtpsv, Ctpsv, Ztpsv, Sger, Dger, Cgeru, Zgeru,
          Cgerc, Zgerc, Ssyr, Dsyr, Csyr, Zsyr, Cher, Zher, Sspr, Dspr, Chpr, Zhpr, Ssyr2, Dsyr2,
          Csyr2, Zsyr2, Cher2, Zher2, Sspr2, Dspr2, Chpr2, Zhpr2, Sgemm, Dgemm, Cgemm, Zgemm, Ssymm,
          Dsymm, Csymm, Zsymm, Chemm, Zhemm, Ssyrk, Dsyrk, Csyrk, Zsyrk, Cherk, Zherk, Ssyr2k,
          Dsyr2k, Csyr2k, Zsyr2k, Cher2k, Zher2k, Strmm, Dtrmm, Ctrmm, Ztrmm, Strsm, Dtrsm, Ctrsm,
          Ztrsm, Srotg, Drotg, Crotg, Zrotg, Srotmg, Drotmg]

- Rule: blas-v2-names-64
  Kind: API
  In: cublas*_v2_64
  Out: ctoblas*_64
  Names: [Isamax, Idamax, Icamax, Izamax, Isamin, Idamin, Icamin, Izamin, Sasum, Dasum, Scasum,
          Dzasum, Snrm2, Dnrm2, Scnrm2, Dznrm2, Sdot, Ddot, Cdotu, Zdotu, Cdotc, Zdotc, Saxpy,
          Daxpy, Caxpy, Zaxpy, Sscal, Dscal, Cscal, Zscal, Csscal, Zdscal, Scopy, Dcopy, Ccopy,
          Zcopy, Sswap, Dswap, Cswap, Zswap, Srot, Drot, Crot, Zrot, Csrot, Zdrot, Srotm, Drotm,
          Sgemv, Dgemv, Cgemv, Zgemv, Sgbmv, Dgbmv, Cgbmv, Zgbmv, Ssymv, Dsymv, Csymv, Zsymv, Chemv,
          Zhemv, Ssbmv, Dsbmv, Chbmv, Zhbmv, Sspmv, Dspmv, Chpmv, Zhpmv, Strmv, Dtrmv, Ctrmv, Ztrmv,
          Strsv, Dtrsv, Ctrsv, Ztrsv, Stbmv, Dtbmv, Ctbmv, Ztbmv, Stbsv, Dtbsv, Ctbsv, Ztbsv, Stpmv,
          Dtpmv, Ctpmv, Ztpmv, Stpsv, Dtpsv, Ctpsv, Ztpsv, Sger, Dger, Cgeru, Zgeru, Cgerc, Zgerc,
          Ssyr, Dsyr, Csyr, Zsyr, Cher, Zher, Sspr, Dspr, Chpr, Zhpr, Ssyr2, Dsyr2, Csyr2, Zsyr2,
          Cher2, Zher2, Sspr2, Dspr2, Chpr2, Zhpr2, Sgemm, Dgemm, Cgemm, Zgemm, Ssymm, Dsymm, Csymm,
          Zsymm, Chemm, Zhemm, Ssyrk, Dsyrk, Csyrk, Zsyrk, Cherk, Zherk, Ssyr2k, Dsyr2k, Csyr2k,
          Zsyr2k, Cher2k, Zher2k, Strmm, Dtrmm, Ctrmm, Ztrmm, Strsm, Dtrsm, Ctrsm, Ztrsm]

- Rule: blas-legacy-header
  Kind: Header
  In: cublas.h
  Out: cutover/blas_legacy.h

- Rule: blas-legacy-guard
  Kind: Macro
  In: CUBLAS_H_
  Out: CUTOVER_BLAS_LEGACY_H

- Rule: blas-legacy-functions
  Kind: API
  In: cublas*
  Out: ctoblas*
  Names: [Init, Shutdown, GetError, Alloc, Free, SetKernelStream]

- Rule: blas-legacy-status
  Kind: Type
  In: cublasStatus
  Out: ctoblasStatus

- Rule: blas-legacy-support
  Kind: Extension
  In: "ctoblasLegacy*"

- Rule: blas-xt-header
  Kind: Header
  In: cublasXt.h
  Out: cutover/blasXt.h

- Rule: blas-xt-functions
  Kind: API
  In: cublasXt*
  Out: ctoblasXt*
  Names: [Create, Destroy, DeviceSelect, SetBlockDim, GetBlockDim, SetPinningMemMode,
          GetPinningMemMode, Sgemm, Dgemm, Cgemm, Zgemm]

- Rule: blas-xt-types
  Kind: Type
  In: cublasXt*
  Out: ctoblasXt*
  Names: [Context, Handle_t, PinnedMemMode_t]

- Rule: blas-xt-enumerators
  Kind: Enum
  In: CUBLASXT_*
  Out: CTOBLASXT_*
  Names: [PINNING_DISABLED, PINNING_ENABLED]
