/* Reductions and scans of an array of VALUE, with a work-group of GROUP_SIZE for each chunk.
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

#define PARAMETERS                                                                            \
    __global const VALUE *input, __global VALUE *output, __global VALUE *totals, ulong count, \
        ulong chunk, int is_inclusive

/* Leaves in `sums` the inclusive scan of the work-items' values. */
static void scan_group(__local VALUE *sums, VALUE value) {
    const int item = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    sums[item] = value;
    for (int distance = 1; distance < GROUP_SIZE; distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const VALUE earlier = item >= distance ? sums[item - distance] : IDENTITY;
        barrier(CLK_LOCAL_MEM_FENCE);
        sums[item] = COMBINE(earlier, sums[item]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

static VALUE total(__local VALUE *sums, __global const VALUE *values, ulong count) {
    VALUE own = IDENTITY;
    for (ulong i = get_local_id(0); i < count; i += GROUP_SIZE)
        own = COMBINE(own, values[i]);
    scan_group(sums, own);
    return sums[GROUP_SIZE - 1];
}

__kernel void total_chunks(PARAMETERS) {
    __local VALUE sums[GROUP_SIZE];
    const ulong start = get_group_id(0) * chunk;
    const VALUE result = total(sums, input + start, min(chunk, count - start));
    if (get_local_id(0) == 0)
        totals[get_group_id(0)] = result;
}

__kernel void total_all(PARAMETERS) {
    __local VALUE sums[GROUP_SIZE];
    const VALUE result = total(sums, totals, (count + chunk - 1) / chunk);
    if (get_local_id(0) == 0)
        *output = result;
}

__kernel void scan_chunks(PARAMETERS) {
    __local VALUE sums[GROUP_SIZE];
    const int item = get_local_id(0), last = item - !is_inclusive;
    const ulong start = get_group_id(0) * chunk, end = min(start + chunk, count);
    VALUE before = total(sums, totals, get_group_id(0));
    for (ulong tile = start; tile < end; tile += GROUP_SIZE) {
        scan_group(sums, tile + item < end ? input[tile + item] : IDENTITY);
        if (tile + item < end)
            output[tile + item] = last < 0 ? before : COMBINE(before, sums[last]);
        before = COMBINE(before, sums[GROUP_SIZE - 1]);
    }
}
