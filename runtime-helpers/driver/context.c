/* Contexts. Those of one device share its streams, flags and limits, and differ only in the memory
 * that they own. A primary one lasts as long as the runtime, and device 0's lies under every
 * thread's stack. */
#include "driver/context.h"
#include "core/device.h"
#include "core/memory.h"
#include "core/stream.h"
#include "driver/status.h"

#include <stdatomic.h>

/* A context that a push has covered. */
struct frame {
    struct frame *below;
    unsigned number;
};

enum { BOTTOM = 0 };

static atomic_uint created_count;
static _Thread_local struct frame *covered;

ctoError_t cto_context_number(CTOcontext context, unsigned *number) {
    const uintptr_t found = (uintptr_t)context - 1;
    *number = (unsigned)found;
    return found / CTO_MAX_DEVICES <= created_count &&
                   cto_context_device(*number) < cto_device_count()
               ? ctoSuccess
               : ctoErrorDeviceUninitialized;
}

static ctoError_t push(unsigned number) {
    if (covered || cto_context_current() != BOTTOM) {
        struct frame *frame = malloc(sizeof *frame);
        if (!frame)
            return ctoErrorMemoryAllocation;
        *frame = (struct frame){covered, cto_context_current()};
        covered = frame;
    }
    cto_context_set(number);
    return ctoSuccess;
}

static void pop(void) {
    struct frame *frame = covered;
    cto_context_set(frame ? frame->number : BOTTOM);
    covered = frame ? frame->below : NULL;
    free(frame);
}

static ctoError_t give(CTOcontext *context, unsigned number, CTOdevice device) {
    CTO_TRY(cto_error_require(context));
    CTO_TRY(cto_device_by_number(device, NULL));
    *context = cto_context_handle(number);
    return ctoSuccess;
}

static ctoError_t set_flags(CTOdevice device, unsigned flags) {
    CTO_TRY(cto_device_by_number(device, NULL));
    CTO_ON_DEVICE(device);
    return ctoSetDeviceFlags(flags);
}

CTOresult ctodrvDevicePrimaryCtxRetain(CTOcontext *context, CTOdevice device) {
    return CTO_AS_DRIVER(give(context, (unsigned)device, device));
}

CTOresult ctodrvDevicePrimaryCtxRelease(CTOdevice device) {
    return CTO_AS_DRIVER(cto_device_by_number(device, NULL));
}

static ctoError_t reset(CTOdevice device) {
    CTO_TRY(cto_device_by_number(device, NULL));
    CTO_ON_DEVICE(device);
    return ctoDeviceReset();
}

CTOresult ctodrvDevicePrimaryCtxReset(CTOdevice device) { return CTO_AS_DRIVER(reset(device)); }

static ctoError_t get_state(CTOdevice device, unsigned *flags, int *active) {
    CTO_TRY(cto_error_require(active));
    CTO_TRY(cto_device_by_number(device, NULL));
    CTO_ON_DEVICE(device);
    CTO_TRY(ctoGetDeviceFlags(flags));
    *flags &= ~(unsigned)ctoDeviceMapHost;
    *active = 1;
    return ctoSuccess;
}

CTOresult ctodrvDevicePrimaryCtxGetState(CTOdevice device, unsigned int *flags, int *active) {
    return CTO_AS_DRIVER(get_state(device, flags, active));
}

CTOresult ctodrvDevicePrimaryCtxSetFlags(CTOdevice device, unsigned int flags) {
    return CTO_AS_DRIVER(set_flags(device, flags));
}

static ctoError_t create(CTOcontext *context, unsigned flags, CTOdevice device) {
    const unsigned number = ++created_count * CTO_MAX_DEVICES + (unsigned)device;
    CTO_TRY(set_flags(device, flags));
    CTO_TRY(give(context, number, device));
    return push(number);
}

CTOresult ctodrvCtxCreate_v2(CTOcontext *context, unsigned int flags, CTOdevice device) {
    return CTO_AS_DRIVER(create(context, flags, device));
}

CTOresult(ctodrvCtxCreate)(CTOcontext *context, CTOctxCreateParams *parameters, unsigned int flags,
                           CTOdevice device) {
    if (parameters && (parameters->execAffinityParams || parameters->cigParams))
        return CTODRV_ERROR_NOT_SUPPORTED;
    return ctodrvCtxCreate_v2(context, flags, device);
}

static ctoError_t destroy(CTOcontext context) {
    unsigned number;
    CTO_TRY(cto_error_require(context));
    CTO_TRY(cto_context_number(context, &number));
    if (number < CTO_MAX_DEVICES)
        return ctoErrorDeviceUninitialized;
    cto_stream_synchronize_devices(1u << cto_context_device(number));
    cto_memory_reset(number);
    if (number == cto_context_current())
        pop();
    return ctoSuccess;
}

CTOresult ctodrvCtxDestroy(CTOcontext context) { return CTO_AS_DRIVER(destroy(context)); }

CTOresult ctodrvCtxGetCurrent(CTOcontext *context) {
    return CTO_AS_DRIVER(give(context, cto_context_current(), 0));
}

static ctoError_t set_current(CTOcontext context) {
    unsigned number;
    CTO_TRY(cto_context_number(context, &number));
    cto_context_set(number);
    return ctoSuccess;
}

CTOresult ctodrvCtxSetCurrent(CTOcontext context) {
    return context ? CTO_AS_DRIVER(set_current(context)) : ctodrvCtxPopCurrent(NULL);
}

static ctoError_t push_current(CTOcontext context) {
    unsigned number;
    CTO_TRY(cto_error_require(context));
    CTO_TRY(cto_context_number(context, &number));
    return push(number);
}

CTOresult ctodrvCtxPushCurrent(CTOcontext context) { return CTO_AS_DRIVER(push_current(context)); }

CTOresult ctodrvCtxPopCurrent(CTOcontext *context) {
    if (context)
        *context = cto_context_handle(cto_context_current());
    pop();
    return CTODRV_SUCCESS;
}

CTOresult ctodrvCtxGetDevice(CTOdevice *device) { return CTO_AS_DRIVER(ctoGetDevice(device)); }

CTOresult ctodrvCtxGetFlags(unsigned int *flags) { return CTO_AS_DRIVER(ctoGetDeviceFlags(flags)); }

CTOresult ctodrvCtxSynchronize(void) { return CTO_AS_DRIVER(ctoDeviceSynchronize()); }

CTOresult ctodrvCtxGetLimit(size_t *value, CTOlimit limit) {
    return CTO_AS_DRIVER(ctoDeviceGetLimit(value, (enum ctoLimit)limit));
}

CTOresult ctodrvCtxSetLimit(CTOlimit limit, size_t value) {
    return CTO_AS_DRIVER(ctoDeviceSetLimit((enum ctoLimit)limit, value));
}

CTOresult ctodrvCtxGetCacheConfig(CTOfunc_cache *config) {
    enum ctoFuncCache kept = ctoFuncCachePreferNone;
    const CTOresult status = CTO_AS_DRIVER(ctoDeviceGetCacheConfig(config ? &kept : NULL));
    if (config)
        *config = (CTOfunc_cache)kept;
    return status;
}

CTOresult ctodrvCtxSetCacheConfig(CTOfunc_cache config) {
    return CTO_AS_DRIVER(ctoDeviceSetCacheConfig((enum ctoFuncCache)config));
}

CTOresult ctodrvCtxGetStreamPriorityRange(int *leastPriority, int *greatestPriority) {
    return CTO_AS_DRIVER(ctoDeviceGetStreamPriorityRange(leastPriority, greatestPriority));
}

static ctoError_t set_peer_access(CTOcontext peer, bool is_enabled, unsigned flags) {
    unsigned number;
    CTO_TRY(cto_context_number(peer, &number));
    return is_enabled ? ctoDeviceEnablePeerAccess(cto_context_device(number), flags)
                      : ctoDeviceDisablePeerAccess(cto_context_device(number));
}

CTOresult ctodrvCtxEnablePeerAccess(CTOcontext peer, unsigned int flags) {
    return CTO_AS_DRIVER(set_peer_access(peer, true, flags));
}

CTOresult ctodrvCtxDisablePeerAccess(CTOcontext peer) {
    return CTO_AS_DRIVER(set_peer_access(peer, false, 0));
}
