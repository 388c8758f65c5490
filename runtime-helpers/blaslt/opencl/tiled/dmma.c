// The `dmma` path: dmma.cl, for fp64 and complex fp64 on the tensor cores from Hopper on.
#include "blaslt/opencl/tiled/tiled.h"

enum { WARP_SIZE = 32, FEW_WARP_SUMS = 32 * 32 };

#define TILE(m, n, k, warp_m, warp_n) \
    {#m "x" #n "x" #k "/" #warp_m "x" #warp_n, m, n, warp_m, warp_n, k, false}

static const struct cto_tile tiles[] = {
    TILE(128, 64, 16, 32, 32), TILE(64, 64, 16, 32, 32), TILE(64, 32, 16, 32, 16),
    TILE(64, 32, 8, 32, 16),   TILE(32, 32, 16, 16, 16),
};

static int count_doubles(const struct cto_matmul *matmul) {
    return 1 + matmul->a.format.is_complex;
}

// With three, four work-groups of the middle size fit on a multiprocessor.
static int count_stages(const struct cto_tile *tile) {
    return tile->rows == 64 && tile->columns == 64 ? 3 : 4;
}

static const char *refuse(const struct cto_device *device, const struct cto_matmul *matmul) {
    if (device->compute_major < 9)
        return "it needs NVIDIA's driver and compute capability 9.0";
    if (!CTO_ARITHMETIC_IS_DOUBLE(matmul->arithmetic))
        return "it is for fp64";
    if (matmul->a.format.order != CTO_ORDER_COLUMNS || matmul->b.format.order != CTO_ORDER_COLUMNS)
        return "it lacks the tiled orders";
    return NULL;
}

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    size_t line_bytes = sizeof(double) * count_doubles(matmul) * tile->depth;
    return line_bytes >= BLOCK_BYTES &&
           line_bytes * (tile->rows + tile->columns) * count_stages(tile) <=
               device->static_local_memory;
}

// Of two reals, or of the two parts of one element.
static bool has_vectors(const cto_matrix *matrix) {
    return !matrix->format.indirect && cto_is_aligned(matrix, 16) &&
           (!matrix->format.is_complex || matrix->format.size == 16);
}

static ctoError_t multiply(const struct cto_tiled_call *call) {
    const struct cto_matmul *matmul = &call->matmul;
    const struct cto_tile *tile = call->tile;
    const cto_steps *steps = &matmul->epilogue.steps;
    struct cto_options options;
    cto_tiled_options(&options, call, 0);
    cto_options_define(&options, "WARP_ROWS", tile->part_rows);
    cto_options_define(&options, "WARP_COLUMNS", tile->part_columns);
    cto_options_define(&options, "DEPTH", tile->depth);
    cto_options_define(&options, "STAGES", count_stages(tile));
    cto_options_define(&options, "A_VECTORS", has_vectors(&matmul->a));
    cto_options_define(&options, "B_VECTORS", has_vectors(&matmul->b));
    cto_options_define(&options, "SHORT_EPILOGUE",
                       cto_is_worth_specializing(matmul) && !steps->activation &&
                           !steps->post_op_count);
    // Sixteen warps then fit on a multiprocessor.
    if (tile->part_rows * tile->part_columns * count_doubles(matmul) <= FEW_WARP_SUMS)
        cto_options_append(&options, " -cl-nv-maxrregcount=128");
    return cto_launch_tiles(call, CTO_TILED_FILE("dmma.cl"), "multiply_dmma", &options,
                            cto_count_parts(tile) * WARP_SIZE);
}

const struct cto_tiled_path cto_dmma_path = {
    .path = {.name = "dmma",
             .id = 8,
             .uses_tensor_cores = true,
             .plan = cto_tiled_plan,
             .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .splits_k = true,
    .skips_triangles = true,
    .refuse = refuse,
    .tile_fits = tile_fits,
    .multiply = multiply,
};
