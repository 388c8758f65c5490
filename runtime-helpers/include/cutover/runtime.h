/* Everything that nvcc gives a .cu file unasked: the runtime API, the vector types, the math
 * overloads and the C headers that CUDA's own headers pull in. */
#ifndef CUTOVER_RUNTIME_H
#define CUTOVER_RUNTIME_H

#include <cutover/api.h>
#include <cutover/math.h>

/* Only migrated code has stubs, so the migrator need not parse their macros. */
#ifndef __CUDA__
#include <cutover/kernels.h>
#endif

/* nvcc's traits of a lambda's type. */
#define CTO_IS_DEVICE_LAMBDA(...) \
    (::cto::lambda_spaces<__VA_ARGS__>::on_device && !::cto::lambda_spaces<__VA_ARGS__>::on_host)
#define CTO_IS_HOST_DEVICE_LAMBDA(...) \
    (::cto::lambda_spaces<__VA_ARGS__>::on_device && ::cto::lambda_spaces<__VA_ARGS__>::on_host)
#define CTO_IS_DEVICE_LAMBDA_WITH_RESULT(...) \
    (CTO_IS_DEVICE_LAMBDA(__VA_ARGS__) && ::cto::lambda_spaces<__VA_ARGS__>::declares_result)

#endif
