/* The CLBlast path for vectors and for matrix-vector calls. */
#ifndef CUTOVER_BLAS_OPENCL_CLBLAST_H
#define CUTOVER_BLAS_OPENCL_CLBLAST_H

#include "blas/backend.h"

/* Queues the problem on CLBlast and sets `status`, if CLBlast has that routine, is right for these
 * arguments and is the better choice. Otherwise returns false, having done nothing. */
bool cto_blas_try_clblast(const struct cto_device *device, const cto_blas_problem *problem,
                          int arithmetic, ctoStream_t stream, ctoError_t *status);

#endif
