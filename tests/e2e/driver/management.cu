// NVML's statuses, and its agreement with the runtime. A sensor may be absent, and then says so.
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <nvml.h>

static void show(const char *label, nvmlReturn_t status) { printf("%s: %d %s\n", label, status, nvmlErrorString(status)); }
static bool is_sound(nvmlReturn_t status, const unsigned &value) {
    return status == NVML_SUCCESS ? value > 0 : status == NVML_ERROR_NOT_SUPPORTED;
}

int main() {
    unsigned count, value = 0;
    nvmlDevice_t device;
    nvmlMemory_t memory;
    char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, 0);
    show("before init", nvmlDeviceGetCount(&count));
    show("init", nvmlInit());
    show("init again", nvmlInit_v2());
    show("shutdown", nvmlShutdown());
    show("count", nvmlDeviceGetCount(&count));
    show("count to null", nvmlDeviceGetCount(nullptr));
    show("past the last", nvmlDeviceGetHandleByIndex(count, &device));
    show("first", nvmlDeviceGetHandleByIndex(0, &device));
    show("no such uuid", nvmlDeviceGetHandleByUUID("GPU-00000000-0000-0000-0000-000000000000", &device));
    nvmlDeviceGetHandleByIndex(0, &device);
    show("short name", nvmlDeviceGetName(device, name, 2));
    show("name of no device", nvmlDeviceGetName(nullptr, name, sizeof name));
    show("name", nvmlDeviceGetName(device, name, sizeof name));
    show("memory", nvmlDeviceGetMemoryInfo(device, &memory));
    printf("%d %d %d\n", !strncmp(name, prop.name, sizeof name - 1), memory.total >= prop.totalGlobalMem,
           memory.free + memory.used <= memory.total);
    show("no such clock", nvmlDeviceGetMaxClockInfo(device, NVML_CLOCK_COUNT, &value));
    printf("%d", is_sound(nvmlDeviceGetMaxClockInfo(device, NVML_CLOCK_SM, &value), value));
    printf(" %d", nvmlDeviceGetClockInfo(device, NVML_CLOCK_MEM, &value) == NVML_SUCCESS && value > 0);
    printf(" %d\n", is_sound(nvmlDeviceGetPowerUsage(device, &value), value));
    show("shutdown", nvmlShutdown());
    show("after shutdown", nvmlDeviceGetName(device, name, sizeof name));
    for (nvmlReturn_t status : {NVML_ERROR_NOT_SUPPORTED, NVML_ERROR_NO_PERMISSION, NVML_ERROR_DRIVER_NOT_LOADED, NVML_ERROR_UNKNOWN})
        show("text", status);
}
