/* The life of one BLAS call: its status, its copy of the handle, and its scratch memory. */
#include "blas/call.h"
#include "blas/logger.h"
#include "blaslt/layout.h"
#include "blaslt/status.h"
#include "core/copy.h"
#include "core/memory.h"
#include "core/scratch.h"

#include <stdarg.h>
#include <string.h>

struct cto_call cto_call_begin(const char *function, ctoblasHandle_t handle, ctoDataType type) {
    struct cto_call call = {.function = function, .batch_count = 1};
    cto_blas_log(function, "called");
    if (handle)
        call.settings = *handle;
    else
        cto_call_fail(&call, CTOBLAS_STATUS_NOT_INITIALIZED, "the handle is null");
    cto_call_note(&call, cto_device_get(&call.device));
    cto_call_compute_in(&call, type);
    return call;
}

ctoblasStatus_t cto_call_end(struct cto_call *call) {
    while (call->scratch_count > 0)
        cto_scratch_release(call->settings.stream, call->scratch[--call->scratch_count]);
    return call->status;
}

void cto_call_fail(struct cto_call *call, ctoblasStatus_t status, const char *format, ...) {
    if (!cto_call_is_good(call))
        return;
    call->status = status;
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    cto_log("%s: %s", call->function, reason);
    cto_blas_log(call->function, reason);
}

void cto_call_note(struct cto_call *call, ctoError_t error) {
    if (error != ctoSuccess)
        cto_call_fail(call, cto_blas_status(error), "%s", ctoGetErrorString(error));
}

void cto_call_compute_in(struct cto_call *call, ctoDataType type) {
    cto_format format = cto_format_of(type);
    bool is_double = format.type == CTO_F64;
    CTO_SUPPORT(call,
                format.size && (is_double || format.type == CTO_F32 || format.type == CTO_F16 ||
                                format.type == CTO_BF16),
                "it cannot compute in data type %d", type);
    if (is_double && cto_call_is_good(call) && !call->device->has_fp64) {
        cto_report("%s needs fp64, which %s lacks", call->function, call->device->name);
        call->status = CTOBLAS_STATUS_ARCH_MISMATCH;
    }
    call->type = type;
    if (format.is_complex)
        call->arithmetic = is_double ? CTO_ARITHMETIC_DOUBLE_COMPLEX : CTO_ARITHMETIC_COMPLEX;
    else
        call->arithmetic = is_double ? CTO_ARITHMETIC_DOUBLE : CTO_ARITHMETIC_FLOAT;
}

void cto_call_batch(struct cto_call *call, int64_t count) {
    CTO_REQUIRE(call, count >= 0, "the batch count is negative");
    call->batch_count = count;
}

void cto_call_batch_of_pointers(struct cto_call *call, int64_t count) {
    cto_call_batch(call, count);
    CTO_SUPPORT(call, call->device->memory_mode != CTO_MEMORY_BUFFER,
                "pointers stored in memory do not work on a device that has only buffers");
    call->takes_pointer_arrays = true;
}

void *cto_call_scratch(struct cto_call *call, size_t size) {
    void *memory = NULL;
    if (call->scratch_count == CTO_CALL_MAX_SCRATCH)
        cto_call_fail(call, CTOBLAS_STATUS_INTERNAL_ERROR, "it takes too many blocks of scratch");
    if (cto_call_is_good(call))
        cto_call_note(call, cto_scratch_acquire(call->settings.stream, size, &memory));
    if (memory)
        call->scratch[call->scratch_count++] = memory;
    return memory;
}

void cto_call_move_scalar(struct cto_call *call, void *target, const void *source, size_t size) {
    CTO_REQUIRE(call, target && source, "a scalar's pointer is null");
    if (!target || !source || !cto_call_is_good(call))
        return;
    if (cto_is_device_pointer(target) || cto_is_device_pointer(source) ||
        call->settings.pointer_mode == CTOBLAS_POINTER_MODE_DEVICE)
        cto_call_note(call, cto_copy(call->settings.stream, target, source, size));
    else
        memcpy(target, source, size);
}

bool cto_is_device_pointer(const void *pointer) {
    struct cto_allocation allocation;
    return cto_memory_find(pointer, &allocation) && allocation.kind == CTO_MEMORY_DEVICE;
}
