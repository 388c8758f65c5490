# Kernels and device variables, as host code sees them.
- Version: 1

- Rule: kernel-functions
  Kind: API
  In: cuda*
  Out: cto*
  Names: [LaunchKernel, LaunchKernelEx, LaunchKernelExC, LaunchCooperativeKernel, FuncGetAttributes,
          FuncSetAttribute, FuncSetCacheConfig, FuncSetSharedMemConfig,
          OccupancyMaxActiveBlocksPerMultiprocessor,
          OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, OccupancyAvailableDynamicSMemPerBlock,
          OccupancyMaxPotentialBlockSize, OccupancyMaxPotentialBlockSizeVariableSMem,
          StreamSetAttribute, StreamGetAttribute, StreamCopyAttributes]
  Notes:
    LaunchKernelEx: Refuses clusters of more than one block.
    LaunchCooperativeKernel: On NVIDIA and on CPUs. Under OpenCL a CPU holds one block for each core.
    FuncGetAttributes: numRegs is always 32, since OpenCL does not tell it.
    StreamSetAttribute: Kept, and without effect.
    FuncSetCacheConfig: Checked, and without effect.
    FuncSetSharedMemConfig: Checked, and without effect.
    OccupancyMaxActiveBlocksPerMultiprocessor: Counts threads and shared memory, but not registers.

- Rule: symbol-functions
  Kind: API
  In: cuda*
  Out: cto*
  Names: [GetSymbolAddress, GetSymbolSize, MemcpyToSymbol, MemcpyFromSymbol, MemcpyToSymbolAsync,
          MemcpyFromSymbolAsync]

- Rule: kernel-types
  Kind: Type
  In: cuda*
  Out: cto*
  Names: [FuncAttribute, FuncAttributes, SharedCarveout, LaunchAttribute, LaunchAttributeID,
          LaunchAttributeValue, LaunchConfig_t, AccessProperty, AccessPolicyWindow,
          SynchronizationPolicy]

- Rule: kernel-enumerators
  Kind: Enum
  In: cuda*
  Out: cto*
  Names: [FuncAttributeMaxDynamicSharedMemorySize, FuncAttributePreferredSharedMemoryCarveout,
          SharedmemCarveoutDefault, SharedmemCarveoutMaxL1, SharedmemCarveoutMaxShared,
          LaunchAttributeIgnore, LaunchAttributeCooperative, LaunchAttributeClusterDimension,
          LaunchAttributeProgrammaticStreamSerialization, LaunchAttributePriority,
          LaunchAttributeAccessPolicyWindow, LaunchAttributeSynchronizationPolicy,
          LaunchAttributePreferredSharedMemoryCarveout, AccessPropertyNormal,
          AccessPropertyStreaming, AccessPropertyPersisting, SyncPolicyAuto, SyncPolicySpin,
          SyncPolicyYield, SyncPolicyBlockingSync]

# The attributes of streams and of kernel nodes are other names for those of launches.
- Rule: attribute-id-names
  Kind: Type
  Out: ctoLaunchAttributeID
  Names: [cudaStreamAttrID, cudaKernelNodeAttrID]

- Rule: attribute-value-names
  Kind: Type
  Out: ctoLaunchAttributeValue
  Names: [cudaStreamAttrValue, cudaKernelNodeAttrValue]

- Rule: stream-attributes
  Kind: Enum
  In: cudaStreamAttribute*
  Out: ctoLaunchAttribute*
  Names: [AccessPolicyWindow, SynchronizationPolicy, Priority]

- Rule: kernel-node-attributes
  Kind: Enum
  In: cudaKernelNodeAttribute*
  Out: ctoLaunchAttribute*
  Names: [AccessPolicyWindow, Cooperative, Priority, PreferredSharedMemoryCarveout]

- Rule: occupancy-flags
  Kind: Macro
  In: cudaOccupancy*
  Out: ctoOccupancy*
  Names: [Default, DisableCachingOverride]

- Rule: kernel-stubs
  Kind: Extension
  In: [ctoFindBlockSize, ctoKernelHeader, ctoModule, "ctoRegister*", ctoPushLaunch, ctoRunKernel,
       "ctoType*", "ctoVariable*"]
