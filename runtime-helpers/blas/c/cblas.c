/* Runs the standard routines on the CBLAS. It takes them all. */
#include "blas/backend.h"
#include "blas/routine.h"
#include "core/c/queue.h"

#include <cblas.h>

#define LAYOUT CblasColMajor
#define SIDE cto_standard_side(given->side)
#define FILL cto_standard_fill(given->fill)
#define OPERATION cto_standard_operation(given->operation)
#define DIAGONAL cto_standard_diagonal(given->diagonal)
#define M (int)given->m
#define N (int)given->n
#define K (int)given->k
#define BELOW (int)given->below
#define AP (void *)given->a.pointer
#define CP (void *)given->c.pointer
#define A AP, (int)given->a.step
#define B given->b.pointer, (int)given->b.step
#define C CP, (int)given->c.step

#define CASE(name, function, ...) \
    case CTO_##name: function(__VA_ARGS__); break;
#define IN_FLOAT(name, real, complex, ...) CASE(name, cblas_s##real, __VA_ARGS__)
#define IN_DOUBLE(name, real, complex, ...) CASE(name, cblas_d##real, __VA_ARGS__)
#define IN_COMPLEX(name, real, complex, ...) CASE(name, cblas_c##complex, __VA_ARGS__)
#define IN_DOUBLE_COMPLEX(name, real, complex, ...) CASE(name, cblas_z##complex, __VA_ARGS__)

static void call_in_float(const struct cto_routine *given) {
    float alpha = given->alpha.value.f32[0], real_alpha = alpha;
    float beta = given->beta.value.f32[0], real_beta = beta;
    switch (given->name) {
        CTO_ROUTINES(IN_FLOAT)
    case CTO_ASUM: *(float *)CP = cblas_sasum(N, A); break;
    default: *(float *)CP = cblas_sdot(N, A, B);
    }
}

static void call_in_double(const struct cto_routine *given) {
    double alpha = given->alpha.value.f64[0], real_alpha = alpha;
    double beta = given->beta.value.f64[0], real_beta = beta;
    switch (given->name) {
        CTO_ROUTINES(IN_DOUBLE)
    case CTO_ASUM: *(double *)CP = cblas_dasum(N, A); break;
    default: *(double *)CP = cblas_ddot(N, A, B);
    }
}

static void call_in_complex(const struct cto_routine *given) {
    const float *alpha = given->alpha.value.f32, real_alpha = *alpha;
    const float *beta = given->beta.value.f32, real_beta = *beta;
    switch (given->name) {
        CTO_ROUTINES(IN_COMPLEX)
    case CTO_ASUM: *(float *)CP = cblas_scasum(N, A); break;
    case CTO_DOTC: cblas_cdotc_sub(N, A, B, CP); break;
    default: cblas_cdotu_sub(N, A, B, CP);
    }
}

static void call_in_double_complex(const struct cto_routine *given) {
    const double *alpha = given->alpha.value.f64, real_alpha = *alpha;
    const double *beta = given->beta.value.f64, real_beta = *beta;
    switch (given->name) {
        CTO_ROUTINES(IN_DOUBLE_COMPLEX)
    case CTO_ASUM: *(double *)CP = cblas_dzasum(N, A); break;
    case CTO_DOTC: cblas_zdotc_sub(N, A, B, CP); break;
    default: cblas_zdotu_sub(N, A, B, CP);
    }
}

bool cto_backend_takes_routine(const struct cto_device *device, const struct cto_routine *routine,
                               int arithmetic) {
    (void)device, (void)routine, (void)arithmetic;
    return true;
}

struct call {
    struct cto_routine routine;
    int arithmetic;
};

static ctoError_t run_call(const void *arguments) {
    static void (*const calls[])(const struct cto_routine *) = {
        [CTO_ARITHMETIC_FLOAT] = call_in_float,
        [CTO_ARITHMETIC_DOUBLE] = call_in_double,
        [CTO_ARITHMETIC_COMPLEX] = call_in_complex,
        [CTO_ARITHMETIC_DOUBLE_COMPLEX] = call_in_double_complex,
    };
    const struct call *call = arguments;
    calls[call->arithmetic](&call->routine);
    return ctoSuccess;
}

ctoError_t cto_backend_run_routine(const struct cto_routine *routine, int arithmetic,
                                   ctoStream_t stream) {
    const struct call call = {*routine, arithmetic};
    return cto_stream_run(stream, (struct cto_work){run_call, &call, sizeof call, false});
}
