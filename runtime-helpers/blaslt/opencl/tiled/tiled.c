// Plans and launches the fast paths: see tiled.h. A plan holds only the tile's index and the number
// of splits. All else follows from those and the snapshot, alike in planning and in launching.
#include "blaslt/opencl/tiled/tiled.h"

#include "blaslt/opencl/tiled/repack.h"
#include "blaslt/opencl/tiled/tuning.h"
#include "core/error.h"

#include <math.h>

enum {
    SCRATCH_ALIGNMENT = 256,
    // Kernels count in 32 bits, and may step a tile or a split past the end.
    MAX_EXTENT = 1 << 30,
    SKINNY_LINES = 32,
    MIN_SPLIT_DEPTH = 128,
    MAX_SPLIT_ROUNDS = 4, // with more tiles for each compute unit, splitting evens out too little
};

// What adding up splits costs on an H100. Other GPUs are slower at both this and the product.
static const double SUM_LAUNCH_MICROSECONDS = 2.5, SUMS_PER_MICROSECOND = 250e3;

const struct cto_tiled_path *cto_as_tiled_path(const struct cto_matmul_path *path) {
    return path->launch == cto_tiled_launch ? (const struct cto_tiled_path *)path : NULL;
}

// Kernels store columns. Unless the epilogue tells rows from columns, a D stored by rows is better
// computed as its transpose.
static struct cto_matmul orient(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    const cto_steps *steps = &epilogue->steps;
    struct cto_matmul oriented = *matmul;
    if (!epilogue->d.format.transposed || steps->adds_bias || steps->has_aux ||
        steps->post_op_count || matmul->gradient || epilogue->alpha.per_row ||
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

static int64_t count_tiles(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    return cto_divide_up(matmul->m, tile->rows) * cto_divide_up(matmul->n, tile->columns) *
           matmul->batch_count;
}

static int split_depth(const struct cto_matmul *matmul, const struct cto_tile *tile, int splits) {
    int step = tile->depth ? tile->depth : BLOCK_BYTES / matmul->a.format.size;
    return (int)cto_round_up(cto_divide_up(matmul->k, splits), step);
}

// Offsets into the scratch memory. The partial sums come first.
struct scratch_layout {
    size_t a, b, own, size;
};

static size_t repacked_size(const struct cto_tiled_path *path, const struct cto_matmul *matmul,
                            cto_matrix lines, int line_count) {
    if (!path->reads_in_place || path->reads_in_place(&lines))
        return 0;
    return cto_round_up((int64_t)cto_repacked_size(&lines, line_count, matmul), SCRATCH_ALIGNMENT);
}

static struct scratch_layout lay_out_scratch(const struct cto_tiled_path *path,
                                             const struct cto_matmul *matmul,
                                             const struct cto_tile *tile, int splits) {
    int64_t sums = splits > 1 ? (int64_t)matmul->m * matmul->n * matmul->batch_count * splits : 0;
    struct scratch_layout layout;
    layout.a = cto_round_up(sums * (int64_t)sizeof(float), SCRATCH_ALIGNMENT);
    layout.b = layout.a + repacked_size(path, matmul, matmul->a, matmul->m);
    layout.own = layout.b + repacked_size(path, matmul, cto_transposed(matmul->b), matmul->n);
    layout.size = layout.own + (path->scratch_size ? path->scratch_size(matmul, tile) : 0);
    return layout;
}

static const char *refuse(const struct cto_tiled_path *path, const struct cto_device *device,
                          const struct cto_matmul *matmul) {
    const cto_factor *alpha = &matmul->epilogue.alpha;
    bool is_zero = matmul->arithmetic == CTO_ARITHMETIC_INTEGER ? alpha->value.s32 == 0
                                                                : alpha->value.f32[0] == 0;
    if (device->memory_mode == CTO_MEMORY_BUFFER)
        return "the device has no real addresses";
    const char *reason = path->refuse(device, matmul);
    if (reason)
        return reason;
    if (matmul->k == 0 || (!alpha->address && is_zero))
        return "there is no product to compute";
    if (matmul->m > MAX_EXTENT || matmul->n > MAX_EXTENT || matmul->k > MAX_EXTENT)
        return "a size is over 2^30";
    return NULL;
}

static bool tile_fits(const struct cto_tiled_path *path, const struct cto_device *device,
                      const struct cto_matmul *matmul, const struct cto_tile *tile) {
    return count_tiles(matmul, tile) <= MAX_EXTENT && path->tile_fits(device, matmul, tile);
}

static bool may_split(const struct cto_tiled_path *path, const struct cto_matmul *matmul) {
    return path->splits_k && matmul->arithmetic == CTO_ARITHMETIC_FLOAT;
}

static void fill_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                      int tile_index, int splits, struct cto_matmul_plan *plan) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    const struct cto_tile *tile = &path->tiles[tile_index];
    plan->variant = tile_index;
    plan->splits = (int)cto_divide_up(matmul->k, split_depth(matmul, tile, splits));
    plan->scratch_size = lay_out_scratch(path, matmul, tile, plan->splits).size;
    plan->sums_gradient = matmul->gradient && plan->splits == 1 && path->sums_gradient &&
                          path->sums_gradient(device, matmul);
}

struct choice {
    int tile, splits;
    double microseconds;
};

static void consider_splits(const struct cto_device *device, const struct cto_matmul *matmul,
                            const struct cto_timing *timing, int64_t tiles, struct choice *best) {
    double sums = (double)matmul->m * matmul->n * matmul->batch_count;
    for (int splits = 2; matmul->k >= splits * MIN_SPLIT_DEPTH; splits += (splits + 3) / 4) {
        double summing = SUM_LAUNCH_MICROSECONDS + splits * sums / SUMS_PER_MICROSECOND;
        if (summing > best->microseconds ||
            tiles * splits > (int64_t)MAX_SPLIT_ROUNDS * device->compute_units)
            return;
        double time =
            summing + cto_timing_predict(timing, device, tiles * splits, matmul->k / splits, false);
        if (time < best->microseconds)
            *best = (struct choice){timing->tile, splits, time};
    }
}

// Without timings, the first tile that fits. The tile is -1 if none does.
static struct choice choose(const struct cto_tuning *tuning, const struct cto_tiled_path *path,
                            const struct cto_device *device, const struct cto_matmul *matmul) {
    enum cto_input_kind inputs = cto_input_kind(&path->path, matmul);
    bool is_heavy = cto_epilogue_is_heavy(&matmul->epilogue);
    struct choice best = {-1, 1, INFINITY};
    for (size_t i = 0; i < tuning->count; i++) {
        const struct cto_timing *timing = &tuning->timings[i];
        if (timing->path != &path->path || timing->inputs != inputs ||
            !tile_fits(path, device, matmul, &path->tiles[timing->tile]))
            continue;
        int64_t tiles = count_tiles(matmul, &path->tiles[timing->tile]);
        double time = cto_timing_predict(timing, device, tiles, matmul->k, is_heavy);
        if (time < best.microseconds)
            best = (struct choice){timing->tile, 1, time};
        if (may_split(path, matmul))
            consider_splits(device, matmul, timing, tiles, &best);
    }
    for (int tile = 0; best.tile < 0 && tile < path->tile_count; tile++)
        if (tile_fits(path, device, matmul, &path->tiles[tile]))
            best.tile = tile;
    return best;
}

// A skinny product is bound by reading its long operand, and repacking that triples the traffic.
static bool is_mostly_repacking(const struct cto_tiled_path *path,
                                const struct cto_matmul *matmul) {
    cto_matrix longer = matmul->m > matmul->n ? matmul->a : cto_transposed(matmul->b);
    return (matmul->m <= SKINNY_LINES || matmul->n <= SKINNY_LINES) && longer.format.size == 4 &&
           cto_is_strided(&longer) && !path->reads_in_place(&longer);
}

// Whether a later path is the better choice.
static bool has_faster_rival(const struct cto_tuning *tuning, const struct cto_tiled_path *path,
                             const struct cto_device *device, const struct cto_matmul *matmul,
                             double microseconds) {
    if (path->path.uses_tensor_cores)
        return is_mostly_repacking(path, matmul);
    enum cto_input_kind inputs = cto_input_kind(&path->path, matmul);
    // CLBlast comes tuned for many GPUs on which our kernel has never been measured.
    if (!tuning->is_measured)
        return inputs == CTO_INPUTS_FP32 && !device->is_nvidia && !device->is_cpu;

    int64_t tiles = count_tiles(matmul, &cto_nominal_tile);
    bool is_heavy = cto_epilogue_is_heavy(&matmul->epilogue);
    for (size_t i = 0; i < tuning->count; i++) {
        const struct cto_timing *timing = &tuning->timings[i];
        if (!cto_as_tiled_path(timing->path) && timing->inputs == inputs &&
            cto_timing_predict(timing, device, tiles, matmul->k, is_heavy) < microseconds)
            return true;
    }
    return false;
}

const char *cto_tiled_plan_by(const struct cto_tuning *tuning, const struct cto_device *device,
                              const struct cto_matmul *matmul, struct cto_matmul_plan *plan) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    const char *reason = refuse(path, device, matmul);
    if (reason)
        return reason;
    struct cto_matmul oriented = orient(matmul);
    struct choice best = choose(tuning, path, device, &oriented);
    if (best.tile < 0)
        return "none of its tiles fits";
    fill_plan(device, &oriented, best.tile, best.splits, plan);
    plan->is_reluctant = has_faster_rival(tuning, path, device, &oriented, best.microseconds);
    return NULL;
}

const char *cto_tiled_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                           struct cto_matmul_plan *plan) {
    return cto_tiled_plan_by(cto_tuning_get(), device, matmul, plan);
}

const char *cto_tiled_plan_with(const struct cto_device *device, const struct cto_matmul *matmul,
                                int tile, int splits, struct cto_matmul_plan *plan) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    const char *reason = refuse(path, device, matmul);
    if (reason)
        return reason;
    struct cto_matmul oriented = orient(matmul);
    if (!tile_fits(path, device, &oriented, &path->tiles[tile]))
        return "the tile does not fit";
    fill_plan(device, &oriented, tile, may_split(path, matmul) ? splits : 1, plan);
    return NULL;
}

static cto_epilogue store_partial_sums(const struct cto_matmul *matmul, void *sums) {
    cto_epilogue epilogue = {.alpha.value.f32 = {1}};
    epilogue.d = cto_matrix_make(sums, CTO_R_32F, matmul->m, CTOBLAS_OP_N);
    epilogue.d.batch_stride = (int64_t)matmul->m * matmul->n;
    return epilogue;
}

cto_tiling cto_make_tiling(const struct cto_matmul *matmul, const struct cto_tile *tile,
                           int splits) {
    return (cto_tiling){.m = matmul->m,
                        .n = matmul->n,
                        .k = matmul->k,
                        .batch_count = matmul->batch_count,
                        .row_tiles = (int32_t)cto_divide_up(matmul->m, tile->rows),
                        .column_tiles = (int32_t)cto_divide_up(matmul->n, tile->columns),
                        .split_depth = split_depth(matmul, tile, splits),
                        .tile_count = (int32_t)(count_tiles(matmul, tile) * splits)};
}

ctoError_t cto_tiled_launch(const struct cto_device *device, const struct cto_matmul *matmul,
                            const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream) {
    const struct cto_tiled_path *path = cto_as_tiled_path(plan->path);
    struct cto_tiled_call call = {.device = device,
                                  .matmul = orient(matmul),
                                  .tile = &path->tiles[plan->variant],
                                  .stream = stream};
    struct cto_matmul *product = &call.matmul;
    struct scratch_layout layout = lay_out_scratch(path, product, call.tile, plan->splits);
    call.tiling = cto_make_tiling(product, call.tile, plan->splits);
    if (layout.size > layout.own)
        call.scratch = (char *)scratch + layout.own;
    if (!plan->sums_gradient)
        product->gradient = CTO_GRADIENT_NONE;

    if (layout.b > layout.a)
        CTO_TRY(cto_repack(&product->a, product->m, product, (char *)scratch + layout.a, stream));
    if (layout.own > layout.b) {
        cto_matrix lines = cto_transposed(product->b);
        CTO_TRY(cto_repack(&lines, product->n, product, (char *)scratch + layout.b, stream));
        product->b = cto_transposed(lines);
    }
    if (plan->splits == 1)
        return path->multiply(&call);

    struct cto_matmul whole = *product;
    product->epilogue = store_partial_sums(product, scratch);
    CTO_TRY(path->multiply(&call));
    return cto_finish_sums(device, &whole, scratch, plan->splits, stream);
}
