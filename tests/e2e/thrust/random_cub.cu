// CUB's device-wide calls, on random items, against the C++ library.
#include "random.h"
#include <cub/cub.cuh>

using Numbers = thrust::device_vector<int>;

template <class T> static T *raw(thrust::device_vector<T> &vector) { return thrust::raw_pointer_cast(vector.data()); }

// The storage starts at an odd address.
#define CALL(function, ...) \
    do { \
        size_t bytes = 0; \
        cub::function(nullptr, bytes, __VA_ARGS__); \
        char *storage; \
        cudaMalloc(&storage, bytes + 1); \
        trial.check(#function "'s status", cub::function(storage + 1, bytes, __VA_ARGS__) == cudaSuccess); \
        cudaFree(storage); \
    } while (0)

static void reductions(Trial &trial) {
    const std::vector<int> numbers = trial.numbers(1000);
    std::vector<int> offsets = {0, 0};
    while (offsets.back() < trial.count)
        offsets.push_back(std::min(offsets.back() + trial.below(3000), trial.count));
    const int segments = offsets.size() - 1;
    std::vector<long> sums;
    std::vector<int> places;
    for (int i = 0; i < segments; i++) {
        const auto begin = numbers.begin() + offsets[i], end = numbers.begin() + offsets[i + 1];
        sums.push_back(std::accumulate(begin, end, 0l));
        places.push_back(begin == end ? 1 : std::max_element(begin, end) - begin);
    }
    Numbers items = numbers, bounds = offsets;
    thrust::device_vector<long> totals = sums;
    cudaMemset(raw(totals), 1, segments * sizeof(long));
    CALL(DeviceSegmentedReduce::Sum, raw(items), raw(totals), segments, raw(bounds), raw(bounds) + 1);
    trial.check("segmented sum", totals, segments, sums);

    using Pair = cub::KeyValuePair<int, int>;
    thrust::device_vector<Pair> pairs = std::vector<Pair>(segments);
    CALL(DeviceSegmentedReduce::ArgMax, raw(items), raw(pairs), segments, raw(bounds), raw(bounds) + 1);
    const thrust::host_vector<Pair> found = pairs;
    trial.check("segmented argmax", std::equal(places.begin(), places.end(), found.begin(), [](int place, Pair pair) { return place == pair.key; }));
}

struct Times {
    int factor;
    __device__ int operator()(int x) const { return x * factor; }
};

// With the iterators that CUB had before version 3.
static void rows(Trial &trial) {
    const int width = 1 + trial.below(300), rows = trial.count / width;
    std::vector<int> numbers = trial.numbers(1000);
    numbers.resize(rows * width);
    Numbers items = numbers, output = numbers, runs = std::vector<int>(1, -1);
    using Counting = cub::CountingInputIterator<int>;
    const cub::TransformInputIterator<int, Times, Counting> begins(Counting(0), Times{width});
    CALL(DeviceSegmentedSort::SortKeys, raw(items), raw(output), rows * width, rows, begins, begins + 1);
    for (int row = 0; row < rows; row++)
        std::sort(numbers.begin() + row * width, numbers.begin() + (row + 1) * width);
    trial.check("sorted rows", output, numbers.size(), numbers);

    const auto larger = cuda::proclaim_return_type<long>([] __device__(long a, long b) { return a < b ? b : a; });
    CALL(DeviceReduce::ReduceByKey, raw(output), cub::DiscardOutputIterator<>(), cub::ConstantInputIterator<int>(3), raw(items), raw(runs), larger, rows * width);
    trial.check("constant runs", items, runs[0], std::vector<int>(std::unique(numbers.begin(), numbers.end()) - numbers.begin(), 3));
}

static void selections(Trial &trial) {
    const int count = trial.count;
    const std::vector<int> numbers = trial.numbers(1000), keys = trial.runs();
    Numbers items = numbers, output = numbers, lengths = numbers, chosen = std::vector<int>(1, -1);
    const IsSmall is_small = {trial.below(1000)};
    std::vector<int> expected = numbers, expected_lengths, begins, long_lengths;
    const auto middle = std::stable_partition(expected.begin(), expected.end(), is_small);
    std::reverse(middle, expected.end());
    CALL(DevicePartition::If, raw(items), raw(output), raw(chosen), count, is_small);
    trial.check("partition", output, count, expected);
    trial.check("partition's count", chosen[0] == middle - expected.begin());

    expected.clear();
    for (int begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && keys[end] == keys[begin])
            end++;
        expected.push_back(keys[begin]), expected_lengths.push_back(end - begin);
        if (end - begin > 1)
            begins.push_back(begin), long_lengths.push_back(end - begin);
    }
    items = keys;
    CALL(DeviceRunLengthEncode::Encode, raw(items), raw(output), raw(lengths), raw(chosen), count);
    trial.check("runs' keys", output, chosen[0], expected);
    trial.check("runs' lengths", lengths, chosen[0], expected_lengths);
    CALL(DeviceRunLengthEncode::NonTrivialRuns, raw(items), raw(output), raw(lengths), raw(chosen), count);
    trial.check("long runs' offsets", output, chosen[0], begins);
    trial.check("long runs' lengths", lengths, chosen[0], long_lengths);
}

static void histogram(Trial &trial) {
    const int bins = 1 + trial.below(trial.below(2) ? 9000 : 50), low = 100, high = 20000;
    const std::vector<int> numbers = trial.numbers(21000);
    std::vector<int> expected(bins);
    for (int number : numbers)
        if (number >= low && number < high)
            expected[(long)(number - low) * bins / (high - low)]++;
    Numbers items = numbers, counters = std::vector<int>(bins, 7);
    CALL(DeviceHistogram::HistogramEven, raw(items), raw(counters), bins + 1, low, high, trial.count);
    trial.check("histogram", counters, bins, expected);
}

int main(int argc, char **argv) {
    return run_trials(argc, argv, [](Trial &trial) {
        reductions(trial);
        rows(trial);
        selections(trial);
        histogram(trial);
    });
}
