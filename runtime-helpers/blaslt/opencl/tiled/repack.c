// Launches repack.cl: see repack.h.
#include "blaslt/opencl/tiled/repack.h"

#include "blaslt/opencl/tiled/tiled.h"
#include "core/error.h"
#include "core/opencl/program.h"

enum { SIDE = 64, THREADS = 256 }; // as in the kernel

// Lines that start on cache lines are read in the fewest requests.
static int64_t repacked_ld(const cto_matrix *lines, const struct cto_matmul *matmul) {
    return cto_round_up(matmul->k, BLOCK_BYTES / lines->format.size);
}

size_t cto_repacked_size(const cto_matrix *lines, int line_count, const struct cto_matmul *matmul) {
    return (size_t)repacked_ld(lines, matmul) * lines->format.size * line_count *
           cto_distinct_batches(lines, matmul->batch_count);
}

ctoError_t cto_repack(cto_matrix *lines, int line_count, const struct cto_matmul *matmul,
                      void *scratch, ctoStream_t stream) {
    struct cto_options options = {0};
    cto_options_define(&options, "INPUT_SIZE", lines->format.size);
    cto_options_define(&options, "SOURCE_ORDER", lines->format.order);
    cto_options_define(&options, "SOURCE_K_MAJOR", lines->format.transposed);
    cto_options_define(&options, "SOURCE_INDIRECT", lines->format.indirect);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("repack.cl"), options.text, "repack", &kernel));

    cto_tiling tiling = {.m = line_count,
                         .n = matmul->k,
                         .batch_count = cto_distinct_batches(lines, matmul->batch_count),
                         .row_tiles = (int32_t)cto_divide_up(line_count, SIDE),
                         .column_tiles = (int32_t)cto_divide_up(matmul->k, SIDE)};
    cto_matrix source = *lines;
    *lines = (cto_matrix){
        .address = (cto_address)scratch,
        .ld = repacked_ld(&source, matmul),
        .format = {.type = source.format.type, .size = source.format.size, .transposed = true}};
    lines->batch_stride = tiling.batch_count > 1 ? lines->ld * line_count : 0;

    struct cto_grid grid = {{(size_t)tiling.row_tiles * tiling.column_tiles * tiling.batch_count},
                            {THREADS}};
    struct cto_argument arguments[] = {CTO_VALUE(tiling), CTO_VALUE(source), CTO_VALUE(*lines)};
    return cto_kernel_launch(kernel, stream, &grid, arguments, 3);
}
