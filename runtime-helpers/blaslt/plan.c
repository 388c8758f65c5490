// The planner. It knows no path by name: each says for itself whether it can serve a snapshot, and
// whether it should. The same snapshot always gets the same plan.
#include "blaslt/plan.h"

#include "blaslt/logger.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

static const char *forced_name; // NULL for none

static void read_forced_name(void) {
    const char *name = getenv("CUTOVER_GEMM");
    if (!name || !*name || strcmp(name, "auto") == 0)
        return;
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++)
        if (strcmp((*path)->name, name) == 0)
            forced_name = (*path)->name;
    if (!forced_name)
        cto_report("CUTOVER_GEMM=%s names no matmul path of this runtime, so it is ignored", name);
}

const struct cto_matmul_path *cto_path_with_id(int id) {
    const struct cto_matmul_path *const *path = cto_matmul_paths;
    while (*path && (*path)->id != id)
        path++;
    return *path;
}

const char *cto_plan_with(const struct cto_matmul_path *path, const struct cto_device *device,
                          const struct cto_matmul *matmul, struct cto_matmul_plan *plan) {
    *plan = (struct cto_matmul_plan){.path = path};
    if (CTO_ARITHMETIC_IS_DOUBLE(matmul->arithmetic) && !device->has_fp64)
        return "the device has no fp64";
    return path->plan ? path->plan(device, matmul, plan) : NULL;
}

// Plans with the best of the paths called `name`, or of all if that is NULL, that need less scratch
// memory than the limit. Returns as cto_plan_with does.
static const char *plan_with_best(const char *name, size_t scratch_limit,
                                  const struct cto_device *device, const struct cto_matmul *matmul,
                                  struct cto_matmul_plan *plan) {
    const char *refusal = "there is no path";
    plan->path = NULL;
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++) {
        if (name && strcmp((*path)->name, name) != 0)
            continue;
        struct cto_matmul_plan offer;
        const char *reason = cto_plan_with(*path, device, matmul, &offer);
        if (reason || offer.scratch_size >= scratch_limit) {
            refusal = reason ? reason : "there is too little memory";
        } else if (!offer.is_reluctant) {
            *plan = offer;
            break;
        } else if (!plan->path) {
            *plan = offer;
        }
    }
    return plan->path ? NULL : refusal;
}

ctoblasStatus_t cto_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                         const struct cto_matmul_path *preferred, struct cto_matmul_plan *plan) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_forced_name);

    const char *refusal;
    if (forced_name) {
        if (!(refusal = plan_with_best(forced_name, SIZE_MAX, device, matmul, plan)))
            return CTOBLAS_STATUS_SUCCESS;
        cto_blaslt_log(CTO_BLASLT_HINT, "falling back from CUTOVER_GEMM=%s: %s", forced_name,
                       refusal);
    }
    if (preferred) {
        if (!(refusal = cto_plan_with(preferred, device, matmul, plan)))
            return CTOBLAS_STATUS_SUCCESS;
        cto_blaslt_log(CTO_BLASLT_HINT, "falling back from algorithm %d (%s): %s", preferred->id,
                       preferred->name, refusal);
    }
    if ((refusal = plan_with_best(NULL, SIZE_MAX, device, matmul, plan)))
        return CTO_BLAS_UNSUPPORTED("no path can serve this matmul: %s", refusal);
    return CTOBLAS_STATUS_SUCCESS;
}

bool cto_plan_leaner(const struct cto_device *device, const struct cto_matmul *matmul,
                     struct cto_matmul_plan *plan) {
    cto_blaslt_log(CTO_BLASLT_HINT, "falling back from %s: no memory for %zu bytes of scratch",
                   plan->path->name, plan->scratch_size);
    return !plan_with_best(NULL, plan->scratch_size, device, matmul, plan);
}
