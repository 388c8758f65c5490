/* wmma's steps on sub-groups. Fragments keep NVIDIA's layout, which wmma.h of the tool describes.
 *
 * Halves and bfloat16 go to the matrix unit, where there is one for sub-groups of this size. All
 * else is mma_emulation.h, which then reads the other lanes' factors by shuffles.
 */
#ifndef CUTOVER_DEVICE_MMA_ON_SUB_GROUPS_H
#define CUTOVER_DEVICE_MMA_ON_SUB_GROUPS_H

#include "device/matrix_unit.h"
#include "device/mma_emulation.h"

#define CTO_EMULATED_STEP(name, format, Sums)                                      \
    CTO_WARP_FUNCTION Sums name(uint4 wide, uint2 narrow, Sums sums) {             \
        const uint words[] = {wide.x, wide.y, wide.z, wide.w, narrow.x, narrow.y}; \
        return cto_mma_lanes(format, Sums, words, cto_lane(), sums);               \
    }
CTO_EMULATED_STEP(cto_step_tf32, tf32, float4)
CTO_EMULATED_STEP(cto_step_char, char, int4)
CTO_EMULATED_STEP(cto_step_uchar, uchar, int4)

#ifndef CTO_MATRIX_UNIT
CTO_EMULATED_STEP(cto_step_half, half, float4)
CTO_EMULATED_STEP(cto_step_bfloat16, bfloat16, float4)
#else
CTO_EMULATED_STEP(cto_emulate_half, half, float4)
CTO_EMULATED_STEP(cto_emulate_bfloat16, bfloat16, float4)

/* The unit's B is the wide operand, and its A the narrow one, of whose 8 lines each group of lanes
 * gets the sums of so many. That way round, few sums lie in a register that depends on the lane. */
enum { CTO_GROUP_LINES = 8 / CTO_UNIT_GROUPS };

typedef union {
    cto_unit_b whole;
    uint at[CTO_UNIT_WORDS];
} cto_unit_words;

/* These two serve the warp that starts at lane `first` of the sub-group. */

CTO_WARP_FUNCTION void cto_spread_factors(uint4 wide, uint2 narrow, uint first, cto_unit_words *a,
                                          cto_unit_words *b) {
    const uint lane = cto_sub_group_lane(), row = cto_unit_a_line(lane);
    const uint narrow_line = row / CTO_UNIT_SUMS * CTO_GROUP_LINES + row % CTO_GROUP_LINES;
#pragma unroll
    for (uint word = 0; word < CTO_UNIT_WORDS; word++) {
        const uint each = CTO_UNIT_WORDS / 2, holder = first + (lane / 16 * each + word % each) % 4;
        const uint2 strips = word < each ? wide.lo : wide.hi;
        const uint upper = cto_sub_group_read(strips.x, holder + lane % 8 * 4);
        const uint lower = cto_sub_group_read(strips.y, holder + lane % 8 * 4);
        b->at[word] = lane & 8 ? lower : upper;
        a->at[word] =
            cto_sub_group_read(word < each ? narrow.x : narrow.y, holder + narrow_line * 4);
    }
}

CTO_WARP_FUNCTION float4 cto_collect_sums(cto_unit_reals product, uint first, float4 sums) {
    const uint column = cto_lane() % 4 * 2;
    const uint holder = column / CTO_GROUP_LINES * 16 + cto_lane() / 4;
#pragma unroll
    for (uint pair = 0; pair < CTO_GROUP_LINES; pair += 2) {
        const uint x = as_uint(product[pair]), y = as_uint(product[pair + 1]);
        const uint4 found =
            (uint4)(cto_sub_group_read(x, holder), cto_sub_group_read(y, holder),
                    cto_sub_group_read(x, holder + 8), cto_sub_group_read(y, holder + 8));
        if (column % CTO_GROUP_LINES == pair && (cto_sub_group_lane() & 32) == first)
            sums += as_float4(found);
    }
    return sums;
}

/* MFMA takes all 64 lanes, so a warp cannot use it while the other of its wave is elsewhere. */
#define CTO_UNIT_WARP_STEP(format)                                                        \
    CTO_WARP_FUNCTION float4 cto_step_##format(uint4 wide, uint2 narrow, float4 sums) {   \
        if (CTO_SUB_GROUP == 64 && ~cto_sub_group_ballot(true))                           \
            return cto_emulate_##format(wide, narrow, sums);                              \
        _Pragma("unroll") for (uint first = 0; first < CTO_SUB_GROUP; first += 32) {      \
            cto_unit_words a, b;                                                          \
            cto_spread_factors(wide, narrow, first, &a, &b);                              \
            sums = cto_collect_sums(cto_unit_##format(a.whole, b.whole, 0), first, sums); \
        }                                                                                 \
        return sums;                                                                      \
    }
CTO_UNIT_WARP_STEP(half)
CTO_UNIT_WARP_STEP(bfloat16)
#undef CTO_UNIT_WARP_STEP

#endif
#undef CTO_EMULATED_STEP

#endif
