/* The runtime's C API: devices, memory, copies, streams and events. Each function behaves as its
 * CUDA namesake does; docs/runtime.md lists the differences. All are thread-safe. */
#ifndef CUTOVER_RUNTIME_API_H
#define CUTOVER_RUNTIME_API_H

#define CTORT_VERSION 13000

#include <cutover/per_thread.h>
#include <cutover/runtime_types.h>

#ifdef __cplusplus
#define CTO_DEFAULT(value) = value
extern "C" {
#else
#define CTO_DEFAULT(value)
#endif

/* Errors */
ctoError_t ctoGetLastError(void);
ctoError_t ctoPeekAtLastError(void);
const char *ctoGetErrorName(ctoError_t error);
const char *ctoGetErrorString(ctoError_t error);

/* Devices */
ctoError_t ctoDriverGetVersion(int *driverVersion);
ctoError_t ctoRuntimeGetVersion(int *runtimeVersion);
ctoError_t ctoGetDeviceCount(int *count);
ctoError_t ctoGetDevice(int *device);
ctoError_t ctoSetDevice(int device);
ctoError_t ctoSetValidDevices(int *devices, int count);
ctoError_t ctoInitDevice(int device, unsigned int deviceFlags, unsigned int flags);
ctoError_t ctoChooseDevice(int *device, const struct ctoDeviceProp *prop);
ctoError_t ctoGetDeviceProperties(struct ctoDeviceProp *prop, int device);
ctoError_t ctoDeviceGetAttribute(int *value, enum ctoDeviceAttr attr, int device);
ctoError_t ctoDeviceGetByPCIBusId(int *device, const char *pciBusId);
ctoError_t ctoDeviceGetPCIBusId(char *pciBusId, int len, int device);
ctoError_t ctoGetDeviceFlags(unsigned int *flags);
ctoError_t ctoSetDeviceFlags(unsigned int flags);
ctoError_t ctoDeviceGetLimit(size_t *value, enum ctoLimit limit);
ctoError_t ctoDeviceSetLimit(enum ctoLimit limit, size_t value);
ctoError_t ctoDeviceGetCacheConfig(enum ctoFuncCache *config);
ctoError_t ctoDeviceSetCacheConfig(enum ctoFuncCache config);
ctoError_t ctoDeviceGetSharedMemConfig(enum ctoSharedMemConfig *config);
ctoError_t ctoDeviceSetSharedMemConfig(enum ctoSharedMemConfig config);
ctoError_t ctoDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice);
ctoError_t ctoDeviceEnablePeerAccess(int peerDevice, unsigned int flags);
ctoError_t ctoDeviceDisablePeerAccess(int peerDevice);
ctoError_t ctoDeviceGetP2PAttribute(int *value, enum ctoDeviceP2PAttr attribute, int srcDevice,
                                    int dstDevice);
ctoError_t ctoCtxResetPersistingL2Cache(void);
ctoError_t ctoDeviceSynchronize(void);
ctoError_t ctoDeviceReset(void);

/* Older names for the device calls */
ctoError_t ctoThreadSynchronize(void);
ctoError_t ctoThreadExit(void);
ctoError_t ctoThreadGetLimit(size_t *value, enum ctoLimit limit);
ctoError_t ctoThreadSetLimit(enum ctoLimit limit, size_t value);
ctoError_t ctoThreadGetCacheConfig(enum ctoFuncCache *config);
ctoError_t ctoThreadSetCacheConfig(enum ctoFuncCache config);

/* Device memory */
ctoError_t ctoMalloc(void **devPtr, size_t size);
ctoError_t ctoMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height);
ctoError_t ctoMalloc3D(struct ctoPitchedPtr *pitchedDevPtr, struct ctoExtent extent);
ctoError_t ctoFree(void *devPtr);
ctoError_t ctoMemGetInfo(size_t *freeBytes, size_t *totalBytes);
ctoError_t ctoPointerGetAttributes(struct ctoPointerAttributes *attributes, const void *ptr);

/* Host memory that the device can reach */
ctoError_t ctoMallocHost(void **ptr, size_t size);
ctoError_t ctoHostAlloc(void **ptr, size_t size, unsigned int flags);
ctoError_t ctoFreeHost(void *ptr);
ctoError_t ctoHostRegister(void *ptr, size_t size, unsigned int flags);
ctoError_t ctoHostUnregister(void *ptr);
ctoError_t ctoHostGetDevicePointer(void **devPtr, void *hostPtr, unsigned int flags);
ctoError_t ctoHostGetFlags(unsigned int *flags, void *hostPtr);

/* Managed memory */
ctoError_t ctoMallocManaged(void **devPtr, size_t size,
                            unsigned int flags CTO_DEFAULT(ctoMemAttachGlobal));
ctoError_t ctoMemAdvise(const void *devPtr, size_t count, enum ctoMemoryAdvise advice, int device);
ctoError_t ctoMemAdvise_v2(const void *devPtr, size_t count, enum ctoMemoryAdvise advice,
                           struct ctoMemLocation location);
ctoError_t ctoMemPrefetchAsync(const void *devPtr, size_t count, int dstDevice,
                               ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemPrefetchAsync_v2(const void *devPtr, size_t count, struct ctoMemLocation location,
                                  unsigned int flags, ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoStreamAttachMemAsync(ctoStream_t stream, void *devPtr, size_t length CTO_DEFAULT(0),
                                   unsigned int flags CTO_DEFAULT(ctoMemAttachSingle));

/* Stream-ordered memory */
ctoError_t ctoMallocAsync(void **devPtr, size_t size, ctoStream_t stream);
ctoError_t ctoMallocFromPoolAsync(void **devPtr, size_t size, ctoMemPool_t pool,
                                  ctoStream_t stream);
ctoError_t ctoFreeAsync(void *devPtr, ctoStream_t stream);
ctoError_t ctoDeviceGetDefaultMemPool(ctoMemPool_t *pool, int device);
ctoError_t ctoDeviceGetMemPool(ctoMemPool_t *pool, int device);
ctoError_t ctoDeviceSetMemPool(int device, ctoMemPool_t pool);
ctoError_t ctoMemPoolCreate(ctoMemPool_t *pool, const struct ctoMemPoolProps *properties);
ctoError_t ctoMemPoolDestroy(ctoMemPool_t pool);
ctoError_t ctoMemPoolGetAttribute(ctoMemPool_t pool, enum ctoMemPoolAttr attr, void *value);
ctoError_t ctoMemPoolSetAttribute(ctoMemPool_t pool, enum ctoMemPoolAttr attr, void *value);
ctoError_t ctoMemPoolTrimTo(ctoMemPool_t pool, size_t minBytesToKeep);

/* Copies */
ctoError_t ctoMemcpy(void *dst, const void *src, size_t count, enum ctoMemcpyKind kind);
ctoError_t ctoMemcpyAsync(void *dst, const void *src, size_t count, enum ctoMemcpyKind kind,
                          ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                       size_t height, enum ctoMemcpyKind kind);
ctoError_t ctoMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                            size_t height, enum ctoMemcpyKind kind,
                            ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpy3D(const struct ctoMemcpy3DParms *parameters);
ctoError_t ctoMemcpy3DAsync(const struct ctoMemcpy3DParms *parameters,
                            ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpy3DPeer(const struct ctoMemcpy3DPeerParms *parameters);
ctoError_t ctoMemcpy3DPeerAsync(const struct ctoMemcpy3DPeerParms *parameters,
                                ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemcpyPeer(void *dst, int dstDevice, const void *src, int srcDevice, size_t count);
ctoError_t ctoMemcpyPeerAsync(void *dst, int dstDevice, const void *src, int srcDevice,
                              size_t count, ctoStream_t stream CTO_DEFAULT(0));

/* Fills */
ctoError_t ctoMemset(void *devPtr, int value, size_t count);
ctoError_t ctoMemsetAsync(void *devPtr, int value, size_t count, ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemset2D(void *devPtr, size_t pitch, int value, size_t width, size_t height);
ctoError_t ctoMemset2DAsync(void *devPtr, size_t pitch, int value, size_t width, size_t height,
                            ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoMemset3D(struct ctoPitchedPtr pitchedDevPtr, int value, struct ctoExtent extent);
ctoError_t ctoMemset3DAsync(struct ctoPitchedPtr pitchedDevPtr, int value, struct ctoExtent extent,
                            ctoStream_t stream CTO_DEFAULT(0));

/* Streams */
ctoError_t ctoStreamCreate(ctoStream_t *stream);
ctoError_t ctoStreamCreateWithFlags(ctoStream_t *stream, unsigned int flags);
ctoError_t ctoStreamCreateWithPriority(ctoStream_t *stream, unsigned int flags, int priority);
ctoError_t ctoStreamDestroy(ctoStream_t stream);
ctoError_t ctoStreamSynchronize(ctoStream_t stream);
ctoError_t ctoStreamQuery(ctoStream_t stream);
ctoError_t ctoStreamGetFlags(ctoStream_t stream, unsigned int *flags);
ctoError_t ctoStreamGetPriority(ctoStream_t stream, int *priority);
ctoError_t ctoStreamGetId(ctoStream_t stream, unsigned long long *id);
ctoError_t ctoStreamGetDevice(ctoStream_t stream, int *device);
ctoError_t ctoDeviceGetStreamPriorityRange(int *leastPriority, int *greatestPriority);
ctoError_t ctoStreamWaitEvent(ctoStream_t stream, ctoEvent_t event,
                              unsigned int flags CTO_DEFAULT(0));
ctoError_t ctoStreamAddCallback(ctoStream_t stream, ctoStreamCallback_t callback, void *userData,
                                unsigned int flags);
ctoError_t ctoLaunchHostFunc(ctoStream_t stream, ctoHostFn_t function, void *userData);

/* Events */
ctoError_t ctoEventCreate(ctoEvent_t *event);
ctoError_t ctoEventCreateWithFlags(ctoEvent_t *event, unsigned int flags);
ctoError_t ctoEventDestroy(ctoEvent_t event);
ctoError_t ctoEventRecord(ctoEvent_t event, ctoStream_t stream CTO_DEFAULT(0));
ctoError_t ctoEventRecordWithFlags(ctoEvent_t event, ctoStream_t stream CTO_DEFAULT(0),
                                   unsigned int flags CTO_DEFAULT(0));
ctoError_t ctoEventQuery(ctoEvent_t event);
ctoError_t ctoEventSynchronize(ctoEvent_t event);
ctoError_t ctoEventElapsedTime(float *ms, ctoEvent_t start, ctoEvent_t end);

#ifdef __cplusplus
}

/* CUDA 13 names a location where earlier versions named a device. Both forms are accepted. */
inline ctoError_t ctoMemAdvise(const void *devPtr, size_t count, enum ctoMemoryAdvise advice,
                               struct ctoMemLocation location) {
    return ctoMemAdvise_v2(devPtr, count, advice, location);
}

static inline ctoError_t ctoMemPrefetchAsync(const void *devPtr, size_t count,
                                             struct ctoMemLocation location, unsigned int flags,
                                             ctoStream_t stream = 0) {
    return ctoMemPrefetchAsync_v2(devPtr, count, location, flags, stream);
}
#else
#define ctoMemAdvise(devPtr, count, advice, where)                                    \
    _Generic((where), struct ctoMemLocation: ctoMemAdvise_v2, default: ctoMemAdvise)( \
        devPtr, count, advice, where)
#define ctoMemPrefetchAsync(devPtr, count, where, ...) \
    _Generic((where),                                  \
        struct ctoMemLocation: ctoMemPrefetchAsync_v2, \
        default: ctoMemPrefetchAsync)(devPtr, count, where, __VA_ARGS__)
#endif

#include <cutover/launch.h>

#endif
