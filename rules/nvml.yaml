# NVML's queries. unsupported.yaml refuses the rest.
- Version: 1

- Rule: nvml-header
  Kind: Header
  In: nvml.h
  Out: cutover/management.h

- Rule: nvml-functions
  Kind: API
  In: nvml*
  Out: ctoml*
  Names: [ErrorString, Init, InitWithFlags, Shutdown, SystemGetDriverVersion,
          SystemGetCudaDriverVersion, DeviceGetCount, DeviceGetHandleByIndex, DeviceGetHandleByUUID,
          DeviceGetHandleByPciBusId, DeviceGetIndex, DeviceGetName, DeviceGetUUID, DeviceGetPciInfo,
          DeviceGetCudaComputeCapability, DeviceGetMemoryInfo, DeviceGetMaxClockInfo,
          DeviceGetClockInfo]
  Notes:
    SystemGetDriverVersion: The versions of the OpenCL platform and driver.
    DeviceGetMemoryInfo: Counts only what this process has allocated.
    DeviceGetMaxClockInfo: The graphics and SM clocks where the device tells them, and a nominal memory clock.
    DeviceGetClockInfo: The same as the highest clocks.
    DeviceGetPciInfo: Only the place on the bus, where the device tells it.

- Rule: nvml-sensors
  Kind: API
  In: nvml*
  Out: ctoml*
  Names: [DeviceGetApplicationsClock, DeviceGetCurrentClocksThrottleReasons,
          DeviceGetPerformanceState, DeviceGetTemperature, DeviceGetTemperatureThreshold,
          DeviceGetFanSpeed, DeviceGetPowerUsage, DeviceGetPowerManagementLimit,
          DeviceGetEnforcedPowerLimit, DeviceGetTotalEnergyConsumption, DeviceGetUtilizationRates,
          DeviceGetSamples, DeviceGetSerial]
  Note: Returns NVML_ERROR_NOT_SUPPORTED, since OpenCL does not tell it.

- Rule: nvml-second-versions
  Kind: API
  In: nvml*_v2
  Out: ctoml*
  Names: [Init, SystemGetCudaDriverVersion, DeviceGetCount, DeviceGetHandleByIndex,
          DeviceGetHandleByPciBusId]

- Rule: nvml-third-version
  Kind: API
  In: nvmlDeviceGetPciInfo_v3
  Out: ctomlDeviceGetPciInfo

- Rule: nvml-types
  Kind: Type
  In: nvml*
  Out: ctoml*
  Names: [Device_st, Device_t, Return_t, ClockType_t, Pstates_t, TemperatureSensors_t,
          TemperatureThresholds_t, SamplingType_t, ValueType_t, Memory_t, PciInfo_t, Utilization_t,
          Value_t, Sample_t]

- Rule: nvml-sizes
  Kind: Macro
  In: NVML_*_BUFFER_SIZE
  Out: CTOML_*_BUFFER_SIZE
  Names: [DEVICE_NAME, DEVICE_NAME_V2, DEVICE_UUID, DEVICE_UUID_V2, DEVICE_PCI_BUS_ID,
          DEVICE_SERIAL, SYSTEM_DRIVER_VERSION]

- Rule: nvml-throttle-reasons
  Kind: Macro
  In: nvmlClocksThrottleReason*
  Out: ctomlClocksThrottleReason*
  Names: [None, GpuIdle, ApplicationsClocksSetting, SwPowerCap, HwSlowdown, SyncBoost,
          SwThermalSlowdown, HwThermalSlowdown, HwPowerBrakeSlowdown, DisplayClockSetting, All]

- Rule: nvml-enumerators
  Kind: Enum
  In: NVML_*
  Out: CTOML_*
  Names: [SUCCESS, ERROR_UNINITIALIZED, ERROR_INVALID_ARGUMENT, ERROR_NOT_SUPPORTED,
          ERROR_NO_PERMISSION, ERROR_ALREADY_INITIALIZED, ERROR_NOT_FOUND, ERROR_INSUFFICIENT_SIZE,
          ERROR_INSUFFICIENT_POWER, ERROR_DRIVER_NOT_LOADED, ERROR_TIMEOUT, ERROR_IRQ_ISSUE,
          ERROR_LIBRARY_NOT_FOUND, ERROR_FUNCTION_NOT_FOUND, ERROR_CORRUPTED_INFOROM,
          ERROR_GPU_IS_LOST, ERROR_UNKNOWN, CLOCK_GRAPHICS, CLOCK_SM, CLOCK_MEM, CLOCK_VIDEO,
          CLOCK_COUNT, PSTATE_0, PSTATE_UNKNOWN, TEMPERATURE_GPU, TEMPERATURE_THRESHOLD_SHUTDOWN,
          TEMPERATURE_THRESHOLD_SLOWDOWN, TEMPERATURE_THRESHOLD_MEM_MAX,
          TEMPERATURE_THRESHOLD_GPU_MAX, TOTAL_POWER_SAMPLES, GPU_UTILIZATION_SAMPLES,
          MEMORY_UTILIZATION_SAMPLES, PROCESSOR_CLK_SAMPLES, MEMORY_CLK_SAMPLES, VALUE_TYPE_DOUBLE,
          VALUE_TYPE_UNSIGNED_INT, VALUE_TYPE_UNSIGNED_LONG, VALUE_TYPE_UNSIGNED_LONG_LONG,
          VALUE_TYPE_SIGNED_LONG_LONG]
