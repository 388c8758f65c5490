/* A stable sort of KEYs by digits of up to eight bits. Each key has a value of WORDS WORDs.
 *
 * A work-group takes one chunk of the array, and has a work-item for each digit. `places` holds a
 * number for each chunk of the first digit, then for each of the second, and so on.
 *
 * With the build option OFFSET, the type of the segments' offsets, a work-group takes a segment. */
#include "device/base.h"

#include "algorithms/opencl/sort_tile.h"

#define SIGN ((KEY)1 << (8 * sizeof(KEY) - 1))
#define LAST_DIGIT (GROUP_SIZE - 1)

#define PARAMETERS                                                                     \
    __global const KEY *keys, __global KEY *sorted_keys, __global const WORD *values,  \
        __global WORD *sorted_values, __global uint *places, ulong count, ulong chunk, \
        uint begin_bit, uint end_bit, uint is_descending
#define KERNEL(name) __kernel void name(PARAMETERS)

typedef struct {
    uint shift, mask, flip;
} digit_field;

static inline digit_field field_at(uint begin_bit, uint end_bit, uint is_descending) {
    const uint mask = (1u << min(end_bit - begin_bit, 8u)) - 1;
    return (digit_field){begin_bit, mask, is_descending ? mask : 0};
}

/* The two zeros of a real count as equal. */
static inline uint digit_of(KEY bits, digit_field field) {
#if defined(KEY_IS_REAL)
    bits = bits > SIGN ? ~bits : bits | SIGN;
#elif defined(KEY_IS_SIGNED)
    bits ^= SIGN;
#endif
    return ((uint)(bits >> field.shift) & field.mask) ^ field.flip;
}

static inline uint index_of_turn(int turn) { return turn * GROUP_SIZE + (uint)get_local_id(0); }

/* All loads come before any use, so that they overlap. */
static inline void load_keys(KEY *own, __global const KEY *keys, uint size) {
    UNROLLED for (int turn = 0; turn < ITEMS; turn++) {
        own[turn] = index_of_turn(turn) < size ? keys[index_of_turn(turn)] : 0;
    }
}

/* Entries past the array's end sort last. */
static inline uint make_entry(KEY key, uint index, uint size, digit_field field) {
    return (index < size ? digit_of(key, field) : LAST_DIGIT) << DIGIT_SHIFT | index;
}

static inline void start_tile(__local tile_memory *memory, __local KEY *tile_keys,
                              __global const KEY *keys, uint size, digit_field field) {
    KEY own[ITEMS];
    load_keys(own, keys, size);
    UNROLLED for (int turn = 0; turn < ITEMS; turn++) {
        const uint i = index_of_turn(turn);
        tile_keys[i] = own[turn];
        memory->entries[i] = make_entry(own[turn], i, size, field);
    }
}

/* A sorted entry goes to its own position plus its digit's offset. */
static inline void store_tile(__local const tile_memory *memory, __local const KEY *tile_keys,
                              __local const uint *offsets, uint size, __global const WORD *values,
                              __global KEY *sorted_keys, __global WORD *sorted_values) {
    UNROLLED for (int turn = 0; turn < ITEMS; turn++) {
        const uint i = index_of_turn(turn), entry = memory->entries[i];
        const uint place = offsets[entry >> DIGIT_SHIFT] + i, index = entry & INDEX_MASK;
        const KEY key = tile_keys[index];
        if (i < size) {
            sorted_keys[place] = key;
            for (int word = 0; word < WORDS; word++)
                sorted_values[(ulong)place * WORDS + word] = values[(ulong)index * WORDS + word];
        }
    }
}

/* Returns how many keys have this work-item's digit. */
static inline uint count_chunk(__local uint *counts, __global const KEY *keys, ulong start,
                               ulong end, digit_field field) {
    const uint item = get_local_id(0);
    counts[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (ulong tile = start; tile < end; tile += TILE) {
        const uint size = min(end - tile, (ulong)TILE);
        KEY own[ITEMS];
        load_keys(own, keys + tile, size);
        UNROLLED for (int turn = 0; turn < ITEMS; turn++) {
            if (index_of_turn(turn) < size)
                atomic_inc(&counts[digit_of(own[turn], field)]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return counts[item];
}

/* Each tile is sorted in local memory first, so that neighbours write to neighbouring places.
 * `next_place` is that of the first key with this work-item's digit. */
static inline void move_chunk(__local tile_memory *memory, __local KEY *tile_keys,
                              __local uint *offsets, uint next_place, ulong start, ulong end,
                              digit_field field, __global const KEY *keys,
                              __global KEY *sorted_keys, __global const WORD *values,
                              __global WORD *sorted_values) {
    const uint item = get_local_id(0);
    for (ulong tile = start; tile < end; tile += TILE) {
        const uint size = min(end - tile, (ulong)TILE);
        start_tile(memory, tile_keys, keys + tile, size, field);
        const digit_span span = sort_tile(memory);
        offsets[item] = next_place - span.start;
        next_place += span.count;
        barrier(CLK_LOCAL_MEM_FENCE);
        store_tile(memory, tile_keys, offsets, size, values + tile * WORDS, sorted_keys,
                   sorted_values);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#ifdef OFFSET

/* A segment with at most a key for each work-item is ranked by comparing digits. */
__kernel void move_segments(PARAMETERS, __global const OFFSET *begins,
                            __global const OFFSET *ends) {
    __local tile_memory memory;
    __local KEY tile_keys[TILE];
    __local uint offsets[GROUP_SIZE];
    const digit_field field = field_at(begin_bit, end_bit, is_descending);
    const ulong start = begins[get_group_id(0)], end = ends[get_group_id(0)];
    if (start >= end || end > count)
        return;
    if (end - start > GROUP_SIZE) {
        const uint own = count_chunk(offsets, keys, start, end, field);
        move_chunk(&memory, tile_keys, offsets, start + scan_group(memory.scan, own).before, start,
                   end, field, keys, sorted_keys, values, sorted_values);
        return;
    }
    const ulong index = start + get_local_id(0);
    if (index >= end)
        return;
    const uint digit = digit_of(keys[index], field);
    ulong place = start;
    for (ulong other = start; other < end; other++)
        place += digit_of(keys[other], field) < digit + (other < index);
    sorted_keys[place] = keys[index];
    for (int word = 0; word < WORDS; word++)
        sorted_values[place * WORDS + word] = values[index * WORDS + word];
}

#else

KERNEL(count_digits) {
    __local uint counts[GROUP_SIZE];
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    places[get_local_id(0) * get_num_groups(0) + get_group_id(0)] =
        count_chunk(counts, keys, start, end, field_at(begin_bit, end_bit, is_descending));
}

KERNEL(move_elements) {
    __local tile_memory memory;
    __local KEY tile_keys[TILE];
    __local uint offsets[GROUP_SIZE];
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    move_chunk(&memory, tile_keys, offsets,
               places[get_local_id(0) * get_num_groups(0) + get_group_id(0)], start, end,
               field_at(begin_bit, end_bit, is_descending), keys, sorted_keys, values,
               sorted_values);
}

/* One work-group sorts an array of one tile by all its digits. */
KERNEL(sort_one_tile) {
    __local tile_memory memory;
    __local KEY tile_keys[TILE];
    __local uint offsets[GROUP_SIZE];
    offsets[get_local_id(0)] = 0;
    start_tile(&memory, tile_keys, keys, count, field_at(begin_bit, end_bit, is_descending));
    do {
        sort_tile(&memory);
        begin_bit += 8;
        const digit_field field = field_at(begin_bit, end_bit, is_descending);
        UNROLLED for (int turn = 0; turn < ITEMS; turn++) {
            __local uint *entry = &memory.entries[index_of_turn(turn)];
            const uint index = *entry & INDEX_MASK;
            *entry = make_entry(tile_keys[index], index, count, field);
        }
    } while (begin_bit < end_bit);
    store_tile(&memory, tile_keys, offsets, count, values, sorted_keys, sorted_values);
}

#endif
