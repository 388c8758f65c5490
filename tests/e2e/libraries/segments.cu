// CUB's segmented sorts against std::stable_sort: empty, short and long segments, with gaps that
// stay as they were, and once from a captured graph.
#include <algorithm>
#include <cstdio>
#include <cub/cub.cuh>
#include <numeric>
#include <vector>

#if CCCL_MAJOR_VERSION < 2
#error CUB is too old
#endif

template <class T> struct Array {
    T *data;
    size_t size;
    Array(const std::vector<T> &host) : size(host.size()) {
        cudaMalloc(&data, size * sizeof(T));
        cudaMemcpy(data, host.data(), size * sizeof(T), cudaMemcpyHostToDevice);
    }
    ~Array() { cudaFree(data); }
    std::vector<T> read(const T *from = nullptr) const {
        std::vector<T> host(size);
        cudaMemcpy(host.data(), from ? from : data, size * sizeof(T), cudaMemcpyDeviceToHost);
        return host;
    }
};

const int COUNT = 12000, SEGMENTS = 8;
const std::vector<int> begins = {0, 0, 1, 40, 300, 2000, 11999, 700}, ends = {0, 1, 37, 296, 557, 11500, 11990, 1999};

// The indices in their sorted order, and -1 outside the segments.
template <class Key, class Less> std::vector<int> order_of(const std::vector<Key> &keys, Less less) {
    std::vector<int> order(COUNT, -1);
    for (int s = 0; s < SEGMENTS; s++)
        if (begins[s] < ends[s]) {
            std::iota(&order[begins[s]], &order[ends[s]], begins[s]);
            std::stable_sort(&order[begins[s]], &order[ends[s]], [&](int a, int b) { return less(keys[a], keys[b]); });
        }
    return order;
}

template <class Sort> void with_storage(const char *label, Sort sort) {
    size_t bytes = 0;
    cudaError_t asked = sort(nullptr, bytes);
    Array<char> storage{std::vector<char>(bytes)};
    printf("%s: %d %d", label, asked, sort(storage.data, bytes));
    cudaDeviceSynchronize();
}

template <class Key> bool holds(const std::vector<Key> &sorted, const std::vector<Key> &keys, const std::vector<int> &order) {
    for (int i = 0; i < COUNT; i++)
        if (order[i] >= 0 && sorted[i] != keys[order[i]]) return false;
    return true;
}

int main() {
    std::vector<float> reals(COUNT);
    std::vector<int> indices(COUNT);
    for (unsigned i = 0, x = 1; i < COUNT; i++) x = x * 1664525 + 1013904223, reals[i] = ((int)(x >> 20) - 2048) / 7.f, indices[i] = i;
    Array<int> begin(begins), end(ends), values(indices), sorted_values(std::vector<int>(COUNT, -1));
    Array<long long> wide_begin({begins.begin(), begins.end()}), wide_end({ends.begin(), ends.end()});
    Array<float> keys(reals), sorted(reals);
    const std::vector<int> up = order_of(reals, std::less<float>()), down = order_of(reals, std::greater<float>());

    with_storage("stable pairs", [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedSort::StableSortPairs(storage, bytes, keys.data, sorted.data, values.data, sorted_values.data, COUNT, SEGMENTS, begin.data, end.data);
    });
    printf(" %d %d\n", sorted_values.read() == up, holds(sorted.read(), reals, up));

    cudaStream_t stream;
    cudaStreamCreate(&stream);
    with_storage("captured, descending", [&](void *storage, size_t &bytes) {
        cudaGraph_t graph;
        cudaGraphExec_t exec;
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
        cudaError_t status = cub::DeviceSegmentedRadixSort::SortPairsDescending(storage, bytes, keys.data, sorted.data, values.data, sorted_values.data, COUNT, SEGMENTS, wide_begin.data, wide_end.data, 0, 32, stream);
        cudaStreamEndCapture(stream, &graph);
        cudaGraphInstantiate(&exec, graph, 0);
        cudaGraphLaunch(exec, stream);
        cudaStreamSynchronize(stream);
        cudaGraphExecDestroy(exec), cudaGraphDestroy(graph);
        return status;
    });
    printf(" %d %d\n", sorted_values.read() == down, holds(sorted.read(), reals, down));

    cub::DoubleBuffer<float> both_keys(keys.data, sorted.data);
    cub::DoubleBuffer<int> both_values(values.data, sorted_values.data);
    with_storage("double buffers", [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedSort::StableSortPairsDescending(storage, bytes, both_keys, both_values, COUNT, SEGMENTS, begin.data, end.data, stream);
    });
    printf(" %d %d\n", holds(values.read(both_values.Current()), indices, down), holds(keys.read(both_keys.Current()), reals, down));

    Array<int> numbers(indices), spare(indices);
    cub::DoubleBuffer<int> both(numbers.data, spare.data);
    with_storage("five bits", [&](void *storage, size_t &bytes) {
        return cub::DeviceSegmentedRadixSort::SortKeys(storage, bytes, both, COUNT, SEGMENTS, begin.data, end.data, 2, 7);
    });
    printf(" %d\n", holds(numbers.read(both.Current()), indices, order_of(indices, [](int a, int b) { return (a & 124) < (b & 124); })));
}
