/* One pass of ctoSort, which each back end provides: a stable sort by some bits of the keys. */
#ifndef CUTOVER_ALGORITHMS_SORT_H
#define CUTOVER_ALGORITHMS_SORT_H

#include <cutover/algorithms.h>

#include <stdint.h>

/* The array is cut into at most CTO_SORT_CHUNKS chunks, and each has a count for every digit. */
enum { CTO_SORT_DIGIT_BITS = 8, CTO_SORT_DIGITS = 256, CTO_SORT_CHUNKS = 1024 };

struct cto_sort_pass {
    struct ctoSortParams array;            /* Its bits are those of this pass, and may be none. */
    struct ctoSortSegmentsParams segments; /* With none, the whole array is sorted. */
    uint32_t *counts;
    void *scan_storage;
    size_t scan_storage_size;
};

/* The most bits that one pass over this whole array takes. */
int cto_sort_pass_bits(const struct ctoSortParams *array);

ctoError_t cto_sort_run_pass(const struct cto_sort_pass *pass, ctoStream_t stream);

#endif
