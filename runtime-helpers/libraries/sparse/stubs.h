/* Embeds the migrated kernels, and ties each to a stub. Each back end compiles this once. */
#include "libraries/sparse/kernels.h"

#include <cutover/kernels.h>

#include "libraries/sparse/migrated/cutover_sparse.cl"
#include "libraries/sparse/migrated/generated/cutover_sparse.kernels.h"

/* The library's kernels have no say in the compute capability that a program sees. */
CTO_ARCHITECTURE(0);

#define STUB(name, kind)                                                                           \
    static void name(long long threads, kind##_work work) { CTO_RUN_KERNEL(name, threads, work); } \
    CTO_KERNEL(name, (long long, kind##_work), name);
#define PLAIN_STUB(name, kind) STUB(name##_any, kind)
#define TYPED_STUBS(name, kind) \
    STUB(name##_s, kind) STUB(name##_d, kind) STUB(name##_c, kind) STUB(name##_z, kind)
SPARSE_KERNELS(TYPED_STUBS, PLAIN_STUB)

#define ROW(s, d, c, z) \
    {(void (*)(void))(s), (void (*)(void))(d), (void (*)(void))(c), (void (*)(void))(z)},
#define PLAIN_ROW(name, kind) ROW(name##_any, name##_any, name##_any, name##_any)
#define TYPED_ROW(name, kind) ROW(name##_s, name##_d, name##_c, name##_z)
void (*const cto_sparse_stubs[KERNEL_COUNT][4])(void) = {SPARSE_KERNELS(TYPED_ROW, PLAIN_ROW)};
