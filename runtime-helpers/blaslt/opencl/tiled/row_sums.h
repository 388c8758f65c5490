// A faster cto_backend_sum_rows for large matrices of floats on GPUs.
#ifndef CUTOVER_BLASLT_TILED_ROW_SUMS_H
#define CUTOVER_BLASLT_TILED_ROW_SUMS_H

#include "blaslt/path.h"

bool cto_row_sums_serve(const struct cto_device *device, const struct cto_matmul *pass);

ctoError_t cto_row_sums_launch(const struct cto_device *device, const struct cto_matmul *pass,
                               ctoStream_t stream);

#endif
