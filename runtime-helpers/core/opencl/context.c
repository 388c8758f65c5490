/* Finds the chosen OpenCL devices and opens them. Also translates OpenCL's error codes.
 *
 * Each gets an OpenCL context of its own, which lives as long as the process. In a shared one the
 * driver would take memory on every device, and be free to move buffers between them. */
#include "core/opencl/context.h"
#include "core/opencl/division.h"
#include "core/opencl/shelter.h"

CTO_PER_DEVICE(struct cto_opencl, opencl, {0})

/* Threads take turns at starting the driver. */
static pthread_mutex_t opening_lock = PTHREAD_MUTEX_INITIALIZER;

struct cto_opencl *cto_opencl(void) { return opencl(); }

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

static ctoError_t find_devices(struct cto_device *devices, int *count) {
    cl_device_id ids[CTO_MAX_DEVICES];
    CTO_TRY(cto_opencl_choose_devices(ids, count));
    for (int number = 0; number < *count; number++) {
        CTO_ON_DEVICE(number);
        *opencl() = (struct cto_opencl){
            .facts = &devices[number],
            .device = ids[number],
            .driver = cto_opencl_read_capabilities(ids[number], &devices[number])};
        CTO_TRY(cto_opencl_choose_memory(&devices[number]));
    }
    if (opencl_of(0)->driver.is_pocl)
        cto_opencl_mend_pocl_cache();
    return ctoSuccess;
}

static ctoError_t open_device(struct cto_device *device) {
    cl_int code;
    opencl()->context = clCreateContext(NULL, 1, &opencl()->device, NULL, NULL, &code);
    if (code != CL_SUCCESS) {
        cto_report("cannot open %s (OpenCL error %d)", device->name, code);
        return ctoErrorDevicesUnavailable;
    }
    return cto_opencl_open_memory(device);
}

static void begin_opening(void) {
    pthread_mutex_lock(&opening_lock);
    cto_shelter_enter();
    cto_division_begin_opening();
}

static ctoError_t end_opening(ctoError_t status) {
    cto_division_end_opening();
    cto_shelter_leave();
    pthread_mutex_unlock(&opening_lock);
    return status;
}

ctoError_t cto_backend_find_devices(struct cto_device *devices, int *count) {
    begin_opening();
    return end_opening(find_devices(devices, count));
}

ctoError_t cto_backend_open(struct cto_device *device) {
    begin_opening();
    return end_opening(open_device(device));
}
