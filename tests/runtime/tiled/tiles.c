// Runs every tile of every fast path that the device has, over types, layouts, epilogues and
// splits, against a plain loop. Inputs are small whole numbers, so all sums are exact in every
// type. Every byte that is not an output must stay as it was.
//
// `tiles PART PARTS [PATH]` runs one part of the cases, so that processes can share the builds.
#include "blaslt/common/epilogue.h"
#include "blaslt/layout.h"
#include "blaslt/opencl/tiled/tiled.h"
#include "core/scratch.h"
#include "paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

enum { CASES = 77, ARENA_SIZE = 160 << 20, GAP = 256 };

static const struct types {
    const char *name;
    ctoDataType a, b, d;
    double rounding; // of D
} all_types[] = {
    {"bf16", CTO_R_16BF, CTO_R_16BF, CTO_R_16BF, 1.0 / 128},
    {"fp32", CTO_R_32F, CTO_R_32F, CTO_R_32F, 1e-5},
    {"fp16", CTO_R_16F, CTO_R_16F, CTO_R_16F, 1.0 / 256},
    {"fp8", CTO_R_8F_E4M3, CTO_R_8F_E5M2, CTO_R_16BF, 1.0 / 128},
    {"bf16 to fp32", CTO_R_16BF, CTO_R_16BF, CTO_R_32F, 1e-5},
    {"int8", CTO_R_8I, CTO_R_8I, CTO_R_32I, 0},
    {"fp32", CTO_R_32F, CTO_R_32F, CTO_R_32F, 1e-5},
};

static const struct ending {
    cto_steps steps;
    enum cto_gradient gradient;
} endings[] = {
    {.steps = {0}},
    {.steps = {.activation = CTO_ACTIVATION_GELU, .adds_bias = true, .has_aux = true}},
    {.gradient = CTO_GRADIENT_OF_B},
    {.steps = {.activation = CTO_ACTIVATION_DGELU, .has_aux = true}},
    {.steps = {.activation = CTO_ACTIVATION_RELU, .adds_bias = true, .has_aux = true}},
    {.steps = {.adds_c = true}, .gradient = CTO_GRADIENT_OF_A},
    {.steps = {.activation = CTO_ACTIVATION_DRELU, .adds_c = true, .has_aux = true}},
    {.steps = {.activation = CTO_ACTIVATION_GELU}},
    {.steps = {.activation = CTO_ACTIVATION_DRELU, .has_aux = true}, .gradient = CTO_GRADIENT_OF_D},
    {.steps = {.activation = CTO_ACTIVATION_RELU}},
    {.steps = {.adds_c = true}},
};

// The matrices lie at the same offsets on the host and on the device.
struct arena {
    char *expected, *got, *remote;
    size_t used;
    uint64_t state;
};

static int draw(struct arena *arena, int bound) {
    arena->state = arena->state * 6364136223846793005u + 1442695040888963407u;
    return (int)((arena->state >> 33) % bound);
}

struct storage {
    bool transposed, is_shared, is_unaligned;
};

static cto_matrix add_matrix(struct arena *arena, ctoDataType type, int rows, int columns,
                             int batches, struct storage storage) {
    int inner = storage.transposed ? columns : rows, outer = storage.transposed ? rows : columns;
    int64_t ld = storage.is_unaligned ? inner + 3 : cto_round_up(inner, 16) + 16;
    if (!storage.is_unaligned && draw(arena, 2)) // in 16 bits, every other line splits a sector
        ld += cto_format_of(type).size == 2 ? 8 : 0;
    cto_matrix matrix = cto_matrix_make(arena->expected + arena->used + GAP, type, ld,
                                        storage.transposed ? CTOBLAS_OP_T : CTOBLAS_OP_N);
    matrix.batch_stride = storage.is_shared ? 0 : ld * outer;
    size_t size = cto_round_up((ld * outer * batches + 1) * matrix.format.size, GAP) + GAP;
    memset(arena->expected + arena->used, 0xff, size); // NaN in every float type
    arena->used += size;
    matrix.address += storage.is_unaligned ? matrix.format.size : 0;
    for (int batch = 0; batch < batches; batch++)
        for (int column = 0; column < columns; column++)
            for (int row = 0; row < rows; row++)
                cto_store(&matrix, batch, row, column, (float)(draw(arena, 7) - 3));
    return matrix;
}

static void add_outputs(struct arena *arena, struct cto_matmul *matmul, ctoDataType type,
                        struct storage storage) {
    cto_epilogue *epilogue = &matmul->epilogue;
    int m = matmul->m, n = matmul->n, batches = matmul->batch_count;
    epilogue->c = add_matrix(arena, type, m, n, batches, storage);
    epilogue->d = add_matrix(arena, type, m, n, batches, storage);
    storage.transposed = false;
    epilogue->bias = add_matrix(arena, type, m > n ? m : n, 1, batches, storage);
    if (!cto_aux_is_mask(epilogue)) {
        epilogue->aux = add_matrix(arena, type, m, n, batches, storage);
        return;
    }
    epilogue->aux = add_matrix(arena, CTO_R_8I, m / 8 + 1, n, batches, (struct storage){0});
    epilogue->aux.ld *= 8;
    epilogue->aux.batch_stride *= 8;
}

// Types, endings and tiles cycle with periods that share few factors; the rest is drawn.
static struct cto_matmul make_case(struct arena *arena, const struct cto_device *device,
                                   int index) {
    const struct types *types = &all_types[index % COUNT(all_types)];
    bool has_integers = types->d == CTO_R_32I;
    const struct ending *ending =
        &endings[has_integers ? COUNT(endings) - 1 : index % COUNT(endings)];
    arena->used = 0;
    arena->state = index + 1;
    bool is_ragged = draw(arena, 4) == 0;
    struct cto_matmul matmul = {.m = 8 * (1 + draw(arena, 50)) - (is_ragged ? draw(arena, 8) : 0),
                                .n = 1 + draw(arena, 300),
                                .k = 8 * (1 + draw(arena, 64)) - (is_ragged ? draw(arena, 8) : 0),
                                .batch_count = 1 + draw(arena, 2),
                                .epilogue.steps = ending->steps,
                                .gradient = ending->gradient,
                                .narrowing = CTO_NARROW_TO_TF32,
                                .fast_accumulation = draw(arena, 2)};
    if (index % 10 == 0)
        matmul.m *= 8, matmul.n = 1 + matmul.n % 24, matmul.k *= 2;
    if (index % 19 == 1 && device->is_cpu) // large enough for long runs
        matmul.m += 384, matmul.n += 384, matmul.k = 1 + matmul.k % 64;
    // Many tiles for each compute unit take a persistent kernel around its loops, and most
    // counts leave a last round that is not full.
    if (index % 4 == 1 && !device->is_cpu)
        matmul.m = 264, matmul.n = 136, matmul.k = 200,
        matmul.batch_count = device->compute_units + index % 7;

    struct storage a = {draw(arena, 2), draw(arena, 4) == 0, draw(arena, 5) == 0};
    struct storage b = {draw(arena, 2), draw(arena, 4) == 0, draw(arena, 5) == 0};
    struct storage d = {draw(arena, 6) == 0, false, draw(arena, 6) == 0};
    matmul.a = add_matrix(arena, types->a, matmul.m, matmul.k, matmul.batch_count, a);
    matmul.b = add_matrix(arena, types->b, matmul.k, matmul.n, matmul.batch_count, b);
    add_outputs(arena, &matmul, types->d, d);
    matmul.epilogue.alpha.value.f32[0] = has_integers ? 3 : 1.0f / 32;
    matmul.epilogue.beta.value.f32[0] = ending->steps.adds_c ? 2 : 0;
    return matmul;
}

static struct cto_matmul move_to(struct cto_matmul matmul, const struct arena *arena,
                                 const char *base) {
    cto_epilogue *epilogue = &matmul.epilogue;
    cto_matrix *matrices[] = {&matmul.a,    &matmul.b,      &epilogue->c,
                              &epilogue->d, &epilogue->aux, &epilogue->bias};
    for (int i = 0; i < COUNT(matrices); i++)
        matrices[i]->address += (cto_address)base - (cto_address)arena->expected;
    if (epilogue->d.format.type == CTO_S32) {
        matmul.arithmetic = CTO_ARITHMETIC_INTEGER;
        epilogue->alpha.value.s32 = (int32_t)epilogue->alpha.value.f32[0];
        epilogue->beta.value.s32 = (int32_t)epilogue->beta.value.f32[0];
    }
    return matmul;
}

static float *gather_lines(const cto_matrix *lines, int batch, int count, int depth) {
    float *values = malloc(sizeof(float) * count * depth);
    for (int line = 0; line < count; line++)
        for (int k = 0; k < depth; k++)
            values[line * depth + k] = cto_load(lines, batch, line, k);
    return values;
}

static void store_line_sums(const cto_matrix *sums, int batch, const float *values, int count,
                            int depth) {
    for (int line = 0; line < count; line++) {
        float sum = 0;
        for (int k = 0; k < depth; k++)
            sum += values[line * depth + k];
        cto_store(sums, batch, line, 0, sum);
    }
}

static void compute_batch(const struct cto_matmul *matmul, int batch, enum cto_gradient gradient) {
    cto_matrix b_lines = cto_transposed(matmul->b);
    int depth = matmul->k;
    float *a = gather_lines(&matmul->a, batch, matmul->m, depth);
    float *b = gather_lines(&b_lines, batch, matmul->n, depth);
    const cto_epilogue *epilogue = &matmul->epilogue;
    for (int row = 0; row < matmul->m; row++) {
        float row_sum = 0;
        for (int column = 0; column < matmul->n; column++) {
            float sum = 0;
            for (int k = 0; k < depth; k++)
                sum += a[row * depth + k] * b[column * depth + k];
            float x = cto_epilogue_input(epilogue, batch, row, column, sum);
            x = cto_epilogue_activate(epilogue, batch, row, column, x);
            cto_store(&epilogue->d, batch, row, column, x);
            row_sum += x;
        }
        if (gradient == CTO_GRADIENT_OF_D)
            cto_store(&epilogue->bias, batch, row, 0, row_sum);
    }
    if (gradient == CTO_GRADIENT_OF_A)
        store_line_sums(&epilogue->bias, batch, a, matmul->m, depth);
    if (gradient == CTO_GRADIENT_OF_B)
        store_line_sums(&epilogue->bias, batch, b, matmul->n, depth);
    free(a);
    free(b);
}

// Elements that are close enough are made equal, so that the arenas can be compared as bytes.
static int forgive_rounding(const struct cto_matmul *matmul, const cto_matrix *expected,
                            const cto_matrix *got, double rounding) {
    int wrong = 0;
    for (int batch = 0; batch < matmul->batch_count; batch++)
        for (int column = 0; column < matmul->n; column++)
            for (int row = 0; row < matmul->m; row++) {
                double x = cto_load(expected, batch, row, column);
                double y = cto_load(got, batch, row, column);
                if (fabs(x - y) <= rounding * (4 + fabs(x))) {
                    cto_store(expected, batch, row, column, 0);
                    cto_store(got, batch, row, column, 0);
                } else if (wrong++ < 3) {
                    printf("  D[%d](%d, %d) is %g, not %g\n", batch, row, column, y, x);
                }
            }
    return wrong;
}

static ctoError_t run_on_device(struct arena *arena, const struct cto_device *device,
                                const struct cto_matmul *remote,
                                const struct cto_matmul_plan *plan) {
    void *scratch = NULL;
    ctoError_t error =
        ctoMemcpy(arena->remote, arena->expected, arena->used, ctoMemcpyHostToDevice);
    if (error == ctoSuccess)
        error = cto_scratch_acquire(NULL, plan->scratch_size, &scratch);
    if (error == ctoSuccess)
        error = plan->path->launch(device, remote, plan, scratch, NULL);
    cto_scratch_release(NULL, scratch);
    return error ? error : ctoMemcpy(arena->got, arena->remote, arena->used, ctoMemcpyDeviceToHost);
}

enum outcome { REFUSED, PASSED, FAILED };

static enum outcome check_case(struct arena *arena, const struct cto_device *device,
                               const struct cto_tiled_path *path, int index) {
    const struct types *types = &all_types[index % COUNT(all_types)];
    struct cto_matmul matmul = make_case(arena, device, index);
    struct cto_matmul remote = move_to(matmul, arena, arena->remote);
    struct cto_matmul_plan plan = {.path = &path->path};
    int tile = (index + index / path->tile_count) % path->tile_count;
    int splits = index % 5 == 3 ? 3 : index % 8 == 1 ? 2 : 1;
    struct cto_tiled_choice choice = {tile, splits, index % CTO_READINGS, index / 2 % CTO_READINGS};
    if (cto_tiled_plan_with(device, &remote, choice, &plan))
        return REFUSED;

    ctoError_t error = run_on_device(arena, device, &remote, &plan);
    for (int batch = 0; batch < matmul.batch_count; batch++)
        compute_batch(&matmul, batch, plan.sums_gradient ? matmul.gradient : CTO_GRADIENT_NONE);
    cto_matrix got = move_to(matmul, arena, arena->got).epilogue.d;
    int wrong = error ? 0 : forgive_rounding(&matmul, &matmul.epilogue.d, &got, types->rounding);
    bool is_right = !error && memcmp(arena->expected, arena->got, arena->used) == 0;
    printf(
        "%s %s %s, case %d: %s %dx%dx%dx%d %c%c, ending %d, %d splits, runs of %d: status %d, %d "
        "wrong in D\n",
        is_right ? "passed" : "FAILED", path->path.name, path->tiles[tile].name, index, types->name,
        matmul.m, matmul.n, matmul.k, matmul.batch_count, "NT"[matmul.a.format.transposed],
        "NT"[matmul.b.format.transposed], index % COUNT(endings), plan.splits,
        cto_run_length(device, &remote, 8), error, wrong);
    fflush(stdout);
    return is_right ? PASSED : FAILED;
}

int main(int argc, char **argv) {
    int part = argc > 2 ? (int)strtol(argv[1], NULL, 10) : 0;
    int parts = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 1;
    const struct cto_device *device;
    struct arena arena = {0};
    if (cto_device_get(&device) || ctoMalloc((void **)&arena.remote, ARENA_SIZE))
        return 1;
    arena.expected = aligned_alloc(GAP, ARENA_SIZE);
    arena.got = aligned_alloc(GAP, ARENA_SIZE);

    int counts[3] = {0};
    for (const struct cto_matmul_path *const *path = cto_matmul_paths; *path; path++) {
        // The cases have no fp64. The random test of blaslt/ has.
        if (*path == &cto_dmma_path.path || (argc > 3 && strcmp(argv[3], (*path)->name) != 0))
            continue;
        const struct cto_tiled_path *tiled = cto_as_tiled_path(*path);
        if (!tiled || !device_has_path(device, (*path)->name)) {
            if (tiled && tiled != &cto_simt_path)
                printf("skipped %s: this device lacks it\n", (*path)->name);
            continue;
        }
        const int served_before = counts[PASSED] + counts[FAILED];
        for (int index = part; index < CASES; index += parts)
            counts[check_case(&arena, device, tiled, index)]++;
        if (parts == 1 && counts[PASSED] + counts[FAILED] == served_before) {
            printf("FAILED %s: it served no case\n", (*path)->name);
            counts[FAILED]++;
        }
    }
    // A CPU can run simt too, but builds each case for seconds.
    struct cto_device as_gpu = *device;
    as_gpu.is_cpu = false;
    int step = getenv("CUTOVER_TEST_ALL") ? 3 : 29;
    for (int index = 1 + part * step; device->is_cpu && index < CASES; index += parts * step)
        counts[check_case(&arena, &as_gpu, &cto_simt_path, index)]++;
    printf("%s: %d passed, %d failed\n", device->name, counts[PASSED], counts[FAILED]);
    free(arena.expected);
    free(arena.got);
    ctoFree(arena.remote);
    return counts[FAILED] || !counts[PASSED];
}
