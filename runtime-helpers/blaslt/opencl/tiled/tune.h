// Measures the matmul paths of the present device, for its tuning table.
#ifndef CUTOVER_BLASLT_TILED_TUNE_H
#define CUTOVER_BLASLT_TILED_TUNE_H

#include "blaslt/opencl/tiled/tuning.h"

#include <stdio.h>

// The least microseconds that a call took, once its kernels were built.
ctoError_t cto_time_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                         const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream,
                         float *best);

// Fills in the times of `timing`, whose path, tile and inputs are set. ctoErrorNotSupported means
// that the path does not serve those on this device.
ctoError_t cto_timing_measure(const struct cto_device *device, struct cto_timing *timing);

// Measures every tile of every path, and prints a line for each to `progress`. The caller frees
// tuning->timings, after a failure too.
ctoError_t cto_tune(const struct cto_device *device, FILE *progress, struct cto_tuning *tuning);

// Builds one of so many shares of the kernels that cto_tune runs, into the disk cache. Whatever
// fails is left for cto_tune.
void cto_tune_build(const struct cto_device *device, int share, int shares);

#endif
