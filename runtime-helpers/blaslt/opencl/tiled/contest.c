// Both multiply the same square matrices of zeros, on a stream that waits for none of the
// program's.
#include "blaslt/opencl/tiled/contest.h"

#include "blaslt/layout.h"
#include "blaslt/opencl/paths.h"
#include "blaslt/opencl/tiled/tune.h"
#include "blaslt/plan.h"
#include "core/cache.h"
#include "core/context.h"
#include "core/copy.h"
#include "core/log.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

// CLBlast must be this much faster, since it needs a second pass for any epilogue.
static const float MARGIN = 1.1f;

struct contest {
    pthread_once_t once;
    bool clblast_wins;
};

CTO_PER_DEVICE(struct contest, contest, {.once = PTHREAD_ONCE_INIT})

// About four tiles of 128 by 128 for each compute unit.
static int side_for(const struct cto_device *device) {
    return 256 * (int)ceil(sqrt(device->compute_units));
}

// Infinite if it cannot run.
static float time_path(const struct cto_device *device, const struct cto_matmul_path *path,
                       const struct cto_matmul *matmul) {
    struct cto_matmul_plan plan = {.path = path};
    float microseconds;
    const char *refusal =
        cto_as_tiled_path(path)
            ? cto_tiled_plan_with(device, matmul, (struct cto_tiled_choice){.splits = 1}, &plan)
            : cto_plan_with(path, device, matmul, &plan);
    if (refusal || plan.scratch_size ||
        cto_time_plan(device, matmul, &plan, NULL, CTO_SETUP_STREAM, &microseconds) != ctoSuccess)
        return INFINITY;
    return microseconds;
}

// False if there was no outcome.
static bool measure(const struct cto_device *device, bool *clblast_wins) {
    const int side = side_for(device);
    const size_t size = sizeof(float) * side * side;
    char *memory;
    if (cto_scratch_acquire(CTO_SETUP_STREAM, 2 * size, (void **)&memory) != ctoSuccess)
        return false;
    struct cto_matmul matmul = {.m = side, .n = side, .k = side, .batch_count = 1};
    matmul.a = matmul.b = cto_matrix_make(memory, CTO_R_32F, side, CTOBLAS_OP_N);
    matmul.epilogue.c = matmul.epilogue.d =
        cto_matrix_make(memory + size, CTO_R_32F, side, CTOBLAS_OP_N);
    matmul.epilogue.alpha = cto_factor_one(matmul.arithmetic);
    const bool is_filled = cto_fill(CTO_SETUP_STREAM, memory, 0, 2 * size) == ctoSuccess;
    const float ours = is_filled ? time_path(device, &cto_simt_path.path, &matmul) : INFINITY;
    const float theirs = is_filled ? time_path(device, &cto_clblast_path, &matmul) : INFINITY;
    cto_scratch_release(CTO_SETUP_STREAM, memory);
    cto_log("an SGEMM of side %d takes %.0f us with simt, and %.0f with CLBlast", side, ours,
            theirs);
    *clblast_wins = MARGIN * theirs < ours;
    return isfinite(ours) || isfinite(theirs);
}

static void hold_contest(void) {
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return;
    char key[sizeof device->name + sizeof device->driver + 32];
    snprintf(key, sizeof key, "CLBlast or simt 1\n%s\n%s", device->name, device->driver);
    size_t size;
    char *earlier = cto_cache_load(key, &size);
    if (earlier)
        contest()->clblast_wins = *earlier == 'C';
    else if (measure(device, &contest()->clblast_wins))
        cto_cache_store(key, contest()->clblast_wins ? "C" : "s", 1);
    free(earlier);
}

bool cto_clblast_wins(const struct cto_device *device, const struct cto_matmul *matmul) {
    struct cto_matmul_plan plan;
    if (cto_plan_with(&cto_clblast_path, device, matmul, &plan) || plan.is_reluctant)
        return false;
    pthread_once(&contest()->once, hold_contest);
    return contest()->clblast_wins;
}
