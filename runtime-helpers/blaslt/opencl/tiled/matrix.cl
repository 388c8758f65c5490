// Matmul on the matrix units of AMD's and Intel's GPUs, over the step of device/matrix_unit.h.
//
// A work-group computes one tile, and each sub-group a part of it in registers. Blocks of
// LINE_BYTES of every line pass through local memory, and global loads run one block ahead of the
// arithmetic. With one buffer, several work-groups fit a compute unit and hide each other's
// barriers.
//
// Build options: CTO_MATRIX_UNIT; STEP, the step for the inputs' format; and those of
// cto_tiled_options. Lines are aligned to 16 bytes, and k-major unless the inputs have 16 bits.
#include "blaslt/opencl/tiled/runs.h"
#include "device/matrix_unit.h"

#define THREADS 256
#define LINE_BYTES 64
#define DEPTH (LINE_BYTES / INPUT_SIZE)
#define STEP_SHARE (4 * CTO_UNIT_WORDS) // the bytes of a line that a lane gives a step

#define PARTS_DOWN (CTO_UNIT_IS_XMX ? 4 : 2)
#define PART_ROWS (TILE_ROWS / PARTS_DOWN)
#define PART_COLUMNS (TILE_COLUMNS / (THREADS / CTO_UNIT_LANES / PARTS_DOWN))
#define STEPS_DOWN (PART_ROWS / CTO_UNIT_ROWS)
#define STEPS_ACROSS (PART_COLUMNS / CTO_UNIT_SIDE)

#if CTO_ARITHMETIC == CTO_ARITHMETIC_FLOAT
typedef cto_unit_reals step_sums;
#else
typedef cto_unit_integers step_sums;
#endif

// A block in local memory is strips, each with the same few bytes of every line, so that
// neighbouring lanes read neighbouring memory. The gap after each spreads the stores over the
// banks.
#define BLOCK_ROOM(lines) ((lines) * LINE_BYTES + 128)

typedef struct {
    int lines, strip_bytes;
    bool is_k_major;
    local uchar *block;
    long pitch;          // in bytes, between stored columns
    cto_address next[2]; // where this thread's pieces of the next block are
    uint4 pieces[2];
} operand;

INLINE local uchar *locate(const operand *x, uint line, uint byte) {
    const uint strip = x->lines * x->strip_bytes + (x->is_k_major ? 32 : 16);
    return x->block + byte / x->strip_bytes * strip + line * x->strip_bytes + byte % x->strip_bytes;
}

// A thread copies 16 bytes of one or two k-major lines, or else 4 values of k of 4 lines.
INLINE uint2 own_line_and_byte(const operand *x, int nth) {
    const uint thread = get_local_id(0);
    return x->is_k_major ? (uint2)(thread / 4 + nth * THREADS / 4, thread % 4 * 16)
                         : (uint2)(thread / 8 * 4, thread % 8 * 8);
}

INLINE bool copies(const operand *x, int nth) {
    return x->is_k_major ? nth * THREADS / 4 < x->lines
                         : nth == 0 && (x->lines * 2 >= THREADS || get_local_id(0) < x->lines * 2);
}

// Lines outside the operand only reach sums that are never stored, so line 0 stands in for them.
INLINE void start_copying(operand *x, const cto_matrix *matrix, tile_place tile, int first_line,
                          int line_count) {
    x->pitch = matrix->ld * INPUT_SIZE;
    UNROLLED for (int nth = 0; nth < 2; nth++) {
        const int2 own = as_int2(own_line_and_byte(x, nth));
        const long line = own.x < line_count - first_line ? first_line + own.x : 0;
        const long k = tile.first_k + own.y / INPUT_SIZE;
        x->next[nth] =
            matrix->address + tile.batch * matrix->batch_stride * INPUT_SIZE +
            (x->is_k_major ? line * x->pitch + k * INPUT_SIZE : k * x->pitch + line * INPUT_SIZE);
    }
}

INLINE uint4 keep_first_bytes(uint4 words, int count) {
    const int4 kept = clamp(count - (int4)(0, 4, 8, 12), 0, 4);
    return words & as_uint4((((int4)1 << 8 * kept) - 1) | (kept == 4));
}

// What lies past the end of k becomes zero.
INLINE void fetch(operand *x, int depth_left) {
    const bool is_whole = depth_left >= DEPTH;
    UNROLLED for (int nth = 0; nth < 2; nth++) {
        if (!copies(x, nth))
            continue;
        const int left = min(depth_left, DEPTH) * INPUT_SIZE - (int)own_line_and_byte(x, nth).y;
        const cto_address at = x->next[nth];
        x->next[nth] += x->is_k_major ? LINE_BYTES : DEPTH * x->pitch;
        if (x->is_k_major && is_whole) {
            x->pieces[nth] = CTO_AT(const uint4, at);
        } else if (x->is_k_major) {
            x->pieces[nth] = left > 0 ? keep_first_bytes(CTO_AT(const uint4, at), left) : (uint4)0;
        } else {
            uint2 rows[4];
            UNROLLED for (int k = 0; k < 4; k++) {
                rows[k] = 2 * k < left ? CTO_AT(const uint2, at + k * x->pitch) : (uint2)0;
            }
            x->pieces[0] = (uint4)(rows[0], rows[1]);
            x->pieces[1] = (uint4)(rows[2], rows[3]);
        }
    }
}

INLINE void publish(const operand *x) {
    UNROLLED for (int nth = 0; nth < 2; nth++) {
        if (!copies(x, nth))
            continue;
        const uint2 own = own_line_and_byte(x, nth);
        if (x->is_k_major) {
            *(local uint4 *)locate(x, own.x, own.y) = x->pieces[nth];
            continue;
        }
        const uint8 rows = (uint8)(x->pieces[0], x->pieces[1]);
        UNROLLED for (int line = 0; line < 4; line++) {
            const uint4 values = (line < 2 ? rows.even : rows.odd) >> line % 2 * 16;
            *(local uint2 *)locate(x, own.x + line, own.y) = (values.even & 0xffff) | values.odd
                                                                                          << 16;
        }
    }
}

INLINE uint own_lane(void) { return get_local_id(0) % CTO_UNIT_LANES; }

// A lane's shares of a block's two steps lie side by side.
INLINE cto_unit_b load_share(const operand *x, uint line, int step) {
    const uint byte = (2 * (own_lane() / CTO_UNIT_SIDE) + step) * STEP_SHARE % LINE_BYTES;
#if CTO_UNIT_WORDS == 8
    return (uint8)(*(local uint4 *)locate(x, line, byte),
                   *(local uint4 *)locate(x, line, byte + 16));
#else
    return *(local cto_unit_b *)locate(x, line, byte);
#endif
}

#if CTO_UNIT_IS_XMX
#define SUB_GROUP_SIZE __attribute__((intel_reqd_sub_group_size(CTO_UNIT_LANES)))
#define A_STRIP_BYTES 32

// Lanes take the words, or the halves of words, of 8 lines in turn.
INLINE cto_unit_a load_rows(const operand *a, uint first, int step) {
    const local void *rows = locate(a, first, 32 * step);
#if CTO_UNIT_LANES == 8
    return as_int8(intel_sub_group_block_read8((const local uint *)rows));
#else
    return as_short8(intel_sub_group_block_read_us8((const local ushort *)rows));
#endif
}
#else
#define SUB_GROUP_SIZE
#define A_STRIP_BYTES 16

INLINE cto_unit_a load_rows(const operand *a, uint first, int step) {
    return load_share(a, first + cto_unit_a_line(own_lane()), step);
}
#endif

typedef struct {
    step_sums at[STEPS_DOWN][STEPS_ACROSS];
} part_sums;

INLINE void multiply_block(part_sums *sums, const operand *a, const operand *b, uint2 part) {
    UNROLLED for (int step = 0; step < 2; step++) {
        cto_unit_b columns[STEPS_ACROSS];
        UNROLLED for (int j = 0; j < STEPS_ACROSS; j++) {
            columns[j] =
                load_share(b, part.y + j * CTO_UNIT_SIDE + own_lane() % CTO_UNIT_SIDE, step);
        }
        UNROLLED for (int i = 0; i < STEPS_DOWN; i++) {
            const cto_unit_a rows = load_rows(a, part.x + i * CTO_UNIT_ROWS, step);
            UNROLLED for (int j = 0; j < STEPS_ACROSS; j++) {
                sums->at[i][j] = STEP(rows, columns[j], sums->at[i][j]);
            }
        }
    }
}

#if WHOLE_RUNS
// Intel's compiler will not unroll a loop this large, and sums that a loop indexes leave the
// registers. So each round finishes the first steps, and moves the others up.
INLINE void finish_part(part_sums *sums, const cto_epilogue *epilogue, const cto_tiling *tiling,
                        run_place place) {
    const run_factors factors = load_run_factors(epilogue);
    ROLLED for (int round = 0; round < STEPS_DOWN; round++, place.row += CTO_UNIT_ROWS) {
        UNROLLED for (int nth = 0; nth < STEPS_ACROSS * CTO_UNIT_SUMS / RUN; nth++) {
            const int j = nth % STEPS_ACROSS;
            place.down = nth / STEPS_ACROSS * RUN;
            place.across = j * CTO_UNIT_SIDE;
#if RUN == CTO_UNIT_SUMS
            const run x = JOIN(convert_, RUN_TYPE)(sums->at[0][j]);
#else
            const run x =
                JOIN(convert_, RUN_TYPE)(place.down ? sums->at[0][j].hi : sums->at[0][j].lo);
#endif
            finish_run(epilogue, tiling, place, factors, x, load_run_bias(epilogue, tiling, place),
                       load_run_inputs(epilogue, tiling, place));
        }
        UNROLLED for (int step = STEPS_ACROSS; step < STEPS_DOWN * STEPS_ACROSS; step++) {
            const int i = step / STEPS_ACROSS, j = step % STEPS_ACROSS;
            sums->at[i - 1][j] = sums->at[i][j];
        }
    }
}
#else
// Only the copy is indexed by a loop, so the sums themselves stay in registers.
INLINE void finish_part(const part_sums *sums, const cto_epilogue *epilogue,
                        const cto_tiling *tiling, run_place place) {
    const part_sums copy = *sums;
    ROLLED for (int step = 0; step < STEPS_DOWN * STEPS_ACROSS; step++) {
        const int i = step / STEPS_ACROSS, j = step % STEPS_ACROSS;
        place.across = j * CTO_UNIT_SIDE;
        ROLLED for (int e = 0; e < CTO_UNIT_SUMS; e++) {
            place.down = i * CTO_UNIT_ROWS + e;
            if (run_is_inside(tiling, place))
                cto_epilogue_finish(epilogue, place.batch, place.row + place.down,
                                    place.column + place.across, copy.at[i][j][e]);
        }
    }
}
#endif

kernel SUB_GROUP_SIZE __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
multiply_matrix(cto_tiling tiling, cto_matrix a_matrix, cto_matrix b_matrix,
                cto_epilogue epilogue) {
    local uint4 blocks[(BLOCK_ROOM(TILE_ROWS) + BLOCK_ROOM(TILE_COLUMNS)) / 16];
    cto_epilogue_specialize(&epilogue);
    const tile_place tile = locate_tile(&tiling, get_group_id(0), TILE_ROWS, TILE_COLUMNS);
    const uint sub_group = get_local_id(0) / CTO_UNIT_LANES;
    const uint2 part =
        (uint2)(sub_group % PARTS_DOWN * PART_ROWS, sub_group / PARTS_DOWN * PART_COLUMNS);

    operand a = {TILE_ROWS, A_STRIP_BYTES, A_K_MAJOR, (local uchar *)blocks};
    operand b = {TILE_COLUMNS, 16, B_K_MAJOR, a.block + BLOCK_ROOM(TILE_ROWS)};
    start_copying(&a, &a_matrix, tile, tile.row, tiling.m);
    start_copying(&b, &b_matrix, tile, tile.column, tiling.n);
    int depth_left = min(tiling.split_depth, tiling.k - tile.first_k);
    fetch(&a, depth_left);
    fetch(&b, depth_left);

    part_sums sums;
    UNROLLED for (int step = 0; step < STEPS_DOWN * STEPS_ACROSS; step++) {
        sums.at[step / STEPS_ACROSS][step % STEPS_ACROSS] = 0;
    }
    ROLLED do {
        barrier(CLK_LOCAL_MEM_FENCE);
        publish(&a);
        publish(&b);
        barrier(CLK_LOCAL_MEM_FENCE);
        depth_left -= DEPTH;
        fetch(&a, depth_left);
        fetch(&b, depth_left);
        multiply_block(&sums, &a, &b, part);
    }
    while (depth_left > 0)
        ;

    const int row = tile.row + part.x + own_lane() / CTO_UNIT_SIDE * CTO_UNIT_SUMS;
    const int column = tile.column + part.y + own_lane() % CTO_UNIT_SIDE;
    finish_part(&sums, &epilogue, &tiling, (run_place){tile.output_batch, row, column, 0, 0});
}
