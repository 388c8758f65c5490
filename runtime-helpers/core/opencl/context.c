/* Opens the chosen OpenCL device: reads its facts and creates the context, which then lives as long
 * as the process. Also translates OpenCL's error codes. */
#include "core/opencl/context.h"
#include "core/opencl/division.h"
#include "core/opencl/shelter.h"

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

static ctoError_t open_device(struct cto_device *device) {
    CTO_TRY(cto_opencl_choose_device(&cto_opencl.device));
    cto_opencl.facts = device;
    cto_opencl.driver = cto_opencl_read_capabilities(cto_opencl.device, device);
    if (cto_opencl.driver.is_pocl)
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
