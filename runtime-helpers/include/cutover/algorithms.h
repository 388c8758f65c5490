/* CUB as host code sees it: its device-wide calls, and the names that it shares with kernels. The
 * radix sorts here call cutover/arrays.h, which C can use too. */
#ifndef CUTOVER_ALGORITHMS_H
#define CUTOVER_ALGORITHMS_H

#include <cutover/arrays.h>

#define CTO_CUB_VERSION 300001
#define CTO_CUB_MAJOR_VERSION 3
#define CTO_CUB_MINOR_VERSION 0
#define CTO_CUB_SUBMINOR_VERSION 1

#ifdef __cplusplus
#include <cutover/cub_folds.h>
#include <cutover/cub_iterators.h>
#include <cutover/cub_rearrangements.h>

struct __half;
struct __cto_bfloat16;

namespace cub {

struct NullType {};

/* Host code names these as the template arguments of kernels. */
enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
    BLOCK_LOAD_DIRECT,
    BLOCK_LOAD_STRIPED,
    BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE,
    BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
    BLOCK_STORE_DIRECT,
    BLOCK_STORE_STRIPED,
    BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE,
    BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};
enum CacheLoadModifier {
    LOAD_DEFAULT,
    LOAD_CA,
    LOAD_CG,
    LOAD_CS,
    LOAD_CV,
    LOAD_LDG,
    LOAD_VOLATILE
};
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };

namespace detail {

template <class Key> constexpr ctoSortKeyKind key_kind() {
    static_assert(std::is_arithmetic<Key>::value || std::is_same<Key, __half>::value ||
                      std::is_same<Key, __cto_bfloat16>::value,
                  "only numbers can be the keys of a radix sort");
    return !std::is_integral<Key>::value ? ctoSortKeyReal
           : std::is_signed<Key>::value  ? ctoSortKeySigned
                                         : ctoSortKeyUnsigned;
}

template <class Key, class Value>
ctoSortParams sort_of(const Key *keys_in, Key *keys_out, const Value *values_in, Value *values_out,
                      size_t count, int begin_bit, int end_bit, bool is_descending) {
    const size_t value_size = std::is_same<Value, NullType>::value ? 0 : sizeof(Value);
    return {keys_in,    values_in,       keys_out,  values_out, count,        sizeof(Key),
            value_size, key_kind<Key>(), begin_bit, end_bit,    is_descending};
}

/* The offsets of segments as an array of T. Any other iterator is copied to one. */
template <class T, class Offsets> const T *offsets_of(Queue &queue, Offsets offsets, Index count) {
    if constexpr (std::is_convertible<Offsets, const T *>::value) {
        return offsets;
    } else {
        T *const array = queue.take<T>(count);
        detail::copy(queue, offsets, count, array);
        return array;
    }
}

template <class Begins, class Ends>
ctoError_t sort_segments(void *storage, size_t &storage_size, const ctoSortParams &sort,
                         size_t count, Begins begins, Ends ends, ctoStream_t stream) {
    typedef typename std::common_type<int, ValueOf<Begins>, ValueOf<Ends>>::type Offset;
    static_assert(std::is_integral<Offset>::value && sizeof(Offset) <= 8,
                  "the offsets of segments must be integers");
    return run(storage, storage_size, stream, [&](Queue &queue) {
        const ctoSortSegmentsParams segments = {offsets_of<Offset>(queue, begins, count),
                                                offsets_of<Offset>(queue, ends, count), count,
                                                sizeof(Offset)};
        queue.call([&](void *own, size_t *bytes) {
            return ctoSortSegments(own, bytes, &sort, &segments, stream);
        });
    });
}

} // namespace detail

/* Two arrays, of which `selector` names the one that holds the data. */
template <class T> struct DoubleBuffer {
    T *d_buffers[2];
    int selector;

    CTO_HOST_DEVICE DoubleBuffer(T *current = nullptr, T *alternate = nullptr)
        : d_buffers{current, alternate}, selector(0) {}
    CTO_HOST_DEVICE T *Current() const { return d_buffers[selector]; }
    CTO_HOST_DEVICE T *Alternate() const { return d_buffers[selector ^ 1]; }
};

#define CTO_SORT_METHODS(keys_name, pairs_name, is_descending)                                     \
    template <class Key, class Value>                                                              \
    static ctoError_t pairs_name(void *storage, size_t &storage_size, const Key *keys_in,          \
                                 Key *keys_out, const Value *values_in, Value *values_out,         \
                                 size_t count, int begin_bit = 0, int end_bit = 8 * sizeof(Key),   \
                                 ctoStream_t stream = 0) {                                         \
        const ctoSortParams sort = detail::sort_of(keys_in, keys_out, values_in, values_out,       \
                                                   count, begin_bit, end_bit, is_descending);      \
        return ctoSort(storage, &storage_size, &sort, stream);                                     \
    }                                                                                              \
    template <class Key, class Value>                                                              \
    static ctoError_t pairs_name(void *storage, size_t &storage_size, DoubleBuffer<Key> &keys,     \
                                 DoubleBuffer<Value> &values, size_t count, int begin_bit = 0,     \
                                 int end_bit = 8 * sizeof(Key), ctoStream_t stream = 0) {          \
        return pairs_name(storage, storage_size, keys.Current(), keys.Current(), values.Current(), \
                          values.Current(), count, begin_bit, end_bit, stream);                    \
    }                                                                                              \
    template <class Key>                                                                           \
    static ctoError_t keys_name(void *storage, size_t &storage_size, const Key *keys_in,           \
                                Key *keys_out, size_t count, int begin_bit = 0,                    \
                                int end_bit = 8 * sizeof(Key), ctoStream_t stream = 0) {           \
        return pairs_name<Key, NullType>(storage, storage_size, keys_in, keys_out, nullptr,        \
                                         nullptr, count, begin_bit, end_bit, stream);              \
    }                                                                                              \
    template <class Key>                                                                           \
    static ctoError_t keys_name(void *storage, size_t &storage_size, DoubleBuffer<Key> &keys,      \
                                size_t count, int begin_bit = 0, int end_bit = 8 * sizeof(Key),    \
                                ctoStream_t stream = 0) {                                          \
        return keys_name(storage, storage_size, keys.Current(), keys.Current(), count, begin_bit,  \
                         end_bit, stream);                                                         \
    }

/* CUB may leave the result in either half of a DoubleBuffer. Here it stays in the current one. */
struct DeviceRadixSort {
    CTO_SORT_METHODS(SortKeys, SortPairs, false)
    CTO_SORT_METHODS(SortKeysDescending, SortPairsDescending, true)
};

#undef CTO_SORT_METHODS

/* The last arguments are the parameters that follow the offsets. */
#define CTO_SEGMENTED_METHODS(keys_name, pairs_name, is_descending, begin_bit, end_bit, ...)    \
    template <class Key, class Value, class Begins, class Ends>                                 \
    static ctoError_t pairs_name(void *storage, size_t &storage_size, const Key *keys_in,       \
                                 Key *keys_out, const Value *values_in, Value *values_out,      \
                                 size_t count, size_t segments, Begins begins, Ends ends,       \
                                 __VA_ARGS__) {                                                 \
        return detail::sort_segments(storage, storage_size,                                     \
                                     detail::sort_of(keys_in, keys_out, values_in, values_out,  \
                                                     count, begin_bit, end_bit, is_descending), \
                                     segments, begins, ends, stream);                           \
    }                                                                                           \
    template <class Key, class Value, class Begins, class Ends>                                 \
    static ctoError_t pairs_name(void *storage, size_t &storage_size, DoubleBuffer<Key> &keys,  \
                                 DoubleBuffer<Value> &values, size_t count, size_t segments,    \
                                 Begins begins, Ends ends, __VA_ARGS__) {                       \
        return detail::sort_segments(storage, storage_size,                                     \
                                     detail::sort_of(keys.Current(), keys.Current(),            \
                                                     values.Current(), values.Current(), count, \
                                                     begin_bit, end_bit, is_descending),        \
                                     segments, begins, ends, stream);                           \
    }                                                                                           \
    template <class Key, class Begins, class Ends>                                              \
    static ctoError_t keys_name(void *storage, size_t &storage_size, const Key *keys_in,        \
                                Key *keys_out, size_t count, size_t segments, Begins begins,    \
                                Ends ends, __VA_ARGS__) {                                       \
        return detail::sort_segments(storage, storage_size,                                     \
                                     detail::sort_of<Key, NullType>(keys_in, keys_out, nullptr, \
                                                                    nullptr, count, begin_bit,  \
                                                                    end_bit, is_descending),    \
                                     segments, begins, ends, stream);                           \
    }                                                                                           \
    template <class Key, class Begins, class Ends>                                              \
    static ctoError_t keys_name(void *storage, size_t &storage_size, DoubleBuffer<Key> &keys,   \
                                size_t count, size_t segments, Begins begins, Ends ends,        \
                                __VA_ARGS__) {                                                  \
        return detail::sort_segments(                                                           \
            storage, storage_size,                                                              \
            detail::sort_of<Key, NullType>(keys.Current(), keys.Current(), nullptr, nullptr,    \
                                           count, begin_bit, end_bit, is_descending),           \
            segments, begins, ends, stream);                                                    \
    }
#define CTO_METHODS_ON_BITS(...)                                              \
    CTO_SEGMENTED_METHODS(__VA_ARGS__, begin_bit, end_bit, int begin_bit = 0, \
                          int end_bit = 8 * sizeof(Key), ctoStream_t stream = 0)
#define CTO_METHODS_ON_KEYS(...) \
    CTO_SEGMENTED_METHODS(__VA_ARGS__, 0, 8 * sizeof(Key), ctoStream_t stream = 0)

struct DeviceSegmentedRadixSort {
    CTO_METHODS_ON_BITS(SortKeys, SortPairs, false)
    CTO_METHODS_ON_BITS(SortKeysDescending, SortPairsDescending, true)
};

struct DeviceSegmentedSort {
    CTO_METHODS_ON_KEYS(SortKeys, SortPairs, false)
    CTO_METHODS_ON_KEYS(SortKeysDescending, SortPairsDescending, true)
    CTO_METHODS_ON_KEYS(StableSortKeys, StableSortPairs, false)
    CTO_METHODS_ON_KEYS(StableSortKeysDescending, StableSortPairsDescending, true)
};

#undef CTO_METHODS_ON_KEYS
#undef CTO_METHODS_ON_BITS
#undef CTO_SEGMENTED_METHODS

} // namespace cub
#endif

#endif
