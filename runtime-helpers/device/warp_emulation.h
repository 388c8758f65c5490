/* Warp operations where warps are not native.
 *
 * Each lane that takes part has stored its operand in `lanes`, an array of 32. These functions then
 * give one lane's result. `mask` holds the lanes that were both named and present.
 */
#ifndef CUTOVER_DEVICE_WARP_EMULATION_H
#define CUTOVER_DEVICE_WARP_EMULATION_H

#include "device/base.h"

/* The lane that a shuffle reads. One that is out of reach stands for the reader itself. */

CTO_FUNCTION uint cto_shfl_lane(uint lane, int source, int width) {
    return (lane & -width) | (source & (width - 1));
}

CTO_FUNCTION uint cto_shfl_up_lane(uint lane, uint distance, int width) {
    return (lane & (width - 1)) >= distance % 32 ? lane - distance % 32 : lane;
}

CTO_FUNCTION uint cto_shfl_down_lane(uint lane, uint distance, int width) {
    return (lane & (width - 1)) + distance % 32 < (uint)width ? lane + distance % 32 : lane;
}

/* An earlier segment is in reach, and a later one is not. */
CTO_FUNCTION uint cto_shfl_xor_lane(uint lane, int flipped, int width) {
    uint source = (lane ^ flipped) % 32;
    return source <= (lane | (width - 1)) ? source : lane;
}

/* The same for PTX's shfl, where `reach` has a mask of the segment's bits in its second byte, and
 * in its first the segment's last lane, or for `up` its first. A source out of reach is -1. */
#define CTO_RAW_SHUFFLE_LANE(mode, source, is_within)                                 \
    CTO_FUNCTION int cto_raw_shfl_##mode##_source(int lane, uint given, uint reach) { \
        int operand = given % 32, segment = reach >> 8 & 31;                          \
        int limit = (lane & segment) | (reach % 32 & ~segment);                       \
        return (source)is_within limit ? (source) : -1;                               \
    }                                                                                 \
    CTO_FUNCTION uint cto_raw_shfl_##mode##_lane(int lane, uint given, uint reach) {  \
        int found = cto_raw_shfl_##mode##_source(lane, given, reach);                 \
        return found < 0 ? lane : found;                                              \
    }
CTO_RAW_SHUFFLE_LANE(idx, (lane & segment) | (operand & ~segment), <=)
CTO_RAW_SHUFFLE_LANE(up, lane - operand, >=)
CTO_RAW_SHUFFLE_LANE(down, lane + operand, <=)
CTO_RAW_SHUFFLE_LANE(bfly, lane ^ operand, <=)
#undef CTO_RAW_SHUFFLE_LANE

CTO_FUNCTION uint cto_lowest_lane(uint mask) { return popcount(~mask & (mask - 1)); }

/* Folds the lanes of `mask` into `result`. `step` is an expression of result, value and lane. */
#define CTO_FOLD(name, Result, Value, start, step)                       \
    CTO_FUNCTION Result name(const CTO_SHARED Value *lanes, uint mask) { \
        Result result = (start);                                         \
        for (uint lane = 0; lane < 32; lane++) {                         \
            Value value = lanes[lane];                                   \
            if (mask >> lane & 1)                                        \
                result = (step);                                         \
        }                                                                \
        return result;                                                   \
    }
CTO_FOLD(cto_ballot_lanes, uint, int, 0, result | (uint)(value != 0) << lane)
CTO_FOLD(cto_any_lanes, int, int, 0, result || value)
CTO_FOLD(cto_all_lanes, int, int, 1, result &&value)
CTO_FOLD(cto_add_int_lanes, int, int, 0, (int)((uint)result + (uint)value))
CTO_FOLD(cto_min_int_lanes, int, int, INT_MAX, value < result ? value : result)
CTO_FOLD(cto_max_int_lanes, int, int, INT_MIN, value > result ? value : result)
CTO_FOLD(cto_add_uint_lanes, uint, uint, 0, result + value)
CTO_FOLD(cto_min_uint_lanes, uint, uint, UINT_MAX, value < result ? value : result)
CTO_FOLD(cto_max_uint_lanes, uint, uint, 0, value > result ? value : result)
CTO_FOLD(cto_and_uint_lanes, uint, uint, UINT_MAX, result &value)
CTO_FOLD(cto_or_uint_lanes, uint, uint, 0, result | value)
CTO_FOLD(cto_xor_uint_lanes, uint, uint, 0, result ^ value)
#undef CTO_FOLD

/* The lanes whose operand, of `words` words, equals this lane's. */
CTO_FUNCTION uint cto_match_lanes(const CTO_SHARED void *lanes, uint words, uint own, uint mask) {
    const CTO_SHARED uint *bits = (const CTO_SHARED uint *)lanes;
    for (uint word = 0; word < 32 * words; word++)
        if (bits[word] != bits[own * words + word % words])
            mask &= ~(1u << word / words);
    return mask;
}

#endif
