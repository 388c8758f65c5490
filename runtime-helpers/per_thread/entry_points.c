/* The entry points of cutover/per_thread.h. Each makes the ordinary call, during which stream 0
 * stands for the calling thread's own. */
#include "core/stream.h"

#include <cutover/algorithms.h>
#include <cutover/api.h>
#include <cutover/driver.h>
#include <cutover/kernels.h>

/* A list of types becomes parameters or arguments, named by how many types there are from each on.
 */
#define EACH(f, ...) EACH_OF(CTO_COUNT_BUT_FIRST(0, __VA_ARGS__))(f, __VA_ARGS__)
#define EACH_OF(count) EACH_NAME(count)
#define EACH_NAME(count) EACH_##count
#define EACH_1(f, type) f(type, p1)
#define EACH_2(f, type, ...) f(type, p2), EACH_1(f, __VA_ARGS__)
#define EACH_3(f, type, ...) f(type, p3), EACH_2(f, __VA_ARGS__)
#define EACH_4(f, type, ...) f(type, p4), EACH_3(f, __VA_ARGS__)
#define EACH_5(f, type, ...) f(type, p5), EACH_4(f, __VA_ARGS__)
#define EACH_6(f, type, ...) f(type, p6), EACH_5(f, __VA_ARGS__)
#define EACH_7(f, type, ...) f(type, p7), EACH_6(f, __VA_ARGS__)
#define EACH_8(f, type, ...) f(type, p8), EACH_7(f, __VA_ARGS__)
#define EACH_9(f, type, ...) f(type, p9), EACH_8(f, __VA_ARGS__)
#define PARAMETER(type, name) type name
#define ARGUMENT(type, name) name

/* The first line holds the listed types to those of the ordinary call. */
#define DEFINE_ENTRY_POINT(Status, name, ...)                      \
    __typeof__(name) name##_perThread;                             \
    Status name##_perThread(EACH(PARAMETER, __VA_ARGS__)) {        \
        cto_stream_set_default(ctoStreamPerThread);                \
        const Status status = (name)(EACH(ARGUMENT, __VA_ARGS__)); \
        cto_stream_set_default(ctoStreamLegacy);                   \
        return status;                                             \
    }
#define DEFINE_RUNTIME_ENTRY_POINT(...) DEFINE_ENTRY_POINT(ctoError_t, __VA_ARGS__)
#define DEFINE_DRIVER_ENTRY_POINT(...) DEFINE_ENTRY_POINT(CTOresult, __VA_ARGS__)
CTO_PER_THREAD_CALLS(DEFINE_RUNTIME_ENTRY_POINT)
CTO_PER_THREAD_DRIVER_CALLS(DEFINE_DRIVER_ENTRY_POINT)

__typeof__(ctoPushLaunch) ctoPushLaunch_perThread;
ctoError_t ctoPushLaunch_perThread(dim3 grid, dim3 block, size_t sharedMem, ctoStream_t stream) {
    return ctoPushLaunch(grid, block, sharedMem, stream ? stream : ctoStreamPerThread);
}
