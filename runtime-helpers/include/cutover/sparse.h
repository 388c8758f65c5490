/* cuSPARSE, for the formats CSR, CSC and COO. It is a library of its own, libcutover-sparse.
 *
 * A list of parameters that several functions share is a macro. */
#ifndef CUTOVER_SPARSE_H
#define CUTOVER_SPARSE_H

#include <cutover/complex.h>
#include <cutover/library_types.h>
#include <cutover/runtime_api.h>
#include <cutover/sparse_descriptors.h>

#ifdef __cplusplus
extern "C" {
#endif

ctosparseStatus_t ctosparseCreate(ctosparseHandle_t *handle);
ctosparseStatus_t ctosparseDestroy(ctosparseHandle_t handle);
ctosparseStatus_t ctosparseGetVersion(ctosparseHandle_t handle, int *version);
ctosparseStatus_t ctosparseGetProperty(libraryPropertyType type, int *value);
const char *ctosparseGetErrorName(ctosparseStatus_t status);
const char *ctosparseGetErrorString(ctosparseStatus_t status);
ctosparseStatus_t ctosparseSetStream(ctosparseHandle_t handle, ctoStream_t stream);
ctosparseStatus_t ctosparseGetStream(ctosparseHandle_t handle, ctoStream_t *stream);
ctosparseStatus_t ctosparseSetPointerMode(ctosparseHandle_t handle, ctosparsePointerMode_t mode);
ctosparseStatus_t ctosparseGetPointerMode(ctosparseHandle_t handle, ctosparsePointerMode_t *mode);

ctosparseStatus_t ctosparseAxpby(ctosparseHandle_t handle, const void *alpha,
                                 ctosparseConstSpVecDescr_t x, const void *beta,
                                 ctosparseDnVecDescr_t y);
ctosparseStatus_t ctosparseGather(ctosparseHandle_t handle, ctosparseConstDnVecDescr_t y,
                                  ctosparseSpVecDescr_t x);
ctosparseStatus_t ctosparseScatter(ctosparseHandle_t handle, ctosparseConstSpVecDescr_t x,
                                   ctosparseDnVecDescr_t y);
ctosparseStatus_t ctosparseRot(ctosparseHandle_t handle, const void *cosine, const void *sine,
                               ctosparseSpVecDescr_t x, ctosparseDnVecDescr_t y);
ctosparseStatus_t ctosparseSpVV_bufferSize(ctosparseHandle_t handle, ctosparseOperation_t op,
                                           ctosparseConstSpVecDescr_t x,
                                           ctosparseConstDnVecDescr_t y, const void *result,
                                           ctoDataType type, size_t *size);
ctosparseStatus_t ctosparseSpVV(ctosparseHandle_t handle, ctosparseOperation_t op,
                                ctosparseConstSpVecDescr_t x, ctosparseConstDnVecDescr_t y,
                                void *result, ctoDataType type, void *buffer);

#define CTO_SPARSE_SPMV                                                               \
    ctosparseHandle_t handle, ctosparseOperation_t op, const void *alpha,             \
        ctosparseConstSpMatDescr_t a, ctosparseConstDnVecDescr_t x, const void *beta, \
        ctosparseDnVecDescr_t y, ctoDataType type, ctosparseSpMVAlg_t algorithm
ctosparseStatus_t ctosparseSpMV_bufferSize(CTO_SPARSE_SPMV, size_t *size);
ctosparseStatus_t ctosparseSpMV_preprocess(CTO_SPARSE_SPMV, void *buffer);
ctosparseStatus_t ctosparseSpMV(CTO_SPARSE_SPMV, void *buffer);

#define CTO_SPARSE_TWO_OPS \
    ctosparseHandle_t handle, ctosparseOperation_t op_a, ctosparseOperation_t op_b
#define CTO_SPARSE_SPMM                                                                            \
    CTO_SPARSE_TWO_OPS, const void *alpha, ctosparseConstSpMatDescr_t a,                           \
        ctosparseConstDnMatDescr_t b, const void *beta, ctosparseDnMatDescr_t c, ctoDataType type, \
        ctosparseSpMMAlg_t algorithm
ctosparseStatus_t ctosparseSpMM_bufferSize(CTO_SPARSE_SPMM, size_t *size);
ctosparseStatus_t ctosparseSpMM_preprocess(CTO_SPARSE_SPMM, void *buffer);
ctosparseStatus_t ctosparseSpMM(CTO_SPARSE_SPMM, void *buffer);

#define CTO_SPARSE_SDDMM                                                                           \
    CTO_SPARSE_TWO_OPS, const void *alpha, ctosparseConstDnMatDescr_t a,                           \
        ctosparseConstDnMatDescr_t b, const void *beta, ctosparseSpMatDescr_t c, ctoDataType type, \
        ctosparseSDDMMAlg_t algorithm
ctosparseStatus_t ctosparseSDDMM_bufferSize(CTO_SPARSE_SDDMM, size_t *size);
ctosparseStatus_t ctosparseSDDMM_preprocess(CTO_SPARSE_SDDMM, void *buffer);
ctosparseStatus_t ctosparseSDDMM(CTO_SPARSE_SDDMM, void *buffer);

#define CTO_SPARSE_SPGEMM                                                                          \
    CTO_SPARSE_TWO_OPS, const void *alpha, ctosparseConstSpMatDescr_t a,                           \
        ctosparseConstSpMatDescr_t b, const void *beta, ctosparseSpMatDescr_t c, ctoDataType type, \
        ctosparseSpGEMMAlg_t algorithm, ctosparseSpGEMMDescr_t plan
#define CTO_SPARSE_REUSE                                                            \
    CTO_SPARSE_TWO_OPS, ctosparseConstSpMatDescr_t a, ctosparseConstSpMatDescr_t b, \
        ctosparseSpMatDescr_t c, ctosparseSpGEMMAlg_t algorithm, ctosparseSpGEMMDescr_t plan
ctosparseStatus_t ctosparseSpGEMM_createDescr(ctosparseSpGEMMDescr_t *plan);
ctosparseStatus_t ctosparseSpGEMM_destroyDescr(ctosparseSpGEMMDescr_t plan);
ctosparseStatus_t ctosparseSpGEMM_workEstimation(CTO_SPARSE_SPGEMM, size_t *size, void *buffer);
ctosparseStatus_t ctosparseSpGEMM_getNumProducts(ctosparseSpGEMMDescr_t plan, int64_t *count);
ctosparseStatus_t ctosparseSpGEMM_estimateMemory(CTO_SPARSE_SPGEMM, float fraction, size_t *size,
                                                 void *buffer, size_t *compute_size);
ctosparseStatus_t ctosparseSpGEMM_compute(CTO_SPARSE_SPGEMM, size_t *size, void *buffer);
ctosparseStatus_t ctosparseSpGEMM_copy(CTO_SPARSE_SPGEMM);
ctosparseStatus_t ctosparseSpGEMMreuse_workEstimation(CTO_SPARSE_REUSE, size_t *size, void *buffer);
ctosparseStatus_t ctosparseSpGEMMreuse_nnz(CTO_SPARSE_REUSE, size_t *size2, void *buffer2,
                                           size_t *size3, void *buffer3, size_t *size4,
                                           void *buffer4);
ctosparseStatus_t ctosparseSpGEMMreuse_copy(CTO_SPARSE_REUSE, size_t *size, void *buffer);
ctosparseStatus_t ctosparseSpGEMMreuse_compute(CTO_SPARSE_SPGEMM);

/* The analysis is kept in the buffer. */
#define CTO_SPARSE_SPSV                                                                      \
    ctosparseHandle_t handle, ctosparseOperation_t op, const void *alpha,                    \
        ctosparseConstSpMatDescr_t a, ctosparseConstDnVecDescr_t x, ctosparseDnVecDescr_t y, \
        ctoDataType type, ctosparseSpSVAlg_t algorithm, ctosparseSpSVDescr_t plan
ctosparseStatus_t ctosparseSpSV_createDescr(ctosparseSpSVDescr_t *plan);
ctosparseStatus_t ctosparseSpSV_destroyDescr(ctosparseSpSVDescr_t plan);
ctosparseStatus_t ctosparseSpSV_bufferSize(CTO_SPARSE_SPSV, size_t *size);
ctosparseStatus_t ctosparseSpSV_analysis(CTO_SPARSE_SPSV, void *buffer);
ctosparseStatus_t ctosparseSpSV_solve(CTO_SPARSE_SPSV);
ctosparseStatus_t ctosparseSpSV_updateMatrix(ctosparseHandle_t handle, ctosparseSpSVDescr_t plan,
                                             void *values, ctosparseSpSVUpdate_t part);

#define CTO_SPARSE_SPSM                                                          \
    CTO_SPARSE_TWO_OPS, const void *alpha, ctosparseConstSpMatDescr_t a,         \
        ctosparseConstDnMatDescr_t b, ctosparseDnMatDescr_t c, ctoDataType type, \
        ctosparseSpSMAlg_t algorithm, ctosparseSpSMDescr_t plan
ctosparseStatus_t ctosparseSpSM_createDescr(ctosparseSpSMDescr_t *plan);
ctosparseStatus_t ctosparseSpSM_destroyDescr(ctosparseSpSMDescr_t plan);
ctosparseStatus_t ctosparseSpSM_bufferSize(CTO_SPARSE_SPSM, size_t *size);
ctosparseStatus_t ctosparseSpSM_analysis(CTO_SPARSE_SPSM, void *buffer);
ctosparseStatus_t ctosparseSpSM_solve(CTO_SPARSE_SPSM);
ctosparseStatus_t ctosparseSpSM_updateMatrix(ctosparseHandle_t handle, ctosparseSpSMDescr_t plan,
                                             void *values, ctosparseSpSMUpdate_t part);

#define CTO_SPARSE_TO_DENSE                                                          \
    ctosparseHandle_t handle, ctosparseConstSpMatDescr_t a, ctosparseDnMatDescr_t b, \
        ctosparseSparseToDenseAlg_t algorithm
ctosparseStatus_t ctosparseSparseToDense_bufferSize(CTO_SPARSE_TO_DENSE, size_t *size);
ctosparseStatus_t ctosparseSparseToDense(CTO_SPARSE_TO_DENSE, void *buffer);

#define CTO_SPARSE_FROM_DENSE                                                        \
    ctosparseHandle_t handle, ctosparseConstDnMatDescr_t a, ctosparseSpMatDescr_t b, \
        ctosparseDenseToSparseAlg_t algorithm
ctosparseStatus_t ctosparseDenseToSparse_bufferSize(CTO_SPARSE_FROM_DENSE, size_t *size);
ctosparseStatus_t ctosparseDenseToSparse_analysis(CTO_SPARSE_FROM_DENSE, void *buffer);
ctosparseStatus_t ctosparseDenseToSparse_convert(CTO_SPARSE_FROM_DENSE, void *buffer);

#define CTO_SPARSE_TRANSPOSE                                                                   \
    ctosparseHandle_t handle, int m, int n, int count, const void *values, const int *offsets, \
        const int *columns, void *new_values, int *new_offsets, int *rows, ctoDataType type,   \
        ctosparseAction_t action, ctosparseIndexBase_t base, ctosparseCsr2CscAlg_t algorithm
ctosparseStatus_t ctosparseCsr2cscEx2_bufferSize(CTO_SPARSE_TRANSPOSE, size_t *size);
ctosparseStatus_t ctosparseCsr2cscEx2(CTO_SPARSE_TRANSPOSE, void *buffer);
ctosparseStatus_t ctosparseXcoo2csr(ctosparseHandle_t handle, const int *rows, int count, int m,
                                    int *offsets, ctosparseIndexBase_t base);
ctosparseStatus_t ctosparseXcsr2coo(ctosparseHandle_t handle, const int *offsets, int count, int m,
                                    int *rows, ctosparseIndexBase_t base);

#define CTO_SPARSE_SORT ctosparseHandle_t handle, int m, int n, int count
ctosparseStatus_t ctosparseCreateIdentityPermutation(ctosparseHandle_t handle, int count,
                                                     int *order);
ctosparseStatus_t ctosparseXcoosort_bufferSizeExt(CTO_SPARSE_SORT, const int *rows,
                                                  const int *columns, size_t *size);
ctosparseStatus_t ctosparseXcoosortByRow(CTO_SPARSE_SORT, int *rows, int *columns, int *order,
                                         void *buffer);
ctosparseStatus_t ctosparseXcoosortByColumn(CTO_SPARSE_SORT, int *rows, int *columns, int *order,
                                            void *buffer);
ctosparseStatus_t ctosparseXcsrsort_bufferSizeExt(CTO_SPARSE_SORT, const int *offsets,
                                                  const int *columns, size_t *size);
ctosparseStatus_t ctosparseXcsrsort(CTO_SPARSE_SORT, ctosparseMatDescr_t traits, const int *offsets,
                                    int *columns, int *order, void *buffer);
ctosparseStatus_t ctosparseXcscsort_bufferSizeExt(CTO_SPARSE_SORT, const int *offsets,
                                                  const int *rows, size_t *size);
ctosparseStatus_t ctosparseXcscsort(CTO_SPARSE_SORT, ctosparseMatDescr_t traits, const int *offsets,
                                    int *rows, int *order, void *buffer);

ctosparseStatus_t ctosparseCreateCsrilu02Info(csrilu02Info_t *info);
ctosparseStatus_t ctosparseDestroyCsrilu02Info(csrilu02Info_t info);
ctosparseStatus_t ctosparseXcsrilu02_zeroPivot(ctosparseHandle_t handle, csrilu02Info_t info,
                                               int *position);
ctosparseStatus_t ctosparseCreateCsric02Info(csric02Info_t *info);
ctosparseStatus_t ctosparseDestroyCsric02Info(csric02Info_t info);
ctosparseStatus_t ctosparseXcsric02_zeroPivot(ctosparseHandle_t handle, csric02Info_t info,
                                              int *position);

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses. */
#define CTO_SPARSE_DECLARE(S, D, C, Z, PARAMETERS, ...)                                 \
    ctosparseStatus_t S(ctosparseHandle_t handle, PARAMETERS(float), __VA_ARGS__);      \
    ctosparseStatus_t D(ctosparseHandle_t handle, PARAMETERS(double), __VA_ARGS__);     \
    ctosparseStatus_t C(ctosparseHandle_t handle, PARAMETERS(ctoComplex), __VA_ARGS__); \
    ctosparseStatus_t Z(ctosparseHandle_t handle, PARAMETERS(ctoDoubleComplex), __VA_ARGS__)

#define CTO_SPARSE_FACTOR(T) \
    int m, int count, ctosparseMatDescr_t traits, T *values, const int *offsets, const int *columns
#define CTO_SPARSE_ANALYSE(T) CTO_SPARSE_FACTOR(const T)
CTO_SPARSE_DECLARE(ctosparseScsrilu02_bufferSize, ctosparseDcsrilu02_bufferSize,
                   ctosparseCcsrilu02_bufferSize, ctosparseZcsrilu02_bufferSize, CTO_SPARSE_FACTOR,
                   csrilu02Info_t info, int *size);
CTO_SPARSE_DECLARE(ctosparseScsrilu02_analysis, ctosparseDcsrilu02_analysis,
                   ctosparseCcsrilu02_analysis, ctosparseZcsrilu02_analysis, CTO_SPARSE_ANALYSE,
                   csrilu02Info_t info, ctosparseSolvePolicy_t policy, void *buffer);
CTO_SPARSE_DECLARE(ctosparseScsrilu02, ctosparseDcsrilu02, ctosparseCcsrilu02, ctosparseZcsrilu02,
                   CTO_SPARSE_FACTOR, csrilu02Info_t info, ctosparseSolvePolicy_t policy,
                   void *buffer);
CTO_SPARSE_DECLARE(ctosparseScsric02_bufferSize, ctosparseDcsric02_bufferSize,
                   ctosparseCcsric02_bufferSize, ctosparseZcsric02_bufferSize, CTO_SPARSE_FACTOR,
                   csric02Info_t info, int *size);
CTO_SPARSE_DECLARE(ctosparseScsric02_analysis, ctosparseDcsric02_analysis,
                   ctosparseCcsric02_analysis, ctosparseZcsric02_analysis, CTO_SPARSE_ANALYSE,
                   csric02Info_t info, ctosparseSolvePolicy_t policy, void *buffer);
CTO_SPARSE_DECLARE(ctosparseScsric02, ctosparseDcsric02, ctosparseCcsric02, ctosparseZcsric02,
                   CTO_SPARSE_FACTOR, csric02Info_t info, ctosparseSolvePolicy_t policy,
                   void *buffer);

/* Every one of these solvers pivots, and changes only its right-hand sides. */
#define CTO_SPARSE_GTSV_OF(Band, T) \
    int m, int n, Band *lower, Band *middle, Band *upper, T *x, int step
#define CTO_SPARSE_GTSV(T) CTO_SPARSE_GTSV_OF(const T, T)
#define CTO_SPARSE_GTSV_SIZE(T) CTO_SPARSE_GTSV_OF(const T, const T)
CTO_SPARSE_DECLARE(ctosparseSgtsv2_bufferSizeExt, ctosparseDgtsv2_bufferSizeExt,
                   ctosparseCgtsv2_bufferSizeExt, ctosparseZgtsv2_bufferSizeExt,
                   CTO_SPARSE_GTSV_SIZE, size_t *size);
CTO_SPARSE_DECLARE(ctosparseSgtsv2, ctosparseDgtsv2, ctosparseCgtsv2, ctosparseZgtsv2,
                   CTO_SPARSE_GTSV, void *buffer);
CTO_SPARSE_DECLARE(ctosparseSgtsv2_nopivot_bufferSizeExt, ctosparseDgtsv2_nopivot_bufferSizeExt,
                   ctosparseCgtsv2_nopivot_bufferSizeExt, ctosparseZgtsv2_nopivot_bufferSizeExt,
                   CTO_SPARSE_GTSV_SIZE, size_t *size);
CTO_SPARSE_DECLARE(ctosparseSgtsv2_nopivot, ctosparseDgtsv2_nopivot, ctosparseCgtsv2_nopivot,
                   ctosparseZgtsv2_nopivot, CTO_SPARSE_GTSV, void *buffer);

#define CTO_SPARSE_STRIDED_OF(Band, T) \
    int m, Band *lower, Band *middle, Band *upper, T *x, int n, int step
#define CTO_SPARSE_STRIDED(T) CTO_SPARSE_STRIDED_OF(const T, T)
#define CTO_SPARSE_STRIDED_SIZE(T) CTO_SPARSE_STRIDED_OF(const T, const T)
CTO_SPARSE_DECLARE(ctosparseSgtsv2StridedBatch_bufferSizeExt,
                   ctosparseDgtsv2StridedBatch_bufferSizeExt,
                   ctosparseCgtsv2StridedBatch_bufferSizeExt,
                   ctosparseZgtsv2StridedBatch_bufferSizeExt, CTO_SPARSE_STRIDED_SIZE,
                   size_t *size);
CTO_SPARSE_DECLARE(ctosparseSgtsv2StridedBatch, ctosparseDgtsv2StridedBatch,
                   ctosparseCgtsv2StridedBatch, ctosparseZgtsv2StridedBatch, CTO_SPARSE_STRIDED,
                   void *buffer);

#define CTO_SPARSE_THREE(T) int algorithm, int m, T *lower, T *middle, T *upper, T *x, int n
#define CTO_SPARSE_THREE_SIZE(T) CTO_SPARSE_THREE(const T)
CTO_SPARSE_DECLARE(ctosparseSgtsvInterleavedBatch_bufferSizeExt,
                   ctosparseDgtsvInterleavedBatch_bufferSizeExt,
                   ctosparseCgtsvInterleavedBatch_bufferSizeExt,
                   ctosparseZgtsvInterleavedBatch_bufferSizeExt, CTO_SPARSE_THREE_SIZE,
                   size_t *size);
CTO_SPARSE_DECLARE(ctosparseSgtsvInterleavedBatch, ctosparseDgtsvInterleavedBatch,
                   ctosparseCgtsvInterleavedBatch, ctosparseZgtsvInterleavedBatch, CTO_SPARSE_THREE,
                   void *buffer);

#define CTO_SPARSE_FIVE(T) \
    int algorithm, int m, T *lowest, T *lower, T *middle, T *upper, T *uppermost, T *x, int n
#define CTO_SPARSE_FIVE_SIZE(T) CTO_SPARSE_FIVE(const T)
CTO_SPARSE_DECLARE(ctosparseSgpsvInterleavedBatch_bufferSizeExt,
                   ctosparseDgpsvInterleavedBatch_bufferSizeExt,
                   ctosparseCgpsvInterleavedBatch_bufferSizeExt,
                   ctosparseZgpsvInterleavedBatch_bufferSizeExt, CTO_SPARSE_FIVE_SIZE,
                   size_t *size);
CTO_SPARSE_DECLARE(ctosparseSgpsvInterleavedBatch, ctosparseDgpsvInterleavedBatch,
                   ctosparseCgpsvInterleavedBatch, ctosparseZgpsvInterleavedBatch, CTO_SPARSE_FIVE,
                   void *buffer);
/* NOLINTEND(bugprone-macro-parentheses) */

#ifdef __cplusplus
}
#endif

#endif
