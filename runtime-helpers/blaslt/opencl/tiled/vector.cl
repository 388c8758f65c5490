// Matmul in fp32 on CPU devices, in the manner of BLIS. Inputs may be of any narrower float type.
//
// pack_panels copies both operands into panels of floats, in which the lines' elements of one k lie
// together. multiply_panels then takes a panel of each, and keeps their product in vector registers
// over all of k. A work-group is one work-item, which computes a tile whose panels fit in the
// cache.
//
// Builds are slow here, so types, layouts and the epilogue are arguments. Build options: TILE_ROWS,
// TILE_COLUMNS, and PANEL_COLUMNS, which depends on how many registers there are.
#define RUN 8
#define PANEL_ROWS CTO_PANEL_WIDTH

#include "blaslt/opencl/tiled/runs.h"

// Lines past the end are zero: they reach no stored sum, but denormals among them would be slow.
INLINE void pack_strided(global float *panel, int width, int lines, int depth, int type,
                         cto_address first, long line_bytes, long k_bytes) {
    for (int k = 0; k < depth; k++, panel += width, first += k_bytes) {
        UNROLLED for (int line = 0; line < width; line++) {
            panel[line] = line < lines ? cto_load_real(type, first + line * line_bytes) : 0;
        }
    }
}

// `source` has a row for each line. The common cases get a loop of their own, with a constant type.
INLINE void pack_panel(global float *panel, int width, const cto_matrix *source, int batch,
                       int first_line, int lines, int depth) {
    cto_format format = source->format;
    cto_address first = cto_matrix_address(source, batch, first_line, 0);
    long line_bytes = (format.transposed ? source->ld : 1) * format.size;
    long k_bytes = (format.transposed ? 1 : source->ld) * format.size;
    bool is_strided = format.order == CTO_ORDER_COLUMNS;
    if (is_strided && format.type == CTO_F32 && !format.transposed && lines >= width)
        pack_strided(panel, width, width, depth, CTO_F32, first, sizeof(float), k_bytes);
    else if (is_strided && format.type == CTO_F32)
        pack_strided(panel, width, lines, depth, CTO_F32, first, line_bytes, k_bytes);
    else if (is_strided && format.type == CTO_BF16)
        pack_strided(panel, width, lines, depth, CTO_BF16, first, line_bytes, k_bytes);
    else
        for (int k = 0; k < depth; k++)
            for (int line = 0; line < width; line++)
                *panel++ = line < lines ? cto_load(source, batch, first_line + line, k) : 0;
}

INLINE global float *panel_at(const cto_matrix *panels, int batch, int index) {
    return (global float *)panels->address + batch * panels->batch_stride + index * panels->ld;
}

// A work-item packs one panel: of A for the first `a_count`, and then of B. An operand that all
// batches share has panels for the first only.
kernel void pack_panels(cto_tiling tiling, cto_matrix a, cto_matrix b_lines, cto_matrix a_panels,
                        cto_matrix b_panels, int a_count) {
    int index = get_group_id(0), batch = get_group_id(1);
    if (index < a_count) {
        if (batch == 0 || a_panels.batch_stride)
            pack_panel(panel_at(&a_panels, batch, index), PANEL_ROWS, &a, batch, index * PANEL_ROWS,
                       tiling.m - index * PANEL_ROWS, tiling.k);
    } else if (batch == 0 || b_panels.batch_stride) {
        index -= a_count;
        pack_panel(panel_at(&b_panels, batch, index), PANEL_COLUMNS, &b_lines, batch,
                   index * PANEL_COLUMNS, tiling.n - index * PANEL_COLUMNS, tiling.k);
    }
}

typedef union {
    float16 columns[PANEL_COLUMNS];
    run runs[PANEL_COLUMNS][PANEL_ROWS / RUN];
    float at[PANEL_COLUMNS][PANEL_ROWS];
} product;

// Out of line, so that nothing competes with the sums for registers.
__attribute__((noinline)) static void multiply(product *target, const global float *a,
                                               const global float *b, int depth) {
    float16 sums[PANEL_COLUMNS];
    UNROLLED for (int j = 0; j < PANEL_COLUMNS; j++) sums[j] = 0;
#pragma unroll 4
    for (int k = 0; k < depth; k++, a += PANEL_ROWS, b += PANEL_COLUMNS) {
        float16 rows = *(const global float16 *)a;
        UNROLLED for (int j = 0; j < PANEL_COLUMNS; j++) sums[j] += rows * b[j];
    }
    UNROLLED for (int j = 0; j < PANEL_COLUMNS; j++) target->columns[j] = sums[j];
}

INLINE void finish(const product *sums, const cto_epilogue *epilogue, const cto_tiling *tiling,
                   run_place place, bool has_runs) {
    run_factors factors = load_run_factors(epilogue);
    int rows = min((int)PANEL_ROWS, tiling->m - place.row);
    int columns = min(PANEL_COLUMNS, tiling->n - place.column);
    ROLLED for (place.across = 0; place.across < columns; place.across++) {
        ROLLED for (place.down = 0; has_runs && place.down + RUN <= rows; place.down += RUN) {
            finish_run(epilogue, tiling, place, factors, sums->runs[place.across][place.down / RUN],
                       load_run_bias(epilogue, tiling, place),
                       load_run_inputs(epilogue, tiling, place));
        }
        ROLLED for (; place.down < rows; place.down++) {
            cto_epilogue_finish(epilogue, place.batch, place.row + place.down,
                                place.column + place.across, sums->at[place.across][place.down]);
        }
    }
}

// `has_runs` says that runs.h can finish this epilogue.
kernel void multiply_panels(cto_tiling tiling, cto_matrix a_panels, cto_matrix b_panels,
                            cto_epilogue epilogue, int has_runs) {
    tile_place tile = locate_tile(&tiling, get_group_id(0), TILE_ROWS, TILE_COLUMNS);
    int row_end = min(tiling.m, tile.row + TILE_ROWS);
    int column_end = min(tiling.n, tile.column + TILE_COLUMNS);
    for (int column = tile.column; column < column_end; column += PANEL_COLUMNS) {
        for (int row = tile.row; row < row_end; row += PANEL_ROWS) {
            product sums;
            multiply(&sums, panel_at(&a_panels, tile.batch, row / PANEL_ROWS),
                     panel_at(&b_panels, tile.batch, column / PANEL_COLUMNS), tiling.k);
            finish(&sums, &epilogue, &tiling, (run_place){tile.batch, row, column, 0, 0}, has_runs);
        }
    }
}
