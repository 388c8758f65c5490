// Keeps the CUDA files that a CMake build generates. Each is migrated as it was generated, into the
// folder `configured` of the out-root. The migrated build compiles that copy, and fails once its
// generator gives another text.
#ifndef CUTOVER_OUTPUT_GENERATED_CUDA_H
#define CUTOVER_OUTPUT_GENERATED_CUDA_H

#include "output/harvest.h"

// Gives the step the kept copy of `path` for its source, and notes it in the build. Where a copy
// would not be right, that is reported, and the step is left as it is. False if it cannot be kept.
bool generated_cuda_keep(const Harvest *harvest, const char *path, Step *step, GError **error);

#endif
