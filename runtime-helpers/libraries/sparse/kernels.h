/* The stubs by which the migrated kernels are launched. */
#ifndef CUTOVER_LIBRARIES_SPARSE_KERNELS_H
#define CUTOVER_LIBRARIES_SPARSE_KERNELS_H

#include "libraries/sparse/cuda/work.h"

#define CTO_SPARSE_ENUMERATOR(name, kind) KERNEL_##name,
enum cto_sparse_kernel {
    SPARSE_KERNELS(CTO_SPARSE_ENUMERATOR, CTO_SPARSE_ENUMERATOR) KERNEL_COUNT
};

/* For float, double, and the complex numbers of each. */
extern void (*const cto_sparse_stubs[KERNEL_COUNT][4])(void);

#endif
