/* A default stream for each thread, as nvcc's --default-stream per-thread gives. In a file that is
 * compiled with CUDA_API_PER_THREAD_DEFAULT_STREAM, each call below is linked to a second entry
 * point, in which stream 0 is ctoStreamPerThread. Other files of the program keep the legacy one.
 */
#ifndef CUTOVER_PER_THREAD_H
#define CUTOVER_PER_THREAD_H

/* Each call that takes a stream or uses the default one, with its parameter types. */
#define CTO_PER_THREAD_CALLS(X)                                                                    \
    X(ctoFold, void *, size_t *, const void *, void *, size_t, ctoDataType, ctoFoldOperator,       \
      ctoFoldResult, ctoStream_t)                                                                  \
    X(ctoSort, void *, size_t *, const struct ctoSortParams *, ctoStream_t)                        \
    X(ctoSortSegments, void *, size_t *, const struct ctoSortParams *,                             \
      const struct ctoSortSegmentsParams *, ctoStream_t)                                           \
    X(ctoStreamBeginCapture, ctoStream_t, enum ctoStreamCaptureMode)                               \
    X(ctoStreamEndCapture, ctoStream_t, ctoGraph_t *)                                              \
    X(ctoStreamIsCapturing, ctoStream_t, enum ctoStreamCaptureStatus *)                            \
    X(ctoStreamGetCaptureInfo, ctoStream_t, enum ctoStreamCaptureStatus *, unsigned long long *)   \
    X(ctoStreamGetCaptureInfo_v2, ctoStream_t, enum ctoStreamCaptureStatus *,                      \
      unsigned long long *, ctoGraph_t *, const ctoGraphNode_t **, size_t *)                       \
    X(ctoStreamGetCaptureInfo_v3, ctoStream_t, enum ctoStreamCaptureStatus *,                      \
      unsigned long long *, ctoGraph_t *, const ctoGraphNode_t **, const ctoGraphEdgeData **,      \
      size_t *)                                                                                    \
    X(ctoStreamBeginCaptureToGraph, ctoStream_t, ctoGraph_t, const ctoGraphNode_t *,               \
      const ctoGraphEdgeData *, size_t, enum ctoStreamCaptureMode)                                 \
    X(ctoStreamUpdateCaptureDependencies, ctoStream_t, ctoGraphNode_t *, const ctoGraphEdgeData *, \
      size_t, unsigned int)                                                                        \
    X(ctoGraphUpload, ctoGraphExec_t, ctoStream_t)                                                 \
    X(ctoGraphLaunch, ctoGraphExec_t, ctoStream_t)                                                 \
    X(ctoLaunchKernel, const void *, dim3, dim3, void **, size_t, ctoStream_t)                     \
    X(ctoLaunchCooperativeKernel, const void *, dim3, dim3, void **, size_t, ctoStream_t)          \
    X(ctoLaunchKernelExC, const ctoLaunchConfig_t *, const void *, void **)                        \
    X(ctoStreamSetAttribute, ctoStream_t, ctoLaunchAttributeID, const ctoLaunchAttributeValue *)   \
    X(ctoStreamGetAttribute, ctoStream_t, ctoLaunchAttributeID, ctoLaunchAttributeValue *)         \
    X(ctoStreamCopyAttributes, ctoStream_t, ctoStream_t)                                           \
    X(ctoMemcpyToSymbol, const void *, const void *, size_t, size_t, enum ctoMemcpyKind)           \
    X(ctoMemcpyFromSymbol, void *, const void *, size_t, size_t, enum ctoMemcpyKind)               \
    X(ctoMemcpyToSymbolAsync, const void *, const void *, size_t, size_t, enum ctoMemcpyKind,      \
      ctoStream_t)                                                                                 \
    X(ctoMemcpyFromSymbolAsync, void *, const void *, size_t, size_t, enum ctoMemcpyKind,          \
      ctoStream_t)                                                                                 \
    X(ctoMemPrefetchAsync, const void *, size_t, int, ctoStream_t)                                 \
    X(ctoMemPrefetchAsync_v2, const void *, size_t, struct ctoMemLocation, unsigned int,           \
      ctoStream_t)                                                                                 \
    X(ctoStreamAttachMemAsync, ctoStream_t, void *, size_t, unsigned int)                          \
    X(ctoMallocAsync, void **, size_t, ctoStream_t)                                                \
    X(ctoMallocFromPoolAsync, void **, size_t, ctoMemPool_t, ctoStream_t)                          \
    X(ctoFreeAsync, void *, ctoStream_t)                                                           \
    X(ctoMemcpy, void *, const void *, size_t, enum ctoMemcpyKind)                                 \
    X(ctoMemcpyAsync, void *, const void *, size_t, enum ctoMemcpyKind, ctoStream_t)               \
    X(ctoMemcpy2D, void *, size_t, const void *, size_t, size_t, size_t, enum ctoMemcpyKind)       \
    X(ctoMemcpy2DAsync, void *, size_t, const void *, size_t, size_t, size_t, enum ctoMemcpyKind,  \
      ctoStream_t)                                                                                 \
    X(ctoMemcpy3D, const struct ctoMemcpy3DParms *)                                                \
    X(ctoMemcpy3DAsync, const struct ctoMemcpy3DParms *, ctoStream_t)                              \
    X(ctoMemcpy3DPeer, const struct ctoMemcpy3DPeerParms *)                                        \
    X(ctoMemcpy3DPeerAsync, const struct ctoMemcpy3DPeerParms *, ctoStream_t)                      \
    X(ctoMemcpyPeer, void *, int, const void *, int, size_t)                                       \
    X(ctoMemcpyPeerAsync, void *, int, const void *, int, size_t, ctoStream_t)                     \
    X(ctoMemset, void *, int, size_t)                                                              \
    X(ctoMemsetAsync, void *, int, size_t, ctoStream_t)                                            \
    X(ctoMemset2D, void *, size_t, int, size_t, size_t)                                            \
    X(ctoMemset2DAsync, void *, size_t, int, size_t, size_t, ctoStream_t)                          \
    X(ctoMemset3D, struct ctoPitchedPtr, int, struct ctoExtent)                                    \
    X(ctoMemset3DAsync, struct ctoPitchedPtr, int, struct ctoExtent, ctoStream_t)                  \
    X(ctoStreamSynchronize, ctoStream_t)                                                           \
    X(ctoStreamQuery, ctoStream_t)                                                                 \
    X(ctoStreamGetFlags, ctoStream_t, unsigned int *)                                              \
    X(ctoStreamGetPriority, ctoStream_t, int *)                                                    \
    X(ctoStreamGetId, ctoStream_t, unsigned long long *)                                           \
    X(ctoStreamGetDevice, ctoStream_t, int *)                                                      \
    X(ctoStreamWaitEvent, ctoStream_t, ctoEvent_t, unsigned int)                                   \
    X(ctoStreamAddCallback, ctoStream_t, ctoStreamCallback_t, void *, unsigned int)                \
    X(ctoLaunchHostFunc, ctoStream_t, ctoHostFn_t, void *)                                         \
    X(ctoEventRecord, ctoEvent_t, ctoStream_t)                                                     \
    X(ctoEventRecordWithFlags, ctoEvent_t, ctoStream_t, unsigned int)                              \
    X(ctoMemcpyToArray, ctoArray_t, size_t, size_t, const void *, size_t, enum ctoMemcpyKind)      \
    X(ctoMemcpyToArrayAsync, ctoArray_t, size_t, size_t, const void *, size_t, enum ctoMemcpyKind, \
      ctoStream_t)                                                                                 \
    X(ctoMemcpyFromArray, void *, ctoArray_const_t, size_t, size_t, size_t, enum ctoMemcpyKind)    \
    X(ctoMemcpy2DToArray, ctoArray_t, size_t, size_t, const void *, size_t, size_t, size_t,        \
      enum ctoMemcpyKind)                                                                          \
    X(ctoMemcpy2DToArrayAsync, ctoArray_t, size_t, size_t, const void *, size_t, size_t, size_t,   \
      enum ctoMemcpyKind, ctoStream_t)                                                             \
    X(ctoMemcpy2DFromArray, void *, size_t, ctoArray_const_t, size_t, size_t, size_t, size_t,      \
      enum ctoMemcpyKind)                                                                          \
    X(ctoMemcpy2DFromArrayAsync, void *, size_t, ctoArray_const_t, size_t, size_t, size_t, size_t, \
      enum ctoMemcpyKind, ctoStream_t)                                                             \
    X(ctoMemcpy2DArrayToArray, ctoArray_t, size_t, size_t, ctoArray_const_t, size_t, size_t,       \
      size_t, size_t, enum ctoMemcpyKind)

#define CTO_PRAGMA(text) _Pragma(#text)
#define CTO_LINK_PER_THREAD(name, ...) CTO_PRAGMA(redefine_extname name name##_perThread)

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
CTO_PER_THREAD_CALLS(CTO_LINK_PER_THREAD)
CTO_LINK_PER_THREAD(ctoPushLaunch, which keeps its stream for later)
#endif

#endif
