# The CUDA runtime API of versions 10 to 13. Launches and symbols are in kernels.yaml.
- Version: 1

- Rule: runtime-header
  Kind: Header
  In: cuda_runtime.h
  Out: cutover/api.h
  Note: In a .cu file it is cutover/runtime.h, which adds what nvcc gives unasked.

- Rule: runtime-parts
  Kind: Header
  Out: cutover/api.h
  Names: [cuda_runtime_api.h, builtin_types.h]

- Rule: runtime-types-header
  Kind: Header
  Out: cutover/runtime_types.h
  Names: [driver_types.h, driver_functions.h]

- Rule: library-types-header
  Kind: Header
  In: library_types.h
  Out: cutover/library_types.h

- Rule: runtime-guard
  Kind: Macro
  In: __CUDA_RUNTIME_H__
  Out: CUTOVER_API_H

- Rule: runtime-api-guard
  Kind: Macro
  In: __CUDA_RUNTIME_API_H__
  Out: CUTOVER_RUNTIME_API_H

- Rule: runtime-types-guard
  Kind: Macro
  In: __DRIVER_TYPES_H__
  Out: CUTOVER_RUNTIME_TYPES_H

- Rule: library-types-guard
  Kind: Macro
  In: __LIBRARY_TYPES_H__
  Out: CUTOVER_LIBRARY_TYPES_H

- Rule: runtime-macros
  Kind: Macro
  In: CUDART_*
  Out: CTORT_*
  Names: [VERSION, CB]

- Rule: runtime-functions
  Kind: API
  In: cuda*
  Out: cto*
  Names: [GetLastError, PeekAtLastError, GetErrorName, GetErrorString, DriverGetVersion,
          RuntimeGetVersion, GetDeviceCount, GetDevice, SetDevice, InitDevice, ChooseDevice,
          GetDeviceProperties, DeviceGetAttribute, DeviceGetPCIBusId, GetDeviceFlags,
          SetDeviceFlags, DeviceGetLimit, DeviceSetLimit, DeviceGetCacheConfig,
          DeviceSetCacheConfig, DeviceGetSharedMemConfig, DeviceSetSharedMemConfig,
          DeviceCanAccessPeer, DeviceEnablePeerAccess, DeviceDisablePeerAccess, DeviceSynchronize,
          DeviceReset, ThreadSynchronize, ThreadExit, ThreadGetLimit, ThreadSetLimit,
          ThreadGetCacheConfig, ThreadSetCacheConfig, Malloc, MallocPitch, Malloc3D, Free,
          MemGetInfo, PointerGetAttributes, MallocHost, HostAlloc, FreeHost, HostRegister,
          HostUnregister, HostGetDevicePointer, HostGetFlags, MallocManaged, MemAdvise,
          MemAdvise_v2, MemPrefetchAsync, MemPrefetchAsync_v2, StreamAttachMemAsync, MallocAsync,
          MallocFromPoolAsync, FreeAsync, DeviceGetDefaultMemPool, DeviceGetMemPool,
          MemPoolGetAttribute, MemPoolSetAttribute, MemPoolTrimTo, Memcpy, MemcpyAsync, Memcpy2D,
          Memcpy2DAsync, Memcpy3D, Memcpy3DAsync, MemcpyPeer, MemcpyPeerAsync, Memset, MemsetAsync,
          Memset2D, Memset2DAsync, Memset3D, Memset3DAsync, StreamCreate, StreamCreateWithFlags,
          StreamCreateWithPriority, StreamDestroy, StreamSynchronize, StreamQuery, StreamGetFlags,
          StreamGetPriority, StreamGetDevice, DeviceGetStreamPriorityRange, StreamWaitEvent,
          StreamAddCallback, LaunchHostFunc, EventCreate, EventCreateWithFlags, EventDestroy,
          EventRecord, EventRecordWithFlags, EventQuery, EventSynchronize, EventElapsedTime,
          SetValidDevices, DeviceGetByPCIBusId, DeviceGetP2PAttribute, CtxResetPersistingL2Cache,
          DeviceSetMemPool, MemPoolCreate, MemPoolDestroy, Memcpy3DPeer, Memcpy3DPeerAsync,
          StreamGetId]
  Notes:
    GetDeviceCount: The devices of one OpenCL platform, as CUTOVER_DEVICE and CUDA_VISIBLE_DEVICES choose them.
    DeviceCanAccessPeer: Only CPU devices can. Copies between devices work without it.
    GetErrorName: Gives CUDA's names, so that a program's output stays the same.
    MallocManaged: On a GPU this is host memory, which kernels reach across the bus.
    HostRegister: Kernels can use registered memory only on a CPU device.
    MemGetInfo: Counts only what this process has allocated.
    StreamCreateWithPriority: All streams have priority 0.

- Rule: runtime-constructors
  Kind: API
  In: make_cuda*
  Out: make_cto*
  Names: [Extent, Pos, PitchedPtr]

- Rule: runtime-types
  Kind: Type
  In: cuda*
  Out: cto*
  Names: [Error, Error_t, UUID_t, ComputeMode, DeviceProp, DeviceAttr, Stream_t, Event_t, MemPool_t,
          HostFn_t, StreamCallback_t, MemcpyKind, MemoryType, MemoryAdvise, MemLocationType,
          MemPoolAttr, Limit, FuncCache, SharedMemConfig, MemLocation, PointerAttributes, Extent,
          Pos, PitchedPtr, Array, Array_t, Array_const_t, Memcpy3DParms, DataType_t, DataType,
          EmulationStrategy_t, EmulationStrategy, EmulationMantissaControl_t,
          EmulationMantissaControl, EmulationSpecialValuesSupport_t, EmulationSpecialValuesSupport,
          MemAllocationType, MemAllocationHandleType, MemPoolProps, DeviceP2PAttr, Memcpy3DPeerParms]

- Rule: runtime-flags
  Kind: Macro
  In: cuda*
  Out: cto*
  Names: [StreamLegacy, StreamPerThread, StreamDefault, StreamNonBlocking, EventDefault,
          EventBlockingSync, EventDisableTiming, EventInterprocess, EventRecordDefault,
          EventWaitDefault, HostAllocDefault, HostAllocPortable, HostAllocMapped,
          HostAllocWriteCombined, HostRegisterDefault, HostRegisterPortable, HostRegisterMapped,
          HostRegisterIoMemory, HostRegisterReadOnly, MemAttachGlobal, MemAttachHost,
          MemAttachSingle, DeviceScheduleAuto, DeviceScheduleSpin, DeviceScheduleYield,
          DeviceScheduleBlockingSync, DeviceBlockingSync, DeviceScheduleMask, DeviceMapHost,
          DeviceLmemResizeToMax, DeviceMask, PeerAccessDefault, CpuDeviceId, InvalidDeviceId,
          EventRecordExternal, EventWaitExternal]

- Rule: runtime-enumerators
  Kind: Enum
  In: cuda*
  Out: cto*
  Names: [Success, MemcpyHostToHost, MemcpyHostToDevice, MemcpyDeviceToHost, MemcpyDeviceToDevice,
          MemcpyDefault, MemoryTypeUnregistered, MemoryTypeHost, MemoryTypeDevice,
          MemoryTypeManaged, MemAdviseSetReadMostly, MemAdviseUnsetReadMostly,
          MemAdviseSetPreferredLocation, MemAdviseUnsetPreferredLocation, MemAdviseSetAccessedBy,
          MemAdviseUnsetAccessedBy, MemLocationTypeInvalid, MemLocationTypeNone,
          MemLocationTypeDevice, MemLocationTypeHost, MemLocationTypeHostNuma,
          MemLocationTypeHostNumaCurrent, MemPoolReuseFollowEventDependencies,
          MemPoolReuseAllowOpportunistic, MemPoolReuseAllowInternalDependencies,
          MemPoolAttrReleaseThreshold, LimitStackSize, LimitPrintfFifoSize, LimitMallocHeapSize,
          LimitDevRuntimeSyncDepth, LimitDevRuntimePendingLaunchCount, LimitMaxL2FetchGranularity,
          LimitPersistingL2CacheSize, FuncCachePreferNone, FuncCachePreferShared, FuncCachePreferL1,
          FuncCachePreferEqual, SharedMemBankSizeDefault, SharedMemBankSizeFourByte,
          SharedMemBankSizeEightByte, ComputeModeDefault, ComputeModeExclusive,
          ComputeModeProhibited, ComputeModeExclusiveProcess, MemAllocationTypeInvalid,
          MemAllocationTypePinned, MemHandleTypeNone, DevP2PAttrPerformanceRank,
          DevP2PAttrAccessSupported, DevP2PAttrNativeAtomicSupported,
          DevP2PAttrCudaArrayAccessSupported]

- Rule: device-attributes
  Kind: Enum
  In: cudaDevAttr*
  Out: ctoDevAttr*
  Names: [MaxThreadsPerBlock, MaxBlockDimX, MaxBlockDimY, MaxBlockDimZ, MaxGridDimX, MaxGridDimY,
          MaxGridDimZ, MaxSharedMemoryPerBlock, TotalConstantMemory, WarpSize, MaxPitch,
          MaxRegistersPerBlock, ClockRate, TextureAlignment, GpuOverlap, MultiProcessorCount,
          KernelExecTimeout, Integrated, CanMapHostMemory, ComputeMode, MaxTexture1DWidth,
          MaxTexture2DWidth, MaxTexture2DHeight, MaxTexture3DWidth, MaxTexture3DHeight,
          MaxTexture3DDepth, MaxTexture2DLayeredWidth, MaxTexture2DLayeredHeight,
          MaxTexture2DLayeredLayers, SurfaceAlignment, ConcurrentKernels, EccEnabled, PciBusId,
          PciDeviceId, TccDriver, MemoryClockRate, GlobalMemoryBusWidth, L2CacheSize,
          MaxThreadsPerMultiProcessor, AsyncEngineCount, UnifiedAddressing,
          MaxTexture1DLayeredWidth, MaxTexture1DLayeredLayers, PciDomainId, TexturePitchAlignment,
          MaxTexture1DLinearWidth, MaxTexture2DLinearWidth, MaxTexture2DLinearHeight,
          MaxTexture2DLinearPitch, ComputeCapabilityMajor, ComputeCapabilityMinor,
          StreamPrioritiesSupported, GlobalL1CacheSupported, LocalL1CacheSupported,
          MaxSharedMemoryPerMultiprocessor, MaxRegistersPerMultiprocessor, ManagedMemory,
          IsMultiGpuBoard, MultiGpuBoardGroupID, HostNativeAtomicSupported,
          SingleToDoublePrecisionPerfRatio, PageableMemoryAccess, ConcurrentManagedAccess,
          ComputePreemptionSupported, CanUseHostPointerForRegisteredMem, CooperativeLaunch,
          CooperativeMultiDeviceLaunch, MaxSharedMemoryPerBlockOptin, HostRegisterSupported,
          PageableMemoryAccessUsesHostPageTables, DirectManagedMemAccessFromHost,
          MaxBlocksPerMultiprocessor, MaxPersistingL2CacheSize, MaxAccessPolicyWindowSize,
          ReservedSharedMemoryPerBlock, HostRegisterReadOnlySupported, MemoryPoolsSupported,
          MemoryPoolSupportedHandleTypes, ClusterLaunch, IpcEventSupport]

- Rule: runtime-errors
  Kind: Enum
  In: cudaError*
  Out: ctoError*
  Names: [InvalidValue, MemoryAllocation, InitializationError, CudartUnloading, ProfilerDisabled,
          ProfilerNotInitialized, ProfilerAlreadyStarted, ProfilerAlreadyStopped,
          InvalidConfiguration, InvalidPitchValue, InvalidSymbol, InvalidHostPointer,
          InvalidDevicePointer, InvalidTexture, InvalidTextureBinding, InvalidChannelDescriptor,
          InvalidMemcpyDirection, AddressOfConstant, TextureFetchFailed, TextureNotBound,
          SynchronizationError, InvalidFilterSetting, InvalidNormSetting, MixedDeviceExecution,
          NotYetImplemented, MemoryValueTooLarge, StubLibrary, InsufficientDriver, InvalidSurface,
          DuplicateVariableName, DuplicateTextureName, DuplicateSurfaceName, DevicesUnavailable,
          IncompatibleDriverContext, MissingConfiguration, PriorLaunchFailure,
          LaunchMaxDepthExceeded, LaunchFileScopedTex, LaunchFileScopedSurf, SyncDepthExceeded,
          LaunchPendingCountExceeded, InvalidDeviceFunction, NoDevice, InvalidDevice,
          StartupFailure, InvalidKernelImage, DeviceUninitialized, MapBufferObjectFailed,
          UnmapBufferObjectFailed, ArrayIsMapped, AlreadyMapped, NoKernelImageForDevice,
          AlreadyAcquired, NotMapped, NotMappedAsArray, NotMappedAsPointer, ECCUncorrectable,
          UnsupportedLimit, DeviceAlreadyInUse, PeerAccessUnsupported, InvalidPtx,
          InvalidGraphicsContext, JitCompilerNotFound, UnsupportedPtxVersion,
          JitCompilationDisabled, InvalidSource, FileNotFound, SharedObjectSymbolNotFound,
          SharedObjectInitFailed, OperatingSystem, InvalidResourceHandle, IllegalState,
          SymbolNotFound, NotReady, IllegalAddress, LaunchOutOfResources, LaunchTimeout,
          LaunchIncompatibleTexturing, PeerAccessAlreadyEnabled, PeerAccessNotEnabled,
          SetOnActiveProcess, ContextIsDestroyed, Assert, TooManyPeers, HostMemoryAlreadyRegistered,
          HostMemoryNotRegistered, HardwareStackError, IllegalInstruction, MisalignedAddress,
          InvalidAddressSpace, InvalidPc, LaunchFailure, CooperativeLaunchTooLarge, NotPermitted,
          NotSupported, SystemNotReady, SystemDriverMismatch, CompatNotSupportedOnDevice,
          StreamCaptureUnsupported, StreamCaptureInvalidated, StreamCaptureMerge,
          StreamCaptureUnmatched, StreamCaptureUnjoined, StreamCaptureIsolation,
          StreamCaptureImplicit, CapturedEvent, StreamCaptureWrongThread, Timeout,
          GraphExecUpdateFailure, ExternalDevice, InvalidClusterSize, Unknown, ApiFailureBase]

- Rule: library-enumerators
  Kind: Enum
  In: CUDA_*
  Out: CTO_*
  Names: [R_32F, R_64F, R_16F, R_8I, C_32F, C_64F, C_16F, C_8I, R_8U, C_8U, R_32I, C_32I, R_32U,
          C_32U, R_16BF, C_16BF, R_4I, C_4I, R_4U, C_4U, R_16I, C_16I, R_16U, C_16U, R_64I, C_64I,
          R_64U, C_64U, R_8F_E4M3, R_8F_UE4M3, R_8F_E5M2, R_8F_UE8M0, R_6F_E2M3, R_6F_E3M2,
          R_4F_E2M1, EMULATION_STRATEGY_DEFAULT, EMULATION_STRATEGY_PERFORMANT,
          EMULATION_STRATEGY_EAGER, EMULATION_MANTISSA_CONTROL_DYNAMIC,
          EMULATION_MANTISSA_CONTROL_FIXED, EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT,
          EMULATION_SPECIAL_VALUES_SUPPORT_NONE, EMULATION_SPECIAL_VALUES_SUPPORT_INFINITY,
          EMULATION_SPECIAL_VALUES_SUPPORT_NAN]
  Warnings:
    R_4F_E2M1: Matrices of fp4 are not supported; a BLAS call with one returns NOT_SUPPORTED.
    R_6F_E2M3: Matrices of fp6 are not supported; a BLAS call with one returns NOT_SUPPORTED.
    R_6F_E3M2: Matrices of fp6 are not supported; a BLAS call with one returns NOT_SUPPORTED.

# Headers declare these structures themselves, to name a handle without including CUDA's headers.
- Rule: stream-structure
  Kind: Type
  In: CUstream_st
  Out: ctoStream_st

- Rule: event-structure
  Kind: Type
  In: CUevent_st
  Out: ctoEvent_st

- Rule: pool-structure
  Kind: Type
  In: CUmemPoolHandle_st
  Out: ctoMemPool_st

# All of these are empty, as CUDART_CB is.
- Rule: calling-conventions
  Kind: Macro
  Out: CTORT_CB
  Names: [CUDARTAPI, CUDARTAPI_CDECL, CUBLASWINAPI]
