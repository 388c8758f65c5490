/* What a back end provides for BLAS, and what it may ask about a problem. */
#ifndef CUTOVER_BLAS_BACKEND_H
#define CUTOVER_BLAS_BACKEND_H

#include "blas/common/problem.h"
#include "core/device.h"

/* Queues a problem whose memory has been checked, and whose m, n and batch_count are at least 1.
 * `arithmetic` is one of the CTO_ARITHMETIC_ macros for floating point. */
ctoError_t cto_backend_run_blas(const struct cto_device *device, const cto_blas_problem *problem,
                                int arithmetic, ctoStream_t stream);

struct cto_routine;

/* Whether the back end's library should get a call that is regular, as routine.c defines it. */
bool cto_backend_takes_routine(const struct cto_device *device, const struct cto_routine *routine,
                               int arithmetic);
ctoError_t cto_backend_run_routine(const struct cto_routine *routine, int arithmetic,
                                   ctoStream_t stream);

/* The lanes of a team on this device. */
int cto_blas_lanes(const struct cto_device *device);

/* Sets how the problem is split between lanes. */
void cto_blas_split(const struct cto_device *device, cto_blas_problem *problem);

/* How many teams of `lanes` lanes a problem takes, once it is split. */
int64_t cto_blas_team_count(const cto_blas_problem *problem, int lanes);

/* Whether the problem may run with CTO_OWN_TYPES, and whether with CTO_PLAIN too. */
bool cto_blas_has_own_types(const cto_blas_problem *problem, int arithmetic);
bool cto_blas_is_plain(const cto_blas_problem *problem, int arithmetic);

#endif
