/* Runs a fold as a loop on one thread. */
#include "algorithms/fold.h"

#include "core/c/queue.h"

#include <float.h>
#include <limits.h>

/* Totals are kept by the run, so that a long sum of reals does not lose its later terms. */
enum { RUN = 4096 };

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses.
#define DEFINE_FOLD(code, Value, name, lowest, greatest)                                        \
    static Value combine_##name(ctoFoldOperator combine, Value a, Value b) {                    \
        return combine == ctoFoldSum ? a + b : (combine == ctoFoldMin ? b < a : a < b) ? b : a; \
    }                                                                                           \
    static void fold_##name(const struct cto_fold *fold) {                                      \
        const Value identity = fold->combine == ctoFoldSum   ? 0                                \
                               : fold->combine == ctoFoldMin ? (greatest)                       \
                                                             : (lowest);                        \
        const Value *input = fold->input;                                                       \
        Value *output = fold->output, runs = identity, run = identity, total = identity;        \
        for (size_t i = 0; i < fold->count; i++) {                                              \
            const Value before = total;                                                         \
            if (i % RUN == 0)                                                                   \
                runs = total, run = identity;                                                   \
            run = combine_##name(fold->combine, run, input[i]);                                 \
            total = combine_##name(fold->combine, runs, run);                                   \
            if (fold->result != ctoFoldTotal)                                                   \
                output[i] = fold->result == ctoFoldInclusiveScan ? total : before;              \
        }                                                                                       \
        if (fold->result == ctoFoldTotal)                                                       \
            *output = total;                                                                    \
    }
CTO_FOLD_TYPES(DEFINE_FOLD)
// NOLINTEND(bugprone-macro-parentheses)

static ctoError_t run_fold(const void *arguments) {
    const struct cto_fold *fold = arguments;
    switch (fold->type) {
#define RUN_FOLD(code, Value, name, lowest, greatest) \
    case code: fold_##name(fold); return ctoSuccess;
        CTO_FOLD_TYPES(RUN_FOLD)
    default: return ctoErrorInvalidValue;
    }
}

ctoError_t cto_fold_run(const struct cto_fold *fold, ctoStream_t stream) {
    return cto_stream_run(stream, (struct cto_work){run_fold, fold, sizeof *fold, false});
}
