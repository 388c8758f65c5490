/* What a program can ask about its device. Names and values are those of CUDA 10 to 13 together,
 * so the fields that CUDA 13 removed are still here. */
#ifndef CUTOVER_DEVICE_PROPERTIES_H
#define CUTOVER_DEVICE_PROPERTIES_H

#include <stddef.h>

typedef struct ctoUUID_t {
    char bytes[16];
} ctoUUID_t;

enum ctoComputeMode {
    ctoComputeModeDefault = 0,
    ctoComputeModeExclusive = 1,
    ctoComputeModeProhibited = 2,
    ctoComputeModeExclusiveProcess = 3
};

struct ctoDeviceProp {
    char name[256];
    ctoUUID_t uuid;
    int major, minor;
    int pciBusID, pciDeviceID, pciDomainID;

    /* Execution. Clock rates are in kHz. */
    int multiProcessorCount, clockRate, warpSize;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
    int maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor;
    int regsPerBlock, regsPerMultiprocessor;
    int singleToDoublePrecisionPerfRatio;
    int computeMode, asyncEngineCount;

    /* Memory, in bytes. */
    size_t totalGlobalMem, totalConstMem, memPitch;
    size_t sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t reservedSharedMemPerBlock;
    int memoryClockRate, memoryBusWidth;
    int l2CacheSize, persistingL2CacheMaxSize, accessPolicyMaxWindowSize;

    /* Textures and surfaces. A limit of 0 marks a kind that does not exist here. */
    size_t textureAlignment, texturePitchAlignment, surfaceAlignment;
    int maxTexture1D, maxTexture1DLinear, maxTexture1DMipmap, maxTexture1DLayered[2];
    int maxTexture2D[2], maxTexture2DLinear[3], maxTexture2DMipmap[2], maxTexture2DLayered[3];
    int maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3];
    int maxTextureCubemap, maxTextureCubemapLayered[2];
    int maxSurface1D, maxSurface1DLayered[2], maxSurface2D[2], maxSurface2DLayered[3];
    int maxSurface3D[3], maxSurfaceCubemap, maxSurfaceCubemapLayered[2];

    /* Capabilities: each is 0 or 1. */
    int integrated, tccDriver, ECCEnabled, kernelExecTimeoutEnabled;
    int deviceOverlap, concurrentKernels, streamPrioritiesSupported, computePreemptionSupported;
    int cooperativeLaunch, cooperativeMultiDeviceLaunch, clusterLaunch;
    int globalL1CacheSupported, localL1CacheSupported;
    int unifiedAddressing, unifiedFunctionPointers, canMapHostMemory, hostNativeAtomicSupported;
    int managedMemory, concurrentManagedAccess, directManagedMemAccessFromHost;
    int pageableMemoryAccess, pageableMemoryAccessUsesHostPageTables;
    int hostRegisterSupported, hostRegisterReadOnlySupported, canUseHostPointerForRegisteredMem;
    int memoryPoolsSupported, ipcEventSupported, gpuDirectRDMASupported;
    int isMultiGpuBoard, multiGpuBoardGroupID;
    unsigned int memoryPoolSupportedHandleTypes;
};
typedef struct ctoDeviceProp ctoDeviceProp;

enum ctoDeviceAttr {
    ctoDevAttrMaxThreadsPerBlock = 1,
    ctoDevAttrMaxBlockDimX = 2,
    ctoDevAttrMaxBlockDimY = 3,
    ctoDevAttrMaxBlockDimZ = 4,
    ctoDevAttrMaxGridDimX = 5,
    ctoDevAttrMaxGridDimY = 6,
    ctoDevAttrMaxGridDimZ = 7,
    ctoDevAttrMaxSharedMemoryPerBlock = 8,
    ctoDevAttrTotalConstantMemory = 9,
    ctoDevAttrWarpSize = 10,
    ctoDevAttrMaxPitch = 11,
    ctoDevAttrMaxRegistersPerBlock = 12,
    ctoDevAttrClockRate = 13,
    ctoDevAttrTextureAlignment = 14,
    ctoDevAttrGpuOverlap = 15,
    ctoDevAttrMultiProcessorCount = 16,
    ctoDevAttrKernelExecTimeout = 17,
    ctoDevAttrIntegrated = 18,
    ctoDevAttrCanMapHostMemory = 19,
    ctoDevAttrComputeMode = 20,
    ctoDevAttrMaxTexture1DWidth = 21,
    ctoDevAttrMaxTexture2DWidth = 22,
    ctoDevAttrMaxTexture2DHeight = 23,
    ctoDevAttrMaxTexture3DWidth = 24,
    ctoDevAttrMaxTexture3DHeight = 25,
    ctoDevAttrMaxTexture3DDepth = 26,
    ctoDevAttrMaxTexture2DLayeredWidth = 27,
    ctoDevAttrMaxTexture2DLayeredHeight = 28,
    ctoDevAttrMaxTexture2DLayeredLayers = 29,
    ctoDevAttrSurfaceAlignment = 30,
    ctoDevAttrConcurrentKernels = 31,
    ctoDevAttrEccEnabled = 32,
    ctoDevAttrPciBusId = 33,
    ctoDevAttrPciDeviceId = 34,
    ctoDevAttrTccDriver = 35,
    ctoDevAttrMemoryClockRate = 36,
    ctoDevAttrGlobalMemoryBusWidth = 37,
    ctoDevAttrL2CacheSize = 38,
    ctoDevAttrMaxThreadsPerMultiProcessor = 39,
    ctoDevAttrAsyncEngineCount = 40,
    ctoDevAttrUnifiedAddressing = 41,
    ctoDevAttrMaxTexture1DLayeredWidth = 42,
    ctoDevAttrMaxTexture1DLayeredLayers = 43,
    ctoDevAttrPciDomainId = 50,
    ctoDevAttrTexturePitchAlignment = 51,
    ctoDevAttrMaxTexture1DLinearWidth = 69,
    ctoDevAttrMaxTexture2DLinearWidth = 70,
    ctoDevAttrMaxTexture2DLinearHeight = 71,
    ctoDevAttrMaxTexture2DLinearPitch = 72,
    ctoDevAttrComputeCapabilityMajor = 75,
    ctoDevAttrComputeCapabilityMinor = 76,
    ctoDevAttrStreamPrioritiesSupported = 78,
    ctoDevAttrGlobalL1CacheSupported = 79,
    ctoDevAttrLocalL1CacheSupported = 80,
    ctoDevAttrMaxSharedMemoryPerMultiprocessor = 81,
    ctoDevAttrMaxRegistersPerMultiprocessor = 82,
    ctoDevAttrManagedMemory = 83,
    ctoDevAttrIsMultiGpuBoard = 84,
    ctoDevAttrMultiGpuBoardGroupID = 85,
    ctoDevAttrHostNativeAtomicSupported = 86,
    ctoDevAttrSingleToDoublePrecisionPerfRatio = 87,
    ctoDevAttrPageableMemoryAccess = 88,
    ctoDevAttrConcurrentManagedAccess = 89,
    ctoDevAttrComputePreemptionSupported = 90,
    ctoDevAttrCanUseHostPointerForRegisteredMem = 91,
    ctoDevAttrCooperativeLaunch = 95,
    ctoDevAttrCooperativeMultiDeviceLaunch = 96,
    ctoDevAttrMaxSharedMemoryPerBlockOptin = 97,
    ctoDevAttrHostRegisterSupported = 99,
    ctoDevAttrPageableMemoryAccessUsesHostPageTables = 100,
    ctoDevAttrDirectManagedMemAccessFromHost = 101,
    ctoDevAttrMaxBlocksPerMultiprocessor = 106,
    ctoDevAttrMaxPersistingL2CacheSize = 108,
    ctoDevAttrMaxAccessPolicyWindowSize = 109,
    ctoDevAttrReservedSharedMemoryPerBlock = 111,
    ctoDevAttrHostRegisterReadOnlySupported = 113,
    ctoDevAttrMemoryPoolsSupported = 115,
    ctoDevAttrMemoryPoolSupportedHandleTypes = 119,
    ctoDevAttrClusterLaunch = 120,
    ctoDevAttrIpcEventSupport = 125
};

#endif
