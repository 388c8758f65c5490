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

// The L2 cache gives out pieces of this size.
#define SECTOR_BYTES 32

// Tiles start on 16 bytes of an operand that is not k-major, and on a cache line of a realigned
// copy of one, which is padded to whole cache lines.
#define LEAST_STEP 8
#define PADDED_STEP 64

// So few rows of tiles make one band, since a narrow second one would read all of B for little.
#define MAX_LONE_BAND 6

typedef struct {
    int32_t m, n, k, batch_count;
    int32_t row_tiles, column_tiles;
    int32_t row_step, column_step; // one of those two
    int32_t bands_are_columns;
    int32_t wanted;      // enum cto_wanted: a triangle of square tiles, or all
    int32_t split_depth; // how much of k each split covers: a whole number of the kernel's steps
    int32_t whole_tiles; // of all batches: the first so many take all of k at once
    int32_t split_tiles; // the others
    int32_t tile_count;  // with each split counted as a tile
} cto_tiling;

// A and B as the program gave them, each with a row for each of its lines.
typedef struct {
    cto_matrix a, b;
} cto_originals;

#ifdef __OPENCL_VERSION__

#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define ROLLED _Pragma("unroll 1")
#define JOIN_EXPANDED(left, right) left##right
#define JOIN(left, right) JOIN_EXPANDED(left, right)

// A build option, for a tiling that wants one triangle.
#ifndef IS_TRIANGLE
#define IS_TRIANGLE 0
#endif

typedef struct {
    int row, column, first_k;
    int batch;
    int output_batch; // a split's partial sums are stored as further batches
} tile_place;

// All split tiles come once for the first split, then for the second, and so on.
INLINE uint split_of(const cto_tiling *tiling, uint index) {
    return index < tiling->whole_tiles ? 0 : (index - tiling->whole_tiles) / tiling->split_tiles;
}

// How many values of k there are for the tile of this index.
INLINE int depth_of(const cto_tiling *tiling, uint index) {
    int left = tiling->k - split_of(tiling, index) * tiling->split_depth;
    return index < tiling->whole_tiles ? left : min(left, tiling->split_depth);
}

// Tiles are taken in bands of a few rows or columns, so that neighbouring work-groups read the same
// blocks at the same time. On an H100, 4 were up to a sixth faster than 8, and far faster than 1 or
// 16. Returns the place across the bands, of `width` tiles, and that along them, of `length`.
INLINE uint2 locate_in_bands(uint index, uint width, uint length) {
    uint band = width <= MAX_LONE_BAND ? MAX_LONE_BAND : 4;
    uint first = index / (band * length) * band, in_band = index % (band * length);
    uint own_width = min(band, width - first);
    return (uint2)(first + in_band % own_width, in_band / own_width);
}

// Counts the lower triangle row by row.
INLINE uint2 locate_in_triangle(uint index) {
    uint row = (uint)sqrt(2.0f * index) + 1;
    while (row * (row + 1) / 2 > index)
        row--;
    return (uint2)(row, index - row * (row + 1) / 2);
}

INLINE tile_place locate_tile(const cto_tiling *tiling, uint index, int rows, int columns) {
    uint per_matrix = IS_TRIANGLE ? tiling->row_tiles * (tiling->row_tiles + 1) / 2
                                  : tiling->row_tiles * tiling->column_tiles;
    uint split = split_of(tiling, index), unsplit = index - split * tiling->split_tiles;
    uint matrix = unsplit / per_matrix;
    uint2 counts = (uint2)(tiling->row_tiles, tiling->column_tiles);
    counts = tiling->bands_are_columns ? counts.yx : counts;
    uint2 at = locate_in_bands(unsplit % per_matrix, counts.x, counts.y);
    at = tiling->bands_are_columns ? at.yx : at;
    if (IS_TRIANGLE) {
        at = locate_in_triangle(unsplit % per_matrix);
        at = tiling->wanted == CTO_WANTS_LOWER ? at : at.yx;
    }

    tile_place tile;
    tile.row = at.x * rows;
    tile.column = at.y * columns;
    tile.first_k = split * tiling->split_depth;
    tile.batch = matrix;
    tile.output_batch = split * tiling->batch_count + matrix;
    return tile;
}

// The start of the last tile along `extent`, moved back to the edge in whole steps.
INLINE int last_start(int extent, int side, int step) {
    return max(0, (extent - side + step - 1) & -step);
}

// Reading past an operand's edge is slower than reading, several times so for the copy engine. So
// the last tiles move back inside D, and those before them leave the overlap alone. Returns the
// tiling with m and n at the end of what `tile` is to store.
INLINE cto_tiling move_inside(tile_place *tile, const cto_tiling *tiling, int rows, int columns) {
    int last_row = last_start(tiling->m, rows, tiling->row_step);
    int last_column = last_start(tiling->n, columns, tiling->column_step);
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
