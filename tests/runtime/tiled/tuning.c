// Tuning tables: what is read, what is refused, and that the planner does as a table says.
#include "blaslt/opencl/tiled/choice.h"
#include "blaslt/opencl/tiled/tune.h"
#include "check.h"

#include <stdlib.h>
#include <string.h>

#define TABLE(timings) "{\"version\": 1, \"device\": \"made up\", \"timings\": [" timings "]}"
#define TIMING(path, tile, inputs, times) UNEVEN_TIMING(path, tile, inputs, times, times)
#define UNEVEN_TIMING(path, tile, inputs, times, unaligned)                  \
    "{\"path\": \"" path "\", \"tile\": \"" tile "\", \"inputs\": \"" inputs \
    "\", \"light\": " times ", \"heavy\": " times ", \"unaligned\": " unaligned "}"

static const struct cto_device gpu = {.name = "made up",
                                      .compute_units = 100,
                                      .max_group_size = 256,
                                      .local_memory = 64 << 10,
                                      .static_local_memory = 99 << 10,
                                      .compute_major = 8};

static void expect_refusal(const char *text, const char *cause) {
    struct cto_tuning tuning;
    const char *problem = cto_tuning_parse(text, &gpu, &tuning);
    CHECK(problem && strstr(problem, cause));
    CHECK(tuning.count == 0 && !tuning.timings);
}

static void test_refusals(void) {
    expect_refusal("", "not JSON");
    expect_refusal(TABLE("") " x", "not JSON");
    expect_refusal("[]", "version");
    expect_refusal("{\"version\": 2, \"device\": \"\", \"timings\": []}", "version");
    expect_refusal("{\"version\": 1, \"timings\": []}", "device");
    expect_refusal(TABLE("{}"), "path");
    expect_refusal(TABLE(TIMING("clblast", "", "fp4", "[1, 2, 3, 4, 5, 6]")), "inputs");
    expect_refusal(TABLE(TIMING("clblast", "", "fp32", "[1, 2, 3]")), "six positive");
    expect_refusal(TABLE(TIMING("clblast", "", "fp32", "[1, 2, 3, 4, 5, -6]")), "six positive");
    expect_refusal(TABLE(TIMING("clblast", "", "fp32", "[1, 2, 3, 4, 5, \"4\"]")), "six positive");
}

static void test_round_trip(void) {
    struct cto_tuning first, second;
    CHECK(!cto_tuning_parse(
        "\xef\xbb\xbf" TABLE(TIMING("simt", "gone", "fp32", "[1, 2, 3, 4, 5, 6]") ",\r\n" TIMING(
            "mma", "64x64", "tf32", "[10, 20, 40, 80, 160, 320.5]")),
        &gpu, &first));
    char *text = cto_tuning_print(&first, &gpu);
    CHECK(!cto_tuning_parse(text, &gpu, &second));
    CHECK(second.count == 1 && second.is_measured);

    const struct cto_timing *timing = second.timings;
    CHECK(timing->path == &cto_mma_path.path && timing->inputs == CTO_INPUTS_TF32);
    CHECK(strcmp(cto_timing_tile(timing)->name, "64x64") == 0);
    CHECK(cto_timing_predict(timing, &gpu, 100, 1024, CTO_TRIAL_LIGHT) == 10);
    CHECK(cto_timing_predict(timing, &gpu, 101, 1024, CTO_TRIAL_LIGHT) == 20);
    CHECK(cto_timing_predict(timing, &gpu, 800, 4096, CTO_TRIAL_HEAVY) == 320.5);
    CHECK(cto_timing_predict(timing, &gpu, 1600, 1024, CTO_TRIAL_LIGHT) == 160);
    free(text);
    free(first.timings);
    free(second.timings);
}

static struct cto_matmul make_product(ctoDataType type, int m, int n, int k) {
    struct cto_matmul matmul = {.m = m, .n = n, .k = k, .batch_count = 1};
    matmul.a = cto_matrix_make(NULL, type, m, CTOBLAS_OP_N);
    matmul.b = cto_matrix_make(NULL, type, k, CTOBLAS_OP_N);
    matmul.epilogue.d = matmul.a;
    matmul.epilogue.alpha.value.f32[0] = 1;
    return matmul;
}

static struct cto_matmul_plan plan_product(const struct cto_tuning *tuning, ctoDataType type, int m,
                                           int n, int k) {
    struct cto_matmul matmul = make_product(type, m, n, k);
    struct cto_matmul_plan plan = {.path = type == CTO_R_32F ? &cto_simt_path.path
                                                             : &cto_mma_path.path};
    CHECK(!cto_tiled_plan_by(tuning, &gpu, &matmul, &plan));
    return plan;
}

static void test_choices(void) {
    struct cto_tuning tuning;
    CHECK(!cto_tuning_parse(
        TABLE(TIMING("simt", "128x128x8/8x8", "fp32", "[104, 203, 400, 760, 1507, 3000]") "," //
              TIMING("simt", "32x32x32/4x4", "fp32", "[18, 32, 60, 104, 203, 400]") ","       //
              TIMING("clblast", "", "fp32", "[320, 347, 400, 400, 467, 600]")),
        &gpu, &tuning));
    struct cto_matmul_plan small = plan_product(&tuning, CTO_R_32F, 256, 256, 128);
    struct cto_matmul_plan wide = plan_product(&tuning, CTO_R_32F, 1280, 1280, 128);
    struct cto_matmul_plan deep = plan_product(&tuning, CTO_R_32F, 64, 64, 65536);
    struct cto_matmul_plan large = plan_product(&tuning, CTO_R_32F, 8192, 8192, 4096);
    CHECK(cto_simt_path.tiles[cto_choice_of_plan(&small).tile].rows == 32 && small.splits == 1);
    CHECK(cto_simt_path.tiles[cto_choice_of_plan(&wide).tile].rows == 128 && !wide.is_reluctant);
    CHECK(deep.splits > 10 && deep.scratch_size == sizeof(float) * 64 * 64 * deep.splits);
    CHECK(large.is_reluctant);
    free(tuning.timings);
}

// A copy pays where many tiles read each line.
static void test_realigning(void) {
    struct cto_tuning tuning;
    CHECK(!cto_tuning_parse(
        TABLE(UNEVEN_TIMING("mma", "128x128", "16-bit", "[10, 15, 25, 50, 93, 180]",
                            "[14, 23, 40, 85, 163, 320]")),
        &gpu, &tuning));
    struct cto_matmul_plan plan = plan_product(&tuning, CTO_R_16BF, 8200, 8192, 4096);
    CHECK(cto_choice_of_plan(&plan).a == CTO_READ_REALIGNED &&
          cto_choice_of_plan(&plan).b == CTO_READ_IN_PLACE);
    plan = plan_product(&tuning, CTO_R_16BF, 16392, 256, 4104);
    CHECK(cto_choice_of_plan(&plan).a == CTO_READ_IN_PLACE &&
          cto_choice_of_plan(&plan).b == CTO_READ_REALIGNED);
    // Lines that start on whole sectors lose less.
    plan = plan_product(&tuning, CTO_R_16BF, 2056, 2048, 4104);
    CHECK(cto_choice_of_plan(&plan).a == CTO_READ_REALIGNED ||
          cto_choice_of_plan(&plan).b == CTO_READ_REALIGNED);
    plan = plan_product(&tuning, CTO_R_16BF, 2064, 2048, 4112);
    CHECK(cto_choice_of_plan(&plan).a == CTO_READ_IN_PLACE &&
          cto_choice_of_plan(&plan).b == CTO_READ_IN_PLACE);
    free(tuning.timings);
}

static struct cto_tiled_choice choose_wgmma(const struct cto_tuning *tuning, int m, int n, int k) {
    struct cto_matmul matmul = make_product(CTO_R_16BF, m, n, k);
    struct cto_tiled_choice choice;
    bool is_reluctant;
    CHECK(cto_choose(tuning, &cto_wgmma_path, &gpu, &matmul, &choice, &is_reluctant));
    return choice;
}

static void test_wgmma_choices(void) {
    struct cto_tuning tuning;
    CHECK(!cto_tuning_parse(
        TABLE(TIMING("wgmma", "192x256", "16-bit", "[20, 35, 65, 140, 260, 500]") "," //
              TIMING("wgmma", "64x64/turns", "16-bit", "[8, 12, 20, 40, 72, 136]")),
        &gpu, &tuning));
    // A last round of 10 tiles is split, and a full one is not.
    CHECK(choose_wgmma(&tuning, 192 * 10, 256 * 21, 8192).splits > 4);
    CHECK(choose_wgmma(&tuning, 192 * 10, 256 * 20, 8192).splits == 1);
    // An odd m is finished one element at a time, which leaves no room for the large tile's sums.
    CHECK(cto_wgmma_path.tiles[choose_wgmma(&tuning, 1920, 5120, 8192).tile].rows == 192);
    CHECK(cto_wgmma_path.tiles[choose_wgmma(&tuning, 1919, 5120, 8192).tile].rows == 64);
    free(tuning.timings);
}

// Threads read a long operand that splits sectors, where too few tiles read it to repay a copy.
static void test_reading_by_threads(void) {
    struct cto_tuning tuning;
    CHECK(!cto_tuning_parse(
        TABLE(UNEVEN_TIMING("wgmma", "128x128", "16-bit", "[10, 15, 25, 50, 93, 180]",
                            "[15, 26, 49, 95, 185, 370]")),
        &gpu, &tuning));
    CHECK(choose_wgmma(&tuning, 16392, 256, 4096).a == CTO_READ_BY_THREADS);
    CHECK(choose_wgmma(&tuning, 16392, 256, 4096).b == CTO_READ_IN_PLACE);
    CHECK(choose_wgmma(&tuning, 16400, 256, 4096).a == CTO_READ_IN_PLACE);
    CHECK(choose_wgmma(&tuning, 8200, 16384, 4096).a == CTO_READ_REALIGNED);
    free(tuning.timings);
}

// More shapes than are remembered, each at several addresses, and then each again.
static void test_recalling(void) {
    for (int i = 0; i < 400; i++) {
        int shape = i / 4 % (i < 200 ? 5 : 40);
        struct cto_matmul matmul =
            make_product(CTO_R_16BF, 8 + 320 * shape, 4000, 4096 + 8 * shape);
        matmul.epilogue.d.address = 4096 * i + i % 2 * 2;
        struct cto_tiled_choice fresh, recalled;
        bool is_reluctant;
        CHECK(cto_choose(cto_tuning_get(), &cto_wgmma_path, &gpu, &matmul, &fresh, &is_reluctant));
        CHECK(cto_choose_or_recall(&cto_wgmma_path, &gpu, &matmul, &recalled, &is_reluctant));
        CHECK(fresh.tile == recalled.tile && fresh.splits == recalled.splits);
        CHECK(fresh.a == recalled.a && fresh.b == recalled.b);
    }
}

static bool has_tile(const struct cto_tuning *tuning, const struct cto_tiled_path *path, int tile) {
    for (size_t i = 0; i < tuning->count; i++)
        if (tuning->timings[i].path == &path->path && tuning->timings[i].tile == tile)
            return true;
    return false;
}

// The built-in table must know every tile, or the planner would never choose it.
static void test_built_in_table(void) {
    struct cto_tuning tuning;
    CHECK(!cto_tuning_parse(cto_built_in_tuning(), &gpu, &tuning));
    const struct cto_tiled_path *paths[] = {&cto_wgmma_path, &cto_mma_path, &cto_simt_path};
    for (int path = 0; path < 3; path++) {
        int count = 0;
        for (size_t i = 0; i < tuning.count; i++)
            count += tuning.timings[i].path == &paths[path]->path;
        CHECK(count == paths[path]->tile_count * (paths[path]->path.uses_tensor_cores ? 3 : 2));
    }
    for (int tile = 0; tile < cto_dmma_path.tile_count; tile++)
        CHECK(has_tile(&tuning, &cto_dmma_path, tile));
    for (int tile = 0; tile < cto_bf16x6_path.tile_count; tile++)
        CHECK(has_tile(&tuning, &cto_bf16x6_path, tile));
    free(tuning.timings);
}

static bool prefers_thirds(const struct cto_tuning *tuning, int m, int n, int k) {
    struct cto_matmul matmul = make_product(CTO_R_32F, m, n, k);
    struct cto_tiled_choice choice;
    bool is_reluctant;
    CHECK(cto_choose(tuning, &cto_bf16x6_path, &gpu, &matmul, &choice, &is_reluctant));
    return !is_reluctant;
}

// A table that was written before a path existed keeps its own timings, and gets that path's.
static void test_older_table(void) {
    struct cto_tuning tuning;
    CHECK(!cto_tuning_parse(
        TABLE(TIMING("simt", "128x16x32/4x4", "fp32", "[36, 68, 131, 187, 370, 732]")), &gpu,
        &tuning));
    cto_tuning_complete(&tuning, &gpu);
    CHECK(has_tile(&tuning, &cto_dmma_path, 0) && !has_tile(&tuning, &cto_simt_path, 0));
    CHECK(prefers_thirds(&tuning, 2048, 2048, 2048));
    CHECK(!prefers_thirds(&tuning, 8192, 8, 4096));
    free(tuning.timings);
}

static void test_measuring(void) {
    const struct cto_device *device;
    CHECK(cto_device_get(&device) == ctoSuccess);
    const struct cto_tiled_path *path = device->is_cpu ? &cto_vector_path : &cto_simt_path;
    struct cto_timing timing = {.path = &path->path, .tile = path->tile_count - 1};
    CHECK(cto_timing_measure(device, &timing) == ctoSuccess);
    for (int i = 0; i < CTO_TRIALS * CTO_TIMED_SHAPES; i++)
        CHECK(timing.microseconds[i / CTO_TIMED_SHAPES][i / CTO_TIMED_DEPTHS % 2]
                                 [i % CTO_TIMED_DEPTHS] > 0);
    timing.inputs = CTO_INPUTS_TF32;
    CHECK(cto_timing_measure(device, &timing) == ctoErrorNotSupported);
}

int main(void) {
    test_refusals();
    test_round_trip();
    test_choices();
    test_realigning();
    test_wgmma_choices();
    test_reading_by_threads();
    test_recalling();
    test_built_in_table();
    test_older_table();
    test_measuring();
    return check_finish();
}
