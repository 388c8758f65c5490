/* Launches xorwow.cl, with a build for each distribution. */
#include "rand/xorwow.h"

#include "core/error.h"
#include "core/opencl/program.h"

#include <cutover/rand_kernel.h>
#include <stdint.h>

enum { GROUP_LANES = 32, SHARES = 8 };

static ctoError_t launch(const struct cto_xorwow_draws *draws, ctoStream_t stream) {
    const struct cto_distribution *distribution = &draws->distribution;
    char options[160];
    snprintf(options, sizeof options,
             "-DSHAPE=%d -DIS_DOUBLE=%d -DLANES=%d -DLANE_WORDS=%zu -DGROUP_LANES=%d -DSHARES=%d",
             distribution->shape, distribution->number_size == sizeof(double), CTO_XORWOW_LANES,
             sizeof(ctorandState) / sizeof(uint32_t), GROUP_LANES, SHARES);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get("rand/opencl/xorwow.cl", options, "draw_xorwow", &kernel));

    const uint64_t count = draws->count;
    const struct cto_argument arguments[] = {
        CTO_POINTER(draws->lanes), CTO_VALUE(draws->first_lane),  CTO_POINTER(draws->output),
        CTO_VALUE(count),          CTO_VALUE(distribution->mean), CTO_VALUE(distribution->stddev)};
    const struct cto_grid grid = {{CTO_XORWOW_LANES / GROUP_LANES}, {GROUP_LANES, SHARES}};
    return cto_kernel_launch(kernel, stream, &grid, arguments,
                             sizeof arguments / sizeof *arguments);
}

cto_xorwow_launcher *cto_xorwow_launcher_for(const struct cto_device *device) {
    const bool has_room = device->max_group_size >= (size_t)GROUP_LANES * SHARES;
    return !device->is_cpu && device->has_fp64 && has_room ? launch : NULL;
}
