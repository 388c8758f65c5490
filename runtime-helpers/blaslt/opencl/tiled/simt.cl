// Matmul in fp32 on the ordinary units of any GPU. Inputs may be of any narrower float type.
//
// A work-group computes one tile, and each thread THREAD_ROWS by THREAD_COLUMNS of it in registers.
// Blocks of DEPTH values of k pass through two buffers in local memory. Global loads run one block
// ahead of the arithmetic, and local loads one value of k.
//
// Build options: those three, TILE_ROWS, TILE_COLUMNS, A_TYPE, B_TYPE, INPUT_SIZE, A_K_MAJOR,
// B_K_MAJOR, WHOLE_RUNS; A_VECTORS and B_VECTORS, for an operand that is all aligned float4s.
#include "blaslt/opencl/tiled/runs.h"

#define THREADS_DOWN (TILE_ROWS / THREAD_ROWS)
#define THREADS_ACROSS (TILE_COLUMNS / THREAD_COLUMNS)
#define THREADS (THREADS_DOWN * THREADS_ACROSS)
#define PADDING 4 // spreads the transposing stores over the banks

// A thread copies up to this many quads, of four contiguous elements, of a block.
#define MOST_LINES (TILE_ROWS > TILE_COLUMNS ? TILE_ROWS : TILE_COLUMNS)
#define MOST_QUADS ((MOST_LINES * DEPTH / 4 + THREADS - 1) / THREADS)

typedef struct {
    int type, tile_lines;
    bool is_k_major, has_vectors;
    long ld;
    cto_address next[MOST_QUADS]; // where each quad of the next block is
    int lines_left[MOST_QUADS];
    float4 quads[MOST_QUADS];
} reader;

typedef struct {
    int line, k;
} quad_place;

INLINE quad_place locate_quad(const reader *from, int nth) {
    uint index = (uint)get_local_id(0) + nth * THREADS;
    if (from->is_k_major)
        return (quad_place){index / (DEPTH / 4), index % (DEPTH / 4) * 4};
    return (quad_place){index % (from->tile_lines / 4) * 4, index / (from->tile_lines / 4)};
}

INLINE bool has_quad(const reader *from, int nth) {
    int left = from->tile_lines * DEPTH / 4 - nth * THREADS;
    return left >= THREADS || (left > 0 && (int)get_local_id(0) < left);
}

// Lines outside the operand only reach sums that are never stored, so line 0 stands in for them.
INLINE void start_reader(reader *from, const cto_matrix *matrix, tile_place tile, int first_line,
                         int lines) {
    from->ld = matrix->ld;
    UNROLLED for (int nth = 0; nth < MOST_QUADS; nth++) {
        quad_place place = locate_quad(from, nth);
        int line = place.line < lines - first_line ? first_line + place.line : 0;
        int k = tile.first_k + place.k;
        long offset = from->is_k_major ? line * matrix->ld + k : k * matrix->ld + line;
        from->next[nth] =
            matrix->address + (tile.batch * matrix->batch_stride + offset) * INPUT_SIZE;
        from->lines_left[nth] = lines - line;
    }
}

INLINE float4 load_quad(const reader *from, cto_address address, int count) {
    if (from->has_vectors)
        return count > 0 ? CTO_AT(const float4, address) : (float4)0;
    float x[4];
    UNROLLED for (int i = 0; i < 4; i++) {
        x[i] = i < count ? cto_load_real(from->type, address + i * INPUT_SIZE) : 0;
    }
    return (float4)(x[0], x[1], x[2], x[3]);
}

INLINE void read_block(reader *from, int depth_left) {
    UNROLLED for (int nth = 0; nth < MOST_QUADS; nth++) {
        if (!has_quad(from, nth))
            continue;
        int k_left = depth_left - locate_quad(from, nth).k;
        int count = from->is_k_major || from->has_vectors ? k_left
                    : k_left > 0                          ? from->lines_left[nth]
                                                          : 0;
        from->quads[nth] = load_quad(from, from->next[nth], count);
        from->next[nth] += (from->is_k_major ? 1 : from->ld) * DEPTH * INPUT_SIZE;
    }
}

INLINE void write_block(local float *block, const reader *from) {
    int pitch = from->tile_lines + PADDING;
    UNROLLED for (int nth = 0; nth < MOST_QUADS; nth++) {
        quad_place place = locate_quad(from, nth);
        local float *target = block + place.k * pitch + place.line;
        float4 x = from->quads[nth];
        if (!has_quad(from, nth))
            continue;
        if (from->is_k_major)
            target[0] = x.x, target[pitch] = x.y, target[2 * pitch] = x.z, target[3 * pitch] = x.w;
        else
            *(local float4 *)target = x;
    }
}

// A thread's lines come in runs, with those of the other threads in between.
INLINE int row_offset(int i) { return i / RUN * RUN * THREADS_DOWN + i % RUN; }
INLINE int column_offset(int j) { return j / 4 * 4 * THREADS_ACROSS + j % 4; }

// Each 32 threads form 8 by 4 in Z order, in which NVIDIA's GPUs merge the most local loads.
INLINE int2 locate_thread(void) {
    uint lane = (uint)get_local_id(0) % 32, warp = (uint)get_local_id(0) / 32;
    uint down = warp % (THREADS_DOWN / 8) * 8 + lane / 4 % 4 * 2 + lane % 2;
    uint across = warp / (THREADS_DOWN / 8) * 4 + lane / 16 * 2 + lane / 2 % 2;
    return (int2)(down * RUN, across * 4);
}

typedef struct {
    float a[THREAD_ROWS], b[THREAD_COLUMNS];
} factors;

typedef struct {
    float at[THREAD_COLUMNS][THREAD_ROWS];
} thread_sums;

typedef struct __attribute__((aligned(16))) {
    float a[DEPTH][TILE_ROWS + PADDING], b[DEPTH][TILE_COLUMNS + PADDING];
} buffer;

INLINE void load_four(float *target, const local float *source) {
    float4 x = *(const local float4 *)source;
    target[0] = x.x, target[1] = x.y, target[2] = x.z, target[3] = x.w;
}

INLINE void load_factors(factors *target, const local buffer *source, int2 thread, int k) {
    UNROLLED for (int i = 0; i < THREAD_ROWS; i += 4) {
        load_four(&target->a[i], &source->a[k][thread.x] + row_offset(i));
    }
    UNROLLED for (int j = 0; j < THREAD_COLUMNS; j += 4) {
        load_four(&target->b[j], &source->b[k][thread.y] + column_offset(j));
    }
}

// Going back and forth lets each product reuse an operand of the one before.
INLINE void multiply(thread_sums *sums, const factors *x) {
    UNROLLED for (int j = 0; j < THREAD_COLUMNS; j++) {
        UNROLLED for (int step = 0; step < THREAD_ROWS; step++) {
            int i = j % 2 ? THREAD_ROWS - 1 - step : step;
            sums->at[j][i] = fma(x->a[i], x->b[j], sums->at[j][i]);
        }
    }
}

#if WHOLE_RUNS
INLINE void finish(const thread_sums *sums, const cto_epilogue *epilogue, const cto_tiling *tiling,
                   run_place place) {
    run_factors scalars = load_run_factors(epilogue);
    UNROLLED for (int i = 0; i < THREAD_ROWS; i += RUN) {
        place.down = row_offset(i);
        raw_run bias = load_run_bias(epilogue, tiling, place);
        // Loads cannot move past stores that may overlap them, so they come first, four at a time.
        UNROLLED for (int first = 0; first < THREAD_COLUMNS; first += 4) {
            run_inputs inputs[4];
            UNROLLED for (int j = 0; j < 4; j++) {
                place.across = column_offset(first + j);
                inputs[j] = load_run_inputs(epilogue, tiling, place);
            }
            UNROLLED for (int j = 0; j < 4; j++) {
                run_elements x;
                UNROLLED for (int e = 0; e < RUN; e++) x.at[e] = sums->at[first + j][i + e];
                place.across = column_offset(first + j);
                finish_run(epilogue, tiling, place, scalars, x.whole, bias, inputs[j]);
            }
        }
    }
}
#else
// The copy is what a loop can index; the sums themselves stay in registers.
INLINE void finish(const thread_sums *sums, const cto_epilogue *epilogue, const cto_tiling *tiling,
                   run_place place) {
    float copy[THREAD_COLUMNS * THREAD_ROWS];
    UNROLLED for (int e = 0; e < THREAD_COLUMNS * THREAD_ROWS; e++) {
        copy[e] = sums->at[e / THREAD_ROWS][e % THREAD_ROWS];
    }
    ROLLED for (int e = 0; e < THREAD_COLUMNS * THREAD_ROWS; e++) {
        place.down = row_offset(e % THREAD_ROWS);
        place.across = column_offset(e / THREAD_ROWS);
        if (run_is_inside(tiling, place))
            cto_epilogue_finish(epilogue, place.batch, place.row + place.down,
                                place.column + place.across, copy[e]);
    }
}
#endif

INLINE void publish_blocks(local buffer *target, const reader *a, const reader *b) {
    write_block(target->a[0], a);
    write_block(target->b[0], b);
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
multiply_simt(cto_tiling tiling, cto_matrix a_matrix, cto_matrix b_matrix, cto_epilogue epilogue) {
    local buffer buffers[2];
    cto_epilogue_specialize(&epilogue);
    tile_place tile = locate_tile(&tiling, get_group_id(0), TILE_ROWS, TILE_COLUMNS);
    int2 thread = locate_thread();
    int depth_left = min(tiling.split_depth, tiling.k - tile.first_k);

    reader a = {A_TYPE, TILE_ROWS, A_K_MAJOR, A_VECTORS};
    reader b = {B_TYPE, TILE_COLUMNS, B_K_MAJOR, B_VECTORS};
    start_reader(&a, &a_matrix, tile, tile.row, tiling.m);
    start_reader(&b, &b_matrix, tile, tile.column, tiling.n);
    read_block(&a, depth_left);
    read_block(&b, depth_left);
    publish_blocks(&buffers[0], &a, &b);

    thread_sums sums = {0};
    factors x[2];
    uint current = 0;
    load_factors(&x[0], &buffers[0], thread, 0);
#pragma unroll 1
    do {
        depth_left -= DEPTH;
        read_block(&a, depth_left);
        read_block(&b, depth_left);
        UNROLLED for (int k = 0; k < DEPTH; k++) {
            if (k == DEPTH - 1) {
                current ^= 1;
                publish_blocks(&buffers[current], &a, &b);
            }
            load_factors(&x[(k + 1) % 2], &buffers[current], thread, (k + 1) % DEPTH);
            multiply(&sums, &x[k % 2]);
        }
    } while (depth_left > 0);

    finish(&sums, &epilogue, &tiling,
           (run_place){tile.output_batch, tile.row + thread.x, tile.column + thread.y, 0, 0});
}
