/* The pool behind the runtime's scratch memory and the program's stream-ordered allocations.
 *
 * The pool holds idle blocks, each tied to the stream on which it was released. Since a stream
 * runs in order, its later work can use such a block at once, with no event and no wait. */
#include "core/scratch.h"
#include "core/callback.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/recorder.h"
#include "core/stream.h"

#include <pthread.h>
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

struct pool {
    pthread_mutex_t lock;
    struct block *idle;
};

CTO_PER_DEVICE(struct pool, pool, {.lock = PTHREAD_MUTEX_INITIALIZER})

/* Takes the stream's smallest idle block within the bounds, if any, and sums its idle bytes. */
static void *take_idle(ctoStream_t stream, size_t least, size_t most, size_t *idle_bytes) {
    struct block **best = NULL, *taken = NULL;
    *idle_bytes = 0;
    pthread_mutex_lock(&pool()->lock);
    for (struct block **link = &pool()->idle; *link; link = &(*link)->next) {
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
    pthread_mutex_unlock(&pool()->lock);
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
    CTO_TRY(cto_stream_check_device(stream));
    if (size == 0)
        return ctoSuccess;
    size_t idle_bytes;
    if ((*pointer = take_idle(stream, size, most, &idle_bytes)))
        return ctoSuccess;
    /* Trimming waits for the stream, and a host function there may be waiting for the caller. */
    if (idle_bytes > idle_limit && !cto_has_pending_host_function())
        cto_scratch_trim(stream);
    return cto_memory_allocate(CTO_MEMORY_DEVICE, size_class(size), pointer);
}

ctoError_t cto_scratch_acquire(ctoStream_t stream, size_t size, void **pointer) {
    *pointer = NULL;
    if (size > 0 && cto_is_recorded(stream))
        return cto_recorder->scratch(stream, size, pointer);
    return acquire(stream, size, SIZE_MAX, IDLE_SCRATCH_LIMIT, pointer);
}

/* The program may keep the block for long, so it gets none that is far too large. */
ctoError_t cto_scratch_acquire_lasting(ctoStream_t stream, size_t size, size_t idle_limit,
                                       void **pointer) {
    return acquire(stream, size, size_class(size < SIZE_MAX / 2 ? 2 * size : size), idle_limit,
                   pointer);
}

void cto_scratch_release(ctoStream_t stream, void *pointer) {
    struct cto_allocation allocation;
    if (!pointer || cto_is_recorded(stream) || !cto_memory_find(pointer, &allocation))
        return;
    struct block *block = malloc(sizeof *block);
    if (!block || cto_stream_resolve(&stream) != ctoSuccess) {
        free(block);
        cto_memory_free(pointer);
        return;
    }
    pthread_mutex_lock(&pool()->lock);
    *block = (struct block){pool()->idle, stream, pointer, allocation.size};
    pool()->idle = block;
    pthread_mutex_unlock(&pool()->lock);
}

static struct block *remove_idle(ctoStream_t stream) {
    struct block *removed = NULL;
    pthread_mutex_lock(&pool()->lock);
    for (struct block **link = &pool()->idle; *link;) {
        struct block *block = *link;
        if (stream && block->stream != stream) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        block->next = removed;
        removed = block;
    }
    pthread_mutex_unlock(&pool()->lock);
    return removed;
}

static void free_blocks(struct block *removed) {
    for (struct block *block = removed, *next; block; block = next) {
        next = block->next;
        cto_memory_destroy(block->base);
        free(block);
    }
}

bool cto_scratch_trim(ctoStream_t stream) {
    struct block *removed = remove_idle(stream);
    if (!removed)
        return false;
    if (stream)
        cto_stream_synchronize(stream);
    else
        cto_stream_synchronize_all();
    free_blocks(removed);
    return true;
}

void cto_scratch_drop(ctoStream_t stream) { free_blocks(remove_idle(stream)); }

size_t cto_scratch_idle_bytes(void) {
    size_t idle_bytes = 0;
    pthread_mutex_lock(&pool()->lock);
    for (const struct block *block = pool()->idle; block; block = block->next)
        idle_bytes += block->size;
    pthread_mutex_unlock(&pool()->lock);
    return idle_bytes;
}
