/* Builds products and solves from the back end's operations and the matmul planner.
 *
 * Whatever is a product of matrices goes to the planner, so that it gets CLBlast's GEMM or the
 * tensor cores. A symmetric or triangular operand is first written out in full, and a triangular
 * solve is cut in halves until nearly all its work is such products. */
#include "blas/compute.h"
#include "blas/backend.h"
#include "blaslt/layout.h"
#include "graphs/capture.h"

/* Triangles of this order, and bands of this width, are solved by substitution. */
enum { SUBSTITUTION_LIMIT = 32 };

/* The bits of a math mode that are not flags. */
enum { MATH_MODE_BITS = CTOBLAS_FP64_EMULATED_FIXEDPOINT_MATH - 1 };

bool cto_blas_is_zero(const struct cto_call *call, cto_factor factor) {
    return cto_factor_is_zero(&factor, call->arithmetic);
}

void cto_blas_require_memory(struct cto_call *call, const cto_array *array) {
    CTO_REQUIRE(call, !array->is_unusable,
                "%c is null, misaligned or not within one allocation of the device", array->name);
}

static void check_memory(struct cto_call *call, const cto_blas_problem *problem) {
    int operation = problem->operation;
    bool has_factors = operation == CTO_COMBINE || operation == CTO_MULTIPLY ||
                       operation == CTO_SOLVE || operation == CTO_SOLVE_WIDE;
    bool always_reads_a = operation == CTO_COMBINE && problem->variant & CTO_ALWAYS_READS_A;
    if (!has_factors || always_reads_a || !cto_blas_is_zero(call, problem->alpha)) {
        cto_blas_require_memory(call, &problem->a);
        cto_blas_require_memory(call, &problem->b);
    }
    if (!has_factors || !cto_blas_is_zero(call, problem->beta))
        cto_blas_require_memory(call, &problem->c);
    cto_blas_require_memory(call, &problem->d);
}

/* A step as a graph keeps it. */
struct step {
    const struct cto_device *device;
    cto_blas_problem problem;
    int arithmetic;
};

static ctoError_t run_step(const void *arguments, ctoStream_t stream) {
    const struct step *step = arguments;
    return cto_backend_run_blas(step->device, &step->problem, step->arithmetic, stream);
}

static bool suits_multiply_down(const struct cto_call *call, const cto_blas_problem *problem) {
    return problem->operation == CTO_MULTIPLY && cto_blas_lanes(call->device) == 1 &&
           problem->a.row_step == 1 && !problem->a.format.conjugated &&
           cto_blas_is_plain(problem, call->arithmetic);
}

void cto_blas_run(struct cto_call *call, cto_blas_problem problem) {
    problem.batch_count = call->batch_count;
    if (problem.m <= 0 || problem.n <= 0 || problem.batch_count <= 0)
        return;
    check_memory(call, &problem);
    if (cto_call_is_good(call) && suits_multiply_down(call, &problem))
        problem.operation = CTO_MULTIPLY_DOWN;
    struct step step = {call->device, problem, call->arithmetic};
    if (cto_call_is_good(call))
        cto_call_note(call,
                      cto_run_or_capture(call->settings.stream, run_step, &step, sizeof step));
}

void cto_blas_assign(struct cto_call *call, int64_t rows, int64_t columns, cto_array target,
                     cto_array source) {
    cto_blas_run(call, (cto_blas_problem){.operation = CTO_COMBINE,
                                          .m = rows,
                                          .n = columns,
                                          .alpha = cto_constant(call, 1),
                                          .a = source,
                                          .d = target});
}

/* Whether every element of the block is stored, at an address that the planner can work out. */
static bool is_dense(const cto_array *array, int64_t rows, int64_t columns) {
    int64_t lowest = array->first_row + rows - 1 - array->first_column,
            highest = array->first_column + columns - 1 - array->first_row;
    bool meets_diagonal = lowest >= 0 && highest >= 0;
    return !array->packing && lowest <= array->below && highest <= array->above &&
           !(meets_diagonal && (array->unit_diagonal || array->mirror));
}

cto_matrix cto_blas_matrix(const cto_array *array) {
    int64_t offset = array->first_row * array->row_step + array->first_column * array->column_step;
    cto_matrix matrix = {.address = array->address + (cto_address)offset * array->format.size,
                         .batch_stride = array->batch_step,
                         .imaginary_offset = array->format.is_complex ? array->format.size / 2 : 0,
                         .format = array->format};
    matrix.format.transposed = array->row_step != 1;
    matrix.ld = matrix.format.transposed ? array->row_step : array->column_step;
    return matrix;
}

void cto_blas_set_factors(struct cto_matmul *matmul, cto_factor alpha, cto_factor beta) {
    matmul->epilogue.alpha = alpha;
    matmul->epilogue.beta = beta;
    matmul->epilogue.steps.adds_c = !cto_factor_is_zero(&beta, matmul->arithmetic);
    matmul->epilogue.steps.device_factors = alpha.address || beta.address;
}

/* With both steps 1 a matrix is one row or one column, and needs a leading dimension to match. */
static void settle_leading_dimension(cto_matrix *matrix, int32_t rows) {
    if (!matrix->format.transposed && matrix->ld < rows)
        matrix->ld = rows;
}

void cto_blas_submit(struct cto_call *call, struct cto_matmul *matmul, int64_t m, int64_t n,
                     int64_t k) {
    CTO_SUPPORT(call, (m | n | k | call->batch_count) <= INT32_MAX,
                "a size of a matrix product does not fit in 32 bits");
    if (!cto_call_is_good(call))
        return;
    matmul->m = (int32_t)m;
    matmul->n = (int32_t)n;
    matmul->k = (int32_t)k;
    matmul->batch_count = (int32_t)call->batch_count;
    matmul->is_pedantic |= (call->settings.math_mode & MATH_MODE_BITS) == CTOBLAS_PEDANTIC_MATH;
    settle_leading_dimension(&matmul->a, matmul->m);
    settle_leading_dimension(&matmul->b, matmul->k);
    settle_leading_dimension(&matmul->epilogue.d, matmul->m);
    matmul->epilogue.c = matmul->epilogue.d;
    call->status = cto_matmul_submit(matmul, NULL, call->settings.stream);
}

static cto_matrix written_out(struct cto_call *call, cto_array array, int64_t rows,
                              int64_t columns) {
    if (is_dense(&array, rows, columns))
        return cto_blas_matrix(&array);
    cto_array copy = cto_temporary(call, rows, columns);
    cto_blas_assign(call, rows, columns, copy, array);
    return cto_blas_matrix(&copy);
}

static void multiply_by_planner(struct cto_call *call, struct cto_product product) {
    /* The fast kernels write column-major outputs, so a row-major product is transposed. */
    if (product.d.row_step != 1)
        product = (struct cto_product){product.n,
                                       product.m,
                                       product.k,
                                       product.alpha,
                                       product.beta,
                                       cto_transposed(product.b),
                                       cto_transposed(product.a),
                                       cto_transposed(product.d),
                                       CTO_WANTS_ALL};
    struct cto_matmul matmul = {.arithmetic = call->arithmetic, .wanted = product.wanted};
    matmul.a = written_out(call, product.a, product.m, product.k);
    matmul.b = written_out(call, product.b, product.k, product.n);
    matmul.epilogue.d = cto_blas_matrix(&product.d);
    cto_blas_set_factors(&matmul, product.alpha, product.beta);
    cto_blas_submit(call, &matmul, product.m, product.n, product.k);
}

void cto_blas_multiply(struct cto_call *call, struct cto_product product) {
    /* The planner cannot start a block within matrices that it reaches through pointers. */
    bool is_for_planner = product.m > 1 && product.n > 1 && product.k > 0 &&
                          !call->takes_pointer_arrays && !cto_blas_is_zero(call, product.alpha);
    if (!cto_call_is_good(call))
        return;
    if (is_for_planner)
        multiply_by_planner(call, product);
    else
        cto_blas_run(call, (cto_blas_problem){.operation = CTO_MULTIPLY,
                                              .m = product.m,
                                              .n = product.n,
                                              .k = product.k,
                                              .alpha = product.alpha,
                                              .beta = product.beta,
                                              .a = product.a,
                                              .b = product.b,
                                              .d = product.d});
}

static bool is_wide(const struct cto_call *call, const cto_blas_problem *solve) {
    return !call->device->is_cpu && solve->n >= CTO_WIDE_COLUMNS / 2 && !solve->a.packing &&
           solve->a.below + solve->a.above >= CTO_FULL_BAND;
}

/* With a compute unit for each column, launches cost more than substitution does. */
static int64_t largest_block(const struct cto_call *call, const cto_blas_problem *solve) {
    int lanes = cto_blas_lanes(call->device);
    if (is_wide(call, solve))
        return (int64_t)lanes / CTO_WIDE_COLUMNS * CTO_WIDE_ROWS;
    return lanes > SUBSTITUTION_LIMIT && solve->n * call->batch_count <= call->device->compute_units
               ? lanes
               : SUBSTITUTION_LIMIT;
}

/* Solves for the `order` rows of B from `first` on, once the others' share has been taken off. */
static void solve_block(struct cto_call *call, const cto_blas_problem *whole, int64_t first,
                        int64_t order) {
    const cto_array *a = &whole->a;
    int64_t limit = largest_block(call, whole);
    if (order <= limit || a->below + a->above <= SUBSTITUTION_LIMIT) {
        cto_blas_problem block = *whole;
        if (order > SUBSTITUTION_LIMIT && is_wide(call, whole))
            block.operation = CTO_SOLVE_WIDE;
        block.m = order;
        block.a = cto_block_at(*a, first, first);
        block.d = cto_block_at(whole->d, first, 0);
        cto_blas_run(call, block);
        return;
    }
    /* The cut falls on a multiple of the limit, which keeps the blocks aligned for the planner. */
    int64_t head = (order / 2 + limit - 1) / limit * limit;
    bool is_lower = a->above == 0;
    int64_t known = is_lower ? first : first + head, known_order = is_lower ? head : order - head;
    int64_t rest = is_lower ? first + head : first, rest_order = order - known_order;
    solve_block(call, whole, known, known_order);
    cto_blas_multiply(call, (struct cto_product){rest_order, whole->n, known_order,
                                                 cto_constant(call, -1), cto_constant(call, 1),
                                                 cto_block_at(*a, rest, known),
                                                 cto_block_at(whole->d, known, 0),
                                                 cto_block_at(whole->d, rest, 0), CTO_WANTS_ALL});
    solve_block(call, whole, rest, rest_order);
}

void cto_blas_solve(struct cto_call *call, int64_t m, int64_t n, cto_factor alpha, cto_array a,
                    cto_array b) {
    if (m <= 0 || n <= 0 || call->batch_count <= 0)
        return;
    cto_factor one = cto_constant(call, 1);
    bool is_zero = cto_blas_is_zero(call, alpha);
    if (!is_zero)
        cto_blas_require_memory(call, &a);
    cto_blas_require_memory(call, &b);
    if (alpha.address || alpha.value.bits[0] != one.value.bits[0] || alpha.value.bits[1] != 0)
        cto_blas_run(call,
                     (cto_blas_problem){
                         .operation = CTO_COMBINE, .m = m, .n = n, .alpha = alpha, .a = b, .d = b});
    if (!is_zero && cto_call_is_good(call))
        solve_block(
            call,
            &(cto_blas_problem){.operation = CTO_SOLVE, .n = n, .alpha = alpha, .a = a, .d = b}, 0,
            m);
}
