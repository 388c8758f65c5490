// What the warps of a tile of more than 32 threads do together. No target has a barrier for part of
// a block, so they count their arrivals in shared memory, and poll.
#pragma once

#include <device/shuffle.h>

namespace cutover {

template <unsigned int Size> struct WideTile {
    static constexpr unsigned int warps = Size / 32;

    CTO_DEVICE static unsigned int *arrivals() {
        __attribute__((shared)) unsigned int counts[1024 / Size];
        return &counts[rank_in_block() / Size];
    }

    // One value for each warp of this tile.
    template <class T> CTO_DEVICE static T *slots() {
        __attribute__((shared, aligned(alignof(T)))) char bytes[32 * sizeof(T)];
        return (T *)bytes + rank_in_block() / Size * warps;
    }

    CTO_DEVICE static unsigned int warp() { return rank_in_block() % Size / 32; }

    // The first barrier waits for any that still poll in an earlier partition of the same size.
    template <class Parent> CTO_DEVICE static void start(const Parent &parent) {
        parent.sync();
        if (rank_in_block() % Size == 0)
            *arrivals() = 0;
        parent.sync();
    }

    CTO_DEVICE static void sync() {
        __syncwarp();
        if (lane_in_warp() == 0) {
            __threadfence_block();
            unsigned int round = atomicAdd(arrivals(), 1u) / warps;
            while (*(volatile unsigned int *)arrivals() / warps == round)
                continue;
            __threadfence_block();
        }
        __syncwarp();
    }

    // Each warp offers the value of its lane `from`. Returns those of warps `first` to `last`,
    // combined.
    template <class T, class Operator>
    CTO_DEVICE static T gather(T value, unsigned int from, unsigned int first, unsigned int last,
                               Operator combine) {
        if (lane_in_warp() == from)
            slots<T>()[warp()] = value;
        sync();
        T total = slots<T>()[first];
        for (unsigned int other = first + 1; other <= last; other++)
            total = combine(total, slots<T>()[other]);
        sync();
        return total;
    }
};

} // namespace cutover
