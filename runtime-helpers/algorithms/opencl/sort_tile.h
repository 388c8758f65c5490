/* A stable sort of one tile of entries in local memory, by their digits. An entry is a digit of
 * eight bits above an index of twelve. A work-group has a work-item for each digit.
 *
 * Build option: ITEMS, the entries for each work-item. */
#ifndef CUTOVER_ALGORITHMS_OPENCL_SORT_TILE_H
#define CUTOVER_ALGORITHMS_OPENCL_SORT_TILE_H

#define VALUE uint
#define IDENTITY 0
#define COMBINE(a, b) ((a) + (b))
#include "algorithms/opencl/group_scan.h"

#define TILE (GROUP_SIZE * ITEMS)
#define DIGIT_SHIFT 12
#define INDEX_MASK 0xfff

/* The sorted entries that have one digit. */
typedef struct {
    uint start, count;
} digit_span;

#if CTO_NVIDIA

#define WARP_SIZE 32
#define RANK_SHIFT (DIGIT_SHIFT + 8) /* in registers, an entry has its rank above it */
#define WARPS (GROUP_SIZE / WARP_SIZE)

typedef struct {
    uint entries[TILE];
    ushort counts[WARPS][GROUP_SIZE];
    scan_memory scan;
} tile_memory;

/* The lanes in which `bit` of `word` is as it is in this one. */
static inline uint lanes_that_agree(uint word, uint bit) {
    uint lanes;
    __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1;"
                     " @!p not.b32 %0, %0; }"
                     : "=&r"(lanes)
                     : "r"(word & 1u << bit));
    return lanes;
}

static inline void warp_barrier(void) { __asm__ volatile("bar.warp.sync -1;" ::: "memory"); }

/* Each warp ranks its own stretch of the tile, 32 entries at a time. Barriers come first and last.
 * Returns the span of this work-item's digit. */
static inline digit_span sort_tile(__local tile_memory *memory) {
    const uint item = get_local_id(0), warp = item / WARP_SIZE, lane = item % WARP_SIZE;
    __local ushort *counts = memory->counts[warp];
    uint own[ITEMS];
    UNROLLED for (int i = 0; i < WARPS; i++) memory->counts[i][item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < ITEMS; i++) {
        own[i] = memory->entries[(warp * ITEMS + i) * WARP_SIZE + lane];
    }
    UNROLLED for (int i = 0; i < ITEMS; i++) {
        uint peers = ~0u;
        UNROLLED for (int bit = 0; bit < 8; bit++) peers &=
            lanes_that_agree(own[i], DIGIT_SHIFT + bit);
        const uint rank = counts[own[i] >> DIGIT_SHIFT] + popcount(peers & ((1u << lane) - 1));
        warp_barrier();
        if (peers >> lane == 1)
            counts[own[i] >> DIGIT_SHIFT] = rank + 1;
        warp_barrier();
        own[i] |= rank << RANK_SHIFT;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint in_earlier_warps[WARPS], count = 0;
    UNROLLED for (int i = 0; i < WARPS; i++) {
        in_earlier_warps[i] = count;
        count += memory->counts[i][item];
    }
    const uint start = scan_group(memory->scan, count).before;
    UNROLLED for (int i = 0; i < WARPS; i++) memory->counts[i][item] = start + in_earlier_warps[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < ITEMS; i++) {
        own[i] += (uint)counts[own[i] >> DIGIT_SHIFT & 0xff] << RANK_SHIFT;
    }
    UNROLLED for (int i = 0; i < ITEMS; i++) {
        memory->entries[own[i] >> RANK_SHIFT] = own[i] % (1u << RANK_SHIFT);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return (digit_span){start, count};
}

#else

#define NIBBLES 16

typedef struct {
    uint entries[TILE];
    ushort counts[NIBBLES * GROUP_SIZE];
    scan_memory scan;
} tile_memory;

/* Turns the counts into their exclusive scan. Each work-item takes NIBBLES of them in a row. */
static void scan_counts(__local tile_memory *memory) {
    __local ushort *own = memory->counts + get_local_id(0) * NIBBLES;
    uint total = 0;
    for (int i = 0; i < NIBBLES; i++)
        total += own[i];
    uint before = scan_group(memory->scan, total).before;
    for (int i = 0; i < NIBBLES; i++) {
        const uint here = own[i];
        own[i] = before;
        before += here;
    }
}

static void sort_by_nibble(__local tile_memory *memory, uint shift) {
    const uint item = get_local_id(0);
    __local ushort *counts = memory->counts + item;
    uint own[ITEMS], ranks[ITEMS];
    for (int nibble = 0; nibble < NIBBLES; nibble++)
        counts[nibble * GROUP_SIZE] = 0;
    UNROLLED for (int i = 0; i < ITEMS; i++) {
        own[i] = memory->entries[item * ITEMS + i];
        ranks[i] = counts[(own[i] >> shift) % NIBBLES * GROUP_SIZE]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    scan_counts(memory);
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < ITEMS; i++) {
        memory->entries[counts[(own[i] >> shift) % NIBBLES * GROUP_SIZE] + ranks[i]] = own[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

static uint count_digits_below(__local const uint *entries, uint digit) {
    uint below = 0;
    UNROLLED for (uint step = TILE / 2; step > 0; step /= 2) {
        below += entries[below + step - 1] >> DIGIT_SHIFT < digit ? step : 0;
    }
    return below + (entries[below] >> DIGIT_SHIFT < digit);
}

/* The same with no warps: by the low four bits, and then by the high ones. */
static digit_span sort_tile(__local tile_memory *memory) {
    barrier(CLK_LOCAL_MEM_FENCE);
    sort_by_nibble(memory, DIGIT_SHIFT);
    sort_by_nibble(memory, DIGIT_SHIFT + 4);
    const uint start = count_digits_below(memory->entries, get_local_id(0));
    const uint end = count_digits_below(memory->entries, get_local_id(0) + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    return (digit_span){start, end - start};
}

#endif

#endif
