/* The program's stream-ordered allocations. All its pools draw on the blocks of scratch.c, so a
 * pool is only its settings. */
#include "core/pool.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/scratch.h"
#include "core/stream.h"
#include "graphs/capture.h"
#include "graphs/memory.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

struct ctoMemPool_st {
    _Atomic uint64_t release_threshold;
    atomic_int reuse_policies[ctoMemPoolAttrReleaseThreshold];
};

#define NEW_POOL {.reuse_policies = {0, 1, 1, 1}}

static struct ctoMemPool_st default_pool = NEW_POOL;
static _Atomic ctoMemPool_t current_pool = &default_pool;

static ctoError_t allocate_in_order(void **pointer, size_t size, ctoMemPool_t pool,
                                    ctoStream_t stream) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    if (!pointer || !pool)
        return ctoErrorInvalidValue;
    if (size > 0 && cto_is_capturing(stream))
        return cto_capture_allocation(stream, size, pointer);
    size_t idle_limit = device->global_memory / 16;
    if (idle_limit < pool->release_threshold)
        idle_limit = pool->release_threshold;
    CTO_TRY(cto_scratch_acquire_lasting(stream, size, idle_limit, pointer));
    cto_memory_set_internal(*pointer, false);
    return ctoSuccess;
}

static ctoError_t free_in_order(void *pointer, ctoStream_t stream) {
    CTO_TRY(cto_stream_resolve(&stream));
    if (!pointer)
        return ctoSuccess;
    if (cto_is_capturing(stream))
        return cto_capture_free(stream, pointer);
    if (cto_graph_memory_free(pointer))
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
    return ctoMallocFromPoolAsync(devPtr, size, current_pool, stream);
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
    CTO_TRY(ctoDeviceGetDefaultMemPool(pool, device));
    *pool = current_pool;
    return ctoSuccess;
}

ctoError_t ctoDeviceSetMemPool(int device, ctoMemPool_t pool) {
    CTO_TRY(cto_error_record(pool ? cto_device_by_number(device, NULL) : ctoErrorInvalidValue));
    current_pool = pool;
    return ctoSuccess;
}

ctoError_t cto_pool_check_properties(const struct ctoMemPoolProps *properties) {
    if (!properties || properties->allocType != ctoMemAllocationTypePinned)
        return ctoErrorInvalidValue;
    if (properties->location.type != ctoMemLocationTypeDevice ||
        properties->handleTypes != ctoMemHandleTypeNone)
        return cto_error_explain(ctoErrorNotSupported,
                                 "a pool can hold only the device's memory, for one process");
    return cto_device_by_number(properties->location.id, NULL);
}

ctoError_t ctoMemPoolCreate(ctoMemPool_t *pool, const struct ctoMemPoolProps *properties) {
    CTO_TRY(cto_error_require(pool));
    CTO_TRY(cto_error_record(cto_pool_check_properties(properties)));
    if (!(*pool = malloc(sizeof **pool)))
        return cto_error_record(ctoErrorMemoryAllocation);
    **pool = (struct ctoMemPool_st)NEW_POOL;
    return ctoSuccess;
}

ctoError_t ctoMemPoolDestroy(ctoMemPool_t pool) {
    CTO_TRY(cto_error_require(pool && pool != &default_pool));
    if (current_pool == pool)
        current_pool = &default_pool;
    free(pool);
    return ctoSuccess;
}

static ctoError_t check_attribute(ctoMemPool_t pool, enum ctoMemPoolAttr attribute,
                                  const void *value) {
    bool is_known = attribute >= ctoMemPoolReuseFollowEventDependencies &&
                    attribute <= ctoMemPoolAttrReleaseThreshold;
    return cto_error_require(pool && is_known && value);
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
    CTO_TRY(cto_error_require(pool));
    if (cto_scratch_idle_bytes() > minBytesToKeep)
        cto_scratch_trim(NULL);
    return ctoSuccess;
}
