// The `simt` path: simt.cl, for fp32 arithmetic on the ordinary units of any GPU.
#include "blaslt/opencl/tiled/tiled.h"

enum { PADDING = 4 }; // as in the kernel

#define TILE(m, n, k, thread_m, thread_n) \
    {#m "x" #n "x" #k "/" #thread_m "x" #thread_n, m, n, thread_m, thread_n, k, false}

static const struct cto_tile tiles[] = {
    TILE(128, 128, 8, 8, 8), TILE(128, 128, 8, 16, 8), TILE(128, 64, 8, 8, 8),
    TILE(64, 64, 16, 8, 4),  TILE(128, 16, 32, 4, 4),  TILE(32, 32, 32, 4, 4),
};

static const char *refuse(const struct cto_device *device, const struct cto_matmul *matmul) {
    if (device->is_cpu)
        return "it is for GPUs";
    if (matmul->arithmetic != CTO_ARITHMETIC_FLOAT)
        return "it has only fp32 arithmetic";
    if (matmul->a.format.size != matmul->b.format.size)
        return "A and B differ in size";
    return NULL;
}

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    (void)matmul;
    size_t memory = 2 * sizeof(float) * tile->depth * (tile->rows + tile->columns + 2 * PADDING);
    return memory <= device->local_memory && cto_count_parts(tile) <= device->max_group_size;
}

static bool has_vectors(struct cto_lines operand, int k) {
    const cto_matrix *lines = &operand.lines;
    return lines->format.type == CTO_F32 && cto_is_aligned(lines, 16) &&
           (lines->format.transposed ? k : operand.line_count) % 4 == 0;
}

static ctoError_t multiply(const struct cto_tiled_call *call) {
    const struct cto_matmul *matmul = &call->matmul;
    const struct cto_tile *tile = call->tile;
    struct cto_options options;
    cto_tiled_options(&options, call, tile->part_rows % 8 ? 4 : 8);
    cto_options_define(&options, "THREAD_ROWS", tile->part_rows);
    cto_options_define(&options, "THREAD_COLUMNS", tile->part_columns);
    cto_options_define(&options, "DEPTH", tile->depth);
    cto_options_define(&options, "A_VECTORS", has_vectors(cto_operand_a(matmul), matmul->k));
    cto_options_define(&options, "B_VECTORS", has_vectors(cto_operand_b(matmul), matmul->k));
    return cto_launch_tiles(call, CTO_TILED_FILE("simt.cl"), "multiply_simt", &options,
                            cto_count_parts(tile));
}

const struct cto_tiled_path cto_simt_path = {
    .path = {.name = "simt", .id = 4, .plan = cto_tiled_plan, .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .splits_k = true,
    .refuse = refuse,
    .tile_fits = tile_fits,
    .reads_in_place = cto_is_strided,
    .multiply = multiply,
};
