// Times Thrust's most used algorithms, whole calls with their allocations and waits. Each line is a name, the median
// in microseconds, and a checksum. The argument is the number of items.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thrust/device_vector.h>
#include <thrust/gather.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/tabulate.h>
#include <thrust/transform_reduce.h>
#include <vector>

using Numbers = thrust::device_vector<unsigned>;

struct Hash {
    unsigned modulus;
    __host__ __device__ unsigned operator()(unsigned x) const { return ((x * 2654435761u ^ x >> 7) * 2246822519u >> 1) % modulus; }
};
struct Over {
    unsigned divisor;
    __host__ __device__ unsigned operator()(unsigned x) const { return x / divisor; }
};
struct IsOdd {
    __host__ __device__ bool operator()(unsigned x) const { return x & 1; }
};
struct ByHighBits {
    __host__ __device__ bool operator()(unsigned a, unsigned b) const { return a >> 4 < b >> 4; }
};

template <class Prepare, class Call> void time(const char *name, const Numbers &result, Prepare prepare, Call call) {
    std::vector<double> times;
    for (int round = 0; round < 11; round++) {
        prepare();
        cudaDeviceSynchronize();
        const auto start = std::chrono::steady_clock::now();
        call();
        times.push_back(std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    std::sort(times.begin(), times.end());
    printf("%s %.1f %u\n", name, times[times.size() / 2], thrust::reduce(result.begin(), result.begin() + result.size() / 3));
}

int main(int argc, char **argv) {
    const unsigned count = argc > 1 ? atoi(argv[1]) : 1 << 24;
    Numbers items(count), runs(count), keys(count), out(count);
    thrust::tabulate(items.begin(), items.end(), Hash{count});
    thrust::tabulate(runs.begin(), runs.end(), Over{37});
    const auto first = items.begin(), last = items.end();
    const auto nothing = [] {};
    const auto shuffle = [&] { keys = items, out = runs; };
    const thrust::plus<unsigned> plus;
    time("transform", out, nothing, [&] { thrust::transform(first, last, runs.begin(), out.begin(), plus); });
    time("gather", out, nothing, [&] { thrust::gather(first, last, runs.begin(), out.begin()); });
    unsigned total = 0;
    time("reduce", out, nothing, [&] { total += thrust::reduce(first, last); });
    time("transform_reduce", out, nothing, [&] { total += thrust::transform_reduce(first, last, Over{3}, 0u, plus); });
    time("inclusive_scan", out, nothing, [&] { thrust::inclusive_scan(first, last, out.begin()); });
    time("copy_if", out, nothing, [&] { thrust::copy_if(first, last, out.begin(), IsOdd()); });
    time("reduce_by_key", out, nothing, [&] { thrust::reduce_by_key(runs.begin(), runs.end(), first, keys.begin(), out.begin()); });
    time("sort_by_key", out, shuffle, [&] { thrust::stable_sort_by_key(keys.begin(), keys.end(), out.begin()); });
    time("sort_with_functor", keys, shuffle, [&] { thrust::stable_sort(keys.begin(), keys.end(), ByHighBits()); });
    printf("total 0 %u\n", total);
}
