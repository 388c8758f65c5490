# Kernels and device variables, as host code sees them.
- Version: 1

- Rule: kernel-functions
  Kind: API
  In: cuda*
  Out: cto*
  Names: [LaunchKernel, LaunchKernelEx, LaunchKernelExC,
          LaunchCooperativeKernel, FuncGetAttributes, FuncSetAttribute, FuncSetCacheConfig,
          FuncSetSharedMemConfig, OccupancyMaxActiveBlocksPerMultiprocessor,
          OccupancyMaxActiveBlocksPerMultiprocessorWithFlags, OccupancyAvailableDynamicSMemPerBlock,
          OccupancyMaxPotentialBlockSize, OccupancyMaxPotentialBlockSizeVariableSMem]
  Notes:
    LaunchKernelEx: Refuses clusters of more than one block.
    LaunchCooperativeKernel: An ordinary launch. A kernel with a grid-wide barrier is not migrated.
    FuncGetAttributes: numRegs is always 32, since OpenCL does not tell it.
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
          LaunchAttributeValue, LaunchConfig_t]

- Rule: kernel-enumerators
  Kind: Enum
  In: cuda*
  Out: cto*
  Names: [FuncAttributeMaxDynamicSharedMemorySize, FuncAttributePreferredSharedMemoryCarveout,
          SharedmemCarveoutDefault, SharedmemCarveoutMaxL1, SharedmemCarveoutMaxShared,
          LaunchAttributeIgnore, LaunchAttributeCooperative, LaunchAttributeClusterDimension,
          LaunchAttributeProgrammaticStreamSerialization, LaunchAttributePriority]

- Rule: occupancy-flags
  Kind: Macro
  In: cudaOccupancy*
  Out: ctoOccupancy*
  Names: [Default, DisableCachingOverride]

- Rule: kernel-stubs
  Kind: Extension
  In: [ctoFindBlockSize, ctoModule, ctoRegisterKernel, ctoRegisterVariable, ctoPushLaunch, ctoRunKernel,
       "ctoVariable*"]
