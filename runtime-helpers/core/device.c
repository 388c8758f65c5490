/* Finds the devices and opens each on first use, and serves the calls that choose, configure and
 * reset one.
 *
 * Flags, limits and cache preferences are kept and given back, but only some limits have anything
 * to apply to. */
#include "core/backend.h"
#include "core/error.h"
#include "core/peers.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdatomic.h>

enum { LIMIT_COUNT = ctoLimitPersistingL2CacheSize + 1 };

static const size_t default_limits[LIMIT_COUNT] = {
    [ctoLimitStackSize] = 1024,
    [ctoLimitPrintfFifoSize] = 1 << 20,
    [ctoLimitMallocHeapSize] = 8 << 20,
    [ctoLimitDevRuntimeSyncDepth] = 2,
    [ctoLimitDevRuntimePendingLaunchCount] = 2048,
    [ctoLimitMaxL2FetchGranularity] = 64,
};

static struct {
    pthread_once_t once;
    ctoError_t status;
    int count;
    struct cto_device devices[CTO_MAX_DEVICES];
} found = {.once = PTHREAD_ONCE_INIT};

struct state {
    pthread_once_t opening;
    ctoError_t open_status;
    atomic_uint reset_count;
    atomic_uint flags;
    atomic_size_t limits[LIMIT_COUNT];
    _Atomic enum ctoFuncCache cache_config;
};

CTO_PER_DEVICE(struct state, state, {.opening = PTHREAD_ONCE_INIT})

static void restore_settings(struct state *own) {
    own->flags = ctoDeviceScheduleAuto;
    own->cache_config = ctoFuncCachePreferNone;
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        own->limits[i] = default_limits[i];
}

static void find_devices(void) {
    found.status = cto_backend_find_devices(found.devices, &found.count);
    if (found.status != ctoSuccess)
        found.count = 0;
    for (int number = 0; number < found.count; number++) {
        found.devices[number].number = number;
        restore_settings(state_of(number));
    }
}

int cto_device_count(void) {
    pthread_once(&found.once, find_devices);
    return found.count;
}

ctoError_t cto_device_by_number(int number, const struct cto_device **device) {
    const bool exists = (unsigned)number < (unsigned)cto_device_count();
    if (device)
        *device = &found.devices[exists ? number : 0];
    if (exists || found.status != ctoSuccess)
        return found.status;
    return cto_error_explain(
        ctoErrorInvalidDevice,
        "there is no device %d: this program sees %d, as `cutover devices` shows", number,
        found.count);
}

static void open_device(void) {
    state()->open_status = cto_backend_open(&found.devices[cto_current_device()]);
}

ctoError_t cto_device_get(const struct cto_device **device) {
    const int number = cto_current_device();
    CTO_TRY(cto_device_by_number(number, device));
    pthread_once(&state_of(number)->opening, open_device);
    return state_of(number)->open_status;
}

void cto_device_list(FILE *output) { cto_backend_list_devices(output); }

unsigned cto_device_reset_count(void) { return state()->reset_count; }

/* The result of a call that needs a device, and arguments that meet a condition. */
static ctoError_t require(bool arguments_are_valid) {
    return cto_error_record(arguments_are_valid ? cto_device_by_number(0, NULL)
                                                : ctoErrorInvalidValue);
}

ctoError_t ctoRuntimeGetVersion(int *runtimeVersion) {
    if (!runtimeVersion)
        return cto_error_record(ctoErrorInvalidValue);
    *runtimeVersion = CTORT_VERSION;
    return ctoSuccess;
}

ctoError_t ctoDriverGetVersion(int *driverVersion) { return ctoRuntimeGetVersion(driverVersion); }

ctoError_t ctoGetDeviceCount(int *count) {
    ctoError_t status = require(count);
    if (count)
        *count = cto_device_count();
    return status;
}

ctoError_t ctoGetDevice(int *device) {
    CTO_TRY(require(device));
    *device = cto_current_device();
    return ctoSuccess;
}

ctoError_t ctoChooseDevice(int *device, const struct ctoDeviceProp *prop) {
    CTO_TRY(require(prop && device));
    /* All report one compute capability, so only their memory sets them apart. */
    *device = 0;
    for (int number = found.count - 1; number >= 0; number--)
        if (found.devices[number].global_memory >= prop->totalGlobalMem)
            *device = number;
    return ctoSuccess;
}

static ctoError_t check_number(int device) {
    return cto_error_record(cto_device_by_number(device, NULL));
}

ctoError_t ctoSetDevice(int device) {
    CTO_TRY(check_number(device));
    cto_context_set((unsigned)device);
    return ctoSuccess;
}

ctoError_t ctoSetValidDevices(int *devices, int count) {
    CTO_TRY(require(count == 0 || (count > 0 && devices)));
    for (int i = 0; i < count; i++)
        CTO_TRY(check_number(devices[i]));
    return ctoSuccess;
}

ctoError_t ctoInitDevice(int device, unsigned int deviceFlags, unsigned int flags) {
    CTO_TRY(check_number(device));
    CTO_ON_DEVICE(device);
    CTO_TRY(cto_error_record(cto_device_get(NULL)));
    return flags ? ctoSetDeviceFlags(deviceFlags) : ctoSuccess;
}

ctoError_t ctoGetDeviceFlags(unsigned int *flags) {
    CTO_TRY(require(flags));
    *flags = state()->flags |
             (found.devices[cto_current_device()].maps_host_memory ? ctoDeviceMapHost : 0);
    return ctoSuccess;
}

ctoError_t ctoSetDeviceFlags(unsigned int flags) {
    CTO_TRY(require(flags <= ctoDeviceMask));
    state()->flags = flags;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetLimit(size_t *value, enum ctoLimit limit) {
    CTO_TRY(require(value && (unsigned)limit < LIMIT_COUNT));
    *value = state()->limits[limit];
    return ctoSuccess;
}

ctoError_t ctoDeviceSetLimit(enum ctoLimit limit, size_t value) {
    CTO_TRY(require((unsigned)limit < LIMIT_COUNT));
    state()->limits[limit] = value;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetCacheConfig(enum ctoFuncCache *config) {
    CTO_TRY(require(config));
    *config = state()->cache_config;
    return ctoSuccess;
}

ctoError_t ctoDeviceSetCacheConfig(enum ctoFuncCache config) {
    CTO_TRY(require((unsigned)config <= ctoFuncCachePreferEqual));
    state()->cache_config = config;
    return ctoSuccess;
}

/* Access policy windows are not applied, so nothing persists. */
ctoError_t ctoCtxResetPersistingL2Cache(void) { return require(true); }

/* As on every NVIDIA GPU since Maxwell, the bank size is fixed. */
ctoError_t ctoDeviceGetSharedMemConfig(enum ctoSharedMemConfig *config) {
    CTO_TRY(require(config));
    *config = ctoSharedMemBankSizeFourByte;
    return ctoSuccess;
}

ctoError_t ctoDeviceSetSharedMemConfig(enum ctoSharedMemConfig config) {
    return require((unsigned)config <= ctoSharedMemBankSizeEightByte);
}

ctoError_t ctoDeviceSynchronize(void) {
    CTO_TRY(require(true));
    return cto_error_record(cto_stream_synchronize_all());
}

/* Streams, events and built programs outlive a reset: a correct program cannot tell. */
ctoError_t ctoDeviceReset(void) {
    CTO_TRY(require(true));
    cto_stream_synchronize_all();
    cto_scratch_trim(NULL);
    cto_memory_reset((unsigned)cto_current_device());
    cto_peers_reset();
    cto_error_clear_fault();
    restore_settings(state());
    state()->reset_count++;
    return ctoSuccess;
}

ctoError_t ctoThreadSynchronize(void) { return ctoDeviceSynchronize(); }

ctoError_t ctoThreadExit(void) { return ctoDeviceReset(); }

ctoError_t ctoThreadGetLimit(size_t *value, enum ctoLimit limit) {
    return ctoDeviceGetLimit(value, limit);
}

ctoError_t ctoThreadSetLimit(enum ctoLimit limit, size_t value) {
    return ctoDeviceSetLimit(limit, value);
}

ctoError_t ctoThreadGetCacheConfig(enum ctoFuncCache *config) {
    return ctoDeviceGetCacheConfig(config);
}

ctoError_t ctoThreadSetCacheConfig(enum ctoFuncCache config) {
    return ctoDeviceSetCacheConfig(config);
}
