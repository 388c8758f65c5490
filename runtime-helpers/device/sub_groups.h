/* The three things that a warp needs of a sub-group: to read another lane, to vote, and to wait.
 *
 * The runtime defines CTO_SUB_GROUP as the sub-group's size, 32 or 64, once that has passed its
 * self-test. Work-groups then have one dimension, so a warp is a whole sub-group or one half of it.
 * All three serve the lanes that run together, and need no other lane to arrive.
 */
#ifndef CUTOVER_DEVICE_SUB_GROUPS_H
#define CUTOVER_DEVICE_SUB_GROUPS_H

#include "device/launch.h"

#ifndef CTO_AMD
/* Drivers have these in OpenCL C 1.2, but declare them only from 2.0 on. */
uint __attribute__((overloadable, convergent)) sub_group_shuffle(uint value, uint lane);
uint4 __attribute__((overloadable, convergent)) sub_group_ballot(int predicate);
void __attribute__((overloadable, convergent)) sub_group_barrier(cl_mem_fence_flags flags);
#endif

CTO_WARP_FUNCTION uint cto_sub_group_lane(void) { return cto_work_item() % CTO_SUB_GROUP; }

CTO_WARP_FUNCTION ulong cto_sub_group_ballot(bool predicate) {
#ifndef CTO_AMD
    const uint4 lanes = sub_group_ballot(predicate);
    return CTO_SUB_GROUP == 64 ? upsample(lanes.y, lanes.x) : lanes.x;
#elif CTO_SUB_GROUP == 64
    return __builtin_amdgcn_ballot_w64(predicate);
#else
    return __builtin_amdgcn_ballot_w32(predicate);
#endif
}

/* A lane that is absent gives zero. */
CTO_WARP_FUNCTION uint cto_sub_group_read(uint value, uint lane) {
#ifdef CTO_AMD
    return __builtin_amdgcn_ds_bpermute(4 * lane, value);
#else
    const uint present = cto_sub_group_ballot(true) >> lane & 1;
    return sub_group_shuffle(value, lane) & -present;
#endif
}

CTO_WARP_FUNCTION void cto_sub_group_wait(void) {
#ifdef CTO_AMD
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
    sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
#endif
}

/* The same for the caller's warp. */

CTO_WARP_FUNCTION uint cto_lane(void) { return cto_sub_group_lane() % 32; }

CTO_WARP_FUNCTION uint cto_read_lane(uint value, uint lane) {
    return cto_sub_group_read(value, (cto_sub_group_lane() & 32) | lane);
}

CTO_WARP_FUNCTION uint cto_ballot(bool predicate) {
    return (uint)(cto_sub_group_ballot(predicate) >> (cto_sub_group_lane() & 32));
}

#endif
