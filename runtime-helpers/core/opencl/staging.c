/* Hands out a queue's staging memory in order, and takes a part back behind a fence. */
#include "core/opencl/context.h"

enum { ALIGNMENT = 64 };

static ctoError_t change_parts(struct cto_queue *queue) {
    struct cto_staging *staging = &queue->staging;
    struct cto_staging_part left = staging->current, entered = staging->other;
    if (entered.last_use)
        CTO_TRY(cto_fence_wait(entered.last_use));
    CTO_TRY(cto_queue_mark(queue, &left.last_use));
    if (entered.last_use)
        cto_fence_release(entered.last_use);
    staging->current = (struct cto_staging_part){entered.memory, NULL};
    staging->other = left;
    staging->used = 0;
    return ctoSuccess;
}

ctoError_t cto_staging_take(struct cto_queue *queue, size_t size, char **space) {
    struct cto_staging *staging = &queue->staging;
    struct cto_allocation *memory = &staging->current.memory;
    if (size > CTO_STAGING_PART_SIZE - staging->used)
        CTO_TRY(change_parts(queue));
    if (!memory->handle) {
        *memory = (struct cto_allocation){.kind = CTO_MEMORY_PINNED, .size = CTO_STAGING_PART_SIZE};
        CTO_TRY(cto_backend_allocate(memory));
    }
    *space = memory->base + staging->used;
    staging->used += (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return ctoSuccess;
}

static void free_part(const struct cto_staging_part *part) {
    if (part->memory.handle)
        cto_backend_free(&part->memory);
    if (part->last_use)
        cto_fence_release(part->last_use);
}

void cto_staging_free(struct cto_staging *staging) {
    free_part(&staging->current);
    free_part(&staging->other);
    pthread_mutex_destroy(&staging->lock);
}
