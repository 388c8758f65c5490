/* Turns the device's facts into the properties and attributes that CUDA programs ask for.
 *
 * Programs size their grids by these, so a device that is not NVIDIA's has the multiprocessors of a
 * data-centre GPU, within its own limits. Attributes are read from the properties, so the two
 * always agree. */
#include "core/device.h"
#include "core/error.h"
#include "core/hash.h"
#include "core/kernels/architecture.h"
#include "core/kernels/registry.h"

#include <string.h>

/* NVIDIA's largest have a few less, and programs size their arrays for no more. */
enum { MOST_MULTIPROCESSORS = 192 };

static size_t at_most(size_t value, size_t limit) { return value < limit ? value : limit; }

/* A device that tells no bus is told apart by its place in the platform. */
static void make_uuid(const struct cto_device *device, void *bytes) {
    const bool has_bus = device->pci_domain || device->pci_bus || device->pci_device;
    const int place[] = {device->pci_domain, device->pci_bus, device->pci_device,
                         has_bus ? 0 : device->place};
    const uint64_t by_name = cto_hash(CTO_HASH_START, device->name, strlen(device->name));
    const uint64_t halves[2] = {cto_hash(by_name, place, sizeof place), by_name};
    memcpy(bytes, halves, sizeof halves);
}

void cto_device_spell_uuid(const struct cto_device *device, char text[CTO_UUID_TEXT_SIZE]) {
    unsigned char bytes[16];
    make_uuid(device, bytes);
    size_t end = (size_t)snprintf(text, CTO_UUID_TEXT_SIZE, "GPU");
    for (size_t i = 0; i < sizeof bytes; i++) {
        const bool starts_group = i % 2 == 0 && i != 2 && i <= 10;
        end += (size_t)snprintf(text + end, CTO_UUID_TEXT_SIZE - end, "%s%02x",
                                starts_group ? "-" : "", bytes[i]);
    }
}

static void describe_identity(const struct cto_device *device, struct ctoDeviceProp *prop) {
    memcpy(prop->name, device->name, sizeof prop->name);
    /* A build finds its GPU's architecture by running a program that has no kernels. */
    const int own = 100 * device->compute_major + 10 * device->compute_minor;
    const int architecture = cto_architecture(device->has_ptx ? own : CTO_DEFAULT_ARCHITECTURE);
    prop->major = architecture / 100;
    prop->minor = architecture / 10 % 10;
    prop->pciDomainID = device->pci_domain;
    prop->pciBusID = device->pci_bus;
    prop->pciDeviceID = device->pci_device;
    make_uuid(device, prop->uuid.bytes);
}

static void describe_execution(const struct cto_device *device, struct ctoDeviceProp *prop) {
    /* The desktop GPUs hold fewer threads than the data-centre ones. */
    const int major = device->compute_major, minor = device->compute_minor;
    bool is_turing = major == 7 && minor == 5;
    bool is_desktop = (major == 8 && minor > 0) || major >= 11;
    prop->maxThreadsPerMultiProcessor = is_turing ? 1024 : is_desktop ? 1536 : 2048;
    prop->maxBlocksPerMultiProcessor = is_turing || is_desktop ? 16 : 32;

    const int units_in_each = (device->compute_units - 1) / MOST_MULTIPROCESSORS + 1;
    prop->multiProcessorCount = device->compute_units / units_in_each;
    prop->clockRate = (device->clock_mhz > 0 ? device->clock_mhz : 1000) * 1000;
    prop->warpSize = 32;
    prop->maxThreadsPerBlock = (int)at_most(device->max_group_size, 1024);
    for (int axis = 0; axis < 3; axis++) {
        prop->maxThreadsDim[axis] =
            (int)at_most(device->max_group_extent[axis], axis < 2 ? 1024 : 64);
        prop->maxGridSize[axis] = axis == 0 ? INT_MAX : 65535;
    }
    prop->regsPerBlock = prop->regsPerMultiprocessor = 65536;
    prop->singleToDoublePrecisionPerfRatio = is_turing || is_desktop ? 32 : 2;
    prop->asyncEngineCount = device->is_cpu ? 1 : 2;
    prop->deviceOverlap = prop->concurrentKernels = 1;
    prop->cooperativeLaunch = device->has_register_control || device->is_cpu;
}

static void describe_memory(const struct cto_device *device, struct ctoDeviceProp *prop) {
    prop->totalGlobalMem = device->global_memory;
    prop->totalConstMem = 65536;
    prop->memPitch = INT_MAX;
    prop->sharedMemPerBlock = at_most(device->static_local_memory, 48 << 10);
    prop->sharedMemPerBlockOptin = at_most(device->static_local_memory, 227 << 10);
    prop->sharedMemPerMultiprocessor = prop->sharedMemPerBlockOptin + 1024;
    prop->l2CacheSize = (int)at_most(device->cache_size ? device->cache_size : 1 << 20, INT_MAX);
    prop->persistingL2CacheMaxSize = prop->l2CacheSize / 8 * 5;
    prop->accessPolicyMaxWindowSize = 128 << 20;
    /* OpenCL does not tell these two. Programs divide by them, so they are nominal and not 0. */
    prop->memoryClockRate = 1600000;
    prop->memoryBusWidth = device->is_cpu ? 128 : 4096;

    prop->integrated = 0; /* which would invite programs to skip their copies */
    prop->ECCEnabled = device->has_ecc;
    prop->globalL1CacheSupported = prop->localL1CacheSupported = 1;
    prop->unifiedAddressing = prop->hostRegisterSupported = prop->memoryPoolsSupported = 1;
    prop->canMapHostMemory = device->maps_host_memory;
    prop->managedMemory = device->maps_host_memory;
    /* It would promise that atomics on managed memory hold against the host's. */
    prop->concurrentManagedAccess = device->maps_host_memory && device->is_cpu;
    prop->directManagedMemAccessFromHost = device->maps_host_memory;
    prop->canUseHostPointerForRegisteredMem = prop->hostNativeAtomicSupported = device->is_cpu;
}

static void describe_textures(struct ctoDeviceProp *prop) {
    prop->textureAlignment = prop->surfaceAlignment = 256;
    prop->texturePitchAlignment = 32;
    prop->maxTexture1D = 131072;
    prop->maxTexture1DLinear = 1 << 28;
    memcpy(prop->maxTexture2D, (int[]){131072, 65536}, sizeof prop->maxTexture2D);
    memcpy(prop->maxTexture2DLinear, (int[]){131072, 65000, 2097120},
           sizeof prop->maxTexture2DLinear);
    memcpy(prop->maxTexture3D, (int[]){16384, 16384, 16384}, sizeof prop->maxTexture3D);
}

ctoError_t cto_device_describe(int number, struct ctoDeviceProp *prop) {
    const struct cto_device *device;
    CTO_TRY(cto_device_by_number(number, &device));
    memset(prop, 0, sizeof *prop);
    describe_identity(device, prop);
    describe_execution(device, prop);
    describe_memory(device, prop);
    describe_textures(prop);
    return ctoSuccess;
}

ctoError_t ctoGetDeviceProperties(struct ctoDeviceProp *prop, int device) {
    CTO_TRY(cto_error_record(prop ? cto_device_describe(device, prop) : ctoErrorInvalidValue));
    return cto_error_record(cto_architecture_check());
}

#define FIELD(name) {offsetof(struct ctoDeviceProp, name), sizeof((struct ctoDeviceProp *)0)->name}

/* Each field is an int or a size_t. A size of 0 marks a number that is no attribute. */
static const struct {
    size_t offset, size;
} attribute_fields[] = {
    [ctoDevAttrMaxThreadsPerBlock] = FIELD(maxThreadsPerBlock),
    [ctoDevAttrMaxBlockDimX] = FIELD(maxThreadsDim[0]),
    [ctoDevAttrMaxBlockDimY] = FIELD(maxThreadsDim[1]),
    [ctoDevAttrMaxBlockDimZ] = FIELD(maxThreadsDim[2]),
    [ctoDevAttrMaxGridDimX] = FIELD(maxGridSize[0]),
    [ctoDevAttrMaxGridDimY] = FIELD(maxGridSize[1]),
    [ctoDevAttrMaxGridDimZ] = FIELD(maxGridSize[2]),
    [ctoDevAttrMaxSharedMemoryPerBlock] = FIELD(sharedMemPerBlock),
    [ctoDevAttrTotalConstantMemory] = FIELD(totalConstMem),
    [ctoDevAttrWarpSize] = FIELD(warpSize),
    [ctoDevAttrMaxPitch] = FIELD(memPitch),
    [ctoDevAttrMaxRegistersPerBlock] = FIELD(regsPerBlock),
    [ctoDevAttrClockRate] = FIELD(clockRate),
    [ctoDevAttrTextureAlignment] = FIELD(textureAlignment),
    [ctoDevAttrGpuOverlap] = FIELD(deviceOverlap),
    [ctoDevAttrMultiProcessorCount] = FIELD(multiProcessorCount),
    [ctoDevAttrKernelExecTimeout] = FIELD(kernelExecTimeoutEnabled),
    [ctoDevAttrIntegrated] = FIELD(integrated),
    [ctoDevAttrCanMapHostMemory] = FIELD(canMapHostMemory),
    [ctoDevAttrComputeMode] = FIELD(computeMode),
    [ctoDevAttrMaxTexture1DWidth] = FIELD(maxTexture1D),
    [ctoDevAttrMaxTexture2DWidth] = FIELD(maxTexture2D[0]),
    [ctoDevAttrMaxTexture2DHeight] = FIELD(maxTexture2D[1]),
    [ctoDevAttrMaxTexture3DWidth] = FIELD(maxTexture3D[0]),
    [ctoDevAttrMaxTexture3DHeight] = FIELD(maxTexture3D[1]),
    [ctoDevAttrMaxTexture3DDepth] = FIELD(maxTexture3D[2]),
    [ctoDevAttrMaxTexture2DLayeredWidth] = FIELD(maxTexture2DLayered[0]),
    [ctoDevAttrMaxTexture2DLayeredHeight] = FIELD(maxTexture2DLayered[1]),
    [ctoDevAttrMaxTexture2DLayeredLayers] = FIELD(maxTexture2DLayered[2]),
    [ctoDevAttrSurfaceAlignment] = FIELD(surfaceAlignment),
    [ctoDevAttrConcurrentKernels] = FIELD(concurrentKernels),
    [ctoDevAttrEccEnabled] = FIELD(ECCEnabled),
    [ctoDevAttrPciBusId] = FIELD(pciBusID),
    [ctoDevAttrPciDeviceId] = FIELD(pciDeviceID),
    [ctoDevAttrTccDriver] = FIELD(tccDriver),
    [ctoDevAttrMemoryClockRate] = FIELD(memoryClockRate),
    [ctoDevAttrGlobalMemoryBusWidth] = FIELD(memoryBusWidth),
    [ctoDevAttrL2CacheSize] = FIELD(l2CacheSize),
    [ctoDevAttrMaxThreadsPerMultiProcessor] = FIELD(maxThreadsPerMultiProcessor),
    [ctoDevAttrAsyncEngineCount] = FIELD(asyncEngineCount),
    [ctoDevAttrUnifiedAddressing] = FIELD(unifiedAddressing),
    [ctoDevAttrMaxTexture1DLayeredWidth] = FIELD(maxTexture1DLayered[0]),
    [ctoDevAttrMaxTexture1DLayeredLayers] = FIELD(maxTexture1DLayered[1]),
    [ctoDevAttrPciDomainId] = FIELD(pciDomainID),
    [ctoDevAttrTexturePitchAlignment] = FIELD(texturePitchAlignment),
    [ctoDevAttrMaxTexture1DLinearWidth] = FIELD(maxTexture1DLinear),
    [ctoDevAttrMaxTexture2DLinearWidth] = FIELD(maxTexture2DLinear[0]),
    [ctoDevAttrMaxTexture2DLinearHeight] = FIELD(maxTexture2DLinear[1]),
    [ctoDevAttrMaxTexture2DLinearPitch] = FIELD(maxTexture2DLinear[2]),
    [ctoDevAttrComputeCapabilityMajor] = FIELD(major),
    [ctoDevAttrComputeCapabilityMinor] = FIELD(minor),
    [ctoDevAttrStreamPrioritiesSupported] = FIELD(streamPrioritiesSupported),
    [ctoDevAttrGlobalL1CacheSupported] = FIELD(globalL1CacheSupported),
    [ctoDevAttrLocalL1CacheSupported] = FIELD(localL1CacheSupported),
    [ctoDevAttrMaxSharedMemoryPerMultiprocessor] = FIELD(sharedMemPerMultiprocessor),
    [ctoDevAttrMaxRegistersPerMultiprocessor] = FIELD(regsPerMultiprocessor),
    [ctoDevAttrManagedMemory] = FIELD(managedMemory),
    [ctoDevAttrIsMultiGpuBoard] = FIELD(isMultiGpuBoard),
    [ctoDevAttrMultiGpuBoardGroupID] = FIELD(multiGpuBoardGroupID),
    [ctoDevAttrHostNativeAtomicSupported] = FIELD(hostNativeAtomicSupported),
    [ctoDevAttrSingleToDoublePrecisionPerfRatio] = FIELD(singleToDoublePrecisionPerfRatio),
    [ctoDevAttrPageableMemoryAccess] = FIELD(pageableMemoryAccess),
    [ctoDevAttrConcurrentManagedAccess] = FIELD(concurrentManagedAccess),
    [ctoDevAttrComputePreemptionSupported] = FIELD(computePreemptionSupported),
    [ctoDevAttrCanUseHostPointerForRegisteredMem] = FIELD(canUseHostPointerForRegisteredMem),
    [ctoDevAttrCooperativeLaunch] = FIELD(cooperativeLaunch),
    [ctoDevAttrCooperativeMultiDeviceLaunch] = FIELD(cooperativeMultiDeviceLaunch),
    [ctoDevAttrMaxSharedMemoryPerBlockOptin] = FIELD(sharedMemPerBlockOptin),
    [ctoDevAttrHostRegisterSupported] = FIELD(hostRegisterSupported),
    [ctoDevAttrPageableMemoryAccessUsesHostPageTables] =
        FIELD(pageableMemoryAccessUsesHostPageTables),
    [ctoDevAttrDirectManagedMemAccessFromHost] = FIELD(directManagedMemAccessFromHost),
    [ctoDevAttrMaxBlocksPerMultiprocessor] = FIELD(maxBlocksPerMultiProcessor),
    [ctoDevAttrMaxPersistingL2CacheSize] = FIELD(persistingL2CacheMaxSize),
    [ctoDevAttrMaxAccessPolicyWindowSize] = FIELD(accessPolicyMaxWindowSize),
    [ctoDevAttrReservedSharedMemoryPerBlock] = FIELD(reservedSharedMemPerBlock),
    [ctoDevAttrHostRegisterReadOnlySupported] = FIELD(hostRegisterReadOnlySupported),
    [ctoDevAttrMemoryPoolsSupported] = FIELD(memoryPoolsSupported),
    [ctoDevAttrMemoryPoolSupportedHandleTypes] = FIELD(memoryPoolSupportedHandleTypes),
    [ctoDevAttrClusterLaunch] = FIELD(clusterLaunch),
    [ctoDevAttrIpcEventSupport] = FIELD(ipcEventSupported),
};

static ctoError_t get_attribute(int *value, enum ctoDeviceAttr attribute, int number) {
    struct ctoDeviceProp prop;
    CTO_TRY(cto_device_describe(number, &prop));
    size_t count = sizeof attribute_fields / sizeof *attribute_fields;
    if (!value || (size_t)attribute >= count || attribute_fields[attribute].size == 0)
        return ctoErrorInvalidValue;
    const void *field = (char *)&prop + attribute_fields[attribute].offset;
    *value = attribute_fields[attribute].size == sizeof(int) ? *(const int *)field
                                                             : (int)*(const size_t *)field;
    return field == &prop.major || field == &prop.minor ? cto_architecture_check() : ctoSuccess;
}

ctoError_t ctoDeviceGetAttribute(int *value, enum ctoDeviceAttr attr, int device) {
    return cto_error_record(get_attribute(value, attr, device));
}

ctoError_t ctoDeviceGetPCIBusId(char *pciBusId, int len, int device) {
    const struct cto_device *facts;
    CTO_TRY(cto_error_record(cto_device_by_number(device, &facts)));
    if (!pciBusId || len <= 0)
        return cto_error_record(ctoErrorInvalidValue);
    snprintf(pciBusId, (size_t)len, "%04X:%02X:%02X.0", facts->pci_domain, facts->pci_bus,
             facts->pci_device);
    return ctoSuccess;
}

/* The domain and the function may be left out. */
ctoError_t ctoDeviceGetByPCIBusId(int *device, const char *pciBusId) {
    const struct cto_device *facts;
    unsigned domain, bus, slot;
    CTO_TRY(cto_error_require(device && pciBusId));
    CTO_TRY(cto_error_record(cto_device_by_number(0, NULL)));
    /* NOLINTBEGIN(cert-err34-c, bugprone-unchecked-string-to-number-conversion): overflow only
     * fails to match. */
    if (sscanf(pciBusId, "%x:%x:%x", &domain, &bus, &slot) != 3) {
        domain = 0;
        CTO_TRY(cto_error_require(sscanf(pciBusId, "%x:%x", &bus, &slot) == 2));
    }
    /* NOLINTEND(cert-err34-c, bugprone-unchecked-string-to-number-conversion) */
    for (int number = 0; number < cto_device_count(); number++) {
        cto_device_by_number(number, &facts);
        if ((int)domain == facts->pci_domain && (int)bus == facts->pci_bus &&
            (int)slot == facts->pci_device) {
            *device = number;
            return ctoSuccess;
        }
    }
    return cto_error_record(ctoErrorInvalidDevice);
}
