// What a cooperative group computes together: reductions, scans and copies.
#pragma once

#include <device/cooperative_groups.h>
#include <device/copies.h>

namespace cooperative_groups {

// less and greater give the value that wins, not a truth value.
#define CTO_OPERATOR(name, result)                                 \
    template <class T> struct name {                               \
        CTO_DEVICE T operator()(T a, T b) const { return result; } \
    };
CTO_OPERATOR(plus, (a + b))
CTO_OPERATOR(less, (b < a ? b : a))
CTO_OPERATOR(greater, (a < b ? b : a))
CTO_OPERATOR(bit_and, (a & b))
CTO_OPERATOR(bit_or, (a | b))
CTO_OPERATOR(bit_xor, (a ^ b))
#undef CTO_OPERATOR

template <class Group, class T, class Operator>
CTO_DEVICE T inclusive_scan(const Group &group, T value, Operator combine) {
    for (unsigned int distance = 1; distance < group.size(); distance *= 2) {
        T earlier = group.shfl_up(value, distance);
        if (group.thread_rank() >= distance)
            value = combine(value, earlier);
    }
    return value;
}

template <class Group, class T, class Operator>
CTO_DEVICE T exclusive_scan(const Group &group, T value, Operator combine) {
    T earlier = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() == 0 ? T() : earlier;
}

// A tile of several warps scans each warp, and then takes in the totals of the earlier ones.
template <unsigned int Size, class Parent, class T, class Operator,
          class = typename std::enable_if<(Size > 32)>::type>
CTO_DEVICE T inclusive_scan(const thread_block_tile<Size, Parent> &tile, T value,
                            Operator combine) {
    value = inclusive_scan(thread_block_tile<32>(0, 1), value, combine);
    T before = tile.gather(value, 31, 0, max(tile.warp(), 1u) - 1, combine);
    return tile.warp() == 0 ? value : T(combine(before, value));
}

template <unsigned int Size, class Parent, class T, class Operator,
          class = typename std::enable_if<(Size > 32)>::type>
CTO_DEVICE T exclusive_scan(const thread_block_tile<Size, Parent> &tile, T value,
                            Operator combine) {
    value = inclusive_scan(tile, value, combine);
    T earlier = thread_block_tile<32>::shfl_up(value, 1);
    T before = tile.gather(value, 31, max(tile.warp(), 1u) - 1, 0, combine);
    return cutover::lane_in_warp() != 0 ? earlier : tile.warp() != 0 ? before : T();
}

template <class Group, class T> CTO_DEVICE T inclusive_scan(const Group &group, T value) {
    return inclusive_scan(group, value, plus<T>());
}
template <class Group, class T> CTO_DEVICE T exclusive_scan(const Group &group, T value) {
    return exclusive_scan(group, value, plus<T>());
}

template <unsigned int Size, class T, class Operator>
CTO_DEVICE T reduce(const thread_block_tile<Size> &tile, T value, Operator combine) {
    if constexpr (Size > 32) {
        value = reduce(thread_block_tile<32>(0, 1), value, combine);
        return tile.gather(value, 0, 0, tile.warps - 1, combine);
    } else {
#pragma unroll
        for (int flipped = Size / 2; flipped > 0; flipped /= 2)
            value = combine(value, cutover::shuffle_xor(tile.mask(), value, flipped, Size));
        return value;
    }
}

template <class T, class Operator>
CTO_DEVICE T reduce(const coalesced_group &group, T value, Operator combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

// Each call is one batch of copies. This form counts bytes.
template <class Group, class To, class From, class Size>
CTO_DEVICE void memcpy_async(const Group &group, To *destination, const From *source, Size size) {
    cutover::start_copy(group.thread_rank(), group.size(), destination, source, size);
    __pipeline_commit();
}

// This form counts elements.
template <class Group, class T>
CTO_DEVICE void memcpy_async(const Group &group, T *destination, size_t capacity, const T *source,
                             size_t count) {
    memcpy_async(group, destination, source, min(capacity, count) * sizeof(T));
}

template <unsigned int Pending, class Group> CTO_DEVICE void wait_prior(const Group &group) {
    __pipeline_wait_prior(Pending);
    group.sync();
}
template <class Group> CTO_DEVICE void wait(const Group &group) { wait_prior<0>(group); }

} // namespace cooperative_groups
