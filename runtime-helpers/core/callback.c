/* Host functions in streams.
 *
 * Each puts a fence and then a closed gate in its stream. A thread of ours waits for the fence,
 * calls the function and opens the gate. A stream has such a thread only while it has functions
 * pending, and the program's code never runs on a thread of the driver. */
#include "core/callback.h"
#include "core/backend.h"
#include "core/error.h"
#include "core/recorder.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdlib.h>

struct job {
    /* One of the two is set. */
    ctoHostFn_t function;
    ctoStreamCallback_t callback;
    void *user_data;
    ctoStream_t handle; /* as the program named it */

    struct job *next;
    int device;
    struct cto_queue *queue;
    struct cto_fence *fence;
    struct cto_gate *gate;
};

/* The jobs of all streams, oldest first. The first of each queue has a thread. */
static struct {
    pthread_mutex_t lock;
    struct job *pending;
} jobs = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* After a fault a callback still runs, to be told of it. A host function does not. */
static void call(const struct job *job, ctoError_t status) {
    if (job->callback)
        job->callback(job->handle, status, job->user_data);
    else if (status == ctoSuccess)
        job->function(job->user_data);
}

static struct job *first_of_queue(struct job *job, const struct cto_queue *queue) {
    while (job && job->queue != queue)
        job = job->next;
    return job;
}

/* The link that points to `job`; for NULL, the end of the list. */
static struct job **link_to(const struct job *job) {
    struct job **link = &jobs.pending;
    while (*link != job)
        link = &(*link)->next;
    return link;
}

static void retire(struct job *job) {
    cto_error_after_wait(ctoSuccess); /* publishes what the function wrote */
    cto_fence_release(job->fence);
    cto_gate_open(job->gate);
    free(job);
}

static void *serve_queue(void *first) {
    CTO_ON_DEVICE(((struct job *)first)->device);
    for (struct job *job = first, *following; job; job = following) {
        call(job, cto_error_after_wait(cto_fence_wait(job->fence)));
        pthread_mutex_lock(&jobs.lock);
        *link_to(job) = job->next;
        following = first_of_queue(job->next, job->queue);
        pthread_mutex_unlock(&jobs.lock);
        retire(job);
    }
    return NULL;
}

/* Takes over the job. Under the lock, so that jobs are listed in the order of their gates. */
static ctoError_t schedule(struct job *job) {
    ctoError_t status = cto_queue_mark(job->queue, &job->fence);
    if (status == ctoSuccess &&
        (status = cto_queue_close_gate(job->queue, &job->gate)) != ctoSuccess)
        cto_fence_release(job->fence);
    if (status != ctoSuccess) {
        free(job);
        return status;
    }
    if (!first_of_queue(jobs.pending, job->queue)) {
        pthread_t thread;
        if (pthread_create(&thread, NULL, serve_queue, job) != 0) {
            retire(job);
            return ctoErrorOperatingSystem;
        }
        pthread_detach(thread);
    }
    *link_to(NULL) = job;
    return ctoSuccess;
}

static ctoError_t submit(struct job request) {
    ctoStream_t stream = request.handle;
    request.device = cto_stream_device(stream);
    CTO_ON_DEVICE(request.device);
    if (request.function && cto_is_recorded(stream))
        return cto_recorder->host_function(stream, request.function, request.user_data);
    CTO_TRY(cto_stream_begin(&stream, &request.queue));
    ctoError_t status = ctoErrorMemoryAllocation;
    struct job *job = malloc(sizeof *job);
    if (job) {
        *job = request;
        pthread_mutex_lock(&jobs.lock);
        status = schedule(job);
        pthread_mutex_unlock(&jobs.lock);
    }
    cto_stream_end(stream);
    if (status != ctoErrorNotSupported)
        return status;
    /* With no gates, the calling thread keeps the order. */
    call(&request, cto_stream_synchronize(stream));
    return ctoSuccess;
}

bool cto_has_pending_host_function(void) {
    pthread_mutex_lock(&jobs.lock);
    bool has_any = jobs.pending != NULL;
    pthread_mutex_unlock(&jobs.lock);
    return has_any;
}

ctoError_t ctoLaunchHostFunc(ctoStream_t stream, ctoHostFn_t function, void *userData) {
    struct job request = {.function = function, .user_data = userData, .handle = stream};
    return cto_error_record(function ? submit(request) : ctoErrorInvalidValue);
}

ctoError_t ctoStreamAddCallback(ctoStream_t stream, ctoStreamCallback_t callback, void *userData,
                                unsigned int flags) {
    struct job request = {.callback = callback, .user_data = userData, .handle = stream};
    return cto_error_record(callback && flags == 0 ? submit(request) : ctoErrorInvalidValue);
}
