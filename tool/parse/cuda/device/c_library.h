// The parts of the C library that kernels may call.
//
// The system declares these for the host alone, so each gets a device overload. This file comes
// before every system header, so that std and the templates of <cmath> see both. The float
// overloads of <cmath> are constexpr, which makes them callable on both sides as they are.
#pragma once

#define CTO_DEVICE __attribute__((device))
#define CTO_DEVICE_INLINE CTO_DEVICE inline

// A kernel that reaches such a function is refused, with this reason.
#define CTO_UNSUPPORTED(reason) __attribute__((annotate("cutover-unsupported: " reason)))

CTO_DEVICE int printf(const char *format, ...);
CTO_DEVICE void *memcpy(void *destination, const void *source, __SIZE_TYPE__ size);
CTO_DEVICE void *memset(void *destination, int byte, __SIZE_TYPE__ size);

// What assert calls.
CTO_DEVICE void __assert_fail(const char *condition, const char *file, unsigned int line,
                              const char *function);

CTO_DEVICE void *malloc(__SIZE_TYPE__ size);
// The address goes on as an integer, so that it has no address space to be told apart.
CTO_DEVICE void __cto_free(__SIZE_TYPE__ address);
CTO_DEVICE_INLINE void free(void *memory) { __cto_free((__SIZE_TYPE__)memory); }

CTO_DEVICE int abs(int);
CTO_DEVICE long labs(long);
CTO_DEVICE long long llabs(long long);

#define CTO_DECLARE(name, FloatResult, float_parameters, DoubleResult, double_parameters) \
    CTO_DEVICE FloatResult name##f float_parameters;                                      \
    CTO_DEVICE DoubleResult name double_parameters;
#define CTO_UNARY(name) CTO_DECLARE(name, float, (float), double, (double))
#define CTO_TO_INTEGER(name, Result) CTO_DECLARE(name, Result, (float), Result, (double))
#define CTO_BINARY(name) CTO_DECLARE(name, float, (float, float), double, (double, double))
#define CTO_WITH(name, Second) CTO_DECLARE(name, float, (float, Second), double, (double, Second))

CTO_UNARY(acos)
CTO_UNARY(acosh)
CTO_UNARY(asin)
CTO_UNARY(asinh)
CTO_UNARY(atan)
CTO_UNARY(atanh)
CTO_UNARY(cbrt)
CTO_UNARY(ceil)
CTO_UNARY(cos)
CTO_UNARY(cosh)
CTO_UNARY(erf)
CTO_UNARY(erfc)
CTO_UNARY(exp)
CTO_UNARY(exp10)
CTO_UNARY(exp2)
CTO_UNARY(expm1)
CTO_UNARY(fabs)
CTO_UNARY(floor)
CTO_UNARY(lgamma)
CTO_UNARY(log)
CTO_UNARY(log10)
CTO_UNARY(log1p)
CTO_UNARY(log2)
CTO_UNARY(logb)
CTO_UNARY(nearbyint)
CTO_UNARY(rint)
CTO_UNARY(round)
CTO_UNARY(sin)
CTO_UNARY(sinh)
CTO_UNARY(sqrt)
CTO_UNARY(tan)
CTO_UNARY(tanh)
CTO_UNARY(tgamma)
CTO_UNARY(trunc)
CTO_BINARY(atan2)
CTO_BINARY(copysign)
CTO_BINARY(fdim)
CTO_BINARY(fmax)
CTO_BINARY(fmin)
CTO_BINARY(fmod)
CTO_BINARY(hypot)
CTO_BINARY(nextafter)
CTO_BINARY(pow)
CTO_BINARY(remainder)
CTO_TO_INTEGER(ilogb, int)
CTO_TO_INTEGER(lrint, long)
CTO_TO_INTEGER(lround, long)
CTO_TO_INTEGER(llrint, long long)
CTO_TO_INTEGER(llround, long long)
CTO_WITH(frexp, int *)
CTO_WITH(ldexp, int)
CTO_WITH(scalbn, int)
CTO_WITH(scalbln, long)
CTO_DECLARE(fma, float, (float, float, float), double, (double, double, double))
CTO_DECLARE(modf, float, (float, float *), double, (double, double *))
CTO_DECLARE(nan, float, (const char *), double, (const char *))
CTO_DECLARE(remquo, float, (float, float, int *), double, (double, double, int *))

#undef CTO_DECLARE
#undef CTO_UNARY
#undef CTO_TO_INTEGER
#undef CTO_BINARY
#undef CTO_WITH

// These overloads are not constexpr. Without them, a kernel would get the nearest one that is.
namespace std {
CTO_DEVICE long abs(long);
CTO_DEVICE long long abs(long long);
CTO_DEVICE float frexp(float, int *);
CTO_DEVICE float modf(float, float *);
CTO_DEVICE float remquo(float, float, int *);
} // namespace std
