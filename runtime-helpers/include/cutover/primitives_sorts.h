/* Merging, a stable merge sort, and the operations on sorted sets, for any order. All of them find
 * their place by bisecting the merge of two ranges, in which the first wins a tie. */
#ifndef CUTOVER_PRIMITIVES_SORTS_H
#define CUTOVER_PRIMITIVES_SORTS_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/arrays.h>
#include <cutover/primitives_scans.h>

namespace cto {
namespace primitives {

enum { MERGED_BY_THREAD = 8 };

/* Two sorted ranges. */
template <class Left, class Right, class Less> struct Sides {
    Left left;
    Right right;
    Index left_count, right_count;
    Less less;

    /* Whether the merge goes on with the left, after that many items of each. */
    __device__ bool takes_left(Index lefts, Index rights) {
        if (lefts == left_count || rights == right_count)
            return rights == right_count;
        ValueOf<Left> a = left[lefts];
        ValueOf<Right> b = right[rights];
        return !less(b, a);
    }

    /* How many of the merge's first items are from the left. */
    __device__ Index lefts_among(Index count) {
        Index low = count - least(count, right_count), high = least(count, left_count);
        while (low < high) {
            const Index middle = (low + high) / 2;
            if (takes_left(middle, count - 1 - middle))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }
};

template <class Ranges, class Output> struct MergeItems {
    Ranges sides;
    Output output;

    __device__ void operator()(Index thread) {
        const Index begin = thread * MERGED_BY_THREAD;
        const Index end = least(begin + MERGED_BY_THREAD, sides.left_count + sides.right_count);
        for (Index at = begin, lefts = sides.lefts_among(begin); at < end; at++) {
            if (sides.takes_left(lefts, at - lefts))
                output[at] = sides.left[lefts++];
            else
                output[at] = sides.right[at - lefts];
        }
    }
};

template <class Ranges, class Output> void merge(Queue &queue, Ranges sides, Output output) {
    primitives::for_each(queue, divide_up(sides.left_count + sides.right_count, MERGED_BY_THREAD),
                         MergeItems<Ranges, Output>{sides, output});
}

/* Merges sorted runs of `width` items in pairs. A thread writes `each` items. */
template <class Key, class Value, class Less> struct MergeRuns {
    Key *keys_in, *keys_out;
    Value *values_in, *values_out;
    Index count, width, each;
    Less less;

    __device__ void operator()(Index thread) {
        const Index begin = thread * each, end = least(begin + each, count);
        const Index start = begin & -(2 * width), middle = least(start + width, count);
        Sides<Key *, Key *, Less> sides = {keys_in + start, keys_in + middle, middle - start,
                                           least(width, count - middle), less};
        for (Index at = begin, lefts = sides.lefts_among(begin - start); at < end; at++) {
            const Index rights = at - start - lefts;
            const Index from = sides.takes_left(lefts, rights) ? start + lefts++ : middle + rights;
            keys_out[at] = keys_in[from];
            if constexpr (!IsNothing<Value>::value)
                values_out[at] = values_in[from];
        }
    }
};

template <class Key, class Value, class Less>
void merge_sort(Queue &queue, Key *keys, Value *values, Index count, Less less) {
    const Index value_count = IsNothing<Value>::value ? 0 : count;
    Key *keys_in = keys, *keys_out = queue.take<Key>(count);
    Value *values_in = values, *values_out = queue.take<Value>(value_count);
    for (Index width = 1; width < count; width *= 2) {
        const Index each = least(2 * width, MERGED_BY_THREAD);
        primitives::for_each(queue, divide_up(count, each),
                             MergeRuns<Key, Value, Less>{keys_in, keys_out, values_in, values_out,
                                                         count, width, each, less});
        std::swap(keys_in, keys_out);
        std::swap(values_in, values_out);
    }
    queue.copy_bytes(keys, keys_in, count * sizeof(Key));
    queue.copy_bytes(values, values_in, value_count * sizeof(Value));
}

/* For keys that are numbers. The runtime has this sort ready, so it needs no step. */
template <class Key, class Value>
void radix_sort(Queue &queue, Key *keys, Value *values, Index count, bool is_descending) {
    const ctoSortKeyKind kind = std::is_floating_point<Key>::value ? ctoSortKeyReal
                                : std::is_signed<Key>::value       ? ctoSortKeySigned
                                                                   : ctoSortKeyUnsigned;
    const size_t value_size = IsNothing<Value>::value ? 0 : sizeof(Value);
    const ctoSortParams sort = {keys,         values,     keys, values, (size_t)count,
                                sizeof(Key),  value_size, kind, 0,      8 * sizeof(Key),
                                is_descending};
    queue.call(
        [&](void *storage, size_t *bytes) { return ctoSort(storage, bytes, &sort, queue.stream); });
}

/* An array with the items of any iterator, for sorts. `finish` puts them back. */
template <class Iterator> struct Staged {
    ValueOf<Iterator> *const array;

    Staged(Queue &queue, Iterator items, Index count)
        : array(queue.take<ValueOf<Iterator>>(count)) {
        primitives::copy(queue, items, count, array);
    }
    void finish(Queue &queue, Iterator items, Index count) const {
        primitives::copy(queue, array, count, items);
    }
};

template <class T> struct Staged<T *> {
    T *const array;

    Staged(Queue &, T *items, Index) : array(items) {}
    void finish(Queue &, T *, Index) const {}
};

/* The n-th of equal items on one side is matched if the other side has n of them too. */
enum SetPart { UNMATCHED_LEFT = 1, MATCHED_LEFT = 2, UNMATCHED_RIGHT = 4 };

/* Serves `select` as both flags and mover, over the places of the merge. */
template <class Ranges, class Output> struct SetItems {
    Ranges sides;
    Output output;
    int parts;

    template <class Items, class T>
    __device__ Index count_less(Items &items, Index high, T &value) {
        Index low = 0;
        while (low < high) {
            const Index middle = (low + high) / 2;
            ValueOf<Items> item = items[middle];
            if (sides.less(item, value))
                low = middle + 1;
            else
                high = middle;
        }
        return low;
    }

    template <class Own, class Other>
    __device__ bool is_matched(Own &own, Index index, Other &other, Index other_count) {
        ValueOf<Own> value = own[index];
        const Index match =
            count_less(other, other_count, value) + index - count_less(own, index, value);
        if (match >= other_count)
            return false;
        ValueOf<Other> item = other[match];
        return !sides.less(value, item);
    }

    __device__ bool operator[](Index at) {
        const Index lefts = sides.lefts_among(at);
        if (sides.takes_left(lefts, at - lefts))
            return parts &
                   (is_matched(sides.left, lefts, sides.right, sides.right_count) ? MATCHED_LEFT
                                                                                  : UNMATCHED_LEFT);
        return (parts & UNMATCHED_RIGHT) &&
               !is_matched(sides.right, at - lefts, sides.left, sides.left_count);
    }

    __device__ void operator()(Index at, bool is_chosen, Index rank) {
        if (!is_chosen)
            return;
        const Index lefts = sides.lefts_among(at);
        if (sides.takes_left(lefts, at - lefts))
            output[rank] = sides.left[lefts];
        else
            output[rank] = sides.right[at - lefts];
    }
};

/* Writes those SetParts in order, and how many items they have. */
template <class Ranges, class Output>
void combine_sets(Queue &queue, Ranges sides, int parts, Output output, Index *count) {
    const SetItems<Ranges, Output> items = {sides, output, parts};
    primitives::select(queue, items, sides.left_count + sides.right_count, items, count);
}

} // namespace primitives
} // namespace cto
#endif

#endif
