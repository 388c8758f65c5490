// The paths of the OpenCL back end.
#ifndef CUTOVER_BLASLT_OPENCL_PATHS_H
#define CUTOVER_BLASLT_OPENCL_PATHS_H

#include "blaslt/path.h"

extern const struct cto_matmul_path cto_clblast_path;
extern const struct cto_matmul_path cto_portable_path, cto_tiny_path;

#endif
