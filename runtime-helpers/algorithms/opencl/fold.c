/* Runs a fold as two launches of fold.cl: the chunks' totals, then their total or the scan. */
#include "algorithms/fold.h"

#include "core/error.h"
#include "core/opencl/program.h"

#include <stdint.h>
#include <stdio.h>

enum { GROUP_SIZE = 256, ITEMS = 8, LEAST_CHUNK = ITEMS * GROUP_SIZE };

static const char *type_options(ctoDataType type) {
    switch (type) {
#define OPTIONS(code, Host, Device, lowest, greatest) \
    case code: return "-DVALUE=" #Device " -DLOWEST=" #lowest " -DGREATEST=" #greatest;
        CTO_FOLD_TYPES(OPTIONS)
#undef OPTIONS
    default: return "";
    }
}

static ctoError_t launch(const struct cto_fold *fold, const char *name, size_t groups,
                         uint64_t chunk, ctoStream_t stream) {
    static const char *const operators[] = {
        [ctoFoldSum] = "SUM", [ctoFoldMin] = "MIN", [ctoFoldMax] = "MAX"};
    char options[160];
    snprintf(options, sizeof options, "%s -DFOLD_%s -DITEMS=%d", type_options(fold->type),
             operators[fold->combine], ITEMS);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("algorithms/opencl/fold.cl", options, name, &kernel));

    const uint64_t count = fold->count;
    const int32_t is_inclusive = fold->result == ctoFoldInclusiveScan;
    const struct cto_argument arguments[] = {CTO_POINTER(fold->input),  CTO_POINTER(fold->output),
                                             CTO_POINTER(fold->totals), CTO_VALUE(count),
                                             CTO_VALUE(chunk),          CTO_VALUE(is_inclusive)};
    const struct cto_grid grid = {{groups}, {GROUP_SIZE}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments);
}

ctoError_t cto_fold_run(const struct cto_fold *fold, ctoStream_t stream) {
    const uint64_t chunk = (fold->count / CTO_FOLD_CHUNKS / LEAST_CHUNK + 1) * LEAST_CHUNK;
    const size_t chunks = (fold->count + chunk - 1) / chunk;
    if (chunks != 0)
        CTO_TRY(launch(fold, "total_chunks", chunks, chunk, stream));
    if (fold->result == ctoFoldTotal)
        return launch(fold, "total_all", 1, chunk, stream);
    return launch(fold, "scan_chunks", chunks, chunk, stream);
}
