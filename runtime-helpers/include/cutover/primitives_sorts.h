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
template <class Left, class Right, class Less, class Count = Index> struct Sides {
    Left left;
    Right right;
    Count left_count, right_count;
    Less less;

    /* Whether the merge goes on with the left, after that many items of each. */
    __device__ bool takes_left(Count lefts, Count rights) {
        if (lefts == left_count || rights == right_count)
            return rights == right_count;
        ValueOf<Left> a = left[lefts];
        ValueOf<Right> b = right[rights];
        return !less(b, a);
    }

    /* How many of the merge's first items are from the left. */
    __device__ Count lefts_among(Count count) {
        Count low = count > right_count ? count - right_count : 0;
        for (Count high = count < left_count ? count : left_count; low < high;) {
            const Count middle = (low + high) >> 1;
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

/* A pass of a merge sort joins sorted runs of `width` keys in pairs. Runs are whole tiles. */
template <class Key, class Less> struct Pass {
    Key *keys;
    Index count, width;
    Less less;
    Index *lefts; /* For each tile of the output, how many keys of the left run go before it. */

    __device__ Index start_of(Index tile) const {
        return tile * Tile<Key>::SIZE / (2 * width) * (2 * width);
    }
    __device__ void operator()(Index tile) {
        const Index start = start_of(tile), middle = least(start + width, count);
        Sides<Key *, Key *, Less> sides = {keys + start, keys + middle, middle - start,
                                           least(width, count - middle), less};
        lefts[tile] = sides.lefts_among(tile * Tile<Key>::SIZE - start);
    }
};

template <class Key, class Less> struct ByKey {
    Key *keys;
    Less less;

    __device__ bool operator()(short a, short b) {
        Key first = keys[a], second = keys[b];
        return less(first, second);
    }
};

/* A block writes one tile of a pass, or with a width of 0 sorts one. It loads the keys, and orders
 * their places in shared memory. */
template <class Key, class Value, class Less> struct SortTile {
    enum { THREADS = Tile<Key>::THREADS, ITEMS = Tile<Key>::ITEMS, SIZE = Tile<Key>::SIZE };
    Pass<Key, Less> pass;
    Key *keys_out;
    Value *values, *values_out;

    /* Where the tile's keys come from: `lefts` of them from one place, the rest from another. */
    struct Source {
        Index left, right;
        int lefts;

        __device__ Index operator[](int at) const {
            return at < lefts ? left + at : right + at - lefts;
        }
    };

    __device__ Source source_of(Index tile, int size) const {
        if (pass.width == 0)
            return {tile * SIZE, 0, size};
        const Index start = pass.start_of(tile), middle = least(start + pass.width, pass.count);
        const bool is_last = tile * SIZE + size == least(middle + pass.width, pass.count);
        const Index before = pass.lefts[tile],
                    after = is_last ? middle - start : pass.lefts[tile + 1];
        return {start + before, middle + tile * SIZE - start - before, (int)(after - before)};
    }

    __device__ static void sort_row(short *order, int end, ByKey<Key, Less> less) {
        const int first = threadIdx.x * ITEMS;
        for (int next = first; next < first + ITEMS && next < end; next++) {
            int at = next;
            for (; at > first && less(next, order[at - 1]); at--)
                order[at] = order[at - 1];
            order[at] = next;
        }
    }

    /* Writes the thread's row of the merge. */
    __device__ static void merge_row(short *from, short *to, int start, int middle, int end,
                                     ByKey<Key, Less> less) {
        Sides<short *, short *, ByKey<Key, Less>, int> sides = {from + start, from + middle,
                                                                middle - start, end - middle, less};
        const int first = threadIdx.x * ITEMS;
        int lefts = first < end ? sides.lefts_among(first - start) : 0;
        for (int at = first; at < first + ITEMS && at < end; at++) {
            const int rights = at - start - lefts;
            to[at] = from[sides.takes_left(lefts, rights) ? start + lefts++ : middle + rights];
        }
    }

    __device__ void run() {
        __shared__ Key keys[SIZE];
        __shared__ short orders[2][SIZE];
        const Index begin = (Index)blockIdx.x * SIZE;
        const int size = (int)least(pass.count - begin, SIZE);
        const Source source = source_of(blockIdx.x, size);
        const ByKey<Key, Less> less = {keys, pass.less};
        for (int at = threadIdx.x; at < size; at += THREADS) {
            keys[at] = pass.keys[source[at]];
            orders[0][at] = at;
        }
        __syncthreads();
        if (pass.width == 0)
            sort_row(orders[0], size, less);
        int current = 0;
        for (int rows = pass.width ? THREADS / 2 : 1; rows < THREADS; rows *= 2, current ^= 1) {
            const int start = (threadIdx.x & -(2 * rows)) * ITEMS;
            const int middle = pass.width ? source.lefts : (int)least(start + rows * ITEMS, size);
            __syncthreads();
            merge_row(orders[current], orders[current ^ 1], start, middle,
                      (int)least(start + 2 * rows * ITEMS, size), less);
        }
        __syncthreads();
        for (int at = threadIdx.x; at < size; at += THREADS) {
            keys_out[begin + at] = keys[orders[current][at]];
            if constexpr (!IsNothing<Value>::value)
                values_out[begin + at] = values[source[orders[current][at]]];
        }
    }
};

template <class Key, class Value, class Less>
void merge_sort(Queue &queue, Key *keys, Value *values, Index count, Less less) {
    const Index value_count = IsNothing<Value>::value ? 0 : count;
    const Index tiles = divide_up(count, Tile<Key>::SIZE);
    SortTile<Key, Value, Less> step = {{keys, count, 0, less, queue.take<Index>(tiles)},
                                       queue.take<Key>(count),
                                       values,
                                       queue.take<Value>(value_count)};
    for (Index &width = step.pass.width; width < count;
         width = width ? 2 * width : Tile<Key>::SIZE) {
        primitives::for_each(queue, width ? tiles : 0, step.pass);
        queue.launch(tiles, step);
        std::swap(step.pass.keys, step.keys_out);
        std::swap(step.values, step.values_out);
    }
    queue.copy_bytes(keys, step.pass.keys, count * sizeof(Key));
    queue.copy_bytes(values, step.values, value_count * sizeof(Value));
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
