// The `bf16x6` paths: fp32 and complex fp32 on Hopper's tensor cores, with no loss of accuracy. One
// kernel cuts the operands into the thirds of thirds.h, and wgmma.cl multiplies those.
#include "blaslt/layout.h"
#include "blaslt/opencl/tiled/choice.h"
#include "blaslt/opencl/tiled/thirds.h"
#include "blaslt/opencl/tiled/wgmma.h"
#include "core/error.h"
#include "core/opencl/program.h"

enum {
    THREADS = 256, // as in thirds.cl
    MAX_DEPTH = CTO_MAX_EXTENT / 4,
};

// What cutting costs on an H100. Each value is read once and written as three halves of its size.
static const double CUTTING_MICROSECONDS = 3, VALUES_PER_MICROSECOND = 280e3;

#define TILE(m, n, suffix, turns) \
    {#m "x" #n suffix, (m), (n), .depth = THIRDS_DEPTH, .takes_turns = (turns)}

// Each consumer has 64 columns.
static const struct cto_tile tiles[] = {
    TILE(128, 128, "", false),
    TILE(96, 128, "", false),
    TILE(64, 128, "", false),
    TILE(64, 64, "/turns", true),
};

// The thirds of an operand, at the start of `memory`.
static cto_matrix place_thirds(const struct cto_matmul *matmul, struct cto_lines operand,
                               void *memory) {
    int64_t ld = THIRDS * cto_round_up(matmul->k, THIRDS_DEPTH);
    cto_matrix thirds = cto_matrix_make(memory, CTO_R_16BF, ld, CTOBLAS_OP_T);
    if (cto_distinct_batches(&operand.lines, matmul->batch_count) > 1)
        thirds.batch_stride = ld * operand.line_count;
    return thirds;
}

static int64_t count_lines(const struct cto_matmul *matmul, struct cto_lines operand) {
    return (int64_t)operand.line_count * cto_distinct_batches(&operand.lines, matmul->batch_count);
}

static size_t thirds_size(const struct cto_matmul *matmul, struct cto_lines operand) {
    return sizeof(uint16_t) * place_thirds(matmul, operand, NULL).ld * count_lines(matmul, operand);
}

static int64_t count_squares(const struct cto_matmul *matmul, struct cto_lines operand) {
    return cto_divide_up(operand.line_count, THIRDS_DEPTH) *
           cto_divide_up(matmul->k, THIRDS_DEPTH) *
           cto_distinct_batches(&operand.lines, matmul->batch_count);
}

static size_t scratch_size(const struct cto_matmul *matmul, const struct cto_tile *tile) {
    return thirds_size(matmul, cto_operand_a(matmul)) + thirds_size(matmul, cto_operand_b(matmul)) +
           cto_wgmma_scratch_size(matmul, tile);
}

static double preparation(const struct cto_matmul *matmul) {
    int64_t lines =
        count_lines(matmul, cto_operand_a(matmul)) + count_lines(matmul, cto_operand_b(matmul));
    return CUTTING_MICROSECONDS +
           (double)lines * (double)cto_round_up(matmul->k, THIRDS_DEPTH) / VALUES_PER_MICROSECOND;
}

static ctoError_t cut(const struct cto_matmul *matmul, const struct cto_tiled_call *product) {
    struct cto_options options = {0};
    cto_thirds_options(&options, product);
    struct cto_kernel *kernel;
    CTO_TRY(cto_kernel_get(CTO_TILED_FILE("thirds.cl"), options.text, "cut_into_thirds", &kernel));

    uint32_t a_squares = count_squares(matmul, cto_operand_a(matmul));
    struct cto_grid grid = {{a_squares + count_squares(matmul, cto_operand_b(matmul))}, {THREADS}};
    struct cto_argument arguments[] = {CTO_VALUE(product->tiling), CTO_VALUE(product->originals),
                                       CTO_VALUE(product->matmul.a), CTO_VALUE(product->matmul.b),
                                       CTO_VALUE(a_squares)};
    return cto_kernel_launch(kernel, product->stream, &grid, arguments, 5);
}

static ctoError_t multiply(const struct cto_tiled_call *call) {
    if (cto_wgmma_refuse_driver())
        return ctoErrorNotSupported;
    const struct cto_matmul *matmul = &call->matmul;
    struct cto_lines a = cto_operand_a(matmul), b = cto_operand_b(matmul);
    char *b_thirds = (char *)call->scratch + thirds_size(matmul, a);
    struct cto_tiled_call product = *call;
    product.has_thirds = true;
    product.originals = (cto_originals){a.lines, b.lines};
    product.matmul.a = place_thirds(matmul, a, call->scratch);
    product.matmul.b = cto_transposed(place_thirds(matmul, b, b_thirds));
    product.scratch = b_thirds + thirds_size(matmul, b);
    CTO_TRY(cut(matmul, &product));
    return cto_wgmma_multiply(&product);
}

static const char *refuse(const struct cto_device *device, const struct cto_matmul *matmul) {
    const char *reason = cto_wgmma_refuse_device(device);
    if (reason)
        return reason;
    if (matmul->arithmetic != CTO_ARITHMETIC_FLOAT || matmul->a.format.type != CTO_F32 ||
        matmul->b.format.type != CTO_F32)
        return "it is for fp32";
    if (matmul->is_pedantic)
        return "the compute type or the math mode is pedantic";
    if (matmul->k > MAX_DEPTH || count_squares(matmul, cto_operand_a(matmul)) >= CTO_MAX_EXTENT ||
        count_squares(matmul, cto_operand_b(matmul)) >= CTO_MAX_EXTENT)
        return "the operands are too large";
    return NULL;
}

static bool tile_fits(const struct cto_device *device, const struct cto_matmul *matmul,
                      const struct cto_tile *tile) {
    (void)device, (void)matmul, (void)tile;
    return true;
}

// Programs whose products are all small are spared the self-test.
static const char *plan_real(const struct cto_device *device, const struct cto_matmul *matmul,
                             struct cto_matmul_plan *plan) {
    const char *reason = cto_tiled_plan(device, matmul, plan);
    plan->is_reluctant |= !cto_is_worth_specializing(matmul);
    return reason || plan->is_reluctant ? reason : cto_wgmma_refuse_driver();
}

const struct cto_tiled_path cto_bf16x6_path = {
    .path = {.name = "bf16x6",
             .id = 6,
             .uses_tensor_cores = true,
             .plan = plan_real,
             .launch = cto_tiled_launch},
    .tiles = tiles,
    .tile_count = sizeof tiles / sizeof *tiles,
    .splits_k = true,
    .skips_triangles = true,
    .rival = &cto_simt_path,
    .refuse = refuse,
    .tile_fits = tile_fits,
    .sums_gradient = cto_wgmma_sums_gradient,
    .scratch_size = scratch_size,
    .preparation = preparation,
    .multiply = multiply,
    .add_parts = cto_wgmma_add_parts,
};

// Whether the matrix is also a real one of twice the rows.
static bool is_interleaved(const cto_matrix *matrix) {
    return matrix->format.order == CTO_ORDER_COLUMNS && !matrix->format.transposed &&
           !matrix->format.conjugated && matrix->format.is_complex &&
           2 * matrix->imaginary_offset == matrix->format.size;
}

static cto_matrix as_real(cto_matrix matrix) {
    matrix.ld *= 2;
    matrix.batch_stride *= 2;
    matrix.format.size /= 2;
    matrix.format.is_complex = false;
    return matrix;
}

// Whether the epilogue treats real and imaginary parts alike. Any other takes a pass of its own.
static bool has_real_epilogue(const struct cto_matmul *matmul) {
    const cto_epilogue *epilogue = &matmul->epilogue;
    return !epilogue->steps.device_factors && epilogue->alpha.value.f32[1] == 0 &&
           epilogue->beta.value.f32[1] == 0 && is_interleaved(&epilogue->d) &&
           (!epilogue->steps.adds_c || is_interleaved(&epilogue->c)) &&
           (!epilogue->steps.adds_bias || is_interleaved(&epilogue->bias));
}

// A and B keep their complex formats, by which thirds.h knows how to read them.
static struct cto_matmul real_product(const struct cto_matmul *matmul, void *sums) {
    struct cto_matmul real = *matmul;
    if (!has_real_epilogue(matmul))
        real.epilogue = cto_store_sums(matmul, sums);
    real.arithmetic = CTO_ARITHMETIC_FLOAT;
    real.wanted = CTO_WANTS_ALL;
    real.m *= 2;
    real.k *= 2;
    real.epilogue.c = as_real(real.epilogue.c);
    real.epilogue.d = as_real(real.epilogue.d);
    real.epilogue.bias = as_real(real.epilogue.bias);
    return real;
}

static size_t sums_size(const struct cto_matmul *matmul) {
    int64_t count = (int64_t)matmul->m * matmul->n * matmul->batch_count;
    return has_real_epilogue(matmul) ? 0 : cto_round_up(count * 2 * (int64_t)sizeof(float), 256);
}

static const char *plan_complex(const struct cto_device *device, const struct cto_matmul *matmul,
                                struct cto_matmul_plan *plan) {
    if (matmul->arithmetic != CTO_ARITHMETIC_COMPLEX || matmul->m > MAX_DEPTH ||
        matmul->k > MAX_DEPTH)
        return "it is for complex fp32";
    struct cto_matmul real = real_product(matmul, NULL);
    plan->path = &cto_bf16x6_path.path;
    const char *reason = cto_tiled_plan(device, &real, plan);
    plan->path = &cto_complex_bf16x6_path;
    plan->scratch_size += sums_size(matmul);
    // The rival here is not `simt`, but kernels that only win where most of a tile would be empty.
    plan->is_reluctant = !cto_is_worth_specializing(&real) || real.m < 32 || real.n < 16;
    return reason || plan->is_reluctant ? reason : cto_wgmma_refuse_driver();
}

static ctoError_t launch_complex(const struct cto_device *device, const struct cto_matmul *matmul,
                                 const struct cto_matmul_plan *plan, void *scratch,
                                 ctoStream_t stream) {
    struct cto_matmul real = real_product(matmul, scratch);
    struct cto_matmul_plan real_plan = *plan;
    real_plan.path = &cto_bf16x6_path.path;
    CTO_TRY(
        cto_tiled_launch(device, &real, &real_plan, (char *)scratch + sums_size(matmul), stream));
    return has_real_epilogue(matmul) ? ctoSuccess
                                     : cto_finish_sums(device, matmul, scratch, 1, stream);
}

const struct cto_matmul_path cto_complex_bf16x6_path = {.name = "bf16x6",
                                                        .id = 7,
                                                        .uses_tensor_cores = true,
                                                        .plan = plan_complex,
                                                        .launch = launch_complex};
