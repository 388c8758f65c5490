// Prints what a kernel wrote: rows of integers, one for each thread.
#pragma once

#include <cstdio>
#include <vector>

static void print_rows(const int *device, int threads, const std::vector<const char *> &names)
{
    std::vector<int> row(threads);
    for (const char *name : names) {
        cudaMemcpy(row.data(), device, threads * sizeof(int), cudaMemcpyDeviceToHost);
        device += threads;
        unsigned hash = 0;
        for (int value : row) hash = hash * 31u + unsigned(value);
        printf("%s %u %d %d %d\n", name, hash, row[0], row[threads / 2 + 5], row.back());
    }
}
