// Tries each tile that has a timing, with each way to split k and to realign the operands, and
// keeps the fastest. That takes about a microsecond, so nothing is remembered between calls.
#include "blaslt/opencl/tiled/choice.h"

#include "blaslt/opencl/tiled/repack.h"

#include <math.h>

enum {
    SKINNY_LINES = 32,
    MIN_SPLIT_DEPTH = 128,
    MAX_SPLIT_ROUNDS = 4, // with more tiles for each compute unit, splitting evens out too little
    MAX_REALIGNED_BYTES = 512 << 20, // speed alone should not run a program out of memory
};

// What the passes around the product cost on an H100. Other GPUs are slower at all of it alike.
static const double PASS_MICROSECONDS = 2.5;
static const double SUMS_PER_MICROSECOND = 250e3, COPIED_BYTES_PER_MICROSECOND = 1.3e6;

struct alignment {
    double misalignment;      // 0 for lines that start on cache lines, and 1 for those of the trial
    double copy_microseconds; // infinite where a copy is no option
};

struct search {
    const struct cto_tiled_path *path;
    const struct cto_device *device;
    const struct cto_matmul *matmul;
    enum cto_trial trial;
    struct alignment a, b;
    struct cto_tiled_choice best;
    double microseconds;
};

bool cto_tile_fits(const struct cto_tiled_path *path, const struct cto_device *device,
                   const struct cto_matmul *matmul, int tile) {
    return cto_count_tiles(matmul, &path->tiles[tile]) <= CTO_MAX_EXTENT &&
           path->tile_fits(device, matmul, &path->tiles[tile]);
}

bool cto_may_split(const struct cto_tiled_path *path, const struct cto_matmul *matmul) {
    return path->splits_k && matmul->arithmetic == CTO_ARITHMETIC_FLOAT;
}

// Whether it costs much more than storing D.
static bool is_heavy(const cto_epilogue *epilogue) {
    return epilogue->steps.activation == CTO_ACTIVATION_DGELU || epilogue->steps.adds_c ||
           (epilogue->steps.activation == CTO_ACTIVATION_GELU && epilogue->steps.has_aux) ||
           epilogue->steps.post_op_count;
}

// What costs is the share of blocks that straddle two cache lines. Only the leading dimension
// counts, so that a program's results do not depend on where its matrices happen to lie.
static struct alignment judge_alignment(const struct search *search, struct cto_operand operand) {
    int64_t pitch = operand.lines.ld * operand.lines.format.size;
    if (!search->path->path.uses_tensor_cores || pitch % BLOCK_BYTES == 0 ||
        !cto_reads_in_place(search->path, &operand.lines))
        return (struct alignment){0, INFINITY};
    double bytes = (double)cto_repacked_size(&operand, search->matmul);
    return (struct alignment){(double)(BLOCK_BYTES - (pitch & -pitch)) / (BLOCK_BYTES - 16),
                              bytes > MAX_REALIGNED_BYTES
                                  ? INFINITY
                                  : PASS_MICROSECONDS + bytes / COPIED_BYTES_PER_MICROSECOND};
}

// `other_passes` is the time of the passes that `choice` needs anyway.
static void consider(struct search *search, const struct cto_timing *timing, int64_t tiles,
                     struct cto_tiled_choice choice, double other_passes) {
    const struct cto_tile *tile = cto_timing_tile(timing);
    int depth = search->matmul->k / choice.splits;
    enum cto_trial trial = choice.splits > 1 ? CTO_TRIAL_LIGHT : search->trial;
    double time = other_passes + cto_timing_predict(timing, search->device, tiles, depth, trial);
    if (time >= search->microseconds)
        return;
    if (search->a.misalignment > 0 || search->b.misalignment > 0) {
        double loss =
            cto_timing_predict(timing, search->device, tiles, depth, CTO_TRIAL_UNALIGNED) -
            cto_timing_predict(timing, search->device, tiles, depth, CTO_TRIAL_LIGHT);
        double loss_per_line = fmax(loss, 0) / (tile->rows + tile->columns);
        double a_loss = loss_per_line * tile->rows * search->a.misalignment;
        double b_loss = loss_per_line * tile->columns * search->b.misalignment;
        choice.realigns_a = search->a.copy_microseconds < a_loss;
        choice.realigns_b = search->b.copy_microseconds < b_loss;
        time +=
            fmin(search->a.copy_microseconds, a_loss) + fmin(search->b.copy_microseconds, b_loss);
    }
    if (time < search->microseconds) {
        search->best = choice;
        search->microseconds = time;
    }
}

static void consider_tile(struct search *search, const struct cto_timing *timing) {
    const struct cto_matmul *matmul = search->matmul;
    struct cto_tiled_choice choice = {.tile = timing->tile, .splits = 1};
    int64_t tiles = cto_count_tiles(matmul, cto_timing_tile(timing));
    double sums = (double)matmul->m * matmul->n * matmul->batch_count;
    consider(search, timing, tiles, choice, 0);
    while (cto_may_split(search->path, matmul)) {
        choice.splits += (choice.splits + 3) / 4;
        double summing = PASS_MICROSECONDS + choice.splits * sums / SUMS_PER_MICROSECOND;
        if (matmul->k < choice.splits * MIN_SPLIT_DEPTH || summing > search->microseconds ||
            tiles * choice.splits > (int64_t)MAX_SPLIT_ROUNDS * search->device->compute_units)
            return;
        consider(search, timing, tiles * choice.splits, choice, summing);
    }
}

// A skinny product is bound by reading its long operand, and repacking that triples the traffic.
static bool is_mostly_repacking(const struct cto_tiled_path *path,
                                const struct cto_matmul *matmul) {
    cto_matrix longer = matmul->m > matmul->n ? matmul->a : cto_transposed(matmul->b);
    return (matmul->m <= SKINNY_LINES || matmul->n <= SKINNY_LINES) && longer.format.size == 4 &&
           cto_is_strided(&longer) && !cto_reads_in_place(path, &longer);
}

static bool has_faster_rival(const struct search *search, const struct cto_tuning *tuning,
                             enum cto_input_kind inputs) {
    const struct cto_device *device = search->device;
    if (search->path->path.uses_tensor_cores)
        return is_mostly_repacking(search->path, search->matmul);
    // CLBlast comes tuned for many GPUs on which our kernel has never been measured.
    if (!tuning->is_measured)
        return inputs == CTO_INPUTS_FP32 && !device->is_nvidia && !device->is_cpu;

    int64_t tiles = cto_count_tiles(search->matmul, &cto_nominal_tile);
    for (size_t i = 0; i < tuning->count; i++) {
        const struct cto_timing *timing = &tuning->timings[i];
        if (!cto_as_tiled_path(timing->path) && timing->inputs == inputs &&
            cto_timing_predict(timing, device, tiles, search->matmul->k, search->trial) <
                search->microseconds)
            return true;
    }
    return false;
}

bool cto_choose(const struct cto_tuning *tuning, const struct cto_tiled_path *path,
                const struct cto_device *device, const struct cto_matmul *matmul,
                struct cto_tiled_choice *choice, bool *is_reluctant) {
    struct search search = {.path = path,
                            .device = device,
                            .matmul = matmul,
                            .trial =
                                is_heavy(&matmul->epilogue) ? CTO_TRIAL_HEAVY : CTO_TRIAL_LIGHT,
                            .best = {.tile = -1, .splits = 1},
                            .microseconds = INFINITY};
    search.a = judge_alignment(&search, cto_operand_a(matmul));
    search.b = judge_alignment(&search, cto_operand_b(matmul));
    enum cto_input_kind inputs = cto_input_kind(&path->path, matmul);
    for (size_t i = 0; i < tuning->count; i++) {
        const struct cto_timing *timing = &tuning->timings[i];
        if (timing->path == &path->path && timing->inputs == inputs &&
            cto_tile_fits(path, device, matmul, timing->tile))
            consider_tile(&search, timing);
    }
    // Without timings, the first tile that fits.
    for (int tile = 0; search.best.tile < 0 && tile < path->tile_count; tile++)
        if (cto_tile_fits(path, device, matmul, tile))
            search.best.tile = tile;
    *choice = search.best;
    *is_reluctant = has_faster_rival(&search, tuning, inputs);
    return choice->tile >= 0;
}
