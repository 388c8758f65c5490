# cuSPARSE, for CSR, CSC and COO. unsupported.yaml refuses the rest.
- Version: 1

- Rule: sparse-headers
  Kind: Header
  In: cusparse*.h
  Out: cutover/sparse.h
  Names: ["", _v2]

- Rule: sparse-guard
  Kind: Macro
  In: CUSPARSE_H_
  Out: CUTOVER_SPARSE_H

- Rule: sparse-functions
  Kind: API
  In: cusparse*
  Out: ctosparse*
  Names: [Create, Destroy, GetVersion, GetProperty, GetErrorName, GetErrorString, SetStream,
          GetStream, SetPointerMode, GetPointerMode, Axpby, Gather, Scatter, Rot, SpVV_bufferSize,
          SpVV, SpMV_bufferSize, SpMV_preprocess, SpMV, SpMM_bufferSize, SpMM_preprocess, SpMM,
          SDDMM_bufferSize, SDDMM_preprocess, SDDMM, SpGEMM_createDescr, SpGEMM_destroyDescr,
          SpGEMM_workEstimation, SpGEMM_getNumProducts, SpGEMM_estimateMemory, SpGEMM_compute,
          SpGEMM_copy, SpGEMMreuse_workEstimation, SpGEMMreuse_nnz, SpGEMMreuse_copy,
          SpGEMMreuse_compute, SpSV_createDescr, SpSV_destroyDescr, SpSV_bufferSize, SpSV_analysis,
          SpSV_solve, SpSV_updateMatrix, SpSM_createDescr, SpSM_destroyDescr, SpSM_bufferSize,
          SpSM_analysis, SpSM_solve, SpSM_updateMatrix, SparseToDense_bufferSize, SparseToDense,
          DenseToSparse_bufferSize, DenseToSparse_analysis, DenseToSparse_convert,
          Csr2cscEx2_bufferSize, Csr2cscEx2, Xcoo2csr, Xcsr2coo, CreateIdentityPermutation,
          Xcoosort_bufferSizeExt, XcoosortByRow, XcoosortByColumn, Xcsrsort_bufferSizeExt, Xcsrsort,
          Xcscsort_bufferSizeExt, Xcscsort, CreateCsrilu02Info, DestroyCsrilu02Info,
          Xcsrilu02_zeroPivot, CreateCsric02Info, DestroyCsric02Info, Xcsric02_zeroPivot,
          Scsrilu02_bufferSize, Dcsrilu02_bufferSize, Ccsrilu02_bufferSize, Zcsrilu02_bufferSize,
          Scsrilu02_analysis, Dcsrilu02_analysis, Ccsrilu02_analysis, Zcsrilu02_analysis, Scsrilu02,
          Dcsrilu02, Ccsrilu02, Zcsrilu02, Scsric02_bufferSize, Dcsric02_bufferSize,
          Ccsric02_bufferSize, Zcsric02_bufferSize, Scsric02_analysis, Dcsric02_analysis,
          Ccsric02_analysis, Zcsric02_analysis, Scsric02, Dcsric02, Ccsric02, Zcsric02,
          Sgtsv2_bufferSizeExt, Dgtsv2_bufferSizeExt, Cgtsv2_bufferSizeExt, Zgtsv2_bufferSizeExt,
          Sgtsv2, Dgtsv2, Cgtsv2, Zgtsv2, Sgtsv2_nopivot_bufferSizeExt,
          Dgtsv2_nopivot_bufferSizeExt, Cgtsv2_nopivot_bufferSizeExt, Zgtsv2_nopivot_bufferSizeExt,
          Sgtsv2_nopivot, Dgtsv2_nopivot, Cgtsv2_nopivot, Zgtsv2_nopivot,
          Sgtsv2StridedBatch_bufferSizeExt, Dgtsv2StridedBatch_bufferSizeExt,
          Cgtsv2StridedBatch_bufferSizeExt, Zgtsv2StridedBatch_bufferSizeExt, Sgtsv2StridedBatch,
          Dgtsv2StridedBatch, Cgtsv2StridedBatch, Zgtsv2StridedBatch,
          SgtsvInterleavedBatch_bufferSizeExt, DgtsvInterleavedBatch_bufferSizeExt,
          CgtsvInterleavedBatch_bufferSizeExt, ZgtsvInterleavedBatch_bufferSizeExt,
          SgtsvInterleavedBatch, DgtsvInterleavedBatch, CgtsvInterleavedBatch,
          ZgtsvInterleavedBatch, SgpsvInterleavedBatch_bufferSizeExt,
          DgpsvInterleavedBatch_bufferSizeExt, CgpsvInterleavedBatch_bufferSizeExt,
          ZgpsvInterleavedBatch_bufferSizeExt, SgpsvInterleavedBatch, DgpsvInterleavedBatch,
          CgpsvInterleavedBatch, ZgpsvInterleavedBatch, CreateCsr, CreateCsc, CreateCoo,
          CreateConstCsr, CreateConstCsc, CreateConstCoo, DestroySpMat, CsrGet, CscGet, CooGet,
          ConstCsrGet, ConstCscGet, ConstCooGet, CsrSetPointers, CscSetPointers, CooSetPointers,
          CsrSetStridedBatch, CooSetStridedBatch, SpMatGetStridedBatch, SpMatGetFormat,
          SpMatGetIndexBase, SpMatGetSize, SpMatGetValues, ConstSpMatGetValues, SpMatSetValues,
          SpMatGetAttribute, SpMatSetAttribute, CreateSpVec, CreateConstSpVec, DestroySpVec,
          SpVecGet, ConstSpVecGet, SpVecGetIndexBase, SpVecGetValues, ConstSpVecGetValues,
          SpVecSetValues, CreateDnMat, CreateConstDnMat, DestroyDnMat, DnMatGet, ConstDnMatGet,
          DnMatGetValues, ConstDnMatGetValues, DnMatSetValues, DnMatSetStridedBatch,
          DnMatGetStridedBatch, CreateDnVec, CreateConstDnVec, DestroyDnVec, DnVecGet,
          ConstDnVecGet, DnVecGetValues, ConstDnVecGetValues, DnVecSetValues, CreateMatDescr,
          DestroyMatDescr, SetMatType, SetMatFillMode, SetMatDiagType, SetMatIndexBase, GetMatType,
          GetMatFillMode, GetMatDiagType, GetMatIndexBase]

- Rule: sparse-types
  Kind: Type
  In: cusparse*
  Out: ctosparse*
  Names: [Status_t, PointerMode_t, Action_t, MatrixType_t, FillMode_t, DiagType_t, IndexBase_t,
          Operation_t, Direction_t, SolvePolicy_t, Format_t, Order_t, IndexType_t, SpMatAttribute_t,
          Csr2CscAlg_t, SparseToDenseAlg_t, DenseToSparseAlg_t, SpMVAlg_t, SpMMAlg_t, SDDMMAlg_t,
          SpGEMMAlg_t, SpSVAlg_t, SpSVUpdate_t, SpSMAlg_t, SpSMUpdate_t, Context, Handle_t,
          SpMatDescr, SpMatDescr_t, ConstSpMatDescr_t, SpVecDescr, SpVecDescr_t, ConstSpVecDescr_t,
          DnMatDescr, DnMatDescr_t, ConstDnMatDescr_t, DnVecDescr, DnVecDescr_t, ConstDnVecDescr_t,
          MatDescr, MatDescr_t, SpGEMMDescr, SpGEMMDescr_t, SpSVDescr, SpSVDescr_t, SpSMDescr,
          SpSMDescr_t]

- Rule: sparse-enumerators
  Kind: Enum
  In: CUSPARSE_*
  Out: CTOSPARSE_*
  Names: [STATUS_SUCCESS, STATUS_NOT_INITIALIZED, STATUS_ALLOC_FAILED, STATUS_INVALID_VALUE,
          STATUS_ARCH_MISMATCH, STATUS_MAPPING_ERROR, STATUS_EXECUTION_FAILED,
          STATUS_INTERNAL_ERROR, STATUS_MATRIX_TYPE_NOT_SUPPORTED, STATUS_ZERO_PIVOT,
          STATUS_NOT_SUPPORTED, STATUS_INSUFFICIENT_RESOURCES, POINTER_MODE_HOST,
          POINTER_MODE_DEVICE, ACTION_SYMBOLIC, ACTION_NUMERIC, MATRIX_TYPE_GENERAL,
          MATRIX_TYPE_SYMMETRIC, MATRIX_TYPE_HERMITIAN, MATRIX_TYPE_TRIANGULAR, FILL_MODE_LOWER,
          FILL_MODE_UPPER, DIAG_TYPE_NON_UNIT, DIAG_TYPE_UNIT, INDEX_BASE_ZERO, INDEX_BASE_ONE,
          OPERATION_NON_TRANSPOSE, OPERATION_TRANSPOSE, OPERATION_CONJUGATE_TRANSPOSE,
          DIRECTION_ROW, DIRECTION_COLUMN, SOLVE_POLICY_NO_LEVEL, SOLVE_POLICY_USE_LEVEL,
          FORMAT_CSR, FORMAT_CSC, FORMAT_COO, FORMAT_BLOCKED_ELL, FORMAT_BSR, FORMAT_SLICED_ELLPACK,
          ORDER_COL, ORDER_ROW, INDEX_16U, INDEX_32I, INDEX_64I, SPMAT_FILL_MODE, SPMAT_DIAG_TYPE,
          CSR2CSC_ALG_DEFAULT, CSR2CSC_ALG1, SPARSETODENSE_ALG_DEFAULT, DENSETOSPARSE_ALG_DEFAULT,
          SPMV_ALG_DEFAULT, SPMV_COO_ALG1, SPMV_CSR_ALG1, SPMV_CSR_ALG2, SPMV_COO_ALG2,
          SPMV_SELL_ALG1, SPMV_BSR_ALG1, SPMM_ALG_DEFAULT, SPMM_COO_ALG1, SPMM_COO_ALG2,
          SPMM_COO_ALG3, SPMM_CSR_ALG1, SPMM_COO_ALG4, SPMM_CSR_ALG2, SPMM_CSR_ALG3,
          SPMM_BLOCKED_ELL_ALG1, SPMM_BSR_ALG1, SDDMM_ALG_DEFAULT, SPGEMM_DEFAULT,
          SPGEMM_CSR_ALG_DETERMINITIC, SPGEMM_CSR_ALG_NONDETERMINITIC, SPGEMM_ALG1, SPGEMM_ALG2,
          SPGEMM_ALG3, SPSV_ALG_DEFAULT, SPSV_UPDATE_GENERAL, SPSV_UPDATE_DIAGONAL,
          SPSM_ALG_DEFAULT, SPSM_UPDATE_GENERAL, SPSM_UPDATE_DIAGONAL]

- Rule: sparse-macros
  Kind: Macro
  In: CUSPARSE_*
  Out: CTOSPARSE_*
  Names: [VERSION, VER_MAJOR, VER_MINOR, VER_PATCH]
