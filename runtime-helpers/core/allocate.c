/* The calls that allocate, register, free and describe memory.
 *
 * Managed memory is host memory that kernels reach in place. It never moves, so advice and
 * prefetches are checked and then have nothing to do. */
#include "core/device.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/stream.h"

#include <stdint.h>

enum {
    PITCH_ALIGNMENT = 512,
    HOST_ALLOC_FLAGS = ctoHostAllocPortable | ctoHostAllocMapped | ctoHostAllocWriteCombined,
    HOST_REGISTER_FLAGS = ctoHostRegisterPortable | ctoHostRegisterMapped |
                          ctoHostRegisterIoMemory | ctoHostRegisterReadOnly,
};

static ctoError_t allocate(void **pointer, enum cto_memory_kind kind, size_t size, unsigned flags) {
    if (!pointer)
        return ctoErrorInvalidValue;
    *pointer = NULL;
    if (size == 0)
        return cto_device_get(NULL);
    struct cto_allocation request = {.kind = kind, .size = size, .flags = flags};
    CTO_TRY(cto_memory_create(&request));
    *pointer = request.base;
    return ctoSuccess;
}

/* `kinds` has a bit for each kind of memory that the calling function frees. */
static ctoError_t release(const char *function, void *pointer, unsigned kinds) {
    if (!pointer || !cto_device_count())
        return cto_device_get(NULL);
    struct cto_allocation allocation;
    if (!cto_memory_find(pointer, &allocation) || allocation.base != pointer ||
        allocation.is_internal || !(kinds >> allocation.kind & 1))
        return cto_error_explain(ctoErrorInvalidValue,
                                 "%s: %p is not the start of a live allocation of its kind",
                                 function, pointer);
    cto_memory_free(pointer);
    return cto_error_fault();
}

ctoError_t ctoMalloc(void **devPtr, size_t size) {
    return cto_error_record(allocate(devPtr, CTO_MEMORY_DEVICE, size, 0));
}

ctoError_t ctoMallocPitch(void **devPtr, size_t *pitch, size_t width, size_t height) {
    if (!pitch || width > INT_MAX)
        return cto_error_record(ctoErrorInvalidValue);
    *pitch = (width + PITCH_ALIGNMENT - 1) / PITCH_ALIGNMENT * PITCH_ALIGNMENT;
    size_t size;
    return ctoMalloc(devPtr, __builtin_mul_overflow(*pitch, height, &size) ? SIZE_MAX : size);
}

ctoError_t ctoMalloc3D(struct ctoPitchedPtr *pitchedDevPtr, struct ctoExtent extent) {
    size_t rows;
    if (!pitchedDevPtr || __builtin_mul_overflow(extent.height, extent.depth, &rows))
        return cto_error_record(ctoErrorInvalidValue);
    pitchedDevPtr->xsize = extent.width;
    pitchedDevPtr->ysize = extent.height;
    return ctoMallocPitch(&pitchedDevPtr->ptr, &pitchedDevPtr->pitch, extent.width, rows);
}

ctoError_t ctoFree(void *devPtr) {
    if (cto_memory_take_back(devPtr))
        return cto_error_record(cto_stream_synchronize_all());
    return cto_error_record(
        release(__func__, devPtr, 1 << CTO_MEMORY_DEVICE | 1 << CTO_MEMORY_MANAGED));
}

/* OpenCL cannot tell what other processes use. */
ctoError_t ctoMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
    const struct cto_device *device;
    CTO_TRY(cto_error_record(cto_device_get(&device)));
    size_t used = cto_memory_device_bytes();
    if (freeBytes)
        *freeBytes = used < device->global_memory ? device->global_memory - used : 0;
    if (totalBytes)
        *totalBytes = device->global_memory;
    return ctoSuccess;
}

ctoError_t ctoPointerGetAttributes(struct ctoPointerAttributes *attributes, const void *ptr) {
    static const enum ctoMemoryType types[] = {
        [CTO_MEMORY_DEVICE] = ctoMemoryTypeDevice,
        [CTO_MEMORY_PINNED] = ctoMemoryTypeHost,
        [CTO_MEMORY_MANAGED] = ctoMemoryTypeManaged,
        [CTO_MEMORY_REGISTERED] = ctoMemoryTypeHost,
    };
    if (!attributes)
        return cto_error_record(ctoErrorInvalidValue);
    struct cto_allocation allocation;
    if (!cto_memory_find(ptr, &allocation)) {
        *attributes =
            (struct ctoPointerAttributes){.device = ctoInvalidDeviceId, .hostPointer = (void *)ptr};
        return ctoSuccess;
    }
    bool is_managed = allocation.kind == CTO_MEMORY_MANAGED;
    *attributes = (struct ctoPointerAttributes){
        .type = types[allocation.kind],
        .device = cto_allocation_device(&allocation),
        .devicePointer = allocation.device_visible ? (void *)ptr : NULL,
        .hostPointer = allocation.kind != CTO_MEMORY_DEVICE ? (void *)ptr : NULL,
        .memoryType = is_managed ? ctoMemoryTypeDevice : types[allocation.kind],
        .isManaged = is_managed,
    };
    return ctoSuccess;
}

ctoError_t ctoHostAlloc(void **ptr, size_t size, unsigned int flags) {
    if (flags & ~(unsigned)HOST_ALLOC_FLAGS)
        return cto_error_record(ctoErrorInvalidValue);
    return cto_error_record(allocate(ptr, CTO_MEMORY_PINNED, size, flags));
}

ctoError_t ctoMallocHost(void **ptr, size_t size) {
    return ctoHostAlloc(ptr, size, ctoHostAllocDefault);
}

ctoError_t ctoFreeHost(void *ptr) {
    return cto_error_record(release(__func__, ptr, 1 << CTO_MEMORY_PINNED));
}

ctoError_t ctoHostRegister(void *ptr, size_t size, unsigned int flags) {
    if (!ptr || size == 0 || flags & ~(unsigned)HOST_REGISTER_FLAGS)
        return cto_error_record(ctoErrorInvalidValue);
    struct cto_allocation request = {
        .base = ptr, .size = size, .kind = CTO_MEMORY_REGISTERED, .flags = flags};
    return cto_error_record(cto_memory_create(&request));
}

ctoError_t ctoHostUnregister(void *ptr) {
    struct cto_allocation allocation;
    if (!cto_memory_find(ptr, &allocation))
        return cto_error_record(ptr ? ctoErrorHostMemoryNotRegistered : ctoErrorInvalidValue);
    return cto_error_record(release(__func__, ptr, 1 << CTO_MEMORY_REGISTERED));
}

static bool find_host_memory(const void *pointer, struct cto_allocation *allocation) {
    return cto_memory_find(pointer, allocation) && allocation->kind != CTO_MEMORY_DEVICE;
}

ctoError_t ctoHostGetDevicePointer(void **devPtr, void *hostPtr, unsigned int flags) {
    struct cto_allocation allocation;
    if (!devPtr || flags != 0 || !find_host_memory(hostPtr, &allocation))
        return cto_error_record(ctoErrorInvalidValue);
    if (!allocation.device_visible) {
        cto_report("kernels on this device cannot use %s",
                   allocation.kind == CTO_MEMORY_REGISTERED
                       ? "registered memory; allocate it with ctoHostAlloc"
                       : "host memory; copy it to the device");
        return cto_error_record(ctoErrorNotSupported);
    }
    *devPtr = hostPtr;
    return ctoSuccess;
}

ctoError_t ctoHostGetFlags(unsigned int *flags, void *hostPtr) {
    struct cto_allocation allocation;
    if (!flags || !find_host_memory(hostPtr, &allocation))
        return cto_error_record(ctoErrorInvalidValue);
    *flags = allocation.flags | (allocation.device_visible ? ctoHostAllocMapped : 0);
    return ctoSuccess;
}

ctoError_t ctoMallocManaged(void **devPtr, size_t size, unsigned int flags) {
    const struct cto_device *device;
    CTO_TRY(cto_error_record(cto_device_get(&device)));
    if (flags != ctoMemAttachGlobal && flags != ctoMemAttachHost)
        return cto_error_record(ctoErrorInvalidValue);
    if (!device->maps_host_memory) {
        cto_report("managed memory needs fine-grained or unified shared memory, which %s lacks",
                   device->name);
        return cto_error_record(ctoErrorNotSupported);
    }
    return cto_error_record(allocate(devPtr, CTO_MEMORY_MANAGED, size, 0));
}

static ctoError_t check_managed(const void *pointer, size_t size) {
    struct cto_allocation allocation;
    if (!cto_memory_find(pointer, &allocation) || allocation.kind != CTO_MEMORY_MANAGED ||
        size > cto_allocation_rest(&allocation, pointer))
        return cto_error_explain(ctoErrorInvalidValue, "the %zu bytes at %p are not managed memory",
                                 size, pointer);
    return ctoSuccess;
}

static ctoError_t check_location(struct ctoMemLocation location) {
    if (location.type == ctoMemLocationTypeDevice)
        return cto_device_by_number(location.id, NULL);
    return location.type == ctoMemLocationTypeInvalid ? ctoErrorInvalidValue : ctoSuccess;
}

static struct ctoMemLocation location_of(int device) {
    return (struct ctoMemLocation){
        device == ctoCpuDeviceId ? ctoMemLocationTypeHost : ctoMemLocationTypeDevice, device};
}

ctoError_t ctoMemAdvise_v2(const void *devPtr, size_t count, enum ctoMemoryAdvise advice,
                           struct ctoMemLocation location) {
    if (advice < ctoMemAdviseSetReadMostly || advice > ctoMemAdviseUnsetAccessedBy)
        return cto_error_record(ctoErrorInvalidValue);
    if (advice == ctoMemAdviseSetPreferredLocation || advice >= ctoMemAdviseSetAccessedBy)
        CTO_TRY(cto_error_record(check_location(location)));
    return cto_error_record(check_managed(devPtr, count));
}

/* The parentheses keep out the macros that choose between the two forms. */
ctoError_t(ctoMemAdvise)(const void *devPtr, size_t count, enum ctoMemoryAdvise advice,
                         int device) {
    return ctoMemAdvise_v2(devPtr, count, advice, location_of(device));
}

ctoError_t ctoMemPrefetchAsync_v2(const void *devPtr, size_t count, struct ctoMemLocation location,
                                  unsigned int flags, ctoStream_t stream) {
    CTO_TRY(cto_error_record(flags == 0 ? check_location(location) : ctoErrorInvalidValue));
    CTO_TRY(cto_error_record(cto_stream_resolve(&stream)));
    return cto_error_record(check_managed(devPtr, count));
}

ctoError_t(ctoMemPrefetchAsync)(const void *devPtr, size_t count, int dstDevice,
                                ctoStream_t stream) {
    return ctoMemPrefetchAsync_v2(devPtr, count, location_of(dstDevice), 0, stream);
}

ctoError_t ctoStreamAttachMemAsync(ctoStream_t stream, void *devPtr, size_t length,
                                   unsigned int flags) {
    if (flags != ctoMemAttachGlobal && flags != ctoMemAttachHost && flags != ctoMemAttachSingle)
        return cto_error_record(ctoErrorInvalidValue);
    CTO_TRY(cto_error_record(cto_stream_resolve(&stream)));
    return cto_error_record(check_managed(devPtr, length));
}
