// CUB's radix sorts, of whole arrays and within a block. The program checks itself against
// std::stable_sort, and prints how many elements are out of place.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <cub/cub.cuh>
#include <numeric>
#include <vector>

struct Triple { short a, b, c; };

template <class T> T *upload(const std::vector<T> &values)
{
    T *device;
    cudaMalloc(&device, values.size() * sizeof(T));
    cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

template <class T> int misplaced(const T *device, const std::vector<T> &original, const std::vector<int> &order)
{
    std::vector<T> result(order.size());
    cudaMemcpy(result.data(), device, result.size() * sizeof(T), cudaMemcpyDeviceToHost);
    int count = 0;
    for (size_t i = 0; i < order.size(); i++) count += memcmp(&result[i], &original[order[i]], sizeof(T)) != 0;
    return count;
}

template <class Before> std::vector<int> stable_order(int count, Before before)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), before);
    return order;
}

template <class Call> void with_storage(Call call)
{
    void *storage = nullptr;
    size_t size = 0;
    call(storage, size);
    cudaMalloc(&storage, size);
    if (call(storage, size) != cudaSuccess) puts("the call failed");
    cudaFree(storage);
}

constexpr int kThreads = 72, kItems = 3, kTile = kThreads * kItems;

__global__ void sort_tile(const float *in, float *falling, int *origins, int *by_low_bits)
{
    typedef cub::BlockRadixSort<float, kThreads, kItems, int> Pairs;
    typedef cub::BlockRadixSort<int, kThreads, kItems> Keys;
    typedef cub::BlockExchange<int, kThreads, kItems> Exchange;
    __shared__ union {
        Pairs::TempStorage pairs;
        Keys::TempStorage keys;
        Exchange::TempStorage exchange;
    } storage;
    const int t = threadIdx.x;
    float keys[kItems];
    int values[kItems], numbers[kItems];
    for (int i = 0; i < kItems; i++) {
        values[i] = t * kItems + i;
        keys[i] = in[values[i]];
        numbers[i] = i * kThreads + t;
    }
    Pairs(storage.pairs).SortDescendingBlockedToStriped(keys, values);
    __syncthreads();
    Exchange(storage.exchange).StripedToBlocked(numbers);
    __syncthreads();
    Keys(storage.keys).Sort(numbers, 1, 6);
    for (int i = 0; i < kItems; i++) {
        falling[i * kThreads + t] = keys[i];
        origins[i * kThreads + t] = values[i];
        by_low_bits[t * kItems + i] = numbers[i];
    }
}

int main()
{
    constexpr int kCount = 5003;
    std::vector<float> reals(kCount);
    std::vector<long long> wide(kCount);
    std::vector<Triple> triples(kCount);
    std::vector<int> indices(kCount);
    for (int i = 0; i < kCount; i++) {
        reals[i] = i % 50 == 1 ? -0.0f : (i * 7919 % 401 - 200) / 8.0f;
        wide[i] = (long long)(i * 0x9e3779b97f4a7c15ull);
        triples[i] = {short(i), short(-i), short(3 * i)};
        indices[i] = i;
    }

    float *real_in = upload(reals), *real_out = upload(reals);
    Triple *triple_in = upload(triples), *triple_out = upload(triples);
    with_storage([&](void *storage, size_t &size) {
        return cub::DeviceRadixSort::SortPairsDescending(storage, size, real_in, real_out, triple_in, triple_out, kCount);
    });
    std::vector<int> order = stable_order(kCount, [&](int a, int b) { return reals[a] > reals[b]; });
    printf("pairs %d %d input %d\n", misplaced(real_out, reals, order), misplaced(triple_out, triples, order),
           misplaced(real_in, reals, indices));

    cub::DoubleBuffer<long long> buffer(upload(wide), upload(wide));
    with_storage([&](void *storage, size_t &size) { return cub::DeviceRadixSort::SortKeys(storage, size, buffer, kCount, 45, 64); });
    order = stable_order(kCount, [&](int a, int b) { return wide[a] >> 45 < wide[b] >> 45; });
    printf("high_bits %d\n", misplaced(buffer.Current(), wide, order));

    int *origins = upload(indices), *by_low_bits = upload(indices);
    sort_tile<<<1, kThreads>>>(real_in, real_out, origins, by_low_bits);
    order = stable_order(kTile, [&](int a, int b) { return reals[a] > reals[b]; });
    printf("block %d %d ", misplaced(real_out, reals, order), misplaced(origins, indices, order));
    printf("%d\n", misplaced(by_low_bits, indices, stable_order(kTile, [](int a, int b) { return (a & 62) < (b & 62); })));
    return cudaGetLastError();
}
