/* Runs a pass of a sort as a counting sort on one thread. */
#include "algorithms/sort.h"

#include "core/host/queue.h"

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

static ctoError_t run_pass(const void *arguments) {
    const struct ctoSortParams *array = arguments;
    size_t places[CTO_SORT_DIGITS + 1] = {0};
    for (size_t i = 0; i < array->count; i++)
        places[digit_of(array, i) + 1]++;
    for (int digit = 1; digit < CTO_SORT_DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (size_t i = 0; i < array->count; i++) {
        const size_t place = places[digit_of(array, i)]++;
        move(array->keysOut, place, array->keysIn, i, array->keySize);
        move(array->valuesOut, place, array->valuesIn, i, array->valueSize);
    }
    return ctoSuccess;
}

int cto_sort_pass_bits(const struct ctoSortParams *array) {
    (void)array;
    return CTO_SORT_DIGIT_BITS;
}

ctoError_t cto_sort_run_pass(const struct cto_sort_pass *pass, ctoStream_t stream) {
    return cto_stream_run(stream,
                          (struct cto_work){run_pass, &pass->array, sizeof pass->array, false});
}
