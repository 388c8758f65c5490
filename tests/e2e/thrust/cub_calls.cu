// Each of CUB's device-wide calls that takes any iterator or operator, and the types in which they accumulate.
#include <cstdio>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <vector>

template <class T> struct Array : thrust::device_vector<T> {
    Array(const std::vector<T> &items) : thrust::device_vector<T>(items) {}
    T *operator+() { return thrust::raw_pointer_cast(this->data()); }
    void show(int count) {
        const thrust::host_vector<T> host = *this;
        for (int i = 0; i < count; i++)
            printf(" %g", (double)host[i]);
        printf(" |");
    }
};

struct Add {
    template <class A, class B> __host__ __device__ auto operator()(A a, B b) const { return a + b; }
};
struct Above {
    int limit;
    __device__ bool operator()(int x) const { return x > limit; }
};
struct Half {
    __device__ float operator()(int x) const { return x * 0.5f; }
};
struct ByParity {
    __device__ bool operator()(int a, int b) const { return a % 2 < b % 2; }
};

static void *storage;

#define CALL(function, ...) \
    do { \
        size_t bytes = 0; \
        cub::function(nullptr, bytes, __VA_ARGS__); \
        printf("\n%s %d:", #function, bytes > 0 && bytes < 1 << 20 ? (int)cub::function(storage, bytes, __VA_ARGS__) : -1); \
    } while (0)

int main() {
    cudaMalloc(&storage, 1 << 20);
    const int n = 8;
    const std::vector<int> numbers = {5, 9, 9, 2, 2, 2, 7, 4}, zeros(n);
    Array<int> in(numbers), keys({1, 1, 2, 2, 2, 3, 1, 1}), offsets({0, 3, 3, 8}), out(zeros), more(zeros), rest(zeros), count({-1, -1});
    Array<unsigned char> small({200, 100, 0, 250, 3, 0, 1, 90});
    Array<float> reals({0.5f, 1.5f, 2.75f, -1, 3, 0.25f, 2, 9}), result{std::vector<float>(n)};
    Array<long> place({-1});
    const thrust::counting_iterator<int> counting(10);

    CALL(DeviceReduce::Sum, +small, +out, n); out.show(1);
    CALL(DeviceReduce::Min, +small, +out, 0); out.show(1);
    CALL(DeviceReduce::Max, counting, +out, n); out.show(1);
    CALL(DeviceReduce::Reduce, +reals, +result, n, Add(), 1); result.show(1);
    CALL(DeviceReduce::TransformReduce, +in, +result, n - 1, Add(), Half(), 0); result.show(1);
    CALL(DeviceReduce::ArgMin, +in, +out, +place, n); out.show(1), place.show(1);
    CALL(DeviceReduce::ArgMax, +in, (cub::KeyValuePair<int, int> *)+out, n); out.show(2);
    CALL(DeviceReduce::ArgMin, +in, (cub::KeyValuePair<int, int> *)+out, 0); out.show(2);
    CALL(DeviceReduce::ReduceByKey, +keys, +out, +small, +more, +count, Add(), n); count.show(1), out.show(4), more.show(4);
    CALL(DeviceSegmentedReduce::Min, +in, +out, 3, +offsets, +offsets + 1); out.show(3);
    CALL(DeviceSegmentedReduce::ArgMin, +in, (cub::KeyValuePair<int, int> *)+out, 3, +offsets, +offsets + 1); out.show(6);

    CALL(DeviceScan::InclusiveSum, +small, +out, n); out.show(n);
    CALL(DeviceScan::ExclusiveSum, +small, +out, n); out.show(n);
    CALL(DeviceScan::ExclusiveScan, +reals, +result, Add(), 1, n); result.show(n);
    CALL(DeviceScan::InclusiveScanInit, +in, +out, Add(), 100, n); out.show(n);
    CALL(DeviceScan::InclusiveScan, +out, Add(), n); out.show(n);
    CALL(DeviceScan::ExclusiveSum, +out, n); out.show(n);
    CALL(DeviceScan::InclusiveSumByKey, +keys, +small, +out, n); out.show(n);
    CALL(DeviceScan::ExclusiveScanByKey, +keys, +in, +out, Add(), 10, n); out.show(n);

    CALL(DeviceSelect::Flagged, +in, +small, +out, +count, n); count.show(1), out.show(6);
    CALL(DeviceSelect::If, +out, +count, 6, Above{4}); count.show(1), out.show(3);
    CALL(DeviceSelect::If, +in, +out, +count, 0, Above{4}); count.show(1);
    CALL(DeviceSelect::FlaggedIf, +in, +keys, +out, +count, n, Above{1}); count.show(1), out.show(4);
    CALL(DeviceSelect::Unique, +in, +out, +count, n); count.show(1), out.show(5);
    CALL(DeviceSelect::UniqueByKey, +keys, +in, +out, +more, +count, n); count.show(1), out.show(4), more.show(4);
    CALL(DevicePartition::Flagged, counting, +small, +out, +count, n); count.show(1), out.show(n);
    CALL(DevicePartition::If, +in, +out, +more, +rest, +count, n, Above{7}, Above{3}); count.show(2), out.show(2), more.show(3), rest.show(3);

    Array<float> levels({0, 0.5f, 2, 9});
    CALL(DeviceHistogram::HistogramEven, +reals, +out, 4, 0.0f, 3.0f, n); out.show(3);
    CALL(DeviceHistogram::HistogramRange, +reals, +out, 4, +levels, n); out.show(3);
    CALL(DeviceAdjacentDifference::SubtractLeftCopy, +in, +out, n, Add()); out.show(n);
    CALL(DeviceAdjacentDifference::SubtractRight, +out, n); out.show(n);
    CALL(DeviceMergeSort::StableSortKeysCopy, +in, +out, n, ByParity()); out.show(n);
    CALL(DeviceMergeSort::StableSortPairs, in.begin(), keys.begin(), n, ByParity()); in.show(n), keys.show(n);

    size_t bytes = 1;
    printf("\ntoo little storage %d\n", cub::DeviceMergeSort::SortKeys(storage, bytes, +out, n, ByParity()));
}
