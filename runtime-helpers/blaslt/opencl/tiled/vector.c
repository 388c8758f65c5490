// The `vector` path: vector.cl, for CPU devices.
#include "blaslt/layout.h"
#include "blaslt/opencl/tiled/tiled.h"
#include "core/error.h"
#include "core/opencl/program.h"

enum { VECTOR_BYTES = CTO_PANEL_WIDTH * sizeof(float) }; // of a panel of A, for each k

enum { LARGE_SIDE = 384 };

// The sums of 12 columns, by two panels of rows, need the 32 wide registers of AVX-512. Those of 6
// fill the 16 of AVX2.
static const struct cto_tile tiles[] = {
    {.name = "64x96/16x12", .rows = 64, .columns = 96, .part_columns = 12, .depth = 1},
    {.name = "64x96/16x6", .rows = 64, .columns = 96, .part_columns = 6, .depth = 1},
};

static const char *refuse(const struct cto_device *device, const struct cto_matmul *matmul) {
    (void)matmul;
    return device->is_cpu ? NULL : "it is for CPUs";
}

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    (void)matmul;
    return tile->part_columns <= 6 || device->float_vector_width >= 16;
}

// Weights that were packed beforehand.
static bool is_in_panels(const struct cto_matmul *matmul) {
    const cto_matrix *lines = &matmul->a;
    return matmul->arithmetic == CTO_ARITHMETIC_FLOAT && lines->format.order == CTO_ORDER_PANELS &&
           lines->format.transposed && lines->format.type == CTO_F32 && !lines->format.indirect &&
           cto_is_aligned(lines, VECTOR_BYTES);
}

struct panels {
    cto_matrix matrix; // `ld` elements from panel to panel
    int32_t count;     // to pack, in each batch
    size_t size;
};

static struct panels lay_out_panels(const struct cto_matmul *matmul, const cto_matrix *source,
                                    int line_count, int width) {
    int batches = cto_distinct_batches(source, matmul->batch_count);
    struct panels panels = {.matrix.ld = (int64_t)width * matmul->k,
                            .count = (int32_t)cto_divide_up(line_count, width)};
    panels.matrix.batch_stride = batches > 1 ? panels.count * panels.matrix.ld : 0;
    panels.size = cto_sum_size(matmul->arithmetic) * panels.matrix.ld * panels.count * batches;
    return panels;
}

static struct panels lay_out_a(const struct cto_matmul *matmul) {
    if (is_in_panels(matmul))
        return (struct panels){.matrix = matmul->a};
    return lay_out_panels(matmul, &matmul->a, matmul->m,
                          (int)(VECTOR_BYTES / cto_sum_size(matmul->arithmetic)));
}

static struct panels lay_out_b(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    return lay_out_panels(matmul, &matmul->b, matmul->n,
                          tile->part_columns / (1 + CTO_ARITHMETIC_IS_COMPLEX(matmul->arithmetic)));
}

static size_t scratch_size(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    return lay_out_a(matmul).size + lay_out_b(matmul, tile).size;
}

static bool has_columns_of_sums(const struct cto_matmul *matmul, const cto_matrix *matrix) {
    cto_format sum = cto_format_of(cto_sum_type(matmul->arithmetic));
    return matrix->format.type == sum.type && matrix->format.size == sum.size &&
           cto_is_strided(matrix) && !matrix->format.transposed && !matrix->format.conjugated &&
           cto_is_aligned(matrix, sum.size);
}

// In fp64 and complex arithmetic, only the epilogue of BLAS is quick.
static bool is_quick_to_finish(const struct cto_device *device, const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    if (matmul->arithmetic == CTO_ARITHMETIC_FLOAT || matmul->arithmetic == CTO_ARITHMETIC_INTEGER)
        return cto_run_length(device, matmul, 8) != 0;
    cto_steps steps = epilogue->steps;
    return matmul->arithmetic != CTO_ARITHMETIC_SCALED_INTEGER && !steps.activation &&
           !steps.adds_bias && !steps.device_factors && !steps.scaled && !steps.post_op_count &&
           has_columns_of_sums(matmul, &epilogue->d) &&
           (!steps.adds_c || has_columns_of_sums(matmul, &epilogue->c));
}

// Long runs are another build, and leave more rows to be finished one by one.
static int choose_run(const struct cto_device *device, const struct cto_matmul *matmul) {
    bool is_large = matmul->m >= LARGE_SIDE && matmul->n >= LARGE_SIDE;
    return is_large && device->float_vector_width >= 16 &&
                   matmul->arithmetic == CTO_ARITHMETIC_FLOAT && !cto_aux_is_mask(&matmul->epilogue)
               ? 16
               : 8;
}

static ctoError_t multiply(const struct cto_tiled_call *call) {
    const struct cto_matmul *matmul = &call->matmul;
    struct cto_options options;
    cto_options_for_matmul(&options, call->device, matmul);
    cto_options_define(&options, "TILE_ROWS", call->tile->rows);
    cto_options_define(&options, "TILE_COLUMNS", call->tile->columns);
    cto_options_define(&options, "REAL_COLUMNS", call->tile->part_columns);
    cto_options_define(&options, "RUN", choose_run(call->device, matmul));
    struct cto_kernel *pack, *product;
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("vector.cl"), options.text, "pack_panels", &pack));
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("vector.cl"), options.text, "multiply_panels", &product));

    struct panels a = lay_out_a(matmul);
    struct panels b = lay_out_b(matmul, call->tile);
    if (a.count)
        a.matrix.address = (cto_address)call->scratch;
    b.matrix.address = (cto_address)call->scratch + a.size;
    cto_matrix b_lines = cto_transposed(matmul->b);
    int32_t a_count = a.count ? call->tiling.row_tiles : 0;
    struct cto_grid grid = {{(size_t)a_count + b.count, matmul->batch_count}, {1}};
    struct cto_argument pack_arguments[] = {CTO_VALUE(call->tiling), CTO_VALUE(matmul->a),
                                            CTO_VALUE(b_lines),      CTO_VALUE(a.matrix),
                                            CTO_VALUE(b.matrix),     CTO_VALUE(a_count)};
    CTO_TRY(cto_kernel_launch(pack, call->stream, &grid, pack_arguments, 6));

    int32_t is_quick = is_quick_to_finish(call->device, matmul);
    grid = (struct cto_grid){{call->tiling.tile_count}, {1}};
    struct cto_argument arguments[] = {CTO_VALUE(call->tiling), CTO_VALUE(a.matrix),
                                       CTO_VALUE(b.matrix), CTO_VALUE(matmul->epilogue),
                                       CTO_VALUE(is_quick)};
    return cto_kernel_launch(product, call->stream, &grid, arguments, 5);
}

const struct cto_tiled_path cto_vector_path = {
    .path = {.name = "vector", .id = 5, .plan = cto_tiled_plan, .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .refuse = refuse,
    .tile_fits = tile_fits,
    .scratch_size = scratch_size,
    .multiply = multiply,
};
