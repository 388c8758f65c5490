// CUB's loads and stores by one thread: of its items of a tile, and with a hint to the cache.
#pragma once

#include <cub/util_type.cuh>

namespace cub {
namespace detail {

// A thread's items lie `step` apart from `first` on. Only those before `valid` exist.
template <class Iterator, class T, int Count>
CTO_DEVICE void load_items(Iterator tile, T (&items)[Count], int first, int step, int valid) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        if (first + i * step < valid)
            items[i] = tile[first + i * step];
}

template <class Iterator, class T, int Count>
CTO_DEVICE void store_items(Iterator tile, T (&items)[Count], int first, int step, int valid) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        if (first + i * step < valid)
            tile[first + i * step] = items[i];
}

template <class T, int Count, class Filler>
CTO_DEVICE void fill_items(T (&items)[Count], Filler filler) {
#pragma unroll
    for (int i = 0; i < Count; i++)
        items[i] = filler;
}

} // namespace detail

#define CTO_ARRANGEMENT(name, first, step)                                                 \
    template <int Threads = 0, class Iterator, class T, int Count>                         \
    CTO_DEVICE void LoadDirect##name(int rank, Iterator tile, T(&items)[Count],            \
                                     int valid = 0x7fffffff) {                             \
        detail::load_items(tile, items, first, step, valid);                               \
    }                                                                                      \
    template <int Threads = 0, class Iterator, class T, int Count, class Filler>           \
    CTO_DEVICE void LoadDirect##name(int rank, Iterator tile, T(&items)[Count], int valid, \
                                     Filler filler) {                                      \
        detail::fill_items(items, filler);                                                 \
        detail::load_items(tile, items, first, step, valid);                               \
    }                                                                                      \
    template <int Threads = 0, class Iterator, class T, int Count>                         \
    CTO_DEVICE void StoreDirect##name(int rank, Iterator tile, T(&items)[Count],           \
                                      int valid = 0x7fffffff) {                            \
        detail::store_items(tile, items, first, step, valid);                              \
    }
CTO_ARRANGEMENT(Blocked, (rank * Count), 1)
CTO_ARRANGEMENT(Striped, rank, Threads)
CTO_ARRANGEMENT(WarpStriped, (rank / 32 * 32 * Count + rank % 32), 32)
#undef CTO_ARRANGEMENT

template <CacheLoadModifier Hint, class T> CTO_DEVICE T ThreadLoad(const T *address) {
    if constexpr (Hint == LOAD_CA)
        return __ldca(address);
    else if constexpr (Hint == LOAD_CG)
        return __ldcg(address);
    else if constexpr (Hint == LOAD_CS)
        return __ldcs(address);
    else if constexpr (Hint == LOAD_LDG)
        return __ldg(address);
    else if constexpr (Hint == LOAD_DEFAULT)
        return *address;
    else if constexpr (Hint == LOAD_VOLATILE && std::is_scalar<T>::value)
        return *(const volatile T *)address;
    else
        return __ldcv(address);
}

template <CacheStoreModifier Hint, class T>
CTO_DEVICE void ThreadStore(T *address, cto_not_deduced<T> value) {
    if constexpr (Hint == STORE_CG)
        __stcg(address, value);
    else if constexpr (Hint == STORE_CS)
        __stcs(address, value);
    else if constexpr (Hint == STORE_DEFAULT || Hint == STORE_WB)
        *address = value;
    else if constexpr (Hint == STORE_VOLATILE && std::is_scalar<T>::value)
        *(volatile T *)address = value;
    else
        __stwt(address, value);
}

} // namespace cub
