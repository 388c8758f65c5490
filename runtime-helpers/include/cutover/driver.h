/* The driver API, as programs use it beside the runtime. Each function behaves as its CUDA namesake
 * does; docs/runtime.md lists the differences. There are no modules and no launches. */
#ifndef CUTOVER_DRIVER_H
#define CUTOVER_DRIVER_H

#define CTO_VERSION 13000

#include <cutover/driver_types.h>
#include <cutover/per_thread.h>
#include <stdint.h>
#include <stdlib.h>

/* As CTO_PER_THREAD_CALLS. */
#define CTO_PER_THREAD_DRIVER_CALLS(X)                                                         \
    X(ctodrvMemAllocAsync, CTOdeviceptr *, size_t, CTOstream)                                  \
    X(ctodrvMemFreeAsync, CTOdeviceptr, CTOstream)                                             \
    X(ctodrvMemcpy, CTOdeviceptr, CTOdeviceptr, size_t)                                        \
    X(ctodrvMemcpyAsync, CTOdeviceptr, CTOdeviceptr, size_t, CTOstream)                        \
    X(ctodrvMemcpyHtoD, CTOdeviceptr, const void *, size_t)                                    \
    X(ctodrvMemcpyHtoDAsync, CTOdeviceptr, const void *, size_t, CTOstream)                    \
    X(ctodrvMemcpyDtoH, void *, CTOdeviceptr, size_t)                                          \
    X(ctodrvMemcpyDtoHAsync, void *, CTOdeviceptr, size_t, CTOstream)                          \
    X(ctodrvMemcpyDtoD, CTOdeviceptr, CTOdeviceptr, size_t)                                    \
    X(ctodrvMemcpyDtoDAsync, CTOdeviceptr, CTOdeviceptr, size_t, CTOstream)                    \
    X(ctodrvMemcpyPeer, CTOdeviceptr, CTOcontext, CTOdeviceptr, CTOcontext, size_t)            \
    X(ctodrvMemcpyPeerAsync, CTOdeviceptr, CTOcontext, CTOdeviceptr, CTOcontext, size_t,       \
      CTOstream)                                                                               \
    X(ctodrvMemcpy2D, const CTODRV_MEMCPY2D *)                                                 \
    X(ctodrvMemcpy2DUnaligned, const CTODRV_MEMCPY2D *)                                        \
    X(ctodrvMemcpy2DAsync, const CTODRV_MEMCPY2D *, CTOstream)                                 \
    X(ctodrvMemsetD8, CTOdeviceptr, unsigned char, size_t)                                     \
    X(ctodrvMemsetD2D8, CTOdeviceptr, size_t, unsigned char, size_t, size_t)                   \
    X(ctodrvMemsetD8Async, CTOdeviceptr, unsigned char, size_t, CTOstream)                     \
    X(ctodrvMemsetD2D8Async, CTOdeviceptr, size_t, unsigned char, size_t, size_t, CTOstream)   \
    X(ctodrvMemsetD16, CTOdeviceptr, unsigned short, size_t)                                   \
    X(ctodrvMemsetD2D16, CTOdeviceptr, size_t, unsigned short, size_t, size_t)                 \
    X(ctodrvMemsetD16Async, CTOdeviceptr, unsigned short, size_t, CTOstream)                   \
    X(ctodrvMemsetD2D16Async, CTOdeviceptr, size_t, unsigned short, size_t, size_t, CTOstream) \
    X(ctodrvMemsetD32, CTOdeviceptr, unsigned int, size_t)                                     \
    X(ctodrvMemsetD2D32, CTOdeviceptr, size_t, unsigned int, size_t, size_t)                   \
    X(ctodrvMemsetD32Async, CTOdeviceptr, unsigned int, size_t, CTOstream)                     \
    X(ctodrvMemsetD2D32Async, CTOdeviceptr, size_t, unsigned int, size_t, size_t, CTOstream)   \
    X(ctodrvStreamSynchronize, CTOstream)                                                      \
    X(ctodrvStreamQuery, CTOstream)                                                            \
    X(ctodrvStreamGetFlags, CTOstream, unsigned int *)                                         \
    X(ctodrvStreamGetPriority, CTOstream, int *)                                               \
    X(ctodrvStreamGetId, CTOstream, unsigned long long *)                                      \
    X(ctodrvStreamGetCtx, CTOstream, CTOcontext *)                                             \
    X(ctodrvStreamWaitEvent, CTOstream, CTOevent, unsigned int)                                \
    X(ctodrvStreamAddCallback, CTOstream, CTOstreamCallback, void *, unsigned int)             \
    X(ctodrvLaunchHostFunc, CTOstream, CTOhostFn, void *)                                      \
    X(ctodrvEventRecord, CTOevent, CTOstream)

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
CTO_PER_THREAD_DRIVER_CALLS(CTO_LINK_PER_THREAD)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Statuses */
CTOresult ctodrvGetErrorName(CTOresult error, const char **name);
CTOresult ctodrvGetErrorString(CTOresult error, const char **text);

/* Devices */
CTOresult ctodrvInit(unsigned int flags);
CTOresult ctodrvDriverGetVersion(int *version);
CTOresult ctodrvDeviceGetCount(int *count);
CTOresult ctodrvDeviceGet(CTOdevice *device, int ordinal);
CTOresult ctodrvDeviceGetName(char *name, int length, CTOdevice device);
CTOresult ctodrvDeviceGetUuid(CTOuuid *uuid, CTOdevice device);
CTOresult ctodrvDeviceTotalMem(size_t *bytes, CTOdevice device);
CTOresult ctodrvDeviceGetAttribute(int *value, CTOdevice_attribute attribute, CTOdevice device);
CTOresult ctodrvDeviceComputeCapability(int *major, int *minor, CTOdevice device);
CTOresult ctodrvDeviceGetPCIBusId(char *pciBusId, int length, CTOdevice device);
CTOresult ctodrvDeviceGetByPCIBusId(CTOdevice *device, const char *pciBusId);
CTOresult ctodrvDeviceCanAccessPeer(int *canAccessPeer, CTOdevice device, CTOdevice peer);

/* Contexts */
CTOresult ctodrvDevicePrimaryCtxRetain(CTOcontext *context, CTOdevice device);
CTOresult ctodrvDevicePrimaryCtxRelease(CTOdevice device);
CTOresult ctodrvDevicePrimaryCtxReset(CTOdevice device);
CTOresult ctodrvDevicePrimaryCtxGetState(CTOdevice device, unsigned int *flags, int *active);
CTOresult ctodrvDevicePrimaryCtxSetFlags(CTOdevice device, unsigned int flags);
CTOresult ctodrvCtxCreate(CTOcontext *context, CTOctxCreateParams *parameters, unsigned int flags,
                          CTOdevice device);
CTOresult ctodrvCtxCreate_v2(CTOcontext *context, unsigned int flags, CTOdevice device);
CTOresult ctodrvCtxDestroy(CTOcontext context);
CTOresult ctodrvCtxGetCurrent(CTOcontext *context);
CTOresult ctodrvCtxSetCurrent(CTOcontext context);
CTOresult ctodrvCtxPushCurrent(CTOcontext context);
CTOresult ctodrvCtxPopCurrent(CTOcontext *context);
CTOresult ctodrvCtxGetDevice(CTOdevice *device);
CTOresult ctodrvCtxGetFlags(unsigned int *flags);
CTOresult ctodrvCtxSynchronize(void);
CTOresult ctodrvCtxEnablePeerAccess(CTOcontext peer, unsigned int flags);
CTOresult ctodrvCtxDisablePeerAccess(CTOcontext peer);
CTOresult ctodrvCtxGetLimit(size_t *value, CTOlimit limit);
CTOresult ctodrvCtxSetLimit(CTOlimit limit, size_t value);
CTOresult ctodrvCtxGetCacheConfig(CTOfunc_cache *config);
CTOresult ctodrvCtxSetCacheConfig(CTOfunc_cache config);
CTOresult ctodrvCtxGetStreamPriorityRange(int *leastPriority, int *greatestPriority);

/* Memory */
CTOresult ctodrvMemGetInfo(size_t *freeBytes, size_t *totalBytes);
CTOresult ctodrvMemAlloc(CTOdeviceptr *address, size_t size);
CTOresult ctodrvMemAllocPitch(CTOdeviceptr *address, size_t *pitch, size_t width, size_t height,
                              unsigned int elementSize);
CTOresult ctodrvMemAllocManaged(CTOdeviceptr *address, size_t size, unsigned int flags);
CTOresult ctodrvMemAllocAsync(CTOdeviceptr *address, size_t size, CTOstream stream);
CTOresult ctodrvMemFree(CTOdeviceptr address);
CTOresult ctodrvMemFreeAsync(CTOdeviceptr address, CTOstream stream);
CTOresult ctodrvMemAllocHost(void **pointer, size_t size);
CTOresult ctodrvMemHostAlloc(void **pointer, size_t size, unsigned int flags);
CTOresult ctodrvMemFreeHost(void *pointer);
CTOresult ctodrvMemHostRegister(void *pointer, size_t size, unsigned int flags);
CTOresult ctodrvMemHostUnregister(void *pointer);
CTOresult ctodrvMemHostGetDevicePointer(CTOdeviceptr *address, void *pointer, unsigned int flags);
CTOresult ctodrvMemHostGetFlags(unsigned int *flags, void *pointer);
CTOresult ctodrvMemGetAddressRange(CTOdeviceptr *base, size_t *size, CTOdeviceptr address);
CTOresult ctodrvPointerGetAttribute(void *value, CTOpointer_attribute attribute,
                                    CTOdeviceptr address);
CTOresult ctodrvPointerGetAttributes(unsigned int count, CTOpointer_attribute *attributes,
                                     void **values, CTOdeviceptr address);

/* Copies */
CTOresult ctodrvMemcpy(CTOdeviceptr dst, CTOdeviceptr src, size_t size);
CTOresult ctodrvMemcpyAsync(CTOdeviceptr dst, CTOdeviceptr src, size_t size, CTOstream stream);
CTOresult ctodrvMemcpyHtoD(CTOdeviceptr dst, const void *src, size_t size);
CTOresult ctodrvMemcpyHtoDAsync(CTOdeviceptr dst, const void *src, size_t size, CTOstream stream);
CTOresult ctodrvMemcpyDtoH(void *dst, CTOdeviceptr src, size_t size);
CTOresult ctodrvMemcpyDtoHAsync(void *dst, CTOdeviceptr src, size_t size, CTOstream stream);
CTOresult ctodrvMemcpyDtoD(CTOdeviceptr dst, CTOdeviceptr src, size_t size);
CTOresult ctodrvMemcpyDtoDAsync(CTOdeviceptr dst, CTOdeviceptr src, size_t size, CTOstream stream);
CTOresult ctodrvMemcpyPeer(CTOdeviceptr dst, CTOcontext dstContext, CTOdeviceptr src,
                           CTOcontext srcContext, size_t size);
CTOresult ctodrvMemcpyPeerAsync(CTOdeviceptr dst, CTOcontext dstContext, CTOdeviceptr src,
                                CTOcontext srcContext, size_t size, CTOstream stream);
CTOresult ctodrvMemcpy2D(const CTODRV_MEMCPY2D *copy);
CTOresult ctodrvMemcpy2DUnaligned(const CTODRV_MEMCPY2D *copy);
CTOresult ctodrvMemcpy2DAsync(const CTODRV_MEMCPY2D *copy, CTOstream stream);

/* Fills. A count or width is in elements. */
CTOresult ctodrvMemsetD8(CTOdeviceptr dst, unsigned char value, size_t count);
CTOresult ctodrvMemsetD2D8(CTOdeviceptr dst, size_t pitch, unsigned char value, size_t width,
                           size_t height);
CTOresult ctodrvMemsetD8Async(CTOdeviceptr dst, unsigned char value, size_t count,
                              CTOstream stream);
CTOresult ctodrvMemsetD2D8Async(CTOdeviceptr dst, size_t pitch, unsigned char value, size_t width,
                                size_t height, CTOstream stream);
CTOresult ctodrvMemsetD16(CTOdeviceptr dst, unsigned short value, size_t count);
CTOresult ctodrvMemsetD2D16(CTOdeviceptr dst, size_t pitch, unsigned short value, size_t width,
                            size_t height);
CTOresult ctodrvMemsetD16Async(CTOdeviceptr dst, unsigned short value, size_t count,
                               CTOstream stream);
CTOresult ctodrvMemsetD2D16Async(CTOdeviceptr dst, size_t pitch, unsigned short value, size_t width,
                                 size_t height, CTOstream stream);
CTOresult ctodrvMemsetD32(CTOdeviceptr dst, unsigned int value, size_t count);
CTOresult ctodrvMemsetD2D32(CTOdeviceptr dst, size_t pitch, unsigned int value, size_t width,
                            size_t height);
CTOresult ctodrvMemsetD32Async(CTOdeviceptr dst, unsigned int value, size_t count,
                               CTOstream stream);
CTOresult ctodrvMemsetD2D32Async(CTOdeviceptr dst, size_t pitch, unsigned int value, size_t width,
                                 size_t height, CTOstream stream);

/* Streams */
CTOresult ctodrvStreamCreate(CTOstream *stream, unsigned int flags);
CTOresult ctodrvStreamCreateWithPriority(CTOstream *stream, unsigned int flags, int priority);
CTOresult ctodrvStreamDestroy(CTOstream stream);
CTOresult ctodrvStreamSynchronize(CTOstream stream);
CTOresult ctodrvStreamQuery(CTOstream stream);
CTOresult ctodrvStreamGetFlags(CTOstream stream, unsigned int *flags);
CTOresult ctodrvStreamGetPriority(CTOstream stream, int *priority);
CTOresult ctodrvStreamGetId(CTOstream stream, unsigned long long *id);
CTOresult ctodrvStreamGetCtx(CTOstream stream, CTOcontext *context);
CTOresult ctodrvStreamWaitEvent(CTOstream stream, CTOevent event, unsigned int flags);
CTOresult ctodrvStreamAddCallback(CTOstream stream, CTOstreamCallback callback, void *userData,
                                  unsigned int flags);
CTOresult ctodrvLaunchHostFunc(CTOstream stream, CTOhostFn function, void *userData);

/* Events */
CTOresult ctodrvEventCreate(CTOevent *event, unsigned int flags);
CTOresult ctodrvEventDestroy(CTOevent event);
CTOresult ctodrvEventRecord(CTOevent event, CTOstream stream);
CTOresult ctodrvEventQuery(CTOevent event);
CTOresult ctodrvEventSynchronize(CTOevent event);
CTOresult ctodrvEventElapsedTime(float *ms, CTOevent start, CTOevent end);

/* Virtual memory management is absent: each gives CTODRV_ERROR_NOT_SUPPORTED. */
CTOresult ctodrvMemGetAllocationGranularity(size_t *granularity,
                                            const CTOmemAllocationProp *properties,
                                            CTOmemAllocationGranularity_flags option);
CTOresult ctodrvMemAddressReserve(CTOdeviceptr *address, size_t size, size_t alignment,
                                  CTOdeviceptr wanted, unsigned long long flags);
CTOresult ctodrvMemAddressFree(CTOdeviceptr address, size_t size);
CTOresult ctodrvMemCreate(CTOmemGenericAllocationHandle *handle, size_t size,
                          const CTOmemAllocationProp *properties, unsigned long long flags);
CTOresult ctodrvMemRelease(CTOmemGenericAllocationHandle handle);
CTOresult ctodrvMemMap(CTOdeviceptr address, size_t size, size_t offset,
                       CTOmemGenericAllocationHandle handle, unsigned long long flags);
CTOresult ctodrvMemUnmap(CTOdeviceptr address, size_t size);
CTOresult ctodrvMemSetAccess(CTOdeviceptr address, size_t size, const CTOmemAccessDesc *access,
                             size_t count);

/* Before CUDA 13, a context was created with no parameters. Both forms are accepted. */
#ifdef __cplusplus
}

extern "C++" inline CTOresult ctodrvCtxCreate(CTOcontext *context, unsigned int flags,
                                              CTOdevice device) {
    return ctodrvCtxCreate_v2(context, flags, device);
}
#else
#define CTO_FIFTH_ARGUMENT(a, b, c, d, fifth, ...) fifth
#define ctodrvCtxCreate(...) \
    CTO_FIFTH_ARGUMENT(__VA_ARGS__, ctodrvCtxCreate, ctodrvCtxCreate_v2, 0)(__VA_ARGS__)
#endif

#endif
