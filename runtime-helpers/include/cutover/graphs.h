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

#ifdef __cplusplus
extern "C" {
#endif

ctoError_t ctoStreamBeginCapture(ctoStream_t stream, enum ctoStreamCaptureMode mode);
ctoError_t ctoStreamEndCapture(ctoStream_t stream, ctoGraph_t *graph);
ctoError_t ctoStreamIsCapturing(ctoStream_t stream, enum ctoStreamCaptureStatus *status);

ctoError_t ctoGraphCreate(ctoGraph_t *graph, unsigned int flags);
ctoError_t ctoGraphClone(ctoGraph_t *clone, ctoGraph_t original);
ctoError_t ctoGraphDestroy(ctoGraph_t graph);
ctoError_t ctoGraphGetNodes(ctoGraph_t graph, ctoGraphNode_t *nodes, size_t *count);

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
ctoError_t ctoGraphKernelNodeSetParams(ctoGraphNode_t node,
                                       const struct ctoKernelNodeParams *parameters);

ctoError_t ctoGraphInstantiate(ctoGraphExec_t *exec, ctoGraph_t graph,
                               unsigned long long flags CTO_DEFAULT(0));
ctoError_t ctoGraphInstantiateWithFlags(ctoGraphExec_t *exec, ctoGraph_t graph,
                                        unsigned long long flags CTO_DEFAULT(0));
ctoError_t ctoGraphExecUpdate(ctoGraphExec_t exec, ctoGraph_t graph,
                              ctoGraphExecUpdateResultInfo *info);
ctoError_t ctoGraphExecKernelNodeSetParams(ctoGraphExec_t exec, ctoGraphNode_t node,
                                           const struct ctoKernelNodeParams *parameters);
ctoError_t ctoGraphUpload(ctoGraphExec_t exec, ctoStream_t stream);
ctoError_t ctoGraphLaunch(ctoGraphExec_t exec, ctoStream_t stream);
ctoError_t ctoGraphExecDestroy(ctoGraphExec_t exec);

#ifdef __cplusplus
}

/* The forms of CUDA 10 and 11. */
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
#endif

#endif
