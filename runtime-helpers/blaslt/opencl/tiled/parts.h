// Where wgmma.cl leaves the sums of the tiles whose k is split, and add_parts.cl finds them.
//
// Each part is a tile's worth of sums, kept in the layout of the tensor cores, so that a warp moves
// whole cache lines: slabs of 16 columns, in each slab 8 rows at a time, and there a float4 a lane.
#ifndef CUTOVER_BLASLT_TILED_PARTS_H
#define CUTOVER_BLASLT_TILED_PARTS_H

#include "blaslt/opencl/tiled/ptx.h"

#define SLAB_COLUMNS 16
#define PART_SLABS (TILE_COLUMNS / SLAB_COLUMNS)
#define SLAB_OCTETS (TILE_ROWS / 8)

// This lane's sums of the 8 rows from 8 * `octet` on. `column` counts from the tile's first.
INLINE global float4 *part_sums(cto_address parts, uint part, uint column, uint octet) {
    ulong slab = (ulong)part * PART_SLABS + column / SLAB_COLUMNS;
    return (global float4 *)parts + (slab * SLAB_OCTETS + octet) * WARP_SIZE + lane_index();
}

#endif
