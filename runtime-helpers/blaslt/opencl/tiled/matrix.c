// The `matrix` path: matrix.cl, for AMD's MFMA and WMMA and Intel's XMX. Each format of inputs
// serves only after a small product has come out right on the device.
#include "blaslt/layout.h"
#include "blaslt/opencl/tiled/tiled.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/opencl/program.h"
#include "core/opencl/self_test.h"
#include "core/stream.h"
#include "device/matrix_unit.h"

#include <stdlib.h>
#include <string.h>

enum { THREADS = 256 }; // as in the kernel

static const struct cto_tile tiles[] = {
    {.name = "128x128", .rows = 128, .columns = 128},
    {.name = "128x64", .rows = 128, .columns = 64},
    {.name = "64x64", .rows = 64, .columns = 64},
};

static const struct format {
    ctoDataType type;
    const char *step, *name;
    uint32_t one, two; // as bits
} formats[] = {
    {CTO_R_16BF, " -DSTEP=cto_unit_bfloat16", "the matrix unit for bf16", 0x3f80, 0x4000},
    {CTO_R_16F, " -DSTEP=cto_unit_half", "the matrix unit for fp16", 0x3c00, 0x4000},
    {CTO_R_8I, " -DSTEP=cto_unit_char", "the matrix unit for int8", 1, 2},
    {CTO_R_32F, " -DSTEP=cto_unit_float", "the matrix unit for fp32", 0x3f800000, 0x40000000},
};

static const struct format *format_of(const struct cto_matmul *matmul) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (cto_format_of(formats[i].type).type == matmul->a.format.type)
            return &formats[i];
    return NULL;
}

static bool has_mfma(const struct cto_device *device) {
    return device->matrix_unit == CTO_UNIT_MFMA || device->matrix_unit == CTO_UNIT_MFMA_CDNA2;
}

static void make_options(struct cto_options *options, const struct cto_tiled_call *call) {
    cto_tiled_options(options, call, has_mfma(call->device) ? 4 : 8);
    cto_options_define(options, "CTO_MATRIX_UNIT", call->device->matrix_unit);
    cto_options_append(options, format_of(&call->matmul)->step);
    // The largest tile's sums take half of Intel's usual registers, which leaves too few.
    if (call->device->matrix_unit >= CTO_UNIT_XMX_8 && call->tile == &tiles[0])
        cto_options_append(options, " -cl-intel-256-GRF-per-thread");
}

static ctoError_t multiply(const struct cto_tiled_call *call) {
    struct cto_options options;
    make_options(&options, call);
    return cto_launch_tiles(call, CTO_TILED_FILE("matrix.cl"), "multiply_matrix", &options,
                            THREADS);
}

// The self-test. No side is a whole number of steps, and nonzero values lie past the end of each.

enum { TEST_SIDE = 75, TEST_LD = 80 };

struct test_data {
    unsigned char inputs[sizeof(float) * TEST_LD * TEST_LD];
    union {
        float real;
        int32_t integer;
    } product[TEST_SIDE][TEST_SIDE];
};

static int test_value(int row, int column) {
    static const int values[] = {1, -2, 2, -1};
    return values[(row * 37 + column * 11 + row * column + row * row / 3) % 29 % 4];
}

static void fill_inputs(struct test_data *data, const struct format *format) {
    const size_t size = cto_format_of(format->type).size;
    for (int i = 0; i < TEST_LD * TEST_LD; i++) {
        const int value = test_value(i % TEST_LD, i / TEST_LD);
        uint32_t bits = abs(value) == 1 ? format->one : format->two;
        if (value < 0)
            bits = size == 1 ? -bits : bits | 1u << (8 * size - 1);
        memcpy(data->inputs + i * size, &bits, size);
    }
}

// A's lines are stored columns, and so are B's unless the kernel can transpose them.
static ctoError_t multiply_on_device(const struct cto_device *device, const struct format *format,
                                     struct test_data *remote) {
    const bool is_integer = format->type == CTO_R_8I;
    struct cto_tiled_call call = {.device = device, .tile = &tiles[2], .stream = CTO_SETUP_STREAM};
    struct cto_matmul *matmul = &call.matmul;
    matmul->m = matmul->n = matmul->k = TEST_SIDE;
    matmul->batch_count = 1;
    matmul->arithmetic = is_integer ? CTO_ARITHMETIC_INTEGER : CTO_ARITHMETIC_FLOAT;
    matmul->a = cto_matrix_make(remote->inputs, format->type, TEST_LD, CTOBLAS_OP_T);
    matmul->b = matmul->a.format.size == 2 ? matmul->a : cto_transposed(matmul->a);
    matmul->epilogue.d = cto_matrix_make(remote->product, is_integer ? CTO_R_32I : CTO_R_32F,
                                         TEST_SIDE, CTOBLAS_OP_N);
    matmul->epilogue.alpha = cto_factor_one(matmul->arithmetic);
    call.tiling = cto_make_tiling(matmul, call.tile, 1);

    struct cto_options options;
    make_options(&options, &call);
    struct cto_program *program;
    const struct cto_source source = {
        .name = CTO_TILED_FILE("matrix.cl"), .options = options.text, .is_optional = true};
    CTO_TRY(cto_program_get(&source, &program));
    return multiply(&call);
}

static bool is_right_product(const struct test_data *data, const struct format *format) {
    const bool transposes = cto_format_of(format->type).size == 2;
    for (int i = 0; i < TEST_SIDE * TEST_SIDE; i++) {
        const int row = i % TEST_SIDE, column = i / TEST_SIDE;
        int sum = 0;
        for (int k = 0; k < TEST_SIDE; k++)
            sum +=
                test_value(k, row) * (transposes ? test_value(column, k) : test_value(k, column));
        if (format->type == CTO_R_8I ? data->product[column][row].integer != sum
                                     : data->product[column][row].real != (float)sum)
            return false;
    }
    return true;
}

static bool test_format(const struct cto_device *device, const void *format, void *remote) {
    struct test_data *data = calloc(1, sizeof *data);
    if (!data)
        return false;
    fill_inputs(data, format);
    const bool is_right = cto_copy(CTO_SETUP_STREAM, remote, data, sizeof *data) == ctoSuccess &&
                          multiply_on_device(device, format, remote) == ctoSuccess &&
                          cto_copy(CTO_SETUP_STREAM, data, remote, sizeof *data) == ctoSuccess &&
                          is_right_product(data, format);
    free(data);
    return is_right;
}

static const char *refuse(const struct cto_device *device, const struct cto_matmul *matmul) {
    if (!device->matrix_unit || device->max_group_size < THREADS)
        return "it needs the matrix unit of an AMD or Intel GPU";
    const struct format *format = format_of(matmul);
    if (!format || matmul->a.format.type != matmul->b.format.type || matmul->a.format.is_complex ||
        (format->type == CTO_R_32F && !has_mfma(device)))
        return "the matrix unit lacks this type";
    if (format->type == CTO_R_8I ? matmul->arithmetic != CTO_ARITHMETIC_INTEGER &&
                                       matmul->arithmetic != CTO_ARITHMETIC_SCALED_INTEGER
                                 : matmul->arithmetic != CTO_ARITHMETIC_FLOAT)
        return "the matrix unit sums this type in another arithmetic";
    const struct cto_self_test test = {format->name, CTO_TILED_FILE("matrix.cl"),
                                       sizeof(struct test_data), test_format, format};
    return cto_self_test_passes(device, &test) ? NULL : "it failed its self-test";
}

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    (void)device, (void)matmul, (void)tile;
    return true;
}

const struct cto_tiled_path cto_matrix_path = {
    .path = {.name = "matrix",
             .id = 16,
             .uses_tensor_cores = true,
             .plan = cto_tiled_plan,
             .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .splits_k = true,
    .timed_like = &cto_mma_path,
    .refuse = refuse,
    .tile_fits = tile_fits,
    .reads_in_place = cto_tensor_cores_read_in_place,
    .multiply = multiply,
};
