// Matmul on the tensor cores of any NVIDIA GPU from compute capability 8.0 on.
//
// A work-group computes one tile. All its threads copy blocks of both operands into a ring of
// stages with cp.async, and each warp multiplies its part of the oldest stage with mma.sync.
// Operands are aligned to 16 bytes, and whatever lies outside them is read as zero.
//
// Build options: TILE_ROWS, TILE_COLUMNS, WARP_ROWS, WARP_COLUMNS, STAGES, A_K_MAJOR, B_K_MAJOR,
// and those of the headers.
#define SLABS (WARP_COLUMNS / 16)
#define SLAB_STRIDE 16
#define SUMS_ROWS 0

#include "blaslt/opencl/tiled/fragments.h"
#include "blaslt/opencl/tiled/inputs.h"

#define WARPS_DOWN (TILE_ROWS / WARP_ROWS)
#define THREADS (WARPS_DOWN * (TILE_COLUMNS / WARP_COLUMNS) * WARP_SIZE)
#define A_BYTES (TILE_ROWS * BLOCK_BYTES)
#define STAGE_BYTES ((TILE_ROWS + TILE_COLUMNS) * BLOCK_BYTES)

// The part of an operand that a tile needs.
typedef struct {
    const global uchar *start;
    long pitch;       // in bytes
    int lines, depth; // how much of the operand there is from `start` on
    bool is_k_major;
} operand;

INLINE operand operand_at(const cto_matrix *matrix, bool is_k_major, int line, int lines,
                          const cto_tiling *tiling, tile_place tile) {
    long offset = is_k_major ? line * matrix->ld + tile.first_k : tile.first_k * matrix->ld + line;
    offset += tile.batch * matrix->batch_stride;
    return (operand){(const global uchar *)matrix->address + offset * INPUT_SIZE,
                     matrix->ld * INPUT_SIZE, lines - line,
                     min(tiling->split_depth, tiling->k - tile.first_k), is_k_major};
}

INLINE uint swizzled(uint row, uint piece) { return row * BLOCK_BYTES + (piece ^ row % 8) * 16; }

INLINE int bytes_of_piece(int elements_left) {
    return clamp(elements_left, 0, 16 / INPUT_SIZE) * INPUT_SIZE;
}

// A block that `is_whole` has no edge to test for.
INLINE void copy_block(uint target, const operand *source, int tile_lines, int block,
                       bool is_whole) {
    uint first_row = (uint)get_local_id(0) / 8, piece = (uint)get_local_id(0) % 8;
    // `major` counts pitches, and `minor` contiguous elements.
    int major = first_row + (source->is_k_major ? 0 : block * BLOCK_DEPTH);
    int minor = piece * (16 / INPUT_SIZE) + (source->is_k_major ? block * BLOCK_DEPTH : 0);
    int majors_left = (source->is_k_major ? source->lines : source->depth) - major;
    int minors_left = (source->is_k_major ? source->depth : source->lines) - minor;
    const global uchar *first = source->start + major * source->pitch + (long)minor * INPUT_SIZE;
    target += swizzled(first_row, piece);
    UNROLLED for (int row = 0; row < tile_lines; row += THREADS / 8) {
        int down = source->is_k_major ? row : row % GROUP_LINES, along = row - down;
        const global uchar *from = first + down * source->pitch + along * INPUT_SIZE;
        if (is_whole)
            copy_async(target + row * BLOCK_BYTES, from);
        else
            copy_part_async(target + row * BLOCK_BYTES, from,
                            down < majors_left ? bytes_of_piece(minors_left - along) : 0);
    }
}

// One step of 16 lines, as four matrices of 8 lines by 16 bytes. The instruction's first operand
// wants them with the lines changing first, and its second with k changing first.
INLINE uint4 load_step(uint block, bool is_k_major, bool lines_first, uint line, int step) {
    uint lane = lane_index();
    uint line_half = lines_first ? lane / 8 % 2 : lane / 16;
    uint k_half = lines_first ? lane / 16 : lane / 8 % 2;
    line += line_half * 8;
    if (!is_k_major)
        return load_matrices_transposed(
            block + line / GROUP_LINES * GROUP_BYTES +
            swizzled(step * 16 + k_half * 8 + lane % 8, line % GROUP_LINES / 8));
    uint4 x = load_matrices(block + swizzled(line + lane % 8, step * 2 + k_half));
    if (INPUT_SIZE == 4)
        x = (uint4)(round_to_tf32(x.x), round_to_tf32(x.y), round_to_tf32(x.z), round_to_tf32(x.w));
    return x;
}

// Adds one step to the sums of 16 columns by 8 rows.
INLINE void multiply(cto_sum *sums, uint4 b, uint2 a) {
    __asm__("mma.sync.aligned.m16n8" PTX_STEP ".row.col" PTX_SUM_TYPE PTX_INPUT_TYPES PTX_SUM_TYPE
            " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : SUM_OPERAND(sums[0]), SUM_OPERAND(sums[1]), SUM_OPERAND(sums[2]), SUM_OPERAND(sums[3])
            : "r"(b.x), "r"(b.y), "r"(b.z), "r"(b.w), "r"(a.x), "r"(a.y));
}

// What a warp multiplies in one step.
typedef struct {
    uint4 a[WARP_ROWS / 16], b[SLABS];
} factors;

INLINE void load_factors(factors *x, uint stage, uint row, uint column, int step) {
    UNROLLED for (int i = 0; i < WARP_ROWS / 16; i++) {
        x->a[i] = load_step(stage, A_K_MAJOR, false, row + i * 16, step);
    }
    UNROLLED for (int slab = 0; slab < SLABS; slab++) {
        x->b[slab] = load_step(stage + A_BYTES, B_K_MAJOR, true, column + slab * 16, step);
    }
}

INLINE void multiply_step(fragments *sums, const factors *x) {
    UNROLLED for (int slab = 0; slab < SLABS; slab++) {
        UNROLLED for (int i = 0; i < WARP_ROWS / 16; i++) {
            multiply(&sums->at[slab][i * 8], x->b[slab], x->a[i].lo);
            multiply(&sums->at[slab][i * 8 + 4], x->b[slab], x->a[i].hi);
        }
    }
}

INLINE uint stage_of(uint ring, uint block) { return ring + block % STAGES * STAGE_BYTES; }

// Always commits a group, even an empty one, so that waits can count groups.
INLINE void fill_stage(uint ring, const operand *a, const operand *b, int block) {
    uint stage = stage_of(ring, block);
    int depth_left = a->depth - block * BLOCK_DEPTH;
    if (depth_left >= BLOCK_DEPTH && a->lines >= TILE_ROWS && b->lines >= TILE_COLUMNS) {
        copy_block(stage, a, TILE_ROWS, block, true);
        copy_block(stage + A_BYTES, b, TILE_COLUMNS, block, true);
    } else if (depth_left > 0) {
        copy_block(stage, a, TILE_ROWS, block, false);
        copy_block(stage + A_BYTES, b, TILE_COLUMNS, block, false);
    }
    commit_copies();
}

// Waits until the oldest stage is full. By then every warp has also left the one before it.
INLINE void await_stage(void) {
    WAIT_FOR_COPIES(STAGES - 2);
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
multiply_mma(cto_tiling tiling, cto_matrix a_matrix, cto_matrix b_matrix, cto_epilogue epilogue) {
    local uchar memory[STAGES * STAGE_BYTES] __attribute__((aligned(128)));
    cto_epilogue_specialize(&epilogue);
    uint ring = shared_address(memory), warp = warp_index();
    uint row = warp % WARPS_DOWN * WARP_ROWS, column = warp / WARPS_DOWN * WARP_COLUMNS;

    tile_place tile = locate_tile(&tiling, get_group_id(0), TILE_ROWS, TILE_COLUMNS);
    cto_tiling own = move_inside(&tile, &tiling, TILE_ROWS, TILE_COLUMNS);
    operand a = operand_at(&a_matrix, A_K_MAJOR, tile.row, tiling.m, &tiling, tile);
    operand b = operand_at(&b_matrix, B_K_MAJOR, tile.column, tiling.n, &tiling, tile);
    UNROLLED for (int block = 0; block < STAGES - 1; block++) fill_stage(ring, &a, &b, block);

    // Factors are loaded one step ahead of their use.
    fragments sums;
    factors x[2];
    clear_fragments(&sums);
    await_stage();
    load_factors(&x[0], ring, row, column, 0);
    ROLLED for (int block = 0; block * BLOCK_DEPTH < a.depth; block++) {
        fill_stage(ring, &a, &b, block + STAGES - 1);
        UNROLLED for (int step = 0; step < BLOCK_STEPS; step++) {
            bool is_last = step == BLOCK_STEPS - 1;
            if (is_last)
                await_stage();
            load_factors(&x[(step + 1) % 2], stage_of(ring, block + is_last), row, column,
                         (step + 1) % BLOCK_STEPS);
            multiply_step(&sums, &x[step % 2]);
        }
    }

    warp_place place = {tile.output_batch, tile.row + row, tile.column + column};
    fragment_inputs inputs;
    start_inputs(&inputs, &epilogue, &own, place);
    barrier(CLK_LOCAL_MEM_FENCE); // the ring becomes the staging area
    finish_fragments(&sums, &inputs, &epilogue, &own, place,
                     (local cto_sum *)(memory + warp * PATCH_BYTES));
}
