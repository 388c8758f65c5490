/* Hands out a queue's staging memory in order, and takes a part back behind a fence. */
#include "core/opencl/context.h"

#include <stdlib.h>

enum { ALIGNMENT = 64, LARGEST_ORDINARY_UPLOAD = 64 << 10, ORDINARY_PART_SIZE = 1 << 20 };

static ctoError_t change_parts(struct cto_queue *queue, struct cto_staging_ring *ring) {
    struct cto_staging_part left = ring->current, entered = ring->other;
    if (entered.last_use)
        CTO_TRY(cto_fence_wait(entered.last_use));
    CTO_TRY(cto_queue_mark(queue, &left.last_use));
    if (entered.last_use)
        cto_fence_release(entered.last_use);
    *ring = (struct cto_staging_ring){.current.memory = entered.memory, .other = left};
    return ctoSuccess;
}

static ctoError_t allocate(struct cto_allocation *memory, size_t size, bool is_pinned) {
    struct cto_allocation request = {.kind = CTO_MEMORY_PINNED, .size = size};
    if (is_pinned)
        CTO_TRY(cto_backend_allocate(&request));
    else if (!(request.base = malloc(size)))
        return ctoErrorMemoryAllocation;
    *memory = request;
    return ctoSuccess;
}

ctoError_t cto_staging_take(struct cto_queue *queue, size_t size, char **space) {
    bool is_pinned = size > LARGEST_ORDINARY_UPLOAD;
    struct cto_staging_ring *ring = is_pinned ? &queue->staging.pinned : &queue->staging.ordinary;
    size_t part_size = is_pinned ? CTO_LARGEST_STAGED_UPLOAD : ORDINARY_PART_SIZE;
    if (size > part_size - ring->used)
        CTO_TRY(change_parts(queue, ring));
    if (!ring->current.memory.base)
        CTO_TRY(allocate(&ring->current.memory, part_size, is_pinned));
    *space = ring->current.memory.base + ring->used;
    ring->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return ctoSuccess;
}

static void free_part(const struct cto_staging_part *part) {
    if (part->memory.handle)
        cto_backend_free(&part->memory);
    else
        free(part->memory.base);
    if (part->last_use)
        cto_fence_release(part->last_use);
}

void cto_staging_free(struct cto_staging *staging) {
    free_part(&staging->ordinary.current);
    free_part(&staging->ordinary.other);
    free_part(&staging->pinned.current);
    free_part(&staging->pinned.other);
    pthread_mutex_destroy(&staging->lock);
}
