/* Opens the device on first use, and serves the calls that choose, configure and reset it.
 *
 * A process has one device, number 0. Its flags, limits and cache preferences are kept and given
 * back, but only the limit of the kernels' heap has anything to apply to. */
#include "core/backend.h"
#include "core/error.h"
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
    struct cto_device facts;
    ctoError_t open_status;
    atomic_uint reset_count;
    atomic_uint flags;
    atomic_size_t limits[LIMIT_COUNT];
    _Atomic enum ctoFuncCache cache_config;
} state;

static _Thread_local unsigned context;

static void restore_settings(void) {
    state.flags = ctoDeviceScheduleAuto;
    state.cache_config = ctoFuncCachePreferNone;
    for (size_t i = 0; i < LIMIT_COUNT; i++)
        state.limits[i] = default_limits[i];
}

static void open_device(void) {
    restore_settings();
    state.open_status = cto_backend_open(&state.facts);
}

ctoError_t cto_device_get(const struct cto_device **device) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_device);
    if (device)
        *device = &state.facts;
    return state.open_status;
}

ctoError_t cto_device_by_number(int number, const struct cto_device **device) {
    CTO_TRY(cto_device_get(device));
    if (number != 0)
        return cto_error_explain(
            ctoErrorInvalidDevice,
            "there is no device %d: a program has one, chosen by CUTOVER_DEVICE", number);
    return ctoSuccess;
}

void cto_device_list(FILE *output) { cto_backend_list_devices(output); }

unsigned cto_device_reset_count(void) { return state.reset_count; }

unsigned cto_device_context(void) { return context; }

void cto_device_set_context(unsigned number) { context = number; }

/* The result of a call that needs the device, and arguments that meet a condition. */
static ctoError_t require(bool arguments_are_valid) {
    return cto_error_record(arguments_are_valid ? cto_device_get(NULL) : ctoErrorInvalidValue);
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
        *count = status == ctoSuccess;
    return status;
}

ctoError_t ctoGetDevice(int *device) {
    CTO_TRY(require(device));
    *device = 0;
    return ctoSuccess;
}

ctoError_t ctoChooseDevice(int *device, const struct ctoDeviceProp *prop) {
    CTO_TRY(require(prop));
    return ctoGetDevice(device);
}

static ctoError_t check_number(int device) {
    return cto_error_record(cto_device_by_number(device, NULL));
}

ctoError_t ctoSetDevice(int device) {
    CTO_TRY(check_number(device));
    context = CTO_PRIMARY_CONTEXT;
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
    return flags ? ctoSetDeviceFlags(deviceFlags) : ctoSuccess;
}

ctoError_t ctoGetDeviceFlags(unsigned int *flags) {
    CTO_TRY(require(flags));
    *flags = state.flags | (state.facts.maps_host_memory ? ctoDeviceMapHost : 0);
    return ctoSuccess;
}

ctoError_t ctoSetDeviceFlags(unsigned int flags) {
    CTO_TRY(require(flags <= ctoDeviceMask));
    state.flags = flags;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetLimit(size_t *value, enum ctoLimit limit) {
    CTO_TRY(require(value && (unsigned)limit < LIMIT_COUNT));
    *value = state.limits[limit];
    return ctoSuccess;
}

ctoError_t ctoDeviceSetLimit(enum ctoLimit limit, size_t value) {
    CTO_TRY(require((unsigned)limit < LIMIT_COUNT));
    state.limits[limit] = value;
    return ctoSuccess;
}

ctoError_t ctoDeviceGetCacheConfig(enum ctoFuncCache *config) {
    CTO_TRY(require(config));
    *config = state.cache_config;
    return ctoSuccess;
}

ctoError_t ctoDeviceSetCacheConfig(enum ctoFuncCache config) {
    CTO_TRY(require((unsigned)config <= ctoFuncCachePreferEqual));
    state.cache_config = config;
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

ctoError_t ctoDeviceCanAccessPeer(int *canAccessPeer, int device, int peerDevice) {
    CTO_TRY(require(canAccessPeer));
    CTO_TRY(check_number(device));
    CTO_TRY(check_number(peerDevice));
    *canAccessPeer = 0;
    return ctoSuccess;
}

/* A device is not its own peer, and there is no other. */
ctoError_t ctoDeviceEnablePeerAccess(int peerDevice, unsigned int flags) {
    (void)peerDevice;
    CTO_TRY(require(flags == 0));
    return cto_error_record(ctoErrorInvalidDevice);
}

ctoError_t ctoDeviceGetP2PAttribute(int *value, enum ctoDeviceP2PAttr attribute, int srcDevice,
                                    int dstDevice) {
    (void)attribute, (void)srcDevice, (void)dstDevice;
    CTO_TRY(require(value));
    return cto_error_record(ctoErrorInvalidDevice);
}

ctoError_t ctoDeviceDisablePeerAccess(int peerDevice) {
    CTO_TRY(check_number(peerDevice));
    return cto_error_record(ctoErrorPeerAccessNotEnabled);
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
    cto_memory_reset(CTO_PRIMARY_CONTEXT);
    cto_error_clear_fault();
    restore_settings();
    state.reset_count++;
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
