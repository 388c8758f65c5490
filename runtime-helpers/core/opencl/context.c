/* Opens the chosen OpenCL device: reads its facts and creates the context, which then lives as long
 * as the process. Also translates OpenCL's error codes. */
#include "core/opencl/context.h"
#include "core/opencl/division.h"
#include "core/opencl/shelter.h"

#include <CL/cl_ext.h>
#include <stdlib.h>
#include <string.h>

/* Queries of cl_nv_device_attribute_query that Khronos's headers lack. */
enum { NVIDIA_PCI_BUS = 0x4008, NVIDIA_PCI_SLOT = 0x4009, NVIDIA_PCI_DOMAIN = 0x400A };

struct cto_opencl cto_opencl;

ctoError_t cto_opencl_status(cl_int code, const char *action) {
    if (code == CL_SUCCESS)
        return ctoSuccess;
    switch (code) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE:
        return cto_error_explain(ctoErrorMemoryAllocation, "out of memory while %s", action);
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
        return cto_error_explain(ctoErrorLaunchOutOfResources,
                                 "the device lacks the resources for %s (OpenCL error %d)", action,
                                 code);
    default:
        /* Arguments are checked before they reach the driver, so this is never routine. */
        cto_report("OpenCL error %d while %s", code, action);
        return ctoErrorUnknown;
    }
}

ctoError_t cto_opencl_wait_status(cl_int code) {
    if (code == CL_SUCCESS)
        return ctoSuccess;
    if (cto_error_fault() == ctoSuccess)
        cto_report("queued work failed on the device (OpenCL error %d); most often a kernel used a "
                   "bad address",
                   code);
    return cto_error_after_wait(ctoErrorLaunchFailure);
}

/* A query that the device does not know gives 0. */
static cl_uint query_uint(cl_device_info name) {
    cl_uint value = 0;
    clGetDeviceInfo(cto_opencl.device, name, sizeof value, &value, NULL);
    return value;
}

static cl_ulong query_ulong(cl_device_info name) {
    cl_ulong value = 0;
    clGetDeviceInfo(cto_opencl.device, name, sizeof value, &value, NULL);
    return value;
}

static bool has_extension(const char *name) {
    size_t size = 0;
    clGetDeviceInfo(cto_opencl.device, CL_DEVICE_EXTENSIONS, 0, NULL, &size);
    char *extensions = calloc(1, size + 1);
    if (!extensions)
        return false;
    clGetDeviceInfo(cto_opencl.device, CL_DEVICE_EXTENSIONS, size, extensions, NULL);
    bool is_listed = strstr(extensions, name) != NULL;
    free(extensions);
    return is_listed;
}

static void read_identity(struct cto_device *facts) {
    cl_device_id device = cto_opencl.device;
    cl_platform_id platform = NULL;
    char platform_name[128] = "", platform_version[190] = "", driver_version[64] = "";
    clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof facts->name, facts->name, NULL);
    clGetDeviceInfo(device, CL_DEVICE_VENDOR, sizeof facts->vendor, facts->vendor, NULL);
    clGetDeviceInfo(device, CL_DRIVER_VERSION, sizeof driver_version, driver_version, NULL);
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_VERSION, sizeof platform_version, platform_version,
                      NULL);
    snprintf(facts->driver, sizeof facts->driver, "%s, %s", platform_version, driver_version);

    facts->is_cpu = query_ulong(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
    facts->is_nvidia = strcmp(platform_name, "NVIDIA CUDA") == 0;
    cto_opencl.is_pocl = strcmp(platform_name, CTO_POCL_PLATFORM) == 0;
    cto_opencl.is_oclgrind = strcmp(platform_name, "Oclgrind") == 0;
}

static void read_capabilities(struct cto_device *facts) {
    facts->has_fp64 = has_extension("cl_khr_fp64");
    facts->has_fp16 = has_extension("cl_khr_fp16");
    facts->has_int64_atomics = has_extension("cl_khr_int64_base_atomics");
    facts->has_exact_divide =
        query_ulong(CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    facts->has_ecc = query_uint(CL_DEVICE_ERROR_CORRECTION_SUPPORT);
    facts->compute_units = (int)query_uint(CL_DEVICE_MAX_COMPUTE_UNITS);
    facts->clock_mhz = (int)query_uint(CL_DEVICE_MAX_CLOCK_FREQUENCY);
    facts->float_vector_width = (int)query_uint(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
    facts->local_memory = facts->static_local_memory = query_ulong(CL_DEVICE_LOCAL_MEM_SIZE);
    facts->global_memory = query_ulong(CL_DEVICE_GLOBAL_MEM_SIZE);
    facts->cache_size = query_ulong(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    clGetDeviceInfo(cto_opencl.device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof facts->max_group_size,
                    &facts->max_group_size, NULL);
    clGetDeviceInfo(cto_opencl.device, CL_DEVICE_MAX_WORK_ITEM_SIZES,
                    sizeof facts->max_group_extent, facts->max_group_extent, NULL);
    cto_opencl.svm = cto_opencl.is_oclgrind ? 0 : query_ulong(CL_DEVICE_SVM_CAPABILITIES);
}

/* The driver states 48 KiB of local memory for every GPU, but builds arrays up to CUDA's opt-in
 * limit, less a little that it keeps for itself. The cache that it states is the sum of the L1s. */
static void correct_nvidia_limits(struct cto_device *facts) {
    static const struct {
        int capability;
        size_t local_kibibytes, cache_mebibytes; /* the cache of a typical model */
    } limits[] = {{70, 96, 6},     {75, 64, 4},   {80, 163, 40}, {86, 99, 6},
                  {87, 163, 4},    {89, 99, 48},  {90, 227, 50}, {100, 227, 126},
                  {103, 227, 126}, {120, 99, 64}, {121, 99, 24}};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        if (limits[i].capability != 10 * facts->compute_major + facts->compute_minor)
            continue;
        facts->static_local_memory = (limits[i].local_kibibytes - 1) << 10;
        facts->cache_size = limits[i].cache_mebibytes << 20;
    }
}

static void read_nvidia_facts(struct cto_device *facts) {
    facts->compute_major = (int)query_uint(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV);
    facts->compute_minor = (int)query_uint(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
    facts->pci_domain = (int)query_uint(NVIDIA_PCI_DOMAIN);
    facts->pci_bus = (int)query_uint(NVIDIA_PCI_BUS);
    facts->pci_device = (int)query_uint(NVIDIA_PCI_SLOT) >> 3;
    correct_nvidia_limits(facts);
}

static ctoError_t open_device(struct cto_device *device) {
    CTO_TRY(cto_opencl_choose_device(&cto_opencl.device));
    cto_opencl.facts = device;
    read_identity(device);
    read_capabilities(device);
    if (device->is_nvidia)
        read_nvidia_facts(device);
    if (cto_opencl.is_pocl)
        cto_opencl_mend_pocl_cache();

    cl_int code;
    cto_opencl.context = clCreateContext(NULL, 1, &cto_opencl.device, NULL, NULL, &code);
    if (code != CL_SUCCESS) {
        cto_report("cannot open %s (OpenCL error %d)", device->name, code);
        return ctoErrorDevicesUnavailable;
    }
    return cto_opencl_choose_memory(device);
}

ctoError_t cto_backend_open(struct cto_device *device) {
    cto_shelter_enter();
    cto_division_begin_opening();
    ctoError_t status = open_device(device);
    cto_division_end_opening();
    cto_shelter_leave();
    return status;
}
