/* Runs a fold as two launches of fold.cl: the chunks' totals, then their total or the scan. */
#include "algorithms/fold.h"

#include "core/device.h"
#include "core/error.h"
#include "core/opencl/program.h"

#include <stdint.h>
#include <stdio.h>

enum { GROUP_SIZE = 256, ITEMS = 8, LEAST_CHUNK = ITEMS * GROUP_SIZE, LONG_ON_CPU = 1 << 16 };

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
                         size_t group_size, uint64_t chunk, ctoStream_t stream) {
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
    const struct cto_grid grid = {{groups}, {group_size}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments);
}

ctoError_t cto_fold_run(const struct cto_fold *fold, ctoStream_t stream) {
    const uint64_t chunk = (fold->count / CTO_FOLD_CHUNKS / LEAST_CHUNK + 1) * LEAST_CHUNK;
    const size_t chunks = (fold->count + chunk - 1) / chunk;
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    const bool is_alone = device->is_cpu && fold->count >= LONG_ON_CPU;
    const size_t items = is_alone ? 1 : GROUP_SIZE;
    if (chunks != 0)
        CTO_TRY(launch(fold, is_alone ? "total_chunks_alone" : "total_chunks", chunks, items, chunk,
                       stream));
    if (fold->result == ctoFoldTotal)
        return launch(fold, "total_all", 1, GROUP_SIZE, chunk, stream);
    return launch(fold, is_alone ? "scan_chunks_alone" : "scan_chunks", chunks, items, chunk,
                  stream);
}
