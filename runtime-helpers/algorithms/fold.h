/* A checked call of ctoFold, and what each back end provides to run one. */
#ifndef CUTOVER_ALGORITHMS_FOLD_H
#define CUTOVER_ALGORITHMS_FOLD_H

#include <cutover/algorithms.h>

/* The array is cut into at most this many chunks, and the storage holds a total for each. */
enum { CTO_FOLD_CHUNKS = 1024 };

/* Each element type, with its name in OpenCL C and its lowest and greatest values. */
#define CTO_FOLD_TYPES(X)                            \
    X(CTO_R_32I, int, int, INT_MIN, INT_MAX)         \
    X(CTO_R_32U, unsigned, uint, 0, UINT_MAX)        \
    X(CTO_R_64I, long, long, LONG_MIN, LONG_MAX)     \
    X(CTO_R_64U, unsigned long, ulong, 0, ULONG_MAX) \
    X(CTO_R_32F, float, float, -FLT_MAX, FLT_MAX)    \
    X(CTO_R_64F, double, double, -DBL_MAX, DBL_MAX)

struct cto_fold {
    void *totals;
    const void *input;
    void *output;
    size_t count;
    ctoDataType type;
    ctoFoldOperator combine;
    ctoFoldResult result;
};

ctoError_t cto_fold_run(const struct cto_fold *fold, ctoStream_t stream);

#endif
