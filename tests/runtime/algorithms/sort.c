/* ctoSort at sizes around its tiles and chunks, in place and not, and with wrong arguments. */
#include <cutover/algorithms.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST = 2 * 1024 * 1024 + 3, CANARY = 77 };

static int failures;
static short keys[MOST + 1];
static int values[MOST + 1];

static void expect(int holds, const char *what, size_t count) {
    if (!holds && failures++ < 20)
        printf("wrong: %s, of %zu\n", what, count);
}

static short key(size_t index) { return (short)(index * 2654435761u % 60001 - 30000); }

static int rank(const struct ctoSortParams *sort, short number) {
    const int bits = (number + 0x8000) % (1 << sort->endBit) >> sort->beginBit;
    return sort->isDescending ? -bits : bits;
}

/* Each value is its key's first index, so rising ranks and rising ties prove a stable sort. */
static void check(void *storage, size_t size, struct ctoSortParams sort) {
    const size_t count = sort.count;
    for (size_t i = 0; i < count; i++)
        keys[i] = key(i), values[i] = (int)i;
    values[count] = CANARY;
    ctoMemcpy(sort.valuesOut, values, (count + 1) * sizeof *values, ctoMemcpyHostToDevice);
    ctoMemcpy((void *)sort.valuesIn, values, count * sizeof *values, ctoMemcpyHostToDevice);
    ctoMemcpy((void *)sort.keysIn, keys, count * sizeof *keys, ctoMemcpyHostToDevice);
    expect(!ctoSort(storage, &size, &sort, 0), "status", count);
    ctoMemcpy(keys, sort.keysOut, count * sizeof *keys, ctoMemcpyDeviceToHost);
    ctoMemcpy(values, sort.valuesOut, (count + 1) * sizeof *values, ctoMemcpyDeviceToHost);
    for (size_t i = 0; i < count; i++) {
        const int rise = i ? rank(&sort, keys[i]) - rank(&sort, keys[i - 1]) : 1;
        expect((size_t)values[i] < count && keys[i] == key(values[i]), "a pair", count);
        expect(rise > 0 || (rise == 0 && values[i] > values[i - 1]), "the order", count);
    }
    expect(values[count] == CANARY, "the element after the last", count);
}

static void check_wrong_calls(void *storage, size_t size, struct ctoSortParams good) {
    struct ctoSortParams wrong[] = {good, good, good, good};
    wrong[0].keySize = 3;
    wrong[1].endBit = 17;
    wrong[2].valuesOut = NULL;
    wrong[3].count = (size_t)1 << 32;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        expect(ctoSort(storage, &size, &wrong[i], 0) == ctoErrorInvalidValue, "a refusal", i);
    size = 8;
    expect(ctoSort(storage, &size, &good, 0) == ctoErrorInvalidValue, "too little storage", size);
}

int main(void) {
    struct ctoSortParams sort = {.count = MOST,
                                 .keySize = sizeof *keys,
                                 .valueSize = sizeof *values,
                                 .keyKind = ctoSortKeySigned,
                                 .endBit = 16};
    size_t size = 0;
    void *storage, *keys_in, *values_in;
    if (ctoSort(NULL, &size, &sort, 0) || ctoMalloc(&storage, size + 1) ||
        ctoMalloc(&keys_in, sizeof keys) || ctoMalloc(&sort.keysOut, sizeof keys) ||
        ctoMalloc(&values_in, sizeof values) || ctoMalloc(&sort.valuesOut, sizeof values))
        return 1;
    sort.keysIn = keys_in;
    sort.valuesIn = values_in;
    check_wrong_calls(storage, size, sort);

    const size_t counts[] = {MOST, 0, 1, 2047, 2048, 2049};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        sort.count = counts[i];
        check((char *)storage + 1, size, sort);
    }
    sort.beginBit = 16;
    check(storage, size, sort);
    sort.keysIn = sort.keysOut;
    sort.valuesIn = sort.valuesOut;
    sort.beginBit = 11;
    sort.isDescending = 1;
    check(storage, size, sort);

    void *const blocks[] = {storage, keys_in, values_in, sort.keysOut, sort.valuesOut};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        ctoFree(blocks[i]);
    return failures != 0;
}
