// Chooses the path for a snapshot.
#ifndef CUTOVER_BLASLT_PLAN_H
#define CUTOVER_BLASLT_PLAN_H

#include "blaslt/path.h"

enum { CTO_MAX_PATHS = 16 };

// NULL if no path has that id.
const struct cto_matmul_path *cto_path_with_id(int id);

// Asks one path. Returns NULL with `plan` filled, or why the path cannot serve.
const char *cto_plan_with(const struct cto_matmul_path *path, const struct cto_device *device,
                          const struct cto_matmul *matmul, struct cto_matmul_plan *plan);

// Takes the first that serves of: the paths that CUTOVER_GEMM names, `preferred` (which may be
// NULL), the paths that are not reluctant, and the rest. Passing over a request is logged.
ctoblasStatus_t cto_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                         const struct cto_matmul_path *preferred, struct cto_matmul_plan *plan);

// Replaces a plan by the best that needs less scratch memory. False if there is none.
bool cto_plan_leaner(const struct cto_device *device, const struct cto_matmul *matmul,
                     struct cto_matmul_plan *plan);

#endif
