/* The driver's queries of the devices. They read the runtime's properties, so the two always agree.
 * A device opens at its first use, whether or not ctodrvInit came first. */
#include "core/device.h"
#include "driver/absent.h"
#include "driver/status.h"

CTOresult ctodrvInit(unsigned int flags) {
    return CTO_AS_DRIVER(flags ? ctoErrorInvalidValue : cto_device_by_number(0, NULL));
}

CTOresult ctodrvDriverGetVersion(int *version) {
    return CTO_AS_DRIVER(ctoDriverGetVersion(version));
}

CTOresult ctodrvDeviceGetCount(int *count) { return CTO_AS_DRIVER(ctoGetDeviceCount(count)); }

/* For a call that writes to `result`. */
static CTOresult describe(CTOdevice device, const void *result, struct ctoDeviceProp *prop) {
    return result ? CTO_AS_DRIVER(cto_device_describe(device, prop)) : CTODRV_ERROR_INVALID_VALUE;
}

CTOresult ctodrvDeviceGet(CTOdevice *device, int ordinal) {
    struct ctoDeviceProp prop;
    const CTOresult status = describe(ordinal, device, &prop);
    if (status == CTODRV_SUCCESS)
        *device = ordinal;
    return status;
}

CTOresult ctodrvDeviceGetName(char *name, int length, CTOdevice device) {
    struct ctoDeviceProp prop;
    const CTOresult status = describe(device, length > 0 ? name : NULL, &prop);
    if (status == CTODRV_SUCCESS)
        snprintf(name, (size_t)length, "%s", prop.name);
    return status;
}

CTOresult ctodrvDeviceGetUuid(CTOuuid *uuid, CTOdevice device) {
    struct ctoDeviceProp prop;
    const CTOresult status = describe(device, uuid, &prop);
    if (status == CTODRV_SUCCESS)
        *uuid = prop.uuid;
    return status;
}

CTOresult ctodrvDeviceTotalMem(size_t *bytes, CTOdevice device) {
    struct ctoDeviceProp prop;
    const CTOresult status = describe(device, bytes, &prop);
    if (status == CTODRV_SUCCESS)
        *bytes = prop.totalGlobalMem;
    return status;
}

CTOresult ctodrvDeviceGetAttribute(int *value, CTOdevice_attribute attribute, CTOdevice device) {
    if (!value || !cto_driver_feature_is_absent(attribute))
        return CTO_AS_DRIVER(ctoDeviceGetAttribute(value, (enum ctoDeviceAttr)attribute, device));
    *value = 0;
    return CTO_AS_DRIVER(cto_device_by_number(device, NULL));
}

static ctoError_t get_capability(int *major, int *minor, CTOdevice device) {
    CTO_TRY(ctoDeviceGetAttribute(major, ctoDevAttrComputeCapabilityMajor, device));
    return ctoDeviceGetAttribute(minor, ctoDevAttrComputeCapabilityMinor, device);
}

CTOresult ctodrvDeviceComputeCapability(int *major, int *minor, CTOdevice device) {
    return CTO_AS_DRIVER(get_capability(major, minor, device));
}

CTOresult ctodrvDeviceGetPCIBusId(char *pciBusId, int length, CTOdevice device) {
    return CTO_AS_DRIVER(ctoDeviceGetPCIBusId(pciBusId, length, device));
}

CTOresult ctodrvDeviceGetByPCIBusId(CTOdevice *device, const char *pciBusId) {
    return CTO_AS_DRIVER(ctoDeviceGetByPCIBusId(device, pciBusId));
}

CTOresult ctodrvDeviceCanAccessPeer(int *canAccessPeer, CTOdevice device, CTOdevice peer) {
    return CTO_AS_DRIVER(ctoDeviceCanAccessPeer(canAccessPeer, device, peer));
}
