// What every generated program of objects starts with. Each function that runs leaves a mark in a
// hash, so the hash tells which ones ran, in what order and on what values.
#include <initializer_list>
#include <new>
#include <stdio.h>
#include <tuple>
#include <type_traits>
#include <utility>

#define BLOCKS 1
#define THREADS 1
#ifndef LAUNCH
#define LAUNCH(kernel, ...) kernel<<<BLOCKS, THREADS>>>(__VA_ARGS__)
#endif

__device__ unsigned marks;

// With -DTRACE each mark is printed too.
__device__ inline int note(int mark, long long value = 0) {
#ifdef TRACE
    printf("%d %lld\n", mark, value);
#endif
    marks = marks * 31u + mark * 1009u + (unsigned)value;
    return (mark + value) & 255;
}

static void report(const char *name, const unsigned *device) {
    unsigned hash = 0;
    int status = cudaGetLastError();
    status |= cudaMemcpy(&hash, device, sizeof hash, cudaMemcpyDeviceToHost);
    printf("%s %d %u\n", name, status, hash);
}
