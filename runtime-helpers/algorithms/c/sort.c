/* Runs a pass of a sort as a counting sort, on one thread for each segment. */
#include "algorithms/sort.h"

#include "core/c/queue.h"

#include <string.h>

static uint64_t key_bits(const struct ctoSortParams *array, size_t index) {
    switch (array->keySize) {
    case 1: return ((const uint8_t *)array->keysIn)[index];
    case 2: return ((const uint16_t *)array->keysIn)[index];
    case 4: return ((const uint32_t *)array->keysIn)[index];
    default: return ((const uint64_t *)array->keysIn)[index];
    }
}

static unsigned digit_of(const struct ctoSortParams *array, size_t index) {
    const uint64_t sign = (uint64_t)1 << (8 * array->keySize - 1);
    uint64_t bits = key_bits(array, index);
    if (array->keyKind == ctoSortKeyReal)
        bits = bits > sign ? ~bits : bits | sign;
    else if (array->keyKind == ctoSortKeySigned)
        bits ^= sign;
    bits = array->isDescending ? ~bits : bits;
    return (unsigned)(bits >> array->beginBit) & ((1u << (array->endBit - array->beginBit)) - 1);
}

static void move(void *to, size_t place, const void *from, size_t index, size_t size) {
    if (size != 0)
        memcpy((char *)to + place * size, (const char *)from + index * size, size);
}

static void sort_range(const struct ctoSortParams *array, size_t begin, size_t end) {
    size_t places[CTO_SORT_DIGITS + 1] = {begin};
    for (size_t i = begin; i < end; i++)
        places[digit_of(array, i) + 1]++;
    for (int digit = 1; digit < CTO_SORT_DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = begin; i < end; i++) {
        const size_t place = places[digit_of(array, i)]++;
        move(array->keysOut, place, array->keysIn, i, array->keySize);
        move(array->valuesOut, place, array->valuesIn, i, array->valueSize);
    }
}

static size_t offset_at(const void *offsets, size_t size, size_t index) {
    return size == 4 ? ((const uint32_t *)offsets)[index] : ((const uint64_t *)offsets)[index];
}

static ctoError_t run_pass(const void *arguments) {
    const struct cto_sort_pass *pass = arguments;
    const struct ctoSortSegmentsParams *segments = &pass->segments;
    if (segments->count == 0) {
        sort_range(&pass->array, 0, pass->array.count);
        return ctoSuccess;
    }
#pragma omp parallel for schedule(guided) if (pass->array.count > 1 << 16)
    for (size_t i = 0; i < segments->count; i++) {
        const size_t begin = offset_at(segments->begins, segments->offsetSize, i);
        const size_t end = offset_at(segments->ends, segments->offsetSize, i);
        if (begin < end && end <= pass->array.count)
            sort_range(&pass->array, begin, end);
    }
    return ctoSuccess;
}

int cto_sort_pass_bits(const struct ctoSortParams *array) {
    (void)array;
    return CTO_SORT_DIGIT_BITS;
}

ctoError_t cto_sort_run_pass(const struct cto_sort_pass *pass, ctoStream_t stream) {
    return cto_stream_run(stream, (struct cto_work){run_pass, pass, sizeof *pass, false});
}
