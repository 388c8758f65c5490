/* Reductions, scans and radix sorts of a whole array of numbers in device memory, for C. A fold's
 * elements are integers of 32 or 64 bits, floats or doubles. */
#ifndef CUTOVER_ARRAYS_H
#define CUTOVER_ARRAYS_H

#include <cutover/library_types.h>
#include <cutover/runtime_api.h>

typedef enum { ctoFoldTotal, ctoFoldInclusiveScan, ctoFoldExclusiveScan } ctoFoldResult;
typedef enum { ctoFoldSum, ctoFoldMin, ctoFoldMax } ctoFoldOperator;

typedef enum { ctoSortKeyUnsigned, ctoSortKeySigned, ctoSortKeyReal } ctoSortKeyKind;

struct ctoSortParams {
    const void *keysIn, *valuesIn;
    void *keysOut, *valuesOut;
    size_t count;     /* Less than 2^32. */
    size_t keySize;   /* 1, 2, 4 or 8 bytes. */
    size_t valueSize; /* 0 for keys alone. */
    ctoSortKeyKind keyKind;
    int beginBit, endBit; /* Only these bits of a key's place in the order count. */
    int isDescending;
};

/* Segment i has the elements from begins[i] to before ends[i], or none. Segments do not overlap. */
struct ctoSortSegmentsParams {
    const void *begins, *ends; /* In device memory. */
    size_t count;              /* Less than 2^31. */
    size_t offsetSize;         /* 4 or 8 bytes. */
};

#ifdef __cplusplus
extern "C" {
#endif

/* With a null `storage`, only sets `storageSize` to the bytes of device memory that a call needs.
 * A scan may write over its input. An empty total, and an exclusive scan's first element, is the
 * operator's identity: 0, or the type's greatest or lowest finite value. */
ctoError_t ctoFold(void *storage, size_t *storageSize, const void *input, void *output,
                   size_t count, ctoDataType type, ctoFoldOperator combine, ctoFoldResult result,
                   ctoStream_t stream);

/* A stable radix sort, with storage as for ctoFold. An output may be its input. The two zeros of a
 * real count as equal, and a NaN goes to the end that its sign says. */
ctoError_t ctoSort(void *storage, size_t *storageSize, const struct ctoSortParams *sort,
                   ctoStream_t stream);

/* Sorts each segment by itself. Elements outside them are neither read nor written. */
ctoError_t ctoSortSegments(void *storage, size_t *storageSize, const struct ctoSortParams *sort,
                           const struct ctoSortSegmentsParams *segments, ctoStream_t stream);

#ifdef __cplusplus
}
#endif

#endif
