/* Graphs: work that is described once, by capturing a stream or node by node, and launched many
 * times. docs/runtime.md lists what can be captured. */
#ifndef CUTOVER_GRAPHS_H
#define CUTOVER_GRAPHS_H

#include <cutover/runtime_api.h>
#include <cutover/vector_types.h>

typedef struct ctoGraph_st *ctoGraph_t;
typedef struct ctoGraphNode_st *ctoGraphNode_t;
typedef struct ctoGraphExec_st *ctoGraphExec_t;

enum ctoStreamCaptureMode {
    ctoStreamCaptureModeGlobal = 0,
    ctoStreamCaptureModeThreadLocal = 1,
    ctoStreamCaptureModeRelaxed = 2
};

enum ctoStreamCaptureStatus {
    ctoStreamCaptureStatusNone = 0,
    ctoStreamCaptureStatusActive = 1,
    ctoStreamCaptureStatusInvalidated = 2
};

enum ctoStreamUpdateCaptureDependenciesFlags {
    ctoStreamAddCaptureDependencies = 0,
    ctoStreamSetCaptureDependencies = 1
};

enum ctoGraphDependencyType { ctoGraphDependencyTypeDefault = 0 };

/* Only the default edge, which is all zero, is supported. */
typedef struct ctoGraphEdgeData {
    unsigned char from_port, to_port, type, reserved[5];
} ctoGraphEdgeData;

enum ctoGraphNodeType {
    ctoGraphNodeTypeKernel = 0,
    ctoGraphNodeTypeMemcpy = 1,
    ctoGraphNodeTypeMemset = 2,
    ctoGraphNodeTypeHost = 3,
    ctoGraphNodeTypeGraph = 4,
    ctoGraphNodeTypeEmpty = 5,
    ctoGraphNodeTypeWaitEvent = 6,
    ctoGraphNodeTypeEventRecord = 7,
    ctoGraphNodeTypeMemAlloc = 10,
    ctoGraphNodeTypeMemFree = 11
};

enum ctoGraphInstantiateFlags {
    ctoGraphInstantiateFlagAutoFreeOnLaunch = 1,
    ctoGraphInstantiateFlagUseNodePriority = 8
};

enum ctoGraphMemAttributeType {
    ctoGraphMemAttrUsedMemCurrent = 0,
    ctoGraphMemAttrUsedMemHigh = 1,
    ctoGraphMemAttrReservedMemCurrent = 2,
    ctoGraphMemAttrReservedMemHigh = 3
};

enum ctoGraphExecUpdateResult {
    ctoGraphExecUpdateSuccess = 0,
    ctoGraphExecUpdateError = 1,
    ctoGraphExecUpdateErrorTopologyChanged = 2
};

typedef struct ctoGraphExecUpdateResultInfo {
    enum ctoGraphExecUpdateResult result;
    ctoGraphNode_t errorNode, errorFromNode;
} ctoGraphExecUpdateResultInfo;

struct ctoKernelNodeParams {
    void *func;
    dim3 gridDim, blockDim;
    unsigned int sharedMemBytes;
    void **kernelParams;
    void **extra; /* must be null */
};

struct ctoMemsetParams {
    void *dst;
    size_t pitch;
    unsigned int value, elementSize;
    size_t width, height; /* in elements and rows */
};

struct ctoHostNodeParams {
    ctoHostFn_t fn;
    void *userData;
};

struct ctoMemAllocNodeParams {
    struct ctoMemPoolProps poolProps;
    const void *accessDescs; /* for other devices, of which there are none */
    size_t accessDescCount;
    size_t bytesize;
    void *dptr; /* set when the node is added */
};

#ifdef __cplusplus
extern "C" {
#endif

ctoError_t ctoStreamBeginCapture(ctoStream_t stream, enum ctoStreamCaptureMode mode);
ctoError_t ctoStreamBeginCaptureToGraph(ctoStream_t stream, ctoGraph_t graph,
                                        const ctoGraphNode_t *after,
                                        const ctoGraphEdgeData *edgeData, size_t count,
                                        enum ctoStreamCaptureMode mode);
ctoError_t ctoStreamEndCapture(ctoStream_t stream, ctoGraph_t *graph);
ctoError_t ctoStreamIsCapturing(ctoStream_t stream, enum ctoStreamCaptureStatus *status);
ctoError_t ctoStreamGetCaptureInfo(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                   unsigned long long *id CTO_DEFAULT(0));
/* `*after` lasts until the next call that changes the stream's capture. */
ctoError_t ctoStreamGetCaptureInfo_v2(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                      unsigned long long *id CTO_DEFAULT(0),
                                      ctoGraph_t *graph CTO_DEFAULT(0),
                                      const ctoGraphNode_t **after CTO_DEFAULT(0),
                                      size_t *count CTO_DEFAULT(0));
ctoError_t ctoStreamGetCaptureInfo_v3(ctoStream_t stream, enum ctoStreamCaptureStatus *status,
                                      unsigned long long *id, ctoGraph_t *graph,
                                      const ctoGraphNode_t **after,
                                      const ctoGraphEdgeData **edgeData, size_t *count);
ctoError_t ctoStreamUpdateCaptureDependencies(ctoStream_t stream, ctoGraphNode_t *nodes,
                                              const ctoGraphEdgeData *edgeData, size_t count,
                                              unsigned int flags CTO_DEFAULT(0));
ctoError_t ctoThreadExchangeStreamCaptureMode(enum ctoStreamCaptureMode *mode);

ctoError_t ctoGraphCreate(ctoGraph_t *graph, unsigned int flags);
ctoError_t ctoGraphClone(ctoGraph_t *clone, ctoGraph_t original);
ctoError_t ctoGraphDestroy(ctoGraph_t graph);
ctoError_t ctoGraphGetNodes(ctoGraph_t graph, ctoGraphNode_t *nodes, size_t *count);
ctoError_t ctoGraphNodeFindInClone(ctoGraphNode_t *node, ctoGraphNode_t original, ctoGraph_t clone);
ctoError_t ctoGraphGetRootNodes(ctoGraph_t graph, ctoGraphNode_t *nodes, size_t *count);
ctoError_t ctoGraphGetEdges(ctoGraph_t graph, ctoGraphNode_t *from, ctoGraphNode_t *to,
                            ctoGraphEdgeData *edgeData, size_t *count);
ctoError_t ctoGraphNodeGetDependencies(ctoGraphNode_t node, ctoGraphNode_t *nodes,
                                       ctoGraphEdgeData *edgeData, size_t *count);
ctoError_t ctoGraphNodeGetDependentNodes(ctoGraphNode_t node, ctoGraphNode_t *nodes,
                                         ctoGraphEdgeData *edgeData, size_t *count);
ctoError_t ctoGraphAddDependencies(ctoGraph_t graph, const ctoGraphNode_t *from,
                                   const ctoGraphNode_t *to, const ctoGraphEdgeData *edgeData,
                                   size_t count);
ctoError_t ctoGraphRemoveDependencies(ctoGraph_t graph, const ctoGraphNode_t *from,
                                      const ctoGraphNode_t *to, const ctoGraphEdgeData *edgeData,
                                      size_t count);
ctoError_t ctoGraphDestroyNode(ctoGraphNode_t node);

/* Each adds a node that follows the `count` nodes at `after`. */
ctoError_t ctoGraphAddEmptyNode(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                                size_t count);
ctoError_t ctoGraphAddKernelNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                 const ctoGraphNode_t *after, size_t count,
                                 const struct ctoKernelNodeParams *parameters);
ctoError_t ctoGraphAddMemcpyNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                 const ctoGraphNode_t *after, size_t count,
                                 const struct ctoMemcpy3DParms *parameters);
ctoError_t ctoGraphAddMemcpyNode1D(ctoGraphNode_t *node, ctoGraph_t graph,
                                   const ctoGraphNode_t *after, size_t count, void *dst,
                                   const void *src, size_t size, enum ctoMemcpyKind kind);
ctoError_t ctoGraphAddMemsetNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                 const ctoGraphNode_t *after, size_t count,
                                 const struct ctoMemsetParams *parameters);
ctoError_t ctoGraphAddHostNode(ctoGraphNode_t *node, ctoGraph_t graph, const ctoGraphNode_t *after,
                               size_t count, const struct ctoHostNodeParams *parameters);
ctoError_t ctoGraphAddChildGraphNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                     const ctoGraphNode_t *after, size_t count, ctoGraph_t child);
ctoError_t ctoGraphAddEventRecordNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                      const ctoGraphNode_t *after, size_t count, ctoEvent_t event);
ctoError_t ctoGraphAddEventWaitNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                    const ctoGraphNode_t *after, size_t count, ctoEvent_t event);
ctoError_t ctoGraphAddMemAllocNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                   const ctoGraphNode_t *after, size_t count,
                                   struct ctoMemAllocNodeParams *parameters);
ctoError_t ctoGraphAddMemFreeNode(ctoGraphNode_t *node, ctoGraph_t graph,
                                  const ctoGraphNode_t *after, size_t count, void *pointer);

ctoError_t ctoGraphNodeGetType(ctoGraphNode_t node, enum ctoGraphNodeType *type);
ctoError_t ctoGraphKernelNodeGetParams(ctoGraphNode_t node, struct ctoKernelNodeParams *parameters);
ctoError_t ctoGraphMemcpyNodeGetParams(ctoGraphNode_t node, struct ctoMemcpy3DParms *parameters);
ctoError_t ctoGraphMemsetNodeGetParams(ctoGraphNode_t node, struct ctoMemsetParams *parameters);
ctoError_t ctoGraphHostNodeGetParams(ctoGraphNode_t node, struct ctoHostNodeParams *parameters);
ctoError_t ctoGraphEventRecordNodeGetEvent(ctoGraphNode_t node, ctoEvent_t *event);
ctoError_t ctoGraphEventRecordNodeSetEvent(ctoGraphNode_t node, ctoEvent_t event);
ctoError_t ctoGraphEventWaitNodeGetEvent(ctoGraphNode_t node, ctoEvent_t *event);
ctoError_t ctoGraphEventWaitNodeSetEvent(ctoGraphNode_t node, ctoEvent_t event);
ctoError_t ctoGraphKernelNodeSetAttribute(ctoGraphNode_t node, ctoLaunchAttributeID attribute,
                                          const ctoLaunchAttributeValue *value);
ctoError_t ctoGraphKernelNodeSetParams(ctoGraphNode_t node,
                                       const struct ctoKernelNodeParams *parameters);
ctoError_t ctoGraphMemcpyNodeSetParams(ctoGraphNode_t node,
                                       const struct ctoMemcpy3DParms *parameters);
ctoError_t ctoGraphMemsetNodeSetParams(ctoGraphNode_t node,
                                       const struct ctoMemsetParams *parameters);
ctoError_t ctoGraphHostNodeSetParams(ctoGraphNode_t node,
                                     const struct ctoHostNodeParams *parameters);
ctoError_t ctoGraphMemcpyNodeSetParams1D(ctoGraphNode_t node, void *dst, const void *src,
                                         size_t size, enum ctoMemcpyKind kind);

ctoError_t ctoDeviceGetGraphMemAttribute(int device, enum ctoGraphMemAttributeType attribute,
                                         void *value);
ctoError_t ctoDeviceGraphMemTrim(int device);

ctoError_t ctoGraphInstantiate(ctoGraphExec_t *exec, ctoGraph_t graph,
                               unsigned long long flags CTO_DEFAULT(0));
ctoError_t ctoGraphInstantiateWithFlags(ctoGraphExec_t *exec, ctoGraph_t graph,
                                        unsigned long long flags CTO_DEFAULT(0));
ctoError_t ctoGraphExecUpdate(ctoGraphExec_t exec, ctoGraph_t graph,
                              ctoGraphExecUpdateResultInfo *info);
ctoError_t ctoGraphExecKernelNodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,
                                           const struct ctoKernelNodeParams *parameters);
ctoError_t ctoGraphExecMemcpyNodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,
                                           const struct ctoMemcpy3DParms *parameters);
ctoError_t ctoGraphExecMemsetNodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,
                                           const struct ctoMemsetParams *parameters);
ctoError_t ctoGraphExecHostNodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,
                                         const struct ctoHostNodeParams *parameters);
ctoError_t ctoGraphExecMemcpyNodeSetParams1D(ctoGraphExec_t exec, ctoGraphNode_t node, void *dst,
                                             const void *src, size_t size, enum ctoMemcpyKind kind);
ctoError_t ctoGraphExecEventRecordNodeSetEvent(ctoGraphExec_t exec, ctoGraphNode_t node,
                                               ctoEvent_t event);
ctoError_t ctoGraphExecEventWaitNodeSetEvent(ctoGraphExec_t exec, ctoGraphNode_t node,
                                             ctoEvent_t event);
ctoError_t ctoGraphUpload(ctoGraphExec_t exec, ctoStream_t stream);
ctoError_t ctoGraphLaunch(ctoGraphExec_t exec, ctoStream_t stream);
ctoError_t ctoGraphExecDestroy(ctoGraphExec_t exec);

#ifdef __cplusplus
}

/* These are static, since the call that they make may be linked to its per-thread entry point. */
static inline ctoError_t ctoStreamGetCaptureInfo(ctoStream_t stream,
                                                 enum ctoStreamCaptureStatus *status,
                                                 unsigned long long *id, ctoGraph_t *graph,
                                                 const ctoGraphNode_t **after,
                                                 const ctoGraphEdgeData **edgeData, size_t *count) {
    return ctoStreamGetCaptureInfo_v3(stream, status, id, graph, after, edgeData, count);
}

static inline ctoError_t ctoStreamGetCaptureInfo(ctoStream_t stream,
                                                 enum ctoStreamCaptureStatus *status,
                                                 unsigned long long *id, ctoGraph_t *graph,
                                                 const ctoGraphNode_t **after = 0,
                                                 size_t *count = 0) {
    return ctoStreamGetCaptureInfo_v2(stream, status, id, graph, after, count);
}

/* The forms of CUDA 10 to 12. */
static inline ctoError_t ctoStreamUpdateCaptureDependencies(ctoStream_t stream,
                                                            ctoGraphNode_t *nodes, size_t count,
                                                            unsigned int flags = 0) {
    return ctoStreamUpdateCaptureDependencies(stream, nodes, 0, count, flags);
}

inline ctoError_t ctoGraphGetEdges(ctoGraph_t graph, ctoGraphNode_t *from, ctoGraphNode_t *to,
                                   size_t *count) {
    return ctoGraphGetEdges(graph, from, to, 0, count);
}

inline ctoError_t ctoGraphNodeGetDependencies(ctoGraphNode_t node, ctoGraphNode_t *nodes,
                                              size_t *count) {
    return ctoGraphNodeGetDependencies(node, nodes, 0, count);
}

inline ctoError_t ctoGraphNodeGetDependentNodes(ctoGraphNode_t node, ctoGraphNode_t *nodes,
                                                size_t *count) {
    return ctoGraphNodeGetDependentNodes(node, nodes, 0, count);
}

inline ctoError_t ctoGraphRemoveDependencies(ctoGraph_t graph, const ctoGraphNode_t *from,
                                             const ctoGraphNode_t *to, size_t count) {
    return ctoGraphRemoveDependencies(graph, from, to, 0, count);
}

inline ctoError_t ctoGraphAddDependencies(ctoGraph_t graph, const ctoGraphNode_t *from,
                                          const ctoGraphNode_t *to, size_t count) {
    return ctoGraphAddDependencies(graph, from, to, 0, count);
}

inline ctoError_t ctoGraphInstantiate(ctoGraphExec_t *exec, ctoGraph_t graph,
                                      ctoGraphNode_t *errorNode, char *log, size_t logSize) {
    if (errorNode)
        *errorNode = 0;
    if (log && logSize > 0)
        log[0] = '\0';
    return ctoGraphInstantiate(exec, graph, 0);
}

inline ctoError_t ctoGraphExecUpdate(ctoGraphExec_t exec, ctoGraph_t graph,
                                     ctoGraphNode_t *errorNode,
                                     enum ctoGraphExecUpdateResult *result) {
    ctoGraphExecUpdateResultInfo info = {ctoGraphExecUpdateError, 0, 0};
    ctoError_t status = ctoGraphExecUpdate(exec, graph, &info);
    if (errorNode)
        *errorNode = info.errorNode;
    if (result)
        *result = info.result;
    return status;
}
#else
#define CTO_EIGHTH_ARGUMENT(a, b, c, d, e, f, g, eighth, ...) eighth
#define ctoStreamGetCaptureInfo(...)                                                               \
    CTO_EIGHTH_ARGUMENT(__VA_ARGS__, ctoStreamGetCaptureInfo_v3, ctoStreamGetCaptureInfo_v2, 0, 0, \
                        ctoStreamGetCaptureInfo, 0)(__VA_ARGS__)
#endif

#endif
