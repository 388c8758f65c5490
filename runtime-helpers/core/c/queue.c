/* The C back end's queues. A queue is busy while a thread runs its work: the caller, if it found
 * the queue idle, or else a thread that lasts until the queue is empty. Fences and gates are work
 * too. So a program whose streams never wait for the host has no such thread. */
#include "core/c/queue.h"

#include "core/backend.h"
#include "core/error.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* What a program's main thread has by default, and what kernels count on. */
enum { STACK_BYTES = 8 << 20 };

struct task {
    struct task *next;
    ctoError_t (*run)(const void *arguments);
    max_align_t arguments[];
};

struct cto_queue {
    struct task *first, **end;
    uint64_t submitted, ended;
    bool is_busy;
    ctoError_t failure; /* of work that ran after its call, until a wait reports it */
};

struct cto_fence {
    atomic_int references;
    atomic_bool is_reached;
    long long nanoseconds;
};

/* A fence that the host reaches. */
struct cto_gate {
    struct cto_fence fence;
};

/* For all queues and fences. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t progress = PTHREAD_COND_INITIALIZER;

static void *serve(void *busy_queue) {
    struct cto_queue *queue = busy_queue;
    pthread_mutex_lock(&lock);
    for (struct task *task; (task = queue->first);) {
        if (!(queue->first = task->next))
            queue->end = &queue->first;
        pthread_mutex_unlock(&lock);
        const ctoError_t status = task->run(task->arguments);
        free(task);
        pthread_mutex_lock(&lock);
        queue->failure = queue->failure == ctoSuccess ? status : queue->failure;
        queue->ended++;
        pthread_cond_broadcast(&progress);
    }
    queue->is_busy = false;
    pthread_mutex_unlock(&lock);
    return NULL;
}

static bool start_serving(struct cto_queue *queue) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    const bool has_started = pthread_create(&thread, &attributes, serve, queue) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

/* Called under the lock, which it lets go of. */
static ctoError_t run_now(struct cto_queue *queue, const struct cto_work *work) {
    queue->is_busy = true;
    queue->submitted++;
    pthread_mutex_unlock(&lock);
    const ctoError_t status = work->run(work->arguments);
    pthread_mutex_lock(&lock);
    queue->ended++;
    const bool has_more = queue->is_busy = queue->first != NULL;
    pthread_cond_broadcast(&progress);
    pthread_mutex_unlock(&lock);
    if (has_more && !start_serving(queue))
        serve(queue);
    return status;
}

/* Under the lock. */
static ctoError_t run_later(struct cto_queue *queue, const struct cto_work *work) {
    struct task *task = malloc(sizeof *task + work->size);
    if (!task)
        return ctoErrorMemoryAllocation;
    if (!queue->is_busy && !(queue->is_busy = start_serving(queue))) {
        free(task);
        return cto_error_explain(ctoErrorOperatingSystem, "a stream could not get a thread");
    }
    *task = (struct task){.run = work->run};
    memcpy(task->arguments, work->arguments, work->size);
    *queue->end = task;
    queue->end = &task->next;
    queue->submitted++;
    return ctoSuccess;
}

ctoError_t cto_queue_run(struct cto_queue *queue, const struct cto_work *work) {
    pthread_mutex_lock(&lock);
    if (!queue->is_busy && !work->waits_for_host)
        return run_now(queue, work);
    const ctoError_t status = run_later(queue, work);
    pthread_mutex_unlock(&lock);
    return status;
}

ctoError_t cto_stream_run(ctoStream_t stream, struct cto_work work) {
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    const ctoError_t status = cto_queue_run(queue, &work);
    cto_stream_end(stream);
    return status;
}

bool cto_queue_is_idle(struct cto_queue *queue) {
    pthread_mutex_lock(&lock);
    const bool is_idle = !queue->is_busy;
    pthread_mutex_unlock(&lock);
    return is_idle;
}

ctoError_t cto_queue_create(struct cto_queue **queue) {
    if (!(*queue = calloc(1, sizeof **queue)))
        return ctoErrorMemoryAllocation;
    (*queue)->end = &(*queue)->first;
    return ctoSuccess;
}

/* Its thread may have reached the last fence, and not yet have let go of it. */
void cto_queue_destroy(struct cto_queue *queue) {
    cto_queue_finish(queue);
    free(queue);
}

void cto_queue_flush(struct cto_queue *queue) { (void)queue; }

ctoError_t cto_queue_finish(struct cto_queue *queue) {
    pthread_mutex_lock(&lock);
    for (const uint64_t submitted = queue->submitted; queue->ended < submitted;)
        pthread_cond_wait(&progress, &lock);
    const ctoError_t status = queue->failure;
    queue->failure = ctoSuccess;
    pthread_mutex_unlock(&lock);
    return status;
}

/* These two are work on a fence, and each uses up a reference to it. */
static ctoError_t reach(const void *arguments) {
    struct cto_fence *fence = *(struct cto_fence *const *)arguments;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    fence->nanoseconds = now.tv_sec * 1000000000LL + now.tv_nsec;
    pthread_mutex_lock(&lock);
    fence->is_reached = true;
    pthread_cond_broadcast(&progress);
    pthread_mutex_unlock(&lock);
    cto_fence_release(fence);
    return ctoSuccess;
}

static ctoError_t await(const void *arguments) {
    struct cto_fence *fence = *(struct cto_fence *const *)arguments;
    cto_fence_wait(fence);
    cto_fence_release(fence);
    return ctoSuccess;
}

static ctoError_t queue_on_fence(struct cto_queue *queue, ctoError_t (*run)(const void *),
                                 struct cto_fence *fence) {
    cto_fence_retain(fence);
    const ctoError_t status =
        cto_queue_run(queue, &(struct cto_work){run, &fence, sizeof(void *), run == await});
    if (status != ctoSuccess)
        fence->references--;
    return status;
}

static ctoError_t queue_on_new_fence(struct cto_queue *queue, ctoError_t (*run)(const void *),
                                     struct cto_fence **fence) {
    if (!(*fence = calloc(1, sizeof **fence)))
        return ctoErrorMemoryAllocation;
    cto_fence_retain(*fence);
    const ctoError_t status = queue_on_fence(queue, run, *fence);
    if (status != ctoSuccess)
        free(*fence);
    return status;
}

ctoError_t cto_queue_mark(struct cto_queue *queue, struct cto_fence **fence) {
    return queue_on_new_fence(queue, reach, fence);
}

ctoError_t cto_queue_mark_timed(struct cto_queue *queue, struct cto_fence **fence) {
    return cto_queue_mark(queue, fence);
}

ctoError_t cto_queue_await(struct cto_queue *queue, struct cto_fence *fence) {
    return fence->is_reached ? ctoSuccess : queue_on_fence(queue, await, fence);
}

ctoError_t cto_queue_close_gate(struct cto_queue *queue, struct cto_gate **gate) {
    struct cto_fence *fence;
    CTO_TRY(queue_on_new_fence(queue, await, &fence));
    *gate = (struct cto_gate *)fence;
    return ctoSuccess;
}

void cto_gate_open(struct cto_gate *gate) { reach(&(struct cto_fence *){&gate->fence}); }

void cto_fence_retain(struct cto_fence *fence) { fence->references++; }

void cto_fence_release(struct cto_fence *fence) {
    if (--fence->references == 0)
        free(fence);
}

ctoError_t cto_fence_wait(struct cto_fence *fence) {
    pthread_mutex_lock(&lock);
    while (!fence->is_reached)
        pthread_cond_wait(&progress, &lock);
    pthread_mutex_unlock(&lock);
    return ctoSuccess;
}

ctoError_t cto_fence_query(struct cto_fence *fence) {
    return fence->is_reached ? ctoSuccess : ctoErrorNotReady;
}

ctoError_t cto_fence_time(struct cto_fence *fence, long long *nanoseconds) {
    *nanoseconds = fence->nanoseconds;
    return ctoSuccess;
}
