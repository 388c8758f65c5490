/* A CPU driver compiles and runs kernels on threads of this process, which crash if exit() destroys
 * the driver's data under them. So on such a device, exit() first waits for queued work.
 *
 * An atexit handler is not early enough: the compiler registers destructors as it goes, and later
 * ones run first. The destructors of the exiting thread's own data run before them all. */
#include "core/opencl/context.h"
#include "core/stream.h"

#include <clblast_c.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

/* How C++ registers the destructor of a thread_local object. */
extern int __cxa_thread_atexit_impl(void (*destructor)(void *), void *object, void *library)
    __attribute__((weak));
extern void *__dso_handle;

/* It is NULL in a program that links no CLBlast. */
#pragma weak CLBlastClearCache

static void finish(void) { cto_stream_synchronize_devices(CTO_ALL_DEVICES); }

static void finish_for_thread(void *unused) {
    (void)unused;
    finish();
    /* CLBlast would release its programs once the driver's thread-local data is gone. */
    if (CLBlastClearCache)
        CLBlastClearCache();
}

static void register_for_any_thread(void) { atexit(finish); }

void cto_opencl_finish_at_exit(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local bool is_registered;
    if (!cto_opencl()->facts->is_cpu || is_registered)
        return;
    is_registered = true;
    pthread_once(&once, register_for_any_thread);
    /* Only the main thread: another may end while it holds back work that the wait would need. */
    if (__cxa_thread_atexit_impl && syscall(SYS_gettid) == getpid())
        __cxa_thread_atexit_impl(finish_for_thread, NULL, &__dso_handle);
}
