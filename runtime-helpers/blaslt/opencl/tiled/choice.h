// Chooses how a tiled path computes a matmul, by the times that a tuning table predicts.
#ifndef CUTOVER_BLASLT_TILED_CHOICE_H
#define CUTOVER_BLASLT_TILED_CHOICE_H

#include "blaslt/opencl/tiled/tuning.h"

// Of sizes and of the number of tiles: kernels count in 32 bits, and may step past the end.
enum { CTO_MAX_EXTENT = 1 << 30 };

bool cto_tile_fits(const struct cto_tiled_path *path, const struct cto_device *device,
                   const struct cto_matmul *matmul, int tile);

bool cto_may_split(const struct cto_tiled_path *path, const struct cto_matmul *matmul);

// False if no tile fits. `is_reluctant` tells whether a later path should be faster.
bool cto_choose(const struct cto_tuning *tuning, const struct cto_tiled_path *path,
                const struct cto_device *device, const struct cto_matmul *matmul,
                struct cto_tiled_choice *choice, bool *is_reluctant);

// The same by the table in use, and without a search if this thread has lately asked the like.
bool cto_choose_or_recall(const struct cto_tiled_path *path, const struct cto_device *device,
                          const struct cto_matmul *matmul, struct cto_tiled_choice *choice,
                          bool *is_reluctant);

#endif
