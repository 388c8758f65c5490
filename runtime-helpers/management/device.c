/* The queries of NVML that the device's facts answer. They agree with the runtime API, so that a
 * program can match the two by UUID or by place on the bus. */
#include "core/device.h"
#include "core/memory.h"
#include "management/session.h"

#include <cutover/driver.h>
#include <string.h>
#include <strings.h>

static const struct cto_device *facts(ctomlDevice_t handle) {
    const struct cto_device *device;
    cto_device_by_number(cto_management_number(handle), &device);
    return device;
}

static ctomlReturn_t check_system(const void *result) {
    return cto_management_check(cto_management_device(0), result);
}

/* A buffer of the size that NVML promises to be enough gets as much as fits. */
static ctomlReturn_t give_text(char *buffer, unsigned length, unsigned enough, const char *text) {
    if (length <= strlen(text) && length < enough)
        return CTOML_ERROR_INSUFFICIENT_SIZE;
    snprintf(buffer, length, "%s", text);
    return CTOML_SUCCESS;
}

static ctomlReturn_t give_handle(ctomlDevice_t *device, unsigned number, ctomlReturn_t otherwise) {
    CTO_MANAGEMENT_TRY(check_system(device));
    if (number >= (unsigned)cto_device_count())
        return otherwise;
    *device = cto_management_device((int)number);
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlSystemGetDriverVersion(char *version, unsigned int length) {
    CTO_MANAGEMENT_TRY(check_system(version));
    return give_text(version, length, CTOML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE,
                     facts(cto_management_device(0))->driver);
}

ctomlReturn_t ctomlSystemGetCudaDriverVersion(int *version) {
    return ctodrvDriverGetVersion(version) == CTODRV_SUCCESS ? CTOML_SUCCESS
                                                             : CTOML_ERROR_INVALID_ARGUMENT;
}

ctomlReturn_t ctomlDeviceGetCount(unsigned int *count) {
    CTO_MANAGEMENT_TRY(check_system(count));
    *count = (unsigned)cto_device_count();
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetHandleByIndex(unsigned int index, ctomlDevice_t *device) {
    return give_handle(device, index, CTOML_ERROR_INVALID_ARGUMENT);
}

ctomlReturn_t ctomlDeviceGetHandleByUUID(const char *uuid, ctomlDevice_t *device) {
    CTO_MANAGEMENT_TRY(check_system(uuid));
    int number = 0;
    for (char own[CTO_UUID_TEXT_SIZE]; number < cto_device_count(); number++) {
        cto_device_spell_uuid(facts(cto_management_device(number)), own);
        if (strcasecmp(uuid, own) == 0)
            break;
    }
    return give_handle(device, (unsigned)number, CTOML_ERROR_NOT_FOUND);
}

ctomlReturn_t ctomlDeviceGetHandleByPciBusId(const char *pciBusId, ctomlDevice_t *device) {
    CTOdevice number = -1;
    CTO_MANAGEMENT_TRY(check_system(pciBusId));
    const CTOresult status = ctodrvDeviceGetByPCIBusId(&number, pciBusId);
    return give_handle(device, (unsigned)number,
                       status == CTODRV_ERROR_INVALID_VALUE ? CTOML_ERROR_INVALID_ARGUMENT
                                                            : CTOML_ERROR_NOT_FOUND);
}

ctomlReturn_t ctomlDeviceGetIndex(ctomlDevice_t device, unsigned int *index) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, index));
    *index = (unsigned)cto_management_number(device);
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetName(ctomlDevice_t device, char *name, unsigned int length) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, name));
    return give_text(name, length, CTOML_DEVICE_NAME_BUFFER_SIZE, facts(device)->name);
}

ctomlReturn_t ctomlDeviceGetUUID(ctomlDevice_t device, char *uuid, unsigned int length) {
    char text[CTO_UUID_TEXT_SIZE];
    CTO_MANAGEMENT_TRY(cto_management_check(device, uuid));
    cto_device_spell_uuid(facts(device), text);
    return give_text(uuid, length, CTOML_DEVICE_UUID_BUFFER_SIZE, text);
}

/* 0000:00:00 is the host bridge, so a device that has that place has told none. */
ctomlReturn_t ctomlDeviceGetPciInfo(ctomlDevice_t device, ctomlPciInfo_t *pci) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, pci));
    const struct cto_device *own = facts(device);
    if (!own->pci_domain && !own->pci_bus && !own->pci_device)
        return CTOML_ERROR_NOT_SUPPORTED;
    *pci =
        (ctomlPciInfo_t){.domain = own->pci_domain, .bus = own->pci_bus, .device = own->pci_device};
    ctodrvDeviceGetPCIBusId(pci->busIdLegacy, sizeof pci->busIdLegacy, own->number);
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.0", pci->domain, pci->bus, pci->device);
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetCudaComputeCapability(ctomlDevice_t device, int *major, int *minor) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, minor ? major : NULL));
    return ctodrvDeviceComputeCapability(major, minor, cto_management_number(device)) ==
                   CTODRV_SUCCESS
               ? CTOML_SUCCESS
               : CTOML_ERROR_UNKNOWN;
}

ctomlReturn_t ctomlDeviceGetMemoryInfo(ctomlDevice_t device, ctomlMemory_t *memory) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, memory));
    CTO_ON_DEVICE(cto_management_number(device));
    const size_t total = facts(device)->global_memory, used = cto_memory_device_bytes();
    *memory = (ctomlMemory_t){.total = total, .free = total - used, .used = used};
    return CTOML_SUCCESS;
}

ctomlReturn_t ctomlDeviceGetMaxClockInfo(ctomlDevice_t device, ctomlClockType_t type,
                                         unsigned int *megahertz) {
    CTO_MANAGEMENT_TRY(cto_management_check(device, megahertz));
    if ((unsigned)type >= CTOML_CLOCK_COUNT)
        return CTOML_ERROR_INVALID_ARGUMENT;
    ctoDeviceProp properties;
    if (ctoGetDeviceProperties(&properties, facts(device)->number) != ctoSuccess)
        return CTOML_ERROR_UNKNOWN;
    const int clock = type == CTOML_CLOCK_MEM  ? properties.memoryClockRate / 1000
                      : type <= CTOML_CLOCK_SM ? facts(device)->clock_mhz
                                               : 0;
    if (clock <= 0)
        return CTOML_ERROR_NOT_SUPPORTED;
    *megahertz = (unsigned)clock;
    return CTOML_SUCCESS;
}

/* Programs ask this in place of the rates that CUDA 13 took out of cudaDeviceProp, and stop if it
 * fails. So it gives those rates, and is no reading. */
ctomlReturn_t ctomlDeviceGetClockInfo(ctomlDevice_t device, ctomlClockType_t type,
                                      unsigned int *megahertz) {
    return ctomlDeviceGetMaxClockInfo(device, type, megahertz);
}
