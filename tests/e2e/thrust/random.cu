// Each primitive of the device system, on random items, against the C++ library.
#include "random.h"
#include <thrust/adjacent_difference.h>
#include <thrust/extrema.h>
#include <thrust/merge.h>
#include <thrust/scan.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>

using Numbers = thrust::device_vector<int>;
using Maps = thrust::device_vector<Affine>;

static void folds(Trial &trial) {
    const int count = trial.count;
    const std::vector<int> numbers = trial.numbers(1000);
    Numbers items = numbers;
    trial.check("reduce", thrust::reduce(items.begin(), items.end(), 7l) == std::accumulate(numbers.begin(), numbers.end(), 7l));
    const auto extremes = thrust::minmax_element(items.begin(), items.end());
    trial.check("min_element", extremes.first - items.begin() == std::min_element(numbers.begin(), numbers.end()) - numbers.begin());
    trial.check("max_element", extremes.second - items.begin() == std::max_element(numbers.begin(), numbers.end()) - numbers.begin());

    std::vector<int> expected(count);
    std::adjacent_difference(numbers.begin(), numbers.end(), expected.begin());
    thrust::adjacent_difference(items.begin(), items.end(), items.begin());
    trial.check("adjacent_difference", items, count, expected);

    const IsSmall is_small = {trial.below(1000)};
    expected.erase(std::copy_if(numbers.begin(), numbers.end(), expected.begin(), is_small), expected.end());
    items = numbers;
    trial.check("copy_if", items, thrust::copy_if(items.begin(), items.end(), items.begin(), is_small) - items.begin(), expected);
}

// Says yes only the first time that it is asked about an item.
struct FirstVisit {
    int *visits;
    __device__ int operator()(int index) const { return visits[index]++ == 0; }
};

static void effects(Trial &trial) {
    std::vector<int> indices(trial.count);
    std::iota(indices.begin(), indices.end(), 0);
    const std::vector<int> zeros(trial.count);
    Numbers items = indices, visits = zeros, output = zeros;
    const FirstVisit first_visit = {visits.data().get()};
    trial.check("predicate with effects", output, thrust::copy_if(items.begin(), items.end(), output.begin(), first_visit) - output.begin(), indices);
    visits = zeros, output = zeros;
    const auto ones = thrust::make_transform_iterator(items.begin(), first_visit);
    thrust::exclusive_scan(ones, ones + trial.count, output.begin());
    trial.check("iterator with effects", output, trial.count, indices);
}

static void scans(Trial &trial) {
    const int count = trial.count;
    const std::vector<Affine> maps = trial.maps();
    const std::vector<int> keys = trial.runs();
    const Affine first = {3, 5};
    std::vector<Affine> expected(count), totals;
    Maps items = maps, output = maps;
    std::exclusive_scan(maps.begin(), maps.end(), expected.begin(), first, Compose());
    thrust::exclusive_scan(output.begin(), output.end(), output.begin(), first, Compose());
    trial.check("exclusive_scan", output, count, expected);

    std::vector<int> heads;
    for (int i = 0; i < count; i++) {
        const bool is_head = i == 0 || keys[i] != keys[i - 1];
        expected[i] = is_head ? maps[i] : Compose()(expected[i - 1], maps[i]);
        if (is_head)
            heads.push_back(keys[i]), totals.emplace_back();
        totals.back() = expected[i];
    }
    Numbers runs = keys;
    thrust::inclusive_scan_by_key(runs.begin(), runs.end(), items.begin(), output.begin(), thrust::equal_to<int>(), Compose());
    trial.check("inclusive_scan_by_key", output, count, expected);
    const auto ends = thrust::reduce_by_key(runs.begin(), runs.end(), items.begin(), runs.begin(), output.begin(), thrust::equal_to<int>(), Compose());
    trial.check("reduce_by_key's keys", runs, ends.first - runs.begin(), heads);
    trial.check("reduce_by_key's values", output, ends.second - output.begin(), totals);
}

template <class Less> static void sort(Trial &trial, const char *name, Less less) {
    const std::vector<int> numbers = trial.numbers(2 * trial.count + 1);
    std::vector<int> order(trial.count), sorted = numbers;
    std::iota(order.begin(), order.end(), 0);
    Numbers keys = numbers, values = order;
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return less(numbers[a], numbers[b]); });
    std::stable_sort(sorted.begin(), sorted.end(), less);
    thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin(), less);
    trial.check(name, keys, trial.count, sorted);
    trial.check(name, values, trial.count, order);
}

static void sets(Trial &trial) {
    std::vector<int> a = trial.numbers(3 * trial.count + 1), b = trial.numbers(3 * trial.count + 1), expected;
    b.resize(trial.below(trial.count + 1));
    std::stable_sort(a.begin(), a.end(), ByTens());
    std::stable_sort(b.begin(), b.end(), ByTens());
    Numbers left = a, right = b, output = std::vector<int>(a.size() + b.size());
#define CHECK(name) \
    expected.clear(); \
    std::name(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(expected), ByTens()); \
    trial.check(#name, output, thrust::name(left.begin(), left.end(), right.begin(), right.end(), output.begin(), ByTens()) - output.begin(), expected)
    CHECK(merge);
    CHECK(set_union);
    CHECK(set_intersection);
    CHECK(set_difference);
    CHECK(set_symmetric_difference);
}

int main(int argc, char **argv) {
    return run_trials(argc, argv, [](Trial &trial) {
        folds(trial);
        effects(trial);
        scans(trial);
        sort(trial, "radix sort", thrust::greater<int>());
        sort(trial, "merge sort", ByTens());
        sets(trial);
    });
}
