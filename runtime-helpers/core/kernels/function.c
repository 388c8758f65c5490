/* A kernel's first use, its attributes, and the occupancy that follows from them. */
#include "core/kernels/function.h"

#include "core/device.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/eager.h"

/* With this many, registers never limit the threads of a multiprocessor. */
enum { NOMINAL_REGISTERS = 32 };

/* Guarded by the registry's lock, and constant once read. */
CTO_PER_DEVICE(struct ctoDeviceProp, properties, {.warpSize = 0})

static ctoError_t read_properties(void) {
    CTO_TRY(cto_device_get(NULL));
    return properties()->maxThreadsPerBlock
               ? ctoSuccess
               : cto_device_describe(cto_current_device(), properties());
}

static ctoError_t prepare(struct cto_function *function) {
    CTO_TRY(read_properties());
    struct ctoFuncAttributes *attributes = &function->attributes;
    int version = function->module->architecture / 10;
    *attributes = (struct ctoFuncAttributes){.maxThreadsPerBlock = properties()->maxThreadsPerBlock,
                                             .numRegs = NOMINAL_REGISTERS,
                                             .ptxVersion = version,
                                             .binaryVersion = version,
                                             .preferredShmemCarveout = ctoSharedmemCarveoutDefault};
    if (!function->failure) {
        function->failure_status = cto_backend_prepare(function);
        if (!function->failure)
            CTO_TRY(function->failure_status);
    }
    if (function->failure)
        cto_report("kernel %s cannot run: %s", function->name, function->failure);
    if (function->promised_shared_bytes)
        attributes->maxDynamicSharedSizeBytes = function->promised_shared_bytes;
    else if (attributes->sharedSizeBytes < CTO_DEFAULT_SHARED_BYTES)
        attributes->maxDynamicSharedSizeBytes =
            CTO_DEFAULT_SHARED_BYTES - (int)attributes->sharedSizeBytes;
    function->is_prepared = true;
    return ctoSuccess;
}

static ctoError_t prepare_once(struct cto_function *function) {
    while (function->is_being_prepared)
        cto_registry_wait();
    if (function->is_prepared)
        return ctoSuccess;
    function->is_being_prepared = true;
    const ctoError_t status = prepare(function);
    function->is_being_prepared = false;
    cto_registry_notify();
    return status;
}

/* A kernel that cannot run is left to say so if it is ever used. */
static void prepare_ahead(const void *stub) {
    struct cto_function *function = cto_registry_function(stub);
    if (!function || function->failure || function->is_being_prepared)
        return;
    prepare_once(function);
    function->is_prepared &= !function->failure;
    function->failure = NULL;
}

static ctoError_t get_locked(const void *stub, struct cto_ready_function *ready) {
    struct cto_function *function = cto_registry_function(stub);
    if (!function) {
        cto_log("%p is not the stub of a migrated kernel", stub);
        return ctoErrorInvalidResourceHandle;
    }
    if (!function->is_prepared) {
        CTO_TRY(cto_device_get(NULL));
        cto_build_eagerly(prepare_ahead);
        CTO_TRY(prepare_once(function));
    }
    *ready = (struct cto_ready_function){function, function->attributes, properties()};
    return function->failure ? function->failure_status : ctoSuccess;
}

ctoError_t cto_function_get(const void *stub, struct cto_ready_function *ready) {
    cto_registry_lock();
    ctoError_t status = get_locked(stub, ready);
    cto_registry_unlock();
    return status;
}

ctoError_t ctoFuncGetAttributes(struct ctoFuncAttributes *attr, const void *func) {
    struct cto_ready_function ready;
    ctoError_t status = attr ? cto_function_get(func, &ready) : ctoErrorInvalidValue;
    if (status == ctoSuccess)
        *attr = ready.attributes;
    return cto_error_record(status);
}

/* A limit that leaves room for any static shared memory needs no build to check it. The first build
 * can then be the one that a launch of that size needs. */
static bool promise_shared_bytes(const void *stub, int bytes) {
    struct cto_function *function = cto_registry_function(stub);
    if (!function || function->is_prepared || function->is_being_prepared || function->failure ||
        bytes <= 0 || read_properties() != ctoSuccess ||
        (size_t)bytes + CTO_DEFAULT_SHARED_BYTES > properties()->sharedMemPerBlockOptin)
        return false;
    function->promised_shared_bytes = bytes;
    return true;
}

static ctoError_t set_attribute(const void *stub, enum ctoFuncAttribute attribute, int value) {
    if (attribute == ctoFuncAttributeMaxDynamicSharedMemorySize &&
        promise_shared_bytes(stub, value))
        return ctoSuccess;
    struct cto_ready_function ready;
    CTO_TRY(get_locked(stub, &ready));
    struct ctoFuncAttributes *attributes = &ready.function->attributes;
    switch (attribute) {
    case ctoFuncAttributeMaxDynamicSharedMemorySize:
        if (value < 0)
            return ctoErrorInvalidValue;
        if (value + attributes->sharedSizeBytes > properties()->sharedMemPerBlockOptin) {
            cto_report("kernel %s asks for %zu bytes of local memory, and %s has %zu",
                       ready.function->name, value + attributes->sharedSizeBytes,
                       properties()->name, properties()->sharedMemPerBlockOptin);
            return ctoErrorInvalidValue;
        }
        attributes->maxDynamicSharedSizeBytes = value;
        return ctoSuccess;
    case ctoFuncAttributePreferredSharedMemoryCarveout:
        if (value < ctoSharedmemCarveoutDefault || value > ctoSharedmemCarveoutMaxShared)
            return ctoErrorInvalidValue;
        attributes->preferredShmemCarveout = value;
        return ctoSuccess;
    }
    return ctoErrorInvalidValue;
}

ctoError_t ctoFuncSetAttribute(const void *func, enum ctoFuncAttribute attr, int value) {
    cto_registry_lock();
    ctoError_t status = set_attribute(func, attr, value);
    cto_registry_unlock();
    return cto_error_record(status);
}

/* CUDA calls these settings preferences, and OpenCL has no way to state them. */
static ctoError_t accept_preference(const void *stub, unsigned value, unsigned largest) {
    struct cto_ready_function ready;
    return cto_error_record(value > largest ? ctoErrorInvalidValue
                                            : cto_function_get(stub, &ready));
}

ctoError_t ctoFuncSetCacheConfig(const void *func, enum ctoFuncCache cacheConfig) {
    return accept_preference(func, cacheConfig, ctoFuncCachePreferEqual);
}

ctoError_t ctoFuncSetSharedMemConfig(const void *func, enum ctoSharedMemConfig config) {
    return accept_preference(func, config, ctoSharedMemBankSizeEightByte);
}

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static int fitting_blocks(const struct cto_ready_function *ready, int threads, size_t dynamic) {
    if (threads > ready->attributes.maxThreadsPerBlock ||
        dynamic > (size_t)ready->attributes.maxDynamicSharedSizeBytes)
        return 0;
    int warps = (threads + properties()->warpSize - 1) / properties()->warpSize;
    size_t blocks =
        smaller(properties()->maxThreadsPerMultiProcessor / properties()->warpSize / warps,
                properties()->maxBlocksPerMultiProcessor);
    size_t shared =
        ready->attributes.sharedSizeBytes + dynamic + properties()->reservedSharedMemPerBlock;
    return (int)(shared ? smaller(blocks, properties()->sharedMemPerMultiprocessor / shared)
                        : blocks);
}

int cto_function_occupancy(const struct cto_ready_function *ready, int threads, size_t dynamic) {
    int blocks = fitting_blocks(ready, threads, dynamic);
    cto_registry_lock();
    if (blocks > 1)
        cto_backend_limit_blocks(ready->function, threads, dynamic, &blocks);
    cto_registry_unlock();
    return blocks;
}

ctoError_t ctoOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *numBlocks, const void *func,
                                                                 int blockSize,
                                                                 size_t dynamicSMemSize,
                                                                 unsigned int flags) {
    if (!numBlocks || blockSize <= 0 || flags > ctoOccupancyDisableCachingOverride)
        return cto_error_record(ctoErrorInvalidValue);
    struct cto_ready_function ready;
    CTO_TRY(cto_error_record(cto_function_get(func, &ready)));
    *numBlocks = cto_function_occupancy(&ready, blockSize, dynamicSMemSize);
    return ctoSuccess;
}

ctoError_t ctoOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *func,
                                                        int blockSize, size_t dynamicSMemSize) {
    return ctoOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        numBlocks, func, blockSize, dynamicSMemSize, ctoOccupancyDefault);
}

ctoError_t ctoOccupancyAvailableDynamicSMemPerBlock(size_t *dynamicSmemSize, const void *func,
                                                    int numBlocks, int blockSize) {
    struct cto_ready_function ready;
    CTO_TRY(cto_error_record(cto_function_get(func, &ready)));
    if (!dynamicSmemSize || numBlocks <= 0 || blockSize <= 0 ||
        numBlocks > fitting_blocks(&ready, blockSize, 0))
        return cto_error_record(ctoErrorInvalidValue);
    size_t share = properties()->sharedMemPerMultiprocessor / numBlocks -
                   properties()->reservedSharedMemPerBlock - ready.attributes.sharedSizeBytes;
    *dynamicSmemSize = smaller(share, ready.attributes.maxDynamicSharedSizeBytes);
    return ctoSuccess;
}

/* Finds the largest block among those that keep the most threads active. */
ctoError_t ctoFindBlockSize(int *minGridSize, int *blockSize, const void *func,
                            size_t (*sharedMemFor)(int blockSize, void *userData), void *userData,
                            int blockSizeLimit) {
    if (!minGridSize || !blockSize || !sharedMemFor || blockSizeLimit < 0)
        return cto_error_record(ctoErrorInvalidValue);
    struct cto_ready_function ready;
    CTO_TRY(cto_error_record(cto_function_get(func, &ready)));
    int size = ready.attributes.maxThreadsPerBlock, best_size = 0, best_blocks = 0;
    if (blockSizeLimit && blockSizeLimit < size)
        size = blockSizeLimit;
    for (; size > 0; size = (size - 1) / properties()->warpSize * properties()->warpSize) {
        int blocks = cto_function_occupancy(&ready, size, sharedMemFor(size, userData));
        if (blocks * size > best_blocks * best_size) {
            best_size = size;
            best_blocks = blocks;
        }
    }
    *minGridSize = best_blocks * properties()->multiProcessorCount;
    *blockSize = best_size;
    return ctoSuccess;
}

static size_t fixed_size(int threads, void *size) {
    (void)threads;
    return *(size_t *)size;
}

ctoError_t ctoOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize, const void *func,
                                             size_t dynamicSMemSize, int blockSizeLimit) {
    return ctoFindBlockSize(minGridSize, blockSize, func, fixed_size, &dynamicSMemSize,
                            blockSizeLimit);
}
