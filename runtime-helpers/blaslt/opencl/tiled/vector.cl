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

// The panels of A that are multiplied at once. With 32 registers, two halve the loads of B.
#define A_PANELS (PANEL_COLUMNS > 6 ? 2 : 1)
#define PRODUCT_ROWS (A_PANELS * PANEL_ROWS)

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
    else if (is_strided && format.type == CTO_F32 && lines >= width)
        pack_strided(panel, width, width, depth, CTO_F32, first, line_bytes, sizeof(float));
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

// Copies a whole tile's panels at once, which reads a column of A in longer runs.
INLINE void pack_whole_columns(global float *panels, long step, const global float *column, long ld,
                               int depth) {
    for (int k = 0; k < depth; k++, panels += PANEL_ROWS, column += ld) {
        UNROLLED for (int i = 0; i < TILE_ROWS / PANEL_ROWS; i++) {
            *(global float16 *)(panels + i * step) = vload16(i, column);
        }
    }
}

INLINE void pack_rows(const cto_matrix *panels, const cto_matrix *a, const cto_tiling *tiling,
                      int batch, int first) {
    int end = min(first + TILE_ROWS, tiling->m);
    if (a->format.order == CTO_ORDER_COLUMNS && a->format.type == CTO_F32 &&
        !a->format.transposed && end - first == TILE_ROWS) {
        pack_whole_columns(panel_at(panels, batch, first / PANEL_ROWS), panels->ld,
                           (const global float *)cto_matrix_address(a, batch, first, 0), a->ld,
                           tiling->k);
        return;
    }
    ROLLED for (int row = first; row < end; row += PANEL_ROWS) {
        pack_panel(panel_at(panels, batch, row / PANEL_ROWS), PANEL_ROWS, a, batch, row,
                   tiling->m - row, tiling->k);
    }
}

// The first `a_count` work-items each pack a tile's rows of A, and the others a panel of B. An
// operand that all batches share has panels for the first only.
kernel void pack_panels(cto_tiling tiling, cto_matrix a, cto_matrix b_lines, cto_matrix a_panels,
                        cto_matrix b_panels, int a_count) {
    int index = get_group_id(0), batch = get_group_id(1);
    if (index < a_count) {
        if (batch == 0 || a_panels.batch_stride)
            pack_rows(&a_panels, &a, &tiling, batch, index * TILE_ROWS);
    } else if (batch == 0 || b_panels.batch_stride) {
        index -= a_count;
        pack_panel(panel_at(&b_panels, batch, index), PANEL_COLUMNS, &b_lines, batch,
                   index * PANEL_COLUMNS, tiling.n - index * PANEL_COLUMNS, tiling.k);
    }
}

typedef union {
    float16 columns[PANEL_COLUMNS][A_PANELS];
    run runs[PANEL_COLUMNS][PRODUCT_ROWS / RUN];
    float at[PANEL_COLUMNS][PRODUCT_ROWS];
} product;

// `count` panels of A, which are `a_step` floats apart.
INLINE void multiply_panels_of(int count, product *target, const global float *a, long a_step,
                               const global float *b, int depth) {
    float16 sums[PANEL_COLUMNS * A_PANELS];
    UNROLLED for (int i = 0; i < PANEL_COLUMNS * A_PANELS; i++) sums[i] = 0;
#pragma unroll 4
    for (int k = 0; k < depth; k++, a += PANEL_ROWS, b += PANEL_COLUMNS) {
        UNROLLED for (int i = 0; i < PANEL_COLUMNS * A_PANELS; i++) {
            if (i % A_PANELS < count)
                sums[i] += *(const global float16 *)(a + i % A_PANELS * a_step) * b[i / A_PANELS];
        }
    }
    UNROLLED for (int i = 0; i < PANEL_COLUMNS * A_PANELS; i++) {
        target->columns[i / A_PANELS][i % A_PANELS] = sums[i];
    }
}

// Out of line, so that nothing competes with the sums for registers.
__attribute__((noinline)) static void multiply(product *target, const global float *a, long a_step,
                                               int rows, const global float *b, int depth) {
    if (rows > PANEL_ROWS && A_PANELS > 1)
        multiply_panels_of(A_PANELS, target, a, a_step, b, depth);
    else
        multiply_panels_of(1, target, a, a_step, b, depth);
}

INLINE void finish(const product *sums, const cto_epilogue *epilogue, const cto_tiling *tiling,
                   run_place place, bool has_runs) {
    run_factors factors = load_run_factors(epilogue);
    int rows = min((int)PRODUCT_ROWS, tiling->m - place.row);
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
        for (int row = tile.row; row < row_end; row += PRODUCT_ROWS) {
            product sums;
            multiply(&sums, panel_at(&a_panels, tile.batch, row / PANEL_ROWS), a_panels.ld,
                     row_end - row, panel_at(&b_panels, tile.batch, column / PANEL_COLUMNS),
                     tiling.k);
            finish(&sums, &epilogue, &tiling, (run_place){tile.batch, row, column, 0, 0}, has_runs);
        }
    }
}
