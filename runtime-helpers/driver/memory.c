/* The driver's calls that allocate, free and describe memory. An address is the runtime's pointer
 * as a number, so either API can free what the other allocated. */
#include "core/memory.h"
#include "driver/context.h"
#include "driver/status.h"

/* Stores `*pointer` as an address if `status`, the result of the call that set it, is a success. */
static CTOresult give(CTOdeviceptr *address, CTOresult status, void *const *pointer) {
    if (status == CTODRV_SUCCESS)
        *address = (uintptr_t)*pointer;
    return status;
}

CTOresult ctodrvMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
    return CTO_AS_DRIVER(ctoMemGetInfo(freeBytes, totalBytes));
}

CTOresult ctodrvMemAlloc(CTOdeviceptr *address, size_t size) {
    void *pointer;
    if (!address || size == 0)
        return CTODRV_ERROR_INVALID_VALUE;
    return give(address, CTO_AS_DRIVER(ctoMalloc(&pointer, size)), &pointer);
}

CTOresult ctodrvMemAllocPitch(CTOdeviceptr *address, size_t *pitch, size_t width, size_t height,
                              unsigned int elementSize) {
    void *pointer;
    if (!address || width == 0 || height == 0 ||
        (elementSize != 4 && elementSize != 8 && elementSize != 16))
        return CTODRV_ERROR_INVALID_VALUE;
    return give(address, CTO_AS_DRIVER(ctoMallocPitch(&pointer, pitch, width, height)), &pointer);
}

CTOresult ctodrvMemAllocManaged(CTOdeviceptr *address, size_t size, unsigned int flags) {
    void *pointer;
    if (!address || size == 0)
        return CTODRV_ERROR_INVALID_VALUE;
    return give(address, CTO_AS_DRIVER(ctoMallocManaged(&pointer, size, flags)), &pointer);
}

CTOresult ctodrvMemAllocAsync(CTOdeviceptr *address, size_t size, CTOstream stream) {
    void *pointer;
    if (!address)
        return CTODRV_ERROR_INVALID_VALUE;
    return give(address, CTO_AS_DRIVER(ctoMallocAsync(&pointer, size, stream)), &pointer);
}

CTOresult ctodrvMemFree(CTOdeviceptr address) { return CTO_AS_DRIVER(ctoFree((void *)address)); }

CTOresult ctodrvMemFreeAsync(CTOdeviceptr address, CTOstream stream) {
    return CTO_AS_DRIVER(ctoFreeAsync((void *)address, stream));
}

CTOresult ctodrvMemAllocHost(void **pointer, size_t size) {
    return CTO_AS_DRIVER(ctoMallocHost(pointer, size));
}

CTOresult ctodrvMemHostAlloc(void **pointer, size_t size, unsigned int flags) {
    return CTO_AS_DRIVER(ctoHostAlloc(pointer, size, flags));
}

CTOresult ctodrvMemFreeHost(void *pointer) { return CTO_AS_DRIVER(ctoFreeHost(pointer)); }

CTOresult ctodrvMemHostRegister(void *pointer, size_t size, unsigned int flags) {
    return CTO_AS_DRIVER(ctoHostRegister(pointer, size, flags));
}

CTOresult ctodrvMemHostUnregister(void *pointer) {
    return CTO_AS_DRIVER(ctoHostUnregister(pointer));
}

CTOresult ctodrvMemHostGetDevicePointer(CTOdeviceptr *address, void *pointer, unsigned int flags) {
    void *mapped;
    if (!address)
        return CTODRV_ERROR_INVALID_VALUE;
    return give(address, CTO_AS_DRIVER(ctoHostGetDevicePointer(&mapped, pointer, flags)), &mapped);
}

CTOresult ctodrvMemHostGetFlags(unsigned int *flags, void *pointer) {
    return CTO_AS_DRIVER(ctoHostGetFlags(flags, pointer));
}

CTOresult ctodrvMemGetAddressRange(CTOdeviceptr *base, size_t *size, CTOdeviceptr address) {
    struct cto_allocation allocation;
    if (!cto_memory_find((void *)address, &allocation))
        return CTODRV_ERROR_NOT_FOUND;
    if (base)
        *base = (uintptr_t)allocation.base;
    if (size)
        *size = allocation.size;
    return CTODRV_SUCCESS;
}

/* An allocation with no base stands for ordinary host memory. */
static CTOresult describe(void *value, CTOpointer_attribute attribute, CTOdeviceptr address,
                          const struct cto_allocation *allocation) {
    const bool is_found = allocation->base != NULL;
    const bool is_managed = allocation->kind == CTO_MEMORY_MANAGED;
    const bool is_device = allocation->kind == CTO_MEMORY_DEVICE;
    if (!value)
        return CTODRV_ERROR_INVALID_VALUE;
    switch (attribute) {
    case CTODRV_POINTER_ATTRIBUTE_CONTEXT:
        *(CTOcontext *)value = is_found ? cto_context_handle(allocation->context) : NULL;
        break;
    case CTODRV_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)value = !is_found                 ? 0
                             : is_device || is_managed ? CTODRV_MEMORYTYPE_DEVICE
                                                       : CTODRV_MEMORYTYPE_HOST;
        break;
    case CTODRV_POINTER_ATTRIBUTE_DEVICE_POINTER:
        *(CTOdeviceptr *)value = allocation->device_visible ? address : 0;
        break;
    case CTODRV_POINTER_ATTRIBUTE_HOST_POINTER:
        *(void **)value = is_found && is_device ? NULL : (void *)address;
        break;
    case CTODRV_POINTER_ATTRIBUTE_IS_MANAGED: *(unsigned *)value = is_managed; break;
    case CTODRV_POINTER_ATTRIBUTE_DEVICE_ORDINAL:
        *(int *)value = is_found ? cto_allocation_device(allocation) : ctoInvalidDeviceId;
        break;
    case CTODRV_POINTER_ATTRIBUTE_RANGE_START_ADDR:
        *(CTOdeviceptr *)value = (uintptr_t)allocation->base;
        break;
    case CTODRV_POINTER_ATTRIBUTE_RANGE_SIZE: *(size_t *)value = allocation->size; break;
    default: return CTODRV_ERROR_INVALID_VALUE;
    }
    return CTODRV_SUCCESS;
}

/* Unlike the call for several attributes, it fails where there is no answer. */
CTOresult ctodrvPointerGetAttribute(void *value, CTOpointer_attribute attribute,
                                    CTOdeviceptr address) {
    struct cto_allocation allocation;
    if (!cto_memory_find((void *)address, &allocation) ||
        (attribute == CTODRV_POINTER_ATTRIBUTE_HOST_POINTER &&
         allocation.kind == CTO_MEMORY_DEVICE) ||
        (attribute == CTODRV_POINTER_ATTRIBUTE_DEVICE_POINTER && !allocation.device_visible))
        return CTODRV_ERROR_INVALID_VALUE;
    return describe(value, attribute, address, &allocation);
}

CTOresult ctodrvPointerGetAttributes(unsigned int count, CTOpointer_attribute *attributes,
                                     void **values, CTOdeviceptr address) {
    struct cto_allocation allocation = {0};
    CTOresult status = attributes && values ? CTODRV_SUCCESS : CTODRV_ERROR_INVALID_VALUE;
    cto_memory_find((void *)address, &allocation);
    for (unsigned i = 0; i < count && status == CTODRV_SUCCESS; i++)
        status = describe(values[i], attributes[i], address, &allocation);
    return status;
}
