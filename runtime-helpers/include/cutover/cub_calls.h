/* What CUB's device-wide calls share: its functors, its way of asking for storage, and what fits
 * its arguments to the primitives. */
#ifndef CUTOVER_CUB_CALLS_H
#define CUTOVER_CUB_CALLS_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/primitives_histogram.h>
#include <cutover/primitives_sorts.h>
#include <cutover/std.h>

namespace cub {

struct Sum {
    template <class A, class B>
    CTO_HOST_DEVICE auto operator()(const A &a, const B &b) const -> decltype(a + b) {
        return a + b;
    }
};

struct Difference {
    template <class A, class B>
    CTO_HOST_DEVICE auto operator()(const A &a, const B &b) const -> decltype(a - b) {
        return a - b;
    }
};

struct Equality {
    template <class A, class B> CTO_HOST_DEVICE bool operator()(const A &a, const B &b) const {
        return a == b;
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

using namespace ::cto::primitives;

/* With a null `storage`, only sets `bytes` to what `work` takes. */
template <class Work> ctoError_t run(void *storage, size_t &bytes, ctoStream_t stream, Work work) {
    Queue sizing(nullptr, stream);
    work(sizing);
    const size_t needed = sizing.bytes_needed() ? sizing.bytes_needed() : 1;
    if (!storage)
        bytes = needed;
    if (!storage || sizing.status != ctoSuccess)
        return sizing.status;
    if (bytes < needed)
        return ctoErrorInvalidValue;
    Queue queue(storage, stream);
    work(queue);
    return queue.status;
}

template <class Operator, class First, class Input>
using Total = typename Accumulator<Operator, First, ValueOf<Input>>::type;

/* What a function makes of an item. Where host code cannot ask it, `Otherwise`. */
template <class Function, class Item, class Otherwise, bool = IsHidden<Function>::value>
struct Image {
    typedef typename std::decay<decltype(std::declval<Function &>()(std::declval<Item &>()))>::type
        type;
};
template <class Function, class Item, class Otherwise>
struct Image<Function, Item, Otherwise, true> {
    typedef Otherwise type;
};

template <class T>
using IfNoStream = typename std::enable_if<!std::is_convertible<T, ctoStream_t>::value &&
                                           !std::is_integral<T>::value>::type;

/* The type of an output's items, or the input's if it has none. */
template <class Input, class Output>
using Result = typename std::conditional<std::is_void<ValueOf<Output>>::value, ValueOf<Input>,
                                         ValueOf<Output>>::type;

template <class T> T bound(bool is_upper) {
    static_assert(std::numeric_limits<T>::is_specialized,
                  "this type has no std::numeric_limits; call Reduce with a first value");
    return is_upper ? std::numeric_limits<T>::max() : std::numeric_limits<T>::lowest();
}

/* The runtime has folds ready for arrays of one type of 32 or 64 bits, so those need no step. */
template <class Input, class Output, class T = ValueOf<Input>>
using IsPlain =
    std::integral_constant<bool,
                           std::is_pointer<Input>::value && std::is_same<Output, T *>::value &&
                               std::is_arithmetic<T>::value && (sizeof(T) == 4 || sizeof(T) == 8)>;

template <class T>
ctoError_t fold(void *storage, size_t &bytes, const T *input, T *output, size_t count,
                ctoFoldOperator combine, ctoFoldResult result, ctoStream_t stream) {
    const ctoDataType type = std::is_floating_point<T>::value
                                 ? (sizeof(T) == 4 ? CTO_R_32F : CTO_R_64F)
                             : std::is_signed<T>::value ? (sizeof(T) == 4 ? CTO_R_32I : CTO_R_64I)
                                                        : (sizeof(T) == 4 ? CTO_R_32U : CTO_R_64U);
    return ctoFold(storage, &bytes, input, output, count, type, combine, result, stream);
}

template <class Input> ValueOf<Input> *copy_of(Queue &queue, Input input, Index count) {
    ValueOf<Input> *const copy = queue.take<ValueOf<Input>>(count);
    detail::copy(queue, input, count, copy);
    return copy;
}

/* Reads as one number everywhere. */
struct Constant {
    Index value;

    __device__ Index operator[](Index) const { return value; }
};

/* Is written with the best Candidate of each segment, and gives it to `put` with its place there.
 * An empty segment has `none` at place 1. */
template <class T, class Begins, class Put> struct Extremes {
    Begins begins;
    Put put;
    T none;
    Index segment;

    __device__ Extremes &operator[](Index index) { return segment = index, *this; }
    __device__ void operator=(const Candidate<T> &best) {
        if (best.index < 0)
            put(segment, 1, none);
        else
            put(segment, best.index - begins[segment], best.value);
    }
};

template <class Output> struct PutPair {
    Output output;

    template <class T> __device__ void operator()(Index segment, Index place, const T &value) {
        typedef typename std::conditional<std::is_void<ValueOf<Output>>::value,
                                          KeyValuePair<int, T>, ValueOf<Output>>::type Pair;
        output[segment] = Pair(place, value);
    }
};

template <class Values, class Places> struct PutApart {
    Values values;
    Places places;

    template <class T> __device__ void operator()(Index segment, Index place, const T &value) {
        values[segment] = value;
        places[segment] = place;
    }
};

struct Less {
    template <class T> __device__ bool operator()(const T &a, const T &b) const { return a < b; }
};

template <class Input, class Put>
void find_extreme(Queue &queue, Input input, Index count, Put put, bool is_greatest) {
    typedef ValueOf<Input> T;
    const Extremes<T, Constant, Put> output = {{0}, put, bound<T>(!is_greatest), 0};
    detail::reduce<Candidate<T>>(queue, Candidates<Input>{input}, count, output,
                                 Better<Less>{Less(), is_greatest}, Candidate<T>{T(), -1});
}

template <class Input, class Output, class Begins, class Ends>
void find_extremes(Queue &queue, Input input, Output pairs, Index segments, Begins begins,
                   Ends ends, bool is_greatest) {
    typedef ValueOf<Input> T;
    const Extremes<T, Begins, PutPair<Output>> output = {
        begins, {pairs}, bound<T>(!is_greatest), 0};
    detail::reduce_segments<Candidate<T>>(queue, Candidates<Input>{input}, output, segments, begins,
                                          ends, Better<Less>{Less(), is_greatest},
                                          Candidate<T>{T(), -1});
}

/* The others fill the output from its end. */
template <class Input, class Output> struct KeepAll {
    Input input;
    Output output;
    Index count;

    __device__ void operator()(Index index, bool is_chosen, Index rank) {
        output[is_chosen ? rank : count - 1 - rank] = input[index];
    }
};

template <class First, class Second> struct Both {
    First first;
    Second second;

    __device__ void operator()(Index index, bool is_chosen, Index rank) {
        first(index, is_chosen, rank);
        second(index, is_chosen, rank);
    }
};

/* Whether each item is in that part of three. An item that the first test takes is in part 0. */
template <class Input, class First, class Second> struct InPart {
    Input input;
    First is_first;
    Second is_second;
    int part;

    __device__ bool operator[](Index index) {
        ValueOf<Input> item = input[index];
        return part == (is_first(item) ? 0 : is_second(item) ? 1 : 2);
    }
};

/* Serves `select` as both flags and mover, over all the runs, of which `runs` says how many. */
template <class Offsets, class Lengths> struct LongRuns {
    const Index *begins, *runs;
    Offsets offsets;
    Lengths lengths;
    Index count;

    __device__ Index length(Index run) {
        return (run + 1 < *runs ? begins[run + 1] : count) - begins[run];
    }
    __device__ bool operator[](Index run) { return run < *runs && length(run) > 1; }
    __device__ void operator()(Index run, bool is_chosen, Index rank) {
        if (is_chosen) {
            offsets[rank] = begins[run];
            lengths[rank] = length(run);
        }
    }
};

struct Indices {
    __device__ Index operator[](Index index) const { return index; }
};

template <class Keys, class Values, class Order>
void sort_in_place(Queue &queue, Keys keys, Values values, Index count, Order less) {
    const Staged<Keys> staged(queue, keys, count);
    const Staged<Values> beside(queue, values, count);
    detail::merge_sort(queue, staged.array, beside.array, count, less);
    staged.finish(queue, keys, count);
    beside.finish(queue, values, count);
}

} // namespace detail
} // namespace cub
#endif

#endif
