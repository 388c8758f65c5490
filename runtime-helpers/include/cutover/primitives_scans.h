/* What is built on the scan of primitives.h: prefixes, selections, and work on runs of keys. */
#ifndef CUTOVER_PRIMITIVES_SCANS_H
#define CUTOVER_PRIMITIVES_SCANS_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/primitives.h>

namespace cto {
namespace primitives {

/* In place of a first value, an output or the values beside keys. */
struct Nothing {};

template <class T> using IsNothing = std::is_same<T, Nothing>;

template <class T, class Input> struct Convert {
    Input input;
    T *array;

    __device__ void operator()(Index index) {
        T item = input[index];
        array[index] = item;
    }
};

/* A scan reads its items twice, but a functor behind an iterator may have effects, such as drawing
 * a random number. So what is no array is read once, into an array of T. */
template <class T, class Input>
using Settled = typename std::conditional<std::is_pointer<Input>::value, Input, T *>::type;

template <class T, class Input> Settled<T, Input> settle(Queue &queue, Input input, Index count) {
    if constexpr (std::is_pointer<Input>::value) {
        return input;
    } else {
        T *const array = queue.take<T>(count);
        primitives::for_each(queue, count, Convert<T, Input>{input, array});
        return array;
    }
}

/* An exclusive one needs a first value. The output may be the input. */
template <class T, bool is_exclusive, class Input, class Output, class Operator, class First>
struct Prefixes {
    typedef T Value;
    Input input;
    Output output;
    Operator combine;
    First first;

    __device__ T operator()(T earlier, T later) { return combine(earlier, later); }
    __device__ T item(Index index, bool is_head) {
        T value = input[index];
        if constexpr (!IsNothing<First>::value)
            if (is_head)
                value = (*this)(first, value);
        return value;
    }
    __device__ void put(Index index, bool is_head, const T &before, const T &through) {
        if constexpr (is_exclusive)
            output[index] = is_head ? static_cast<T>(first) : before;
        else
            output[index] = through;
    }

    __device__ T load(Index index) { return item(index, index == 0); }
    __device__ void store(Index index, const T &before, const T &through) {
        put(index, index == 0, before, through);
    }
    __device__ void store_nothing() {}
};

template <class T, bool is_exclusive, class Input, class Output, class Operator, class First>
void scan_prefixes(Queue &queue, Input input, Index count, Output output, Operator combine,
                   First first) {
    typedef Prefixes<T, is_exclusive, Settled<T, Input>, Output, Operator, First> Job;
    if (count > 0)
        primitives::scan(queue, count,
                         Job{primitives::settle<T>(queue, input, count), output, combine, first});
}

/* Gives each index to `mover`, with whether `flags` chose it, and its rank among its like. */
template <class Flags, class Mover, class Count> struct Selection {
    typedef Index Value;
    Flags flags;
    Mover mover;
    Count chosen;
    Index count;

    __device__ Index operator()(Index earlier, Index later) { return earlier + later; }
    __device__ Index load(Index index) { return flags[index] ? 1 : 0; }
    __device__ void store(Index index, Index before, Index through) {
        const bool is_chosen = through > (index > 0 ? before : 0);
        mover(index, is_chosen, is_chosen ? through - 1 : index - through);
        if (index == count - 1)
            chosen[0] = through;
    }
    __device__ void store_nothing() { chosen[0] = 0; }
};

template <class Flags, class Mover, class Count>
void select(Queue &queue, Flags flags, Index count, Mover mover, Count chosen) {
    primitives::scan(queue, count,
                     Selection<Settled<bool, Flags>, Mover, Count>{
                         primitives::settle<bool>(queue, flags, count), mover, chosen, count});
}

template <class Input, class Output> struct KeepChosen {
    Input input;
    Output output;

    __device__ void operator()(Index index, bool is_chosen, Index rank) {
        if (is_chosen)
            output[rank] = input[index];
    }
};

/* Whether each key starts a run. */
template <class Keys, class Equal> struct Heads {
    Keys keys;
    Equal are_equal;

    __device__ bool operator[](Index index) {
        if (index == 0)
            return true;
        ValueOf<Keys> previous = keys[index - 1], key = keys[index];
        return !are_equal(previous, key);
    }
};

/* How many runs start in a range, and the total of the last. */
template <class T> struct Runs {
    Index heads;
    T total;

    template <class Operator> __device__ Runs after(Runs earlier, Operator &combine) {
        Runs both = {earlier.heads + heads, total};
        if (heads == 0)
            both.total = combine(earlier.total, total);
        return both;
    }
};

template <class T, class Keys, class Equal, class Input, class KeysOut, class Output, class Count,
          class Operator>
struct RunTotals {
    typedef Runs<T> Value;
    Heads<Keys, Equal> heads;
    Input input;
    KeysOut keys_out;
    Output output;
    Count runs;
    Operator combine;
    Index count;

    __device__ Value operator()(Value earlier, Value later) {
        return later.after(earlier, combine);
    }
    __device__ Value load(Index index) {
        T item = input[index];
        return {heads[index], item};
    }
    __device__ void store(Index index, const Value &before, const Value &through) {
        const bool is_head = index == 0 || through.heads > before.heads;
        if (is_head)
            keys_out[through.heads - 1] = heads.keys[index];
        if (is_head && index > 0)
            output[before.heads - 1] = before.total;
        if (index == count - 1) {
            output[through.heads - 1] = through.total;
            runs[0] = through.heads;
        }
    }
    __device__ void store_nothing() { runs[0] = 0; }
};

/* Writes the first key and the total of each run, and how many there are. */
template <class T, class Keys, class Equal, class Input, class KeysOut, class Output, class Count,
          class Operator>
void reduce_runs(Queue &queue, Keys keys, Input input, Index count, KeysOut keys_out, Output output,
                 Count runs, Equal are_equal, Operator combine) {
    typedef RunTotals<T, Keys, Equal, Settled<T, Input>, KeysOut, Output, Count, Operator> Job;
    primitives::scan(queue, count,
                     Job{{keys, are_equal},
                         primitives::settle<T>(queue, input, count),
                         keys_out,
                         output,
                         runs,
                         combine,
                         count});
}

template <class Within> struct RunPrefixes {
    typedef Runs<typename Within::Value> Value;
    const bool *heads;
    Within within;

    __device__ Value operator()(Value earlier, Value later) { return later.after(earlier, within); }
    __device__ Value load(Index index) { return {heads[index], within.item(index, heads[index])}; }
    __device__ void store(Index index, const Value &before, const Value &through) {
        within.put(index, heads[index], before.total, through.total);
    }
    __device__ void store_nothing() {}
};

/* The prefixes of each run. The heads are found first, since the output may be the keys. */
template <class T, bool is_exclusive, class Keys, class Equal, class Input, class Output,
          class Operator, class First>
void scan_runs(Queue &queue, Keys keys, Input input, Index count, Output output, Equal are_equal,
               Operator combine, First first) {
    typedef Prefixes<T, is_exclusive, Settled<T, Input>, Output, Operator, First> Within;
    const bool *const heads =
        primitives::settle<bool>(queue, Heads<Keys, Equal>{keys, are_equal}, count);
    const Within within = {primitives::settle<T>(queue, input, count), output, combine, first};
    if (count > 0)
        primitives::scan(queue, count, RunPrefixes<Within>{heads, within});
}

} // namespace primitives
} // namespace cto
#endif

#endif
