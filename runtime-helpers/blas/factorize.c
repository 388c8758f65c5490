/* Batched LU and QR of small matrices, and the solves and inverses built on them.
 *
 * `info` means two things in cuBLAS. On the device it tells of each matrix whether it is singular.
 * On the host it is 0, or minus the number of the first wrong argument. */
#include "blas/compute.h"
#include "blas/define.h"

/* The kernels count a matrix's elements in 32 bits. */
enum { MAX_ORDER = 1 << 15 };

/* A check of one argument, in a routine whose `info` is on the host. */
struct argument {
    int number;
    bool is_valid;
};

static void report_arguments(struct cto_call *call, int *info, const struct argument *arguments,
                             size_t count) {
    CTO_REQUIRE(call, info && !cto_is_device_pointer(info), "info is not in host memory");
    if (!info || !cto_call_is_good(call))
        return;
    *info = 0;
    for (size_t i = 0; i < count && *info == 0; i++)
        if (!arguments[i].is_valid)
            *info = -arguments[i].number;
    CTO_REQUIRE(call, *info == 0, "argument %d is out of range", -*info);
}

static bool holds_rows(struct cto_data data, int rows) {
    return data.step >= rows && data.step >= 1;
}

static cto_array batch_of(struct cto_call *call, struct cto_data data, int rows, int columns) {
    CTO_SUPPORT(call, rows <= MAX_ORDER || columns <= MAX_ORDER,
                "%c is too large for a batched routine", data.name);
    cto_array array = cto_dense(call, data, rows, columns);
    if (call->batch_count > 0)
        cto_blas_require_memory(call, &array);
    return array;
}

/* An array that the program may leave out then has no address. */
static cto_array optional_integers(struct cto_call *call, char name, const int *pointer,
                                   int length) {
    cto_array array = pointer ? cto_integers(call, name, pointer, length) : (cto_array){0};
    if (call->batch_count > 0)
        cto_blas_require_memory(call, &array);
    return array;
}

static void find_singular(struct cto_call *call, int n, cto_array triangle, cto_array info) {
    if (info.address && n > 0)
        cto_blas_run(
            call,
            (cto_blas_problem){
                .operation = CTO_FIND_SINGULAR, .m = 1, .n = 1, .k = n, .a = triangle, .d = info});
}

static void factor_lu(struct cto_call *call, int n, cto_array a, cto_array pivots) {
    bool is_small = n <= CTO_SMALL_LU && cto_call_is_good(call) && !call->device->is_cpu;
    cto_blas_run(call,
                 (cto_blas_problem){.operation = is_small ? CTO_FACTOR_SMALL_LU : CTO_FACTOR_LU,
                                    .m = n,
                                    .n = n,
                                    .b = pivots,
                                    .d = a});
}

void cto_blas_solve_lu(struct cto_call *call, ctoblasOperation_t operation, int n, int columns,
                       cto_array lu, cto_array pivots, cto_array b) {
    bool is_transposed = operation != CTOBLAS_OP_N;
    cto_factor one = cto_constant(call, 1);
    cto_array lower =
        cto_apply(call, operation, cto_triangle_of(lu, CTOBLAS_FILL_MODE_LOWER, CTOBLAS_DIAG_UNIT));
    cto_array upper = cto_apply(
        call, operation, cto_triangle_of(lu, CTOBLAS_FILL_MODE_UPPER, CTOBLAS_DIAG_NON_UNIT));
    cto_blas_problem permutation = {.operation = CTO_PERMUTE,
                                    .variant = is_transposed,
                                    .m = n,
                                    .n = columns,
                                    .b = pivots,
                                    .d = b};
    if (pivots.address && !is_transposed)
        cto_blas_run(call, permutation);
    cto_blas_solve(call, n, columns, one, is_transposed ? upper : lower, b);
    cto_blas_solve(call, n, columns, one, is_transposed ? lower : upper, b);
    if (pivots.address && is_transposed)
        cto_blas_run(call, permutation);
}

static void invert_lu(struct cto_call *call, int n, cto_array lu, cto_array pivots,
                      cto_array inverse, cto_array info) {
    find_singular(call, n, lu, info);
    cto_blas_assign(call, n, n, inverse, cto_identity(call));
    cto_blas_solve_lu(call, CTOBLAS_OP_N, n, n, lu, pivots, inverse);
}

static void getrf(struct cto_call *call, int n, struct cto_data a, int *pivots, int *info) {
    cto_array matrices = batch_of(call, a, n, n), singular = optional_integers(call, 'i', info, 1);
    factor_lu(call, n, matrices, optional_integers(call, 'P', pivots, n));
    find_singular(call, n, matrices, singular);
}

static void getrs(struct cto_call *call, ctoblasOperation_t operation, int n, int columns,
                  struct cto_data a, const int *pivots, struct cto_data b, int *info) {
    struct argument arguments[] = {{1, (unsigned)operation <= CTOBLAS_OP_C},
                                   {2, n >= 0},
                                   {3, columns >= 0},
                                   {5, holds_rows(a, n)},
                                   {8, holds_rows(b, n)}};
    report_arguments(call, info, arguments, sizeof arguments / sizeof *arguments);
    cto_blas_solve_lu(call, operation, n, columns, batch_of(call, a, n, n),
                      optional_integers(call, 'P', pivots, n), batch_of(call, b, n, columns));
}

static void getri(struct cto_call *call, int n, struct cto_data a, const int *pivots,
                  struct cto_data c, int *info) {
    invert_lu(call, n, batch_of(call, a, n, n), optional_integers(call, 'P', pivots, n),
              batch_of(call, c, n, n), optional_integers(call, 'i', info, 1));
}

static void matinv(struct cto_call *call, int n, struct cto_data a, struct cto_data c, int *info) {
    cto_array original = batch_of(call, a, n, n), lu = cto_temporary(call, n, n);
    cto_array pivots = optional_integers(
        call, 'P', cto_call_scratch(call, sizeof(int) * n * call->batch_count), n);
    cto_blas_assign(call, n, n, lu, original);
    factor_lu(call, n, lu, pivots);
    invert_lu(call, n, lu, pivots, batch_of(call, c, n, n), optional_integers(call, 'i', info, 1));
}

static void geqrf(struct cto_call *call, int m, int n, struct cto_data a, struct cto_data factors,
                  int *info) {
    struct argument arguments[] = {{1, m >= 0}, {2, n >= 0}, {4, holds_rows(a, m)}};
    report_arguments(call, info, arguments, sizeof arguments / sizeof *arguments);
    cto_blas_run(call, (cto_blas_problem){.operation = CTO_FACTOR_QR,
                                          .m = m,
                                          .n = n,
                                          .b = cto_vector(call, factors, m < n ? m : n),
                                          .d = batch_of(call, a, m, n)});
}

static void gels(struct cto_call *call, ctoblasOperation_t operation, int m, int n, int columns,
                 struct cto_data a, struct cto_data c, int *info, int *device_info) {
    struct argument arguments[] = {{1, (unsigned)operation <= CTOBLAS_OP_C},
                                   {2, m >= 0},
                                   {3, n >= 0},
                                   {4, columns >= 0},
                                   {6, holds_rows(a, m)},
                                   {8, holds_rows(c, m)}};
    report_arguments(call, info, arguments, sizeof arguments / sizeof *arguments);
    CTO_SUPPORT(call, operation == CTOBLAS_OP_N && m >= n,
                "as in cuBLAS, A must not be transposed or have more columns than rows");
    cto_array matrices = batch_of(call, a, m, n), sides = batch_of(call, c, m, columns),
              singular = optional_integers(call, 'i', device_info, 1);
    cto_blas_run(
        call,
        (cto_blas_problem){
            .operation = CTO_FACTOR_QR, .m = m, .n = n, .k = columns, .c = sides, .d = matrices});
    find_singular(call, n, matrices, singular);
    cto_blas_solve(call, n, columns, cto_constant(call, 1),
                   cto_triangle_of(matrices, CTOBLAS_FILL_MODE_UPPER, CTOBLAS_DIAG_NON_UNIT),
                   sides);
}

#define DATA_A CTO_DATA(&call, 'A', A, lda)
#define DATA_B CTO_DATA(&call, 'B', B, ldb)
#define DATA_C CTO_DATA(&call, 'C', C, ldc)
#define DEFINE_BATCHED(name, parameters, statement) \
    DEFINE_NARROW(SDCZ, name##Batched, parameters,  \
                  (cto_call_batch_of_pointers(&call, batchCount), (statement)))

DEFINE_BATCHED(getrf, CTO_BLAS_GETRF, getrf(&call, n, DATA_A, pivots, info))
DEFINE_BATCHED(getrs, CTO_BLAS_GETRS, getrs(&call, trans, n, nrhs, DATA_A, pivots, DATA_B, info))
DEFINE_BATCHED(getri, CTO_BLAS_GETRI, getri(&call, n, DATA_A, pivots, DATA_C, info))
DEFINE_BATCHED(matinv, CTO_BLAS_MATINV, matinv(&call, n, DATA_A, DATA_C, info))
DEFINE_BATCHED(geqrf, CTO_BLAS_GEQRF,
               geqrf(&call, m, n, DATA_A, CTO_DATA(&call, 't', tau, 1), info))
DEFINE_BATCHED(gels, CTO_BLAS_GELS,
               gels(&call, trans, m, n, nrhs, DATA_A, DATA_C, info, deviceInfo))
