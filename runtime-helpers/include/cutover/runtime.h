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

#endif
