// Matmul in fp64 and complex fp64 on the tensor cores, which round as fma does.
//
// A work-group computes one tile. All its threads copy blocks of both operands into a ring of
// stages with cp.async, and each warp multiplies its part of the oldest stage with mma.sync.
// Whatever lies outside the operands is read as zero.
//
// Build options: TILE_ROWS, TILE_COLUMNS, WARP_ROWS, WARP_COLUMNS, DEPTH, STAGES, A_K_MAJOR,
// B_K_MAJOR; A_VECTORS and B_VECTORS, for an operand that can be copied 16 bytes at a time; and
// SHORT_EPILOGUE, for one that may stand once for each sum.
#include "blaslt/common/epilogue.h"
#include "blaslt/opencl/tiled/ptx.h"

#define PARTS (CTO_IS_COMPLEX ? 2 : 1)
#define ELEMENT_BYTES (8 * PARTS)

// A block has rows of 128 bytes or more. Within each 128, the elements are swizzled by the row, so
// that those which a warp reads at once are in different banks. Gaps would do that too, but copies
// into rows that are not aligned take twice as long.
#define PERIOD (128 / ELEMENT_BYTES)

#define WARPS_DOWN (TILE_ROWS / WARP_ROWS)
#define THREADS (WARPS_DOWN * (TILE_COLUMNS / WARP_COLUMNS) * WARP_SIZE)

// The instruction multiplies 16 rows by 8 columns, over STEP values of k.
#define STEP 4
#define DOWN (WARP_ROWS / 16)
#define ACROSS (WARP_COLUMNS / 8)
#define SUMS (ACROSS * DOWN * 4)

typedef struct __attribute__((aligned(128))) {
    cto_sum a[TILE_ROWS * DEPTH], b[TILE_COLUMNS * DEPTH];
} stage;

// One thread's share of the copying of an operand.
typedef struct {
    int tile_lines;
    bool is_k_major, has_vectors;
    const global uchar *next; // its first element in the next block
    long pitch, imaginary_offset;
    int element_bytes;
    int line, k, lines_left;
} reader;

// The place of a line and a value of k: `own` plus `offset`. Along a row they share none of the
// swizzled bits. The offset is a constant, and is kept apart so that accesses share their address
// arithmetic.
INLINE int place_in_block(bool is_k_major, int tile_lines, int2 own, int2 offset) {
    int length = is_k_major ? DEPTH : tile_lines;
    own = is_k_major ? own : own.yx;
    offset = is_k_major ? offset : offset.yx;
    int row = own.x + offset.x % 4;
    int swizzle = (row & 3) * (is_k_major ? 4 : 4 / PARTS) & (PERIOD - 1);
    return row * length + (own.y ^ offset.y % PERIOD ^ swizzle) +
           (offset.x / 4 * 4 * length + offset.y / PERIOD * PERIOD);
}

INLINE int elements_at_once(bool has_vectors) { return has_vectors ? 2 / PARTS : 1; }

INLINE reader start_reader(cto_matrix lines, bool is_k_major, bool has_vectors, int tile_lines,
                           int first_line, int line_count, tile_place tile) {
    uint element = (uint)get_local_id(0) % THREADS * elements_at_once(has_vectors);
    uint contiguous = is_k_major ? DEPTH : tile_lines;
    int minor = element % contiguous, major = element / contiguous;
    int line = is_k_major ? major : minor, k = is_k_major ? minor : major;
    lines.format.order = CTO_ORDER_COLUMNS;
    lines.format.transposed = is_k_major;
    cto_address first = cto_matrix_address(&lines, tile.batch, first_line + line, tile.first_k + k);
    return (reader){.tile_lines = tile_lines,
                    .is_k_major = is_k_major,
                    .has_vectors = has_vectors,
                    .next = (const global uchar *)first,
                    .pitch = lines.ld * lines.format.size,
                    .imaginary_offset = lines.imaginary_offset,
                    .element_bytes = lines.format.size,
                    .line = line,
                    .k = k,
                    .lines_left = line_count - first_line - line};
}

// A block that `is_whole` has no edge to test for.
INLINE void copy_block(local cto_sum *block, reader *from, int depth_left, bool is_whole) {
    bool is_k_major = from->is_k_major;
    int at_once = elements_at_once(from->has_vectors);
    int majors = THREADS * at_once / (is_k_major ? DEPTH : from->tile_lines);
    int majors_left = is_k_major ? from->lines_left : depth_left - from->k;
    int minors_left = is_k_major ? depth_left - from->k : from->lines_left;
    int most_bytes = from->has_vectors ? 16 : 8;
    int bytes_left = min(clamp(minors_left, 0, at_once) * ELEMENT_BYTES, most_bytes);
    const global uchar *source = from->next;
    UNROLLED for (int major = 0; major < (is_k_major ? from->tile_lines : DEPTH); major += majors) {
        int2 offset = is_k_major ? (int2)(major, 0) : (int2)(0, major);
        uint target = shared_address(block + place_in_block(is_k_major, from->tile_lines,
                                                            (int2)(from->line, from->k), offset));
        int bytes = is_whole ? most_bytes : major < majors_left ? bytes_left : 0;
        if (from->has_vectors && is_whole)
            copy_async(target, source);
        else if (from->has_vectors)
            copy_part_async(target, source, bytes);
        else
            copy_double_async(target, source, bytes);
        if (!from->has_vectors && CTO_IS_COMPLEX)
            copy_double_async(target + 8, source + from->imaginary_offset, bytes);
        source += majors * from->pitch;
    }
    from->next += DEPTH * (is_k_major ? from->element_bytes : from->pitch);
}

// Lane 4g + q has rows g and g + 8 of A and column g of B, at the step's value q of k. Its sums are
// those of rows g and g + 8 in columns 2q and 2q + 1.
INLINE void multiply(double *sums, double2 a, double b) {
    __asm__("mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64"
            " {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
            : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
            : "d"(a.x), "d"(a.y), "d"(b));
}

// Flips the bit, since the fp64 units are busy.
INLINE double negate_if(bool condition, double x) {
    return as_double(as_ulong(x) ^ (ulong)condition << 63);
}

INLINE double part_of(cto_sum x, int part, bool conjugates) {
#if CTO_IS_COMPLEX
    return part ? negate_if(conjugates, x.y) : x.x;
#else
    return x;
#endif
}

// What a lane multiplies in one step.
typedef struct {
    cto_sum a[2 * DOWN], b[ACROSS];
} factors;

INLINE void load_factors(factors *x, const local stage *blocks, int row, int column, int k) {
    int g = lane_index() / 4, q = lane_index() % 4;
    UNROLLED for (int i = 0; i < 2 * DOWN; i++) {
        x->a[i] =
            blocks->a[place_in_block(A_K_MAJOR, TILE_ROWS, (int2)(row + g, q), (int2)(8 * i, k))];
    }
    UNROLLED for (int i = 0; i < ACROSS; i++) {
        x->b[i] = blocks->b[place_in_block(B_K_MAJOR, TILE_COLUMNS, (int2)(column + g, q),
                                           (int2)(8 * i, k))];
    }
}

// `conjugates` says so for A and for B.
INLINE void multiply_step(double sums[PARTS][SUMS], const factors *x, int2 conjugates) {
    UNROLLED for (int parts = 0; parts < PARTS * PARTS; parts++) {
        int a_part = parts / PARTS, b_part = parts % PARTS;
        UNROLLED for (int i = 0; i < ACROSS * DOWN; i++) {
            const cto_sum *a = &x->a[i % DOWN * 2];
            multiply(
                &sums[a_part ^ b_part][4 * i],
                (double2)(part_of(a[0], a_part, conjugates.x), part_of(a[1], a_part, conjugates.x)),
                part_of(x->b[i / DOWN], b_part, conjugates.y != a_part));
        }
    }
}

INLINE int2 place_of_sum(int2 first, int i) {
    return first + (int2)(i / 4 % DOWN * 16 + i / 2 % 2 * 8, i / 4 / DOWN * 8 + i % 2);
}

#if SHORT_EPILOGUE
#define AT_ONCE (SUMS < 8 ? SUMS : 8)
#define EPILOGUE_LOOP UNROLLED
#else
#define AT_ONCE 1
#define EPILOGUE_LOOP ROLLED
#endif

// Loads come before stores, so that they overlap; for elements outside D, they repeat the nearest
// inside. A rolled loop indexes the copy, which leaves the sums themselves in registers.
INLINE void finish(const double sums[PARTS][SUMS], const cto_epilogue *epilogue,
                   const cto_tiling *tiling, int batch, int2 first) {
    cto_sum copy[SUMS];
    UNROLLED for (int i = 0; i < SUMS; i++) {
#if CTO_IS_COMPLEX
        copy[i] = (cto_sum)(sums[0][i], sums[1][i]);
#else
        copy[i] = sums[0][i];
#endif
    }
    EPILOGUE_LOOP for (int done = 0; done < SUMS; done += AT_ONCE) {
        cto_value x[AT_ONCE];
        UNROLLED for (int i = 0; i < AT_ONCE; i++) {
            int2 at = min(place_of_sum(first, done + i), (int2)(tiling->m, tiling->n) - 1);
            x[i] = cto_epilogue_input(epilogue, batch, at.x, at.y, copy[done + i]);
        }
        UNROLLED for (int i = 0; i < AT_ONCE; i++) {
            int2 at = place_of_sum(first, done + i);
            if (at.x < tiling->m && at.y < tiling->n)
                cto_epilogue_output(epilogue, batch, at.x, at.y, x[i]);
        }
    }
}

// Always commits a group, even an empty one, so that waits can count groups.
INLINE void fill_stage(local stage *blocks, reader *a, reader *b, int depth_left, bool is_inside) {
    if (depth_left >= DEPTH && is_inside) {
        copy_block(blocks->a, a, depth_left, true);
        copy_block(blocks->b, b, depth_left, true);
    } else if (depth_left > 0) {
        copy_block(blocks->a, a, depth_left, false);
        copy_block(blocks->b, b, depth_left, false);
    }
    commit_copies();
}

// Waits until the oldest stage is full. By then every warp has also left the one before it.
INLINE void await_stage(void) {
    WAIT_FOR_COPIES(STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void multiply_dmma(cto_tiling tiling, cto_matrix a_matrix, cto_matrix b_matrix,
                          cto_epilogue epilogue) {
    local stage ring[STAGES];
    cto_epilogue_specialize(&epilogue);
#ifdef CTO_FIXED_STEPS
    a_matrix.format = (cto_format){CTO_FIXED_A};
    b_matrix.format = (cto_format){CTO_FIXED_B};
#endif
    uint warp = warp_index();
    int row = warp % WARPS_DOWN * WARP_ROWS, column = warp / WARPS_DOWN * WARP_COLUMNS;
    tile_place tile = locate_tile(&tiling, get_group_id(0), TILE_ROWS, TILE_COLUMNS);
    int depth = min(tiling.split_depth, tiling.k - tile.first_k);
    bool is_inside = tile.row + TILE_ROWS <= tiling.m && tile.column + TILE_COLUMNS <= tiling.n;
    int2 conjugates = (int2)(a_matrix.format.conjugated, b_matrix.format.conjugated);
    reader a = start_reader(a_matrix, A_K_MAJOR, A_VECTORS, TILE_ROWS, tile.row, tiling.m, tile);
    reader b =
        start_reader(b_matrix, B_K_MAJOR, B_VECTORS, TILE_COLUMNS, tile.column, tiling.n, tile);

    double sums[PARTS][SUMS];
    UNROLLED for (int i = 0; i < PARTS * SUMS; i++) sums[i / SUMS][i % SUMS] = 0;
    ROLLED for (int i = 0; i < STAGES - 1; i++)
        fill_stage(&ring[i], &a, &b, depth - i * DEPTH, false);

    // Factors are loaded one step ahead of their use.
    factors x[2];
    uint vacant = STAGES - 1, oldest = 0;
    await_stage();
    load_factors(&x[0], &ring[0], row, column, 0);
    ROLLED for (int left = depth; left > 0; left -= DEPTH) {
        UNROLLED for (int step = 0; step < DEPTH / STEP; step++) {
            if (step == DEPTH / STEP - 1) {
                await_stage();
                vacant = oldest;
                oldest = oldest == STAGES - 1 ? 0 : oldest + 1;
            }
            load_factors(&x[(step + 1) % 2], &ring[oldest], row, column, (step + 1) * STEP % DEPTH);
            multiply_step(sums, &x[step % 2], conjugates);
            if (step == 0)
                fill_stage(&ring[vacant], &a, &b, left - (STAGES - 1) * DEPTH, is_inside);
        }
    }
    int2 first =
        (int2)(tile.row + row + lane_index() / 4, tile.column + column + lane_index() % 4 * 2);
    finish(sums, &epilogue, &tiling, tile.output_batch, first);
}
