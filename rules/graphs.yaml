# Stream capture and graphs.
- Version: 1

- Rule: graph-functions
  Kind: API
  In: cuda*
  Out: cto*
  Names: [StreamBeginCapture, StreamEndCapture, StreamIsCapturing, GraphCreate, GraphClone,
          GraphDestroy, GraphGetNodes, GraphAddEmptyNode, GraphAddKernelNode, GraphAddMemcpyNode,
          GraphAddMemcpyNode1D, GraphAddMemsetNode, GraphAddHostNode, GraphKernelNodeSetParams,
          GraphInstantiate, GraphInstantiateWithFlags, GraphExecUpdate,
          GraphExecKernelNodeSetParams, GraphUpload, GraphLaunch, GraphExecDestroy,
          StreamGetCaptureInfo, ThreadExchangeStreamCaptureMode, GraphNodeFindInClone,
          GraphAddDependencies, GraphAddChildGraphNode, GraphAddEventRecordNode,
          GraphAddEventWaitNode, GraphAddMemAllocNode, GraphAddMemFreeNode, GraphNodeGetType,
          GraphKernelNodeGetParams, GraphKernelNodeSetAttribute, GraphMemcpyNodeSetParams,
          GraphMemcpyNodeSetParams1D, GraphMemsetNodeSetParams, GraphHostNodeSetParams,
          GraphExecMemcpyNodeSetParams, GraphExecMemcpyNodeSetParams1D,
          GraphExecMemsetNodeSetParams, GraphExecHostNodeSetParams, DeviceGetGraphMemAttribute,
          DeviceGraphMemTrim, StreamBeginCaptureToGraph, StreamGetCaptureInfo_v2,
          StreamGetCaptureInfo_v3, StreamUpdateCaptureDependencies, GraphGetRootNodes,
          GraphGetEdges, GraphNodeGetDependencies, GraphNodeGetDependentNodes,
          GraphRemoveDependencies, GraphDestroyNode, GraphMemcpyNodeGetParams,
          GraphMemsetNodeGetParams, GraphHostNodeGetParams, GraphEventRecordNodeGetEvent,
          GraphEventRecordNodeSetEvent, GraphEventWaitNodeGetEvent, GraphEventWaitNodeSetEvent,
          GraphExecEventRecordNodeSetEvent, GraphExecEventWaitNodeSetEvent]
  Notes:
    GraphLaunch: Queues the nodes one after another, at the cost of the separate calls.
    GraphAddMemAllocNode: The memory is allocated with the node, and shared with no other node.

- Rule: graph-types
  Kind: Type
  In: cuda*
  Out: cto*
  Names: [Graph_t, GraphNode_t, GraphExec_t, StreamCaptureMode, StreamCaptureStatus,
          GraphExecUpdateResult, GraphExecUpdateResultInfo, KernelNodeParams, MemsetParams,
          HostNodeParams, GraphNodeType, GraphInstantiateFlags, GraphMemAttributeType,
          MemAllocNodeParams, StreamUpdateCaptureDependenciesFlags, GraphDependencyType,
          GraphEdgeData]

- Rule: graph-enumerators
  Kind: Enum
  In: cuda*
  Out: cto*
  Names: [StreamCaptureModeGlobal, StreamCaptureModeThreadLocal, StreamCaptureModeRelaxed,
          StreamCaptureStatusNone, StreamCaptureStatusActive, StreamCaptureStatusInvalidated,
          GraphExecUpdateSuccess, GraphExecUpdateError, GraphExecUpdateErrorTopologyChanged,
          GraphNodeTypeKernel, GraphNodeTypeMemcpy, GraphNodeTypeMemset, GraphNodeTypeHost,
          GraphNodeTypeGraph, GraphNodeTypeEmpty, GraphNodeTypeWaitEvent, GraphNodeTypeEventRecord,
          GraphNodeTypeMemAlloc, GraphNodeTypeMemFree, GraphInstantiateFlagAutoFreeOnLaunch,
          GraphInstantiateFlagUseNodePriority, GraphMemAttrUsedMemCurrent, GraphMemAttrUsedMemHigh,
          GraphMemAttrReservedMemCurrent, GraphMemAttrReservedMemHigh,
          StreamAddCaptureDependencies, StreamSetCaptureDependencies, GraphDependencyTypeDefault]

- Rule: graph-structure
  Kind: Type
  In: CUgraph_st
  Out: ctoGraph_st

- Rule: graph-node-structure
  Kind: Type
  In: CUgraphNode_st
  Out: ctoGraphNode_st

- Rule: graph-exec-structure
  Kind: Type
  In: CUgraphExec_st
  Out: ctoGraphExec_st
