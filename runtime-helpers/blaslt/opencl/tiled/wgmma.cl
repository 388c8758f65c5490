// Matmul on Hopper's tensor cores.
//
// One work-group stays on each multiprocessor and takes tile after tile. It has three warpgroups
// of 128 threads. The first, the producer, fills a ring of stages with blocks of A and B. The
// other two, the consumers, multiply them and finish D.
//
// The consumers either share each tile's columns, or (TAKE_TURNS) own every other tile, so that
// one's epilogue runs beside the other's product. The tiles of a last round that would leave
// multiprocessors idle may be split along k, and add_parts.cl then finishes them.
//
// Build options, besides those of the headers: TILE_COLUMNS, STAGES, TAKE_TURNS; A_BY_THREADS and
// B_BY_THREADS, for an operand that the copy engine does not read; GRADIENT, to also sum the lines
// of an operand, or the rows of each warp's part of D; PROMOTE, to add each block's sums in fp32,
// since the tensor cores keep fewer bits for 8-bit floats; HAS_THIRDS, where the operands are
// thirds of fp32 values, for bf16x6.h.
#define GRADIENT_OF_D 1 // as in enum cto_gradient
#define GRADIENT_OF_A 2
#define GRADIENT_OF_B 3
#define SUMS_ROWS (GRADIENT == GRADIENT_OF_D)
#define SUMS_LINES (GRADIENT == GRADIENT_OF_A || GRADIENT == GRADIENT_OF_B)

#define CONSUMERS_PER_TILE (TAKE_TURNS ? 1 : 2)
#define WARP_ROWS TILE_ROWS
#define SLABS (TILE_COLUMNS / GROUP_LINES / CONSUMERS_PER_TILE)
#define SLAB_STRIDE GROUP_LINES
#define ROW_GROUPS ((TILE_ROWS + GROUP_LINES - 1) / GROUP_LINES)

#if GRADIENT == GRADIENT_OF_A
#define SUMMED_K_MAJOR A_K_MAJOR
#define SUMMED_GROUPS ROW_GROUPS
#else
#define SUMMED_K_MAJOR B_K_MAJOR
#define SUMMED_GROUPS SLABS
#endif

#include "blaslt/opencl/tiled/blocks.h"
#include "blaslt/opencl/tiled/parts.h"

#if HAS_THIRDS
#include "blaslt/opencl/tiled/bf16x6.h"
#define STAGES_PER_BLOCK THIRDS
#else
#define STAGES_PER_BLOCK 1
#endif

#define TILE_WARPS (CONSUMERS_PER_TILE * WARPGROUP_WARPS)
// Whether the product leaves no registers for the epilogue's first loads.
#define LOADS_LATE (HAS_THIRDS && TILE_ROWS > 96)
#define THREADS (3 * WARPGROUP_WARPS * WARP_SIZE)
#define ENGINE_THREAD WARP_SIZE
#define THREADS_COPY (A_BY_THREADS || B_BY_THREADS)

INLINE void prepare_shared_memory(uint base) {
    uint thread = get_local_id(0);
    if (thread < STAGES) {
        cursor at = {base, thread, 0};
        barrier_initialize(full_barrier(at), 1 + THREADS_COPY * PRODUCER_THREADS);
        barrier_initialize(empty_barrier(at), TILE_WARPS);
    }
    if (thread < 2)
        barrier_initialize(turn_barrier(base, thread), WARPGROUP_WARPS);
    if (SUMS_LINES && thread < 8 * BLOCK_BYTES / 4)
        store_shared_word(SHARED(base, ones) + thread * 4,
                          A_TYPE == CTO_F16 ? pack_f16(1, 1) : pack_bf16(1, 1));
    publish_shared_memory();
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE uint count_stages(const cto_tiling *tiling, uint index) {
    return ((uint)depth_of(tiling, index) + BLOCK_DEPTH - 1) / BLOCK_DEPTH * STAGES_PER_BLOCK;
}

// Where THREADS_COPY, all of the producer runs this, and otherwise one thread.
INLINE void produce(uint base, const cto_tiling *tiling, const cto_block_source *source) {
    cursor at = {base, 0, 1};
    for (uint index = get_group_id(0); index < tiling->tile_count; index += get_num_groups(0)) {
        tile_place tile = locate_tile(tiling, index, TILE_ROWS, TILE_COLUMNS);
        move_inside(&tile, tiling, TILE_ROWS, TILE_COLUMNS);
        int a_batch = source->a.extents[2] > 1 ? tile.batch : 0;
        int b_batch = source->b.extents[2] > 1 ? tile.batch : 0;
        int first = tile.first_k * STAGES_PER_BLOCK;
        int end = first + count_stages(tiling, index) * BLOCK_DEPTH;
        ROLLED for (int k = first; k < end; k += BLOCK_DEPTH) {
            block_place a = {A_K_MAJOR, tile.row, TILE_ROWS, k, a_batch};
            block_place b = {B_K_MAJOR, tile.column, TILE_COLUMNS, k, b_batch};
            uint stage = stage_of(at), full = full_barrier(at);
            barrier_wait(empty_barrier(at), at.parity);
            if (!THREADS_COPY || get_local_id(0) == ENGINE_THREAD) {
                barrier_expect(full, source->engine_bytes);
                if (!A_BY_THREADS)
                    copy_by_engine(stage, source->maps, a, full);
                if (!B_BY_THREADS)
                    copy_by_engine(stage + A_BYTES, source->maps + TENSOR_MAP_BYTES, b, full);
            }
            if (A_BY_THREADS)
                copy_by_threads(stage, &source->a, a);
            if (B_BY_THREADS)
                copy_by_threads(stage + A_BYTES, &source->b, b);
            if (THREADS_COPY)
                barrier_arrive_after_copies(full);
            at = next(at);
        }
    }
    if (THREADS_COPY)
        wait_for_all_copies();
}

typedef struct {
    cto_sum at[SUMMED_GROUPS][4];
} line_sums;

// Starts the products of one stage, as one group. `lines` is null where no gradient is wanted.
INLINE void multiply_stage(fragments *sums, line_sums *lines, cursor at, uint column, int adds) {
    uint a = stage_of(at), b = a + A_BYTES + column * BLOCK_BYTES;
    barrier_wait(full_barrier(at), at.parity);
    if (THREADS_COPY)
        show_to_tensor_cores();
    begin_products();
    UNROLLED for (int step = 0; step < BLOCK_STEPS; step++) {
        UNROLLED for (int slab = 0; slab < SLABS; slab++) {
            multiply_async(sums->at[slab], describe_step(b + slab * GROUP_BYTES, B_K_MAJOR, step),
                           describe_step(a, A_K_MAJOR, step), step ? 1 : adds);
        }
#if SUMS_LINES
        UNROLLED for (int group = 0; group < (lines ? SUMMED_GROUPS : 0); group++) {
            uint summed = (GRADIENT == GRADIENT_OF_A ? a : b) + group * GROUP_BYTES;
            sum_lines_async(lines->at[group], describe_step(summed, SUMMED_K_MAJOR, step),
                            describe_step(SHARED(at.base, ones), true, 0), step ? 1 : adds);
        }
#endif
    }
    commit_products();
}

INLINE void hold_fragments(fragments *sums) {
    UNROLLED for (int slab = 0; slab < SLABS; slab++) hold_until_here(sums->at[slab], SLAB_SUMS);
}

INLINE void pass_turn(uint base, uint consumer) {
    if (TAKE_TURNS)
        arrive_as_warp(turn_barrier(base, consumer ^ 1));
}

#if HAS_THIRDS
INLINE void multiply_tile(fragments *sums, line_sums *lines, cursor at, int blocks, uint consumer,
                          uint column) {
    multiply_thirds(sums, at, blocks, column);
    pass_turn(at.base, consumer);
}
#elif PROMOTE
INLINE void multiply_tile(fragments *sums, line_sums *lines, cursor at, int blocks, uint consumer,
                          uint column) {
    clear_fragments(sums);
    ROLLED for (int block = 0; block < blocks; block++, at = next(at)) {
        fragments part;
        multiply_stage(&part, 0, at, column, 0);
        WAIT_FOR_PRODUCTS(0);
        hold_fragments(&part);
        arrive_as_warp(empty_barrier(at));
        UNROLLED for (int i = 0; i < SLABS * SLAB_SUMS; i++) {
            sums->at[i / SLAB_SUMS][i % SLAB_SUMS] += part.at[i / SLAB_SUMS][i % SLAB_SUMS];
        }
    }
    pass_turn(at.base, consumer);
}
#else
// One stage's products stay in flight while the next one's start, so each is freed one step late.
INLINE void multiply_tile(fragments *sums, line_sums *lines, cursor at, int blocks, uint consumer,
                          uint column) {
    uint previous = 0;
    int block = 0;
#pragma unroll 1
    do {
        multiply_stage(sums, lines, at, column, block);
        WAIT_FOR_PRODUCTS(1);
        if (block > 0)
            arrive_as_warp(previous);
        previous = empty_barrier(at);
        at = next(at);
    } while (++block < blocks);
    pass_turn(at.base, consumer);
    WAIT_FOR_PRODUCTS(0);
    hold_fragments(sums);
    arrive_as_warp(previous);
}
#endif

// `line` is the first line that this warp summed, and `end` the first that is not the tile's.
INLINE void store_gradient(line_sums *lines, const cto_matrix *gradient, int batch, int line,
                           int end) {
    uint lane = lane_index();
    UNROLLED for (int group = 0; group < SUMMED_GROUPS; group++) {
        hold_until_here(lines->at[group], 4);
        UNROLLED for (int eighth = 0; eighth < 2; eighth++) {
            int mine = line + group * GROUP_LINES + eighth * 8 + lane / 4;
            if (lane % 4 == 0 && mine < end)
                cto_store(gradient, batch, mine, 0, lines->at[group][eighth * 2]);
        }
    }
}

// What a consumer warp carries from tile to tile.
typedef struct {
    uint warp, consumer;
    uint column; // the consumer's first in each tile
    uint index;  // of its tile
    uint turn_parity;
    cursor at;
    const cto_originals *originals;
} consumer_state;

INLINE uint first_line_of_warp(const consumer_state *state) {
    return state->warp % WARPGROUP_WARPS * SLAB_COLUMNS;
}

// Waits for the consumer's turn, multiplies its tile, and moves on to its next one.
INLINE void take_tile(fragments *sums, line_sums *lines, consumer_state *state,
                      const cto_tiling *tiling) {
    uint blocks = count_stages(tiling, state->index), groups = get_num_groups(0);
    if (TAKE_TURNS && state->index >= groups) // the other consumer's tile came between
        state->at = skip(state->at, count_stages(tiling, state->index - groups));
    if (TAKE_TURNS)
        barrier_wait(turn_barrier(state->at.base, state->consumer), state->turn_parity);
    multiply_tile(sums, lines, state->at, blocks, state->consumer, state->column);
#if HAS_THIRDS
    if (!are_all_finite(sums)) {
        tile_place tile = locate_tile(tiling, state->index, TILE_ROWS, TILE_COLUMNS);
        move_inside(&tile, tiling, TILE_ROWS, TILE_COLUMNS);
        int column = tile.column + state->column + first_line_of_warp(state);
        redo_in_fp32(sums, state->originals, tiling, (warp_place){tile.batch, tile.row, column},
                     tile.first_k + (int2)(0, depth_of(tiling, state->index)));
    }
#endif
    state->at = skip(state->at, blocks);
    state->turn_parity ^= 1;
    state->index += (TAKE_TURNS ? 2 : 1) * groups;
}

INLINE void consume_whole_tile(consumer_state *state, const cto_tiling *tiling,
                               const cto_epilogue *epilogue, local cto_sum *staging) {
    tile_place tile = locate_tile(tiling, state->index, TILE_ROWS, TILE_COLUMNS);
    int line = first_line_of_warp(state);
    int sums_column = tile.column / TILE_COLUMNS * TILE_WARPS + state->warp % TILE_WARPS;
    cto_tiling own = move_inside(&tile, tiling, TILE_ROWS, TILE_COLUMNS);
    warp_place place = {tile.batch, tile.row, tile.column + state->column + line, sums_column};
    fragments sums;
    fragment_inputs inputs;
    line_sums lines;
    if (!LOADS_LATE)
        start_inputs(&inputs, epilogue, &own, place);

    // The first product overwrites the sums, but the assembler would give each branch's undefined
    // ones their own registers.
    if (SUMS_LINES)
        clear_fragments(&sums);
    if (GRADIENT == GRADIENT_OF_A && tile.column + state->column == 0) {
        take_tile(&sums, &lines, state, tiling);
        store_gradient(&lines, &epilogue->bias, tile.batch, tile.row + line, own.m);
    } else if (GRADIENT == GRADIENT_OF_B && tile.row == 0) {
        take_tile(&sums, &lines, state, tiling);
        store_gradient(&lines, &epilogue->bias, tile.batch, place.column, own.n);
    } else {
        take_tile(&sums, 0, state, tiling);
    }
    if (LOADS_LATE)
        start_inputs(&inputs, epilogue, &own, place);
    finish_fragments(&sums, &inputs, epilogue, &own, place, staging);
}

INLINE void consume_part(consumer_state *state, const cto_tiling *tiling, cto_address parts) {
    uint part = state->index - tiling->whole_tiles;
    fragments sums;
    take_tile(&sums, 0, state, tiling);
    UNROLLED for (int slab = 0; slab < SLABS; slab++) {
        int column = state->column + first_line_of_warp(state) + slab * SLAB_STRIDE;
        if (column >= tiling->n)
            break;
        global float4 *target = part_sums(parts, part, column, 0);
        UNROLLED for (int octet = 0; octet < SLAB_OCTETS; octet++) {
            const cto_sum *four = &sums.at[slab][4 * octet];
            target[octet * WARP_SIZE] = (float4)(four[0], four[1], four[2], four[3]);
        }
    }
}

INLINE void consume(local shared_memory *memory, const cto_tiling *tiling, cto_address parts,
                    const cto_epilogue *epilogue, const cto_originals *originals, uint warp) {
    uint consumer = warp / WARPGROUP_WARPS;
    consumer_state state = {.warp = warp,
                            .consumer = consumer,
                            .column = TAKE_TURNS ? 0 : consumer * TILE_COLUMNS / 2,
                            .index =
                                get_group_id(0) + (TAKE_TURNS ? consumer : 0) * get_num_groups(0),
                            .turn_parity = consumer ^ 1,
                            .at = {shared_address(memory), 0, 0},
                            .originals = originals};
    while (state.index < tiling->whole_tiles)
        consume_whole_tile(&state, tiling, epilogue, memory->staging[warp]);
#if !SUMS_ARE_INTEGERS && !GRADIENT
    while (state.index < tiling->tile_count)
        consume_part(&state, tiling, parts);
#endif
}

kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
multiply_wgmma(cto_tiling tiling, cto_block_source source, cto_address parts, cto_epilogue epilogue,
               cto_originals originals) {
    local shared_memory memory;
    cto_epilogue_specialize(&epilogue);
#if HAS_THIRDS
    specialize_originals(&originals);
#endif
    uint warp = warp_index();
    if (get_local_id(0) == ENGINE_THREAD) {
        acquire_tensor_map(source.maps);
        acquire_tensor_map(source.maps + TENSOR_MAP_BYTES);
    }
    prepare_shared_memory(shared_address(&memory));

    // The assembler honours the register counts only if each role is one branch of an if.
    if (warp < WARPGROUP_WARPS) {
        SHRINK_REGISTERS(THREADS_COPY ? 40 : 24);
        if (THREADS_COPY || get_local_id(0) == ENGINE_THREAD)
            produce(shared_address(&memory), &tiling, &source);
    } else {
        GROW_REGISTERS(THREADS_COPY ? 232 : 240);
        consume(&memory, &tiling, parts, &epilogue, &originals, warp - WARPGROUP_WARPS);
    }
}
