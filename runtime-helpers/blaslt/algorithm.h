// A cuBLASLt algorithm: the id of a path, and a configuration.
#ifndef CUTOVER_BLASLT_ALGORITHM_H
#define CUTOVER_BLASLT_ALGORITHM_H

#include "blaslt/path.h"

// `matmul` gives the types.
ctoblasLtMatmulAlgo_t cto_algorithm_make(int id, const struct cto_matmul *matmul);

// NULL where the id is none of ours, which leaves the choice to the planner.
const struct cto_matmul_path *cto_algorithm_path(const ctoblasLtMatmulAlgo_t *algo);

ctoblasLtNumericalImplFlags_t cto_algorithm_flags(const ctoblasLtMatmulAlgo_t *algo);

#endif
