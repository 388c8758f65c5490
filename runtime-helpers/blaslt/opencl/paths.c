// The order in which the planner asks the OpenCL paths.
#include "blaslt/opencl/paths.h"

#include "blaslt/opencl/tiled/tiled.h"

const struct cto_matmul_path *const cto_matmul_paths[] = {
    &cto_tiny_path,           &cto_wgmma_path.path, &cto_mma_path.path,    &cto_bf16x6_path.path,
    &cto_complex_bf16x6_path, &cto_dmma_path.path,  &cto_matrix_path.path, &cto_simt_path.path,
    &cto_vector_path.path,    &cto_clblast_path,    &cto_portable_path,    NULL,
};
