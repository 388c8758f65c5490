/* The whole-array primitives under Thrust and CUB: for_each, copy, reduce and scan.
 *
 * They are CUDA, for any type, iterator and operator. The migrator lowers them with the code that
 * uses them, and a host compiler sees only the launches. No block waits for another, so they run on
 * any device, and a real's sum is the same in every run. */
#ifndef CUTOVER_PRIMITIVES_H
#define CUTOVER_PRIMITIVES_H

#ifdef __cplusplus
#pragma GCC system_header

#include <cutover/api.h>
#ifndef __CUDA__
#include <cutover/kernels.h>
#endif

#include <array> /* It has std::iterator_traits, and is much less to parse than <iterator>. */
#include <type_traits>
#include <utility>

namespace cto {
namespace primitives {

typedef long Index;
typedef ctoStream_t Stream;
typedef ctoError_t Status;

template <class Iterator> using ValueOf = typename std::iterator_traits<Iterator>::value_type;

/* The one kernel. A step holds its arguments, and is what each thread runs. */
#ifdef __CUDA__
template <class Step> __global__ void __launch_bounds__(Step::THREADS) run_step(Step step) {
    step.run();
}
#else
template <class Step> void run_step(Step step) { CTO_RUN_KERNEL(run_step<Step>, step); }
void __syncthreads();

/* CTO_STEP(name, type) is CTO_KERNEL for the kernel of that step. */
#define CTO_STEP(name, ...) CTO_KERNEL(name, (__VA_ARGS__), cto::primitives::run_step<__VA_ARGS__>)
#endif

CTO_HOST_DEVICE constexpr Index least(Index a, Index b) { return a < b ? a : b; }
CTO_HOST_DEVICE constexpr Index divide_up(Index count, Index size) {
    return (count + size - 1) / size;
}

/* Takes the work of one call. Nothing is queued after a failure. Without storage nothing is queued
 * at all, and it only adds up what the call takes. */
class Queue {
  public:
    enum { ALIGNMENT = 256 };

    const Stream stream;
    Status status = ctoSuccess;

    Queue(void *start, Stream on) : stream(on), storage(align((size_t)start)) {}

    bool is_running() const { return storage && status == ctoSuccess; }
    /* The storage may start anywhere, so it has room to be aligned. */
    size_t bytes_needed() const { return used ? used + ALIGNMENT : 0; }

    template <class T> T *take(Index count) {
        T *const taken = (T *)(storage + used);
        used += align(count * sizeof(T));
        return taken;
    }

    template <class Step> void launch(Index blocks, Step step) {
        void *arguments[] = {__builtin_addressof(step)};
        void (*const kernel)(Step) = run_step<Step>;
        if (is_running() && blocks > 0)
            status = ctoLaunchKernel((const void *)kernel, dim3((unsigned)least(blocks, ~0u)),
                                     dim3(Step::THREADS), arguments, 0, stream);
    }

    /* Runs a function of the runtime that, given no storage, says how much it needs. */
    template <class Function> void call(Function function) {
        size_t bytes = 0;
        if (status == ctoSuccess)
            status = function(nullptr, &bytes);
        char *const own = take<char>(bytes);
        if (is_running())
            status = function(own, &bytes);
    }

    void copy_bytes(void *to, const void *from, size_t bytes) {
        if (is_running() && bytes > 0 && to != from)
            status = ctoMemcpyAsync(to, from, bytes, ctoMemcpyDefault, stream);
    }

    void clear_bytes(void *to, size_t bytes) {
        if (is_running() && bytes > 0)
            status = ctoMemsetAsync(to, 0, bytes, stream);
    }

    void wait() {
        if (is_running())
            status = ctoStreamSynchronize(stream);
    }

    /* Copies to the host, and waits. */
    template <class T> void fetch(T &to, const T *from) {
        copy_bytes((void *)__builtin_addressof(to), from, sizeof(T));
        wait();
    }

  private:
    static size_t align(size_t size) { return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT; }

    const size_t storage;
    size_t used = 0;
};

template <class Function> struct ForEach {
    enum { THREADS = 256 };
    Index count;
    Function function;

    __device__ void run() {
        const Index index = (Index)blockIdx.x * THREADS + threadIdx.x;
        if (index < count)
            function(index);
    }
};

/* Calls `function` with each index. */
template <class Function> void for_each(Queue &queue, Index count, Function function) {
    queue.launch(divide_up(count, ForEach<Function>::THREADS), ForEach<Function>{count, function});
}

template <class Input, class Output> struct CopyItem {
    Input input;
    Output output;

    __device__ void operator()(Index index) { output[index] = input[index]; }
};

template <class Input, class Output>
void copy(Queue &queue, Input input, Index count, Output output) {
    typedef ValueOf<Input> T;
    if constexpr (std::is_pointer<Input>::value && std::is_same<Output, T *>::value &&
                  std::is_trivially_copyable<T>::value)
        queue.copy_bytes(output, input, count * sizeof(T));
    else
        primitives::for_each(queue, count, CopyItem<Input, Output>{input, output});
}

template <class T, class Output, class Operator> struct Difference {
    T *items;
    Output output;
    Operator subtract;
    Index count, step;

    __device__ void operator()(Index index) {
        if (index + step < 0 || index + step == count)
            output[index] = items[index];
        else
            output[index] = subtract(items[index], items[index + step]);
    }
};

/* Each item less its neighbour, which is `step` away: 1 or -1. The output may be the input. */
template <class Input, class Output, class Operator>
void differences(Queue &queue, Input input, Index count, Output output, Operator subtract,
                 Index step) {
    typedef ValueOf<Input> T;
    T *const items = queue.take<T>(count);
    primitives::copy(queue, input, count, items);
    primitives::for_each(queue, count,
                         Difference<T, Output, Operator>{items, output, subtract, count, step});
}

/* Reads as `function` of the items of `input`. */
template <class Input, class Function, class Result> struct Mapped {
    Input input;
    Function function;

    __device__ Result operator[](Index index) {
        ValueOf<Input> item = input[index];
        return function(item);
    }
};

/* Host code cannot ask for the result of a __device__ lambda that declares none. */
template <class Function, class Spaces = lambda_spaces<Function>>
using IsHidden =
    std::integral_constant<bool, Spaces::on_device && !Spaces::on_host && !Spaces::declares_result>;

/* What an operator makes of a first value and an item. */
template <class Operator, class First, class Item, bool = IsHidden<Operator>::value>
struct Accumulator {
    typedef typename std::decay<decltype(std::declval<Operator &>()(
        std::declval<First &>(), std::declval<Item &>()))>::type type;
};
template <class Operator, class First, class Item> struct Accumulator<Operator, First, Item, true> {
    typedef First type;
};

/* How a block takes items of a type. A tile and a tally fit in the 32 KB that OpenCL promises. */
template <class T> struct Tile {
    enum {
        THREADS = sizeof(T) <= 32    ? 256
                  : sizeof(T) <= 128 ? 64
                                     : 16,
        /* For each thread. An odd number keeps neighbours in different banks. */
        ITEMS = sizeof(T) <= 8    ? 9
                : sizeof(T) <= 16 ? 5
                                  : 1,
        SIZE = THREADS * ITEMS
    };
};

/* Combines one value from each of a block's first threads, in their order. */
template <class Value> struct Tally {
    enum {
        MOST_BLOCKS = 1024,
        RUN = 17 /* The values that one thread combines; odd, like a row of a tile. */
    };
    Value values[Tile<Value>::THREADS];

    /* The items of each block: whole tiles. */
    static Index share_of(Index count) {
        const Index tiles = divide_up(count > 0 ? count : 1, Tile<Value>::SIZE);
        return divide_up(tiles, MOST_BLOCKS) * Tile<Value>::SIZE;
    }

    template <class Operator> __device__ void add(const Value &own, int count, Operator &combine) {
        const int thread = threadIdx.x;
        __syncthreads();
        if (thread < count)
            values[thread] = own;
        __syncthreads();
        accumulate(thread * RUN, 1, (int)least(count, (thread + 1) * RUN), combine);
        __syncthreads();
        accumulate(RUN - 1, RUN, thread == 0 ? count : 0, combine);
        __syncthreads();
    }

    template <class Operator>
    __device__ void accumulate(int first, int step, int end, Operator &combine) {
        if (first >= end)
            return;
        Value total = values[first];
        for (int i = first + step; i < end; i += step) {
            Value next = values[i];
            total = combine(total, next);
            values[i] = total;
        }
    }

    /* The values up to and with that thread's. */
    template <class Operator> __device__ Value through(int thread, Operator &combine) {
        Value result = values[thread];
        if (thread >= RUN && thread % RUN != RUN - 1)
            result = combine(values[thread / RUN * RUN - 1], result);
        return result;
    }
};

/* Block i reduces the items from begins[i] to before ends[i]. */
template <class Value, class Input, class Output, class Begins, class Ends, class Operator,
          class First>
struct Reduce {
    enum { THREADS = Tile<Value>::THREADS };
    Input input;
    Output output;
    Begins begins;
    Ends ends;
    Operator combine;
    First first;
    Value *totals_in, *totals_out; /* They stand for `input` and `output`, unless null. */

    template <class Items> __device__ Value fold(Items &items, Index index, Index end) {
        Value total = items[index];
#pragma unroll 4
        for (index += THREADS; index < end; index += THREADS) {
            Value item = items[index];
            total = combine(total, item);
        }
        return total;
    }

    __device__ void run() {
        __shared__ Tally<Value> tally;
        const Index block = blockIdx.x, begin = begins[block], end = ends[block];
        const int count = (int)least(end > begin ? end - begin : 0, THREADS);
        Value total = Value();
        if ((int)threadIdx.x < count)
            total = totals_in ? fold(totals_in, begin + threadIdx.x, end)
                              : fold(input, begin + threadIdx.x, end);
        tally.add(total, count, combine);
        if (threadIdx.x == 0 && count == 0) {
            output[block] = first;
        } else if (threadIdx.x == 0) {
            total = tally.through(count - 1, combine);
            if (totals_out)
                totals_out[block] = total;
            else
                output[block] = static_cast<Value>(combine(first, total));
        }
    }
};

/* Reduces each segment, after `first`. The operator must be commutative. */
template <class Value, class Input, class Output, class Begins, class Ends, class Operator,
          class First>
void reduce_segments(Queue &queue, Input input, Output output, Index segments, Begins begins,
                     Ends ends, Operator combine, First first) {
    queue.launch(segments, Reduce<Value, Input, Output, Begins, Ends, Operator, First>{
                               input, output, begins, ends, combine, first, nullptr, nullptr});
}

/* The begins of equal shares, or with `offset` 1 their ends. */
struct Shares {
    Index share, count, offset;

    __device__ Index operator[](Index block) const {
        return least((block + offset) * share, count);
    }
};

template <class Value, class Input, class Output, class Operator, class First>
void reduce(Queue &queue, Input input, Index count, Output output, Operator combine, First first) {
    typedef Reduce<Value, Input, Output, Shares, Shares, Operator, First> Step;
    const Index share = Tally<Value>::share_of(count), blocks = divide_up(count, share);
    Value *totals = nullptr;
    if (blocks > 1) {
        totals = queue.take<Value>(Tally<Value>::MOST_BLOCKS);
        queue.launch(blocks, Step{input, output, Shares{share, count, 0}, Shares{share, count, 1},
                                  combine, first, nullptr, totals});
        count = blocks;
    }
    queue.launch(1, Step{input, output, Shares{count, count, 0}, Shares{count, count, 1}, combine,
                         first, totals, nullptr});
}

/* A reduction of these finds the first of the least or greatest items. */
template <class T> struct Candidate {
    T value;
    Index index; /* Negative for none. */
};

template <class Input> struct Candidates {
    Input input;

    __device__ Candidate<ValueOf<Input>> operator[](Index index) {
        ValueOf<Input> value = input[index];
        return {value, index};
    }
};

template <class Less> struct Better {
    Less less;
    bool is_greatest;

    template <class T> __device__ Candidate<T> operator()(Candidate<T> a, Candidate<T> b) {
        const bool is_a_less = a.index >= 0 && less(a.value, b.value);
        if (is_a_less || (a.index >= 0 && less(b.value, a.value)))
            return is_a_less == is_greatest ? b : a;
        return a.index >= 0 && a.index < b.index ? a : b;
    }
};

/* A job says what a scan reads and writes:
 *
 *     Value load(index)                  may be called twice for an index
 *     Value operator()(earlier, later)   is associative
 *     store(index, before, through)      without the item and with it; index 0 has no `before`
 *     store_nothing()                    stands for the stores if there are no items
 */
template <class Job> struct Scan {
    typedef typename Job::Value Value;
    enum { THREADS = Tile<Value>::THREADS, ITEMS = Tile<Value>::ITEMS };
    Job job;
    Index count, share;
    Value *totals;
    bool stores; /* Else it only leaves each block's total. */

    __device__ Value total_of_earlier_blocks(Tally<Value> &tally) {
        const int blocks = blockIdx.x, each = (int)divide_up(blocks, THREADS);
        const int threads = (int)divide_up(blocks, each), begin = threadIdx.x * each;
        Value total = totals[least(begin, blocks - 1)];
        for (int i = begin + 1; i < begin + each && i < blocks; i++)
            total = job(total, totals[i]);
        tally.add(total, threads, job);
        return tally.through(threads - 1, job);
    }

    /* Neighbours load and store neighbouring items, and in between each thread has a row. */
    __device__ void run() {
        __shared__ Tally<Value> tally;
        __shared__ Value items[Tile<Value>::SIZE];
        const int thread = threadIdx.x, first = thread * ITEMS;
        const Index begin = blockIdx.x * share, end = least(begin + share, count);
        bool has_carry = stores && blockIdx.x > 0;
        Value carry = Value();
        if (has_carry)
            carry = total_of_earlier_blocks(tally);
        for (Index tile = begin; tile < end; tile += Tile<Value>::SIZE) {
            const int size = (int)least(end - tile, Tile<Value>::SIZE);
            const int threads = (size + ITEMS - 1) / ITEMS;
            load(items, tile, size);
            Value total = carry;
            for (int i = 0; i < ITEMS; i++) {
                if (first + i < size) {
                    total = i > 0 || (thread == 0 && has_carry) ? job(total, items[first + i])
                                                                : items[first + i];
                    items[first + i] = total;
                }
            }
            tally.add(total, threads, job);
            if (stores && thread > 0 && thread < threads) {
                const Value before = tally.through(thread - 1, job);
                for (int i = 0; i < ITEMS; i++)
                    if (first + i < size)
                        items[first + i] = job(before, items[first + i]);
            }
            __syncthreads();
            for (int at = thread; stores && at < size; at += THREADS) {
                const Value before = at > 0 ? items[at - 1] : carry, through = items[at];
                job.store(tile + at, before, through);
            }
            carry = tally.through(threads - 1, job);
            has_carry = true;
        }
        if (thread == 0 && !stores)
            totals[blockIdx.x] = carry;
        if (thread == 0 && count == 0)
            job.store_nothing();
    }

    /* The loads come before the stores, so that they are in flight together. */
    __device__ void load(Value *items, Index tile, int size) {
        Value loaded[ITEMS];
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            if (i * THREADS + (int)threadIdx.x < size)
                loaded[i] = job.load(tile + i * THREADS + threadIdx.x);
        __syncthreads();
#pragma unroll
        for (int i = 0; i < ITEMS; i++)
            if (i * THREADS + (int)threadIdx.x < size)
                items[i * THREADS + threadIdx.x] = loaded[i];
        __syncthreads();
    }
};

template <class Job> void scan(Queue &queue, Index count, Job job) {
    typedef typename Job::Value Value;
    const Index share = Tally<Value>::share_of(count);
    const Index blocks = count > share ? divide_up(count, share) : 1;
    Value *const totals = queue.take<Value>(blocks > 1 ? Tally<Value>::MOST_BLOCKS : 0);
    queue.launch(blocks - 1, Scan<Job>{job, count, share, totals, false});
    queue.launch(blocks, Scan<Job>{job, count, share, totals, true});
}

} // namespace primitives
} // namespace cto
#endif

#endif
