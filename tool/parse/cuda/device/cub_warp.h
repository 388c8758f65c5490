// CUB's reductions and scans over a warp, or over equal parts of one.
//
// They are plain C++ over shuffles, and combine values in the order of their lanes, so an operator
// need not commute. Their TempStorage is never touched.
#pragma once

#include <cub/util_type.cuh>
#include <device/shuffle.h>

namespace cub {
namespace detail {

// The total of the first `count` lanes of a part, in its first lane.
template <int Width, class T, class Operator>
CTO_DEVICE T reduce_lanes(unsigned int mask, int rank, int count, T value, Operator combine) {
#pragma unroll
    for (int distance = 1; distance < Width; distance *= 2) {
        T later = cutover::shuffle_down(mask, value, distance, 32);
        if (rank + distance < count)
            value = combine(value, later);
    }
    return value;
}

template <int Width, class T, class Operator>
CTO_DEVICE T scan_lanes(unsigned int mask, int rank, T value, Operator combine) {
#pragma unroll
    for (int distance = 1; distance < Width; distance *= 2) {
        T earlier = cutover::shuffle_up(mask, value, distance, 32);
        if (rank >= distance)
            value = combine(earlier, value);
    }
    return value;
}

// A width that is not a power of two has one part in each warp.
template <int Width> struct WarpPart {
    static_assert(Width >= 1 && Width <= 32, "a logical warp has 1 to 32 threads");

    CTO_DEVICE static int rank() { return cutover::lane_in_warp() % Width; }
    CTO_DEVICE static int first_lane() { return cutover::lane_in_warp() / Width * Width; }
    CTO_DEVICE static unsigned int mask() { return 0xffffffffu >> (32 - Width) << first_lane(); }
};

} // namespace detail

template <class T, int Width = 32, int LegacyArchitecture = 0> struct WarpReduce {
    typedef detail::WarpPart<Width> Part;
    struct TempStorage {
        char unused;
    };

    CTO_DEVICE WarpReduce(TempStorage &) {}

    template <class Operator> CTO_DEVICE T Reduce(T input, Operator combine, int valid = Width) {
        return detail::reduce_lanes<Width>(Part::mask(), Part::rank(), valid, input, combine);
    }
    CTO_DEVICE T Sum(T input, int valid = Width) { return Reduce(input, cub::Sum(), valid); }
    CTO_DEVICE T Min(T input, int valid = Width) { return Reduce(input, cub::Min(), valid); }
    CTO_DEVICE T Max(T input, int valid = Width) { return Reduce(input, cub::Max(), valid); }
};

template <class T, int Width = 32, int LegacyArchitecture = 0> struct WarpScan {
    typedef detail::WarpPart<Width> Part;
    struct TempStorage {
        char unused;
    };

    CTO_DEVICE WarpScan(TempStorage &) {}

    CTO_DEVICE T Broadcast(T input, unsigned int rank) {
        return cutover::shuffle(Part::mask(), input, Part::first_lane() + rank, 32);
    }

    template <class Operator> CTO_DEVICE void InclusiveScan(T input, T &output, Operator combine) {
        output = detail::scan_lanes<Width>(Part::mask(), Part::rank(), input, combine);
    }
    template <class Operator>
    CTO_DEVICE void InclusiveScan(T input, T &output, Operator combine, T &total) {
        InclusiveScan(input, output, combine);
        total = Broadcast(output, Width - 1);
    }

    // Without an initial value, the first lane's output is undefined.
    template <class Operator> CTO_DEVICE void ExclusiveScan(T input, T &output, Operator combine) {
        InclusiveScan(input, input, combine);
        output = cutover::shuffle_up(Part::mask(), input, 1, 32);
    }
    template <class Operator>
    CTO_DEVICE void ExclusiveScan(T input, T &output, T initial, Operator combine) {
        ExclusiveScan(input, output, combine);
        output = Part::rank() == 0 ? initial : T(combine(initial, output));
    }
    template <class Operator>
    CTO_DEVICE void ExclusiveScan(T input, T &output, T initial, Operator combine, T &total) {
        InclusiveScan(input, input, combine, total);
        output = cutover::shuffle_up(Part::mask(), input, 1, 32);
        output = Part::rank() == 0 ? initial : T(combine(initial, output));
    }

    CTO_DEVICE void InclusiveSum(T input, T &output) { InclusiveScan(input, output, Sum()); }
    CTO_DEVICE void InclusiveSum(T input, T &output, T &total) {
        InclusiveScan(input, output, Sum(), total);
    }
    CTO_DEVICE void ExclusiveSum(T input, T &output) { ExclusiveScan(input, output, T(), Sum()); }
    CTO_DEVICE void ExclusiveSum(T input, T &output, T &total) {
        ExclusiveScan(input, output, T(), Sum(), total);
    }
};

} // namespace cub
