/* The handles, flags and small structures of the runtime API. Values are CUDA's. */
#ifndef CUTOVER_RUNTIME_TYPES_H
#define CUTOVER_RUNTIME_TYPES_H

#include <cutover/device_properties.h>
#include <cutover/errors.h>
#include <cutover/qualifiers.h>
#include <limits.h>
#include <stddef.h>

typedef struct ctoStream_st *ctoStream_t;
typedef struct ctoEvent_st *ctoEvent_t;
typedef struct ctoMemPool_st *ctoMemPool_t;

/* The calling convention of callbacks, which is the default one. */
#define CTORT_CB
typedef void (*ctoHostFn_t)(void *userData);
typedef void (*ctoStreamCallback_t)(ctoStream_t stream, ctoError_t status, void *userData);

#define ctoStreamLegacy ((ctoStream_t)0x1)
#define ctoStreamPerThread ((ctoStream_t)0x2)
#define ctoStreamDefault 0x00
#define ctoStreamNonBlocking 0x01

#define ctoEventDefault 0x00
#define ctoEventBlockingSync 0x01
#define ctoEventDisableTiming 0x02
#define ctoEventInterprocess 0x04
#define ctoEventRecordDefault 0x00
#define ctoEventRecordExternal 0x01
#define ctoEventWaitDefault 0x00
#define ctoEventWaitExternal 0x01

#define ctoHostAllocDefault 0x00
#define ctoHostAllocPortable 0x01
#define ctoHostAllocMapped 0x02
#define ctoHostAllocWriteCombined 0x04

#define ctoHostRegisterDefault 0x00
#define ctoHostRegisterPortable 0x01
#define ctoHostRegisterMapped 0x02
#define ctoHostRegisterIoMemory 0x04
#define ctoHostRegisterReadOnly 0x08

#define ctoMemAttachGlobal 0x01
#define ctoMemAttachHost 0x02
#define ctoMemAttachSingle 0x04

#define ctoDeviceScheduleAuto 0x00
#define ctoDeviceScheduleSpin 0x01
#define ctoDeviceScheduleYield 0x02
#define ctoDeviceScheduleBlockingSync 0x04
#define ctoDeviceBlockingSync 0x04
#define ctoDeviceScheduleMask 0x07
#define ctoDeviceMapHost 0x08
#define ctoDeviceLmemResizeToMax 0x10
#define ctoDeviceMask 0xff

#define ctoPeerAccessDefault 0x00
#define ctoCpuDeviceId (-1)
#define ctoInvalidDeviceId (-2)

enum ctoMemcpyKind {
    ctoMemcpyHostToHost = 0,
    ctoMemcpyHostToDevice = 1,
    ctoMemcpyDeviceToHost = 2,
    ctoMemcpyDeviceToDevice = 3,
    ctoMemcpyDefault = 4
};

enum ctoMemoryType {
    ctoMemoryTypeUnregistered = 0,
    ctoMemoryTypeHost = 1,
    ctoMemoryTypeDevice = 2,
    ctoMemoryTypeManaged = 3
};

enum ctoMemoryAdvise {
    ctoMemAdviseSetReadMostly = 1,
    ctoMemAdviseUnsetReadMostly = 2,
    ctoMemAdviseSetPreferredLocation = 3,
    ctoMemAdviseUnsetPreferredLocation = 4,
    ctoMemAdviseSetAccessedBy = 5,
    ctoMemAdviseUnsetAccessedBy = 6
};

enum ctoMemLocationType {
    ctoMemLocationTypeInvalid = 0,
    ctoMemLocationTypeNone = 0,
    ctoMemLocationTypeDevice = 1,
    ctoMemLocationTypeHost = 2,
    ctoMemLocationTypeHostNuma = 3,
    ctoMemLocationTypeHostNumaCurrent = 4
};

enum ctoMemPoolAttr {
    ctoMemPoolReuseFollowEventDependencies = 1,
    ctoMemPoolReuseAllowOpportunistic = 2,
    ctoMemPoolReuseAllowInternalDependencies = 3,
    ctoMemPoolAttrReleaseThreshold = 4
};

enum ctoLimit {
    ctoLimitStackSize = 0,
    ctoLimitPrintfFifoSize = 1,
    ctoLimitMallocHeapSize = 2,
    ctoLimitDevRuntimeSyncDepth = 3,
    ctoLimitDevRuntimePendingLaunchCount = 4,
    ctoLimitMaxL2FetchGranularity = 5,
    ctoLimitPersistingL2CacheSize = 6
};

enum ctoFuncCache {
    ctoFuncCachePreferNone = 0,
    ctoFuncCachePreferShared = 1,
    ctoFuncCachePreferL1 = 2,
    ctoFuncCachePreferEqual = 3
};

enum ctoSharedMemConfig {
    ctoSharedMemBankSizeDefault = 0,
    ctoSharedMemBankSizeFourByte = 1,
    ctoSharedMemBankSizeEightByte = 2
};

struct ctoMemLocation {
    enum ctoMemLocationType type;
    int id;
};

enum ctoMemAllocationType { ctoMemAllocationTypeInvalid = 0, ctoMemAllocationTypePinned = 1 };

enum ctoMemAllocationHandleType { ctoMemHandleTypeNone = 0 };

struct ctoMemPoolProps {
    enum ctoMemAllocationType allocType;
    enum ctoMemAllocationHandleType handleTypes;
    struct ctoMemLocation location;
    void *win32SecurityAttributes;
    size_t maxSize; /* not enforced */
};

enum ctoDeviceP2PAttr {
    ctoDevP2PAttrPerformanceRank = 1,
    ctoDevP2PAttrAccessSupported = 2,
    ctoDevP2PAttrNativeAtomicSupported = 3,
    ctoDevP2PAttrCudaArrayAccessSupported = 4
};

struct ctoPointerAttributes {
    enum ctoMemoryType type;
    int device;
    void *devicePointer;
    void *hostPointer;
    /* Removed in CUDA 11. */
    enum ctoMemoryType memoryType;
    int isManaged;
};

/* For linear memory, width and x count bytes; the other members count rows and slices. */
struct ctoExtent {
    size_t width, height, depth;
};

struct ctoPos {
    size_t x, y, z;
};

struct ctoPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};

typedef struct ctoArray *ctoArray_t;
typedef const struct ctoArray *ctoArray_const_t;

struct ctoMemcpy3DParms {
    ctoArray_t srcArray;
    struct ctoPos srcPos;
    struct ctoPitchedPtr srcPtr;
    ctoArray_t dstArray;
    struct ctoPos dstPos;
    struct ctoPitchedPtr dstPtr;
    struct ctoExtent extent;
    enum ctoMemcpyKind kind;
};

struct ctoMemcpy3DPeerParms {
    ctoArray_t srcArray;
    struct ctoPos srcPos;
    struct ctoPitchedPtr srcPtr;
    int srcDevice;
    ctoArray_t dstArray;
    struct ctoPos dstPos;
    struct ctoPitchedPtr dstPtr;
    int dstDevice;
    struct ctoExtent extent;
};

static inline CTO_HOST_DEVICE struct ctoExtent make_ctoExtent(size_t width, size_t height,
                                                              size_t depth) {
    struct ctoExtent extent = {width, height, depth};
    return extent;
}

static inline CTO_HOST_DEVICE struct ctoPos make_ctoPos(size_t x, size_t y, size_t z) {
    struct ctoPos position = {x, y, z};
    return position;
}

static inline CTO_HOST_DEVICE struct ctoPitchedPtr make_ctoPitchedPtr(void *pointer, size_t pitch,
                                                                      size_t xsize, size_t ysize) {
    struct ctoPitchedPtr pitched = {pointer, pitch, xsize, ysize};
    return pitched;
}

#endif
