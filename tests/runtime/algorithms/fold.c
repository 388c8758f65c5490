/* ctoFold against a plain loop, at sizes around its chunks, and its answers to wrong calls. */
#include <cutover/algorithms.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST = 2 * 1024 * 1024 + 3 };

static int failures;

static void expect(int holds, const char *what, size_t count) {
    if (!holds && failures++ < 20)
        printf("wrong: %s, of %zu\n", what, count);
}

static long value(size_t index) { return (long)(index * 2654435761u % 1000003) - 400000; }

static void check_sums(char *storage, size_t size, const long *input, long *output, long *host,
                       size_t count) {
    host[count] = 77;
    ctoMemcpy(output + count, host + count, sizeof(long), ctoMemcpyHostToDevice);
    expect(!ctoFold(storage, &size, input, output, count, CTO_R_64I, ctoFoldSum,
                    ctoFoldExclusiveScan, 0),
           "status", count);
    ctoMemcpy(host, output, (count + 1) * sizeof(long), ctoMemcpyDeviceToHost);
    long sum = 0;
    for (size_t i = 0; i < count; sum += value(i++))
        expect(host[i] == sum, "scan", count);
    expect(host[count] == 77, "the element after the scan", count);

    ctoFold(storage, &size, input, output, count, CTO_R_64I, ctoFoldSum, ctoFoldTotal, 0);
    ctoMemcpy(host, output, sizeof(long), ctoMemcpyDeviceToHost);
    expect(host[0] == sum, "total", count);
}

int main(void) {
    static long host[MOST + 1];
    size_t size = 0, too_small = 8;
    void *storage, *input, *output;
    for (size_t i = 0; i < MOST; i++)
        host[i] = value(i);
    if (ctoFold(NULL, &size, NULL, NULL, MOST, CTO_R_64I, ctoFoldSum, ctoFoldTotal, 0) ||
        ctoMalloc(&storage, size + 1) || ctoMalloc(&input, sizeof host) ||
        ctoMalloc(&output, sizeof host) ||
        ctoMemcpy(input, host, sizeof host, ctoMemcpyHostToDevice))
        return 1;

    const size_t counts[] = {0, 1, 255, 257, 2048, 2049, MOST};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        check_sums((char *)storage + 1, size, input, output, host, counts[i]);

    expect(ctoFold(storage, &too_small, input, output, 1, CTO_R_64I, ctoFoldSum, ctoFoldTotal, 0) ==
               ctoErrorInvalidValue,
           "little storage", 1);
    expect(ctoFold(storage, &size, input, output, 1, CTO_R_16F, ctoFoldSum, ctoFoldTotal, 0) ==
               ctoErrorInvalidValue,
           "half", 1);
    expect(ctoFold(storage, &size, NULL, output, 1, CTO_R_64I, ctoFoldSum, ctoFoldTotal, 0) ==
               ctoErrorInvalidValue,
           "no input", 1);
    ctoFree(storage);
    ctoFree(input);
    ctoFree(output);
    return failures != 0;
}
