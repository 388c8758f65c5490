/* Each thread's last error, and the fault that a kernel can leave on the current device.
 *
 * Internal functions only return statuses. A public runtime function passes its result through
 * cto_error_record; the math libraries, like CUDA's, leave the last error alone. */
#ifndef CUTOVER_CORE_ERROR_H
#define CUTOVER_CORE_ERROR_H

#include "core/log.h"
#include <cutover/runtime_api.h>
#include <stdbool.h>

/* Returns from the enclosing function if `call` gives an error. */
#define CTO_TRY(call)                       \
    do {                                    \
        ctoError_t cto_try_status = (call); \
        if (cto_try_status != ctoSuccess)   \
            return cto_try_status;          \
    } while (0)

/* Keeps a failure for ctoGetLastError, and returns `status`. */
ctoError_t cto_error_record(ctoError_t status);

/* Puts back what ctoPeekAtLastError gave earlier. */
void cto_error_restore(ctoError_t status);

/* Records and gives ctoErrorInvalidValue unless the arguments of a public call are valid. */
static inline ctoError_t cto_error_require(bool is_valid) {
    if (is_valid)
        return ctoSuccess;
    cto_error_record(ctoErrorInvalidValue);
    return ctoErrorInvalidValue;
}

/* Logs why a call is refused, and returns `status`. */
ctoError_t cto_error_explain(ctoError_t status, const char *format, ...) CTO_PRINTF(2);

/* Names a word of pinned memory in which kernels store an error code, as a failed assert does.
 * It is read after each wait for the device, and `explain` is called when it is first seen set.
 * A reset zeroes it. The word must live as long as the process. */
void cto_error_watch(int *word, void (*explain)(void));

/* Has `follow` called after each wait for the device, on the thread that waited. */
void cto_error_follow_waits(void (*follow)(void));

/* Takes what a wait for the device returned, and gives the device's fault if there is one. A
 * failed wait is such a fault. It stays until ctoDeviceReset. */
ctoError_t cto_error_after_wait(ctoError_t status);

/* The fault found by an earlier wait, or ctoSuccess. */
ctoError_t cto_error_fault(void);
void cto_error_clear_fault(void);

#endif
