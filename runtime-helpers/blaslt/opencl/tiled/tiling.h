// How a matmul is cut into tiles. The host fills a cto_tiling, and kernels turn the index of a tile
// into its place. Compiled both as C11 and as OpenCL C.
//
// Rows and columns are D's. Both operands are seen alike, as "lines" of k elements: A has a line
// for each row, and B one for each column. An operand is k-major if its lines are contiguous.
#ifndef CUTOVER_BLASLT_TILED_TILING_H
#define CUTOVER_BLASLT_TILED_TILING_H

#include "blaslt/common/terms.h"

// The tensor-core kernels take each line this many bytes at a time: one period of the swizzle.
#define BLOCK_BYTES 128

typedef struct {
    int32_t m, n, k, batch_count;
    int32_t row_tiles, column_tiles;
    int32_t split_depth; // how much of k each split covers: a whole number of the kernel's steps
    int32_t tile_count;  // of all batches and splits
} cto_tiling;

#ifdef __OPENCL_VERSION__

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define JOIN_EXPANDED(left, right) left##right
#define JOIN(left, right) JOIN_EXPANDED(left, right)

typedef struct {
    int row, column, first_k;
    int batch;
    int output_batch; // a split's partial sums are stored as further batches
} tile_place;

// Tiles are taken in bands of a few rows, so that neighbouring work-groups read the same blocks at
// the same time. On an H100, 4 rows were up to a sixth faster than 8, and far faster than 1 or 16.
INLINE tile_place locate_tile(const cto_tiling *tiling, uint index, int rows, int columns) {
    const uint band_height = 4;
    uint per_matrix = tiling->row_tiles * tiling->column_tiles;
    uint per_band = band_height * tiling->column_tiles;
    uint matrix = index / per_matrix, in_matrix = index % per_matrix;
    uint first_row = in_matrix / per_band * band_height, in_band = in_matrix % per_band;
    uint height = min(band_height, tiling->row_tiles - first_row);

    tile_place tile;
    tile.row = (first_row + in_band % height) * rows;
    tile.column = in_band / height * columns;
    tile.first_k = matrix / tiling->batch_count * tiling->split_depth;
    tile.batch = matrix % tiling->batch_count;
    tile.output_batch = matrix;
    return tile;
}

// The start of the last tile along `extent`, moved back to the edge in whole pieces of 16 bytes.
INLINE int last_start(int extent, int side) { return max(0, (extent - side + 7) / 8 * 8); }

// Reading past an operand's edge is slower than reading, several times so for the copy engine. So
// the last tiles move back inside D, and those before them leave the overlap alone. Returns the
// tiling with m and n at the end of what `tile` is to store.
INLINE cto_tiling move_inside(tile_place *tile, const cto_tiling *tiling, int rows, int columns) {
    int last_row = last_start(tiling->m, rows), last_column = last_start(tiling->n, columns);
    cto_tiling own = *tiling;
    if (tile->row + rows < tiling->m)
        own.m = min(tile->row + rows, last_row);
    if (tile->column + columns < tiling->n)
        own.n = min(tile->column + columns, last_column);
    tile->row = min(tile->row, last_row);
    tile->column = min(tile->column, last_column);
    return own;
}

#endif

#endif
