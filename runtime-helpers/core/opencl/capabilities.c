/* Most capabilities are OpenCL's answers. Those that no query gives come from a table of drivers.
 */
#include "core/opencl/capabilities.h"
#include "core/opencl/instructions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Queries of cl_nv_device_attribute_query that Khronos's headers lack. */
enum { NVIDIA_PCI_BUS = 0x4008, NVIDIA_PCI_SLOT = 0x4009, NVIDIA_PCI_DOMAIN = 0x400A };

/* A query that the device does not know gives 0. */
static cl_uint query_uint(cl_device_id id, cl_device_info name) {
    cl_uint value = 0;
    clGetDeviceInfo(id, name, sizeof value, &value, NULL);
    return value;
}

static cl_ulong query_ulong(cl_device_id id, cl_device_info name) {
    cl_ulong value = 0;
    clGetDeviceInfo(id, name, sizeof value, &value, NULL);
    return value;
}

bool cto_opencl_has_extension(cl_device_id id, const char *name) {
    size_t size = 0;
    clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    char *extensions = calloc(1, size + 1);
    if (!extensions)
        return false;
    clGetDeviceInfo(id, CL_DEVICE_EXTENSIONS, size, extensions, NULL);
    bool is_listed = strstr(extensions, name) != NULL;
    free(extensions);
    return is_listed;
}

/* The driver states 48 KiB of local memory for every GPU, but builds arrays up to CUDA's opt-in
 * limit, less a little that it keeps for itself. The cache that it states is the sum of the L1s. */
static void correct_nvidia_limits(struct cto_device *device) {
    static const struct {
        int capability;
        size_t local_kibibytes, cache_mebibytes; /* the cache of a typical model */
    } limits[] = {{70, 96, 6},     {75, 64, 4},   {80, 163, 40}, {86, 99, 6},
                  {87, 163, 4},    {89, 99, 48},  {90, 227, 50}, {100, 227, 126},
                  {103, 227, 126}, {120, 99, 64}, {121, 99, 24}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i].capability != 10 * device->compute_major + device->compute_minor)
            continue;
        device->static_local_memory = (limits[i].local_kibibytes - 1) << 10;
        device->cache_size = limits[i].cache_mebibytes << 20;
    }
}

static void amend_nvidia(cl_device_id id, struct cto_device *device) {
    device->has_ptx = device->has_warps = device->has_register_control = true;
    device->flushes_only_floats = device->has_large_arrays = device->has_built_in_tuning = true;
    device->tells_group_size = false; /* it states 256 for every kernel */
    device->local_memory_excess = 1;
    device->compute_major = (int)query_uint(id, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV);
    device->compute_minor = (int)query_uint(id, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    device->pci_domain = (int)query_uint(id, NVIDIA_PCI_DOMAIN);
    device->pci_bus = (int)query_uint(id, NVIDIA_PCI_BUS);
    device->pci_device = (int)query_uint(id, NVIDIA_PCI_SLOT) >> 3;
    correct_nvidia_limits(device);
}

/* It counts the vector engines of an Xe core as compute units. */
static void amend_intel_gpu(cl_device_id id, struct cto_device *device) {
    const int engines = (int)query_uint(id, CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL);
    if (engines > 0)
        device->compute_units = (device->compute_units + engines - 1) / engines;
}

/* The last row is for every other platform. */
static const struct known_driver {
    const char *platform;
    struct cto_driver ways;
    void (*amend)(cl_device_id id, struct cto_device *device); /* may be NULL */
} known_drivers[] = {
    {"NVIDIA CUDA",
     {.has_fixed_addresses = true,
      .switches_profiling = true,
      .starts_kernels_sooner = true,
      .needs_no_flush = true,
      .hides_devices = true},
     amend_nvidia},
    {"Intel(R) OpenCL Graphics", {.has_small_offsets = true}, amend_intel_gpu},
    {"Intel(R) OpenCL HD Graphics", {.has_small_offsets = true}, amend_intel_gpu},
    {"Portable Computing Language",
     {.keeps_no_binaries = true, .needs_no_flush = true, .is_pocl = true},
     NULL},
    {"Oclgrind", {.keeps_no_binaries = true, .needs_no_flush = true, .is_simulator = true}, NULL},
    {NULL, {0}, NULL},
};

static const struct known_driver *find_driver(cl_platform_id platform) {
    char name[128] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    const struct known_driver *driver = known_drivers;
    while (driver->platform && strcmp(driver->platform, name) != 0)
        driver++;
    return driver;
}

struct cto_driver cto_opencl_driver_of(cl_platform_id platform) {
    return find_driver(platform)->ways;
}

static int place_of(cl_device_id id, cl_platform_id platform) {
    cl_device_id ids[64] = {0};
    const int most = sizeof ids / sizeof(cl_device_id);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most, ids, NULL);
    int place = 0;
    while (place < most && ids[place] != id)
        place++;
    return place;
}

static void read_identity(cl_device_id id, cl_platform_id platform, struct cto_device *device) {
    char platform_version[190] = "", driver_version[64] = "";
    clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof device->name, device->name, NULL);
    clGetDeviceInfo(id, CL_DEVICE_VENDOR, sizeof device->vendor, device->vendor, NULL);
    clGetDeviceInfo(id, CL_DRIVER_VERSION, sizeof driver_version, driver_version, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version, platform_version,
                      NULL);
    snprintf(device->driver, sizeof device->driver, "%s, %s", platform_version, driver_version);
    device->place = place_of(id, platform);
    cl_device_pci_bus_info_khr bus = {0};
    if (cto_opencl_has_extension(id, "cl_khr_pci_bus_info"))
        clGetDeviceInfo(id, CL_DEVICE_PCI_BUS_INFO_KHR, sizeof bus, &bus, NULL);
    device->pci_domain = (int)bus.pci_domain;
    device->pci_bus = (int)bus.pci_bus;
    device->pci_device = (int)bus.pci_device;
    device->is_cpu = query_ulong(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

static void read_arithmetic(cl_device_id id, struct cto_device *device) {
    device->has_fp64 = cto_opencl_has_extension(id, "cl_khr_fp64");
    device->has_fp16 = cto_opencl_has_extension(id, "cl_khr_fp16");
    device->has_int64_atomics = cto_opencl_has_extension(id, "cl_khr_int64_base_atomics");
    device->has_exact_divide =
        query_ulong(id, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    device->float_vector_width = (int)query_uint(id, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
}

static void read_blocks(cl_device_id id, struct cto_device *device) {
    device->tells_group_size = true;
    device->max_argument_bytes = query_ulong(id, CL_DEVICE_MAX_PARAMETER_SIZE);
    device->compute_units = (int)query_uint(id, CL_DEVICE_MAX_COMPUTE_UNITS);
    device->clock_mhz = (int)query_uint(id, CL_DEVICE_MAX_CLOCK_FREQUENCY);
    device->local_memory = device->static_local_memory = query_ulong(id, CL_DEVICE_LOCAL_MEM_SIZE);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof device->max_group_size,
                    &device->max_group_size, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof device->max_group_extent,
                    device->max_group_extent, NULL);
}

static void read_memory(cl_device_id id, struct cto_device *device, struct cto_driver *driver) {
    device->has_ecc = query_uint(id, CL_DEVICE_ERROR_CORRECTION_SUPPORT);
    device->global_memory = query_ulong(id, CL_DEVICE_GLOBAL_MEM_SIZE);
    device->cache_size = query_ulong(id, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    driver->svm = driver->is_simulator ? 0 : query_ulong(id, CL_DEVICE_SVM_CAPABILITIES);
    if (cto_opencl_has_extension(id, "cl_intel_unified_shared_memory"))
        driver->host_usm = query_ulong(id, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL);
}

struct cto_driver cto_opencl_read_capabilities(cl_device_id id, struct cto_device *device) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    const struct known_driver *known = find_driver(platform);
    struct cto_driver driver = known->ways;
    read_identity(id, platform, device);
    read_arithmetic(id, device);
    read_blocks(id, device);
    read_memory(id, device, &driver);
    cto_opencl_read_instructions(id, platform, device);
    if (known->amend)
        known->amend(id, device);
    return driver;
}
