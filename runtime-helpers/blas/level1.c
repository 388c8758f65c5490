/* BLAS on vectors. As in BLAS, a length below 1 is no error: there is nothing to do, and a
 * reduction gives 0. The typed routines are the Ex ones with every type the same. */
#include "blas/backend.h"
#include "blas/compute.h"
#include "blas/define.h"
#include "blas/mailbox.h"
#include "blas/routine.h"
#include "blaslt/layout.h"
#include "core/memory.h"

/* Enough teams to fill a GPU, and few enough that one team merges their results quickly. */
enum { MAX_PARTIALS = 1024, ELEMENTS_PER_PARTIAL = 2048 };

/* A lane goes through so many elements in less time than a second launch takes. */
enum { LONE_LANE_ELEMENTS = 64 };

#define X ((struct cto_data){'x', x, call.type, incx, 0})
#define Y ((struct cto_data){'y', y, call.type, incy, 0})
#define TYPED_X ((struct cto_data){'x', x, xType, incx, 0})
#define TYPED_Y ((struct cto_data){'y', y, yType, incy, 0})

/* Whether values of `type` can be worked on in the call's arithmetic with nothing lost. */
static void support_type(struct cto_call *call, ctoDataType type) {
    cto_format format = cto_format_of(type);
    bool is_double = CTO_ARITHMETIC_IS_DOUBLE(call->arithmetic);
    bool is_float = format.type == CTO_F32 || format.type == CTO_F16 || format.type == CTO_BF16;
    CTO_SUPPORT(call,
                format.size && (is_double ? format.type == CTO_F64 : is_float) &&
                    format.is_complex <= CTO_ARITHMETIC_IS_COMPLEX(call->arithmetic),
                "data type %d does not go with execution type %d", type, call->type);
}

static cto_array vector(struct cto_call *call, struct cto_data data, int64_t n) {
    support_type(call, data.type);
    CTO_SUPPORT(call,
                cto_format_of(data.type).is_complex == CTO_ARITHMETIC_IS_COMPLEX(call->arithmetic),
                "%c is real, but the execution type is complex", data.name);
    return cto_vector(call, data, n > 0 ? n : 0);
}

/* An Ex call computes in its execution type. For a complex vector, that may name the real type. */
static struct cto_call *computing_in(struct cto_call *call, ctoDataType execution_type,
                                     ctoDataType vector_type) {
    if (cto_format_of(vector_type).is_complex && !cto_format_of(execution_type).is_complex)
        execution_type = execution_type == CTO_R_64F   ? CTO_C_64F
                         : execution_type == CTO_R_32F ? CTO_C_32F
                                                       : execution_type;
    cto_call_compute_in(call, execution_type);
    return call;
}

static cto_factor scalar(struct cto_call *call, const void *pointer, ctoDataType type) {
    support_type(call, type);
    return cto_scalar_of(call, pointer, type);
}

/* Runs the problem, unless a library takes the routine that it is. */
static void run_as(struct cto_call *call, enum cto_routine_name name, struct cto_data x,
                   struct cto_data y, cto_blas_problem problem) {
    struct cto_routine routine = {name,   .m = 1, .n = problem.m, .alpha = problem.alpha,
                                  .a = x, .c = y};
    if (!cto_routine_hand_over(call, &routine))
        cto_blas_run(call, problem);
}

static void axpy(struct cto_call *call, int64_t n, const void *alpha, ctoDataType alpha_type,
                 struct cto_data x, struct cto_data y) {
    if (n <= 0)
        return;
    cto_array sum = vector(call, y, n);
    run_as(call, CTO_AXPY, x, y,
           (cto_blas_problem){.operation = CTO_COMBINE,
                              .m = n,
                              .n = 1,
                              .alpha = scalar(call, alpha, alpha_type),
                              .a = vector(call, x, n),
                              .beta = cto_constant(call, 1),
                              .c = sum,
                              .d = sum});
}

/* As a complex factor, a real one would let an infinite part spoil the other. */
static void scal(struct cto_call *call, int64_t n, const void *alpha, ctoDataType alpha_type,
                 struct cto_data x) {
    if (n <= 0 || x.step <= 0)
        return;
    cto_array scaled = vector(call, x, n);
    run_as(call, alpha_type == call->type ? CTO_SCAL : CTO_NOT_STANDARD, x, x,
           (cto_blas_problem){.operation = CTO_COMBINE,
                              .variant = CTO_ALWAYS_READS_A,
                              .m = n,
                              .n = 1,
                              .alpha = scalar(call, alpha, alpha_type),
                              .a = scaled,
                              .d = scaled});
}

static void copy(struct cto_call *call, int64_t n, struct cto_data x, struct cto_data y) {
    run_as(call, CTO_COPY, x, y,
           (cto_blas_problem){.operation = CTO_COMBINE,
                              .m = n,
                              .n = 1,
                              .alpha = cto_constant(call, 1),
                              .a = vector(call, x, n),
                              .d = vector(call, y, n)});
}

static void rotate(struct cto_call *call, int64_t n, struct cto_data x, struct cto_data y,
                   cto_blas_problem rotation) {
    rotation.operation = CTO_ROTATE;
    rotation.m = n;
    rotation.n = 1;
    rotation.c = vector(call, x, n);
    rotation.d = vector(call, y, n);
    run_as(call, rotation.variant == CTO_SWAP_PAIRS ? CTO_SWAP : CTO_NOT_STANDARD, x, y, rotation);
}

static void swap(struct cto_call *call, int64_t n, struct cto_data x, struct cto_data y) {
    rotate(call, n, x, y,
           (cto_blas_problem){.variant = CTO_SWAP_PAIRS, .alpha = cto_constant(call, 1)});
}

/* The cosine is real: of a complex one, only the first half is read. */
static void rot(struct cto_call *call, int64_t n, struct cto_data x, struct cto_data y,
                const void *cosine, const void *sine, ctoDataType sine_type) {
    ctoDataType cosine_type = (ctoDataType)cto_format_of(sine_type).type;
    if (n > 0)
        rotate(call, n, x, y,
               (cto_blas_problem){.variant = CTO_GIVENS,
                                  .alpha = scalar(call, cosine, cosine_type),
                                  .beta = scalar(call, sine, sine_type)});
}

static void rotm(struct cto_call *call, int64_t n, struct cto_data x, struct cto_data y,
                 const void *parameters, ctoDataType type) {
    if (n <= 0)
        return;
    size_t size = (size_t)5 * cto_format_of(type).size;
    if (call->settings.pointer_mode == CTOBLAS_POINTER_MODE_HOST) {
        void *on_device = cto_call_scratch(call, size);
        cto_call_move_scalar(call, on_device, parameters, size);
        parameters = on_device;
    }
    rotate(
        call, n, x, y,
        (cto_blas_problem){.variant = CTO_MODIFIED_GIVENS,
                           .b = vector(call, (struct cto_data){'p', parameters, type, 1, 0}, 5)});
}

static int64_t count_partials(const struct cto_call *call, int64_t length) {
    if (length <= (int64_t)cto_blas_lanes(call->device) * LONE_LANE_ELEMENTS)
        return 1;
    int64_t count = (length - 1) / ELEMENTS_PER_PARTIAL + 1;
    return count < MAX_PARTIALS ? count : MAX_PARTIALS;
}

/* Runs one pass of a reduction for a short vector, and otherwise two. If a library takes the
 * routine, its sum stands for the first pass. */
static void reduce_into(struct cto_call *call, cto_blas_problem problem, struct cto_routine routine,
                        cto_array result) {
    problem.operation = CTO_REDUCE;
    problem.n = 1;
    problem.k = count_partials(call, problem.m);
    problem.c.address = (cto_address)cto_call_scratch(call, problem.k * CTO_PARTIAL_SIZE);
    problem.d = result;
    routine.m = 1;
    routine.n = problem.m;
    routine.alpha = cto_constant(call, 1);
    routine.c = CTO_DATA(call, 'r', (void *)problem.c.address, 1);
    if (cto_routine_hand_over(call, &routine)) {
        problem.k = 1;
    } else {
        cto_blas_run(call, problem);
        if (problem.k == 1)
            return;
    }
    problem.operation = CTO_CONCLUDE;
    cto_blas_run(call, problem);
}

/* The result has the given format, and goes where the pointer mode says. */
static void reduce(struct cto_call *call, cto_blas_problem problem, struct cto_routine routine,
                   void *result, cto_format format) {
    if (problem.m <= 0) {
        const double zeros[2] = {0};
        cto_call_move_scalar(call, result, zeros, format.size);
        return;
    }
    bool is_on_host = call->settings.pointer_mode == CTOBLAS_POINTER_MODE_HOST;
    CTO_REQUIRE(call, is_on_host ? result != NULL : cto_memory_is_usable(result, format.size),
                "the result is not in the memory that the pointer mode says");
    if (!cto_call_is_good(call))
        return;
    void *target = is_on_host ? cto_mailbox_open(call) : result;
    reduce_into(call, problem, routine,
                (cto_array){.address = (cto_address)target, .format = format});
    if (is_on_host)
        cto_mailbox_deliver(call, target, result, format.size);
}

static void dot(struct cto_call *call, int64_t n, struct cto_data x, struct cto_data y,
                bool conjugates, void *result, ctoDataType result_type) {
    support_type(call, result_type);
    cto_array first = vector(call, x, n);
    reduce(call,
           (cto_blas_problem){.variant = CTO_DOT,
                              .m = n,
                              .a = conjugates ? cto_conjugated(first) : first,
                              .b = vector(call, y, n)},
           (struct cto_routine){conjugates ? CTO_DOTC : CTO_DOTU, .a = x, .b = y}, result,
           cto_format_of(result_type));
}

/* The reductions of one vector take one whose increment is below 1 as empty. No library
 * gets the norm or the searches: CLBlast's norm overflows, and its searches give wrong indices. */
static void reduce_one(struct cto_call *call, enum cto_reduction reduction, int64_t n,
                       struct cto_data x, void *result, cto_format format) {
    int64_t length = x.step > 0 ? n : 0;
    reduce(
        call, (cto_blas_problem){.variant = reduction, .m = length, .a = vector(call, x, length)},
        (struct cto_routine){reduction == CTO_ABSOLUTE_SUM ? CTO_ASUM : CTO_NOT_STANDARD, .a = x},
        result, format);
}

static void measure(struct cto_call *call, enum cto_reduction reduction, int64_t n,
                    struct cto_data x, void *result, ctoDataType result_type) {
    support_type(call, result_type);
    reduce_one(call, reduction, n, x, result, cto_format_of(result_type));
}

#define MEASURE(reduction) measure(&call, reduction, n, X, result, cto_real_type(&call))
#define MEASURE_EX(reduction) \
    measure(computing_in(&call, executionType, xType), reduction, n, TYPED_X, result, resultType)
#define SEARCH(call, reduction, data) \
    reduce_one(call, reduction, n, data, result, (cto_format){.size = sizeof *result})

DEFINE(SDCZ, axpy, CTO_BLAS_AXPY, axpy(&call, n, alpha, call.type, X, Y))
DEFINE(SDCZ, scal, CTO_BLAS_SCAL, scal(&call, n, alpha, call.type, X))
DEFINE_AS(C, Csscal, CTO_BLAS_REAL_SCAL, scal(&call, n, alpha, CTO_R_32F, X))
DEFINE_AS(Z, Zdscal, CTO_BLAS_REAL_SCAL, scal(&call, n, alpha, CTO_R_64F, X))
DEFINE(SDCZ, copy, CTO_BLAS_COPY, copy(&call, n, X, Y))
DEFINE(SDCZ, swap, CTO_BLAS_SWAP, swap(&call, n, X, Y))
DEFINE(SDCZ, rot, CTO_BLAS_ROT, rot(&call, n, X, Y, c, s, call.type))
DEFINE_AS(C, Csrot, CTO_BLAS_REAL_ROT, rot(&call, n, X, Y, c, s, CTO_R_32F))
DEFINE_AS(Z, Zdrot, CTO_BLAS_REAL_ROT, rot(&call, n, X, Y, c, s, CTO_R_64F))
DEFINE(SD, rotm, CTO_BLAS_ROTM, rotm(&call, n, X, Y, param, call.type))
DEFINE(SD, dot, CTO_BLAS_DOT, dot(&call, n, X, Y, false, result, call.type))
DEFINE(CZ, dotu, CTO_BLAS_DOT, dot(&call, n, X, Y, false, result, call.type))
DEFINE(CZ, dotc, CTO_BLAS_DOT, dot(&call, n, X, Y, true, result, call.type))
DEFINE(SD, asum, CTO_BLAS_NORM, MEASURE(CTO_ABSOLUTE_SUM))
DEFINE_AS(C, Scasum, CTO_BLAS_NORM, MEASURE(CTO_ABSOLUTE_SUM))
DEFINE_AS(Z, Dzasum, CTO_BLAS_NORM, MEASURE(CTO_ABSOLUTE_SUM))
DEFINE(SD, nrm2, CTO_BLAS_NORM, MEASURE(CTO_NORM))
DEFINE_AS(C, Scnrm2, CTO_BLAS_NORM, MEASURE(CTO_NORM))
DEFINE_AS(Z, Dznrm2, CTO_BLAS_NORM, MEASURE(CTO_NORM))
DEFINE_AS(S, Isamax, CTO_BLAS_AMAX, SEARCH(&call, CTO_LARGEST, X))
DEFINE_AS(D, Idamax, CTO_BLAS_AMAX, SEARCH(&call, CTO_LARGEST, X))
DEFINE_AS(C, Icamax, CTO_BLAS_AMAX, SEARCH(&call, CTO_LARGEST, X))
DEFINE_AS(Z, Izamax, CTO_BLAS_AMAX, SEARCH(&call, CTO_LARGEST, X))
DEFINE_AS(S, Isamin, CTO_BLAS_AMAX, SEARCH(&call, CTO_SMALLEST, X))
DEFINE_AS(D, Idamin, CTO_BLAS_AMAX, SEARCH(&call, CTO_SMALLEST, X))
DEFINE_AS(C, Icamin, CTO_BLAS_AMAX, SEARCH(&call, CTO_SMALLEST, X))
DEFINE_AS(Z, Izamin, CTO_BLAS_AMAX, SEARCH(&call, CTO_SMALLEST, X))

#define AS_EXECUTION_TYPE computing_in(&call, executionType, xType)
#define AS_X computing_in(&call, xType, xType)

DEFINE_AS(ANY, AxpyEx, CTO_BLAS_AXPY_EX,
          axpy(AS_EXECUTION_TYPE, n, alpha, alphaType, TYPED_X, TYPED_Y))
DEFINE_AS(ANY, ScalEx, CTO_BLAS_SCAL_EX, scal(AS_EXECUTION_TYPE, n, alpha, alphaType, TYPED_X))
DEFINE_AS(ANY, CopyEx, CTO_BLAS_COPY_EX, copy(AS_X, n, TYPED_X, TYPED_Y))
DEFINE_AS(ANY, SwapEx, CTO_BLAS_SWAP_EX, swap(AS_X, n, TYPED_X, TYPED_Y))
DEFINE_AS(ANY, RotEx, CTO_BLAS_ROT_EX, rot(AS_EXECUTION_TYPE, n, TYPED_X, TYPED_Y, c, s, csType))
DEFINE_AS(ANY, RotmEx, CTO_BLAS_ROTM_EX,
          rotm(AS_EXECUTION_TYPE, n, TYPED_X, TYPED_Y, param, paramType))
DEFINE_AS(ANY, DotEx, CTO_BLAS_DOT_EX,
          dot(AS_EXECUTION_TYPE, n, TYPED_X, TYPED_Y, false, result, resultType))
DEFINE_AS(ANY, DotcEx, CTO_BLAS_DOT_EX,
          dot(AS_EXECUTION_TYPE, n, TYPED_X, TYPED_Y, true, result, resultType))
DEFINE_AS(ANY, AsumEx, CTO_BLAS_NORM_EX, MEASURE_EX(CTO_ABSOLUTE_SUM))
DEFINE_AS(ANY, Nrm2Ex, CTO_BLAS_NORM_EX, MEASURE_EX(CTO_NORM))
DEFINE_AS(ANY, IamaxEx, CTO_BLAS_AMAX_EX, SEARCH(AS_X, CTO_LARGEST, TYPED_X))
DEFINE_AS(ANY, IaminEx, CTO_BLAS_AMAX_EX, SEARCH(AS_X, CTO_SMALLEST, TYPED_X))
