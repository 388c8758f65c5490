// Matmul on CPU devices, in any arithmetic, in the manner of BLIS.
//
// pack_panels copies both operands into panels of the arithmetic's type, in which the lines'
// elements of one k lie together. multiply_panels then takes a panel of each, and keeps their
// product in vector registers over all of k. A work-group is one work-item, which computes a tile
// whose panels fit in the cache.
//
// Complex panels are multiplied as real ones, with each part as a line of its own.
//
// Builds are slow here, so types, layouts and the epilogue are arguments. Build options: RUN,
// TILE_ROWS, TILE_COLUMNS, and REAL_COLUMNS, of a panel of B, which depends on how many registers
// there are.
#include "blaslt/common/epilogue.h"
#include "blaslt/opencl/tiled/tiling.h"

#define HAS_RUNS (CTO_ARITHMETIC == CTO_ARITHMETIC_FLOAT || CTO_IS_INTEGER)
#if HAS_RUNS
#include "blaslt/opencl/tiled/runs.h"
#endif

#define SUMS_ARE_INTEGERS (CTO_IS_INTEGER || CTO_ARITHMETIC == CTO_ARITHMETIC_SCALED_INTEGER)

#if CTO_IS_DOUBLE
#define REAL double
#define REAL_TYPE CTO_F64
#define REAL_ROWS 8
#elif SUMS_ARE_INTEGERS
#define REAL uint // which wraps
#define REAL_TYPE CTO_S32
#define REAL_ROWS 16
#else
#define REAL float
#define REAL_TYPE CTO_F32
#define REAL_ROWS 16
#endif
typedef JOIN(REAL, REAL_ROWS) reals; // what a panel of A has for one k

#define PARTS (CTO_IS_COMPLEX ? 2 : 1)
#define PANEL_ROWS (REAL_ROWS / PARTS)
#define PANEL_COLUMNS (REAL_COLUMNS / PARTS)

// The panels of A that are multiplied at once. With 32 registers, two halve the loads of B.
#define A_PANELS (REAL_COLUMNS > 6 ? 2 : 1)
#define PRODUCT_ROWS (A_PANELS * PANEL_ROWS)

// The processor's own prefetching alone leaves the product a fifth slower.
#define STEPS_AHEAD 16
#define PREFETCH(address, writes, level) \
    __builtin_prefetch((const void *)(cto_address)(address), writes, level)
enum { FIRST_LEVEL = 3, SECOND_LEVEL = 2 };

// Whether its columns are arrays of the arithmetic's type.
INLINE bool is_plain(cto_format format) {
    return format.order == CTO_ORDER_COLUMNS && format.type == REAL_TYPE &&
           format.size == sizeof(cto_sum) && !format.conjugated;
}

// A complex element may be aligned only as its parts are.
INLINE cto_sum load_plain(cto_address address) {
#if CTO_IS_COMPLEX
    return vload2(0, (const global REAL *)address);
#else
    return CTO_AT(const cto_sum, address);
#endif
}

// The lines of a panel, in a matrix that is not tiled.
typedef struct {
    cto_address first;
    long line_bytes, k_bytes;
    int count, depth;
} strided_lines;

// PoCL unrolls a loop in full only if its bound is a constant before inlining.
#define EACH_LINE UNROLLED for (int line = 0; line < CTO_PANEL_WIDTH; line++) if (line < width)

// Lines past the end are zero: they reach no stored sum, but denormals among them would be slow.
#define DEFINE_PACK(name, load)                                                                   \
    INLINE void name(global cto_sum *panel, int width, strided_lines from) {                      \
        for (int k = 0; k < from.depth; k++, panel += width, from.first += from.k_bytes) {        \
            PREFETCH(panel + 2 * STEPS_AHEAD * width, 1, FIRST_LEVEL);                            \
            EACH_LINE {                                                                           \
                panel[line] =                                                                     \
                    line < from.count ? load(from.first + line * from.line_bytes) : CTO_ZERO_SUM; \
            }                                                                                     \
        }                                                                                         \
    }
DEFINE_PACK(pack_plain, load_plain)

#if CTO_ARITHMETIC == CTO_ARITHMETIC_FLOAT
// 16-bit elements are widened as a vector. Lines past the end repeat the last.
INLINE void pack_narrow(global float *panel, int width, strided_lines from, bool is_bf16) {
    for (int k = 0; k < from.depth; k++, panel += width, from.first += from.k_bytes) {
        union {
            ushort16 whole;
            ushort at[16];
        } bits = {(ushort16)0};
        EACH_LINE {
            bits.at[line] =
                CTO_AT(const ushort, from.first + min(line, from.count - 1) * from.line_bytes);
        }
        union {
            float16 whole;
            float at[16];
        } wide = {is_bf16 ? as_float16(convert_uint16(bits.whole) << 16)
                          : vload_half16(0, (const half *)bits.at)};
        EACH_LINE panel[line] = wide.at[line];
    }
}
#elif SUMS_ARE_INTEGERS
#define LOAD_SIGNED_BYTE(address) CTO_AT(const char, address)
DEFINE_PACK(pack_signed_bytes, LOAD_SIGNED_BYTE)
#endif

// `source` has a row for each line. The common cases get a loop of their own, with constants.
INLINE void pack_panel(global cto_sum *panel, int width, const cto_matrix *source, int batch,
                       int first_line, int lines, int depth) {
    cto_format format = source->format;
    strided_lines from = {cto_matrix_address(source, batch, first_line, 0),
                          (format.transposed ? source->ld : 1) * format.size,
                          (format.transposed ? 1 : source->ld) * format.size, lines, depth};
    if (is_plain(format) && !format.transposed && lines >= width)
        pack_plain(panel, width,
                   (strided_lines){from.first, sizeof(cto_sum), from.k_bytes, width, depth});
    else if (is_plain(format) && lines >= width)
        pack_plain(panel, width,
                   (strided_lines){from.first, from.line_bytes, sizeof(cto_sum), width, depth});
    else if (is_plain(format))
        pack_plain(panel, width, from);
#if CTO_ARITHMETIC == CTO_ARITHMETIC_FLOAT
    else if (format.order == CTO_ORDER_COLUMNS && format.size == 2)
        pack_narrow(panel, width, from, format.type == CTO_BF16);
#elif SUMS_ARE_INTEGERS
    else if (format.order == CTO_ORDER_COLUMNS && format.type == CTO_S8)
        pack_signed_bytes(panel, width, from);
#endif
    else
        for (int k = 0; k < depth; k++)
            for (int line = 0; line < width; line++)
                *panel++ = line < lines ? cto_load_input(source, batch, first_line + line, k)
                                        : CTO_ZERO_SUM;
}

INLINE global cto_sum *panel_at(const cto_matrix *panels, int batch, int index) {
    return (global cto_sum *)panels->address + batch * panels->batch_stride + index * panels->ld;
}

// Copies a whole tile's panels at once, which reads a column of A in longer runs.
INLINE void pack_whole_columns(global cto_sum *panels, long step, const global REAL *column,
                               long ld, int depth) {
    for (int k = 0; k < depth; k++, panels += PANEL_ROWS, column += ld * PARTS) {
        UNROLLED for (int i = 0; i < TILE_ROWS / PANEL_ROWS; i++) {
            PREFETCH(column + STEPS_AHEAD * ld * PARTS + i * REAL_ROWS, 0, SECOND_LEVEL);
            PREFETCH(panels + i * step + STEPS_AHEAD * PANEL_ROWS, 1, FIRST_LEVEL);
            *(global reals *)(panels + i * step) = JOIN(vload, REAL_ROWS)(i, column);
        }
    }
}

INLINE void pack_rows(const cto_matrix *panels, const cto_matrix *a, const cto_tiling *tiling,
                      int batch, int first) {
    int end = min(first + TILE_ROWS, tiling->m);
    if (is_plain(a->format) && !a->format.transposed && end - first == TILE_ROWS) {
        pack_whole_columns(panel_at(panels, batch, first / PANEL_ROWS), panels->ld,
                           (const global REAL *)cto_matrix_address(a, batch, first, 0), a->ld,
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
    reals columns[REAL_COLUMNS][A_PANELS];
#if HAS_RUNS
    run runs[REAL_COLUMNS][PRODUCT_ROWS / RUN];
#endif
    cto_sum at[REAL_COLUMNS][PRODUCT_ROWS];
} product;

// `count` panels of A, which are `a_step` elements apart.
INLINE void multiply_panels_of(int count, product *target, const global cto_sum *a, long a_step,
                               const global REAL *b, int depth) {
    reals sums[REAL_COLUMNS * A_PANELS];
    UNROLLED for (int i = 0; i < REAL_COLUMNS * A_PANELS; i++) sums[i] = 0;
#pragma unroll 4
    for (int k = 0; k < depth; k++, a += PANEL_ROWS, b += REAL_COLUMNS) {
        UNROLLED for (int i = 0; i < A_PANELS; i++) {
            PREFETCH(a + i * a_step + STEPS_AHEAD * PANEL_ROWS, 0, FIRST_LEVEL);
        }
        PREFETCH(b + 2 * STEPS_AHEAD * REAL_COLUMNS, 0, FIRST_LEVEL);
        PREFETCH(b + (long)depth * REAL_COLUMNS, 0, SECOND_LEVEL); // the next panel
        UNROLLED for (int i = 0; i < REAL_COLUMNS * A_PANELS; i++) {
            if (i % A_PANELS < count)
                sums[i] += *(const global reals *)(a + i % A_PANELS * a_step) * b[i / A_PANELS];
        }
    }
    UNROLLED for (int i = 0; i < REAL_COLUMNS * A_PANELS; i++) {
        target->columns[i / A_PANELS][i % A_PANELS] = sums[i];
    }
}

// Out of line, so that nothing competes with the sums for registers.
__attribute__((noinline)) static void multiply(product *target, const global cto_sum *a,
                                               long a_step, int rows, const global cto_sum *b,
                                               int depth) {
    if (rows > PANEL_ROWS && A_PANELS > 1)
        multiply_panels_of(A_PANELS, target, a, a_step, (const global REAL *)b, depth);
    else
        multiply_panels_of(1, target, a, a_step, (const global REAL *)b, depth);
}

INLINE cto_sum sum_at(const product *sums, int down, int across) {
#if CTO_IS_COMPLEX
    cto_sum by_real = sums->at[2 * across][down], by_imaginary = sums->at[2 * across + 1][down];
    return (cto_sum)(by_real.x - by_imaginary.y, by_real.y + by_imaginary.x);
#else
    return sums->at[across][down];
#endif
}

// Finishes the first rows of one column in a quicker way than one by one, and returns how many.
#if HAS_RUNS
INLINE int finish_quickly(const product *sums, const cto_epilogue *epilogue,
                          const cto_tiling *tiling, tile_place first, int across, int rows) {
    run_factors factors = load_run_factors(epilogue);
    run_place place = {first.batch, first.row, first.column, 0, across};
    ROLLED for (; place.down + RUN <= rows; place.down += RUN) {
        finish_run(epilogue, tiling, place, factors, sums->runs[across][place.down / RUN],
                   load_run_bias(epilogue, tiling, place),
                   load_run_inputs(epilogue, tiling, place));
    }
    return place.down;
}
#else
INLINE int finish_quickly(const product *sums, const cto_epilogue *epilogue,
                          const cto_tiling *tiling, tile_place first, int across, int rows) {
    cto_value alpha = cto_host_factor(&epilogue->alpha), beta = cto_host_factor(&epilogue->beta);
    bool adds_c = epilogue->steps.adds_c;
    int column = first.column + across;
    const global cto_value *c =
        adds_c
            ? &CTO_AT(cto_value, cto_matrix_address(&epilogue->c, first.batch, first.row, column))
            : 0;
    global cto_value *d =
        &CTO_AT(cto_value, cto_matrix_address(&epilogue->d, first.batch, first.row, column));
    for (int down = 0; down < rows; down++) {
        cto_value x = cto_multiply(alpha, CTO_SUM_AS_VALUE(sum_at(sums, down, across)));
        d[down] = adds_c ? cto_multiply_add(beta, c[down], x) : x;
    }
    return rows;
}
#endif

INLINE void finish(const product *sums, const cto_epilogue *epilogue, const cto_tiling *tiling,
                   tile_place first, bool is_quick) {
    int rows = min((int)PRODUCT_ROWS, tiling->m - first.row);
    int columns = min(PANEL_COLUMNS, tiling->n - first.column);
    ROLLED for (int across = 0; across < columns; across++) {
        int down = is_quick ? finish_quickly(sums, epilogue, tiling, first, across, rows) : 0;
        ROLLED for (; down < rows; down++) {
            cto_epilogue_finish(epilogue, first.batch, first.row + down, first.column + across,
                                sum_at(sums, down, across));
        }
    }
}

// Each column of an output is in other cache lines, which can arrive while the product runs.
INLINE void fetch_ahead(const cto_matrix *output, const cto_tiling *tiling, tile_place first) {
    cto_address start = cto_matrix_address(output, first.batch, first.row, first.column);
    ROLLED for (int across = min(PANEL_COLUMNS, tiling->n - first.column); across > 0; across--) {
        PREFETCH(start, 1, SECOND_LEVEL);
        PREFETCH(start + sizeof(reals), 1, SECOND_LEVEL);
        start += output->ld * output->format.size;
    }
}

// `is_quick` says that finish_quickly can serve this epilogue.
kernel void multiply_panels(cto_tiling tiling, cto_matrix a_panels, cto_matrix b_panels,
                            cto_epilogue epilogue, int is_quick) {
    tile_place tile = locate_tile(&tiling, get_group_id(0), TILE_ROWS, TILE_COLUMNS), at = tile;
    int row_end = min(tiling.m, tile.row + TILE_ROWS);
    int column_end = min(tiling.n, tile.column + TILE_COLUMNS);
    for (; at.column < column_end; at.column += PANEL_COLUMNS) {
        for (at.row = tile.row; at.row < row_end; at.row += PRODUCT_ROWS) {
            if (is_quick)
                fetch_ahead(&epilogue.d, &tiling, at);
            if (is_quick && epilogue.steps.has_aux && !cto_aux_is_mask(&epilogue))
                fetch_ahead(&epilogue.aux, &tiling, at);
            product sums;
            multiply(&sums, panel_at(&a_panels, at.batch, at.row / PANEL_ROWS), a_panels.ld,
                     row_end - at.row, panel_at(&b_panels, at.batch, at.column / PANEL_COLUMNS),
                     tiling.k);
            finish(&sums, &epilogue, &tiling, at, is_quick);
        }
    }
}
