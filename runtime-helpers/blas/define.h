/* Defines the typed entry points of a routine around its one implementation.
 *
 *     DEFINE(SDCZ, axpy, CTO_BLAS_AXPY, axpy(&call, n, alpha, x, incx, y, incy))
 *
 * gives ctoblasSaxpy to ctoblasZaxpy and their _64 forms, with the parameters that the public
 * header declares. Each begins `call` in its own type, runs the statement, and ends the call. */
#ifndef CUTOVER_BLAS_DEFINE_H
#define CUTOVER_BLAS_DEFINE_H

#include "blas/call.h"

#define DATA_TYPE_H CTO_R_16F
#define DATA_TYPE_S CTO_R_32F
#define DATA_TYPE_D CTO_R_64F
#define DATA_TYPE_C CTO_C_32F
#define DATA_TYPE_Z CTO_C_64F
/* The routine then calls cto_call_compute_in. */
#define DATA_TYPE_ANY CTO_R_32F
#define DATA_TYPE_HSH CTO_R_32F
#define DATA_TYPE_HSS CTO_R_32F
#define DATA_TYPE_TST CTO_R_32F
#define DATA_TYPE_TSS CTO_R_32F

#define ENTRY(precision, name, parameters, size_type, statement)                        \
    CTO_PROTOTYPE(ctoblas##name, parameters, CTO_TYPES_##precision, size_type) {        \
        struct cto_call call = cto_call_begin(__func__, handle, DATA_TYPE_##precision); \
        statement;                                                                      \
        return cto_call_end(&call);                                                     \
    }

/* One precision, under a name that is given in full; with its _64 form, or without. */
#define DEFINE_AS(precision, name, parameters, statement) \
    ENTRY(precision, name, parameters, int, statement)    \
    ENTRY(precision, name##_64, parameters, int64_t, statement)
#define DEFINE_NARROW_AS(precision, name, parameters, statement) \
    ENTRY(precision, name, parameters, int, statement)

#define EACH_SD(DEFINER, name, ...) \
    DEFINER(S, S##name, __VA_ARGS__) DEFINER(D, D##name, __VA_ARGS__)
#define EACH_CZ(DEFINER, name, ...) \
    DEFINER(C, C##name, __VA_ARGS__) DEFINER(Z, Z##name, __VA_ARGS__)
#define EACH_SDCZ(...) EACH_SD(__VA_ARGS__) EACH_CZ(__VA_ARGS__)

#define DEFINE(precisions, ...) EACH_##precisions(DEFINE_AS, __VA_ARGS__)
#define DEFINE_NARROW(precisions, ...) EACH_##precisions(DEFINE_NARROW_AS, __VA_ARGS__)

#endif
