/* Recognises the problems that are CLBlast's axpy, scal, copy, swap, dot, gemv or ger.
 *
 * CLBlast takes no negative or zero increment, no scalar on the device and no mixed types, and its
 * gemv reads y even when beta is 0. Such calls stay with our kernels. */
#include "blas/opencl/clblast.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/opencl/interop.h"

#include <clblast_c.h>
#include <stdlib.h>
#include <string.h>

/* Each routine builds for about a second at its first call, which only large calls repay. */
enum { WORTH_A_BUILD = 1 << 20 };

enum routine { NONE, AXPY, SCAL, COPY, SWAP, DOT, GEMV, GER };

static const char *const routine_names[] = {"",     "axpy", "scal", "copy",
                                            "swap", "dot",  "gemv", "ger"};

/* CLBlast comes tuned for the GPUs of AMD, Intel and Arm. On NVIDIA's and on CPUs it is no faster
 * than our kernels; docs/cublas.md has the figures. */
static bool is_wanted(const struct cto_device *device, const cto_blas_problem *problem) {
    const char *forced = getenv("CUTOVER_GEMM");
    if (forced && *forced && strcmp(forced, "auto") != 0)
        return strcmp(forced, "clblast") == 0;
    int64_t elements = problem->m * (problem->operation == CTO_MULTIPLY ? problem->k : problem->n);
    return !device->is_cpu && !device->is_nvidia && elements >= WORTH_A_BUILD;
}

static bool is_same(const cto_array *a, const cto_array *b) {
    return a->address == b->address && a->row_step == b->row_step &&
           a->column_step == b->column_step && a->first_row == b->first_row &&
           a->first_column == b->first_column;
}

static bool is_vector(const cto_array *array) {
    return array->row_step > 0 && array->column_step == 0 && !array->format.conjugated;
}

static bool is_row(const cto_array *array) {
    return array->column_step > 0 && array->row_step == 0 && !array->format.conjugated;
}

static bool is_column_major(const cto_array *array, int64_t rows) {
    return array->row_step == 1 && array->column_step >= rows && !array->format.conjugated;
}

static bool equals(const cto_factor *factor, int arithmetic, float value) {
    return CTO_ARITHMETIC_IS_DOUBLE(arithmetic)
               ? factor->value.f64[0] == value && factor->value.f64[1] == 0
               : factor->value.f32[0] == value && factor->value.f32[1] == 0;
}

static enum routine recognise_sum(const cto_blas_problem *problem, int arithmetic) {
    bool adds_to_d = equals(&problem->beta, arithmetic, 1) && is_same(&problem->c, &problem->d);
    if (!is_vector(&problem->a) || equals(&problem->alpha, arithmetic, 0))
        return NONE;
    if (problem->variant == CTO_TIMES_B)
        return adds_to_d && is_row(&problem->b) && is_column_major(&problem->d, problem->m) ? GER
                                                                                            : NONE;
    if (problem->n > 1 || !is_vector(&problem->d))
        return NONE;
    if (!equals(&problem->beta, arithmetic, 0))
        return adds_to_d ? AXPY : NONE;
    return is_same(&problem->a, &problem->d)        ? SCAL
           : equals(&problem->alpha, arithmetic, 1) ? COPY
                                                    : NONE;
}

static bool is_gemv(const cto_blas_problem *problem, int arithmetic) {
    const cto_array *a = &problem->a;
    bool is_transposed = a->column_step == 1 && a->row_step >= problem->k && a->row_step > 1;
    return problem->n == 1 && problem->k > 0 && (is_transposed || is_column_major(a, problem->m)) &&
           is_vector(&problem->b) && is_vector(&problem->d) &&
           !equals(&problem->alpha, arithmetic, 0) && !equals(&problem->beta, arithmetic, 0);
}

/* One past the offset of an operand's last element, at most. */
static int64_t reach(const cto_array *array, int64_t rows, int64_t columns) {
    return (rows - 1) * array->row_step + (columns - 1) * array->column_step + 1;
}

static enum routine recognise(const cto_blas_problem *problem, int arithmetic) {
    const cto_array *arrays[] = {&problem->a, &problem->b, &problem->c, &problem->d};
    int64_t rows = problem->m > problem->k ? problem->m : problem->k,
            columns = problem->operation == CTO_MULTIPLY ? problem->k : problem->n;
    /* CLBlast's kernels index with int. */
    for (size_t i = 0; i < sizeof arrays / sizeof(cto_array *); i++)
        if (arrays[i]->format.indirect || reach(arrays[i], rows, columns) > INT32_MAX / 2)
            return NONE;
    if (problem->batch_count > 1 || problem->alpha.address || problem->beta.address ||
        !cto_blas_is_plain(problem, arithmetic))
        return NONE;
    switch (problem->operation) {
    case CTO_COMBINE: return recognise_sum(problem, arithmetic);
    case CTO_MULTIPLY: return is_gemv(problem, arithmetic) ? GEMV : NONE;
    case CTO_ROTATE:
        return problem->variant == CTO_SWAP && is_vector(&problem->c) && is_vector(&problem->d)
                   ? SWAP
                   : NONE;
    case CTO_REDUCE:
        return problem->variant == CTO_DOT && is_vector(&problem->a) && is_vector(&problem->b)
                   ? DOT
                   : NONE;
    default: return NONE;
    }
}

struct operand {
    cl_mem buffer;
    size_t offset;
    size_t step; /* an increment or a leading dimension */
};

static struct operand view(struct cto_interop *call, const cto_array *array, int64_t rows,
                           int64_t columns, enum cto_view_access access) {
    size_t size = array->format.size;
    cto_address start =
        array->address +
        (array->first_row * array->row_step + array->first_column * array->column_step) * size;
    struct cto_view shown =
        cto_interop_view(call, (void *)start, reach(array, rows, columns) * size, size, access);
    return (struct operand){shown.buffer, shown.offset,
                            array->row_step > array->column_step ? array->row_step
                                                                 : array->column_step};
}

/* A call's arguments: x and y are vectors, and `other` is a matrix or a result. */
struct arguments {
    size_t m, n;
    CLBlastTranspose transpose;
    struct operand x, y, other;
};

static struct arguments arguments_of(struct cto_interop *call, enum routine routine,
                                     const cto_blas_problem *problem) {
    int64_t m = problem->m, n = problem->n, k = problem->k;
    struct arguments result = {.m = m, .n = n, .transpose = CLBlastTransposeNo};
    switch (routine) {
    case SCAL: result.y = view(call, &problem->d, m, 1, CTO_VIEW_WRITE); break;
    case SWAP:
        result.x = view(call, &problem->c, m, 1, CTO_VIEW_WRITE);
        result.y = view(call, &problem->d, m, 1, CTO_VIEW_WRITE);
        break;
    case DOT:
        result.x = view(call, &problem->a, m, 1, CTO_VIEW_READ);
        result.y = view(call, &problem->b, m, 1, CTO_VIEW_READ);
        result.other =
            view(call, &(cto_array){.address = problem->c.address, .format = problem->a.format}, 1,
                 1, CTO_VIEW_WRITE);
        break;
    case GEMV:
        result.n = k;
        if (problem->a.row_step > 1)
            result = (struct arguments){.m = k,
                                        .n = m,
                                        .transpose = problem->a.format.conjugated
                                                         ? CLBlastTransposeConjugate
                                                         : CLBlastTransposeYes};
        result.other = view(call, &problem->a, m, k, CTO_VIEW_READ);
        result.x = view(call, &problem->b, k, 1, CTO_VIEW_READ);
        result.y = view(call, &problem->d, m, 1, CTO_VIEW_WRITE);
        break;
    case GER:
        result.x = view(call, &problem->a, m, 1, CTO_VIEW_READ);
        result.y = view(call, &problem->b, 1, n, CTO_VIEW_READ);
        result.other = view(call, &problem->d, m, n, CTO_VIEW_WRITE);
        break;
    default:
        result.x = view(call, &problem->a, m, 1, CTO_VIEW_READ);
        result.y = view(call, &problem->d, m, 1, CTO_VIEW_WRITE);
    }
    return result;
}

#define OPERAND(name) given.name.buffer, given.name.offset, given.name.step

/* Returns the result of the routine in one precision. Complex dot and ger end in a u. */
#define RETURN_IN_PRECISION(letter, u, alpha, beta)                                                \
    switch (routine) {                                                                             \
    case AXPY: return CLBlast##letter##axpy(given.m, alpha, OPERAND(x), OPERAND(y), queue, NULL);  \
    case SCAL: return CLBlast##letter##scal(given.m, alpha, OPERAND(y), queue, NULL);              \
    case COPY: return CLBlast##letter##copy(given.m, OPERAND(x), OPERAND(y), queue, NULL);         \
    case SWAP: return CLBlast##letter##swap(given.m, OPERAND(x), OPERAND(y), queue, NULL);         \
    case DOT:                                                                                      \
        return CLBlast##letter##dot##u(given.m, given.other.buffer, given.other.offset,            \
                                       OPERAND(x), OPERAND(y), queue, NULL);                       \
    case GEMV:                                                                                     \
        return CLBlast##letter##gemv(CLBlastLayoutColMajor, given.transpose, given.m, given.n,     \
                                     alpha, OPERAND(other), OPERAND(x), beta, OPERAND(y), queue,   \
                                     NULL);                                                        \
    default:                                                                                       \
        return CLBlast##letter##ger##u(CLBlastLayoutColMajor, given.m, given.n, alpha, OPERAND(x), \
                                       OPERAND(y), OPERAND(other), queue, NULL);                   \
    }

static CLBlastStatusCode call_routine(enum routine routine, const cto_blas_problem *problem,
                                      int arithmetic, struct arguments given,
                                      cl_command_queue *queue) {
    union {
        cl_float2 narrow;
        cl_double2 wide;
    } alpha, beta;
    memcpy(&alpha, &problem->alpha.value, sizeof alpha);
    memcpy(&beta, &problem->beta.value, sizeof beta);
    switch (arithmetic) {
    case CTO_ARITHMETIC_FLOAT: RETURN_IN_PRECISION(S, , alpha.narrow.s[0], beta.narrow.s[0])
    case CTO_ARITHMETIC_DOUBLE: RETURN_IN_PRECISION(D, , alpha.wide.s[0], beta.wide.s[0])
    case CTO_ARITHMETIC_COMPLEX: RETURN_IN_PRECISION(C, u, alpha.narrow, beta.narrow)
    default: RETURN_IN_PRECISION(Z, u, alpha.wide, beta.wide)
    }
}

static ctoError_t run(enum routine routine, const cto_blas_problem *problem, int arithmetic,
                      ctoStream_t stream) {
    /* The whole sum becomes the first partial result, so the others must be zero. */
    if (routine == DOT)
        CTO_TRY(cto_fill(stream, (void *)problem->c.address, 0, problem->k * CTO_PARTIAL_SIZE));
    struct cto_interop call;
    cto_interop_begin(&call, stream);
    struct arguments given = arguments_of(&call, routine, problem);
    CLBlastStatusCode status = call.status == ctoSuccess
                                   ? call_routine(routine, problem, arithmetic, given, &call.queue)
                                   : CLBlastSuccess;
    CTO_TRY(cto_interop_end(&call));
    if (status == CLBlastSuccess)
        return ctoSuccess;
    cto_report("CLBlast's %s failed with status %d", routine_names[routine], status);
    return ctoErrorLaunchFailure;
}

bool cto_blas_try_clblast(const struct cto_device *device, const cto_blas_problem *problem,
                          int arithmetic, ctoStream_t stream, ctoError_t *status) {
    enum routine routine = is_wanted(device, problem) ? recognise(problem, arithmetic) : NONE;
    if (routine == NONE)
        return false;
    cto_log("%s runs on CLBlast", routine_names[routine]);
    *status = run(routine, problem, arithmetic, stream);
    return true;
}
