// The kernels of work.h, under names that C can spell. scripts/generate-kernels migrates them.
#include "patterns.cuh"
#include "products.cuh"
#include "solves.cuh"

#define KERNEL(name, kind, ...) \
    __global__ void name(long long threads, kind##_work work) { __VA_ARGS__(threads, work); }
#define PLAIN(name, kind) KERNEL(name##_any, kind, name)
#define TYPED(name, kind)                        \
    KERNEL(name##_s, kind, name<float>)          \
    KERNEL(name##_d, kind, name<double>)         \
    KERNEL(name##_c, kind, name<Complex<float>>) \
    KERNEL(name##_z, kind, name<Complex<double>>)

SPARSE_KERNELS(TYPED, PLAIN)
