/* Turns the answers to a query of work.h into arrays. */
#include "libraries/solver/work.h"

#include "core/log.h"

#include <float.h>
#include <limits.h>
#include <math.h>

static void *take_at_least(struct cto_solver_call *call, double wanted, size_t size, int *count) {
    *count = (int)fmin(fmax(wanted, 0) * (1 + FLT_EPSILON) + 1, INT_MAX);
    return cto_solver_take_bytes(call, NULL, (size_t)*count * size, 0);
}

void cto_solver_provide(struct cto_solver_call *call, struct cto_solver_work *work) {
    work->elements = take_at_least(call, cto_solver_real_at(call->type, work->elements, 0),
                                   call->size, &work->element_count);
    work->reals = take_at_least(call, cto_solver_real_at(call->type, work->reals, 0),
                                call->real_size, &work->real_count);
    work->integers = take_at_least(call, *work->integers, sizeof(int), &work->integer_count);
}

void cto_solver_require_work(struct cto_solver_call *call, double length) {
    if (length <= INT_MAX || call->status)
        return;
    cto_report("cuSOLVER: these vectors need %.0f numbers of workspace, more than LAPACK takes",
               length);
    call->status = CTOSOLVER_STATUS_NOT_SUPPORTED;
}
