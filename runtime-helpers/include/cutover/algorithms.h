/* Reductions, scans and sorts of a whole array in device memory.
 *
 * C has ctoFold, ctoSort and ctoSortSegments. C++ also has them under CUB's names, with CUB's
 * functors, which kernels use too. A fold's elements are integers of 32 or 64 bits, floats or
 * doubles.
 */
#ifndef CUTOVER_ALGORITHMS_H
#define CUTOVER_ALGORITHMS_H

#include <cutover/library_types.h>
#include <cutover/runtime_api.h>

#define CTO_CUB_VERSION 300001
#define CTO_CUB_MAJOR_VERSION 3
#define CTO_CUB_MINOR_VERSION 0
#define CTO_CUB_SUBMINOR_VERSION 1

typedef enum { ctoFoldTotal, ctoFoldInclusiveScan, ctoFoldExclusiveScan } ctoFoldResult;
typedef enum { ctoFoldSum, ctoFoldMin, ctoFoldMax } ctoFoldOperator;

typedef enum { ctoSortKeyUnsigned, ctoSortKeySigned, ctoSortKeyReal } ctoSortKeyKind;

struct ctoSortParams {
    const void *keysIn, *valuesIn;
    void *keysOut, *valuesOut;
    size_t count;     /* Less than 2^32. */
    size_t keySize;   /* 1, 2, 4 or 8 bytes. */
    size_t valueSize; /* 0 for keys alone. */
    ctoSortKeyKind keyKind;
    int beginBit, endBit; /* Only these bits of a key's place in the order count. */
    int isDescending;
};

/* Segment i has the elements from begins[i] to before ends[i], or none. Segments do not overlap. */
struct ctoSortSegmentsParams {
    const void *begins, *ends; /* In device memory. */
    size_t count;              /* Less than 2^31. */
    size_t offsetSize;         /* 4 or 8 bytes. */
};

#ifdef __cplusplus
extern "C" {
#endif

/* With a null `storage`, only sets `storageSize` to the bytes of device memory that a call needs.
 * A scan may write over its input. An empty total, and an exclusive scan's first element, is the
 * operator's identity: 0, or the type's greatest or lowest finite value. */
ctoError_t ctoFold(void *storage, size_t *storageSize, const void *input, void *output,
                   size_t count, ctoDataType type, ctoFoldOperator combine, ctoFoldResult result,
                   ctoStream_t stream);

/* A stable radix sort, with storage as for ctoFold. An output may be its input. The two zeros of a
 * real count as equal, and a NaN goes to the end that its sign says. */
ctoError_t ctoSort(void *storage, size_t *storageSize, const struct ctoSortParams *sort,
                   ctoStream_t stream);

/* Sorts each segment by itself. Elements outside them are neither read nor written. */
ctoError_t ctoSortSegments(void *storage, size_t *storageSize, const struct ctoSortParams *sort,
                           const struct ctoSortSegmentsParams *segments, ctoStream_t stream);

#ifdef __cplusplus
}

#include <cutover/std.h>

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

struct Sum {
    template <class A, class B>
    CTO_HOST_DEVICE auto operator()(const A &a, const B &b) const -> decltype(a + b) {
        return a + b;
    }
};

struct Min {
    template <class T> CTO_HOST_DEVICE T operator()(const T &a, const T &b) const {
        return b < a ? b : a;
    }
};

struct Max {
    template <class T> CTO_HOST_DEVICE T operator()(const T &a, const T &b) const {
        return a < b ? b : a;
    }
};

template <class KeyType, class ValueType> struct KeyValuePair {
    typedef KeyType Key;
    typedef ValueType Value;

    Key key;
    Value value;

    KeyValuePair() = default;
    CTO_HOST_DEVICE KeyValuePair(const Key &first, const Value &second)
        : key(first), value(second) {}
};

/* Among equal values, the lesser key wins. */
struct ArgMin {
    template <class Pair> CTO_HOST_DEVICE Pair operator()(const Pair &a, const Pair &b) const {
        return b.value < a.value || (b.value == a.value && b.key < a.key) ? b : a;
    }
};

struct ArgMax {
    template <class Pair> CTO_HOST_DEVICE Pair operator()(const Pair &a, const Pair &b) const {
        return a.value < b.value || (b.value == a.value && b.key < a.key) ? b : a;
    }
};

namespace detail {

template <class T> constexpr ctoDataType data_type() {
    static_assert(std::is_arithmetic<T>::value && (sizeof(T) == 4 || sizeof(T) == 8),
                  "whole arrays are reduced and scanned only as 32-bit or 64-bit numbers");
    return std::is_floating_point<T>::value ? (sizeof(T) == 4 ? CTO_R_32F : CTO_R_64F)
           : std::is_signed<T>::value       ? (sizeof(T) == 4 ? CTO_R_32I : CTO_R_64I)
                                            : (sizeof(T) == 4 ? CTO_R_32U : CTO_R_64U);
}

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

template <class Offset>
ctoError_t sort_segments(void *storage, size_t &storage_size, const ctoSortParams &sort,
                         size_t count, const Offset *begins, const Offset *ends,
                         ctoStream_t stream) {
    static_assert(std::is_integral<Offset>::value && (sizeof(Offset) == 4 || sizeof(Offset) == 8),
                  "the offsets of segments must be 32-bit or 64-bit integers");
    const ctoSortSegmentsParams segments = {begins, ends, count, sizeof(Offset)};
    return ctoSortSegments(storage, &storage_size, &sort, &segments, stream);
}

} // namespace detail

#define CTO_FOLD_METHOD(name, combine, result)                                               \
    template <class T>                                                                       \
    static ctoError_t name(void *storage, size_t &storage_size, const T *input, T *output,   \
                           size_t count, ctoStream_t stream = 0) {                           \
        return ctoFold(storage, &storage_size, input, output, count, detail::data_type<T>(), \
                       combine, result, stream);                                             \
    }

struct DeviceReduce {
    CTO_FOLD_METHOD(Sum, ctoFoldSum, ctoFoldTotal)
    CTO_FOLD_METHOD(Min, ctoFoldMin, ctoFoldTotal)
    CTO_FOLD_METHOD(Max, ctoFoldMax, ctoFoldTotal)
};

struct DeviceScan {
    CTO_FOLD_METHOD(InclusiveSum, ctoFoldSum, ctoFoldInclusiveScan)
    CTO_FOLD_METHOD(ExclusiveSum, ctoFoldSum, ctoFoldExclusiveScan)
};

#undef CTO_FOLD_METHOD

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
    template <class Key, class Value, class Offset>                                             \
    static ctoError_t pairs_name(void *storage, size_t &storage_size, const Key *keys_in,       \
                                 Key *keys_out, const Value *values_in, Value *values_out,      \
                                 size_t count, size_t segments, const Offset *begins,           \
                                 const Offset *ends, __VA_ARGS__) {                             \
        return detail::sort_segments(storage, storage_size,                                     \
                                     detail::sort_of(keys_in, keys_out, values_in, values_out,  \
                                                     count, begin_bit, end_bit, is_descending), \
                                     segments, begins, ends, stream);                           \
    }                                                                                           \
    template <class Key, class Value, class Offset>                                             \
    static ctoError_t pairs_name(void *storage, size_t &storage_size, DoubleBuffer<Key> &keys,  \
                                 DoubleBuffer<Value> &values, size_t count, size_t segments,    \
                                 const Offset *begins, const Offset *ends, __VA_ARGS__) {       \
        return detail::sort_segments(storage, storage_size,                                     \
                                     detail::sort_of(keys.Current(), keys.Current(),            \
                                                     values.Current(), values.Current(), count, \
                                                     begin_bit, end_bit, is_descending),        \
                                     segments, begins, ends, stream);                           \
    }                                                                                           \
    template <class Key, class Offset>                                                          \
    static ctoError_t keys_name(void *storage, size_t &storage_size, const Key *keys_in,        \
                                Key *keys_out, size_t count, size_t segments,                   \
                                const Offset *begins, const Offset *ends, __VA_ARGS__) {        \
        return detail::sort_segments(storage, storage_size,                                     \
                                     detail::sort_of<Key, NullType>(keys_in, keys_out, nullptr, \
                                                                    nullptr, count, begin_bit,  \
                                                                    end_bit, is_descending),    \
                                     segments, begins, ends, stream);                           \
    }                                                                                           \
    template <class Key, class Offset>                                                          \
    static ctoError_t keys_name(void *storage, size_t &storage_size, DoubleBuffer<Key> &keys,   \
                                size_t count, size_t segments, const Offset *begins,            \
                                const Offset *ends, __VA_ARGS__) {                              \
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
