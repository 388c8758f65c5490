/* These are only offers: self_test.h decides whether one is taken up. */
#include "core/opencl/instructions.h"

#include "device/matrix_unit.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* By the number in the device's name, such as gfx90a:xnack-. */
static int amd_matrix_unit(unsigned number, int wavefront) {
    if (number == 0x90a)
        return CTO_UNIT_MFMA_CDNA2;
    if (number >= 0x940 && number <= 0x950)
        return CTO_UNIT_MFMA;
    if (wavefront == 32 && number >= 0x1100 && number < 0x1170)
        return CTO_UNIT_WMMA_RDNA3;
    return wavefront == 32 && number >> 4 == 0x120 ? CTO_UNIT_WMMA : CTO_UNIT_NONE;
}

static void read_amd(cl_device_id id, struct cto_device *device) {
    const unsigned number = (unsigned)strtoul(device->name + strlen("gfx"), NULL, 16);
    snprintf(device->compiler_macro, sizeof device->compiler_macro, " -DCTO_AMD=%#x", number);
    cl_uint wavefront = 0;
    clGetDeviceInfo(id, CL_DEVICE_WAVEFRONT_WIDTH_AMD, sizeof wavefront, &wavefront, NULL);
    device->sub_group_size = wavefront == 32 || wavefront == 64 ? (int)wavefront : 0;
    device->matrix_unit = amd_matrix_unit(number, device->sub_group_size);
    device->warps_have_matrix_unit = device->matrix_unit != CTO_UNIT_NONE;
    device->dot_products =
        number == 0x906 || number == 0x908 || device->matrix_unit || number >= 0x1030;
    device->has_float_atomics = true;
    device->float_atomics_reach_host =
        device->matrix_unit == CTO_UNIT_MFMA || device->matrix_unit == CTO_UNIT_WMMA;
    /* The standard query gives 256, the limit of a kernel that states none. */
    device->raises_group_limit =
        clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD, sizeof device->max_group_size,
                        &device->max_group_size, NULL) == CL_SUCCESS;
}

static void read_intel(cl_device_id id, struct cto_device *device) {
    snprintf(device->compiler_macro, sizeof device->compiler_macro, " -DCTO_INTEL=1");
    size_t sizes[8] = {0}, offered = 0;
    clGetDeviceInfo(id, CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizeof sizes, sizes, NULL);
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        offered |= sizes[i];
    if (cto_opencl_has_extension(id, "cl_khr_subgroup_shuffle") &&
        cto_opencl_has_extension(id, "cl_khr_subgroup_ballot"))
        device->sub_group_size = offered & 32 ? 32 : (int)(offered & 64);
    /* XMX takes only the narrowest sub-groups. */
    if (cto_opencl_has_extension(id, "cl_intel_subgroup_matrix_multiply_accumulate") &&
        cto_opencl_has_extension(id, "cl_intel_subgroup_local_block_io"))
        device->matrix_unit = offered & 8 ? CTO_UNIT_XMX_8 : CTO_UNIT_XMX_16;
    device->has_float_atomics = device->float_atomics_reach_host = !device->is_cpu;
    if (!device->is_cpu)
        device->dot_products = cto_opencl_has_extension(id, "cl_khr_integer_dot_product")
                                   ? 2
                                   : device->matrix_unit != 0;
    /* A kernel that it compiles for narrow sub-groups may take only small work-groups. */
    device->raises_group_limit = !device->is_cpu && offered & 32;
}

/* PoCL states Intel's extensions too, but its sub-groups cannot diverge. */
void cto_opencl_read_instructions(cl_device_id id, cl_platform_id platform,
                                  struct cto_device *device) {
    static const char intel[] = "Intel(R) OpenCL";
    char platform_name[128] = "";
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL);
    if (cto_opencl_has_extension(id, "cl_amd_device_attribute_query") &&
        strncmp(device->name, "gfx", strlen("gfx")) == 0)
        read_amd(id, device);
    else if (strncmp(platform_name, intel, strlen(intel)) == 0)
        read_intel(id, device);
}
