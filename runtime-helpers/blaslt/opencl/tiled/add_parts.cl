// Adds up the parts of the tiles whose k wgmma.cl has split, always in the same order, and finishes
// them. Each warp takes one slab's 64 rows. The build options are those of the headers.
#define WARP_ROWS 64
#define SLABS 1
#define SLAB_STRIDE 0
#define SUMS_ROWS 0

#include "blaslt/opencl/tiled/fragments.h"
#include "blaslt/opencl/tiled/parts.h"

#define WARPS 4
#define ROW_PIECES ((TILE_ROWS + WARP_ROWS - 1) / WARP_ROWS)

INLINE void add_part(fragments *sums, cto_address parts, uint part, uint row, uint column) {
    UNROLLED for (int i = 0; i < WARP_ROWS / 8; i++) {
        // Rows past the tile's last repeat it, and are not stored.
        float4 four = *part_sums(parts, part, column, min(row / 8 + i, SLAB_OCTETS - 1u));
        sums->at[0][4 * i] += four.x;
        sums->at[0][4 * i + 1] += four.y;
        sums->at[0][4 * i + 2] += four.z;
        sums->at[0][4 * i + 3] += four.w;
    }
}

kernel __attribute__((reqd_work_group_size(WARPS * WARP_SIZE, 1, 1))) void
add_parts(cto_tiling tiling, cto_address parts, cto_epilogue epilogue) {
    local cto_sum staging[WARPS][PATCH_BYTES / 4] __attribute__((aligned(16)));
    cto_epilogue_specialize(&epilogue);
    uint warp = warp_index(), piece = (uint)get_group_id(0) * WARPS + warp;
    uint row = piece % ROW_PIECES * WARP_ROWS;
    uint column = piece / ROW_PIECES % PART_SLABS * SLAB_COLUMNS;
    uint first_part = piece / (ROW_PIECES * PART_SLABS);

    tile_place tile =
        locate_tile(&tiling, tiling.whole_tiles + first_part, TILE_ROWS, TILE_COLUMNS);
    cto_tiling own = move_inside(&tile, &tiling, TILE_ROWS, TILE_COLUMNS);
    warp_place place = {tile.batch, tile.row + row, tile.column + column};
    if (place.column >= own.n)
        return;
    fragments sums;
    fragment_inputs inputs;
    start_inputs(&inputs, &epilogue, &own, place);
    clear_fragments(&sums);
#pragma unroll 2
    for (uint part = first_part; part < tiling.tile_count - tiling.whole_tiles;
         part += tiling.split_tiles)
        add_part(&sums, parts, part, row, column);
    finish_fragments(&sums, &inputs, &epilogue, &own, place, staging[warp]);
}
