/* The notation in which the BLAS headers declare a routine once for all its precisions.
 *
 * A macro such as CTO_BLAS_AXPY(T, R, N) is a parameter list, where T is the type of an element, R
 * that of its real part, and N that of sizes. So
 *
 *     CTO_DECLARE(CTO_BLAS_AXPY, CTO_TYPES_S, ctoblasSaxpy, ctoblasSaxpy_64);
 *
 * declares ctoblasSaxpy for float with int sizes, and ctoblasSaxpy_64 with int64_t sizes. */
#ifndef CUTOVER_BLAS_PRECISIONS_H
#define CUTOVER_BLAS_PRECISIONS_H

#include <cutover/bf16.h>
#include <cutover/blas_types.h>
#include <cutover/complex.h>
#include <cutover/fp16.h>
#include <stdint.h>

#define CTO_TYPES_H __half, __half
#define CTO_TYPES_S float, float
#define CTO_TYPES_D double, double
#define CTO_TYPES_C ctoComplex, float
#define CTO_TYPES_Z ctoDoubleComplex, double
/* For the calls that are told their types at run time. */
#define CTO_TYPES_ANY void, void
/* For the mixed matrix-vector products, whose R is the type of the output. */
#define CTO_TYPES_HSH __half, __half
#define CTO_TYPES_HSS __half, float
#define CTO_TYPES_TST __cto_bfloat16, __cto_bfloat16
#define CTO_TYPES_TSS __cto_bfloat16, float

#ifdef __cplusplus
#define CTO_PROTOTYPE(name, parameters, ...) extern "C" ctoblasStatus_t name parameters(__VA_ARGS__)
#else
#define CTO_PROTOTYPE(name, parameters, ...) ctoblasStatus_t name parameters(__VA_ARGS__)
#endif

#define CTO_DECLARE(parameters, types, name, name_64) \
    CTO_PROTOTYPE(name, parameters, types, int);      \
    CTO_PROTOTYPE(name_64, parameters, types, int64_t)

/* For a routine that has no 64-bit form. */
#define CTO_DECLARE_NARROW(parameters, types, name) CTO_PROTOTYPE(name, parameters, types, int)

#endif
