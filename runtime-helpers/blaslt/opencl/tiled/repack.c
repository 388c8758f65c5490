// Launches the kernels of repack.cl: see repack.h.
#include "blaslt/opencl/tiled/repack.h"

#include "core/error.h"
#include "core/opencl/program.h"

enum { THREADS = 256, SIDE = 64, STRIP_PIECES = 128, STRIP_COLUMNS = 8 }; // as in the kernels

// The copy, as stored: `columns` of `length` contiguous elements.
struct copy {
    cto_matrix matrix;
    int length, columns, batch_count;
    bool keeps_layout;
};

static struct copy plan_copy(const struct cto_lines *operand, const struct cto_matmul *matmul) {
    const cto_format *format = &operand->lines.format;
    bool keeps_layout = cto_tensor_cores_read_in_place(&operand->lines);
    bool is_k_major = format->transposed || !keeps_layout;
    struct copy copy = {
        .matrix.format = {.type = format->type, .size = format->size, .transposed = is_k_major},
        .length = is_k_major ? matmul->k : operand->line_count,
        .columns = is_k_major ? operand->line_count : matmul->k,
        .batch_count = cto_distinct_batches(&operand->lines, matmul->batch_count),
        .keeps_layout = keeps_layout};
    copy.matrix.ld = cto_round_up(copy.length, BLOCK_BYTES / format->size);
    copy.matrix.batch_stride = copy.batch_count > 1 ? copy.matrix.ld * copy.columns : 0;
    return copy;
}

size_t cto_repacked_size(const struct cto_lines *operand, const struct cto_matmul *matmul) {
    struct copy copy = plan_copy(operand, matmul);
    return (size_t)copy.matrix.ld * copy.matrix.format.size * copy.columns * copy.batch_count;
}

static cto_tiling cut(int m, int n, int batch_count, int rows, int columns) {
    struct cto_matmul shape = {.m = m, .n = n, .batch_count = batch_count};
    return cto_make_tiling(&shape, &(struct cto_tile){.rows = rows, .columns = columns, .depth = 1},
                           1);
}

ctoError_t cto_repack(struct cto_lines *operand, const struct cto_matmul *matmul, void *scratch,
                      ctoStream_t stream) {
    cto_matrix source = operand->lines;
    struct copy copy = plan_copy(operand, matmul);
    copy.matrix.address = (cto_address)scratch;
    operand->lines = copy.matrix;

    struct cto_options options = {0};
    cto_options_define(&options, "INPUT_SIZE", source.format.size);
    cto_options_define(&options, "SOURCE_ORDER", source.format.order);
    cto_options_define(&options, "SOURCE_K_MAJOR", source.format.transposed);
    cto_options_define(&options, "SOURCE_INDIRECT", source.format.indirect);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("repack.cl"), options.text,
                           copy.keeps_layout ? "realign" : "repack", &kernel));

    int pieces = (int)cto_divide_up(copy.length, 16 / source.format.size);
    cto_tiling tiling =
        copy.keeps_layout ? cut(pieces, copy.columns, copy.batch_count, STRIP_PIECES, STRIP_COLUMNS)
                          : cut(copy.columns, copy.length, copy.batch_count, SIDE, SIDE);
    struct cto_grid grid = {{tiling.tile_count}, {THREADS}};
    struct cto_argument arguments[] = {CTO_VALUE(tiling), CTO_VALUE(source),
                                       CTO_VALUE(copy.matrix)};
    return cto_kernel_launch(kernel, stream, &grid, arguments, 3);
}
