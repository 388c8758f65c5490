/* The program's stream-ordered allocations. All its pools draw on the blocks of scratch.c, so a
 * pool is only its settings. */
#include "core/pool.h"
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/recorder.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

struct ctoMemPool_st {
    int device; /* of a pool that the program created */
    _Atomic uint64_t release_threshold;
    atomic_int reuse_policies[ctoMemPoolAttrReleaseThreshold];
};

#define NEW_POOL {.reuse_policies = {0, 1, 1, 1}}

struct pools {
    struct ctoMemPool_st own;
    _Atomic ctoMemPool_t chosen; /* NULL for its own */
};

CTO_PER_DEVICE(struct pools, pools, {.own = NEW_POOL})

static ctoMemPool_t current_pool_of(int device) {
    ctoMemPool_t chosen = pools_of(device)->chosen;
    return chosen ? chosen : &pools_of(device)->own;
}

static int device_of(ctoMemPool_t pool) {
    for (int device = 0; device < cto_device_count(); device++)
        if (pool == &pools_of(device)->own)
            return device;
    return pool->device;
}

static ctoError_t allocate_in_order(void **pointer, size_t size, ctoMemPool_t pool,
                                    ctoStream_t stream) {
    const struct cto_device *device;
    if (!pointer || !pool)
        return ctoErrorInvalidValue;
    CTO_TRY(cto_stream_resolve(&stream));
    const bool is_streams_own = cto_stream_device(stream) == device_of(pool);
    CTO_ON_DEVICE(device_of(pool));
    CTO_TRY(cto_device_get(&device));
    if (size > 0 && cto_is_recorded(stream))
        return cto_recorder->allocation(stream, size, pointer);
    if (!is_streams_own)
        return ctoMalloc(pointer, size);
    size_t idle_limit = device->global_memory / 16;
    if (idle_limit < pool->release_threshold)
        idle_limit = pool->release_threshold;
    CTO_TRY(cto_scratch_acquire_lasting(stream, size, idle_limit, pointer));
    cto_memory_set_internal(*pointer, false);
    return ctoSuccess;
}

static ctoError_t free_in_order(void *pointer, ctoStream_t stream) {
    CTO_TRY(cto_stream_resolve(&stream));
    CTO_ON_DEVICE(cto_stream_device(stream));
    if (!pointer)
        return ctoSuccess;
    if (cto_is_recorded(stream))
        return cto_recorder->release(stream, pointer);
    if (cto_memory_take_back(pointer))
        return ctoSuccess;
    struct cto_allocation allocation;
    if (!cto_memory_find(pointer, &allocation) || allocation.base != pointer ||
        allocation.is_internal || allocation.kind != CTO_MEMORY_DEVICE)
        return cto_error_explain(ctoErrorInvalidValue,
                                 "ctoFreeAsync: %p is not the start of live device memory",
                                 pointer);
    if (cto_allocation_device(&allocation) != cto_current_device()) {
        CTO_TRY(cto_stream_synchronize(stream));
        return ctoFree(pointer);
    }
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
    return ctoMallocFromPoolAsync(devPtr, size, current_pool_of(cto_stream_device(stream)), stream);
}

ctoError_t ctoFreeAsync(void *devPtr, ctoStream_t stream) {
    return cto_error_record(free_in_order(devPtr, stream));
}

ctoError_t ctoDeviceGetDefaultMemPool(ctoMemPool_t *pool, int device) {
    CTO_TRY(cto_error_record(pool ? cto_device_by_number(device, NULL) : ctoErrorInvalidValue));
    *pool = &pools_of(device)->own;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetMemPool(ctoMemPool_t *pool, int device) {
    CTO_TRY(ctoDeviceGetDefaultMemPool(pool, device));
    *pool = current_pool_of(device);
    return ctoSuccess;
}

ctoError_t ctoDeviceSetMemPool(int device, ctoMemPool_t pool) {
    CTO_TRY(cto_error_record(pool ? cto_device_by_number(device, NULL) : ctoErrorInvalidValue));
    CTO_TRY(cto_error_require(device_of(pool) == device));
    pools_of(device)->chosen = pool;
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
    (*pool)->device = properties->location.id;
    return ctoSuccess;
}

ctoError_t ctoMemPoolDestroy(ctoMemPool_t pool) {
    CTO_TRY(cto_error_require(pool && pool != &pools_of(device_of(pool))->own));
    if (pools_of(pool->device)->chosen == pool)
        pools_of(pool->device)->chosen = NULL;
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
    CTO_ON_DEVICE(device_of(pool));
    if (cto_scratch_idle_bytes() > minBytesToKeep)
        cto_scratch_trim(NULL);
    return ctoSuccess;
}
