// What the `bf16x6` path shares with `wgmma`, whose kernel it runs.
#ifndef CUTOVER_BLASLT_TILED_WGMMA_H
#define CUTOVER_BLASLT_TILED_WGMMA_H

#include "blaslt/opencl/tiled/tiled.h"

// Why the kernel cannot run, or NULL. The second may take a build, for the self-test.
const char *cto_wgmma_refuse_device(const struct cto_device *device);
const char *cto_wgmma_refuse_driver(void);

// Appends HAS_THIRDS, and the options of thirds.h where that is set.
void cto_thirds_options(struct cto_options *options, const struct cto_tiled_call *call);

// The members of the path with these names.
bool cto_wgmma_sums_gradient(const struct cto_device *device, const struct cto_matmul *matmul);
size_t cto_wgmma_scratch_size(const struct cto_matmul *matmul, const struct cto_tile *tile);
ctoError_t cto_wgmma_multiply(const struct cto_tiled_call *call);
ctoError_t cto_wgmma_add_parts(const struct cto_tiled_call *call);

#endif
