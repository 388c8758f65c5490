// Plans and launches the fast paths: see tiled.h. A plan holds only a cto_tiled_choice. All else
// follows from that and the snapshot, alike in planning and in launching.
#include "blaslt/opencl/tiled/tiled.h"

#include "blaslt/layout.h"
#include "blaslt/opencl/tiled/choice.h"
#include "blaslt/opencl/tiled/repack.h"
#include "core/error.h"
#include "core/opencl/program.h"
#include "core/scratch.h"

enum { SCRATCH_ALIGNMENT = 256 };

const struct cto_tiled_path *cto_as_tiled_path(const struct cto_matmul_path *path) {
    return path->launch == cto_tiled_launch ? (const struct cto_tiled_path *)path : NULL;
}

// Kernels store columns. Unless the epilogue tells rows from columns, a D stored by rows is better
// computed as its transpose.
static struct cto_matmul orient(const struct cto_tiled_path *path,
                                const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    const cto_steps *steps = &epilogue->steps;
    struct cto_matmul oriented = *matmul;
    if (!path->skips_triangles)
        oriented.wanted = CTO_WANTS_ALL;
    if (!epilogue->d.format.transposed || steps->adds_bias || steps->has_aux ||
        steps->post_op_count || matmul->gradient || oriented.wanted || epilogue->alpha.per_row ||
        epilogue->beta.per_row || epilogue->a_scale_per_row || epilogue->b_scale_per_column)
        return oriented;
    oriented.m = matmul->n;
    oriented.n = matmul->m;
    oriented.a = cto_transposed(matmul->b);
    oriented.b = cto_transposed(matmul->a);
    oriented.epilogue.c = cto_transposed(epilogue->c);
    oriented.epilogue.d = cto_transposed(epilogue->d);
    return oriented;
}

static int split_depth(const struct cto_matmul *matmul, const struct cto_tile *tile, int splits) {
    int step = tile->depth ? tile->depth : BLOCK_BYTES / matmul->a.format.size;
    return (int)cto_round_up(cto_divide_up(matmul->k, splits), step);
}

// Each band of rows reads all of B, and each band of columns all of A. An A that is small enough
// stays in the cache, even while the outputs pass through it.
static bool takes_bands_of_columns(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    int64_t a_bytes = (int64_t)matmul->m * matmul->k * matmul->a.format.size;
    return matmul->n > 2 * (int64_t)matmul->m && matmul->m > MAX_LONE_BAND * tile->rows &&
           a_bytes > 0 && a_bytes <= CTO_CACHE_BYTES / 4;
}

cto_tiling cto_make_tiling(const struct cto_matmul *matmul, const struct cto_tile *tile,
                           int splits) {
    int32_t tiles = (int32_t)cto_count_tiles(matmul, tile);
    return (cto_tiling){.m = matmul->m,
                        .n = matmul->n,
                        .k = matmul->k,
                        .batch_count = matmul->batch_count,
                        .row_tiles = (int32_t)cto_divide_up(matmul->m, tile->rows),
                        .column_tiles = (int32_t)cto_divide_up(matmul->n, tile->columns),
                        .row_step = LEAST_STEP,
                        .column_step = LEAST_STEP,
                        .bands_are_columns = takes_bands_of_columns(matmul, tile),
                        .wanted = matmul->wanted,
                        .split_depth = split_depth(matmul, tile, splits),
                        .whole_tiles = splits > 1 ? 0 : tiles,
                        .split_tiles = splits > 1 ? tiles : 0,
                        .tile_count = tiles * splits};
}

int64_t cto_count_split_tiles(const struct cto_tiled_path *path, const struct cto_device *device,
                              int64_t tiles) {
    return path->add_parts ? tiles % device->compute_units : tiles;
}

static cto_tiling make_split_tiling(const struct cto_tiled_path *path,
                                    const struct cto_device *device,
                                    const struct cto_matmul *matmul,
                                    struct cto_tiled_choice choice) {
    cto_tiling tiling = cto_make_tiling(matmul, &path->tiles[choice.tile], choice.splits);
    int32_t tiles = tiling.whole_tiles + tiling.split_tiles;
    tiling.split_tiles = (int32_t)cto_count_split_tiles(path, device, tiling.split_tiles);
    tiling.whole_tiles = tiles - tiling.split_tiles;
    tiling.tile_count = tiling.whole_tiles + tiling.split_tiles * choice.splits;
    return tiling;
}

// Offsets into the scratch memory. The partial sums come first.
struct scratch_layout {
    size_t a, b, own, size;
};

static size_t copy_size(const struct cto_tiled_path *path, const struct cto_matmul *matmul,
                        struct cto_lines operand) {
    if (cto_reads_in_place(path, &operand.lines))
        return 0;
    return cto_round_up((int64_t)cto_repacked_size(&operand, matmul), SCRATCH_ALIGNMENT);
}

static struct scratch_layout lay_out_scratch(const struct cto_tiled_path *path,
                                             const struct cto_device *device,
                                             const struct cto_matmul *matmul,
                                             struct cto_tiled_choice choice) {
    const struct cto_tile *tile = &path->tiles[choice.tile];
    int64_t split_tiles = cto_count_split_tiles(path, device, cto_count_tiles(matmul, tile));
    int64_t sums = path->add_parts ? split_tiles * tile->rows * tile->columns
                                   : (int64_t)matmul->m * matmul->n * matmul->batch_count;
    struct scratch_layout layout = {0};
    if (choice.splits > 1)
        layout.a = cto_round_up(sums * choice.splits * (int64_t)cto_sum_size(matmul->arithmetic),
                                SCRATCH_ALIGNMENT);
    layout.b = layout.a + copy_size(path, matmul, cto_operand_a(matmul));
    layout.own = layout.b + copy_size(path, matmul, cto_operand_b(matmul));
    layout.size = layout.own;
    if (path->scratch_size)
        layout.size += path->scratch_size(matmul, tile);
    return layout;
}

static const char *refuse(const struct cto_tiled_path *path, const struct cto_device *device,
                          const struct cto_matmul *matmul) {
    if (device->memory_mode == CTO_MEMORY_BUFFER)
        return "the device has no real addresses";
    const char *reason = path->refuse(device, matmul);
    if (reason)
        return reason;
    if (matmul->k == 0 || cto_factor_is_zero(&matmul->epilogue.alpha, matmul->arithmetic))
        return "there is no product to compute";
    if (matmul->m > CTO_MAX_EXTENT || matmul->n > CTO_MAX_EXTENT || matmul->k > CTO_MAX_EXTENT)
        return "a size is over 2^30";
    return NULL;
}

static void fill_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                      struct cto_tiled_choice choice, struct cto_matmul_plan *plan) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    int depth = split_depth(matmul, &path->tiles[choice.tile], choice.splits);
    plan->variant = (int)((choice.tile * CTO_READINGS + choice.a) * CTO_READINGS + choice.b);
    plan->splits = choice.splits = (int)cto_divide_up(matmul->k, depth);
    plan->scratch_size = lay_out_scratch(path, device, matmul, choice).size;
    plan->sums_gradient = matmul->gradient && plan->splits == 1 && path->sums_gradient &&
                          path->sums_gradient(device, matmul);
}

struct cto_tiled_choice cto_choice_of_plan(const struct cto_matmul_plan *plan) {
    return (struct cto_tiled_choice){plan->variant / CTO_READINGS / CTO_READINGS, plan->splits,
                                     plan->variant / CTO_READINGS % CTO_READINGS,
                                     plan->variant % CTO_READINGS};
}

const char *cto_tiled_plan_by(const struct cto_tuning *tuning, const struct cto_device *device,
                              const struct cto_matmul *matmul, struct cto_matmul_plan *plan) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    const char *reason = refuse(path, device, matmul);
    if (reason)
        return reason;
    struct cto_matmul oriented = orient(path, matmul);
    struct cto_tiled_choice choice;
    if (!(tuning ? cto_choose(tuning, path, device, &oriented, &choice, &plan->is_reluctant)
                 : cto_choose_or_recall(path, device, &oriented, &choice, &plan->is_reluctant)))
        return "none of its tiles fits";
    fill_plan(device, &oriented, choice, plan);
    return NULL;
}

const char *cto_tiled_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                           struct cto_matmul_plan *plan) {
    return cto_tiled_plan_by(NULL, device, matmul, plan);
}

static enum cto_reading possible_reading(const struct cto_tiled_path *path,
                                         const struct cto_matmul *matmul, enum cto_reading wanted) {
    const bool is_possible = wanted == CTO_READ_BY_THREADS ? cto_may_read_by_threads(path, matmul)
                                                           : path->reads_in_place != NULL;
    return is_possible ? wanted : CTO_READ_IN_PLACE;
}

const char *cto_tiled_plan_with(const struct cto_device *device, const struct cto_matmul *matmul,
                                struct cto_tiled_choice choice, struct cto_matmul_plan *plan) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    const char *reason = refuse(path, device, matmul);
    if (reason)
        return reason;
    struct cto_matmul oriented = orient(path, matmul);
    if (!cto_tile_fits(path, device, &oriented, choice.tile))
        return "the tile does not fit";
    if (!cto_may_split(path, matmul) ||
        !cto_count_split_tiles(path, device, cto_count_tiles(&oriented, &path->tiles[choice.tile])))
        choice.splits = 1;
    choice.a = possible_reading(path, matmul, choice.a);
    choice.b = possible_reading(path, matmul, choice.b);
    fill_plan(device, &oriented, choice, plan);
    return NULL;
}

// Realigning changes only the speed, so it is left out where there is no memory for it. It takes
// its own, in `*optional`, which the caller releases.
static ctoError_t place_operand(const struct cto_tiled_path *path,
                                const struct cto_tiled_call *call, struct cto_lines *operand,
                                void *planned, bool realigns, void **optional) {
    if (!cto_reads_in_place(path, &operand->lines))
        return cto_repack(operand, &call->matmul, planned, call->stream);
    if (!realigns)
        return ctoSuccess;
    size_t size = cto_repacked_size(operand, &call->matmul);
    if (cto_scratch_acquire(call->stream, size, optional) == ctoSuccess)
        return cto_repack(operand, &call->matmul, *optional, call->stream);
    *optional = NULL;
    return ctoSuccess;
}

static ctoError_t multiply_splits(const struct cto_tiled_path *path, struct cto_tiled_call *call,
                                  int splits) {
    if (splits == 1)
        return path->multiply(call);
    if (path->add_parts) {
        CTO_TRY(path->multiply(call));
        return path->add_parts(call);
    }
    struct cto_matmul whole = call->matmul;
    call->matmul.epilogue = cto_store_sums(&whole, call->parts);
    CTO_TRY(path->multiply(call));
    return cto_finish_sums(call->device, &whole, call->parts, splits, call->stream);
}

ctoError_t cto_tiled_launch(const struct cto_device *device, const struct cto_matmul *matmul,
                            const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    struct cto_tiled_choice choice = cto_choice_of_plan(plan);
    struct cto_tiled_call call = {.device = device,
                                  .matmul = orient(path, matmul),
                                  .tile = &path->tiles[choice.tile],
                                  .parts = scratch,
                                  .stream = stream,
                                  .a_by_threads = choice.a == CTO_READ_BY_THREADS,
                                  .b_by_threads = choice.b == CTO_READ_BY_THREADS};
    struct cto_matmul *product = &call.matmul;
    struct scratch_layout layout = lay_out_scratch(path, device, product, choice);
    call.tiling = make_split_tiling(path, device, product, choice);
    if (layout.size > layout.own)
        call.scratch = (char *)scratch + layout.own;
    if (!plan->sums_gradient)
        product->gradient = CTO_GRADIENT_NONE;

    struct cto_lines a = cto_operand_a(product), b = cto_operand_b(product);
    char *memory = scratch;
    void *a_copy = NULL, *b_copy = NULL;
    ctoError_t error = place_operand(path, &call, &a, memory ? memory + layout.a : NULL,
                                     choice.a == CTO_READ_REALIGNED, &a_copy);
    if (error == ctoSuccess)
        error = place_operand(path, &call, &b, memory ? memory + layout.b : NULL,
                              choice.b == CTO_READ_REALIGNED, &b_copy);
    if (a_copy && !a.lines.format.transposed && call.tile->rows % PADDED_STEP == 0)
        call.tiling.row_step = PADDED_STEP;
    if (b_copy && !b.lines.format.transposed && call.tile->columns % PADDED_STEP == 0)
        call.tiling.column_step = PADDED_STEP;
    product->a = a.lines;
    product->b = cto_transposed(b.lines);
    if (error == ctoSuccess)
        error = multiply_splits(path, &call, plan->splits);
    cto_scratch_release(stream, a_copy);
    cto_scratch_release(stream, b_copy);
    return error;
}

ctoError_t cto_launch_tiles(const struct cto_tiled_call *call, const char *file, const char *name,
                            const struct cto_options *options, size_t threads) {
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(file, options->text, name, &kernel));
    struct cto_grid grid = {{call->tiling.tile_count}, {threads}};
    struct cto_argument arguments[] = {CTO_VALUE(call->tiling), CTO_VALUE(call->matmul.a),
                                       CTO_VALUE(call->matmul.b), CTO_VALUE(call->matmul.epilogue)};
    return cto_kernel_launch(kernel, call->stream, &grid, arguments, 4);
}
