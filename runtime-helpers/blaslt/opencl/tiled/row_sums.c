// Launches row_sums.cl: once, or, where few rows would not fill the device, on splits of k and then
// on their sums.
#include "blaslt/opencl/tiled/row_sums.h"

#include "blaslt/opencl/tiled/choice.h"
#include "core/error.h"
#include "core/opencl/program.h"
#include "core/scratch.h"

enum { THREADS = 256, GROUPS_PER_UNIT = 16, SPLIT_DEPTH = 256, MIN_ELEMENTS = 1 << 14 };

bool cto_row_sums_serve(const struct cto_device *device, const struct cto_matmul *pass) {
    int64_t rows = (int64_t)pass->m * pass->batch_count;
    return !device->is_cpu && device->memory_mode != CTO_MEMORY_BUFFER &&
           device->max_group_size >= THREADS && pass->arithmetic == CTO_ARITHMETIC_FLOAT &&
           cto_is_strided(&pass->a) && rows <= CTO_MAX_EXTENT && pass->k <= CTO_MAX_EXTENT &&
           rows * pass->k >= MIN_ELEMENTS;
}

static struct cto_tile tile_for(const struct cto_matmul *pass) {
    return (struct cto_tile){
        .rows = pass->a.format.transposed ? 8 : 32, .columns = 1, .depth = SPLIT_DEPTH};
}

static ctoError_t launch(const struct cto_matmul *pass, int splits, ctoStream_t stream) {
    struct cto_tile tile = tile_for(pass);
    struct cto_options options = {0};
    cto_options_define(&options, "INPUT_TYPE", pass->a.format.type);
    cto_options_define(&options, "INPUT_SIZE", pass->a.format.size);
    cto_options_define(&options, "K_MAJOR", pass->a.format.transposed);
    cto_options_define(&options, "ROWS", tile.rows);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("row_sums.cl"), options.text, "sum_rows", &kernel));

    cto_tiling tiling = cto_make_tiling(pass, &tile, splits);
    struct cto_grid grid = {{tiling.tile_count}, {THREADS}};
    struct cto_argument arguments[] = {CTO_VALUE(tiling), CTO_VALUE(pass->a),
                                       CTO_VALUE(pass->epilogue.d)};
    return cto_kernel_launch(kernel, stream, &grid, arguments, 3);
}

ctoError_t cto_row_sums_launch(const struct cto_device *device, const struct cto_matmul *pass,
                               ctoStream_t stream) {
    struct cto_tile tile = tile_for(pass);
    int64_t wanted = cto_divide_up((int64_t)GROUPS_PER_UNIT * device->compute_units,
                                   cto_count_tiles(pass, &tile));
    int splits = (int)cto_divide_up(pass->k, cto_make_tiling(pass, &tile, (int)wanted).split_depth);
    if (splits == 1)
        return launch(pass, 1, stream);

    void *parts;
    CTO_TRY(
        cto_scratch_acquire(stream, sizeof(float) * pass->m * splits * pass->batch_count, &parts));
    struct cto_matmul first = *pass, second = *pass;
    second.k = splits;
    second.a = cto_matrix_make(parts, CTO_R_32F, pass->m, CTOBLAS_OP_N);
    second.a.batch_stride = (int64_t)pass->m * splits;
    first.epilogue.d = second.a;
    ctoError_t error = launch(&first, splits, stream);
    if (error == ctoSuccess)
        error = launch(&second, 1, stream);
    cto_scratch_release(stream, parts);
    return error;
}
