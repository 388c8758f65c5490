/* The pool behind the runtime's scratch memory and the program's stream-ordered allocations.
 *
 * The pool holds idle blocks, each tied to the stream on which it was released. Since a stream
 * runs in order, its later work can use such a block at once, with no event and no wait. */
#include "core/scratch.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"
#include "graphs/capture.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

/* A stream that needs a new block first gives up its idle ones, if they hold more than this. */
enum { IDLE_SCRATCH_LIMIT = 32 << 20 };

struct block {
    struct block *next;
    ctoStream_t stream;
    void *base;
    size_t size;
};

struct ctoMemPool_st {
    pthread_mutex_t lock;
    struct block *idle;
    _Atomic uint64_t release_threshold;
    atomic_int reuse_policies[ctoMemPoolAttrReleaseThreshold];
};

static struct ctoMemPool_st default_pool = {.lock = PTHREAD_MUTEX_INITIALIZER,
                                            .reuse_policies = {0, 1, 1, 1}};

/* Takes the stream's smallest idle block within the bounds, if any, and sums its idle bytes. */
static void *take_idle(ctoStream_t stream, size_t least, size_t most, size_t *idle_bytes) {
    struct block **best = NULL, *taken = NULL;
    *idle_bytes = 0;
    pthread_mutex_lock(&default_pool.lock);
    for (struct block **link = &default_pool.idle; *link; link = &(*link)->next) {
        size_t size = (*link)->size;
        if ((*link)->stream != stream)
            continue;
        *idle_bytes += size;
        if (size >= least && size <= most && (!best || size < (*best)->size))
            best = link;
    }
    if (best) {
        taken = *best;
        *best = taken->next;
    }
    pthread_mutex_unlock(&default_pool.lock);
    void *base = taken ? taken->base : NULL;
    free(taken);
    return base;
}

/* Rounds up by at most an eighth, so that slowly growing requests share blocks. */
static size_t size_class(size_t size) {
    size_t step = 256;
    while (step <= size / 16 && step < 16 << 20)
        step *= 2;
    return size > SIZE_MAX - step ? size : (size + step - 1) / step * step;
}

static ctoError_t acquire(ctoStream_t stream, size_t size, size_t most, size_t idle_limit,
                          void **pointer) {
    *pointer = NULL;
    CTO_TRY(cto_stream_resolve(&stream));
    if (size == 0)
        return ctoSuccess;
    size_t idle_bytes;
    if ((*pointer = take_idle(stream, size, most, &idle_bytes)))
        return ctoSuccess;
    if (idle_bytes > idle_limit)
        cto_scratch_trim(stream);
    return cto_memory_allocate(CTO_MEMORY_DEVICE, size_class(size), pointer);
}

ctoError_t cto_scratch_acquire(ctoStream_t stream, size_t size, void **pointer) {
    *pointer = NULL;
    if (size > 0 && cto_is_capturing(stream))
        return cto_capture_scratch(stream, size, pointer);
    return acquire(stream, size, SIZE_MAX, IDLE_SCRATCH_LIMIT, pointer);
}

void cto_scratch_release(ctoStream_t stream, void *pointer) {
    struct cto_allocation allocation;
    if (!pointer || cto_is_capturing(stream) || !cto_memory_find(pointer, &allocation))
        return;
    struct block *block = malloc(sizeof *block);
    if (!block || cto_stream_resolve(&stream) != ctoSuccess) {
        free(block);
        cto_memory_free(pointer);
        return;
    }
    pthread_mutex_lock(&default_pool.lock);
    *block = (struct block){default_pool.idle, stream, pointer, allocation.size};
    default_pool.idle = block;
    pthread_mutex_unlock(&default_pool.lock);
}

bool cto_scratch_trim(ctoStream_t stream) {
    struct block *removed = NULL;
    pthread_mutex_lock(&default_pool.lock);
    for (struct block **link = &default_pool.idle; *link;) {
        struct block *block = *link;
        if (stream && block->stream != stream) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        block->next = removed;
        removed = block;
    }
    pthread_mutex_unlock(&default_pool.lock);
    if (!removed)
        return false;

    if (stream)
        cto_stream_synchronize(stream);
    else
        cto_stream_synchronize_all();
    for (struct block *block = removed, *next; block; block = next) {
        next = block->next;
        cto_memory_destroy(block->base);
        free(block);
    }
    return true;
}

static ctoError_t allocate_in_order(void **pointer, size_t size, ctoMemPool_t pool,
                                    ctoStream_t stream) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    if (!pointer || pool != &default_pool)
        return ctoErrorInvalidValue;
    CTO_TRY(cto_capture_refuse(stream, "an allocation"));
    /* The program may keep the block for long, so it gets none that is far too large. */
    size_t most = size_class(size < SIZE_MAX / 2 ? 2 * size : size);
    size_t idle_limit = device->global_memory / 16;
    if (idle_limit < pool->release_threshold)
        idle_limit = pool->release_threshold;
    CTO_TRY(acquire(stream, size, most, idle_limit, pointer));
    cto_memory_set_internal(*pointer, false);
    return ctoSuccess;
}

static ctoError_t free_in_order(void *pointer, ctoStream_t stream) {
    CTO_TRY(cto_stream_resolve(&stream));
    if (!pointer)
        return ctoSuccess;
    struct cto_allocation allocation;
    if (!cto_memory_find(pointer, &allocation) || allocation.base != pointer ||
        allocation.is_internal || allocation.kind != CTO_MEMORY_DEVICE)
        return cto_error_explain(ctoErrorInvalidValue,
                                 "ctoFreeAsync: %p is not the start of live device memory",
                                 pointer);
    /* The free is work of the stream, and so follows what the default stream orders first. */
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    cto_stream_end(stream);
    cto_memory_set_internal(pointer, true);
    cto_scratch_release(stream, pointer);
    return ctoSuccess;
}

ctoError_t ctoMallocFromPoolAsync(void **devPtr, size_t size, ctoMemPool_t pool,
                                  ctoStream_t stream) {
    return cto_error_record(allocate_in_order(devPtr, size, pool, stream));
}

ctoError_t ctoMallocAsync(void **devPtr, size_t size, ctoStream_t stream) {
    return ctoMallocFromPoolAsync(devPtr, size, &default_pool, stream);
}

ctoError_t ctoFreeAsync(void *devPtr, ctoStream_t stream) {
    return cto_error_record(free_in_order(devPtr, stream));
}

ctoError_t ctoDeviceGetDefaultMemPool(ctoMemPool_t *pool, int device) {
    CTO_TRY(cto_error_record(pool ? cto_device_by_number(device, NULL) : ctoErrorInvalidValue));
    *pool = &default_pool;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetMemPool(ctoMemPool_t *pool, int device) {
    return ctoDeviceGetDefaultMemPool(pool, device);
}

static ctoError_t check_attribute(ctoMemPool_t pool, enum ctoMemPoolAttr attribute,
                                  const void *value) {
    bool is_known = attribute >= ctoMemPoolReuseFollowEventDependencies &&
                    attribute <= ctoMemPoolAttrReleaseThreshold;
    return cto_error_record(pool == &default_pool && is_known && value ? ctoSuccess
                                                                       : ctoErrorInvalidValue);
}

ctoError_t ctoMemPoolGetAttribute(ctoMemPool_t pool, enum ctoMemPoolAttr attr, void *value) {
    CTO_TRY(check_attribute(pool, attr, value));
    if (attr == ctoMemPoolAttrReleaseThreshold)
        *(uint64_t *)value = pool->release_threshold;
    else
        *(int *)value = pool->reuse_policies[attr];
    return ctoSuccess;
}

/* The reuse policies permit sharing between streams, which this pool never does. */
ctoError_t ctoMemPoolSetAttribute(ctoMemPool_t pool, enum ctoMemPoolAttr attr, void *value) {
    CTO_TRY(check_attribute(pool, attr, value));
    if (attr == ctoMemPoolAttrReleaseThreshold)
        pool->release_threshold = *(uint64_t *)value;
    else
        pool->reuse_policies[attr] = *(int *)value;
    return ctoSuccess;
}

ctoError_t ctoMemPoolTrimTo(ctoMemPool_t pool, size_t minBytesToKeep) {
    if (pool != &default_pool)
        return cto_error_record(ctoErrorInvalidValue);
    size_t idle_bytes = 0;
    pthread_mutex_lock(&pool->lock);
    for (const struct block *block = pool->idle; block; block = block->next)
        idle_bytes += block->size;
    pthread_mutex_unlock(&pool->lock);
    if (idle_bytes > minBytesToKeep)
        cto_scratch_trim(NULL);
    return ctoSuccess;
}
