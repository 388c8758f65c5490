/* The forms of common float functions in which a thread loop can be vectorised. */
#ifndef CUTOVER_DEVICE_C_VECTOR_MATH_H
#define CUTOVER_DEVICE_C_VECTOR_MATH_H

#include "device/base.h"

/* glibc has these in libmvec, to 4 ulp, which -lm links. It declares them only for -ffast-math. */
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && \
    __GLIBC__ * 100 + __GLIBC_MINOR__ >= 235
#define CTO_VECTORISED __attribute__((simd("notinbranch")))
CTO_VECTORISED float(expf)(float), (exp2f)(float), (logf)(float), (log2f)(float), (sinf)(float),
    (cosf)(float), (tanhf)(float), (coshf)(float), (sinhf)(float), (erff)(float);
#undef CTO_VECTORISED
#endif

#endif
