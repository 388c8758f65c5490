// The `wgmma` path: wgmma.cl, for Hopper. It rests on a rewrite of the driver's PTX that no
// specification covers, so it serves only once a small product has come out right on this driver.
#include "blaslt/opencl/tiled/wgmma.h"

#include "blaslt/backend.h"
#include "blaslt/common/narrow.h"
#include "blaslt/opencl/tiled/sm_90a.h"
#include "core/cache.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/log.h"
#include "core/scratch.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WARP_SIZE = 32,
    WARPGROUP_SIZE = 128,
    THREADS = 3 * WARPGROUP_SIZE,
    GROUP_LINES = 64,
    // Hopper's 227 KB of shared memory, less the kernel's staging area, ones and barriers.
    RING_BYTES = 204 * 1024,
    MIDDLE_RING_BYTES = 172 * 1024, // for the next two sizes that shared memory can have
    SMALL_RING_BYTES = 140 * 1024,
    MAX_STAGES = 16,
    // In a consumer thread's 240 registers. An epilogue that works on one element at a time, or
    // that loads far ahead, needs more of them.
    MAX_SUMS = 192,
    MAX_SUMS_BESIDE_LARGE_EPILOGUE = 128,
};

#define SHARED(m, n) {.name = #m "x" #n, .rows = (m), .columns = (n)}
#define IN_TURNS(m, n) \
    {.name = #m "x" #n "/turns", .rows = (m), .columns = (n), .takes_turns = true}

static const struct cto_tile tiles[] = {
    IN_TURNS(128, 128), IN_TURNS(160, 128), IN_TURNS(192, 128), IN_TURNS(128, 64),
    IN_TURNS(64, 128),  IN_TURNS(64, 64),   IN_TURNS(32, 64),   SHARED(192, 256),
    SHARED(128, 256),   SHARED(256, 128),   SHARED(192, 128),   SHARED(128, 128),
};

static bool promotes(const struct cto_matmul *matmul) {
    return cto_has_fp8_inputs(matmul) && !matmul->fast_accumulation;
}

static int consumer_threads(const struct cto_tile *tile) {
    return tile->takes_turns ? WARPGROUP_SIZE : 2 * WARPGROUP_SIZE;
}

static bool has_large_epilogue(const struct cto_device *device, const struct cto_matmul *matmul) {
    return matmul->epilogue.steps.activation == CTO_ACTIVATION_DGELU ||
           !cto_is_worth_specializing(matmul) || !cto_run_length(device, matmul, 8);
}

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    // An A that is not k-major comes in whole groups of lines.
    if (tile->rows > GROUP_LINES && tile->rows % GROUP_LINES && matmul->a.format.size == 2 &&
        !matmul->a.format.transposed)
        return false;
    int sums = tile->rows * tile->columns / consumer_threads(tile) * (promotes(matmul) ? 2 : 1);
    return sums <= MAX_SUMS_BESIDE_LARGE_EPILOGUE ||
           (sums <= MAX_SUMS && !has_large_epilogue(device, matmul));
}

// What shared memory leaves is the L1 cache, of which threads need more to read both operands.
static int count_stages(const struct cto_tiled_call *call) {
    const struct cto_tile *tile = call->tile;
    int rows =
        call->matmul.a.format.transposed ? tile->rows : (int)cto_round_up(tile->rows, GROUP_LINES);
    int stage_bytes = (rows + tile->columns) * BLOCK_BYTES, stages = RING_BYTES / stage_bytes;
    if (call->a_by_threads && call->b_by_threads) {
        int least = 4 * stage_bytes <= MIDDLE_RING_BYTES ? 4 : 3;
        stages = SMALL_RING_BYTES / stage_bytes < least ? least : SMALL_RING_BYTES / stage_bytes;
    }
    return stages < MAX_STAGES ? stages : MAX_STAGES;
}

static cto_tensor_map_fields describe(const struct cto_tiled_call *call, struct cto_lines operand,
                                      uint32_t tile_lines, int step) {
    const struct cto_matmul *matmul = &call->matmul;
    cto_matrix lines = operand.lines;
    uint32_t line_count = cto_round_up(operand.line_count, step == PADDED_STEP ? step : 1);
    uint32_t size = lines.format.size, k = call->has_thirds ? lines.ld : matmul->k;
    uint32_t depth = BLOCK_BYTES / size;
    uint32_t batches = cto_distinct_batches(&lines, matmul->batch_count);
    bool is_k_major = lines.format.transposed;
    // Filling lines with zeros takes longer than copying them, and their sums are never stored. But
    // those of thirds are tested for NaN.
    uint32_t box_lines = line_count < tile_lines && !call->has_thirds ? line_count : tile_lines;
    return (cto_tensor_map_fields){
        .address = lines.address,
        .strides = {lines.ld * size, batches > 1 ? lines.batch_stride * size : 0},
        .extents = {is_k_major ? k : line_count, is_k_major ? line_count : k, batches},
        .box = {is_k_major ? depth : GROUP_LINES, is_k_major ? box_lines : depth},
        .element_size = size};
}

static uint32_t block_bytes(const cto_tensor_map_fields *fields, bool is_k_major, int tile_lines) {
    return BLOCK_BYTES * (is_k_major ? fields->box[1] : cto_round_up(tile_lines, GROUP_LINES));
}

void cto_thirds_options(struct cto_options *options, const struct cto_tiled_call *call) {
    cto_options_define(options, "HAS_THIRDS", call->has_thirds);
    if (!call->has_thirds)
        return;
    cto_options_define_format(options, "ORIGINAL_A", call->originals.a.format);
    cto_options_define_format(options, "ORIGINAL_B", call->originals.b.format);
}

static ctoError_t launch(const struct cto_tiled_call *call, bool is_self_test) {
    const struct cto_matmul *matmul = &call->matmul;
    const struct cto_tile *tile = call->tile;
    struct cto_options options;
    cto_tiled_options(&options, call, 8);
    cto_options_define(&options, "STAGES", count_stages(call));
    cto_options_define(&options, "TAKE_TURNS", tile->takes_turns);
    cto_options_define(&options, "GRADIENT", matmul->gradient);
    cto_options_define(&options, "PROMOTE", promotes(matmul));
    cto_options_define(&options, "A_BY_THREADS", call->a_by_threads);
    cto_options_define(&options, "B_BY_THREADS", call->b_by_threads);
    cto_thirds_options(&options, call);
    struct cto_kernel *kernel;
    CTO_TRY(cto_sm_90a_kernel(CTO_TILED_FILE("wgmma.cl"), options.text, "multiply_wgmma",
                              is_self_test, &kernel));

    cto_tensor_map_fields fields[] = {
        describe(call, cto_operand_a(matmul), tile->rows, call->tiling.row_step),
        describe(call, cto_operand_b(matmul), tile->columns, call->tiling.column_step)};
    cto_block_source source = {.a = fields[0], .b = fields[1]};
    if (!call->a_by_threads)
        source.engine_bytes += block_bytes(&source.a, matmul->a.format.transposed, tile->rows);
    if (!call->b_by_threads)
        source.engine_bytes += block_bytes(&source.b, !matmul->b.format.transposed, tile->columns);
    int units = call->device->compute_units;
    struct cto_grid grid = {{call->tiling.tile_count < units ? call->tiling.tile_count : units},
                            {THREADS}};
    cto_address parts = (cto_address)call->parts;
    void *scratch;
    ctoError_t error = cto_tensor_maps_get(fields, call->stream, &source.maps, &scratch);
    struct cto_argument arguments[] = {CTO_VALUE(call->tiling), CTO_VALUE(source), CTO_VALUE(parts),
                                       CTO_VALUE(matmul->epilogue), CTO_VALUE(call->originals)};
    if (error == ctoSuccess)
        error = cto_kernel_launch(kernel, call->stream, &grid, arguments, 5);
    cto_scratch_release(call->stream, scratch);
    return error;
}

ctoError_t cto_wgmma_add_parts(const struct cto_tiled_call *call) {
    struct cto_options options;
    cto_tiled_options(&options, call, 8);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("add_parts.cl"), options.text, "add_parts", &kernel));
    // Each of a work-group's four warps takes 64 rows by 16 columns.
    size_t groups =
        cto_divide_up(call->tile->rows, GROUP_LINES) * call->tile->columns / GROUP_LINES;
    struct cto_grid grid = {{groups * call->tiling.split_tiles}, {WARPGROUP_SIZE}};
    cto_address parts = (cto_address)call->parts;
    struct cto_argument arguments[] = {CTO_VALUE(call->tiling), CTO_VALUE(parts),
                                       CTO_VALUE(call->matmul.epilogue)};
    return cto_kernel_launch(kernel, call->stream, &grid, arguments, 3);
}

// Operands reach the tensor cores as tf32, so sums of fp32 ones would lose bits.
bool cto_wgmma_sums_gradient(const struct cto_device *device, const struct cto_matmul *matmul) {
    if (!cto_is_worth_specializing(matmul) || matmul->arithmetic != CTO_ARITHMETIC_FLOAT)
        return false;
    return matmul->gradient == CTO_GRADIENT_OF_D ? cto_run_length(device, matmul, 8) != 0
                                                 : matmul->a.format.size == 2;
}

// Each warp of each column of tiles leaves a column of partial row sums.
static int count_row_sums(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    return (int)cto_divide_up(matmul->n, tile->columns) * consumer_threads(tile) / WARP_SIZE;
}

size_t cto_wgmma_scratch_size(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    if (matmul->gradient != CTO_GRADIENT_OF_D)
        return 0;
    return sizeof(float) * matmul->m * count_row_sums(matmul, tile) * matmul->batch_count;
}

ctoError_t cto_wgmma_multiply(const struct cto_tiled_call *call) {
    const struct cto_matmul *matmul = &call->matmul;
    if (matmul->gradient != CTO_GRADIENT_OF_D)
        return launch(call, false);

    struct cto_matmul pass = {
        .m = matmul->m,
        .n = 1,
        .k = count_row_sums(matmul, call->tile),
        .batch_count = matmul->batch_count,
        .a = cto_matrix_make(call->scratch, CTO_R_32F, matmul->m, CTOBLAS_OP_N),
        .epilogue.d = matmul->epilogue.bias};
    pass.a.batch_stride = (int64_t)pass.m * pass.k;
    struct cto_tiled_call partial = *call;
    partial.matmul.epilogue.bias = pass.a;
    CTO_TRY(launch(&partial, false));
    return cto_backend_sum_rows(call->device, &pass, call->stream);
}

enum { TEST_SIDE = 72 }; // two blocks of k, and tiles cut by both edges
static const struct cto_tile test_tile = IN_TURNS(64, 64);

struct test_data {
    uint16_t inputs[TEST_SIDE][TEST_SIDE];
    float product[TEST_SIDE][TEST_SIDE];
};

static int test_element(int row, int column) { return (row * 7 + column * column) % 13 - 6; }

// Squares the matrix, which makes A the one layout and B the other.
static ctoError_t square_on_device(const struct cto_device *device, struct test_data *data,
                                   struct test_data *remote, ctoStream_t stream) {
    struct cto_tiled_call call = {.device = device, .tile = &test_tile, .stream = stream};
    call.matmul =
        (struct cto_matmul){.m = TEST_SIDE, .n = TEST_SIDE, .k = TEST_SIDE, .batch_count = 1};
    call.matmul.a = call.matmul.b =
        cto_matrix_make(remote->inputs, CTO_R_16BF, TEST_SIDE, CTOBLAS_OP_N);
    call.matmul.epilogue.d = cto_matrix_make(remote->product, CTO_R_32F, TEST_SIDE, CTOBLAS_OP_N);
    call.matmul.epilogue.alpha.value.f32[0] = 1;
    call.tiling = cto_make_tiling(&call.matmul, call.tile, 1);
    CTO_TRY(cto_copy(stream, remote, data, sizeof *data));
    CTO_TRY(launch(&call, true));
    return cto_copy(stream, data, remote, sizeof *data);
}

static bool is_right_square(const struct test_data *data) {
    for (int column = 0; column < TEST_SIDE; column++)
        for (int row = 0; row < TEST_SIDE; row++) {
            int sum = 0;
            for (int k = 0; k < TEST_SIDE; k++)
                sum += test_element(row, k) * test_element(k, column);
            if (data->product[column][row] != (float)sum)
                return false;
        }
    return true;
}

static bool run_self_test(const struct cto_device *device) {
    struct test_data data = {0};
    for (int column = 0; column < TEST_SIDE; column++)
        for (int row = 0; row < TEST_SIDE; row++)
            data.inputs[column][row] = cto_bfloat16_from_float((float)test_element(row, column));

    // A stream of its own waits for none of the program's work.
    ctoStream_t stream;
    void *remote;
    if (ctoStreamCreateWithFlags(&stream, ctoStreamNonBlocking) != ctoSuccess)
        return false;
    ctoError_t error = cto_scratch_acquire(stream, sizeof data, &remote);
    if (error == ctoSuccess) {
        error = square_on_device(device, &data, remote, stream);
        cto_scratch_release(stream, remote);
    }
    ctoStreamDestroy(stream);
    return error == ctoSuccess && is_right_square(&data);
}

struct self_test {
    pthread_once_t once;
    bool has_passed;
};

CTO_PER_DEVICE(struct self_test, self_test, {.once = PTHREAD_ONCE_INIT})

// A pass is remembered on disk, which saves later processes a build.
static void test_once(void) {
    const struct cto_device *device;
    if (cto_device_get(&device) != ctoSuccess)
        return;
    char key[sizeof device->name + sizeof device->driver + 32];
    snprintf(key, sizeof key, "wgmma self-test 1\n%s\n%s", device->name, device->driver);
    size_t size;
    void *verdict = cto_cache_load(key, &size);
    self_test()->has_passed = verdict || run_self_test(device);
    if (!self_test()->has_passed)
        cto_report("wgmma fails its self-test on %s, so matmuls take a slower path",
                   device->driver);
    else if (!verdict)
        cto_cache_store(key, "passed", sizeof "passed");
    free(verdict);
}

const char *cto_wgmma_refuse_device(const struct cto_device *device) {
    if (device->compute_major != 9 || device->compute_minor != 0 || !device->maps_host_memory)
        return "it needs NVIDIA's driver and compute capability 9.0";
    return NULL;
}

const char *cto_wgmma_refuse_driver(void) {
    pthread_once(&self_test()->once, test_once);
    return self_test()->has_passed ? NULL : "it failed its self-test";
}

static const char *refuse(const struct cto_device *device, const struct cto_matmul *matmul) {
    const char *reason = cto_wgmma_refuse_device(device);
    if (reason || (reason = cto_tensor_cores_refuse(device, matmul)))
        return reason;
    return cto_wgmma_refuse_driver();
}

const struct cto_tiled_path cto_wgmma_path = {
    .path = {.name = "wgmma",
             .id = 3,
             .uses_tensor_cores = true,
             .plan = cto_tiled_plan,
             .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .splits_k = true,
    .reads_by_threads = true,
    .refuse = refuse,
    .tile_fits = tile_fits,
    .reads_in_place = cto_tensor_cores_read_in_place,
    .sums_gradient = cto_wgmma_sums_gradient,
    .scratch_size = cto_wgmma_scratch_size,
    .multiply = cto_wgmma_multiply,
    .add_parts = cto_wgmma_add_parts,
};
