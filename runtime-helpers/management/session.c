/* Counts NVML's initialisations, and describes its statuses. */
#include "management/session.h"
#include "core/device.h"

#include <stdatomic.h>
#include <stdint.h>

static atomic_int open_count;

ctomlDevice_t cto_management_device(int number) { return (ctomlDevice_t)((uintptr_t)number + 1); }

int cto_management_number(ctomlDevice_t device) { return (int)((uintptr_t)device - 1); }

ctomlReturn_t cto_management_check(ctomlDevice_t device, const void *result) {
    if (open_count == 0)
        return CTOML_ERROR_UNINITIALIZED;
    return (uintptr_t)device - 1 < (uintptr_t)cto_device_count() && result
               ? CTOML_SUCCESS
               : CTOML_ERROR_INVALID_ARGUMENT;
}

ctomlReturn_t ctomlInit(void) {
    if (cto_device_count() == 0)
        return CTOML_ERROR_DRIVER_NOT_LOADED;
    open_count++;
    return CTOML_SUCCESS;
}

/* The flags only let NVML start with no GPU attached. */
ctomlReturn_t ctomlInitWithFlags(unsigned int flags) {
    (void)flags;
    return ctomlInit();
}

ctomlReturn_t ctomlShutdown(void) {
    for (int count = open_count; count > 0;)
        if (atomic_compare_exchange_weak(&open_count, &count, count - 1))
            return CTOML_SUCCESS;
    return CTOML_ERROR_UNINITIALIZED;
}

const char *ctomlErrorString(ctomlReturn_t status) {
    switch (status) {
    case CTOML_SUCCESS: return "Success";
    case CTOML_ERROR_UNINITIALIZED: return "Uninitialized";
    case CTOML_ERROR_INVALID_ARGUMENT: return "Invalid Argument";
    case CTOML_ERROR_NOT_SUPPORTED: return "Not Supported";
    case CTOML_ERROR_NO_PERMISSION: return "Insufficient Permissions";
    case CTOML_ERROR_ALREADY_INITIALIZED: return "Already Initialized";
    case CTOML_ERROR_NOT_FOUND: return "Not Found";
    case CTOML_ERROR_INSUFFICIENT_SIZE: return "Insufficient Size";
    case CTOML_ERROR_INSUFFICIENT_POWER: return "Insufficient External Power";
    case CTOML_ERROR_DRIVER_NOT_LOADED: return "Driver Not Loaded";
    case CTOML_ERROR_TIMEOUT: return "Timeout";
    case CTOML_ERROR_IRQ_ISSUE: return "Interrupt Request Issue";
    case CTOML_ERROR_LIBRARY_NOT_FOUND: return "NVML Shared Library Not Found";
    case CTOML_ERROR_FUNCTION_NOT_FOUND: return "Function Not Found";
    case CTOML_ERROR_CORRUPTED_INFOROM: return "Corrupted infoROM";
    case CTOML_ERROR_GPU_IS_LOST: return "GPU is lost";
    default: return "Unknown Error";
    }
}
