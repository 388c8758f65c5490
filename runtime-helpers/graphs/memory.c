/* An allocation node has one address for all its launches, so its block is made with the node. A
 * launch only marks the block as the program's, and a free takes that mark off. The block goes when
 * it is not marked and no node names it. */
#include "core/memory.h"
#include "core/device.h"
#include "core/error.h"
#include "graphs/graph.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

struct block {
    struct block *next;
    void *base;
    size_t size;
    int tasks;
    bool is_allocated;
};

struct blocks {
    pthread_mutex_t lock;
    struct block *all;
    uint64_t bytes, most_bytes;
};

CTO_PER_DEVICE(struct blocks, blocks, {.lock = PTHREAD_MUTEX_INITIALIZER})

/* Takes the lock, and gives the link to the block at `base`, or to the end of the list. */
static struct block **lock_block(const void *base) {
    pthread_mutex_lock(&blocks()->lock);
    struct block **link = &blocks()->all;
    while (*link && (*link)->base != base)
        link = &(*link)->next;
    return link;
}

/* Lets go of the lock, and of the block if nothing needs it. */
static void unlock_block(struct block **link) {
    struct block *block = *link;
    bool is_spent = block && block->tasks == 0 && !block->is_allocated;
    if (is_spent) {
        *link = block->next;
        blocks()->bytes -= block->size;
    }
    pthread_mutex_unlock(&blocks()->lock);
    if (is_spent) {
        cto_memory_free(block->base);
        free(block);
    }
}

/* Returns whether there is such a block, and its mark has changed. */
static bool mark(const void *base, bool is_allocated) {
    CTO_ON_DEVICE(cto_memory_device(base));
    struct block **link = lock_block(base);
    bool changes = *link && (*link)->is_allocated != is_allocated;
    if (changes)
        (*link)->is_allocated = is_allocated;
    unlock_block(link);
    return changes;
}

static bool count_tasks(const void *base, int change) {
    CTO_ON_DEVICE(cto_memory_device(base));
    struct block **link = lock_block(base);
    bool exists = *link != NULL;
    if (exists)
        (*link)->tasks += change;
    unlock_block(link);
    return exists;
}

static bool take_back(void *pointer) { return mark(pointer, false); }

static ctoError_t run_allocation(const void *arguments, ctoStream_t stream) {
    (void)stream;
    mark(*(void *const *)arguments, true);
    return ctoSuccess;
}

static ctoError_t run_free(const void *arguments, ctoStream_t stream) {
    (void)stream;
    if (take_back(*(void *const *)arguments))
        return ctoSuccess;
    return cto_error_explain(ctoErrorInvalidValue, "a graph frees memory that is not allocated");
}

static void let_go(const void *arguments) { count_tasks(*(void *const *)arguments, -1); }

/* The block already counts the task. */
static ctoError_t make_task(enum ctoGraphNodeType type, cto_replay *replay, void *base,
                            struct cto_task **task) {
    ctoError_t status =
        cto_task_create((struct cto_task_kind){type, replay, let_go}, &base, sizeof base, task);
    if (status != ctoSuccess)
        let_go(&base);
    return status;
}

ctoError_t cto_task_for_allocation(size_t size, void **pointer, struct cto_task **task) {
    struct cto_allocation request = {.kind = CTO_MEMORY_DEVICE,
                                     .size = size ? size : 1,
                                     .is_internal = true,
                                     .take_back = take_back};
    CTO_TRY(cto_memory_create(&request));
    *pointer = request.base;
    struct block *block = malloc(sizeof *block);
    if (!block) {
        cto_memory_destroy(*pointer);
        return ctoErrorMemoryAllocation;
    }
    pthread_mutex_lock(&blocks()->lock);
    *block = (struct block){blocks()->all, *pointer, size, 1, false};
    blocks()->all = block;
    blocks()->bytes += size;
    if (blocks()->most_bytes < blocks()->bytes)
        blocks()->most_bytes = blocks()->bytes;
    pthread_mutex_unlock(&blocks()->lock);
    return make_task(ctoGraphNodeTypeMemAlloc, run_allocation, *pointer, task);
}

ctoError_t cto_task_for_free(void *pointer, struct cto_task **task) {
    if (!count_tasks(pointer, 1))
        return cto_error_explain(ctoErrorInvalidValue,
                                 "a graph can free only what a graph allocates, and %p is not that",
                                 pointer);
    return make_task(ctoGraphNodeTypeMemFree, run_free, pointer, task);
}

/* A block is reserved exactly while it is used, so there is never anything to trim. */
ctoError_t ctoDeviceGraphMemTrim(int device) {
    return cto_error_record(cto_device_by_number(device, NULL));
}

ctoError_t ctoDeviceGetGraphMemAttribute(int device, enum ctoGraphMemAttributeType attribute,
                                         void *value) {
    CTO_TRY(cto_error_record(cto_device_by_number(device, NULL)));
    CTO_TRY(cto_error_require(value && (unsigned)attribute <= ctoGraphMemAttrReservedMemHigh));
    CTO_ON_DEVICE(device);
    bool is_high =
        attribute == ctoGraphMemAttrUsedMemHigh || attribute == ctoGraphMemAttrReservedMemHigh;
    pthread_mutex_lock(&blocks()->lock);
    *(uint64_t *)value = is_high ? blocks()->most_bytes : blocks()->bytes;
    pthread_mutex_unlock(&blocks()->lock);
    return ctoSuccess;
}
