// The order in which the planner asks the OpenCL paths.
#include "blaslt/opencl/paths.h"

const struct cto_matmul_path *const cto_matmul_paths[] = {
    &cto_clblast_path,
    &cto_portable_path,
    NULL,
};
