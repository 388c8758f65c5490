// The host's two paths. Both finish each tile as soon as its sums are complete. One gets the sums
// from the CBLAS, widening the inputs that it cannot read; the other, from plain loops.
#include "blaslt/c/tiles.h"
#include "blaslt/layout.h"

#include <cblas.h>
#include <limits.h>

enum { CBLAS_TILE_SIDE = 1024, LOOP_TILE_SIDE = 128 };

static int32_t slice_depth(int32_t remaining) {
    return remaining < CTO_SLICE_DEPTH ? remaining : CTO_SLICE_DEPTH;
}

// A block as the CBLAS takes it.
struct operand {
    const void *data;
    int ld;
    enum CBLAS_TRANSPOSE transpose;
};

static bool is_readable(const struct cto_matmul *matmul, const cto_matrix *matrix) {
    cto_format format = matrix->format, wanted = cto_format_of(cto_sum_type(matmul->arithmetic));
    return format.type == wanted.type && format.size == wanted.size &&
           format.order == CTO_ORDER_COLUMNS && !format.conjugated && matrix->ld <= INT_MAX;
}

static struct operand fetch(const struct cto_tile_task *task, cto_matrix matrix,
                            struct cto_block block, void *room) {
    enum CBLAS_TRANSPOSE transpose = matrix.format.transposed ? CblasTrans : CblasNoTrans;
    if (is_readable(task->matmul, &matrix))
        return (struct operand){
            (const void *)cto_matrix_address(&matrix, block.batch, block.row, block.column),
            (int)matrix.ld, transpose};
    if (matrix.format.transposed) { // widened as it is stored, so that reads run along memory
        matrix.format.transposed = false;
        block = (struct cto_block){block.batch, block.column, block.row, block.columns, block.rows};
    }
    task->functions->load(&matrix, block, room);
    return (struct operand){room, block.rows, transpose};
}

// sums = a b + beta sums
static void gemm(const struct cto_tile_task *task, int depth, struct operand a, struct operand b,
                 float beta) {
    int m = task->tile.rows, n = task->tile.columns;
#define GEMM(letter, one, beta)                                                                   \
    cblas_##letter##gemm(CblasColMajor, a.transpose, b.transpose, m, n, depth, one, a.data, a.ld, \
                         b.data, b.ld, beta, task->sums, m)
    switch (task->matmul->arithmetic) {
    case CTO_ARITHMETIC_FLOAT: GEMM(s, 1, beta); break;
    case CTO_ARITHMETIC_DOUBLE: GEMM(d, 1, beta); break;
    case CTO_ARITHMETIC_COMPLEX: GEMM(c, (float[2]){1}, (float[2]){beta}); break;
    default: GEMM(z, (double[2]){1}, (double[2]){beta});
    }
}

static void multiply_with_cblas(const struct cto_tile_task *task) {
    const struct cto_matmul *matmul = task->matmul;
    bool needs_slices = !is_readable(matmul, &matmul->a) || !is_readable(matmul, &matmul->b);
    for (int32_t start = 0, depth; start < matmul->k; start += depth) {
        depth = needs_slices ? slice_depth(matmul->k - start) : matmul->k;
        gemm(task, depth,
             fetch(task, matmul->a, cto_tile_of_a(task->tile, start, depth), task->a_slice),
             fetch(task, matmul->b, cto_tile_of_b(task->tile, start, depth), task->b_slice),
             start ? 1 : 0);
    }
    task->functions->finish(&matmul->epilogue, task->tile, task->sums);
}

static const char *plan_cblas(const struct cto_device *device, const struct cto_matmul *matmul,
                              struct cto_matmul_plan *plan) {
    (void)device, (void)plan;
    if (cto_sum_type(matmul->arithmetic) == CTO_R_32I)
        return "the CBLAS has no integer types";
    return matmul->k == 0 ? "the CBLAS is of no use for an empty product" : NULL;
}

static ctoError_t launch_cblas(const struct cto_device *device, const struct cto_matmul *matmul,
                               const struct cto_matmul_plan *plan, void *scratch,
                               ctoStream_t stream) {
    (void)device, (void)plan, (void)scratch;
    return cto_for_each_tile(matmul, CBLAS_TILE_SIDE, multiply_with_cblas, stream);
}

static void multiply_with_loops(const struct cto_tile_task *task) {
    const struct cto_matmul *matmul = task->matmul;
    cto_tile_clear(task);
    for (int32_t start = 0, depth; start < matmul->k; start += depth) {
        depth = slice_depth(matmul->k - start);
        task->functions->load(&matmul->a, cto_tile_of_a(task->tile, start, depth), task->a_slice);
        task->functions->load(&matmul->b, cto_tile_of_b(task->tile, start, depth), task->b_slice);
        task->functions->accumulate(task->tile, depth, task->a_slice, task->b_slice, task->sums);
    }
    task->functions->finish(&matmul->epilogue, task->tile, task->sums);
}

static ctoError_t launch_loops(const struct cto_device *device, const struct cto_matmul *matmul,
                               const struct cto_matmul_plan *plan, void *scratch,
                               ctoStream_t stream) {
    (void)device, (void)plan, (void)scratch;
    return cto_for_each_tile(matmul, LOOP_TILE_SIDE, multiply_with_loops, stream);
}

static const struct cto_matmul_path cblas_path = {
    .name = "cblas", .id = 1, .plan = plan_cblas, .launch = launch_cblas};
static const struct cto_matmul_path portable_path = {
    .name = "portable", .id = 0, .launch = launch_loops};

const struct cto_matmul_path *const cto_matmul_paths[] = {&cblas_path, &portable_path, NULL};
