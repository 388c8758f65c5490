/* Checks a call of ctoFold, and hands it to the back end. A wrong call writes nothing. */
#include "algorithms/fold.h"

#include "core/error.h"
#include "graphs/capture.h"

#include <stdbool.h>
#include <stdint.h>

enum { TOTAL_SIZE = 8, STORAGE_SIZE = (CTO_FOLD_CHUNKS + 1) * TOTAL_SIZE };

static bool is_known(const struct cto_fold *fold) {
#define IS_TYPE(code, ...) fold->type == (code) ||
    return (CTO_FOLD_TYPES(IS_TYPE) false) && (unsigned)fold->combine <= ctoFoldMax &&
           (unsigned)fold->result <= ctoFoldExclusiveScan;
#undef IS_TYPE
}

static ctoError_t run(const void *fold, ctoStream_t stream) { return cto_fold_run(fold, stream); }

ctoError_t ctoFold(void *storage, size_t *storageSize, const void *input, void *output,
                   size_t count, ctoDataType type, ctoFoldOperator combine, ctoFoldResult result,
                   ctoStream_t stream) {
    /* The storage may start anywhere, so it has room to be aligned. */
    void *totals = (void *)(((uintptr_t)storage + TOTAL_SIZE - 1) / TOTAL_SIZE * TOTAL_SIZE);
    const struct cto_fold fold = {totals, input, output, count, type, combine, result};
    if (!storageSize || !is_known(&fold))
        return cto_error_record(ctoErrorInvalidValue);
    if (!storage) {
        *storageSize = STORAGE_SIZE;
        return ctoSuccess;
    }
    if (count == 0 && result != ctoFoldTotal)
        return ctoSuccess;
    if (*storageSize < STORAGE_SIZE || !output || (!input && count != 0) || count > PTRDIFF_MAX)
        return cto_error_record(ctoErrorInvalidValue);
    return cto_error_record(cto_run_or_capture(stream, run, &fold, sizeof fold));
}
