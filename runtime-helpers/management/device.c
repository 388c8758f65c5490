/* The queries of NVML that the device's facts answer. They agree with the runtime API, so that a
 * program can match the two by UUID or by place on the bus. */
#include "core/device.h"
#include "management/session.h"

#include <cutover/driver.h>
#include <string.h>
#include <strings.h>

static const struct cto_device *facts(void) {
    const struct cto_device *device;
    cto_device_get(&device);
    return device;
}

static ctomlReturn_t check_system(const void *result) {
    return cto_management_check(cto_management_device(), result);
}

/* A buffer of the size that NVML promises to be enough gets as much as fits. */
static ctomlReturn_t give_text(char *buffer, unsigned length, unsigned enough, const char *text) {
    if (length <= strlen(text) && length < enough)
        return CTOML_ERROR_INSUFFICIENT_SIZE;
    snprintf(buffer, length, "%s", text);
    return CTOML_SUCCESS;
}

static ctomlReturn_t give_handle(ctomlDevice_t *device, bool is_found, ctomlReturn_t otherwise) {
    CTO_MANAGEMENT_TRY(check_system(device));
    if (!is_found)
        return otherwise;
    *device = cto_management_device();
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlSystemGetDriverVersion(char *version, unsigned int length) {
    CTO_MANAGEMENT_TRY(check_system(version));
    return give_text(version, length, CTOML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE, facts()->driver);
}

ctomlReturn_t ctomlSystemGetCudaDriverVersion(int *version) {
    return ctodrvDriverGetVersion(version) == CTODRV_SUCCESS ? CTOML_SUCCESS
                                                             : CTOML_ERROR_INVALID_ARGUMENT;
}

ctomlReturn_t ctomlDeviceGetCount(unsigned int *count) {
    CTO_MANAGEMENT_TRY(check_system(count));
    *count = 1;
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetHandleByIndex(unsigned int index, ctomlDevice_t *device) {
    return give_handle(device, index == 0, CTOML_ERROR_INVALID_ARGUMENT);
}

ctomlReturn_t ctomlDeviceGetHandleByUUID(const char *uuid, ctomlDevice_t *device) {
    char own[CTOML_DEVICE_UUID_BUFFER_SIZE];
    CTO_MANAGEMENT_TRY(check_system(uuid));
    CTO_MANAGEMENT_TRY(ctomlDeviceGetUUID(cto_management_device(), own, sizeof own));
    return give_handle(device, strcasecmp(uuid, own) == 0, CTOML_ERROR_NOT_FOUND);
}

ctomlReturn_t ctomlDeviceGetHandleByPciBusId(const char *pciBusId, ctomlDevice_t *device) {
    CTOdevice number;
    CTO_MANAGEMENT_TRY(check_system(pciBusId));
    const CTOresult status = ctodrvDeviceGetByPCIBusId(&number, pciBusId);
    return give_handle(device, status == CTODRV_SUCCESS,
                       status == CTODRV_ERROR_INVALID_VALUE ? CTOML_ERROR_INVALID_ARGUMENT
                                                            : CTOML_ERROR_NOT_FOUND);
}

ctomlReturn_t ctomlDeviceGetIndex(ctomlDevice_t device, unsigned int *index) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, index));
    *index = 0;
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetName(ctomlDevice_t device, char *name, unsigned int length) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, name));
    return give_text(name, length, CTOML_DEVICE_NAME_BUFFER_SIZE, facts()->name);
}

ctomlReturn_t ctomlDeviceGetUUID(ctomlDevice_t device, char *uuid, unsigned int length) {
    CTOuuid own;
    char text[CTOML_DEVICE_UUID_BUFFER_SIZE] = "GPU";
    CTO_MANAGEMENT_TRY(cto_management_check(device, uuid));
    ctodrvDeviceGetUuid(&own, 0);
    for (size_t i = 0, end = strlen(text); i < sizeof own.bytes; i++) {
        const bool starts_group = i % 2 == 0 && i != 2 && i <= 10;
        end += (size_t)snprintf(text + end, sizeof text - end, "%s%02x", starts_group ? "-" : "",
                                (unsigned char)own.bytes[i]);
    }
    return give_text(uuid, length, sizeof text, text);
}

/* 0000:00:00 is the host bridge, so a device that has that place has told none. */
ctomlReturn_t ctomlDeviceGetPciInfo(ctomlDevice_t device, ctomlPciInfo_t *pci) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, pci));
    const struct cto_device *own = facts();
    if (!own->pci_domain && !own->pci_bus && !own->pci_device)
        return CTOML_ERROR_NOT_SUPPORTED;
    *pci =
        (ctomlPciInfo_t){.domain = own->pci_domain, .bus = own->pci_bus, .device = own->pci_device};
    ctodrvDeviceGetPCIBusId(pci->busIdLegacy, sizeof pci->busIdLegacy, 0);
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetCudaComputeCapability(ctomlDevice_t device, int *major, int *minor) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, minor ? major : NULL));
    return ctodrvDeviceComputeCapability(major, minor, 0) == CTODRV_SUCCESS ? CTOML_SUCCESS
                                                                            : CTOML_ERROR_UNKNOWN;
}

ctomlReturn_t ctomlDeviceGetMemoryInfo(ctomlDevice_t device, ctomlMemory_t *memory) {
    size_t unused, total;
    CTO_MANAGEMENT_TRY(cto_management_check(device, memory));
    ctodrvMemGetInfo(&unused, &total);
    *memory = (ctomlMemory_t){.total = total, .free = unused, .used = total - unused};
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetMaxClockInfo(ctomlDevice_t device, ctomlClockType_t type,
                                         unsigned int *megahertz) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, megahertz));
    if ((unsigned)type >= CTOML_CLOCK_COUNT)
        return CTOML_ERROR_INVALID_ARGUMENT;
    if (type > CTOML_CLOCK_SM || facts()->clock_mhz <= 0)
        return CTOML_ERROR_NOT_SUPPORTED;
    *megahertz = (unsigned)facts()->clock_mhz;
    return CTOML_SUCCESS;
}
