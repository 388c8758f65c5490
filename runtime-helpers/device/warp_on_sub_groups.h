/* The operations of warp.h on sub-groups. The lanes of a mask must run together when they get here,
 * which the tool has made sure of for each kernel that it marks CTO_SUITS_SUB_GROUPS. */
#ifndef CUTOVER_DEVICE_WARP_ON_SUB_GROUPS_H
#define CUTOVER_DEVICE_WARP_ON_SUB_GROUPS_H

#include "device/sub_groups.h"
#include "device/warp_emulation.h"

CTO_WARP_FUNCTION void cto_syncwarp(uint mask) { cto_sub_group_wait(); }

CTO_WARP_FUNCTION uint cto_activemask(void) { return cto_ballot(true); }

CTO_WARP_FUNCTION uint cto_ballot_sync(uint mask, int predicate) {
    return mask & cto_ballot(predicate);
}

CTO_WARP_FUNCTION int cto_any_sync(uint mask, int predicate) {
    return cto_ballot_sync(mask, predicate) != 0;
}

CTO_WARP_FUNCTION int cto_all_sync(uint mask, int predicate) {
    return cto_ballot_sync(mask, !predicate) == 0;
}

CTO_WARP_FUNCTION uint cto_elect_sync(uint mask) {
    return cto_lowest_lane(mask & cto_activemask());
}

CTO_WARP_FUNCTION ulong cto_read_lane(ulong value, uint lane) {
    return upsample(cto_read_lane((uint)(value >> 32), lane), cto_read_lane((uint)value, lane));
}

#define CTO_SHUFFLE(name, Type, Bits)                                                   \
    CTO_WARP_FUNCTION Type name##_sync(uint mask, Type value, int operand, int width) { \
        return as_##Type(                                                               \
            cto_read_lane(as_##Bits(value), name##_lane(cto_lane(), operand, width)));  \
    }
#define CTO_SHUFFLES(Type, Bits)           \
    CTO_SHUFFLE(cto_shfl, Type, Bits)      \
    CTO_SHUFFLE(cto_shfl_up, Type, Bits)   \
    CTO_SHUFFLE(cto_shfl_down, Type, Bits) \
    CTO_SHUFFLE(cto_shfl_xor, Type, Bits)
CTO_SHUFFLES(int, uint)
CTO_SHUFFLES(uint, uint)
CTO_SHUFFLES(float, uint)
CTO_SHUFFLES(long, ulong)
CTO_SHUFFLES(ulong, ulong)
#ifdef CTO_HAS_DOUBLE
CTO_SHUFFLES(double, ulong)
#endif

#define CTO_RAW_SHUFFLE(name)                                                      \
    CTO_WARP_FUNCTION uint name(uint mask, uint value, uint operand, uint reach) { \
        return cto_read_lane(value, name##_lane(cto_lane(), operand, reach));      \
    }
CTO_RAW_SHUFFLE(cto_raw_shfl_idx)
CTO_RAW_SHUFFLE(cto_raw_shfl_up)
CTO_RAW_SHUFFLE(cto_raw_shfl_down)
CTO_RAW_SHUFFLE(cto_raw_shfl_bfly)

/* Lanes with one mask go round together, so each reads only lanes that are still in the loop. */
#define CTO_FOR_EACH_LANE(left, mask) for (uint left = (mask); left; left &= left - 1)

#define CTO_MATCH(Type, Bits)                                                     \
    CTO_WARP_FUNCTION uint cto_match_any_sync(uint mask, Type value) {            \
        uint lanes = 0;                                                           \
        CTO_FOR_EACH_LANE(left, mask & cto_activemask()) {                        \
            const Bits other = cto_read_lane((Bits)value, cto_lowest_lane(left)); \
            lanes |= other == (Bits)value ? left & -left : 0;                     \
        }                                                                         \
        return lanes;                                                             \
    }
CTO_MATCH(int, uint)
CTO_MATCH(uint, uint)
CTO_MATCH(long, ulong)
CTO_MATCH(ulong, ulong)

/* `step` is an expression of result and other. A whole warp takes five of them. */
#define CTO_REDUCE(name, Type, start, step)                                        \
    CTO_WARP_FUNCTION Type cto_reduce_##name##_sync(uint mask, Type value) {       \
        const uint lanes = mask & cto_activemask();                                \
        Type result = lanes == ~0u ? value : (start);                              \
        for (uint distance = 16; lanes == ~0u && distance; distance /= 2) {        \
            const Type other = cto_read_lane((uint)result, cto_lane() ^ distance); \
            result = (step);                                                       \
        }                                                                          \
        CTO_FOR_EACH_LANE(left, lanes == ~0u ? 0 : lanes) {                        \
            const Type other = cto_read_lane((uint)value, cto_lowest_lane(left));  \
            result = (step);                                                       \
        }                                                                          \
        return result;                                                             \
    }
CTO_REDUCE(add, int, 0, (uint)result + (uint)other)
CTO_REDUCE(min, int, INT_MAX, min(result, other))
CTO_REDUCE(max, int, INT_MIN, max(result, other))
CTO_REDUCE(add, uint, 0, result + other)
CTO_REDUCE(min, uint, UINT_MAX, min(result, other))
CTO_REDUCE(max, uint, 0, max(result, other))
CTO_REDUCE(and, uint, UINT_MAX, result &other)
CTO_REDUCE(or, uint, 0, result | other)
CTO_REDUCE(xor, uint, 0, result ^ other)

#undef CTO_SHUFFLE
#undef CTO_SHUFFLES
#undef CTO_RAW_SHUFFLE
#undef CTO_FOR_EACH_LANE
#undef CTO_MATCH
#undef CTO_REDUCE

#endif
