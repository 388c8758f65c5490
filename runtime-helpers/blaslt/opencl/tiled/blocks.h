// How the producer of wgmma.cl brings a block of an operand into a stage. Either one thread asks
// the copy engine, or all its threads copy 16 bytes at a time. The block comes out the same.
//
// A row that starts in the middle of a sector takes the engine four times as long, since each 16
// bytes become a request of their own. Threads can fetch whole sectors into the L1 cache instead.
#ifndef CUTOVER_BLASLT_TILED_BLOCKS_H
#define CUTOVER_BLASLT_TILED_BLOCKS_H

#include "blaslt/opencl/tiled/ring.h"
#include "blaslt/opencl/tiled/tensor_map_fields.h"

#define PRODUCER_THREADS (WARPGROUP_WARPS * WARP_SIZE)
#define PIECE_BYTES 16
#define ROW_PIECES (BLOCK_BYTES / PIECE_BYTES)
#define ROWS_AT_ONCE (PRODUCER_THREADS / ROW_PIECES)

typedef struct {
    bool is_k_major;
    int line, lines; // the tile's first, and how many it has
    int k, batch;
} block_place;

INLINE void copy_by_engine(uint target, ulong map, block_place block, uint barrier) {
    if (block.is_k_major) {
        copy_box(target, map, block.k, block.line, block.batch, barrier);
        return;
    }
    UNROLLED for (int group = 0; group * GROUP_LINES < block.lines; group++) {
        copy_box(target + group * GROUP_BYTES, map, block.line + group * GROUP_LINES, block.k,
                 block.batch, barrier);
    }
}

// A block as it lies in memory: `rows` rows of `groups` times BLOCK_BYTES. `target` and `source`
// are those of a thread's first piece, and its next row is `step` bytes on.
typedef struct {
    uint target;
    const global uchar *source;
    ulong step;
    int rows, groups;
} pieces;

// A row of several groups is read one cache line at a time, so that each line is asked for once. A
// thread whose piece of a group lies in the group's second line `is_late` by one step.
INLINE void copy_whole(pieces own, bool is_late, bool passes_cache) {
    own.source -= is_late * BLOCK_BYTES;
    own.target -= is_late * GROUP_BYTES;
    UNROLLED for (int i = 0; i < own.rows; i += ROWS_AT_ONCE, own.source += own.step) {
        UNROLLED for (int line = 0; line < own.groups + (own.groups > 1); line++) {
            copy_async_if(line == 0 ? !is_late : line < own.groups || is_late,
                          own.target + line * GROUP_BYTES + i * BLOCK_BYTES,
                          own.source + line * BLOCK_BYTES, passes_cache);
        }
    }
}

// What lies outside the operand becomes zero. Both counts start at the thread's first piece.
INLINE void copy_at_edge(pieces own, int rows_left, int bytes_left) {
    ROLLED for (int i = 0; i < own.rows; i += ROWS_AT_ONCE, own.source += own.step) {
        UNROLLED for (int group = 0; group < own.groups; group++) {
            int bytes = clamp(bytes_left - group * BLOCK_BYTES, 0, PIECE_BYTES);
            copy_part_async(own.target + group * GROUP_BYTES + i * BLOCK_BYTES,
                            own.source + group * BLOCK_BYTES, i < rows_left ? bytes : 0);
        }
    }
}

// Two warps take the even rows and two the odd ones, so all rows of a warp are aligned alike. The
// cache is small, and is kept for those that need it.
INLINE void copy_by_threads(uint target, const cto_tensor_map_fields *operand, block_place block) {
    int x = block.is_k_major ? block.k : block.line, y = block.is_k_major ? block.line : block.k;
    uint lane = (uint)get_local_id(0) % ROW_PIECES, turn = (uint)get_local_id(0) / ROW_PIECES;
    uint row = turn % (ROWS_AT_ONCE / 2) * 2 + turn / (ROWS_AT_ONCE / 2);
    ulong start = operand->address + block.batch * operand->strides[1] +
                  (y + row) * operand->strides[0] + (uint)x * INPUT_SIZE;
    int groups = block.is_k_major ? 1 : (block.lines + GROUP_LINES - 1) / GROUP_LINES;
    uint shift = groups > 1 ? (uint)start / PIECE_BYTES % ROW_PIECES : 0;
    uint piece = (lane - shift) % ROW_PIECES;
    pieces own = {target + row * BLOCK_BYTES + (piece ^ row % ROW_PIECES) * PIECE_BYTES,
                  (const global uchar *)start + piece * PIECE_BYTES,
                  ROWS_AT_ONCE * operand->strides[0], block.is_k_major ? block.lines : BLOCK_DEPTH,
                  groups};
    int rows_left = operand->extents[1] - y;
    int elements = min((int)operand->extents[0] - x, own.groups * BLOCK_DEPTH);
    if (rows_left < own.rows || elements < own.groups * BLOCK_DEPTH)
        copy_at_edge(own, rows_left - row, elements * INPUT_SIZE - piece * PIECE_BYTES);
    else if (start % SECTOR_BYTES)
        copy_whole(own, lane < shift, true);
    else
        copy_whole(own, lane < shift, false);
}

#endif
