/* Threads take the stubs in turn. The registry's lock is free while a driver builds. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr and CPU_COUNT */
#include "core/kernels/eager.h"

#include "core/context.h"
#include "core/kernels/registry.h"
#include "core/log.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 64 };

struct work {
    void (*build)(const void *stub);
    unsigned context;
    const void **stubs;
    size_t count, next; /* under the lock */
};

CTO_PER_DEVICE(bool, has_begun, false)

static void *build_some(void *argument) {
    struct work *work = argument;
    cto_context_set(work->context);
    cto_report_only_in_log();
    for (bool has_more = true; has_more;) {
        cto_registry_lock();
        const void *stub = work->next < work->count ? work->stubs[work->next++] : NULL;
        cto_registry_unlock();
        has_more = stub != NULL;
        /* A library that was closed has taken its kernels along. */
        if (stub && dladdr(stub, &(Dl_info){0})) {
            cto_registry_lock();
            work->build(stub);
            cto_registry_unlock();
        }
    }
    return NULL;
}

void cto_build_eagerly(void (*build)(const void *stub)) {
    if (*has_begun())
        return;
    *has_begun() = true;
    const char *setting = getenv("CUDA_MODULE_LOADING");
    cpu_set_t cores;
    if (!setting || strcmp(setting, "EAGER") != 0 || sched_getaffinity(0, sizeof cores, &cores))
        return;
    struct work work = {.build = build, .context = cto_context_current()};
    work.stubs = cto_registry_stubs(&work.count);
    pthread_t threads[MOST_THREADS];
    int started = 0;
    cto_registry_unlock();
    while (started < CPU_COUNT(&cores) && started < MOST_THREADS &&
           pthread_create(&threads[started], NULL, build_some, &work) == 0)
        started++;
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    cto_registry_lock();
    cto_log("prepared %zu kernels ahead of time, on %d threads", work.next, started);
    free((void *)work.stubs);
}
