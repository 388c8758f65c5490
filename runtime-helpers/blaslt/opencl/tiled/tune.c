// Times matmuls on random inputs, as programs call them: queued back to back, by the host's clock.
#include "blaslt/opencl/tiled/tune.h"

#include "blaslt/layout.h"
#include "blaslt/opencl/paths.h"
#include "blaslt/plan.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { SAMPLES = 3, MAX_CALLS = 20, PATTERN_WORDS = 65521 };

// Longer bursts would measure how far a GPU throttles rather than the kernel.
static const double SAMPLE_MICROSECONDS = 1000;

static const struct {
    ctoDataType inputs, outputs;
    uint32_t random_bits, fixed_bits; // of a word of inputs: any sign and mantissa, about 0.25
    int arithmetic;
} kinds[CTO_INPUT_KINDS] = {
    [CTO_INPUTS_FP32] = {CTO_R_32F, CTO_R_32F, 0x807fffff, 0x3e000000, CTO_ARITHMETIC_FLOAT},
    [CTO_INPUTS_TF32] = {CTO_R_32F, CTO_R_32F, 0x807fffff, 0x3e000000, CTO_ARITHMETIC_FLOAT},
    [CTO_INPUTS_16_BIT] = {CTO_R_16BF, CTO_R_16BF, 0x807f807f, 0x3e003e00, CTO_ARITHMETIC_FLOAT},
    [CTO_INPUTS_8_BIT] = {CTO_R_8F_E4M3, CTO_R_16BF, 0x87878787, 0x20202020, CTO_ARITHMETIC_FLOAT},
    [CTO_INPUTS_FP64] = {CTO_R_64F, CTO_R_64F, 0x800fffff, 0x3fc00000, CTO_ARITHMETIC_DOUBLE},
    [CTO_INPUTS_COMPLEX_FP64] = {CTO_C_64F, CTO_C_64F, 0x800fffff, 0x3fc00000,
                                 CTO_ARITHMETIC_DOUBLE_COMPLEX},
};

static double now_in_microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

// Zeros would multiply faster than real data does.
static ctoError_t fill_randomly(char *memory, size_t size, enum cto_input_kind kind) {
    uint32_t *pattern = malloc(PATTERN_WORDS * sizeof *pattern);
    if (!pattern)
        return ctoErrorMemoryAllocation;
    uint64_t state = 1;
    for (int i = 0; i < PATTERN_WORDS; i++) {
        state = state * 6364136223846793005u + 1442695040888963407u;
        pattern[i] = (state >> 32 & kinds[kind].random_bits) | kinds[kind].fixed_bits;
    }
    size_t filled = size < PATTERN_WORDS * sizeof *pattern ? size : PATTERN_WORDS * sizeof *pattern;
    ctoError_t error = cto_copy(NULL, memory, pattern, filled);
    free(pattern);
    for (; error == ctoSuccess && filled < size; filled *= 2)
        error = cto_copy(NULL, memory + filled, memory,
                         size - filled < filled ? size - filled : filled);
    return error;
}

// The squarest shape that gives each compute unit at most `rounds` tiles.
static struct cto_matmul make_shape(const struct cto_device *device,
                                    const struct cto_timing *timing, int rounds, int depth) {
    const struct cto_tile *tile = cto_timing_tile(timing);
    int tiles = device->compute_units * rounds;
    int row_tiles = (int)fmin(tiles, ceil(sqrt((double)tiles * tile->columns / tile->rows)));
    return (struct cto_matmul){.m = row_tiles * tile->rows,
                               .n = tiles / row_tiles * tile->columns,
                               .k = depth,
                               .batch_count = 1,
                               .arithmetic = kinds[timing->inputs].arithmetic};
}

static struct cto_matmul largest_shape(const struct cto_device *device,
                                       const struct cto_timing *timing) {
    return make_shape(device, timing, cto_timed_rounds[1], cto_timed_depths[CTO_TIMED_DEPTHS - 1]);
}

// Room for a line of A or B, and for the 16 bytes that misalign the next.
static size_t line_size(const struct cto_matmul *matmul) {
    return cto_sum_size(matmul->arithmetic) * matmul->k + 16;
}

// Of A, B and the bias.
static size_t inputs_size(const struct cto_matmul *matmul) {
    return (matmul->m + matmul->n) * line_size(matmul) +
           cto_sum_size(matmul->arithmetic) * matmul->m;
}

static size_t output_size(const struct cto_matmul *matmul) {
    return cto_sum_size(matmul->arithmetic) * matmul->m * matmul->n;
}

static void place_matrices(struct cto_matmul *matmul, enum cto_input_kind kind,
                           enum cto_trial trial, char *memory, char *outputs) {
    char *b = memory + matmul->m * line_size(matmul), *bias = b + matmul->n * line_size(matmul);
    char *d = outputs, *aux = d + output_size(matmul);
    cto_epilogue *epilogue = &matmul->epilogue;
    matmul->a = cto_matrix_make(memory, kinds[kind].inputs, matmul->k, CTOBLAS_OP_T);
    matmul->b = cto_matrix_make(b, kinds[kind].inputs, matmul->k, CTOBLAS_OP_N);
    matmul->narrowing = kind == CTO_INPUTS_TF32 ? CTO_NARROW_TO_TF32 : CTO_NARROW_NEVER;
    matmul->fast_accumulation = true;
    epilogue->c = epilogue->d = cto_matrix_make(d, kinds[kind].outputs, matmul->m, CTOBLAS_OP_N);
    epilogue->bias = cto_matrix_make(bias, kinds[kind].outputs, matmul->m, CTOBLAS_OP_N);
    epilogue->alpha = cto_factor_one(matmul->arithmetic);
    epilogue->steps.adds_bias = true;
    if (trial == CTO_TRIAL_UNALIGNED)
        matmul->a.ld = matmul->b.ld = matmul->k + 16 / matmul->a.format.size;
    if (trial == CTO_TRIAL_HEAVY && CTO_ARITHMETIC_IS_DOUBLE(matmul->arithmetic)) {
        epilogue->beta = epilogue->alpha;
        epilogue->steps.adds_c = true;
    } else if (trial == CTO_TRIAL_HEAVY) {
        epilogue->aux = cto_matrix_make(aux, kinds[kind].outputs, matmul->m, CTOBLAS_OP_N);
        epilogue->steps.activation = CTO_ACTIVATION_GELU;
        epilogue->steps.has_aux = true;
    }
}

static ctoError_t time_calls(const struct cto_device *device, const struct cto_matmul *matmul,
                             const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream,
                             int calls, double *microseconds) {
    double start = now_in_microseconds();
    for (int call = 0; call < calls; call++)
        CTO_TRY(plan->path->launch(device, matmul, plan, scratch, stream));
    CTO_TRY(cto_stream_synchronize(stream));
    *microseconds = (now_in_microseconds() - start) / calls;
    return ctoSuccess;
}

// The first call builds the kernel, and the second tells how many calls fill a sample.
ctoError_t cto_time_plan(const struct cto_device *device, const struct cto_matmul *matmul,
                         const struct cto_matmul_plan *plan, void *scratch, ctoStream_t stream,
                         float *best) {
    double time;
    CTO_TRY(time_calls(device, matmul, plan, scratch, stream, 1, &time));
    CTO_TRY(time_calls(device, matmul, plan, scratch, stream, 1, &time));
    *best = (float)time;
    int calls = (int)fmin(MAX_CALLS, ceil(SAMPLE_MICROSECONDS / time));
    for (int sample = calls > 1 ? 0 : SAMPLES - 1; sample < SAMPLES; sample++) {
        CTO_TRY(time_calls(device, matmul, plan, scratch, stream, calls, &time));
        *best = fminf(*best, (float)time);
    }
    return ctoSuccess;
}

static ctoError_t time_matmul(const struct cto_device *device, const struct cto_timing *timing,
                              const struct cto_matmul *matmul, bool only_builds,
                              float *microseconds) {
    struct cto_matmul_plan plan = {.path = timing->path};
    struct cto_tiled_choice choice = {.tile = timing->tile, .splits = 1};
    if (cto_input_kind(timing->path, matmul) != timing->inputs ||
        (cto_as_tiled_path(timing->path) ? cto_tiled_plan_with(device, matmul, choice, &plan)
                                         : cto_plan_with(timing->path, device, matmul, &plan)))
        return ctoErrorNotSupported;
    void *scratch;
    CTO_TRY(cto_scratch_acquire(NULL, plan.scratch_size, &scratch));
    ctoError_t error = only_builds
                           ? plan.path->launch(device, matmul, &plan, scratch, NULL)
                           : cto_time_plan(device, matmul, &plan, scratch, NULL, microseconds);
    cto_scratch_release(NULL, scratch);
    const struct cto_tiled_path *tiled = cto_as_tiled_path(timing->path);
    if (tiled && tiled->preparation)
        *microseconds = fmaxf(*microseconds - (float)tiled->preparation(matmul), *microseconds / 4);
    return error;
}

// No build depends on the depth, or on what the inputs hold.
static ctoError_t time_shapes(const struct cto_device *device, struct cto_timing *timing,
                              bool only_builds, char *memory, size_t inputs) {
    if (!only_builds)
        CTO_TRY(fill_randomly(memory, inputs, timing->inputs));
    else
        CTO_TRY(cto_fill(NULL, memory, 0, inputs));
    for (int i = 0; i < CTO_TRIALS * CTO_TIMED_SHAPES; i += only_builds ? CTO_TIMED_DEPTHS : 1) {
        int trial = i / CTO_TIMED_SHAPES, rounds = i / CTO_TIMED_DEPTHS % 2,
            depth = i % CTO_TIMED_DEPTHS;
        struct cto_matmul matmul =
            make_shape(device, timing, cto_timed_rounds[rounds], cto_timed_depths[depth]);
        place_matrices(&matmul, timing->inputs, trial, memory, memory + inputs);
        CTO_TRY(time_matmul(device, timing, &matmul, only_builds,
                            &timing->microseconds[trial][rounds][depth]));
    }
    return ctoSuccess;
}

static ctoError_t measure(const struct cto_device *device, struct cto_timing *timing,
                          bool only_builds) {
    struct cto_matmul largest = largest_shape(device, timing);
    if (CTO_ARITHMETIC_IS_DOUBLE(largest.arithmetic) != (timing->path == &cto_dmma_path.path))
        return ctoErrorNotSupported;
    void *memory;
    CTO_TRY(cto_scratch_acquire(NULL, inputs_size(&largest) + 2 * output_size(&largest), &memory));
    ctoError_t error = time_shapes(device, timing, only_builds, memory, inputs_size(&largest));
    cto_scratch_release(NULL, memory);
    return error;
}

ctoError_t cto_timing_measure(const struct cto_device *device, struct cto_timing *timing) {
    return measure(device, timing, false);
}

static void print_timing(FILE *progress, const struct cto_device *device,
                         const struct cto_timing *timing) {
    const struct cto_tile *tile = cto_timing_tile(timing);
    struct cto_matmul largest = largest_shape(device, timing);
    fprintf(progress, "%-9s %-16s %-7s %10.1f GFLOP/s\n", timing->path->name, tile->name,
            cto_input_kind_names[timing->inputs],
            2e-3 * largest.m * largest.n * largest.k /
                timing->microseconds[CTO_TRIAL_LIGHT][1][CTO_TIMED_DEPTHS - 1]);
    fflush(progress);
}

static ctoError_t add_timing(const struct cto_device *device, struct cto_timing timing,
                             FILE *progress, struct cto_tuning *tuning) {
    ctoError_t error = cto_timing_measure(device, &timing);
    // A tile that this device cannot build or launch is left out of the table, and so never chosen.
    if (error == ctoErrorNotSupported || error == ctoErrorInvalidKernelImage ||
        error == ctoErrorLaunchOutOfResources || error == ctoErrorInvalidConfiguration)
        return ctoSuccess;
    CTO_TRY(error);
    struct cto_timing *grown = realloc(tuning->timings, (tuning->count + 1) * sizeof timing);
    if (!grown)
        return ctoErrorMemoryAllocation;
    tuning->timings = grown;
    tuning->timings[tuning->count++] = timing;
    print_timing(progress, device, &timing);
    return ctoSuccess;
}

// Whether the path takes the timing's inputs. Planning touches no matrix.
static bool takes_inputs(const struct cto_device *device, const struct cto_matmul_path *path,
                         const struct cto_timing *timing) {
    char *nowhere = (char *)(uintptr_t)BLOCK_BYTES;
    struct cto_matmul matmul = largest_shape(device, timing);
    place_matrices(&matmul, timing->inputs, CTO_TRIAL_LIGHT, nowhere, nowhere);
    struct cto_matmul_plan plan = {.path = path};
    const struct cto_tuning none = {0};
    return cto_input_kind(path, &matmul) == timing->inputs &&
           !(cto_as_tiled_path(path) ? cto_tiled_plan_by(&none, device, &matmul, &plan)
                                     : cto_plan_with(path, device, &matmul, &plan));
}

// The planner never gets past a path on tensor cores that has no rival.
static bool may_be_chosen(const struct cto_device *device, const struct cto_timing *timing) {
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path != timing->path;
         path++) {
        const struct cto_tiled_path *tiled = cto_as_tiled_path(*path);
        if (tiled && tiled->path.uses_tensor_cores && !tiled->rival &&
            takes_inputs(device, *path, timing))
            return false;
    }
    // This one takes none of the shapes that are timed.
    return timing->path != &cto_tiny_path && takes_inputs(device, timing->path, timing);
}

// Sets the timing that has this number among those worth measuring. False past the last.
static bool find_timing(const struct cto_device *device, int number, struct cto_timing *timing) {
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++) {
        const struct cto_tiled_path *tiled = cto_as_tiled_path(*path);
        const int tiles = tiled ? tiled->tile_count : 1;
        for (enum cto_input_kind inputs = 0; inputs < CTO_INPUT_KINDS; inputs++) {
            *timing = (struct cto_timing){.path = *path, .inputs = inputs};
            if (!may_be_chosen(device, timing))
                continue;
            timing->tile = number;
            if ((number -= tiles) < 0)
                return true;
        }
    }
    return false;
}

void cto_tune_build(const struct cto_device *device, int share, int shares) {
    struct cto_timing timing;
    for (int number = share; find_timing(device, number, &timing); number += shares)
        measure(device, &timing, true);
    cto_stream_synchronize(NULL);
}

ctoError_t cto_tune(const struct cto_device *device, FILE *progress, struct cto_tuning *tuning) {
    *tuning = (struct cto_tuning){.is_measured = true};
    struct cto_timing timing;
    for (int number = 0; find_timing(device, number, &timing); number++)
        CTO_TRY(add_timing(device, timing, progress, tuning));
    return ctoSuccess;
}
