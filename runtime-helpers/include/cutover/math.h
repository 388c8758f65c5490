/* What nvcc gives host code without being asked: the common C headers, the float overloads in the
 * global namespace (abs(-0.5f) is 0.5), min and max, and the functions that CUDA adds to C's.
 *
 * Kernels call the same functions. Those with an Intrinsic rule become the target's own; the rest
 * are lowered from the bodies here.
 */
#ifndef CUTOVER_MATH_H
#define CUTOVER_MATH_H

#include <cutover/qualifiers.h>

/* In C++, <math.h> and <stdlib.h> bring std's overloads into the global namespace. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __cplusplus
#include <cmath>
#include <cstdlib>
#include <limits>
#include <new>
#include <type_traits>
#include <utility>

/* Programs often define these names for compilers other than nvcc, and newer C libraries declare
 * some. A template with nothing to deduce is called like a function, but gives way to those. */
#define CTO_MATH template <int...> CTO_INLINE
#else
#define CTO_MATH CTO_INLINE
#endif

#ifdef __cplusplus
/* The parentheses keep a program's own min and max macros away. */
#define CTO_INTEGER_MIN_MAX(Result, A, B)                                                    \
    CTO_MATH Result(min)(A a, B b) { return (Result)a < (Result)b ? (Result)a : (Result)b; } \
    CTO_MATH Result(max)(A a, B b) { return (Result)a > (Result)b ? (Result)a : (Result)b; }
#define CTO_MIXED_MIN_MAX(Result, A, B)                                    \
    CTO_MATH Result(min)(A a, B b) { return (min)((Result)a, (Result)b); } \
    CTO_MATH Result(max)(A a, B b) { return (max)((Result)a, (Result)b); }
#define CTO_INTEGER_MIN_MAX_FAMILY(Signed, Unsigned)  \
    CTO_INTEGER_MIN_MAX(Signed, Signed, Signed)       \
    CTO_INTEGER_MIN_MAX(Unsigned, Unsigned, Unsigned) \
    CTO_MIXED_MIN_MAX(Unsigned, Signed, Unsigned)     \
    CTO_MIXED_MIN_MAX(Unsigned, Unsigned, Signed)
#define CTO_REAL_MIN_MAX(Result, A, B)                                    \
    CTO_MATH Result(min)(A a, B b) { return fmin((Result)a, (Result)b); } \
    CTO_MATH Result(max)(A a, B b) { return fmax((Result)a, (Result)b); }

CTO_INTEGER_MIN_MAX_FAMILY(int, unsigned int)
CTO_INTEGER_MIN_MAX_FAMILY(long, unsigned long)
CTO_INTEGER_MIN_MAX_FAMILY(long long, unsigned long long)
CTO_REAL_MIN_MAX(float, float, float)
CTO_REAL_MIN_MAX(double, double, double)
CTO_REAL_MIN_MAX(double, float, double)
CTO_REAL_MIN_MAX(double, double, float)

#undef CTO_INTEGER_MIN_MAX
#undef CTO_MIXED_MIN_MAX
#undef CTO_INTEGER_MIN_MAX_FAMILY
#undef CTO_REAL_MIN_MAX
#endif

CTO_MATH unsigned int umin(unsigned int a, unsigned int b) { return a < b ? a : b; }
CTO_MATH unsigned int umax(unsigned int a, unsigned int b) { return a > b ? a : b; }
CTO_MATH long long llmin(long long a, long long b) { return a < b ? a : b; }
CTO_MATH long long llmax(long long a, long long b) { return a > b ? a : b; }
CTO_MATH unsigned long long ullmin(unsigned long long a, unsigned long long b) {
    return a < b ? a : b;
}
CTO_MATH unsigned long long ullmax(unsigned long long a, unsigned long long b) {
    return a > b ? a : b;
}

/* Strict C hides M_PI and its kin. */
#define CTO_MATH_PI 3.14159265358979323846
#define CTO_MATH_SQRT_PI 1.77245385090551602730
#define CTO_MATH_SQRT_2 1.41421356237309504880

CTO_MATH double rsqrt(double x) { return 1.0 / sqrt(x); }
CTO_MATH double rcbrt(double x) { return 1.0 / cbrt(x); }

/* The argument is reduced before it meets pi, so whole numbers give exact zeros. */
CTO_MATH double sinpi(double x) {
    double turn = remainder(x, 2.0);
    if (fabs(turn) > 0.5)
        turn = copysign(1.0, turn) - turn;
    return turn == 0.0 ? copysign(0.0, x) : sin(CTO_MATH_PI * turn);
}

CTO_MATH double cospi(double x) { return sin(CTO_MATH_PI * (0.5 - fabs(remainder(x, 2.0)))); }

CTO_MATH void sincospi(double x, double *sine, double *cosine) {
    *sine = sinpi(x);
    *cosine = cospi(x);
}

/* One step of Halley's method towards the x at which erf is greater by `shortfall`. */
CTO_INLINE double cto_erf_step(double x, double shortfall) {
    double half_growth = exp(0.5 * x * x); /* exp(x * x) overflows in the far tail. */
    double step = shortfall * half_growth * half_growth * (0.5 * CTO_MATH_SQRT_PI);
    return x + step / (1.0 - x * step);
}

/* erfinv, for |y| up to 0.5. */
CTO_INLINE double cto_erfinv_centre(double y) {
    double x = y * (0.5 * CTO_MATH_SQRT_PI);
    for (int i = 0; i < 3; i++)
        x = cto_erf_step(x, y - erf(x));
    return x;
}

/* erfcinv, for q up to 0.5. The first guess is formula 26.2.22 of Abramowitz and Stegun. */
CTO_INLINE double cto_erfcinv_tail(double q) {
    if (q == 0.0)
        return 1.0 / fabs(q);
    double t = sqrt(2.0 * (log(2.0) - log(q)));
    double x =
        (t - (2.30753 + 0.27061 * t) / (1.0 + t * (0.99229 + 0.04481 * t))) / CTO_MATH_SQRT_2;
    for (int i = 0; i < 4; i++)
        x = cto_erf_step(x, erfc(x) - q);
    return x;
}

CTO_MATH double erfinv(double y) {
    if (fabs(y) <= 0.5)
        return cto_erfinv_centre(y);
    return copysign(cto_erfcinv_tail(1.0 - fabs(y)), y);
}

CTO_MATH double erfcinv(double q) {
    if (q < 0.5)
        return cto_erfcinv_tail(q);
    return q > 1.5 ? -cto_erfcinv_tail(2.0 - q) : cto_erfinv_centre(1.0 - q);
}

/* exp(x * x) * erfc(x). Where erfc underflows, its asymptotic series takes over. */
CTO_MATH double erfcx(double x) {
    if (x > 26.0) {
        double sum = 1.0;
        for (int odd = 13; odd > 0; odd -= 2)
            sum = 1.0 - odd * sum / (2.0 * x * x);
        return sum / (x * CTO_MATH_SQRT_PI);
    }
    double square = x * x;
    if (x < -27.0)
        return exp(square);
    return exp(square) * erfc(x) * (1.0 + fma(x, x, -square));
}

CTO_MATH double normcdf(double x) { return 0.5 * erfc(-x / CTO_MATH_SQRT_2); }
CTO_MATH double normcdfinv(double p) { return -CTO_MATH_SQRT_2 * erfcinv(2.0 * p); }

#ifdef __cplusplus
#define CTO_FLOAT_FORMS(name)                                                           \
    CTO_MATH float name##f(float x) { return (float)name((double)x); }                  \
    template <class Real,                                                               \
              typename std::enable_if<std::is_same<Real, float>::value, int>::type = 0> \
    CTO_INLINE float name(Real x) {                                                     \
        return name##f(x);                                                              \
    }
#else
#define CTO_FLOAT_FORMS(name) \
    CTO_MATH float name##f(float x) { return (float)name((double)x); }
#endif

CTO_FLOAT_FORMS(rsqrt)
CTO_FLOAT_FORMS(rcbrt)
CTO_FLOAT_FORMS(sinpi)
CTO_FLOAT_FORMS(cospi)
CTO_FLOAT_FORMS(erfinv)
CTO_FLOAT_FORMS(erfcinv)
CTO_FLOAT_FORMS(erfcx)
CTO_FLOAT_FORMS(normcdf)
CTO_FLOAT_FORMS(normcdfinv)

CTO_MATH void sincospif(float x, float *sine, float *cosine) {
    *sine = sinpif(x);
    *cosine = cospif(x);
}

#ifdef __cplusplus
CTO_MATH void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }

CTO_MATH void sincos(float x, float *sine, float *cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}
#endif

#undef CTO_FLOAT_FORMS
#undef CTO_MATH_PI
#undef CTO_MATH_SQRT_PI
#undef CTO_MATH_SQRT_2
#undef CTO_MATH

#endif
