// cuBLASLt's interface: matrix products with a fused epilogue, and changes of layout.
//
// Signatures and statuses are cuBLASLt's, and every function is thread-safe. A call that is
// refused writes nothing, and says why under CUTOVER_LOG. Descriptors and host scalars are read
// during the call only, so they may change or go while its work is still queued.
#ifndef CUTOVER_BLASLT_H
#define CUTOVER_BLASLT_H

// Programs count on cublasLt.h to bring classic cuBLAS and the number types with it.
#include <cutover/bf16.h>
#include <cutover/blas.h>
#include <cutover/blasLt_types.h>
#include <cutover/complex.h>
#include <cutover/runtime_api.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

// The library

ctoblasStatus_t ctoblasLtCreate(ctoblasLtHandle_t *handle);
ctoblasStatus_t ctoblasLtDestroy(ctoblasLtHandle_t handle);
const char *ctoblasLtGetStatusName(ctoblasStatus_t status);
const char *ctoblasLtGetStatusString(ctoblasStatus_t status);
size_t ctoblasLtGetVersion(void);
size_t ctoblasLtGetCudartVersion(void);
ctoblasStatus_t ctoblasLtGetProperty(libraryPropertyType type, int *value);
// Returns the mask that was set before.
unsigned ctoblasLtDisableCpuInstructionsSetMask(unsigned mask);

// Operations

// D = epilogue(alpha op(A) op(B) + beta C). `algo` and `workspace` may be null; so may `c`, where
// beta is zero.
ctoblasStatus_t ctoblasLtMatmul(ctoblasLtHandle_t handle, ctoblasLtMatmulDesc_t descriptor,
                                const void *alpha, const void *a, ctoblasLtMatrixLayout_t a_layout,
                                const void *b, ctoblasLtMatrixLayout_t b_layout, const void *beta,
                                const void *c, ctoblasLtMatrixLayout_t c_layout, void *d,
                                ctoblasLtMatrixLayout_t d_layout, const ctoblasLtMatmulAlgo_t *algo,
                                void *workspace, size_t workspace_size, ctoStream_t stream);

// C = alpha op(A) + beta op(B), between any orders and types. An operand whose factor is zero may
// be null, with its layout.
ctoblasStatus_t ctoblasLtMatrixTransform(ctoblasLtHandle_t handle,
                                         ctoblasLtMatrixTransformDesc_t descriptor,
                                         const void *alpha, const void *a,
                                         ctoblasLtMatrixLayout_t a_layout, const void *beta,
                                         const void *b, ctoblasLtMatrixLayout_t b_layout, void *c,
                                         ctoblasLtMatrixLayout_t c_layout, ctoStream_t stream);

// Descriptors. Create allocates one, for Destroy to free; Init fills one that the caller owns.
// `size` must be the attribute's own. GetAttribute with a size of 0 only reports it in `written`.

ctoblasStatus_t ctoblasLtMatrixLayoutCreate(ctoblasLtMatrixLayout_t *layout, ctoDataType type,
                                            uint64_t rows, uint64_t columns, int64_t ld);
ctoblasStatus_t ctoblasLtMatrixLayoutInit(ctoblasLtMatrixLayout_t layout, ctoDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld);
ctoblasStatus_t ctoblasLtMatrixLayoutInit_internal(ctoblasLtMatrixLayout_t layout, size_t size,
                                                   ctoDataType type, uint64_t rows,
                                                   uint64_t columns, int64_t ld);
ctoblasStatus_t ctoblasLtMatrixLayoutDestroy(ctoblasLtMatrixLayout_t layout);
ctoblasStatus_t ctoblasLtMatrixLayoutSetAttribute(ctoblasLtMatrixLayout_t layout,
                                                  ctoblasLtMatrixLayoutAttribute_t attribute,
                                                  const void *buffer, size_t size);
ctoblasStatus_t ctoblasLtMatrixLayoutGetAttribute(ctoblasLtMatrixLayout_t layout,
                                                  ctoblasLtMatrixLayoutAttribute_t attribute,
                                                  void *buffer, size_t size, size_t *written);

ctoblasStatus_t ctoblasLtMatmulDescCreate(ctoblasLtMatmulDesc_t *descriptor,
                                          ctoblasComputeType_t compute_type,
                                          ctoDataType scale_type);
ctoblasStatus_t ctoblasLtMatmulDescInit(ctoblasLtMatmulDesc_t descriptor,
                                        ctoblasComputeType_t compute_type, ctoDataType scale_type);
ctoblasStatus_t ctoblasLtMatmulDescInit_internal(ctoblasLtMatmulDesc_t descriptor, size_t size,
                                                 ctoblasComputeType_t compute_type,
                                                 ctoDataType scale_type);
ctoblasStatus_t ctoblasLtMatmulDescDestroy(ctoblasLtMatmulDesc_t descriptor);
ctoblasStatus_t ctoblasLtMatmulDescSetAttribute(ctoblasLtMatmulDesc_t descriptor,
                                                ctoblasLtMatmulDescAttributes_t attribute,
                                                const void *buffer, size_t size);
ctoblasStatus_t ctoblasLtMatmulDescGetAttribute(ctoblasLtMatmulDesc_t descriptor,
                                                ctoblasLtMatmulDescAttributes_t attribute,
                                                void *buffer, size_t size, size_t *written);

ctoblasStatus_t ctoblasLtMatrixTransformDescCreate(ctoblasLtMatrixTransformDesc_t *descriptor,
                                                   ctoDataType scale_type);
ctoblasStatus_t ctoblasLtMatrixTransformDescInit(ctoblasLtMatrixTransformDesc_t descriptor,
                                                 ctoDataType scale_type);
ctoblasStatus_t ctoblasLtMatrixTransformDescInit_internal(ctoblasLtMatrixTransformDesc_t descriptor,
                                                          size_t size, ctoDataType scale_type);
ctoblasStatus_t ctoblasLtMatrixTransformDescDestroy(ctoblasLtMatrixTransformDesc_t descriptor);
ctoblasStatus_t
ctoblasLtMatrixTransformDescSetAttribute(ctoblasLtMatrixTransformDesc_t descriptor,
                                         ctoblasLtMatrixTransformDescAttributes_t attribute,
                                         const void *buffer, size_t size);
ctoblasStatus_t
ctoblasLtMatrixTransformDescGetAttribute(ctoblasLtMatrixTransformDesc_t descriptor,
                                         ctoblasLtMatrixTransformDescAttributes_t attribute,
                                         void *buffer, size_t size, size_t *written);

ctoblasStatus_t ctoblasLtMatmulPreferenceCreate(ctoblasLtMatmulPreference_t *preference);
ctoblasStatus_t ctoblasLtMatmulPreferenceInit(ctoblasLtMatmulPreference_t preference);
ctoblasStatus_t ctoblasLtMatmulPreferenceInit_internal(ctoblasLtMatmulPreference_t preference,
                                                       size_t size);
ctoblasStatus_t ctoblasLtMatmulPreferenceDestroy(ctoblasLtMatmulPreference_t preference);
ctoblasStatus_t
ctoblasLtMatmulPreferenceSetAttribute(ctoblasLtMatmulPreference_t preference,
                                      ctoblasLtMatmulPreferenceAttributes_t attribute,
                                      const void *buffer, size_t size);
ctoblasStatus_t
ctoblasLtMatmulPreferenceGetAttribute(ctoblasLtMatmulPreference_t preference,
                                      ctoblasLtMatmulPreferenceAttributes_t attribute, void *buffer,
                                      size_t size, size_t *written);

ctoblasStatus_t ctoblasLtEmulationDescCreate(ctoblasLtEmulationDesc_t *descriptor);
ctoblasStatus_t ctoblasLtEmulationDescInit(ctoblasLtEmulationDesc_t descriptor);
ctoblasStatus_t ctoblasLtEmulationDescInit_internal(ctoblasLtEmulationDesc_t descriptor,
                                                    size_t size);
ctoblasStatus_t ctoblasLtEmulationDescDestroy(ctoblasLtEmulationDesc_t descriptor);
ctoblasStatus_t ctoblasLtEmulationDescSetAttribute(ctoblasLtEmulationDesc_t descriptor,
                                                   ctoblasLtEmulationDescAttributes_t attribute,
                                                   const void *buffer, size_t size);
ctoblasStatus_t ctoblasLtEmulationDescGetAttribute(ctoblasLtEmulationDesc_t descriptor,
                                                   ctoblasLtEmulationDescAttributes_t attribute,
                                                   void *buffer, size_t size, size_t *written);

// Algorithms. Each id is one of the runtime's matmul kernels.

// Lists the algorithms that can serve a problem, the expected fastest first.
ctoblasStatus_t
ctoblasLtMatmulAlgoGetHeuristic(ctoblasLtHandle_t handle, ctoblasLtMatmulDesc_t descriptor,
                                ctoblasLtMatrixLayout_t a_layout, ctoblasLtMatrixLayout_t b_layout,
                                ctoblasLtMatrixLayout_t c_layout, ctoblasLtMatrixLayout_t d_layout,
                                ctoblasLtMatmulPreference_t preference, int capacity,
                                ctoblasLtMatmulHeuristicResult_t results[], int *count);
ctoblasStatus_t ctoblasLtMatmulAlgoGetIds(ctoblasLtHandle_t handle,
                                          ctoblasComputeType_t compute_type, ctoDataType scale_type,
                                          ctoDataType a_type, ctoDataType b_type,
                                          ctoDataType c_type, ctoDataType d_type, int capacity,
                                          int ids[], int *count);
ctoblasStatus_t ctoblasLtMatmulAlgoInit(ctoblasLtHandle_t handle, ctoblasComputeType_t compute_type,
                                        ctoDataType scale_type, ctoDataType a_type,
                                        ctoDataType b_type, ctoDataType c_type, ctoDataType d_type,
                                        int id, ctoblasLtMatmulAlgo_t *algo);
ctoblasStatus_t ctoblasLtMatmulAlgoCheck(ctoblasLtHandle_t handle, ctoblasLtMatmulDesc_t descriptor,
                                         ctoblasLtMatrixLayout_t a_layout,
                                         ctoblasLtMatrixLayout_t b_layout,
                                         ctoblasLtMatrixLayout_t c_layout,
                                         ctoblasLtMatrixLayout_t d_layout,
                                         const ctoblasLtMatmulAlgo_t *algo,
                                         ctoblasLtMatmulHeuristicResult_t *result);
ctoblasStatus_t ctoblasLtMatmulAlgoCapGetAttribute(const ctoblasLtMatmulAlgo_t *algo,
                                                   ctoblasLtMatmulAlgoCapAttributes_t attribute,
                                                   void *buffer, size_t size, size_t *written);
ctoblasStatus_t
ctoblasLtMatmulAlgoConfigSetAttribute(ctoblasLtMatmulAlgo_t *algo,
                                      ctoblasLtMatmulAlgoConfigAttributes_t attribute,
                                      const void *buffer, size_t size);
ctoblasStatus_t
ctoblasLtMatmulAlgoConfigGetAttribute(const ctoblasLtMatmulAlgo_t *algo,
                                      ctoblasLtMatmulAlgoConfigAttributes_t attribute, void *buffer,
                                      size_t size, size_t *written);
// How many answers of the heuristic are remembered; 0 turns that off.
ctoblasStatus_t ctoblasLtHeuristicsCacheGetCapacity(size_t *capacity);
ctoblasStatus_t ctoblasLtHeuristicsCacheSetCapacity(size_t capacity);

// The logger. Levels 1 to 5 are errors, kernel launches, hints, information and calls; in a mask,
// level n is bit n - 1.

ctoblasStatus_t ctoblasLtLoggerSetCallback(ctoblasLtLoggerCallback_t callback);
// The caller keeps `file` open while it is set.
ctoblasStatus_t ctoblasLtLoggerSetFile(FILE *file);
ctoblasStatus_t ctoblasLtLoggerOpenFile(const char *path);
ctoblasStatus_t ctoblasLtLoggerSetLevel(int level);
ctoblasStatus_t ctoblasLtLoggerSetMask(int mask);
// Silences the logger for the rest of the run.
ctoblasStatus_t ctoblasLtLoggerForceDisable(void);

#ifdef __cplusplus
}
#endif

#endif
