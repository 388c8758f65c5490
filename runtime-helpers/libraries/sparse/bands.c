/* Systems of three or five diagonals. They differ only in their layouts, and a thread solves each.
 */
#include "libraries/sparse/call.h"

struct systems {
    bands_work work;
    bool is_valid;
    int reach; /* the diagonals on each side */
};

static struct systems tridiagonal(CTO_SPARSE_STRIDED_SIZE(void)) {
    return (struct systems){.work = {.x = {.values.at = (char *)x,
                                           .rows = m,
                                           .columns = n,
                                           .row_step = 1,
                                           .column_step = step},
                                     .lower = (char *)lower,
                                     .middle = (char *)middle,
                                     .upper = (char *)upper},
                            .is_valid = m >= 3 && n >= 0 && step >= m,
                            .reach = 1};
}

static struct systems strided(CTO_SPARSE_STRIDED_SIZE(void)) {
    struct systems systems = tridiagonal(m, lower, middle, upper, x, n, step);
    systems.work.column_step = step;
    systems.is_valid &= n > 0;
    return systems;
}

static struct systems interleaved(CTO_SPARSE_THREE_SIZE(void)) {
    struct systems systems = strided(m, lower, middle, upper, x, n, 1);
    systems.work.x.row_step = n;
    systems.is_valid = m >= 0 && n >= 0 && (unsigned)algorithm <= 2;
    return systems;
}

static struct systems pentadiagonal(CTO_SPARSE_FIVE_SIZE(void)) {
    (void)algorithm;
    struct systems systems = interleaved(0, m, lower, middle, upper, x, n);
    systems.work.lowest = (char *)lowest;
    systems.work.uppermost = (char *)uppermost;
    systems.reach = 2;
    return systems;
}

static ctosparseStatus_t query(ctosparseHandle_t handle, struct systems systems, size_t *size) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    cto_sparse_require(&call, systems.is_valid);
    return cto_sparse_end_query(&call, size);
}

static ctosparseStatus_t solve(ctosparseHandle_t handle, ctoDataType type, struct systems systems) {
    struct cto_sparse_call call = cto_sparse_begin(handle, type);
    bands_work *work = &systems.work;
    work->x.values.size = cto_sparse_size_of(type);
    if (!cto_sparse_require(&call, systems.is_valid) || !cto_sparse_check_dense(&call, &work->x))
        return cto_sparse_end(&call);
    char *diagonals[] = {work->middle, work->lower, work->upper, work->lowest, work->uppermost};
    dense_matrix diagonal = work->x;
    diagonal.column_step = work->column_step;
    for (int i = 0; i <= 2 * systems.reach; i++) {
        diagonal.values.at = diagonals[i];
        cto_sparse_check_dense(&call, &diagonal);
    }
    work->factors = cto_sparse_scratch(&call, work->x.rows * work->x.columns,
                                       (size_t)2 * systems.reach * work->x.values.size);
    cto_sparse_launch_blocks(&call, KERNEL_solve_bands, work->x.rows ? work->x.columns : 0, 32,
                             work);
    return cto_sparse_end(&call);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses. */
#define DEFINE_TYPED(P, T, type, name, PARAMETERS, systems)                                       \
    ctosparseStatus_t ctosparse##P##name##_bufferSizeExt(ctosparseHandle_t handle,                \
                                                         PARAMETERS##_SIZE(T), size_t *size) {    \
        return query(handle, systems, size);                                                      \
    }                                                                                             \
    ctosparseStatus_t ctosparse##P##name(ctosparseHandle_t handle, PARAMETERS(T), void *buffer) { \
        (void)buffer;                                                                             \
        return solve(handle, type, systems);                                                      \
    }
#define DEFINE_SOLVER(...)                              \
    DEFINE_TYPED(S, float, CTO_R_32F, __VA_ARGS__)      \
    DEFINE_TYPED(D, double, CTO_R_64F, __VA_ARGS__)     \
    DEFINE_TYPED(C, ctoComplex, CTO_C_32F, __VA_ARGS__) \
    DEFINE_TYPED(Z, ctoDoubleComplex, CTO_C_64F, __VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_SOLVER(gtsv2, CTO_SPARSE_GTSV, tridiagonal(m, lower, middle, upper, x, n, step))
DEFINE_SOLVER(gtsv2_nopivot, CTO_SPARSE_GTSV, tridiagonal(m, lower, middle, upper, x, n, step))
DEFINE_SOLVER(gtsv2StridedBatch, CTO_SPARSE_STRIDED, strided(m, lower, middle, upper, x, n, step))
DEFINE_SOLVER(gtsvInterleavedBatch, CTO_SPARSE_THREE,
              interleaved(algorithm, m, lower, middle, upper, x, n))
DEFINE_SOLVER(gpsvInterleavedBatch, CTO_SPARSE_FIVE,
              pentadiagonal(algorithm, m, lowest, lower, middle, upper, uppermost, x, n))
