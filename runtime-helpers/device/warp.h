/* Warp operations as NVIDIA's own instructions, under CUDA's names and with CUDA's parameters.
 *
 * Other devices have them on sub-groups, or run a kernel's twin, in which each has become an
 * exchange through memory. There the names only let the rest of the file build, and stop a kernel
 * that calls them.
 */
#ifndef CUTOVER_DEVICE_WARP_H
#define CUTOVER_DEVICE_WARP_H

#include "device/warp_emulation.h"

#define CTO_NO_WARPS(result) (__builtin_trap(), (result))

#ifdef CTO_NVIDIA

CTO_WARP_FUNCTION void cto_syncwarp(uint mask) {
    __asm__ volatile("bar.warp.sync %0;" : : "r"(mask) : "memory");
}

CTO_WARP_FUNCTION uint cto_activemask(void) {
    uint mask;
    __asm__ volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}

CTO_WARP_FUNCTION uint cto_ballot_sync(uint mask, int predicate) {
    uint lanes;
    __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; vote.sync.ballot.b32 %0, p, %2; }"
                     : "=r"(lanes)
                     : "r"(predicate), "r"(mask));
    return lanes;
}

#define CTO_VOTE(name)                                                            \
    CTO_WARP_FUNCTION int cto_##name##_sync(uint mask, int predicate) {           \
        __asm__ volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; vote.sync." #name \
                         ".pred p, p, %1;"                                        \
                         "selp.s32 %0, 1, 0, p; }"                                \
                         : "+r"(predicate)                                        \
                         : "r"(mask));                                            \
        return predicate;                                                         \
    }
CTO_VOTE(any)
CTO_VOTE(all)

/* The instruction's third operand holds the width's segment mask, and the last lane in reach. */
#define CTO_SHUFFLE_WORD(name, mode, last_lane, Type, constraint)                               \
    CTO_WARP_FUNCTION Type name(uint mask, Type value, int operand, int width) {                \
        Type result;                                                                            \
        __asm__ volatile("shfl.sync." mode ".b32 %0, %1, %2, %3, %4;"                           \
                         : "=" constraint(result)                                               \
                         : constraint(value), "r"(operand), "r"((32 - width) << 8 | last_lane), \
                           "r"(mask));                                                          \
        return result;                                                                          \
    }
#define CTO_SHUFFLE_TWO_WORDS(name, Type)                                        \
    CTO_WARP_FUNCTION Type name(uint mask, Type value, int operand, int width) { \
        uint2 words = as_uint2(value);                                           \
        words.x = name(mask, words.x, operand, width);                           \
        words.y = name(mask, words.y, operand, width);                           \
        return as_##Type(words);                                                 \
    }
#define CTO_SHUFFLE(name, mode, last_lane)              \
    CTO_SHUFFLE_WORD(name, mode, last_lane, int, "r")   \
    CTO_SHUFFLE_WORD(name, mode, last_lane, uint, "r")  \
    CTO_SHUFFLE_WORD(name, mode, last_lane, float, "f") \
    CTO_SHUFFLE_TWO_WORDS(name, long)                   \
    CTO_SHUFFLE_TWO_WORDS(name, ulong)
CTO_SHUFFLE(cto_shfl_sync, "idx", 31)
CTO_SHUFFLE(cto_shfl_up_sync, "up", 0)
CTO_SHUFFLE(cto_shfl_down_sync, "down", 31)
CTO_SHUFFLE(cto_shfl_xor_sync, "bfly", 31)
#ifdef CTO_HAS_DOUBLE
CTO_SHUFFLE_TWO_WORDS(cto_shfl_sync, double)
CTO_SHUFFLE_TWO_WORDS(cto_shfl_up_sync, double)
CTO_SHUFFLE_TWO_WORDS(cto_shfl_down_sync, double)
CTO_SHUFFLE_TWO_WORDS(cto_shfl_xor_sync, double)
#endif

/* Inline PTX gives the third operand itself. */
#define CTO_RAW_SHUFFLE(mode)                                                                     \
    CTO_WARP_FUNCTION uint cto_raw_shfl_##mode(uint mask, uint value, uint operand, uint reach) { \
        __asm__ volatile("shfl.sync." #mode ".b32 %0, %0, %1, %2, %3;"                            \
                         : "+r"(value)                                                            \
                         : "r"(operand), "r"(reach), "r"(mask));                                  \
        return value;                                                                             \
    }
CTO_RAW_SHUFFLE(idx)
CTO_RAW_SHUFFLE(up)
CTO_RAW_SHUFFLE(down)
CTO_RAW_SHUFFLE(bfly)

#if CTO_PTX_LEVEL >= 90
CTO_WARP_FUNCTION uint cto_elect_sync(uint mask) {
    uint leader;
    __asm__ volatile("{ .reg .pred p; elect.sync %0|p, %1; }" : "=r"(leader) : "r"(mask));
    return leader;
}
#endif

#define CTO_COMBINE(name, instruction, Result, Type, constraint) \
    CTO_WARP_FUNCTION Result name(uint mask, Type value) {       \
        Result result;                                           \
        __asm__ volatile(instruction " %0, %1, %2;"              \
                         : "=r"(result)                          \
                         : constraint(value), "r"(mask));        \
        return result;                                           \
    }
CTO_COMBINE(cto_match_any_sync, "match.any.sync.b32", uint, int, "r")
CTO_COMBINE(cto_match_any_sync, "match.any.sync.b32", uint, uint, "r")
CTO_COMBINE(cto_match_any_sync, "match.any.sync.b64", uint, long, "l")
CTO_COMBINE(cto_match_any_sync, "match.any.sync.b64", uint, ulong, "l")
CTO_COMBINE(cto_reduce_add_sync, "redux.sync.add.s32", int, int, "r")
CTO_COMBINE(cto_reduce_min_sync, "redux.sync.min.s32", int, int, "r")
CTO_COMBINE(cto_reduce_max_sync, "redux.sync.max.s32", int, int, "r")
CTO_COMBINE(cto_reduce_add_sync, "redux.sync.add.u32", uint, uint, "r")
CTO_COMBINE(cto_reduce_min_sync, "redux.sync.min.u32", uint, uint, "r")
CTO_COMBINE(cto_reduce_max_sync, "redux.sync.max.u32", uint, uint, "r")
CTO_COMBINE(cto_reduce_and_sync, "redux.sync.and.b32", uint, uint, "r")
CTO_COMBINE(cto_reduce_or_sync, "redux.sync.or.b32", uint, uint, "r")
CTO_COMBINE(cto_reduce_xor_sync, "redux.sync.xor.b32", uint, uint, "r")

#undef CTO_VOTE
#undef CTO_SHUFFLE_WORD
#undef CTO_SHUFFLE_TWO_WORDS
#undef CTO_SHUFFLE
#undef CTO_RAW_SHUFFLE
#undef CTO_COMBINE

#elif defined(CTO_SUB_GROUP)
#include "device/warp_on_sub_groups.h"
#else

#define cto_syncwarp(mask) __builtin_trap()
#define cto_elect_sync(mask) CTO_NO_WARPS(0u)
#define cto_activemask() CTO_NO_WARPS(0u)
#define cto_ballot_sync(mask, predicate) CTO_NO_WARPS(0u)
#define cto_any_sync(mask, predicate) CTO_NO_WARPS(0)
#define cto_all_sync(mask, predicate) CTO_NO_WARPS(0)
#define cto_match_any_sync(mask, value) CTO_NO_WARPS(0u)
#define cto_shfl_sync(mask, value, operand, width) CTO_NO_WARPS(value)
#define cto_shfl_up_sync(mask, value, operand, width) CTO_NO_WARPS(value)
#define cto_shfl_down_sync(mask, value, operand, width) CTO_NO_WARPS(value)
#define cto_shfl_xor_sync(mask, value, operand, width) CTO_NO_WARPS(value)
#define cto_raw_shfl_idx(mask, value, operand, reach) CTO_NO_WARPS(value)
#define cto_raw_shfl_up(mask, value, operand, reach) CTO_NO_WARPS(value)
#define cto_raw_shfl_down(mask, value, operand, reach) CTO_NO_WARPS(value)
#define cto_raw_shfl_bfly(mask, value, operand, reach) CTO_NO_WARPS(value)
#define cto_reduce_add_sync(mask, value) CTO_NO_WARPS(value)
#define cto_reduce_min_sync(mask, value) CTO_NO_WARPS(value)
#define cto_reduce_max_sync(mask, value) CTO_NO_WARPS(value)
#define cto_reduce_and_sync(mask, value) CTO_NO_WARPS(value)
#define cto_reduce_or_sync(mask, value) CTO_NO_WARPS(value)
#define cto_reduce_xor_sync(mask, value) CTO_NO_WARPS(value)

#endif
#endif
