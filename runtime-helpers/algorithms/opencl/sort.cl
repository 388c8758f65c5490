/* A stable sort of KEYs by one digit of up to eight bits. Each key has a value of WORDS WORDs.
 *
 * A work-group takes one chunk of the array, and has a work-item for each digit. `places` holds a
 * number for each chunk of the first digit, then for each of the second, and so on. */
#include "device/base.h"

#define GROUP_SIZE 256
#define TILE (GROUP_SIZE * ITEMS)
#define NIBBLES 16
#define SIGN ((KEY)1 << (8 * sizeof(KEY) - 1))

#define PARAMETERS                                                                                 \
    __global const KEY *keys, __global KEY *sorted_keys, __global const WORD *values,              \
        __global WORD *sorted_values, __global uint *places, ulong count, ulong chunk, uint shift, \
        uint mask, uint flip

/* The two zeros of a real count as equal. */
static uint digit_of(KEY bits, uint shift, uint mask, uint flip) {
#if defined(KEY_IS_REAL)
    bits = bits > SIGN ? ~bits : bits | SIGN;
#elif defined(KEY_IS_SIGNED)
    bits ^= SIGN;
#endif
    return ((uint)(bits >> shift) & mask) ^ flip;
}

__kernel void count_digits(PARAMETERS) {
    __local uint counts[GROUP_SIZE];
    const uint item = get_local_id(0);
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (ulong i = start + item; i < end; i += GROUP_SIZE)
        atomic_inc(&counts[digit_of(keys[i], shift, mask, flip)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    places[item * get_num_groups(0) + get_group_id(0)] = counts[item];
}

/* Turns the counts into their exclusive scan. Each work-item takes NIBBLES of them in a row. */
static void scan_counts(__local ushort *counts, __local uint *sums) {
    const uint item = get_local_id(0);
    __local ushort *own = counts + item * NIBBLES;
    uint total = 0;
    for (int i = 0; i < NIBBLES; i++)
        total += own[i];
    sums[item] = total;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < 16) {
        for (int i = 1; i < 16; i++)
            sums[16 * item + i] += sums[16 * item + i - 1];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    uint before = sums[item] - total;
    for (uint row = 0; row < item / 16; row++)
        before += sums[16 * row + 15];
    for (int i = 0; i < NIBBLES; i++) {
        const uint here = own[i];
        own[i] = before;
        before += here;
    }
}

/* Sorts the tile's entries stably by the four bits at `shift`. */
static void sort_by_nibble(__local uint *entries, __local ushort *counts, __local uint *sums,
                           uint shift) {
    const uint item = get_local_id(0);
    uint own[ITEMS], ranks[ITEMS];
    for (int nibble = 0; nibble < NIBBLES; nibble++)
        counts[nibble * GROUP_SIZE + item] = 0;
#pragma unroll
    for (int i = 0; i < ITEMS; i++) {
        own[i] = entries[item * ITEMS + i];
        ranks[i] = counts[(own[i] >> shift) % NIBBLES * GROUP_SIZE + item]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    scan_counts(counts, sums);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int i = 0; i < ITEMS; i++)
        entries[counts[(own[i] >> shift) % NIBBLES * GROUP_SIZE + item] + ranks[i]] = own[i];
    barrier(CLK_LOCAL_MEM_FENCE);
}

/* Each tile is sorted in local memory first, so that neighbours write to neighbouring places. An
 * entry is a digit above an index in the tile. Those past the array's end sort last. */
__kernel void move_elements(PARAMETERS) {
    __local uint entries[TILE], sums[GROUP_SIZE], next_place[GROUP_SIZE], offsets[GROUP_SIZE];
    __local ushort counts[NIBBLES * GROUP_SIZE];
    const uint item = get_local_id(0);
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    next_place[item] = places[item * get_num_groups(0) + get_group_id(0)];
    for (ulong tile = start; tile < end; tile += TILE) {
        const uint size = min(end - tile, (ulong)TILE);
        for (uint turn = 0, i = item; turn < ITEMS; turn++, i += GROUP_SIZE)
            entries[i] = (i < size ? digit_of(keys[tile + i], shift, mask, flip) : 255) << 16 | i;
        barrier(CLK_LOCAL_MEM_FENCE);
        sort_by_nibble(entries, counts, sums, 16);
        sort_by_nibble(entries, counts, sums, 20);

        for (uint turn = 0, i = item; turn < ITEMS; turn++, i += GROUP_SIZE) {
            const uint digit = entries[i] >> 16;
            if (i == 0 || entries[i - 1] >> 16 != digit)
                offsets[digit] = next_place[digit] - i;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint turn = 0, i = item; turn < ITEMS; turn++, i += GROUP_SIZE) {
            if (i >= size)
                continue;
            const uint digit = entries[i] >> 16, place = offsets[digit] + i;
            const ulong index = tile + (entries[i] & 0xffff);
            sorted_keys[place] = keys[index];
            for (int word = 0; word < WORDS; word++)
                sorted_values[(ulong)place * WORDS + word] = values[index * WORDS + word];
            if (i + 1 == size || entries[i + 1] >> 16 != digit)
                next_place[digit] = place + 1;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
