/* Checks a call of ctoSort or ctoSortSegments, and runs it as passes from the lowest digit up. They
 * go back and forth between the storage and the output, and end in the output. A wrong call writes
 * nothing. */
#include "algorithms/sort.h"

#include "core/error.h"
#include "graphs/capture.h"

#include <stdbool.h>

enum { ALIGNMENT = 256, LARGEST_VALUE = 1 << 20 };

/* A checked call, with its storage divided up. */
struct plan {
    struct cto_sort_pass whole; /* with all the bits */
    int pass_bits;
    void *spare_keys, *spare_values;
};

static size_t align(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

static bool is_valid(const struct ctoSortParams *sort) {
    const size_t size = sort->keySize;
    return (size == 1 || size == 2 || size == 4 || size == 8) &&
           (unsigned)sort->keyKind <= ctoSortKeyReal && sort->valueSize <= LARGEST_VALUE &&
           sort->count <= UINT32_MAX && 0 <= sort->beginBit && sort->beginBit <= sort->endBit &&
           sort->endBit <= 8 * (int)size;
}

static bool has_arrays(const struct ctoSortParams *sort) {
    return sort->keysIn && sort->keysOut &&
           (sort->valueSize == 0 || (sort->valuesIn && sort->valuesOut));
}

/* A pass over no bits is a copy. One is added where the first pass would write what it reads. */
static int count_passes(const struct ctoSortParams *sort, int pass_bits) {
    const int bits = sort->endBit - sort->beginBit;
    const int passes = bits == 0 ? 1 : (bits - 1) / pass_bits + 1;
    const bool is_in_place =
        sort->keysIn == sort->keysOut || (sort->valueSize && sort->valuesIn == sort->valuesOut);
    return passes + (is_in_place && passes % 2 == 1);
}

static ctoError_t run_passes(const void *arguments, ctoStream_t stream) {
    const struct plan *plan = arguments;
    const struct ctoSortParams *sort = &plan->whole.array;
    struct cto_sort_pass pass = plan->whole;
    struct ctoSortParams *array = &pass.array;
    for (int left = count_passes(sort, plan->pass_bits); left > 0; left--) {
        const int next_bit = array->beginBit + plan->pass_bits;
        array->endBit = next_bit < sort->endBit ? next_bit : sort->endBit;
        array->keysOut = left % 2 ? sort->keysOut : plan->spare_keys;
        array->valuesOut = left % 2 ? sort->valuesOut : plan->spare_values;
        if (array->beginBit == array->endBit)
            array->beginBit = array->endBit = 0;
        CTO_TRY(cto_sort_run_pass(&pass, stream));
        array->keysIn = array->keysOut;
        array->valuesIn = array->valuesOut;
        array->beginBit = next_bit < sort->endBit ? next_bit : sort->endBit;
    }
    return ctoSuccess;
}

/* `segments` may be NULL. */
static ctoError_t plan_and_run(void *storage, size_t *storage_size,
                               const struct ctoSortParams *sort,
                               const struct ctoSortSegmentsParams *segments, ctoStream_t stream) {
    if (!storage_size || !sort || !is_valid(sort))
        return ctoErrorInvalidValue;
    struct cto_sort_pass pass = {.array = *sort};
    CTO_TRY(ctoFold(NULL, &pass.scan_storage_size, NULL, NULL, 0, CTO_R_32U, ctoFoldSum,
                    ctoFoldExclusiveScan, stream));
    const size_t counts = align(pass.scan_storage_size);
    const size_t keys =
        segments ? 0 : counts + sizeof(uint32_t) * CTO_SORT_DIGITS * CTO_SORT_CHUNKS;
    const size_t values = keys + align(sort->count * sort->keySize);
    /* The storage may start anywhere, so it has room to be aligned. */
    const size_t needed = values + sort->count * sort->valueSize + ALIGNMENT;
    if (!storage)
        *storage_size = needed;
    if (!storage || sort->count == 0 || (segments && segments->count == 0))
        return ctoSuccess;
    if (*storage_size < needed || !has_arrays(sort) ||
        (segments && !(segments->begins && segments->ends)))
        return ctoErrorInvalidValue;

    char *start = (char *)align((uintptr_t)storage);
    if (segments) {
        pass.segments = *segments;
    } else {
        pass.scan_storage = start;
        pass.counts = (uint32_t *)(void *)(start + counts);
    }
    const struct plan plan = {pass, segments ? CTO_SORT_DIGIT_BITS : cto_sort_pass_bits(sort),
                              start + keys, start + values};
    return cto_run_or_capture(stream, run_passes, &plan, sizeof plan);
}

ctoError_t ctoSort(void *storage, size_t *storageSize, const struct ctoSortParams *sort,
                   ctoStream_t stream) {
    return cto_error_record(plan_and_run(storage, storageSize, sort, NULL, stream));
}

ctoError_t ctoSortSegments(void *storage, size_t *storageSize, const struct ctoSortParams *sort,
                           const struct ctoSortSegmentsParams *segments, ctoStream_t stream) {
    CTO_TRY(cto_error_require(segments && segments->count <= INT_MAX &&
                              (segments->offsetSize == 4 || segments->offsetSize == 8)));
    return cto_error_record(plan_and_run(storage, storageSize, sort, segments, stream));
}
