// Tries each tile that has a timing, with each way to split k and to realign the operands, and
// keeps the fastest. That takes as long as a launch, so each thread remembers its latest choices.
#include "blaslt/opencl/tiled/choice.h"

#include "blaslt/layout.h"
#include "blaslt/opencl/tiled/contest.h"
#include "blaslt/opencl/tiled/repack.h"

#include <math.h>
#include <string.h>

enum {
    REMEMBERED_CHOICES = 32,
    SKINNY_LINES = 32,
    MIN_SPLIT_DEPTH = 128,
    MAX_SPLIT_ROUNDS = 4, // with more tiles for each compute unit, splitting evens out too little
    MAX_REALIGNED_BYTES = 512 << 20, // speed alone should not run a program out of memory
};

// What the passes around the product cost on an H100. Other GPUs are slower at all of it alike.
static const double PASS_MICROSECONDS = 2.5;
static const double SUMMING_MICROSECONDS = 4; // the pass, and the stores of the parts before it
static const double SUMS_PER_MICROSECOND = 250e3, COPIED_BYTES_PER_MICROSECOND = 1.6e6;

// These are fitted to the times of many choices for each of 337 random shapes, on an H100 and an
// H200. Reading aligned lines takes this share of the time that those of the unaligned trial take.
static const double ALIGNED_READING = 0.3;
static const double STRADDLING_MISALIGNMENT = 0.3, MISALIGNMENT_BY_THREADS = 0.5;

// The L1 cache and shared memory are one, so a tile that threads read whole is this much slower.
static const double SLOWING_BY_THREADS = 0.17;

// For each way to read an operand.
struct alignment {
    double misalignment[CTO_READINGS]; // 0 for lines that start on cache lines, 1 as in the trial
    double microseconds[CTO_READINGS]; // before the product; infinite where it is no option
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
    return path->splits_k && matmul->arithmetic != CTO_ARITHMETIC_INTEGER &&
           matmul->arithmetic != CTO_ARITHMETIC_SCALED_INTEGER;
}

// Whether it costs much more than storing D.
static bool is_heavy(const struct cto_device *device, const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    return epilogue->steps.activation == CTO_ACTIVATION_DGELU || epilogue->steps.adds_c ||
           (epilogue->steps.activation == CTO_ACTIVATION_GELU && epilogue->steps.has_aux) ||
           epilogue->steps.post_op_count || (!device->is_cpu && matmul->m % 4);
}

// Lines that start in the middle of a sector are slow to read, and those that merely straddle two
// cache lines a little. Only the leading dimension counts, so that a program's results do not
// depend on where its matrices happen to lie.
static struct alignment judge_alignment(const struct search *search, struct cto_lines operand) {
    int64_t pitch = operand.lines.ld * operand.lines.format.size;
    struct alignment alignment = {.microseconds = {0, INFINITY, INFINITY}};
    if (search->path->reads_in_place != cto_tensor_cores_read_in_place ||
        pitch % BLOCK_BYTES == 0 || !cto_reads_in_place(search->path, &operand.lines))
        return alignment;
    alignment.misalignment[CTO_READ_IN_PLACE] = pitch % SECTOR_BYTES ? 1 : STRADDLING_MISALIGNMENT;
    alignment.misalignment[CTO_READ_BY_THREADS] = MISALIGNMENT_BY_THREADS;
    double bytes = (double)cto_repacked_size(&operand, search->matmul);
    if (bytes <= MAX_REALIGNED_BYTES)
        alignment.microseconds[CTO_READ_REALIGNED] =
            PASS_MICROSECONDS + bytes / COPIED_BYTES_PER_MICROSECOND;
    if (pitch % SECTOR_BYTES && cto_may_read_by_threads(search->path, search->matmul))
        alignment.microseconds[CTO_READ_BY_THREADS] = 0;
    return alignment;
}

// The tiles of a choice: those that take all of k, and the parts of the others.
struct work {
    int64_t whole_tiles, parts;
    int part_depth;
};

static double predict(const struct search *search, const struct cto_timing *timing,
                      struct work work, enum cto_trial trial) {
    double time = 0;
    if (work.whole_tiles)
        time =
            cto_timing_predict(timing, search->device, work.whole_tiles, search->matmul->k, trial);
    if (work.parts)
        time += cto_timing_predict(timing, search->device, work.parts, work.part_depth,
                                   trial == CTO_TRIAL_HEAVY ? CTO_TRIAL_LIGHT : trial);
    return work.whole_tiles && work.parts ? time - PASS_MICROSECONDS : time; // one launch has both
}

static void keep_if_faster(struct search *search, struct cto_tiled_choice choice, double time) {
    if (time < search->microseconds) {
        search->best = choice;
        search->microseconds = time;
    }
}

// Compute units share the way to the cache, so each reads faster while others are idle.
static double crowding(const struct search *search, struct work work) {
    int64_t tiles = work.whole_tiles + work.parts;
    return sqrt((double)tiles / (double)cto_round_up(tiles, search->device->compute_units));
}

// Reading runs beside the product. The slower decides, but where they are close each holds up the
// other: this is the norm of order 4.
static double overlap(double reading, double product) {
    return sqrt(hypot(reading * reading, product * product));
}

// `other_passes` is the time of the passes that `choice` needs anyway.
static void consider(struct search *search, const struct cto_timing *timing, struct work work,
                     struct cto_tiled_choice choice, double other_passes) {
    const struct cto_tile *tile = cto_timing_tile(timing);
    double time = other_passes + predict(search, timing, work, search->trial);
    if (time >= search->microseconds ||
        search->a.misalignment[CTO_READ_IN_PLACE] + search->b.misalignment[CTO_READ_IN_PLACE] ==
            0) {
        keep_if_faster(search, choice, time);
        return;
    }
    double aligned = predict(search, timing, work, CTO_TRIAL_LIGHT);
    double unaligned = predict(search, timing, work, CTO_TRIAL_UNALIGNED) * crowding(search, work);
    for (int ways = 0; ways < CTO_READINGS * CTO_READINGS; ways++) {
        choice.a = ways % CTO_READINGS;
        choice.b = ways / CTO_READINGS;
        double lines = tile->rows * search->a.misalignment[choice.a] +
                       tile->columns * search->b.misalignment[choice.b];
        double share = lines / (tile->rows + tile->columns);
        double reading = unaligned * (ALIGNED_READING + (1 - ALIGNED_READING) * share);
        double by_threads = tile->rows * (choice.a == CTO_READ_BY_THREADS) +
                            tile->columns * (choice.b == CTO_READ_BY_THREADS);
        double product =
            aligned * (1 + SLOWING_BY_THREADS * by_threads / (tile->rows + tile->columns));
        double copying = search->a.microseconds[choice.a] + search->b.microseconds[choice.b];
        keep_if_faster(search, choice, time + copying + overlap(reading, product) - aligned);
    }
}

// With k split, a gradient that the kernel would have summed takes a pass of its own.
static double gradient_microseconds(const struct search *search) {
    const struct cto_matmul *matmul = search->matmul;
    if (!matmul->gradient || !search->path->sums_gradient ||
        !search->path->sums_gradient(search->device, matmul))
        return 0;
    double rows = matmul->gradient == CTO_GRADIENT_OF_B ? matmul->n : matmul->m;
    double columns = matmul->gradient == CTO_GRADIENT_OF_D ? matmul->n : matmul->k;
    double bytes = rows * columns * matmul->batch_count * matmul->a.format.size;
    return 2 * PASS_MICROSECONDS + bytes / (2 * COPIED_BYTES_PER_MICROSECOND);
}

static void consider_whole(struct search *search, const struct cto_timing *timing) {
    struct work work = {.whole_tiles = cto_count_tiles(search->matmul, cto_timing_tile(timing))};
    consider(search, timing, work, (struct cto_tiled_choice){.tile = timing->tile, .splits = 1}, 0);
}

static void consider_splits(struct search *search, const struct cto_timing *timing) {
    const struct cto_matmul *matmul = search->matmul;
    int64_t tiles = cto_count_tiles(matmul, cto_timing_tile(timing));
    int64_t split_tiles = cto_count_split_tiles(search->path, search->device, tiles);
    double split_share = (double)split_tiles / (double)tiles;
    double sums = split_share * matmul->m * matmul->n * matmul->batch_count *
                  (double)cto_sum_size(matmul->arithmetic) / sizeof(float);
    double passes = SUMMING_MICROSECONDS + gradient_microseconds(search);
    double least = cto_timing_predict_even(timing, search->device, tiles, matmul->k);
    for (int splits = 2; split_tiles; splits += (splits + 7) / 8) {
        struct work work = {tiles - split_tiles, split_tiles * splits, matmul->k / splits};
        double summing = passes + splits * sums / SUMS_PER_MICROSECOND;
        if (work.part_depth < MIN_SPLIT_DEPTH || least + summing > search->microseconds ||
            work.parts > (int64_t)MAX_SPLIT_ROUNDS * search->device->compute_units)
            return;
        struct cto_tiled_choice choice = {.tile = timing->tile, .splits = splits};
        consider(search, timing, work, choice, summing);
    }
}

// The timing as one of `path`, in `copy` if it is borrowed; or NULL.
static const struct cto_timing *timing_for(const struct cto_tiled_path *path, bool borrows,
                                           const struct cto_timing *timing,
                                           struct cto_timing *copy) {
    if (timing->path != &(borrows ? path->timed_like : path)->path)
        return NULL;
    for (int tile = 0; borrows && tile < path->tile_count; tile++)
        if (strcmp(path->tiles[tile].name, cto_timing_tile(timing)->name) == 0) {
            *copy = *timing;
            copy->path = &path->path;
            copy->tile = tile;
            return copy;
        }
    return borrows ? NULL : timing;
}

// Whole tiles come first, since a good one cuts the longer search among splits short.
static void consider_tiles(struct search *search, const struct cto_tuning *tuning,
                           enum cto_input_kind inputs) {
    const struct cto_tiled_path *path = search->path;
    const bool borrows = path->timed_like && !cto_tuning_has_path(tuning, &path->path);
    for (int splitting = 0; splitting <= cto_may_split(path, search->matmul); splitting++)
        for (size_t i = 0; i < tuning->count; i++) {
            struct cto_timing copy;
            const struct cto_timing *timing = timing_for(path, borrows, &tuning->timings[i], &copy);
            if (timing && timing->inputs == inputs &&
                cto_tile_fits(path, search->device, search->matmul, timing->tile))
                (splitting ? consider_splits : consider_whole)(search, timing);
        }
}

// A skinny product is bound by reading its long operand, and repacking that triples the traffic.
static bool is_mostly_repacking(const struct cto_tiled_path *path,
                                const struct cto_matmul *matmul) {
    cto_matrix longer = matmul->m > matmul->n ? matmul->a : cto_transposed(matmul->b);
    return (matmul->m <= SKINNY_LINES || matmul->n <= SKINNY_LINES) && longer.format.size == 4 &&
           cto_is_strided(&longer) && !cto_reads_in_place(path, &longer);
}

static struct search run_search(const struct cto_tuning *tuning, const struct cto_tiled_path *path,
                                const struct cto_device *device, const struct cto_matmul *matmul) {
    struct search search = {.path = path,
                            .device = device,
                            .matmul = matmul,
                            .trial = is_heavy(device, matmul) ? CTO_TRIAL_HEAVY : CTO_TRIAL_LIGHT,
                            .best = {.tile = -1, .splits = 1},
                            .microseconds = INFINITY};
    search.a = judge_alignment(&search, cto_operand_a(matmul));
    search.b = judge_alignment(&search, cto_operand_b(matmul));
    consider_tiles(&search, tuning, cto_input_kind(&path->path, matmul));
    if (path->preparation)
        search.microseconds += path->preparation(matmul);
    return search;
}

static bool has_faster_rival(const struct search *search, const struct cto_tuning *tuning) {
    const struct cto_device *device = search->device;
    enum cto_input_kind inputs = cto_input_kind(&search->path->path, search->matmul);
    if (search->path->rival) {
        struct cto_matmul whole = *search->matmul;
        whole.wanted = CTO_WANTS_ALL;
        return run_search(tuning, search->path->rival, device, &whole).microseconds <
               search->microseconds;
    }
    if (search->path->path.uses_tensor_cores)
        return is_mostly_repacking(search->path, search->matmul);
    if (!tuning->is_measured)
        return inputs == CTO_INPUTS_FP32 && !device->has_built_in_tuning && !device->is_cpu &&
               cto_clblast_wins(device, search->matmul);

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
    struct search search = run_search(tuning, path, device, matmul);
    // Without timings, the first tile that fits.
    for (int tile = 0; search.best.tile < 0 && tile < path->tile_count; tile++)
        if (cto_tile_fits(path, device, matmul, tile))
            search.best.tile = tile;
    *choice = search.best;
    *is_reluctant = has_faster_rival(&search, tuning);
    return choice->tile >= 0;
}

// The matmul without what no choice depends on, so that the layers of a network share an entry.
static void reduce_to_key(const struct cto_matmul *matmul, struct cto_matmul *key) {
    memcpy(key, matmul, sizeof *key);
    cto_epilogue *epilogue = &key->epilogue;
    cto_matrix *matrices[] = {&key->a,      &key->b,        &epilogue->c,
                              &epilogue->d, &epilogue->aux, &epilogue->bias};
    for (size_t i = 0; i < sizeof matrices / sizeof(cto_matrix *); i++)
        matrices[i]->address %= BLOCK_BYTES;
    memset(&epilogue->alpha.value, 0, sizeof epilogue->alpha.value);
    memset(&epilogue->beta.value, 0, sizeof epilogue->beta.value);
}

bool cto_choose_or_recall(const struct cto_tiled_path *path, const struct cto_device *device,
                          const struct cto_matmul *matmul, struct cto_tiled_choice *choice,
                          bool *is_reluctant) {
    static _Thread_local struct memory {
        const struct cto_tiled_path *path;
        const struct cto_device *device;
        unsigned char key[sizeof *matmul]; // padding that differs only costs a search
        struct cto_tiled_choice choice;
        bool is_reluctant;
    } memories[REMEMBERED_CHOICES];
    static _Thread_local unsigned searches;

    struct cto_matmul key;
    reduce_to_key(matmul, &key);
    struct memory *found = NULL;
    for (struct memory *at = memories; !found && at < memories + REMEMBERED_CHOICES; at++)
        if (at->path == path && at->device == device &&
            memcmp(at->key, (unsigned char *)&key, sizeof key) == 0)
            found = at;
    if (!found) {
        found = &memories[searches++ % REMEMBERED_CHOICES];
        *found = (struct memory){.path = path, .device = device};
        memcpy(found->key, &key, sizeof key);
        cto_choose(cto_tuning_get(), path, device, matmul, &found->choice, &found->is_reluctant);
    }
    *choice = found->choice;
    *is_reluctant = found->is_reluctant;
    return choice->tile >= 0;
}
