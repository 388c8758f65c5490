/* Runs the standard routines on CLBlast, where it has them, is right for the arguments and is the
 * better choice. The flaws listed here are those of version 1.5.3. */
#include "blas/backend.h"
#include "blas/routine.h"
#include "blaslt/layout.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/opencl/interop.h"
#include "core/stream.h"

#include <clblast_c.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each routine builds for a second or more at its first call, which only large calls repay. */
enum { WORTH_A_BUILD = 1 << 20 };

enum trait {
    ABSENT = 1,
    /* It reads y even when beta is 0, so a NaN there would stay. */
    READS_Y = 2,
    /* It copies a whole increment past the last element of x. */
    OVERRUNS_STRIDED_X = 4,
    /* It rewrites its buffer from the start, and the gaps in its output, under other streams. */
    REWRITES_NEIGHBOURS = 8,
    /* It visits the whole square of a band. */
    SLOWER = 16,
    SLOWER_ON_CPU = 32,
    /* It waits for its queue. */
    WAITS = 64,
};

static const unsigned char traits[CTO_ROUTINE_COUNT] = {
    [CTO_DOTU] = SLOWER_ON_CPU,
    [CTO_DOTC] = SLOWER_ON_CPU,
    [CTO_ASUM] = SLOWER_ON_CPU,
    [CTO_GEMV] = READS_Y,
    [CTO_GBMV] = READS_Y | SLOWER,
    [CTO_HEMV] = READS_Y,
    [CTO_HBMV] = READS_Y | SLOWER,
    [CTO_HPMV] = READS_Y,
    [CTO_TRMV] = OVERRUNS_STRIDED_X | WAITS,
    [CTO_TBMV] = OVERRUNS_STRIDED_X | SLOWER | WAITS,
    [CTO_TPMV] = OVERRUNS_STRIDED_X | WAITS,
    [CTO_TRSV] = OVERRUNS_STRIDED_X | REWRITES_NEIGHBOURS | WAITS,
    [CTO_TBSV] = ABSENT,
    [CTO_TPSV] = ABSENT,
    [CTO_SYMM] = SLOWER_ON_CPU | WAITS,
    [CTO_HEMM] = SLOWER_ON_CPU | WAITS,
    [CTO_SYRK] = SLOWER_ON_CPU,
    [CTO_HERK] = SLOWER_ON_CPU,
    [CTO_SYR2K] = SLOWER_ON_CPU | WAITS,
    [CTO_HER2K] = SLOWER_ON_CPU | WAITS,
    [CTO_TRMM] = SLOWER_ON_CPU | WAITS,
    [CTO_TRSM] = SLOWER_ON_CPU | REWRITES_NEIGHBOURS | WAITS,
};

#define NAME(name, real, complex, ...) [CTO_##name] = {#real, #complex},

static const char *const names[][2] = {[CTO_DOTU] = {"dot", "dotu"},
                                       [CTO_DOTC] = {"dot", "dotc"},
                                       [CTO_ASUM] = {"asum", "asum"},
                                       CTO_ROUTINES(NAME)};

/* CLBlast comes tuned for most devices, but not for NVIDIA's recent ones. */
static bool is_wanted(const struct cto_device *device, const struct cto_routine *routine) {
    const char *forced = getenv("CUTOVER_GEMM");
    if (forced && *forced && strcmp(forced, "auto") != 0)
        return strcmp(forced, "clblast") == 0;
    return !device->has_built_in_tuning && routine->m * routine->n >= WORTH_A_BUILD &&
           !(traits[routine->name] & (device->is_cpu ? SLOWER | SLOWER_ON_CPU : SLOWER));
}

static bool must_clear_y(const struct cto_routine *routine, int arithmetic) {
    return traits[routine->name] & READS_Y && cto_factor_is_zero(&routine->beta, arithmetic);
}

static bool fills_start_of_allocation(const struct cto_routine *routine) {
    struct cto_allocation allocation;
    return cto_memory_find(routine->c.pointer, &allocation) &&
           allocation.base == routine->c.pointer &&
           routine->c.step == (routine->name == CTO_TRSM ? routine->m : 1);
}

static bool is_in_reach(const struct cto_data *data, int arithmetic) {
    return !data->name || cto_interop_has_view(data->pointer, cto_sum_size(arithmetic));
}

bool cto_backend_takes_routine(const struct cto_device *device, const struct cto_routine *routine,
                               int arithmetic) {
    unsigned own = traits[routine->name];
    return is_wanted(device, routine) && !(own & ABSENT) &&
           (routine->c.step == 1 ||
            !(own & OVERRUNS_STRIDED_X || must_clear_y(routine, arithmetic))) &&
           (!(own & REWRITES_NEIGHBOURS) || fills_start_of_allocation(routine)) &&
           is_in_reach(&routine->a, arithmetic) && is_in_reach(&routine->b, arithmetic) &&
           is_in_reach(&routine->c, arithmetic);
}

struct views {
    struct cto_view a, b, c;
    cl_command_queue *queue;
};

#define LAYOUT CLBlastLayoutColMajor
#define SIDE cto_standard_side(given->side)
#define FILL cto_standard_fill(given->fill)
#define OPERATION cto_standard_operation(given->operation)
#define DIAGONAL cto_standard_diagonal(given->diagonal)
#define M given->m
#define N given->n
#define K given->k
#define BELOW given->below
#define AP views.a.buffer, views.a.offset
#define CP views.c.buffer, views.c.offset
#define A AP, given->a.step
#define B views.b.buffer, views.b.offset, given->b.step
#define C CP, given->c.step

#define CASE(name, function, ...) \
    case CTO_##name: return function(__VA_ARGS__, views.queue, NULL);
#define IN_FLOAT(name, real, complex, ...) CASE(name, CLBlastS##real, __VA_ARGS__)
#define IN_DOUBLE(name, real, complex, ...) CASE(name, CLBlastD##real, __VA_ARGS__)
#define IN_COMPLEX(name, real, complex, ...) CASE(name, CLBlastC##complex, __VA_ARGS__)
#define IN_DOUBLE_COMPLEX(name, real, complex, ...) CASE(name, CLBlastZ##complex, __VA_ARGS__)

/* Returns the result of the routine that is given, in one precision. */
#define RETURN_IN(PRECISION, asum)              \
    switch (given->name) {                      \
        CTO_ROUTINES(PRECISION)                 \
        PRECISION(DOTU, dot, dotu, N, CP, A, B) \
        PRECISION(DOTC, dot, dotc, N, CP, A, B) \
        CASE(ASUM, CLBlast##asum, N, CP, A)     \
    default: return CLBlastNotImplemented;      \
    }

static CLBlastStatusCode call_in_float(const struct cto_routine *given, struct views views) {
    float alpha = given->alpha.value.f32[0], real_alpha = alpha;
    float beta = given->beta.value.f32[0], real_beta = beta;
    RETURN_IN(IN_FLOAT, Sasum)
}

static CLBlastStatusCode call_in_double(const struct cto_routine *given, struct views views) {
    double alpha = given->alpha.value.f64[0], real_alpha = alpha;
    double beta = given->beta.value.f64[0], real_beta = beta;
    RETURN_IN(IN_DOUBLE, Dasum)
}

static CLBlastStatusCode call_in_complex(const struct cto_routine *given, struct views views) {
    float real_alpha = given->alpha.value.f32[0], real_beta = given->beta.value.f32[0];
    cl_float2 alpha = {{real_alpha, given->alpha.value.f32[1]}};
    cl_float2 beta = {{real_beta, given->beta.value.f32[1]}};
    RETURN_IN(IN_COMPLEX, Scasum)
}

static CLBlastStatusCode call_in_double_complex(const struct cto_routine *given,
                                                struct views views) {
    double real_alpha = given->alpha.value.f64[0], real_beta = given->beta.value.f64[0];
    cl_double2 alpha = {{real_alpha, given->alpha.value.f64[1]}};
    cl_double2 beta = {{real_beta, given->beta.value.f64[1]}};
    RETURN_IN(IN_DOUBLE_COMPLEX, Dzasum)
}

/* The operand is in reach, so its view is no copy and needs no size. */
static struct cto_view view(struct cto_interop *call, const struct cto_data *data, int arithmetic) {
    if (!data->name)
        return (struct cto_view){NULL, 0};
    return cto_interop_view(call, data->pointer, 0, cto_sum_size(arithmetic), CTO_VIEW_WRITE);
}

ctoError_t cto_backend_run_routine(const struct cto_routine *routine, int arithmetic,
                                   ctoStream_t stream) {
    static CLBlastStatusCode (*const calls[])(const struct cto_routine *, struct views) = {
        [CTO_ARITHMETIC_FLOAT] = call_in_float,
        [CTO_ARITHMETIC_DOUBLE] = call_in_double,
        [CTO_ARITHMETIC_COMPLEX] = call_in_complex,
        [CTO_ARITHMETIC_DOUBLE_COMPLEX] = call_in_double_complex,
    };
    const char *name = names[routine->name][CTO_ARITHMETIC_IS_COMPLEX(arithmetic)];
    cto_log("%s: path clblast, %" PRId64 " x %" PRId64, name, routine->m, routine->n);
    if (must_clear_y(routine, arithmetic)) {
        size_t length = routine->operation == CTOBLAS_OP_N ? routine->m : routine->n;
        CTO_TRY(cto_fill(stream, (void *)routine->c.pointer, 0, length * cto_sum_size(arithmetic)));
    }
    if (traits[routine->name] & WAITS)
        CTO_TRY(cto_stream_await_turn(stream));
    struct cto_interop call;
    cto_interop_begin(&call, stream, (struct cto_interop_use){name, arithmetic});
    struct views views = {view(&call, &routine->a, arithmetic),
                          view(&call, &routine->b, arithmetic),
                          view(&call, &routine->c, arithmetic), &call.queue};
    CLBlastStatusCode status =
        call.status == ctoSuccess ? calls[arithmetic](routine, views) : CLBlastSuccess;
    CTO_TRY(cto_interop_end(&call));
    if (status == CLBlastSuccess)
        return ctoSuccess;
    cto_report("CLBlast's %s failed with status %d", name, status);
    return status == CLBlastTempBufferAllocFailure ? ctoErrorMemoryAllocation
                                                   : ctoErrorLaunchFailure;
}
