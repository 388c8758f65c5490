/* The self-tests of fitting.c. Each thread works out alone what it should get from the others, and
 * sets its word of `verdicts` to 1 if it did. The build's options say which test is wanted. */
#include "device/launch.h"

#if defined(CTO_MATRIX_UNIT)

#include "device/mma.h"

/* Small whole numbers, whose sums are exact. Lines from 16 on are B's. */
static int factor(uint line, uint k) {
    return (line * 7 + k * k + line * k + (uint)get_local_id(0) / 32 * 3) % 11 - 5;
}

static uint pair(uint line, uint k, bool is_half) {
    return is_half ? cto_half2_from_floats(factor(line, k), factor(line, k + 1))
                   : cto_bfloat162_from_floats(factor(line, k), factor(line, k + 1));
}

static float sum(uint row, uint column) {
    int total = 100;
    for (uint k = 0; k < 16; k++)
        total += factor(row, k) * factor(16 + column, k);
    return total;
}

CTO_WARP_FUNCTION bool steps_right(bool is_half) {
    const uint line = cto_lane() / 4, k = cto_lane() % 4 * 2;
    const uint4 wide = (uint4)(pair(line, k, is_half), pair(line + 8, k, is_half),
                               pair(line, k + 8, is_half), pair(line + 8, k + 8, is_half));
    const uint2 narrow = (uint2)(pair(16 + line, k, is_half), pair(16 + line, k + 8, is_half));
    const float4 sums =
        is_half ? cto_step_half(wide, narrow, 100) : cto_step_bfloat16(wide, narrow, 100);
    return all(sums ==
               (float4)(sum(line, k), sum(line, k + 1), sum(line + 8, k), sum(line + 8, k + 1)));
}

__kernel void test_wmma(__global uint *verdicts) {
    verdicts[get_local_id(0)] = steps_right(true) & steps_right(false);
}

#elif defined(CTO_SUB_GROUP)

#include "device/warp.h"

/* The last of its warps has 16 lanes. */
__kernel void test_warps(__global uint *verdicts) {
    __local uint passed[192];
    const uint thread = get_local_id(0), warp = thread / 32, lane = thread % 32;
    const uint lanes = min(32u, (uint)get_local_size(0) - 32 * warp), whole = ~0u >> (32 - lanes);
    bool is_right = cto_activemask() == whole;

    /* A branch for some lanes, and a loop that some warps leave before others. */
    const uint thirds = cto_ballot_sync(whole, lane % 3 == 0);
    is_right &= thirds == (0x49249249 & whole);
    if (lane % 3 == 0)
        is_right &=
            (cto_activemask() == thirds) & (cto_shfl_sync(thirds, thread, 9, 32) == 32 * warp + 9);
    uint turned = lane;
    for (uint round = 0; round < warp; round++)
        turned = cto_shfl_sync(whole, turned, lane + 1, 16);
    is_right &= turned == (lane & 16) + (lane + warp) % 16;

    /* The warp comes together again after a loop that its lanes leave one by one. */
    uint steps = 0;
    for (uint value = thread + 1; value % 7; value += 3)
        verdicts[256 + thread] = ++steps;
    is_right &= cto_ballot_sync(whole, 1) == whole;

    passed[thread] = thread;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (warp == 1) {
        verdicts[thread] = is_right & (passed[thread + 32] == thread + 32);
        return;
    }
    uint total = thread;
    for (uint distance = lanes / 2; distance; distance /= 2)
        total += cto_shfl_xor_sync(whole, total, distance, 32);
    is_right &= total == lanes * 32 * warp + lanes * (lanes - 1) / 2;
    if (warp != 2) {
        passed[thread] = total + lane;
        cto_syncwarp(whole);
        is_right &= passed[thread ^ 5] == total + (lane ^ 5);
    }
    verdicts[thread] = is_right;
}

#elif defined(CTO_DOT_PRODUCTS)

#include "device/integer.h"

/* Bytes have both signs, and some sums wrap. */
__kernel void test_dot_products(__global uint *verdicts) {
    const uint thread = get_local_id(0);
    const uint a = thread * 0x9e3779b1u, b = ~thread * 0x01010101u,
               start = 0x7fffff80u * (thread % 3);
    const uint4 x = as_uint4(convert_int4(as_char4(a)) * convert_int4(as_char4(b)));
    const uint4 y = convert_uint4(as_uchar4(a)) * convert_uint4(as_uchar4(b));
    verdicts[thread] = (uint)cto_dp4a(a, b, start) == start + x.x + x.y + x.z + x.w &&
                       cto_udp4a(a, b, start) == start + y.x + y.y + y.z + y.w;
}

#else

#include "device/atomics.h"

__kernel void test_atomics(__global uint *verdicts) {
    __local float in_local;
    __global float *in_global = (__global float *)verdicts + 256;
    const uint thread = get_local_id(0);
    if (thread == 0)
        in_local = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint before = 2 * cto_atomic_add(in_global, 0.5f);
    cto_atomic_add(&in_local, (float)before);
    bool is_right = true;
#ifdef CTO_AMD
    cto_atomic_add((__global double *)in_global + 1, 1 + 0x1p-40);
    barrier(CLK_GLOBAL_MEM_FENCE);
    is_right = cto_atomic_add((__global double *)in_global + 1, 0.0) == 256 + 0x1p-32;
#endif
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    verdicts[thread] = is_right && cto_atomic_add(in_global, 0.0f) == 128 && in_local == 255 * 128;
}

#endif
