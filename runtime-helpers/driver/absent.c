/* The optional features of the driver API. A program asks an attribute for each, is told that it is
 * absent, and takes its other path. A call that is made anyway names itself and changes nothing. */
#include "driver/absent.h"
#include "core/log.h"

bool cto_driver_feature_is_absent(CTOdevice_attribute attribute) {
    switch (attribute) {
    case CTODRV_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES:
    case CTODRV_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_SPARSE_CUDA_ARRAY_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_TIMELINE_SEMAPHORE_INTEROP_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS:
    case CTODRV_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
    case CTODRV_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED:
    case CTODRV_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED: return true;
    default: return false;
    }
}

static CTOresult refuse(const char *call) {
    cto_report("%s: virtual memory management is not supported", call);
    return CTODRV_ERROR_NOT_SUPPORTED;
}

CTOresult ctodrvMemGetAllocationGranularity(size_t *granularity,
                                            const CTOmemAllocationProp *properties,
                                            CTOmemAllocationGranularity_flags option) {
    (void)granularity, (void)properties, (void)option;
    return refuse(__func__);
}

CTOresult ctodrvMemAddressReserve(CTOdeviceptr *address, size_t size, size_t alignment,
                                  CTOdeviceptr wanted, unsigned long long flags) {
    (void)address, (void)size, (void)alignment, (void)wanted, (void)flags;
    return refuse(__func__);
}

CTOresult ctodrvMemAddressFree(CTOdeviceptr address, size_t size) {
    (void)address, (void)size;
    return refuse(__func__);
}

CTOresult ctodrvMemCreate(CTOmemGenericAllocationHandle *handle, size_t size,
                          const CTOmemAllocationProp *properties, unsigned long long flags) {
    (void)handle, (void)size, (void)properties, (void)flags;
    return refuse(__func__);
}

CTOresult ctodrvMemRelease(CTOmemGenericAllocationHandle handle) {
    (void)handle;
    return refuse(__func__);
}

CTOresult ctodrvMemMap(CTOdeviceptr address, size_t size, size_t offset,
                       CTOmemGenericAllocationHandle handle, unsigned long long flags) {
    (void)address, (void)size, (void)offset, (void)handle, (void)flags;
    return refuse(__func__);
}

CTOresult ctodrvMemUnmap(CTOdeviceptr address, size_t size) {
    (void)address, (void)size;
    return refuse(__func__);
}

CTOresult ctodrvMemSetAccess(CTOdeviceptr address, size_t size, const CTOmemAccessDesc *access,
                             size_t count) {
    (void)address, (void)size, (void)access, (void)count;
    return refuse(__func__);
}
