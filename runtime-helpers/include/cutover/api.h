/* What cuda_runtime.h gives a file under any compiler: the runtime API with its C++ overloads, and
 * the vector types. It leaves out <math.h> and <stdlib.h>, whose C++ forms change what an
 * unqualified abs or sqrt means. */
#ifndef CUTOVER_API_H
#define CUTOVER_API_H

#include <cutover/graphs.h>
#include <cutover/launch.h>
#include <cutover/library_types.h>
#include <cutover/runtime_api.h>
#include <cutover/textures.h>
#include <cutover/vector_types.h>

#ifdef __cplusplus
#include <utility>

template <class T> inline ctoError_t ctoMalloc(T **devPtr, size_t size) {
    return ctoMalloc((void **)(void *)devPtr, size);
}

template <class T>
inline ctoError_t ctoMallocPitch(T **devPtr, size_t *pitch, size_t width, size_t height) {
    return ctoMallocPitch((void **)(void *)devPtr, pitch, width, height);
}

template <class T>
inline ctoError_t ctoMallocManaged(T **devPtr, size_t size,
                                   unsigned int flags = ctoMemAttachGlobal) {
    return ctoMallocManaged((void **)(void *)devPtr, size, flags);
}

template <class T>
static inline ctoError_t ctoMallocAsync(T **devPtr, size_t size, ctoStream_t stream) {
    return ctoMallocAsync((void **)(void *)devPtr, size, stream);
}

template <class T>
static inline ctoError_t ctoMallocAsync(T **devPtr, size_t size, ctoMemPool_t pool,
                                        ctoStream_t stream) {
    return ctoMallocFromPoolAsync((void **)(void *)devPtr, size, pool, stream);
}

template <class T>
static inline ctoError_t ctoMallocFromPoolAsync(T **devPtr, size_t size, ctoMemPool_t pool,
                                                ctoStream_t stream) {
    return ctoMallocFromPoolAsync((void **)(void *)devPtr, size, pool, stream);
}

template <class T> inline ctoError_t ctoHostAlloc(T **ptr, size_t size, unsigned int flags) {
    return ctoHostAlloc((void **)(void *)ptr, size, flags);
}

template <class T> inline ctoError_t ctoMallocHost(T **ptr, size_t size, unsigned int flags = 0) {
    return ctoHostAlloc((void **)(void *)ptr, size, flags);
}

template <class T>
inline ctoError_t ctoHostGetDevicePointer(T **devPtr, void *hostPtr, unsigned int flags) {
    return ctoHostGetDevicePointer((void **)(void *)devPtr, hostPtr, flags);
}

inline ctoError_t ctoEventCreate(ctoEvent_t *event, unsigned int flags) {
    return ctoEventCreateWithFlags(event, flags);
}
#endif

#endif
