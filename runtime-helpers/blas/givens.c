/* rotg and rotmg, which turn a few scalars into a few scalars. They are worked out on the host, in
 * double precision, so with the scalars on the device they wait for the stream. */
#include "blas/define.h"
#include "blas/operand.h"
#include "blaslt/layout.h"

#include <complex.h>
#include <math.h>

/* Both real and complex values travel as double complex; `type` says what is in memory. */
static double complex load(struct cto_call *call, const void *scalar, ctoDataType type) {
    union {
        float narrow[2];
        double wide[2];
    } parts = {.wide = {0, 0}};
    cto_format format = cto_format_of(type);
    cto_call_move_scalar(call, &parts, scalar, format.size);
    return format.type == CTO_F64 ? parts.wide[0] + parts.wide[1] * I
                                  : parts.narrow[0] + (double)parts.narrow[1] * I;
}

static void store(struct cto_call *call, void *scalar, ctoDataType type, double complex value) {
    float narrow[2] = {(float)creal(value), (float)cimag(value)};
    cto_format format = cto_format_of(type);
    cto_call_move_scalar(call, scalar, format.type == CTO_F64 ? (void *)&value : narrow,
                         format.size);
}

/* b becomes one number from which the cosine and the sine can both be recovered. */
static void real_rotg(struct cto_call *call, void *a, void *b, void *c, void *s) {
    CTO_REQUIRE(call, a && b && c && s, "a scalar's pointer is null");
    double x = creal(load(call, a, call->type)), y = creal(load(call, b, call->type));
    bool x_leads = fabs(x) > fabs(y);
    double length = copysign(hypot(x, y), x_leads ? x : y);
    double cosine = length == 0 ? 1 : x / length, sine = length == 0 ? 0 : y / length;
    store(call, a, call->type, length);
    store(call, b, call->type, x_leads || length == 0 ? sine : cosine != 0 ? 1 / cosine : 1);
    store(call, c, call->type, cosine);
    store(call, s, call->type, sine);
}

static void complex_rotg(struct cto_call *call, void *a, const void *b, void *c, void *s) {
    CTO_REQUIRE(call, a && b && c && s, "a scalar's pointer is null");
    double complex x = load(call, a, call->type), y = load(call, b, call->type);
    double length = hypot(cabs(x), cabs(y));
    store(call, a, call->type, x == 0 ? y : x / cabs(x) * length);
    store(call, c, cto_real_type(call), x == 0 ? 0 : cabs(x) / length);
    store(call, s, call->type, x == 0 ? 1 : x / cabs(x) * conj(y) / length);
}

/* The flag says which elements of H are stored; the others are 1, -1 or 0. */
enum { FLAG_IDENTITY = -2, FLAG_FULL = -1, FLAG_OFF_DIAGONAL = 0, FLAG_DIAGONAL = 1 };

struct modified_givens {
    double d[2], x; /* the weights, and what is left of the vector */
    double h[2][2];
    int flag;
};

/* Finds the H that zeroes y. Where none exists with positive weights, everything becomes zero. */
static struct modified_givens eliminate(double d1, double d2, double x, double y) {
    double p1 = d1 * x, p2 = d2 * y;
    if (d1 >= 0 && fabs(p1 * x) > fabs(p2 * y)) {
        double h12 = p2 / p1, h21 = -y / x, growth = 1 - h12 * h21;
        if (growth > 0)
            return (struct modified_givens){
                {d1 / growth, d2 / growth}, x * growth, {{1, h12}, {h21, 1}}, FLAG_OFF_DIAGONAL};
    } else if (d1 >= 0 && p2 * y >= 0) {
        double h11 = p1 / p2, h22 = x / y, growth = 1 + h11 * h22;
        return (struct modified_givens){
            {d2 / growth, d1 / growth}, y * growth, {{h11, 1}, {-1, h22}}, FLAG_DIAGONAL};
    }
    return (struct modified_givens){.flag = FLAG_FULL};
}

/* Moves powers of 4096 between a weight and its row of H, until the weight is in range. */
static void rescale(struct modified_givens *givens, int row) {
    const double step = 4096;
    double *weight = &givens->d[row];
    while (*weight != 0 && isfinite(*weight) &&
           (fabs(*weight) <= 1 / (step * step) || fabs(*weight) >= step * step)) {
        double factor = fabs(*weight) < 1 ? 1 / step : step;
        *weight /= factor * factor;
        givens->h[row][0] *= factor;
        givens->h[row][1] *= factor;
        if (row == 0)
            givens->x *= factor;
        givens->flag = FLAG_FULL;
    }
}

static void rotmg(struct cto_call *call, void *d1, void *d2, void *x1, const void *y1,
                  void *parameters) {
    CTO_REQUIRE(call, d1 && d2 && x1 && y1 && parameters, "a scalar's pointer is null");
    ctoDataType type = call->type;
    double first = creal(load(call, d1, type)), second = creal(load(call, d2, type));
    double x = creal(load(call, x1, type)), y = creal(load(call, y1, type));
    if (!cto_call_is_good(call) || (first >= 0 && second * y == 0)) {
        store(call, parameters, type, FLAG_IDENTITY);
        return;
    }
    struct modified_givens givens = eliminate(first, second, x, y);
    rescale(&givens, 0);
    rescale(&givens, 1);
    store(call, d1, type, givens.d[0]);
    store(call, d2, type, givens.d[1]);
    store(call, x1, type, givens.x);
    store(call, parameters, type, givens.flag);
    for (size_t i = 0; i < 4; i++) {
        size_t row = i % 2, column = i / 2;
        if (givens.flag == FLAG_FULL || (givens.flag == FLAG_DIAGONAL) == (row == column))
            store(call, (char *)parameters + (i + 1) * cto_format_of(type).size, type,
                  givens.h[row][column]);
    }
}

static struct cto_call *computing_in(struct cto_call *call, ctoDataType type, bool all_have_it) {
    CTO_SUPPORT(call, all_have_it && (type == CTO_R_32F || type == CTO_R_64F),
                "the scalars and the execution type must be all fp32 or all fp64");
    if (cto_call_is_good(call))
        cto_call_compute_in(call, type);
    return call;
}

DEFINE_NARROW(SD, rotg, CTO_BLAS_ROTG, real_rotg(&call, a, b, c, s))
DEFINE_NARROW(CZ, rotg, CTO_BLAS_ROTG, complex_rotg(&call, a, b, c, s))
DEFINE_NARROW(SD, rotmg, CTO_BLAS_ROTMG, rotmg(&call, d1, d2, x1, y1, param))
DEFINE_NARROW_AS(ANY, RotgEx, CTO_BLAS_ROTG_EX,
                 real_rotg(computing_in(&call, executionType,
                                        abType == executionType && csType == executionType),
                           a, b, c, s))
DEFINE_NARROW_AS(ANY, RotmgEx, CTO_BLAS_ROTMG_EX,
                 rotmg(computing_in(&call, executionType,
                                    d1Type == executionType && d2Type == executionType &&
                                        x1Type == executionType && y1Type == executionType &&
                                        paramType == executionType),
                       d1, d2, x1, y1, param))
