/* Reductions and scans of an array of VALUE, with a work-group for each chunk.
 *
 * The order of the operations depends only on the count, so a sum of reals is repeatable. */
#include "device/base.h"

#if defined(FOLD_SUM)
#define IDENTITY ((VALUE)0)
#define COMBINE(a, b) ((a) + (b))
#elif defined(FOLD_MIN)
#define IDENTITY ((VALUE)GREATEST)
#define COMBINE(a, b) ((b) < (a) ? (b) : (a))
#else
#define IDENTITY ((VALUE)LOWEST)
#define COMBINE(a, b) ((a) < (b) ? (b) : (a))
#endif

#include "algorithms/opencl/group_scan.h"

#define TILE (GROUP_SIZE * ITEMS)

#define PARAMETERS                                                                            \
    __global const VALUE *input, __global VALUE *output, __global VALUE *totals, ulong count, \
        ulong chunk, int is_inclusive
#define KERNEL(name) \
    __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void name(PARAMETERS)

/* Neighbouring work-items load neighbouring values. All loads come before any use, and overlap. */
static inline void load_tile(VALUE *own, __global const VALUE *values, ulong left) {
    const uint size = min(left, (ulong)TILE);
    UNROLLED for (int turn = 0; turn < ITEMS; turn++) {
        const uint i = turn * GROUP_SIZE + (uint)get_local_id(0);
        own[turn] = i < size ? values[i] : IDENTITY;
    }
}

/* It goes backwards, so that a scan that follows finds its first tiles in the cache. */
static VALUE total(__local scan_memory scan, __global const VALUE *values, ulong count) {
    VALUE sum = IDENTITY;
    for (ulong left = (count + TILE - 1) / TILE; left > 0; left--) {
        const ulong tile = (left - 1) * TILE;
        VALUE own[ITEMS];
        load_tile(own, values + tile, count - tile);
        UNROLLED for (int turn = 0; turn < ITEMS; turn++) sum = COMBINE(sum, own[turn]);
    }
    return scan_group(scan, sum).total;
}

KERNEL(total_chunks) {
    __local scan_memory scan;
    const ulong start = get_group_id(0) * chunk;
    const VALUE result = total(scan, input + start, min(chunk, count - start));
    if (get_local_id(0) == 0)
        totals[get_group_id(0)] = result;
}

KERNEL(total_all) {
    __local scan_memory scan;
    const VALUE result = total(scan, totals, (count + chunk - 1) / chunk);
    if (get_local_id(0) == 0)
        *output = result;
}

/* The gaps keep the work-items' runs of values in different banks. */
static inline uint with_gaps(uint i) { return i + i / 32; }

/* A tile passes through local memory, where each work-item scans a run of ITEMS values. */
KERNEL(scan_chunks) {
    __local scan_memory scan;
    __local VALUE values[TILE + TILE / 32];
    const uint item = get_local_id(0);
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    VALUE next[ITEMS];
    load_tile(next, input + start, end - start);
    VALUE before = total(scan, totals, get_group_id(0));
    for (ulong tile = start; tile < end; tile += TILE) {
        VALUE own[ITEMS], sum = IDENTITY;
        UNROLLED for (int i = 0; i < ITEMS; i++) values[with_gaps(i * GROUP_SIZE + item)] = next[i];
        load_tile(next, input + tile + TILE, end - min(end, tile + TILE));
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLLED for (int i = 0; i < ITEMS; i++) {
            const VALUE through = COMBINE(sum, values[with_gaps(item * ITEMS + i)]);
            own[i] = is_inclusive ? through : sum;
            sum = through;
        }
        const scanned runs = scan_group(scan, sum);
        const VALUE before_run = COMBINE(before, runs.before);
        before = COMBINE(before, runs.total);
        UNROLLED for (int i = 0; i < ITEMS; i++) {
            values[with_gaps(item * ITEMS + i)] = COMBINE(before_run, own[i]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint size = min(end - tile, (ulong)TILE);
        UNROLLED for (int i = 0; i < ITEMS; i++) {
            if (i * GROUP_SIZE + item < size)
                output[tile + i * GROUP_SIZE + item] = values[with_gaps(i * GROUP_SIZE + item)];
        }
    }
}

#ifdef CTO_CPU
/* For a long array on a CPU, where a work-group is one work-item. A long sum of reals keeps its
 * later terms, since each tile is summed by itself. */
static VALUE total_alone(__global const VALUE *values, ulong count) {
    VALUE sum = IDENTITY;
    for (ulong tile = 0; tile < count; tile += TILE) {
        const uint size = min(count - tile, (ulong)TILE);
        VALUE sums[ITEMS];
        UNROLLED for (int i = 0; i < ITEMS; i++) sums[i] = IDENTITY;
        uint done = 0;
        for (; done + ITEMS <= size; done += ITEMS) {
            UNROLLED for (int i = 0; i < ITEMS; i++) sums[i] =
                COMBINE(sums[i], values[tile + done + i]);
        }
        for (; done < size; done++)
            sums[0] = COMBINE(sums[0], values[tile + done]);
        UNROLLED for (int i = 1; i < ITEMS; i++) sums[0] = COMBINE(sums[0], sums[i]);
        sum = COMBINE(sum, sums[0]);
    }
    return sum;
}

__kernel void total_chunks_alone(PARAMETERS) {
    const ulong start = get_group_id(0) * chunk;
    totals[get_group_id(0)] = total_alone(input + start, min(chunk, count - start));
}

__kernel void scan_chunks_alone(PARAMETERS) {
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    VALUE before = total_alone(totals, get_group_id(0));
    for (ulong tile = start; tile < end; tile += TILE) {
        VALUE sum = IDENTITY;
        for (ulong i = tile; i < min(tile + TILE, end); i++) {
            const VALUE through = COMBINE(sum, input[i]), own = is_inclusive ? through : sum;
            output[i] = COMBINE(before, own);
            sum = through;
        }
        before = COMBINE(before, sum);
    }
}
#endif
