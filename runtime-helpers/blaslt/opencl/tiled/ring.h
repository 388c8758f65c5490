// The shared memory of wgmma.cl: a ring of stages, each with a block of A and one of B. A stage has
// two barriers: `full`, which the copies complete, and `empty`, which its readers do.
//
// The includer defines ROW_GROUPS, and what the other headers need. Build option: STAGES.
#ifndef CUTOVER_BLASLT_TILED_RING_H
#define CUTOVER_BLASLT_TILED_RING_H

#include "blaslt/opencl/tiled/wgmma_instruction.h"

#include "blaslt/opencl/tiled/fragments.h"

#define WARPGROUP_WARPS 4
#define A_BYTES (A_K_MAJOR ? TILE_ROWS * BLOCK_BYTES : ROW_GROUPS * GROUP_BYTES)
#define STAGE_BYTES (A_BYTES + TILE_COLUMNS * BLOCK_BYTES)

// The swizzle goes by address, so blocks are aligned to its 8 rows.
typedef struct __attribute__((aligned(8 * BLOCK_BYTES))) {
    uchar stages[STAGES][STAGE_BYTES];
    uint ones[8 * BLOCK_BYTES / 4];
    cto_sum staging[2 * WARPGROUP_WARPS][PATCH_BYTES / 4];
    ulong full[STAGES], empty[STAGES];
    ulong turn[2];
} shared_memory;

#define SHARED(base, member) ((base) + (uint) __builtin_offsetof(shared_memory, member))

// A position in the ring. The parity flips with each lap.
typedef struct {
    uint base; // of the shared memory
    uint stage, parity;
} cursor;

INLINE uint stage_of(cursor at) { return SHARED(at.base, stages) + at.stage * STAGE_BYTES; }
INLINE uint full_barrier(cursor at) { return SHARED(at.base, full) + at.stage * BARRIER_BYTES; }
INLINE uint empty_barrier(cursor at) { return SHARED(at.base, empty) + at.stage * BARRIER_BYTES; }

INLINE uint turn_barrier(uint base, uint consumer) {
    return SHARED(base, turn) + consumer * BARRIER_BYTES;
}

INLINE cursor next(cursor at) {
    bool wraps = at.stage == STAGES - 1;
    return (cursor){at.base, wraps ? 0 : at.stage + 1, at.parity ^ wraps};
}

INLINE cursor skip(cursor at, uint blocks) {
    uint position = at.stage + blocks;
    return (cursor){at.base, position % STAGES, at.parity ^ position / STAGES % 2};
}

INLINE void arrive_as_warp(uint barrier) {
    if (lane_index() == 0)
        barrier_arrive(barrier);
}

#endif
