// Copies operands into scratch memory, for kernels that cannot read them, or read them slowly,
// where they are.
//
// Build options: INPUT_SIZE, and SOURCE_ORDER, SOURCE_K_MAJOR and SOURCE_INDIRECT.
#include "blaslt/opencl/tiled/tiling.h"

#define SIDE 64
#define THREADS 256
#define LINES_AT_ONCE (THREADS / SIDE)

#if INPUT_SIZE == 4
typedef uint element;
#elif INPUT_SIZE == 2
typedef ushort element;
#else
typedef uchar element;
#endif

// From any layout to k-major. A work-group passes a square through local memory, so that both sides
// are coalesced. `source` has a row for each line. `tiling` counts the lines as m, and k as n.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
repack(cto_tiling tiling, cto_matrix source, cto_matrix target) {
    local element square[SIDE][SIDE + 4 / INPUT_SIZE];
    source.format = (cto_format){.size = INPUT_SIZE,
                                 .order = SOURCE_ORDER,
                                 .transposed = SOURCE_K_MAJOR,
                                 .indirect = SOURCE_INDIRECT};
    target.format = (cto_format){.size = INPUT_SIZE, .transposed = 1};
    tile_place tile = locate_tile(&tiling, get_group_id(0), SIDE, SIDE);
    int fast = get_local_id(0) % SIDE, first_slow = get_local_id(0) / SIDE;
    int lines = tiling.m - tile.row, depth = tiling.n - tile.column;

    // Loading all before storing any keeps many loads in flight.
    element loaded[SIDE / LINES_AT_ONCE];
    UNROLLED for (int i = 0; i < SIDE / LINES_AT_ONCE; i++) {
        int slow = first_slow + i * LINES_AT_ONCE;
        int line = SOURCE_K_MAJOR ? slow : fast, k = SOURCE_K_MAJOR ? fast : slow;
        cto_address from =
            cto_matrix_address(&source, tile.batch, tile.row + line, tile.column + k);
        loaded[i] = line < lines && k < depth ? CTO_AT(const element, from) : 0;
    }
    UNROLLED for (int i = 0; i < SIDE / LINES_AT_ONCE; i++) {
        int slow = first_slow + i * LINES_AT_ONCE;
        square[SOURCE_K_MAJOR ? slow : fast][SOURCE_K_MAJOR ? fast : slow] = loaded[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    UNROLLED for (int i = 0; i < SIDE / LINES_AT_ONCE; i++) {
        int line = first_slow + i * LINES_AT_ONCE;
        cto_address to =
            cto_matrix_address(&target, tile.batch, tile.row + line, tile.column + fast);
        if (line < lines && fast < depth)
            CTO_AT(element, to) = square[line][fast];
    }
}

#define STRIP_PIECES 128
#define STRIP_COLUMNS 8
#define STRIP_LANES (THREADS / STRIP_COLUMNS)

INLINE global uint4 *stored_column(const cto_matrix *matrix, int batch, int column) {
    long offset = batch * matrix->batch_stride + column * matrix->ld;
    return (global uint4 *)(matrix->address + offset * INPUT_SIZE);
}

// Only to another leading dimension, in aligned pieces of 16 bytes. `tiling` counts the pieces of a
// stored column as m, and those columns as n.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
realign(cto_tiling tiling, cto_matrix source, cto_matrix target) {
    tile_place tile = locate_tile(&tiling, get_group_id(0), STRIP_PIECES, STRIP_COLUMNS);
    int first = tile.row + get_local_id(0) % STRIP_LANES;
    int column = tile.column + get_local_id(0) / STRIP_LANES;
    if (column >= tiling.n)
        return;
    uint4 loaded[STRIP_PIECES / STRIP_LANES];
    UNROLLED for (int i = 0; i < STRIP_PIECES / STRIP_LANES; i++) {
        int piece = min(first + i * STRIP_LANES, tiling.m - 1);
        loaded[i] = stored_column(&source, tile.batch, column)[piece];
    }
    UNROLLED for (int i = 0; i < STRIP_PIECES / STRIP_LANES; i++) {
        if (first + i * STRIP_LANES < tiling.m)
            stored_column(&target, tile.batch, column)[first + i * STRIP_LANES] = loaded[i];
    }
}
