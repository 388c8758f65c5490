/* The readings that OpenCL does not give. Each call is checked, and then writes nothing, as NVML's
 * does on a GPU without that sensor. */
#include "management/session.h"

static ctomlReturn_t absent(ctomlDevice_t device, const void *result) {
    const ctomlReturn_t status = cto_management_check(device, result);
    return status == CTOML_SUCCESS ? CTOML_ERROR_NOT_SUPPORTED : status;
}

ctomlReturn_t ctomlDeviceGetSerial(ctomlDevice_t device, char *serial, unsigned int length) {
    (void)length;
    return absent(device, serial);
}

ctomlReturn_t ctomlDeviceGetApplicationsClock(ctomlDevice_t device, ctomlClockType_t type,
                                              unsigned int *megahertz) {
    (void)type;
    return absent(device, megahertz);
}

ctomlReturn_t ctomlDeviceGetCurrentClocksThrottleReasons(ctomlDevice_t device,
                                                         unsigned long long *reasons) {
    return absent(device, reasons);
}

ctomlReturn_t ctomlDeviceGetPerformanceState(ctomlDevice_t device, ctomlPstates_t *state) {
    return absent(device, state);
}

ctomlReturn_t ctomlDeviceGetTemperature(ctomlDevice_t device, ctomlTemperatureSensors_t sensor,
                                        unsigned int *degrees) {
    (void)sensor;
    return absent(device, degrees);
}

ctomlReturn_t ctomlDeviceGetTemperatureThreshold(ctomlDevice_t device,
                                                 ctomlTemperatureThresholds_t threshold,
                                                 unsigned int *degrees) {
    (void)threshold;
    return absent(device, degrees);
}

ctomlReturn_t ctomlDeviceGetFanSpeed(ctomlDevice_t device, unsigned int *percent) {
    return absent(device, percent);
}

ctomlReturn_t ctomlDeviceGetPowerUsage(ctomlDevice_t device, unsigned int *milliwatts) {
    return absent(device, milliwatts);
}

ctomlReturn_t ctomlDeviceGetPowerManagementLimit(ctomlDevice_t device, unsigned int *milliwatts) {
    return absent(device, milliwatts);
}

ctomlReturn_t ctomlDeviceGetEnforcedPowerLimit(ctomlDevice_t device, unsigned int *milliwatts) {
    return absent(device, milliwatts);
}

ctomlReturn_t ctomlDeviceGetTotalEnergyConsumption(ctomlDevice_t device,
                                                   unsigned long long *millijoules) {
    return absent(device, millijoules);
}

ctomlReturn_t ctomlDeviceGetUtilizationRates(ctomlDevice_t device,
                                             ctomlUtilization_t *utilization) {
    return absent(device, utilization);
}

ctomlReturn_t ctomlDeviceGetSamples(ctomlDevice_t device, ctomlSamplingType_t type,
                                    unsigned long long since, ctomlValueType_t *valueType,
                                    unsigned int *count, ctomlSample_t *samples) {
    (void)type, (void)since, (void)valueType, (void)samples;
    return absent(device, count);
}
