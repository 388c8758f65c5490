// Every path against a plain reference, on seeded random problems: types, shapes, strides, offsets,
// orders, batches, pointer modes, scales and epilogues. Each runs twice, and must repeat bit for
// bit.
//
//     runtime-blaslt-random [PATH|all [SEED [COUNT [LARGEST_SIZE [PRECISION]]]]]
//
// A failure prints the arguments that repeat it. With no arguments and no CUTOVER_TEST_ALL, CLBlast
// gets only fp32 in small batches, since each of its other kernels builds for many seconds.
#include "blaslt/path.h"
#include "paths.h"
#include "reference.h"

#define ALL(type) type, type, type, type
#define E4M3 CTO_R_8F_E4M3
#define E5M2 CTO_R_8F_E5M2

// The first four are the common ones, and are drawn more often.
static const struct precision precisions[] = {
    {"fp32", ALL(CTO_R_32F), CTO_R_32F, CTO_R_32F, CTOBLAS_COMPUTE_32F},
    {"tf32", ALL(CTO_R_32F), CTO_R_32F, CTO_R_32F, CTOBLAS_COMPUTE_32F_FAST_TF32},
    {"fp16", ALL(CTO_R_16F), CTO_R_32F, CTO_R_16F, CTOBLAS_COMPUTE_32F},
    {"bf16", ALL(CTO_R_16BF), CTO_R_32F, CTO_R_16BF, CTOBLAS_COMPUTE_32F},
    {"fp64", ALL(CTO_R_64F), CTO_R_64F, CTO_R_64F, CTOBLAS_COMPUTE_64F},
    {"fp32-fast16", ALL(CTO_R_32F), CTO_R_32F, CTO_R_32F, CTOBLAS_COMPUTE_32F_FAST_16F},
    {"fp32-fastbf16", ALL(CTO_R_32F), CTO_R_32F, CTO_R_32F, CTOBLAS_COMPUTE_32F_FAST_16BF},
    {"fp16-compute16", ALL(CTO_R_16F), CTO_R_16F, CTO_R_16F, CTOBLAS_COMPUTE_16F},
    {"fp16-fp32", CTO_R_16F, CTO_R_16F, ALL(CTO_R_32F), CTOBLAS_COMPUTE_32F},
    {"bf16-fp32", CTO_R_16BF, CTO_R_16BF, ALL(CTO_R_32F), CTOBLAS_COMPUTE_32F},
    {"complex32", ALL(CTO_C_16F), CTO_C_32F, CTO_C_16F, CTOBLAS_COMPUTE_32F},
    {"complex64", ALL(CTO_C_32F), CTO_C_32F, CTO_C_32F, CTOBLAS_COMPUTE_32F},
    {"complex128", ALL(CTO_C_64F), CTO_C_64F, CTO_C_64F, CTOBLAS_COMPUTE_64F},
    {"int8-int32", CTO_R_8I, CTO_R_8I, ALL(CTO_R_32I), CTOBLAS_COMPUTE_32I},
    {"int8", ALL(CTO_R_8I), CTO_R_32F, CTO_R_32F, CTOBLAS_COMPUTE_32I},
    {"int8-fp32", CTO_R_8I, CTO_R_8I, ALL(CTO_R_32F), CTOBLAS_COMPUTE_32F},
    {"e4m3-bf16", E4M3, E4M3, CTO_R_16BF, CTO_R_16BF, CTO_R_32F, CTO_R_16BF, CTOBLAS_COMPUTE_32F},
    {"e5m2-fp16", E5M2, E4M3, CTO_R_16F, CTO_R_16F, CTO_R_32F, CTO_R_16F, CTOBLAS_COMPUTE_32F},
    {"e4m3", E4M3, E4M3, CTO_R_16BF, E4M3, CTO_R_32F, CTO_R_16BF, CTOBLAS_COMPUTE_32F},
    {"e5m2", E4M3, E5M2, CTO_R_16F, E5M2, CTO_R_32F, CTO_R_16F, CTOBLAS_COMPUTE_32F},
};

// Complex types take the first 2, int32 results the first 7, and 8-bit types the first 12.
static const int epilogues[] = {
    CTOBLASLT_EPILOGUE_DEFAULT,
    BIAS,
    RELU,
    RELU | BIAS,
    RELU | AUX,
    RELU | AUX | BIAS,
    DRELU | AUX,
    GELU,
    GELU | BIAS,
    GELU | AUX,
    GELU | AUX | BIAS,
    DGELU | AUX,
    DRELU | AUX | BGRAD,
    DGELU | AUX | BGRAD,
    BGRADA,
    BGRADB,
};

struct settings {
    const char *path, *precision;
    uint64_t seed;
    int count, largest;
    bool spares_clblast;
    const struct cto_device *device;
    ctoblasLtHandle_t handle;
};

static int draw_size(int largest, bool is_aligned) {
    int size = 1 + random_below(one_in(4) && largest > 8 ? 8 : largest);
    return is_aligned ? round_up(size, 16) : size;
}

static struct shape draw_shape(const struct settings *settings, const struct problem *problem,
                               ctoDataType type, int rows, int columns, bool is_aligned) {
    struct shape shape = {type, one_in(5) ? CTOBLASLT_ORDER_ROW : CTOBLASLT_ORDER_COL, rows,
                          columns, .batch_count = problem->batch_count};
    if (one_in(is_integer(type) ? 3 : 30))
        shape.order = CTOBLASLT_ORDER_COL32 + random_below(3);
    shape.padding = one_in(2) ? 0 : is_aligned ? 16 : 1 + random_below(9);
    shape.offset = one_in(2) ? 0 : is_aligned ? 16 : 1 + random_below(9);
    shape.planar = facts_of(type).parts == 2 && one_in(4);
    shape.pointer_array =
        problem->batch_count > 1 && one_in(8) && settings->device->memory_mode != CTO_MEMORY_BUFFER;
    return shape;
}

static struct shape draw_input(const struct settings *settings, const struct problem *problem,
                               ctoDataType type, ctoblasOperation_t operation, int rows,
                               int columns, bool is_aligned) {
    bool swaps = operation != CTOBLAS_OP_N;
    struct shape shape = draw_shape(settings, problem, type, swaps ? columns : rows,
                                    swaps ? rows : columns, is_aligned);
    shape.broadcast = one_in(5);
    return shape;
}

static ctoblasLtEpilogue_t draw_epilogue(const struct precision *precision) {
    int choices = facts_of(precision->d).parts == 2       ? 2
                  : precision->scale == CTO_R_32I         ? 7
                  : facts_of(precision->a).part_size == 1 ? 12
                                                          : (int)COUNT(epilogues);
    return epilogues[one_in(6) ? 0 : random_below(choices)];
}

static struct problem draw_problem(const struct settings *settings,
                                   const struct precision *precision) {
    // Half are aligned as fast kernels want, or those would seldom be reached.
    bool is_aligned = one_in(2), is_complex = facts_of(precision->a).parts == 2;
    struct problem problem = {.precision = precision, .epilogue = draw_epilogue(precision)};
    problem.pointer_mode = one_in(4) ? random_below(5) : CTOBLASLT_POINTER_MODE_HOST;
    problem.operation_a = random_below(is_complex ? 3 : 2);
    problem.operation_b = random_below(is_complex ? 3 : 2);
    problem.batch_count = one_in(4) ? 2 + random_below(one_in(4) ? 20 : 2) : 1;
    int largest = problem.batch_count > 3 ? settings->largest / 3 + 1 : settings->largest;
    bool is_deep = one_in(10);
    problem.m = draw_size(is_deep ? largest / 4 + 1 : largest, is_aligned);
    problem.n = draw_size(is_deep ? largest / 4 + 1 : 2 * largest, is_aligned && one_in(2));
    problem.k = one_in(40) ? 0 : draw_size(is_deep ? 16 * largest : largest, is_aligned);
    problem.a = draw_input(settings, &problem, precision->a, problem.operation_a, problem.m,
                           problem.k, is_aligned);
    problem.b = draw_input(settings, &problem, precision->b, problem.operation_b, problem.k,
                           problem.n, is_aligned);
    problem.c = draw_shape(settings, &problem, precision->c, problem.m, problem.n, is_aligned);
    problem.d = draw_shape(settings, &problem, precision->d, problem.m, problem.n, is_aligned);
    problem.c.order = problem.d.order;
    problem.c.repeats_column = one_in(8);
    problem.aux_padding = is_aligned ? 16 * random_below(2) : random_below(9);
    problem.names_types = precision->scale == CTO_R_32F && one_in(6);
    problem.bias_type = precisions[1 + random_below(3)].d;
    problem.aux_type = precisions[1 + random_below(3)].d;
    problem.in_place = precision->c == precision->d && one_in(3);
    problem.zero_beta =
        one_in(3) || problem.pointer_mode == CTOBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO;
    problem.scaled = (precision->a == E4M3 || precision->a == E5M2) && !one_in(4);
    problem.vector_scales = problem.scaled && one_in(4);
    bool can_pack = !is_complex && precision->a != CTO_R_64F && problem.k > 0;
    problem.pack_a = can_pack && problem.operation_a == CTOBLAS_OP_T && one_in(5);
    problem.pack_b = can_pack && problem.operation_b == CTOBLAS_OP_N && one_in(5);
    return problem;
}

static void print_shape(const char *name, const struct shape *shape) {
    fprintf(stderr,
            "  %s: order %d, padding %d, offset %d, planar %d, pointer array %d, broadcast %d %d\n",
            name, shape->order, shape->padding, shape->offset, shape->planar, shape->pointer_array,
            shape->broadcast, shape->repeats_column);
}

static void print_problem(const struct problem *problem) {
    fprintf(stderr,
            "  %s %c%c, %d x %d x %d, batch %d, epilogue %d, pointer mode %d, aux padding %d\n",
            problem->precision->name, "NTC"[problem->operation_a], "NTC"[problem->operation_b],
            problem->m, problem->n, problem->k, problem->batch_count, problem->epilogue,
            problem->pointer_mode, problem->aux_padding);
    fprintf(stderr, "  in place %d, zero beta %d, scaled %d, vector scales %d, packed %d %d\n",
            problem->in_place, problem->zero_beta, problem->scaled, problem->vector_scales,
            problem->pack_a, problem->pack_b);
    if (problem->names_types)
        fprintf(stderr, "  bias type %d, aux type %d\n", problem->bias_type, problem->aux_type);
    print_shape("A", &problem->a);
    print_shape("B", &problem->b);
    print_shape("C", &problem->c);
    print_shape("D", &problem->d);
}

static bool init_algorithm(const struct settings *settings, const struct precision *precision,
                           int id, ctoblasLtMatmulAlgo_t *algo) {
    int ids[16], count;
    MUST(ctoblasLtMatmulAlgoGetIds(settings->handle, precision->compute, precision->scale,
                                   precision->a, precision->b, precision->c, precision->d,
                                   COUNT(ids), ids, &count));
    MUST(ctoblasLtMatmulAlgoInit(settings->handle, precision->compute, precision->scale,
                                 precision->a, precision->b, precision->c, precision->d, id, algo));
    while (count > 0 && ids[count - 1] != id)
        count--;
    return count > 0;
}

enum outcome { PASSED, FAILED, DECLINED };

// Draws and checks the problem of one seed.
static enum outcome attempt(const struct settings *settings, const struct cto_matmul_path *path,
                            uint64_t seed) {
    random_state = seed;
    random_state = random_bits();
    const struct precision *precision =
        &precisions[random_below(one_in(2) ? 4 : COUNT(precisions))];
    ctoblasLtMatmulAlgo_t algo;
    if ((settings->precision && strcmp(settings->precision, precision->name) != 0) ||
        !init_algorithm(settings, precision, path->id, &algo))
        return DECLINED;
    struct problem problem = draw_problem(settings, precision);
    if (settings->spares_clblast && strcmp(path->name, "clblast") == 0 &&
        (precision->a != CTO_R_32F || problem.batch_count > 3))
        return DECLINED;

    struct trial trial;
    trial_create(&trial, &problem);
    ctoblasLtMatmulHeuristicResult_t result;
    enum outcome outcome = DECLINED;
    if (!ctoblasLtMatmulAlgoCheck(settings->handle, &trial.descriptor, &trial.a.layout,
                                  &trial.b.layout, &trial.c.layout, &trial.d.layout, &algo,
                                  &result)) {
        trial_run(&trial, settings->handle, &algo);
        uint64_t first = trial_digest(&trial);
        trial_run(&trial, settings->handle, &algo);
        bool repeats = trial_digest(&trial) == first;
        // An offset, which the check cannot see, may still make the path decline.
        const char *served_by = ctoblasLtGetLastMatmulPath();
        outcome = !repeats || !trial_is_right(&trial)  ? FAILED
                  : strcmp(served_by, path->name) == 0 ? PASSED
                                                       : DECLINED;
        if (outcome == FAILED) {
            fprintf(stderr, "%s on %s; repeat with: %s %llu 1 %d\n",
                    repeats ? "WRONG" : "UNREPEATABLE", served_by, path->name,
                    (unsigned long long)seed, settings->largest);
            print_problem(&problem);
        }
    }
    trial_destroy(&trial);
    return outcome;
}

// Gives the number of failures, or -1 if the device lacks the path. To serve nothing is a failure.
static int test_path(const struct settings *settings, const struct cto_matmul_path *path) {
    if (!device_has_path(settings->device, path->name)) {
        printf("%s (id %d): skipped, since this device lacks it\n", path->name, path->id);
        return -1;
    }
    int counts[3] = {0};
    for (int i = 0; counts[PASSED] + counts[FAILED] < settings->count &&
                    i < 100 * settings->count && counts[FAILED] < 10;
         i++)
        counts[attempt(settings, path, settings->seed + i)]++;
    if (!counts[PASSED] && !counts[FAILED]) {
        printf("%s (id %d): served no call\n", path->name, path->id);
        return settings->precision ? -1 : 1;
    }
    printf("%s (id %d): %d right, %d wrong\n", path->name, path->id, counts[PASSED],
           counts[FAILED]);
    return counts[FAILED];
}

static double keep_bits(double x, int bits) {
    int exponent;
    double mantissa = frexp(x, &exponent);
    return ldexp(rint(ldexp(mantissa, bits)), exponent - bits);
}

static double to_fp32(double x) { return keep_bits(x, 24); }
static double to_tf32(double x) { return keep_bits(x, 11); }
static double to_bf16(double x) { return keep_bits(x, 8); }
static double to_6_bits(double x) { return keep_bits(x, 6); }

// The bounds are worth something only if the next precision down breaks them.
static void test_bounds(const struct settings *settings) {
    double (*const coarser[])(double) = {to_tf32, to_bf16, to_bf16, to_6_bits, to_fp32};
    for (size_t i = 0; i < COUNT(coarser) - !settings->device->has_fp64; i++) {
        struct shape shape = {precisions[i].a, CTOBLASLT_ORDER_COL, 64, 64, .batch_count = 1};
        struct problem problem = {&precisions[i],    CTOBLASLT_EPILOGUE_DEFAULT,
                                  .m = 64,           .n = 64,
                                  .k = 64,           .batch_count = 1,
                                  .a = shape,        .b = shape,
                                  .c = shape,        .d = shape,
                                  .zero_beta = true, .coarsen = coarser[i]};
        struct trial trial;
        trial_create(&trial, &problem);
        trial_run(&trial, settings->handle, NULL);
        EXPECT(!trial_is_right(&trial));
        trial_destroy(&trial);
    }
}

int main(int argc, char **argv) {
    struct settings settings = {
        .path = argc > 1 ? argv[1] : "all",
        .seed = argc > 2 ? strtoull(argv[2], NULL, 10) : 1,
        .count = argc > 3 ? (int)strtol(argv[3], NULL, 10) : 300,
        .largest = argc > 4 ? (int)strtol(argv[4], NULL, 10) : 80,
        .precision = argc > 5 ? argv[5] : NULL,
        .spares_clblast = argc == 1 && !getenv("CUTOVER_TEST_ALL"),
    };
    setvbuf(stdout, NULL, _IOLBF, 0);
    MUST(ctoblasLtCreate(&settings.handle));
    MUST(cto_device_get(&settings.device));
    printf("device: %s\n", settings.device->name);
    if (argc == 1)
        test_bounds(&settings);

    bool served = false, failed = false;
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++) {
        if (strcmp(settings.path, "all") != 0 && strcmp(settings.path, (*path)->name) != 0)
            continue;
        int failures = test_path(&settings, *path);
        served |= failures >= 0;
        failed |= failures > 0;
    }
    MUST(ctoblasLtDestroy(settings.handle));
    return failed ? 1 : served ? 0 : 77;
}
