// What wide_bench.cu and wide_peer.cpp share: the arguments, the sizes, the inputs and the timing
// of a row. With -DON_CPU, sizes are smaller and the clock is the process's CPU time.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <functional>
#include <vector>

#ifndef ANYWHERE
#define ANYWHERE
#endif

static unsigned seed;
static std::vector<const char *> prefixes;

static void read_arguments(int argc, char **argv) {
    seed = argc > 1 ? atoi(argv[1]) : 0;
    for (int i = 2; i < argc; i++)
        prefixes.push_back(argv[i]);
}

static bool wanted(const char *name) {
    return prefixes.empty() || std::any_of(prefixes.begin(), prefixes.end(), [&](const char *p) {
               return !strncmp(name, p, strlen(p));
           });
}

ANYWHERE inline unsigned mix(unsigned x) {
    x = (x ^ x >> 16) * 0x7feb352du, x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

ANYWHERE inline float input(unsigned index, float scale) {
    return (int(mix(index) >> 20) - 2048) / 2048.0f * scale;
}

#ifdef ON_CPU
constexpr clockid_t CLOCK = CLOCK_PROCESS_CPUTIME_ID;
static int suited(int size) {
    return size > 16384 ? size / 32 : size > 512 ? size / 8 + size % 8 : size;
}
#else
constexpr clockid_t CLOCK = CLOCK_MONOTONIC;
static int suited(int size) { return size; }
#endif

// A size within a quarter below `size`, in multiples of `step`.
static int near(int size, int step = 16) {
    size = suited(size);
    return seed ? size - step * int(mix(seed + size) % (size / 4 / step + 1)) : size;
}

static double microseconds() {
    timespec now;
    clock_gettime(CLOCK, &now);
    return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

static int wait_for_work();

// The digest is of the first call, so work that updates its input in place may be repeated for the
// timing.
static void row(const char *name, std::function<int()> work, std::function<double()> result) {
    auto time = [&](int calls, int &status) {
        wait_for_work();
        const double start = microseconds();
        for (int i = 0; i < calls; i++)
            status |= work();
        status |= wait_for_work();
        return (microseconds() - start) / calls;
    };
    int status = 0;
    time(1, status);
    const double value = result();
    const int calls = std::clamp(int(10000 / time(1, status)), 1, 50);
    double times[5];
    for (double &t : times)
        t = time(calls, status);
    std::sort(times, times + 5);
    status ? printf("%s failed %d\n", name, status)
           : printf("%s %.1f %.6g\n", name, times[2], value);
    fflush(stdout);
}
