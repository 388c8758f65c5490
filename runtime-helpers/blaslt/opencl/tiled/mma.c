// The `mma` path: mma.cl, for the tensor cores of NVIDIA's GPUs from Ampere on.
#include "blaslt/opencl/tiled/tiled.h"

enum { STAGES = 3, WARP_SIZE = 32 };

static const struct cto_tile tiles[] = {
    {.name = "128x128", .rows = 128, .columns = 128, .part_rows = 64, .part_columns = 64},
    {.name = "256x128", .rows = 256, .columns = 128, .part_rows = 64, .part_columns = 64},
    {.name = "128x64", .rows = 128, .columns = 64, .part_rows = 64, .part_columns = 32},
    {.name = "64x64", .rows = 64, .columns = 64, .part_rows = 32, .part_columns = 32},
};

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    (void)matmul;
    return (size_t)STAGES * (tile->rows + tile->columns) * BLOCK_BYTES <=
           device->static_local_memory;
}

static ctoError_t multiply(const struct cto_tiled_call *call) {
    const struct cto_tile *tile = call->tile;
    struct cto_options options;
    cto_tiled_options(&options, call, 8);
    cto_options_define(&options, "WARP_ROWS", tile->part_rows);
    cto_options_define(&options, "WARP_COLUMNS", tile->part_columns);
    cto_options_define(&options, "STAGES", STAGES);
    return cto_launch_tiles(call, CTO_TILED_FILE("mma.cl"), "multiply_mma", &options,
                            cto_count_parts(tile) * WARP_SIZE);
}

const struct cto_tiled_path cto_mma_path = {
    .path = {.name = "mma",
             .id = 2,
             .uses_tensor_cores = true,
             .plan = cto_tiled_plan,
             .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .splits_k = true,
    .refuse = cto_tensor_cores_refuse,
    .tile_fits = tile_fits,
    .reads_in_place = cto_tensor_cores_read_in_place,
    .multiply = multiply,
};
