// CUB's exchanges and radix sort over a block.
//
// In a blocked arrangement a thread's items are neighbours in the tile, and in a striped one the
// threads' items take turns. As in CUB, a barrier must come before the storage is used again.
#pragma once

#include <device/cub_block.h>

namespace cub {

template <class T, int X, int Count, bool TimeSliced = false, int Y = 1, int Z = 1,
          int LegacyArchitecture = 0>
struct BlockExchange {
    static constexpr int threads = X * Y * Z;
    typedef detail::Slots<T, threads * Count> TempStorage;

    TempStorage &tile;

    CTO_DEVICE BlockExchange(TempStorage &storage) : tile(storage) {}

    template <bool Striped> CTO_DEVICE void put(const T (&items)[Count]) {
#pragma unroll
        for (int i = 0; i < Count; i++)
            tile[detail::tile_index<threads, Count, Striped>(i)] = items[i];
    }
    template <class Rank> CTO_DEVICE void put(const T (&items)[Count], Rank (&ranks)[Count]) {
#pragma unroll
        for (int i = 0; i < Count; i++)
            tile[ranks[i]] = items[i];
    }
    template <bool Striped, class Output> CTO_DEVICE void take(Output (&items)[Count]) {
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Count; i++)
            items[i] = tile[detail::tile_index<threads, Count, Striped>(i)];
    }

#define CTO_EXCHANGE(name, from_striped, to_striped)                                               \
    template <class Output> CTO_DEVICE void name(const T(&input)[Count], Output(&output)[Count]) { \
        put<from_striped>(input);                                                                  \
        take<to_striped>(output);                                                                  \
    }                                                                                              \
    CTO_DEVICE void name(T(&items)[Count]) { name(items, items); }
#define CTO_SCATTER(name, to_striped)                                                           \
    template <class Output, class Rank>                                                         \
    CTO_DEVICE void name(const T(&input)[Count], Output(&output)[Count], Rank(&ranks)[Count]) { \
        put(input, ranks);                                                                      \
        take<to_striped>(output);                                                               \
    }                                                                                           \
    template <class Rank> CTO_DEVICE void name(T(&items)[Count], Rank(&ranks)[Count]) {         \
        name(items, items, ranks);                                                              \
    }
    CTO_EXCHANGE(StripedToBlocked, true, false)
    CTO_EXCHANGE(BlockedToStriped, false, true)
    CTO_SCATTER(ScatterToBlocked, false)
    CTO_SCATTER(ScatterToStriped, true)
#undef CTO_EXCHANGE
#undef CTO_SCATTER
};

namespace detail {

// A key's bits, as a number that has the keys' order. The two zeros of a real count as equal.
template <class Key, class Bits = typename std::conditional<sizeof(Key) == 8, unsigned long long,
                                                            unsigned int>::type>
CTO_DEVICE Bits ordered_bits(Key key) {
    constexpr Bits sign = Bits(1) << (8 * sizeof(Key) - 1);
    Bits bits = 0;
    memcpy(&bits, &key, sizeof key);
    if constexpr (key_kind<Key>() == ctoSortKeyReal)
        return bits > sign ? ~bits : bits | sign;
    else
        return key_kind<Key>() == ctoSortKeySigned ? bits ^ sign : bits;
}

} // namespace detail

// It takes four bits a pass, whatever RadixBits asks.
template <class Key, int X, int Count, class Value = NullType, int RadixBits = 4,
          bool Memoize = true, BlockScanAlgorithm = BLOCK_SCAN_WARP_SCANS, int BankSize = 0,
          int Y = 1, int Z = 1, int LegacyArchitecture = 0>
struct BlockRadixSort {
    static constexpr int threads = X * Y * Z, digit_bits = 4, digits = 16;
    static_assert(threads * Count < 65536, "a tile has fewer than 65536 items");
    typedef BlockScan<int, X, BLOCK_SCAN_WARP_SCANS, Y, Z> Scan;
    typedef BlockExchange<Key, X, Count, false, Y, Z> Keys;
    typedef BlockExchange<Value, X, Count, false, Y, Z> Values;

    struct TempStorage {
        union {
            unsigned short counts[digits * threads]; // For each digit, each thread's.
            typename Keys::TempStorage keys;
            typename Values::TempStorage values;
        };
        typename Scan::TempStorage scan;
    };

    TempStorage &storage;

    CTO_DEVICE BlockRadixSort(TempStorage &given) : storage(given) {}

    CTO_DEVICE void scan_counts() {
        unsigned short *own = storage.counts + cutover::rank_in_block() * digits;
        int before = 0;
        for (int i = 0; i < digits; i++)
            before += own[i];
        Scan(storage.scan).ExclusiveSum(before, before);
        for (int i = 0; i < digits; i++) {
            int count = own[i];
            own[i] = before;
            before += count;
        }
    }

    // Where each key goes in a stable sort by the bits of `mask`, at `shift`.
    template <bool Descending>
    CTO_DEVICE void rank(const Key (&keys)[Count], int (&ranks)[Count], int shift, int mask) {
        unsigned short *own = storage.counts + cutover::rank_in_block();
        int digit[Count];
        for (int i = 0; i < digits; i++)
            own[i * threads] = 0;
#pragma unroll
        for (int i = 0; i < Count; i++) {
            digit[i] =
                (int(detail::ordered_bits(keys[i]) >> shift) & mask) ^ (Descending ? mask : 0);
            ranks[i] = own[digit[i] * threads]++;
        }
        __syncthreads();
        scan_counts();
        __syncthreads();
#pragma unroll
        for (int i = 0; i < Count; i++)
            ranks[i] += own[digit[i] * threads];
    }

    template <class Exchange, class T>
    CTO_DEVICE static void move(Exchange exchange, T (&items)[Count], int (&ranks)[Count],
                                bool to_striped) {
        __syncthreads();
        exchange.put(items, ranks);
        if (to_striped)
            exchange.template take<true>(items);
        else
            exchange.template take<false>(items);
    }

    // `values` is null, or points to an array of them.
    template <bool Descending, bool Striped, class Items>
    CTO_DEVICE void sort(Key (&keys)[Count], Items *values, int begin, int end) {
        for (bool is_last = false; !is_last; begin += digit_bits) {
            int ranks[Count];
            is_last = begin + digit_bits >= end;
            rank<Descending>(keys, ranks, begin, (1 << min(end - begin, digit_bits)) - 1);
            move(Keys(storage.keys), keys, ranks, Striped && is_last);
            if constexpr (!std::is_void<Items>::value)
                move(Values(storage.values), *values, ranks, Striped && is_last);
            __syncthreads();
        }
    }

#define CTO_SORT(name, descending, striped)                                             \
    CTO_DEVICE void name(Key(&keys)[Count], int begin = 0, int end = 8 * sizeof(Key)) { \
        sort<descending, striped>(keys, (void *)nullptr, begin, end);                   \
    }                                                                                   \
    CTO_DEVICE void name(Key(&keys)[Count], Value(&values)[Count], int begin = 0,       \
                         int end = 8 * sizeof(Key)) {                                   \
        sort<descending, striped>(keys, &values, begin, end);                           \
    }
    CTO_SORT(Sort, false, false)
    CTO_SORT(SortDescending, true, false)
    CTO_SORT(SortBlockedToStriped, false, true)
    CTO_SORT(SortDescendingBlockedToStriped, true, true)
#undef CTO_SORT
};

} // namespace cub
