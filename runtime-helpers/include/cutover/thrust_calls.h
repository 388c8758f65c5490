/* The runtime as Thrust's device system calls it. The migrator reads the headers of systems/ as
 * they stand, and knows the runtime only by CUDA's names, so they use none of either kind. */
#ifndef CUTOVER_THRUST_CALLS_H
#define CUTOVER_THRUST_CALLS_H

#ifdef __cplusplus
#include <cutover/api.h>

namespace cto {
namespace thrust_calls {

typedef ctoStream_t Stream;
typedef ctoError_t Status;

typedef Status (*Allocate)(void **address, size_t bytes);
typedef Status (*Release)(void *address);

inline Status allocate(void **address, size_t bytes) { return ctoMalloc(address, bytes); }
inline Status allocate_pinned(void **address, size_t bytes) {
    return ctoMallocHost(address, bytes);
}
inline Status allocate_managed(void **address, size_t bytes) {
    return ctoMallocManaged(address, bytes, ctoMemAttachGlobal);
}
inline Status release(void *address) { return ctoFree(address); }
inline Status release_pinned(void *address) { return ctoFreeHost(address); }

inline Status wait(Stream stream) { return ctoStreamSynchronize(stream); }

inline Status copy_and_wait(void *to, const void *from, size_t bytes, Stream stream) {
    const Status status = ctoMemcpyAsync(to, from, bytes, ctoMemcpyDefault, stream);
    return status == ctoSuccess ? wait(stream) : status;
}

inline void forget_error() { (void)ctoGetLastError(); }
inline const char *name_of(int status) { return ctoGetErrorName((Status)status); }
inline const char *text_of(int status) { return ctoGetErrorString((Status)status); }

} // namespace thrust_calls
} // namespace cto
#endif

#endif
