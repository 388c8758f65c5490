/* Tells which calls a BLAS library can be trusted with. Those have no empty size, no batch, no
 * negative or zero increment, no scalar on the device and no mixed types. A zero alpha is left out
 * too, since libraries differ in whether they then read the operand. */
#include "blas/routine.h"
#include "blas/backend.h"
#include "blas/compute.h"
#include "blaslt/layout.h"
#include "graphs/capture.h"

/* Both libraries take sizes as int. */
static bool is_count(int64_t size) { return size > 0 && size <= INT32_MAX; }

static bool is_regular(const struct cto_call *call, const struct cto_data *data) {
    return !data->name || (data->type == call->type && is_count(data->step));
}

bool cto_routine_is_taken(const struct cto_call *call, const struct cto_routine *routine) {
    bool is_narrow = call->type != cto_sum_type(call->arithmetic);
    return routine->name != CTO_NOT_STANDARD && cto_call_is_good(call) && !is_narrow &&
           !call->has_unusable_operand && call->batch_count == 1 && !call->takes_pointer_arrays &&
           is_count(routine->m) && is_count(routine->n) && is_count(routine->k + 1) &&
           is_count(routine->below + 1) && is_regular(call, &routine->a) &&
           is_regular(call, &routine->b) && is_regular(call, &routine->c) &&
           !routine->alpha.address && !routine->beta.address &&
           !cto_blas_is_zero(call, routine->alpha) &&
           cto_backend_takes_routine(call->device, routine, call->arithmetic);
}

/* A call as a graph keeps it. */
struct step {
    struct cto_routine routine;
    int arithmetic;
};

static ctoError_t run_step(const void *arguments, ctoStream_t stream) {
    const struct step *step = arguments;
    return cto_backend_run_routine(&step->routine, step->arithmetic, stream);
}

bool cto_routine_hand_over(struct cto_call *call, const struct cto_routine *routine) {
    if (!cto_routine_is_taken(call, routine))
        return false;
    struct step step = {*routine, call->arithmetic};
    cto_call_note(call, cto_run_or_capture(call->settings.stream, run_step, &step, sizeof step));
    return true;
}
