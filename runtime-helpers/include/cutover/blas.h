/* Classic cuBLAS: the handle, transfers, and through the headers below, the routines. Each behaves
 * as its cuBLAS namesake does; docs/libraries.md lists the differences. */
#ifndef CUTOVER_BLAS_H
#define CUTOVER_BLAS_H

#include <cutover/blas_extensions.h>
#include <cutover/blas_level1.h>
#include <cutover/blas_level2.h>
#include <cutover/blas_level3.h>
#include <cutover/runtime_types.h>

#ifdef __cplusplus
extern "C" {
#endif

ctoblasStatus_t ctoblasCreate(ctoblasHandle_t *handle);
ctoblasStatus_t ctoblasDestroy(ctoblasHandle_t handle);

ctoblasStatus_t ctoblasGetVersion(ctoblasHandle_t handle, int *version);
ctoblasStatus_t ctoblasGetProperty(libraryPropertyType type, int *value);
size_t ctoblasGetCudartVersion(void);
const char *ctoblasGetStatusName(ctoblasStatus_t status);
const char *ctoblasGetStatusString(ctoblasStatus_t status);

ctoblasStatus_t ctoblasSetStream(ctoblasHandle_t handle, ctoStream_t stream);
ctoblasStatus_t ctoblasGetStream(ctoblasHandle_t handle, ctoStream_t *stream);
ctoblasStatus_t ctoblasSetPointerMode(ctoblasHandle_t handle, ctoblasPointerMode_t mode);
ctoblasStatus_t ctoblasGetPointerMode(ctoblasHandle_t handle, ctoblasPointerMode_t *mode);
ctoblasStatus_t ctoblasSetMathMode(ctoblasHandle_t handle, ctoblasMath_t mode);
ctoblasStatus_t ctoblasGetMathMode(ctoblasHandle_t handle, ctoblasMath_t *mode);

/* While it is on, the log goes to the callback and to each place named. `path` may be null. */
ctoblasStatus_t ctoblasLoggerConfigure(int is_on, int to_stdout, int to_stderr, const char *path);
ctoblasStatus_t ctoblasSetLoggerCallback(ctoblasLogCallback callback);
ctoblasStatus_t ctoblasGetLoggerCallback(ctoblasLogCallback *callback);

/* Permissions and hints. They are checked and kept, and no routine makes use of them. */
ctoblasStatus_t ctoblasSetWorkspace(ctoblasHandle_t handle, void *workspace, size_t size);
ctoblasStatus_t ctoblasSetAtomicsMode(ctoblasHandle_t handle, ctoblasAtomicsMode_t mode);
ctoblasStatus_t ctoblasGetAtomicsMode(ctoblasHandle_t handle, ctoblasAtomicsMode_t *mode);
ctoblasStatus_t ctoblasSetSmCountTarget(ctoblasHandle_t handle, int count);
ctoblasStatus_t ctoblasGetSmCountTarget(ctoblasHandle_t handle, int *count);
ctoblasStatus_t ctoblasSetEmulationStrategy(ctoblasHandle_t handle,
                                            ctoblasEmulationStrategy_t strategy);
ctoblasStatus_t ctoblasGetEmulationStrategy(ctoblasHandle_t handle,
                                            ctoblasEmulationStrategy_t *strategy);

#ifdef __cplusplus
}
#endif

/* Transfers between the host and the device. blas_precisions.h explains the notation. */
#define CTO_BLAS_VECTOR_COPY(T, R, N) (N n, N elemSize, const void *x, N incx, void *y, N incy)
CTO_DECLARE(CTO_BLAS_VECTOR_COPY, CTO_TYPES_ANY, ctoblasSetVector, ctoblasSetVector_64);
CTO_DECLARE(CTO_BLAS_VECTOR_COPY, CTO_TYPES_ANY, ctoblasGetVector, ctoblasGetVector_64);

#define CTO_BLAS_VECTOR_COPY_ASYNC(T, R, N) \
    (N n, N elemSize, const void *x, N incx, void *y, N incy, ctoStream_t stream)
CTO_DECLARE(CTO_BLAS_VECTOR_COPY_ASYNC, CTO_TYPES_ANY, ctoblasSetVectorAsync,
            ctoblasSetVectorAsync_64);
CTO_DECLARE(CTO_BLAS_VECTOR_COPY_ASYNC, CTO_TYPES_ANY, ctoblasGetVectorAsync,
            ctoblasGetVectorAsync_64);

#define CTO_BLAS_MATRIX_COPY(T, R, N) \
    (N rows, N cols, N elemSize, const void *A, N lda, void *B, N ldb)
CTO_DECLARE(CTO_BLAS_MATRIX_COPY, CTO_TYPES_ANY, ctoblasSetMatrix, ctoblasSetMatrix_64);
CTO_DECLARE(CTO_BLAS_MATRIX_COPY, CTO_TYPES_ANY, ctoblasGetMatrix, ctoblasGetMatrix_64);

#define CTO_BLAS_MATRIX_COPY_ASYNC(T, R, N) \
    (N rows, N cols, N elemSize, const void *A, N lda, void *B, N ldb, ctoStream_t stream)
CTO_DECLARE(CTO_BLAS_MATRIX_COPY_ASYNC, CTO_TYPES_ANY, ctoblasSetMatrixAsync,
            ctoblasSetMatrixAsync_64);
CTO_DECLARE(CTO_BLAS_MATRIX_COPY_ASYNC, CTO_TYPES_ANY, ctoblasGetMatrixAsync,
            ctoblasGetMatrixAsync_64);

#ifdef __cplusplus
/* Before CUDA 11 a data type stood for the compute type. The library tells them apart by value. */
inline ctoblasStatus_t ctoblasGemmEx(ctoblasHandle_t handle, ctoblasOperation_t transa,
                                     ctoblasOperation_t transb, int m, int n, int k,
                                     const void *alpha, const void *A, ctoDataType Atype, int lda,
                                     const void *B, ctoDataType Btype, int ldb, const void *beta,
                                     void *C, ctoDataType Ctype, int ldc, ctoDataType computeType,
                                     ctoblasGemmAlgo_t algo) {
    return ctoblasGemmEx(handle, transa, transb, m, n, k, alpha, A, Atype, lda, B, Btype, ldb, beta,
                         C, Ctype, ldc, (ctoblasComputeType_t)computeType, algo);
}

inline ctoblasStatus_t
ctoblasGemmBatchedEx(ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb,
                     int m, int n, int k, const void *alpha, const void *const A[],
                     ctoDataType Atype, int lda, const void *const B[], ctoDataType Btype, int ldb,
                     const void *beta, void *const C[], ctoDataType Ctype, int ldc, int batchCount,
                     ctoDataType computeType, ctoblasGemmAlgo_t algo) {
    return ctoblasGemmBatchedEx(handle, transa, transb, m, n, k, alpha, A, Atype, lda, B, Btype,
                                ldb, beta, C, Ctype, ldc, batchCount,
                                (ctoblasComputeType_t)computeType, algo);
}

inline ctoblasStatus_t ctoblasGemmStridedBatchedEx(
    ctoblasHandle_t handle, ctoblasOperation_t transa, ctoblasOperation_t transb, int m, int n,
    int k, const void *alpha, const void *A, ctoDataType Atype, int lda, long long strideA,
    const void *B, ctoDataType Btype, int ldb, long long strideB, const void *beta, void *C,
    ctoDataType Ctype, int ldc, long long strideC, int batchCount, ctoDataType computeType,
    ctoblasGemmAlgo_t algo) {
    return ctoblasGemmStridedBatchedEx(
        handle, transa, transb, m, n, k, alpha, A, Atype, lda, strideA, B, Btype, ldb, strideB,
        beta, C, Ctype, ldc, strideC, batchCount, (ctoblasComputeType_t)computeType, algo);
}
#endif

#endif
