// CUB's reductions, scans, loads and stores over a block.
//
// Each warp works by shuffles, and the warps' totals meet in TempStorage. One method serves every
// choice of algorithm. As in CUB, a barrier must come before the storage is used again.
#pragma once

#include <device/cub_thread.h>
#include <device/cub_warp.h>

namespace cub {

namespace detail {

// Room in shared memory for values whose type may have constructors.
template <class T, int Count> struct Slots {
    alignas(T) char bytes[Count * sizeof(T)];
    CTO_DEVICE T &operator[](int index) { return ((T *)bytes)[index]; }
};

// The lanes that exist in this thread's warp.
template <int Threads> CTO_DEVICE unsigned int warp_mask() {
    return Threads % 32 != 0 && cutover::rank_in_block() / 32 == Threads / 32
               ? (1u << Threads % 32) - 1
               : 0xffffffffu;
}

template <int Count, class T, class Operator>
CTO_DEVICE T reduce_items(const T *items, Operator combine) {
    T total = items[0];
#pragma unroll
    for (int i = 1; i < Count; i++)
        total = combine(total, items[i]);
    return total;
}

// Where a thread's item lies in the block's tile.
template <int Threads, int Count, bool Striped> CTO_DEVICE int tile_index(int item) {
    return Striped ? item * Threads + cutover::rank_in_block()
                   : cutover::rank_in_block() * Count + item;
}

} // namespace detail

// Only the first thread gets the result.
template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1,
          int LegacyArchitecture = 0>
struct BlockReduce {
    static constexpr int threads = X * Y * Z, warps = (threads + 31) / 32;
    typedef detail::Slots<T, warps> TempStorage;

    TempStorage &totals;

    CTO_DEVICE BlockReduce(TempStorage &storage) : totals(storage) {}

    template <class Operator> CTO_DEVICE T Reduce(T input, Operator combine, int valid = threads) {
        int warp = cutover::rank_in_block() / 32, lane = cutover::lane_in_warp();
        valid = min(valid, threads);
        T total = detail::reduce_lanes<32>(detail::warp_mask<threads>(), lane,
                                           min(valid - 32 * warp, 32), input, combine);
        if (lane == 0)
            totals[warp] = total;
        __syncthreads();
        if (cutover::rank_in_block() == 0)
            for (int other = 1; 32 * other < valid; other++)
                total = combine(total, totals[other]);
        return total;
    }
    template <int Count, class Operator> CTO_DEVICE T Reduce(T (&inputs)[Count], Operator combine) {
        return Reduce(detail::reduce_items<Count>(inputs, combine), combine);
    }

    CTO_DEVICE T Sum(T input, int valid = threads) { return Reduce(input, cub::Sum(), valid); }
    template <int Count> CTO_DEVICE T Sum(T (&inputs)[Count]) { return Reduce(inputs, cub::Sum()); }
};

// Each scan takes one value or an array of them from each thread. Its last argument may be a place
// for the block's total, or a functor that turns that total into what precedes the block.
template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1,
          int LegacyArchitecture = 0>
struct BlockScan {
    static constexpr int threads = X * Y * Z, warps = (threads + 31) / 32;
    typedef detail::Slots<T, warps + 1> TempStorage;

    TempStorage &totals;

    CTO_DEVICE BlockScan(TempStorage &storage) : totals(storage) {}

    // The total of all that the earlier threads hold, which means nothing in the first thread.
    template <class Operator> CTO_DEVICE T preceding(T own, Operator combine, T &total) {
        int warp = cutover::rank_in_block() / 32, lane = cutover::lane_in_warp();
        own = detail::scan_lanes<32>(detail::warp_mask<threads>(), lane, own, combine);
        T before = cutover::shuffle_up(detail::warp_mask<threads>(), own, 1, 32);
        if (lane == 31 || cutover::rank_in_block() == threads - 1)
            totals[warp] = own;
        __syncthreads();
        total = totals[0];
        for (int other = 1; other < warps; other++) {
            if (other == warp)
                before = lane == 0 ? total : T(combine(total, before));
            total = combine(total, totals[other]);
        }
        return before;
    }

    template <class Callback> CTO_DEVICE T ask_for_prefix(Callback &callback, T total) {
        if (cutover::rank_in_block() < 32) {
            T prefix = callback(total);
            if (cutover::rank_in_block() == 0)
                totals[warps] = prefix;
        }
        __syncthreads();
        return totals[warps];
    }

    // `last` is null, or points to the caller's total or functor. `Seeded` says whether `seed`
    // precedes the block.
    template <bool Inclusive, bool Seeded, class Items, class Operator, class Last>
    CTO_DEVICE void scan(const Items &input_items, Items &output_items, T seed, Operator combine,
                         Last *last) {
        constexpr int count = sizeof(Items) / sizeof(T);
        constexpr bool has_callback = !std::is_void<Last>::value && !std::is_same<Last, T>::value;
        const T *inputs = (const T *)&input_items;
        T *outputs = (T *)&output_items;
        T total = inputs[0];
        T running = preceding(detail::reduce_items<count>(inputs, combine), combine, total);
        if constexpr (has_callback)
            seed = ask_for_prefix(*last, total);
        else if constexpr (std::is_same<Last, T>::value)
            *last = total;
        if constexpr (Seeded || has_callback)
            running = cutover::rank_in_block() == 0 ? seed : T(combine(seed, running));
#pragma unroll
        for (int i = 0; i < count; i++) {
            bool is_first = !Seeded && !has_callback && i == 0 && cutover::rank_in_block() == 0;
            T next = is_first ? inputs[i] : T(combine(running, inputs[i]));
            outputs[i] = Inclusive ? next : running;
            running = next;
        }
    }

    // The output alone decides whether a call takes one value or an array.
    template <class Items> using Input = const cto_not_deduced<Items> &;

    template <class Items, class Operator>
    CTO_DEVICE void InclusiveScan(Input<Items> input, Items &output, Operator combine) {
        scan<true, false>(input, output, T(), combine, (void *)nullptr);
    }
    template <class Items, class Operator, class Last>
    CTO_DEVICE void InclusiveScan(Input<Items> input, Items &output, Operator combine, Last &last) {
        scan<true, false>(input, output, T(), combine, &last);
    }
    template <class Items, class Operator, class = decltype(std::declval<Operator>()(T(), T()))>
    CTO_DEVICE void ExclusiveScan(Input<Items> input, Items &output, T initial, Operator combine) {
        scan<false, true>(input, output, initial, combine, (void *)nullptr);
    }
    template <class Items, class Operator>
    CTO_DEVICE void ExclusiveScan(Input<Items> input, Items &output, T initial, Operator combine,
                                  T &total) {
        scan<false, true>(input, output, initial, combine, &total);
    }
    template <class Items, class Operator, class Callback,
              class = decltype(std::declval<Operator>()(T(), T()))>
    CTO_DEVICE void ExclusiveScan(Input<Items> input, Items &output, Operator combine,
                                  Callback &callback) {
        scan<false, true>(input, output, T(), combine, &callback);
    }

    template <class Items> CTO_DEVICE void InclusiveSum(Input<Items> input, Items &output) {
        scan<true, false>(input, output, T(), Sum(), (void *)nullptr);
    }
    template <class Items, class Last>
    CTO_DEVICE void InclusiveSum(Input<Items> input, Items &output, Last &last) {
        scan<true, false>(input, output, T(), Sum(), &last);
    }
    template <class Items> CTO_DEVICE void ExclusiveSum(Input<Items> input, Items &output) {
        scan<false, true>(input, output, T(), Sum(), (void *)nullptr);
    }
    template <class Items, class Last>
    CTO_DEVICE void ExclusiveSum(Input<Items> input, Items &output, Last &last) {
        scan<false, true>(input, output, T(), Sum(), &last);
    }
};

template <class T, int X, int Count, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1,
          int Z = 1, int LegacyArchitecture = 0>
struct BlockLoad {
    struct TempStorage {
        char unused;
    };

    BlockLoad() = default;
    CTO_DEVICE BlockLoad(TempStorage &) {}

    template <class Iterator>
    CTO_DEVICE void Load(Iterator tile, T (&items)[Count], int valid = X * Y * Z * Count) {
#pragma unroll
        for (int i = 0; i < Count; i++) {
            int index = detail::tile_index<X * Y * Z, Count, Algorithm == BLOCK_LOAD_STRIPED>(i);
            if (index < valid)
                items[i] = tile[index];
        }
    }
    template <class Iterator, class Filler>
    CTO_DEVICE void Load(Iterator tile, T (&items)[Count], int valid, Filler filler) {
        detail::fill_items(items, filler);
        Load(tile, items, valid);
    }
};

template <class T, int X, int Count, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1,
          int Z = 1, int LegacyArchitecture = 0>
struct BlockStore {
    struct TempStorage {
        char unused;
    };

    BlockStore() = default;
    CTO_DEVICE BlockStore(TempStorage &) {}

    template <class Iterator>
    CTO_DEVICE void Store(Iterator tile, T (&items)[Count], int valid = X * Y * Z * Count) {
#pragma unroll
        for (int i = 0; i < Count; i++) {
            int index = detail::tile_index<X * Y * Z, Count, Algorithm == BLOCK_STORE_STRIPED>(i);
            if (index < valid)
                tile[index] = items[i];
        }
    }
};

} // namespace cub
