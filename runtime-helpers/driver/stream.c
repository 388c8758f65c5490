/* The driver's streams and events, which are the runtime's. */
#include "core/stream.h"
#include "core/context.h"
#include "driver/status.h"

CTOresult ctodrvStreamCreate(CTOstream *stream, unsigned int flags) {
    return CTO_AS_DRIVER(ctoStreamCreateWithFlags(stream, flags));
}

CTOresult ctodrvStreamCreateWithPriority(CTOstream *stream, unsigned int flags, int priority) {
    return CTO_AS_DRIVER(ctoStreamCreateWithPriority(stream, flags, priority));
}

CTOresult ctodrvStreamDestroy(CTOstream stream) { return CTO_AS_DRIVER(ctoStreamDestroy(stream)); }

CTOresult ctodrvStreamSynchronize(CTOstream stream) {
    return CTO_AS_DRIVER(ctoStreamSynchronize(stream));
}

CTOresult ctodrvStreamQuery(CTOstream stream) { return CTO_AS_DRIVER(ctoStreamQuery(stream)); }

CTOresult ctodrvStreamGetFlags(CTOstream stream, unsigned int *flags) {
    return CTO_AS_DRIVER(ctoStreamGetFlags(stream, flags));
}

CTOresult ctodrvStreamGetPriority(CTOstream stream, int *priority) {
    return CTO_AS_DRIVER(ctoStreamGetPriority(stream, priority));
}

CTOresult ctodrvStreamGetId(CTOstream stream, unsigned long long *id) {
    return CTO_AS_DRIVER(ctoStreamGetId(stream, id));
}

CTOresult ctodrvStreamWaitEvent(CTOstream stream, CTOevent event, unsigned int flags) {
    return CTO_AS_DRIVER(ctoStreamWaitEvent(stream, event, flags));
}

CTOresult ctodrvLaunchHostFunc(CTOstream stream, CTOhostFn function, void *userData) {
    return CTO_AS_DRIVER(ctoLaunchHostFunc(stream, function, userData));
}

CTOresult ctodrvEventCreate(CTOevent *event, unsigned int flags) {
    return CTO_AS_DRIVER(ctoEventCreateWithFlags(event, flags));
}

CTOresult ctodrvEventDestroy(CTOevent event) { return CTO_AS_DRIVER(ctoEventDestroy(event)); }

CTOresult ctodrvEventRecord(CTOevent event, CTOstream stream) {
    return CTO_AS_DRIVER(ctoEventRecord(event, stream));
}

CTOresult ctodrvEventQuery(CTOevent event) { return CTO_AS_DRIVER(ctoEventQuery(event)); }

CTOresult ctodrvEventSynchronize(CTOevent event) {
    return CTO_AS_DRIVER(ctoEventSynchronize(event));
}

CTOresult ctodrvEventElapsedTime(float *ms, CTOevent start, CTOevent end) {
    return CTO_AS_DRIVER(ctoEventElapsedTime(ms, start, end));
}

/* A stream serves every context of its device, so it is the current one's or a primary one's. */
CTOresult ctodrvStreamGetCtx(CTOstream stream, CTOcontext *context) {
    const CTOresult status = CTO_AS_DRIVER(cto_stream_resolve(&stream));
    CTO_ON_DEVICE(cto_stream_device(stream));
    return status == CTODRV_SUCCESS ? ctodrvCtxGetCurrent(context) : status;
}

struct callback {
    CTOstreamCallback function;
    void *user_data;
};

static void call_back(ctoStream_t stream, ctoError_t status, void *data) {
    const struct callback callback = *(struct callback *)data;
    free(data);
    callback.function(stream, CTO_AS_DRIVER(status), callback.user_data);
}

CTOresult ctodrvStreamAddCallback(CTOstream stream, CTOstreamCallback callback, void *userData,
                                  unsigned int flags) {
    if (!callback)
        return CTODRV_ERROR_INVALID_VALUE;
    struct callback *kept = malloc(sizeof *kept);
    if (!kept)
        return CTODRV_ERROR_OUT_OF_MEMORY;
    *kept = (struct callback){callback, userData};
    const CTOresult status = CTO_AS_DRIVER(ctoStreamAddCallback(stream, call_back, kept, flags));
    if (status != CTODRV_SUCCESS)
        free(kept);
    return status;
}
