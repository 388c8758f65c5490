/* One call of a BLAS routine, from its checks to its last queued step.
 *
 * A call keeps its first failure, and every later step then does nothing. So a routine reads as a
 * list: describe the operands, which checks them, and then compute. A refused call writes nothing.
 */
#ifndef CUTOVER_BLAS_CALL_H
#define CUTOVER_BLAS_CALL_H

#include "blas/common/problem.h"
#include "core/device.h"
#include "core/log.h"

#include <cutover/blas.h>

struct ctoblasContext {
    ctoStream_t stream;
    ctoblasPointerMode_t pointer_mode;
    ctoblasMath_t math_mode;
    ctoblasAtomicsMode_t atomics_mode;
    ctoblasEmulationStrategy_t emulation_strategy;
    int sm_count_target;
    struct cto_mailbox *mailbox;
};

enum { CTO_CALL_MAX_SCRATCH = 4 };

struct cto_call {
    const char *function;
    ctoblasStatus_t status;
    struct ctoblasContext settings; /* a copy of the handle's */
    const struct cto_device *device;

    ctoDataType type; /* that it computes in, and that operands have unless they say otherwise */
    int arithmetic;   /* the CTO_ARITHMETIC_ macro for that type */
    int64_t batch_count;
    bool takes_pointer_arrays; /* each operand is an array of pointers, one for each batch */
    bool has_unusable_operand; /* among those described so far */

    void *scratch[CTO_CALL_MAX_SCRATCH];
    int scratch_count;
};

struct cto_call cto_call_begin(const char *function, ctoblasHandle_t handle, ctoDataType type);
ctoblasStatus_t cto_call_end(struct cto_call *call);

static inline bool cto_call_is_good(const struct cto_call *call) {
    return call->status == CTOBLAS_STATUS_SUCCESS;
}

/* Each of these fails the call, and logs why, unless the condition holds. */
#define CTO_REQUIRE(call, condition, ...) \
    ((condition) ? (void)0 : cto_call_fail(call, CTOBLAS_STATUS_INVALID_VALUE, __VA_ARGS__))
#define CTO_SUPPORT(call, condition, ...) \
    ((condition) ? (void)0 : cto_call_fail(call, CTOBLAS_STATUS_NOT_SUPPORTED, __VA_ARGS__))

void cto_call_fail(struct cto_call *call, ctoblasStatus_t status, const char *format, ...)
    CTO_PRINTF(3);

/* Takes the result of a step of the runtime. */
void cto_call_note(struct cto_call *call, ctoError_t error);

/* Makes the call compute in `type`. The 16-bit types compute in float. */
void cto_call_compute_in(struct cto_call *call, ctoDataType type);

/* Makes the call a batch of strided operands, or one of arrays of pointers. */
void cto_call_batch(struct cto_call *call, int64_t count);
void cto_call_batch_of_pointers(struct cto_call *call, int64_t count);

/* Device memory that lasts until the call's work has run. NULL if the call has failed. */
void *cto_call_scratch(struct cto_call *call, size_t size);

/* Copies between a local variable and a scalar of the program, wherever the pointer mode puts that.
 * Reading one from the device waits for the stream. */
void cto_call_move_scalar(struct cto_call *call, void *target, const void *source, size_t size);

/* Whether the host would crash on reading through the pointer. */
bool cto_is_device_pointer(const void *pointer);

#endif
