// What the random tests share: sizes around the edges of tiles and blocks, and a comparison that names the seed.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <vector>

// x -> scale * x + shift. Composing these is associative, and not commutative.
struct Affine {
    unsigned scale, shift;
    bool operator==(const Affine &other) const { return scale == other.scale && shift == other.shift; }
};
struct Compose {
    __host__ __device__ Affine operator()(Affine a, Affine b) const { return {a.scale * b.scale, a.shift * b.scale + b.shift}; }
};
struct IsSmall {
    int limit;
    __host__ __device__ bool operator()(int x) const { return x < limit; }
};
// It leaves many ties, which show whether a sort is stable.
struct ByTens {
    __host__ __device__ bool operator()(int a, int b) const { return a / 10 < b / 10; }
};

struct Trial {
    unsigned seed;
    std::mt19937 random{seed};
    int count = 0, checks = 0, failures = 0;

    int below(int limit) { return random() % limit; }
    std::vector<int> numbers(int limit) {
        std::vector<int> drawn(count);
        for (int &number : drawn)
            number = below(limit);
        return drawn;
    }
    // Runs of equal keys, some short and some longer than a tile.
    std::vector<int> runs() {
        std::vector<int> keys;
        while ((int)keys.size() < count)
            keys.insert(keys.end(), 1 + below(below(200) ? 4 : 5000), below(9));
        keys.resize(count);
        return keys;
    }
    std::vector<Affine> maps() {
        std::vector<Affine> drawn(count);
        for (Affine &map : drawn)
            map = {(unsigned)random() | 1, (unsigned)random()};
        return drawn;
    }

    void check(const char *name, bool is_right) {
        checks++;
        if (!is_right && ++failures)
            printf("%s is wrong for %d items, seed %u\n", name, count, seed);
    }
    template <class T> void check(const char *name, const thrust::device_vector<T> &got, size_t size, const std::vector<T> &expected) {
        std::vector<T> host(size);
        thrust::copy_n(got.begin(), size, host.begin());
        check(name, host == expected);
    }
};

// The arguments are a seed, a number of random sizes, and their limit.
inline int run_trials(int argc, char **argv, void (*run)(Trial &)) {
    Trial trial{argc > 1 ? (unsigned)atoi(argv[1]) : 1};
    std::vector<int> counts = {0, 1, 2, 17, 257, 2303, 2304, 2305};
    for (int i = 0; i < (argc > 2 ? atoi(argv[2]) : 3); i++)
        counts.push_back(trial.below(argc > 3 ? atoi(argv[3]) : 50000));
    for (int count : counts) {
        trial.count = count;
        run(trial);
    }
    printf("%d checks, %d failed\n", trial.checks, trial.failures);
    return trial.failures != 0;
}
