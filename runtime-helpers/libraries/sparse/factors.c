/* Incomplete LU and Cholesky factors with no fill, in place. Programs share one buffer among
 * several analyses, so each keeps its levels in memory of its own. */
#include "libraries/sparse/levels.h"

#include <limits.h>
#include <stdlib.h>

struct analysis {
    struct cto_sparse_levels levels;
    int *memory; /* the device's: the first zero pivot, the first missing one, and the levels */
    int base;
};

struct csrilu02Info {
    struct analysis analysis;
};

struct csric02Info {
    struct analysis analysis;
};

static void forget(struct analysis *analysis) {
    if (analysis->memory)
        ctoFree(analysis->memory);
    free(analysis->levels.starts);
    *analysis = (struct analysis){0};
}

static struct cto_sparse_call begin(ctosparseHandle_t handle, ctoDataType type,
                                    CTO_SPARSE_FACTOR(const void), const struct analysis *analysis,
                                    sparse_matrix *a) {
    struct cto_sparse_call call = cto_sparse_begin(handle, type);
    if (cto_sparse_require(&call, m > 0 && count > 0 && traits && analysis))
        cto_sparse_expect(&call, traits->type == CTOSPARSE_MATRIX_TYPE_GENERAL,
                          CTOSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED);
    *a = (sparse_matrix){.offsets = cto_sparse_array(offsets, sizeof(int)),
                         .minors = cto_sparse_array(columns, sizeof(int)),
                         .values = cto_sparse_array(values, cto_sparse_size_of(type)),
                         .rows = m,
                         .columns = m,
                         .count = count,
                         .base = ctosparseGetMatIndexBase(traits)};
    return call;
}

static ctosparseStatus_t query(ctosparseHandle_t handle, ctoDataType type,
                               CTO_SPARSE_FACTOR(const void), const struct analysis *analysis,
                               int *size) {
    sparse_matrix a;
    struct cto_sparse_call call =
        begin(handle, type, m, count, traits, values, offsets, columns, analysis, &a);
    if (cto_sparse_require(&call, size))
        *size = CTO_SPARSE_LEAST_BUFFER;
    return cto_sparse_end(&call);
}

static void note_missing_pivot(struct cto_sparse_call *call, const struct analysis *analysis) {
    cto_sparse_copy(call, analysis->memory, analysis->memory + 1, sizeof(int));
}

static ctosparseStatus_t analyse(ctosparseHandle_t handle, ctoDataType type,
                                 CTO_SPARSE_FACTOR(const void), struct analysis *analysis) {
    sparse_matrix a;
    struct cto_sparse_call call =
        begin(handle, type, m, count, traits, values, offsets, columns, analysis, &a);
    if (call.status || !cto_sparse_check_matrix(&call, &a))
        return cto_sparse_end(&call);
    forget(analysis);
    analysis->base = a.base;
    if (cto_sparse_try(&call, ctoMalloc((void **)&analysis->memory,
                                        2 * sizeof(int) + cto_sparse_levels_size(m)))) {
        cto_sparse_find_levels(&call, &a, false, analysis->memory + 2, &analysis->levels);
        cto_sparse_copy(&call, analysis->memory + 1, &analysis->levels.first_missing_pivot,
                        sizeof(int));
        note_missing_pivot(&call, analysis);
    }
    return cto_sparse_end(&call);
}

static ctosparseStatus_t factor(ctosparseHandle_t handle, ctoDataType type,
                                CTO_SPARSE_FACTOR(const void), const struct analysis *analysis,
                                int step) {
    sweep_work work = {.y.columns = 1, .step = step};
    struct cto_sparse_call call =
        begin(handle, type, m, count, traits, values, offsets, columns, analysis, &work.a);
    if (!call.status && cto_sparse_require(&call, analysis->levels.rows == m) &&
        cto_sparse_check_matrix(&call, &work.a)) {
        work.zero_pivot = analysis->memory;
        note_missing_pivot(&call, analysis);
        cto_sparse_sweep(&call, &analysis->levels, work);
    }
    return cto_sparse_end(&call);
}

static ctosparseStatus_t find_zero_pivot(ctosparseHandle_t handle, const struct analysis *analysis,
                                         int *position) {
    struct cto_sparse_call call = cto_sparse_begin(handle, CTO_R_32F);
    int row;
    if (cto_sparse_require(&call, analysis && analysis->levels.starts && position) &&
        cto_sparse_read(&call, &row, analysis->memory, sizeof row)) {
        row = row == INT_MAX ? -1 : row + analysis->base;
        cto_sparse_try(&call, ctoMemcpy(position, &row, sizeof row, ctoMemcpyDefault));
        cto_sparse_expect(&call, row < 0, CTOSPARSE_STATUS_ZERO_PIVOT);
    }
    return cto_sparse_end(&call);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): types cannot stand in parentheses. */
#define ARGUMENTS(type) \
    handle, type, m, count, traits, values, offsets, columns, info ? &info->analysis : NULL
#define DEFINE_TYPED(P, T, type, name, step)                                                       \
    ctosparseStatus_t ctosparse##P##name##_bufferSize(                                             \
        ctosparseHandle_t handle, CTO_SPARSE_FACTOR(T), name##Info_t info, int *size) {            \
        return query(ARGUMENTS(type), size);                                                       \
    }                                                                                              \
    ctosparseStatus_t ctosparse##P##name##_analysis(ctosparseHandle_t handle,                      \
                                                    CTO_SPARSE_ANALYSE(T), name##Info_t info,      \
                                                    ctosparseSolvePolicy_t policy, void *buffer) { \
        (void)policy, (void)buffer;                                                                \
        return analyse(ARGUMENTS(type));                                                           \
    }                                                                                              \
    ctosparseStatus_t ctosparse##P##name(ctosparseHandle_t handle, CTO_SPARSE_FACTOR(T),           \
                                         name##Info_t info, ctosparseSolvePolicy_t policy,         \
                                         void *buffer) {                                           \
        (void)policy, (void)buffer;                                                                \
        return factor(ARGUMENTS(type), step);                                                      \
    }

#define DEFINE_FACTOR(Name, name, step)                                                         \
    DEFINE_TYPED(S, float, CTO_R_32F, name, step)                                               \
    DEFINE_TYPED(D, double, CTO_R_64F, name, step)                                              \
    DEFINE_TYPED(C, ctoComplex, CTO_C_32F, name, step)                                          \
    DEFINE_TYPED(Z, ctoDoubleComplex, CTO_C_64F, name, step)                                    \
    ctosparseStatus_t ctosparseCreate##Name##Info(name##Info_t *info) {                         \
        return cto_sparse_create((void *)info, sizeof **info);                                  \
    }                                                                                           \
    ctosparseStatus_t ctosparseDestroy##Name##Info(name##Info_t info) {                         \
        if (info)                                                                               \
            forget(&info->analysis);                                                            \
        return cto_sparse_destroy(info);                                                        \
    }                                                                                           \
    ctosparseStatus_t ctosparseX##name##_zeroPivot(ctosparseHandle_t handle, name##Info_t info, \
                                                   int *position) {                             \
        return find_zero_pivot(handle, info ? &info->analysis : NULL, position);                \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

DEFINE_FACTOR(Csrilu02, csrilu02, STEP_FACTOR_LU)
DEFINE_FACTOR(Csric02, csric02, STEP_FACTOR_CHOLESKY)
