// What a cooperative group computes together: reductions, scans and copies.
#pragma once

#include <device/cooperative_groups.h>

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

template <class Group, class T> CTO_DEVICE T inclusive_scan(const Group &group, T value) {
    return inclusive_scan(group, value, plus<T>());
}
template <class Group, class T> CTO_DEVICE T exclusive_scan(const Group &group, T value) {
    return exclusive_scan(group, value, plus<T>());
}

template <unsigned int Size, class T, class Operator>
CTO_DEVICE T reduce(const thread_block_tile<Size> &tile, T value, Operator combine) {
#pragma unroll
    for (int flipped = Size / 2; flipped > 0; flipped /= 2)
        value = combine(value, cutover::shuffle_xor(tile.mask(), value, flipped, Size));
    return value;
}

template <class T, class Operator>
CTO_DEVICE T reduce(const coalesced_group &group, T value, Operator combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

// A copy is done by the time that memcpy_async returns, so waiting for it is only a barrier.

template <class Group, class T>
CTO_DEVICE void memcpy_async(const Group &group, T *destination, size_t capacity, const T *source,
                             size_t count) {
    for (size_t i = group.thread_rank(); i < min(capacity, count); i += group.size())
        destination[i] = source[i];
}

template <class Group>
CTO_DEVICE void memcpy_async(const Group &group, void *destination, const void *source,
                             size_t bytes) {
    memcpy_async(group, (char *)destination, bytes, (const char *)source, bytes);
}

template <class Group, class T>
CTO_DEVICE void memcpy_async(const Group &group, T *destination, const T *source, size_t bytes) {
    if (bytes % sizeof(T) == 0)
        memcpy_async(group, destination, bytes / sizeof(T), source, bytes / sizeof(T));
    else
        memcpy_async(group, (char *)destination, bytes, (const char *)source, bytes);
}

template <class Group> CTO_DEVICE void wait(const Group &group) { group.sync(); }
template <unsigned int Pending, class Group> CTO_DEVICE void wait_prior(const Group &group) {
    group.sync();
}

} // namespace cooperative_groups
