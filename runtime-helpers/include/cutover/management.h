/* The queries of NVML, NVIDIA's management library, for the program's devices. A figure that the
 * device does not give is never made up: the call gives CTOML_ERROR_NOT_SUPPORTED. */
#ifndef CUTOVER_MANAGEMENT_H
#define CUTOVER_MANAGEMENT_H

#define CTOML_DEVICE_NAME_BUFFER_SIZE 64
#define CTOML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define CTOML_DEVICE_UUID_BUFFER_SIZE 80
#define CTOML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define CTOML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define CTOML_DEVICE_SERIAL_BUFFER_SIZE 30
#define CTOML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

#define ctomlClocksThrottleReasonNone 0x0LL
#define ctomlClocksThrottleReasonGpuIdle 0x1LL
#define ctomlClocksThrottleReasonApplicationsClocksSetting 0x2LL
#define ctomlClocksThrottleReasonSwPowerCap 0x4LL
#define ctomlClocksThrottleReasonHwSlowdown 0x8LL
#define ctomlClocksThrottleReasonSyncBoost 0x10LL
#define ctomlClocksThrottleReasonSwThermalSlowdown 0x20LL
#define ctomlClocksThrottleReasonHwThermalSlowdown 0x40LL
#define ctomlClocksThrottleReasonHwPowerBrakeSlowdown 0x80LL
#define ctomlClocksThrottleReasonDisplayClockSetting 0x100LL
#define ctomlClocksThrottleReasonAll 0x1ffLL

typedef struct ctomlDevice_st *ctomlDevice_t;

typedef enum {
    CTOML_SUCCESS = 0,
    CTOML_ERROR_UNINITIALIZED = 1,
    CTOML_ERROR_INVALID_ARGUMENT = 2,
    CTOML_ERROR_NOT_SUPPORTED = 3,
    CTOML_ERROR_NO_PERMISSION = 4,
    CTOML_ERROR_ALREADY_INITIALIZED = 5,
    CTOML_ERROR_NOT_FOUND = 6,
    CTOML_ERROR_INSUFFICIENT_SIZE = 7,
    CTOML_ERROR_INSUFFICIENT_POWER = 8,
    CTOML_ERROR_DRIVER_NOT_LOADED = 9,
    CTOML_ERROR_TIMEOUT = 10,
    CTOML_ERROR_IRQ_ISSUE = 11,
    CTOML_ERROR_LIBRARY_NOT_FOUND = 12,
    CTOML_ERROR_FUNCTION_NOT_FOUND = 13,
    CTOML_ERROR_CORRUPTED_INFOROM = 14,
    CTOML_ERROR_GPU_IS_LOST = 15,
    CTOML_ERROR_UNKNOWN = 999
} ctomlReturn_t;

typedef enum {
    CTOML_CLOCK_GRAPHICS = 0,
    CTOML_CLOCK_SM = 1,
    CTOML_CLOCK_MEM = 2,
    CTOML_CLOCK_VIDEO = 3,
    CTOML_CLOCK_COUNT = 4
} ctomlClockType_t;

typedef enum { CTOML_PSTATE_0 = 0, CTOML_PSTATE_UNKNOWN = 32 } ctomlPstates_t;

typedef enum { CTOML_TEMPERATURE_GPU = 0 } ctomlTemperatureSensors_t;

typedef enum {
    CTOML_TEMPERATURE_THRESHOLD_SHUTDOWN = 0,
    CTOML_TEMPERATURE_THRESHOLD_SLOWDOWN = 1,
    CTOML_TEMPERATURE_THRESHOLD_MEM_MAX = 2,
    CTOML_TEMPERATURE_THRESHOLD_GPU_MAX = 3
} ctomlTemperatureThresholds_t;

typedef enum {
    CTOML_TOTAL_POWER_SAMPLES = 0,
    CTOML_GPU_UTILIZATION_SAMPLES = 1,
    CTOML_MEMORY_UTILIZATION_SAMPLES = 2,
    CTOML_PROCESSOR_CLK_SAMPLES = 5,
    CTOML_MEMORY_CLK_SAMPLES = 6
} ctomlSamplingType_t;

typedef enum {
    CTOML_VALUE_TYPE_DOUBLE = 0,
    CTOML_VALUE_TYPE_UNSIGNED_INT = 1,
    CTOML_VALUE_TYPE_UNSIGNED_LONG = 2,
    CTOML_VALUE_TYPE_UNSIGNED_LONG_LONG = 3,
    CTOML_VALUE_TYPE_SIGNED_LONG_LONG = 4
} ctomlValueType_t;

typedef struct {
    unsigned long long total, free, used; /* in bytes; only this process's memory counts as used */
} ctomlMemory_t;

typedef struct {
    char busIdLegacy[16];
    unsigned int domain, bus, device;
    unsigned int pciDeviceId, pciSubSystemId; /* 0, which no vendor has */
    char busId[CTOML_DEVICE_PCI_BUS_ID_BUFFER_SIZE];
} ctomlPciInfo_t;

typedef struct {
    unsigned int gpu, memory;
} ctomlUtilization_t;

typedef union {
    double dVal;
    unsigned int uiVal;
    unsigned long ulVal;
    unsigned long long ullVal;
    long long sllVal;
} ctomlValue_t;

typedef struct {
    unsigned long long timeStamp;
    ctomlValue_t sampleValue;
} ctomlSample_t;

#ifdef __cplusplus
extern "C" {
#endif

const char *ctomlErrorString(ctomlReturn_t status);
ctomlReturn_t ctomlInit(void);
ctomlReturn_t ctomlInitWithFlags(unsigned int flags);
ctomlReturn_t ctomlShutdown(void);
ctomlReturn_t ctomlSystemGetDriverVersion(char *version, unsigned int length);
ctomlReturn_t ctomlSystemGetCudaDriverVersion(int *version);

ctomlReturn_t ctomlDeviceGetCount(unsigned int *count);
ctomlReturn_t ctomlDeviceGetHandleByIndex(unsigned int index, ctomlDevice_t *device);
ctomlReturn_t ctomlDeviceGetHandleByUUID(const char *uuid, ctomlDevice_t *device);
ctomlReturn_t ctomlDeviceGetHandleByPciBusId(const char *pciBusId, ctomlDevice_t *device);

ctomlReturn_t ctomlDeviceGetIndex(ctomlDevice_t device, unsigned int *index);
ctomlReturn_t ctomlDeviceGetName(ctomlDevice_t device, char *name, unsigned int length);
ctomlReturn_t ctomlDeviceGetUUID(ctomlDevice_t device, char *uuid, unsigned int length);
ctomlReturn_t ctomlDeviceGetPciInfo(ctomlDevice_t device, ctomlPciInfo_t *pci);
ctomlReturn_t ctomlDeviceGetCudaComputeCapability(ctomlDevice_t device, int *major, int *minor);
ctomlReturn_t ctomlDeviceGetMemoryInfo(ctomlDevice_t device, ctomlMemory_t *memory);
ctomlReturn_t ctomlDeviceGetMaxClockInfo(ctomlDevice_t device, ctomlClockType_t type,
                                         unsigned int *megahertz);
ctomlReturn_t ctomlDeviceGetClockInfo(ctomlDevice_t device, ctomlClockType_t type,
                                      unsigned int *megahertz);

/* No device tells these, so each gives CTOML_ERROR_NOT_SUPPORTED. */
ctomlReturn_t ctomlDeviceGetSerial(ctomlDevice_t device, char *serial, unsigned int length);
ctomlReturn_t ctomlDeviceGetApplicationsClock(ctomlDevice_t device, ctomlClockType_t type,
                                              unsigned int *megahertz);
ctomlReturn_t ctomlDeviceGetCurrentClocksThrottleReasons(ctomlDevice_t device,
                                                         unsigned long long *reasons);
ctomlReturn_t ctomlDeviceGetPerformanceState(ctomlDevice_t device, ctomlPstates_t *state);
ctomlReturn_t ctomlDeviceGetTemperature(ctomlDevice_t device, ctomlTemperatureSensors_t sensor,
                                        unsigned int *degrees);
ctomlReturn_t ctomlDeviceGetTemperatureThreshold(ctomlDevice_t device,
                                                 ctomlTemperatureThresholds_t threshold,
                                                 unsigned int *degrees);
ctomlReturn_t ctomlDeviceGetFanSpeed(ctomlDevice_t device, unsigned int *percent);
ctomlReturn_t ctomlDeviceGetPowerUsage(ctomlDevice_t device, unsigned int *milliwatts);
ctomlReturn_t ctomlDeviceGetPowerManagementLimit(ctomlDevice_t device, unsigned int *milliwatts);
ctomlReturn_t ctomlDeviceGetEnforcedPowerLimit(ctomlDevice_t device, unsigned int *milliwatts);
ctomlReturn_t ctomlDeviceGetTotalEnergyConsumption(ctomlDevice_t device,
                                                   unsigned long long *millijoules);
ctomlReturn_t ctomlDeviceGetUtilizationRates(ctomlDevice_t device, ctomlUtilization_t *utilization);
ctomlReturn_t ctomlDeviceGetSamples(ctomlDevice_t device, ctomlSamplingType_t type,
                                    unsigned long long since, ctomlValueType_t *valueType,
                                    unsigned int *count, ctomlSample_t *samples);

#ifdef __cplusplus
}
#endif

#endif
