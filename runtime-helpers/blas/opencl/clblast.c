/* Runs on CLBlast the problems that are one of its routines, where it is the better choice. */
#include "blas/opencl/clblast.h"
#include "blas/routine.h"
#include "blaslt/matmul.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/opencl/interop.h"

#include <clblast_c.h>
#include <stdlib.h>
#include <string.h>

/* Each routine builds for about a second at its first call, which only large calls repay. */
enum { WORTH_A_BUILD = 1 << 20 };

static const char *const routine_names[] = {"",     "axpy", "scal", "copy",
                                            "swap", "dot",  "gemv", "ger"};

/* CLBlast comes tuned for most devices, but not for NVIDIA's recent ones. */
static bool is_wanted(const struct cto_device *device, const cto_blas_problem *problem) {
    const char *forced = getenv("CUTOVER_GEMM");
    if (forced && *forced && strcmp(forced, "auto") != 0)
        return strcmp(forced, "clblast") == 0;
    int64_t elements = problem->m * (problem->operation == CTO_MULTIPLY ? problem->k : problem->n);
    return !device->is_nvidia && elements >= WORTH_A_BUILD;
}

struct operand {
    cl_mem buffer;
    size_t offset;
    size_t step; /* an increment or a leading dimension */
};

static struct operand view(struct cto_interop *call, const cto_array *array, int64_t rows,
                           int64_t columns, enum cto_view_access access) {
    size_t size = array->format.size;
    struct cto_view shown = cto_interop_view(
        call, cto_blas_start(array), cto_blas_reach(array, rows, columns) * size, size, access);
    return (struct operand){shown.buffer, shown.offset, cto_blas_step(array)};
}

/* A call's arguments: x and y are vectors, and `other` is a matrix or a result. */
struct arguments {
    size_t m, n;
    CLBlastTranspose transpose;
    struct operand x, y, other;
};

static struct arguments arguments_of(struct cto_interop *call, enum cto_routine routine,
                                     const cto_blas_problem *problem) {
    int64_t m = problem->m, n = problem->n, k = problem->k;
    struct arguments result = {.m = m, .n = n, .transpose = CLBlastTransposeNo};
    switch (routine) {
    case CTO_ROUTINE_SCAL: result.y = view(call, &problem->d, m, 1, CTO_VIEW_WRITE); break;
    case CTO_ROUTINE_SWAP:
        result.x = view(call, &problem->c, m, 1, CTO_VIEW_WRITE);
        result.y = view(call, &problem->d, m, 1, CTO_VIEW_WRITE);
        break;
    case CTO_ROUTINE_DOT:
        result.x = view(call, &problem->a, m, 1, CTO_VIEW_READ);
        result.y = view(call, &problem->b, m, 1, CTO_VIEW_READ);
        result.other =
            view(call, &(cto_array){.address = problem->c.address, .format = problem->a.format}, 1,
                 1, CTO_VIEW_WRITE);
        break;
    case CTO_ROUTINE_GEMV:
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
    case CTO_ROUTINE_GER:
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
    case CTO_ROUTINE_AXPY:                                                                         \
        return CLBlast##letter##axpy(given.m, alpha, OPERAND(x), OPERAND(y), queue, NULL);         \
    case CTO_ROUTINE_SCAL: return CLBlast##letter##scal(given.m, alpha, OPERAND(y), queue, NULL);  \
    case CTO_ROUTINE_COPY:                                                                         \
        return CLBlast##letter##copy(given.m, OPERAND(x), OPERAND(y), queue, NULL);                \
    case CTO_ROUTINE_SWAP:                                                                         \
        return CLBlast##letter##swap(given.m, OPERAND(x), OPERAND(y), queue, NULL);                \
    case CTO_ROUTINE_DOT:                                                                          \
        return CLBlast##letter##dot##u(given.m, given.other.buffer, given.other.offset,            \
                                       OPERAND(x), OPERAND(y), queue, NULL);                       \
    case CTO_ROUTINE_GEMV:                                                                         \
        return CLBlast##letter##gemv(CLBlastLayoutColMajor, given.transpose, given.m, given.n,     \
                                     alpha, OPERAND(other), OPERAND(x), beta, OPERAND(y), queue,   \
                                     NULL);                                                        \
    default:                                                                                       \
        return CLBlast##letter##ger##u(CLBlastLayoutColMajor, given.m, given.n, alpha, OPERAND(x), \
                                       OPERAND(y), OPERAND(other), queue, NULL);                   \
    }

static CLBlastStatusCode call_routine(enum cto_routine routine, const cto_blas_problem *problem,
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

/* CLBlast's gemv reads y even when beta is 0, so a NaN there would stay. */
static bool must_clear_y(enum cto_routine routine, const cto_blas_problem *problem,
                         int arithmetic) {
    return routine == CTO_ROUTINE_GEMV && cto_factor_is_zero(&problem->beta, arithmetic);
}

static ctoError_t run(enum cto_routine routine, const cto_blas_problem *problem, int arithmetic,
                      ctoStream_t stream) {
    /* The whole sum becomes the first partial result, so the others must be zero. */
    if (routine == CTO_ROUTINE_DOT)
        CTO_TRY(cto_fill(stream, (void *)problem->c.address, 0, problem->k * CTO_PARTIAL_SIZE));
    if (must_clear_y(routine, problem, arithmetic))
        CTO_TRY(
            cto_fill(stream, cto_blas_start(&problem->d), 0, problem->m * problem->d.format.size));
    struct cto_interop call;
    cto_interop_begin(&call, stream, (struct cto_interop_use){routine_names[routine], arithmetic});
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
    enum cto_routine routine =
        is_wanted(device, problem) ? cto_blas_recognise(problem, arithmetic) : CTO_ROUTINE_NONE;
    if (routine == CTO_ROUTINE_NONE ||
        (must_clear_y(routine, problem, arithmetic) && problem->d.row_step != 1))
        return false;
    cto_log("%s runs on CLBlast", routine_names[routine]);
    *status = run(routine, problem, arithmetic, stream);
    return true;
}
