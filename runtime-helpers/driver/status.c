/* Turns the runtime's statuses into the driver's, and those into names and descriptions. The names
 * are CUDA's, so that a program's output stays the same after migration. */
#include "driver/status.h"

#define ERROR(name) {CTODRV_ERROR_##name, "CUDA_ERROR_" #name}

static const struct {
    CTOresult status;
    const char *name;
} names[] = {
    {CTODRV_SUCCESS, "CUDA_SUCCESS"},
    ERROR(INVALID_VALUE),
    ERROR(OUT_OF_MEMORY),
    ERROR(NOT_INITIALIZED),
    ERROR(DEINITIALIZED),
    ERROR(PROFILER_DISABLED),
    ERROR(PROFILER_NOT_INITIALIZED),
    ERROR(PROFILER_ALREADY_STARTED),
    ERROR(PROFILER_ALREADY_STOPPED),
    ERROR(STUB_LIBRARY),
    ERROR(DEVICE_UNAVAILABLE),
    ERROR(NO_DEVICE),
    ERROR(INVALID_DEVICE),
    ERROR(INVALID_IMAGE),
    ERROR(INVALID_CONTEXT),
    ERROR(CONTEXT_ALREADY_CURRENT),
    ERROR(MAP_FAILED),
    ERROR(UNMAP_FAILED),
    ERROR(ARRAY_IS_MAPPED),
    ERROR(ALREADY_MAPPED),
    ERROR(NO_BINARY_FOR_GPU),
    ERROR(ALREADY_ACQUIRED),
    ERROR(NOT_MAPPED),
    ERROR(NOT_MAPPED_AS_ARRAY),
    ERROR(NOT_MAPPED_AS_POINTER),
    ERROR(ECC_UNCORRECTABLE),
    ERROR(UNSUPPORTED_LIMIT),
    ERROR(CONTEXT_ALREADY_IN_USE),
    ERROR(PEER_ACCESS_UNSUPPORTED),
    ERROR(INVALID_PTX),
    ERROR(INVALID_GRAPHICS_CONTEXT),
    ERROR(NVLINK_UNCORRECTABLE),
    ERROR(JIT_COMPILER_NOT_FOUND),
    ERROR(UNSUPPORTED_PTX_VERSION),
    ERROR(JIT_COMPILATION_DISABLED),
    ERROR(INVALID_SOURCE),
    ERROR(FILE_NOT_FOUND),
    ERROR(SHARED_OBJECT_SYMBOL_NOT_FOUND),
    ERROR(SHARED_OBJECT_INIT_FAILED),
    ERROR(OPERATING_SYSTEM),
    ERROR(INVALID_HANDLE),
    ERROR(ILLEGAL_STATE),
    ERROR(NOT_FOUND),
    ERROR(NOT_READY),
    ERROR(ILLEGAL_ADDRESS),
    ERROR(LAUNCH_OUT_OF_RESOURCES),
    ERROR(LAUNCH_TIMEOUT),
    ERROR(LAUNCH_INCOMPATIBLE_TEXTURING),
    ERROR(PEER_ACCESS_ALREADY_ENABLED),
    ERROR(PEER_ACCESS_NOT_ENABLED),
    ERROR(PRIMARY_CONTEXT_ACTIVE),
    ERROR(CONTEXT_IS_DESTROYED),
    ERROR(ASSERT),
    ERROR(TOO_MANY_PEERS),
    ERROR(HOST_MEMORY_ALREADY_REGISTERED),
    ERROR(HOST_MEMORY_NOT_REGISTERED),
    ERROR(HARDWARE_STACK_ERROR),
    ERROR(ILLEGAL_INSTRUCTION),
    ERROR(MISALIGNED_ADDRESS),
    ERROR(INVALID_ADDRESS_SPACE),
    ERROR(INVALID_PC),
    ERROR(LAUNCH_FAILED),
    ERROR(COOPERATIVE_LAUNCH_TOO_LARGE),
    ERROR(NOT_PERMITTED),
    ERROR(NOT_SUPPORTED),
    ERROR(SYSTEM_NOT_READY),
    ERROR(SYSTEM_DRIVER_MISMATCH),
    ERROR(COMPAT_NOT_SUPPORTED_ON_DEVICE),
    ERROR(STREAM_CAPTURE_UNSUPPORTED),
    ERROR(STREAM_CAPTURE_INVALIDATED),
    ERROR(STREAM_CAPTURE_MERGE),
    ERROR(STREAM_CAPTURE_UNMATCHED),
    ERROR(STREAM_CAPTURE_UNJOINED),
    ERROR(STREAM_CAPTURE_ISOLATION),
    ERROR(STREAM_CAPTURE_IMPLICIT),
    ERROR(CAPTURED_EVENT),
    ERROR(STREAM_CAPTURE_WRONG_THREAD),
    ERROR(TIMEOUT),
    ERROR(GRAPH_EXEC_UPDATE_FAILURE),
    ERROR(EXTERNAL_DEVICE),
    ERROR(INVALID_CLUSTER_SIZE),
    ERROR(UNKNOWN),
};

static _Thread_local ctoError_t last_error_before_call;

static const char *name_of(CTOresult status) {
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (names[i].status == status)
            return names[i].name;
    return NULL;
}

void cto_driver_begin_call(void) { last_error_before_call = ctoPeekAtLastError(); }

/* The statuses that only the runtime has, such as that for a bad pitch, are about arguments. */
CTOresult cto_driver_end_call(ctoError_t status) {
    cto_error_restore(last_error_before_call);
    return name_of((CTOresult)status) ? (CTOresult)status : CTODRV_ERROR_INVALID_VALUE;
}

static CTOresult give_text(const char **target, const char *text) {
    if (target)
        *target = text;
    return target && text ? CTODRV_SUCCESS : CTODRV_ERROR_INVALID_VALUE;
}

CTOresult ctodrvGetErrorName(CTOresult error, const char **name) {
    return give_text(name, name_of(error));
}

CTOresult ctodrvGetErrorString(CTOresult error, const char **text) {
    switch (error) {
    case CTODRV_ERROR_INVALID_CONTEXT: return give_text(text, "invalid device context");
    case CTODRV_ERROR_CONTEXT_ALREADY_CURRENT: return give_text(text, "context already current");
    case CTODRV_ERROR_NVLINK_UNCORRECTABLE: return give_text(text, "uncorrectable NVLink error");
    default: return give_text(text, name_of(error) ? ctoGetErrorString((ctoError_t)error) : NULL);
    }
}
