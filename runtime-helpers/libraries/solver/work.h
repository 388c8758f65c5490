/* LAPACK's working arrays. LAPACKE would provide them, but it trusts lengths that come as floats
 * and may have been rounded down, and it refuses a whole matrix for one NaN.
 *
 *     struct cto_solver_work work = CTO_SOLVER_QUERY;
 *     return CTO_WITH_WORK(call, &work, CTO_LAPACK(call, geqrf_work, ..., CTO_ELEMENTS(work))); */
#ifndef CUTOVER_LIBRARIES_SOLVER_WORK_H
#define CUTOVER_LIBRARIES_SOLVER_WORK_H

#include "libraries/solver/call.h"

/* While the counts are -1, a routine only writes the length that it wants into each array. */
struct cto_solver_work {
    void *elements, *reals;
    int *integers;
    int element_count, real_count, integer_count;
};

#define CTO_SOLVER_QUERY {(double[2]){0}, (double[1]){0}, (int[1]){0}, -1, -1, -1}
#define CTO_ELEMENTS(work) (work).elements, (work).element_count

/* Replaces the lengths by arrays, which last until the next flush. */
void cto_solver_provide(struct cto_solver_call *call, struct cto_solver_work *work);

#define CTO_WITH_WORK(call, work, routine) \
    ((void)(routine), cto_solver_provide(call, work), (routine))

/* Refuses a length that would overflow in LAPACK's own reckoning. */
void cto_solver_require_work(struct cto_solver_call *call, double length);

#endif
