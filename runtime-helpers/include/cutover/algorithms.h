/* Reductions and scans of a whole array in device memory.
 *
 * C has one function for them all. C++ also has them under CUB's names, with CUB's functors, which
 * kernels use too. The elements are integers of 32 or 64 bits, floats or doubles.
 */
#ifndef CUTOVER_ALGORITHMS_H
#define CUTOVER_ALGORITHMS_H

#include <cutover/library_types.h>
#include <cutover/runtime_api.h>

typedef enum { ctoFoldTotal, ctoFoldInclusiveScan, ctoFoldExclusiveScan } ctoFoldResult;
typedef enum { ctoFoldSum, ctoFoldMin, ctoFoldMax } ctoFoldOperator;

#ifdef __cplusplus
extern "C" {
#endif

/* With a null `storage`, only sets `storageSize` to the bytes of device memory that a call needs.
 * A scan may write over its input. An empty total, and an exclusive scan's first element, is the
 * operator's identity: 0, or the type's greatest or lowest finite value. */
ctoError_t ctoFold(void *storage, size_t *storageSize, const void *input, void *output,
                   size_t count, ctoDataType type, ctoFoldOperator combine, ctoFoldResult result,
                   ctoStream_t stream);

#ifdef __cplusplus
}

#include <cutover/std.h>

namespace cub {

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

} // namespace cub
#endif

#endif
