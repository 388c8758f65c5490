// Finishes the sums that one warp holds in the layout of the tensor cores.
//
// The tensor cores compute D's transpose, so that a thread's neighbouring sums are neighbours in
// D's columns too. A warp holds SLABS slabs, each of 16 columns by WARP_ROWS rows, SLAB_STRIDE
// columns apart. Lane 4g + q has, of each 8 rows, rows 2q and 2q + 1 in columns g and g + 8.
//
// The sums go through shared memory in patches of 8 columns by 64 rows, and come back as runs, so
// that every access to global memory is whole cache lines. Only the warp itself waits for that.
//
// The includer defines those three macros, and SUMS_ROWS to also sum each row of its part of D.
// Build option: WHOLE_RUNS, where runs.h can finish D.
#ifndef CUTOVER_BLASLT_TILED_FRAGMENTS_H
#define CUTOVER_BLASLT_TILED_FRAGMENTS_H

#include "blaslt/opencl/tiled/runs.h"

#define SLAB_SUMS (WARP_ROWS / 2)

#define PATCH_ROWS 64
#define PATCH_COLUMNS 8
#define PATCH_PITCH 72 // with the gap in patch_offset, neither writes nor reads conflict
#define PATCH_BYTES (PATCH_COLUMNS * PATCH_PITCH * 4)
#define PATCHES_ACROSS (2 * SLABS)
#define PATCHES_DOWN ((WARP_ROWS + PATCH_ROWS - 1) / PATCH_ROWS)
#define PATCHES (PATCHES_DOWN * PATCHES_ACROSS)

// In one pass, each lane finishes one run.
#define LANES_DOWN (PATCH_ROWS / RUN)
#define LANES_ACROSS (WARP_SIZE / LANES_DOWN)
#define PATCH_PASSES (PATCH_COLUMNS / LANES_ACROSS)
#define PASSES (PATCHES * PATCH_PASSES)

// Loads start this many passes before their use: enough for the latency of the device's memory,
// unless the sums leave too few registers.
#define WANTED_LOOKAHEAD (SLABS * SLAB_SUMS <= 128 ? 8 : 2)
#define LOOKAHEAD (PASSES < WANTED_LOOKAHEAD ? PASSES : WANTED_LOOKAHEAD)

typedef struct {
    cto_sum at[SLABS][SLAB_SUMS];
} fragments;

typedef struct {
    int batch, row, column;
    int sums_column; // with SUMS_ROWS, the column of `bias` that takes this warp's row sums
} warp_place;

// All indices are constants once loops are unrolled, so only what is in flight takes registers.
typedef struct {
    run_factors factors;
    raw_run bias[PATCHES_DOWN];
    run_inputs runs[PASSES];
} fragment_inputs;

INLINE void clear_fragments(fragments *sums) {
    UNROLLED for (int i = 0; i < SLABS * SLAB_SUMS; i++) sums->at[i / SLAB_SUMS][i % SLAB_SUMS] = 0;
}

INLINE int patch_offset(int row, int column) { return column * PATCH_PITCH + row + row / 32 * 4; }

INLINE int patch_row(int patch) { return patch / PATCHES_ACROSS * PATCH_ROWS; }

INLINE int patch_column(int patch) {
    return patch % PATCHES_ACROSS / 2 * SLAB_STRIDE + patch % 2 * PATCH_COLUMNS;
}

// A lane's part of a patch: two of each 8 rows.
typedef struct {
    uint2 pairs[PATCH_ROWS / 8];
} patch_sums;

INLINE patch_sums select_patch(const fragments *sums, int patch) {
    patch_sums selected;
    UNROLLED for (int i = 0; i < PATCH_ROWS / 8; i++) {
        int row = patch_row(patch) + i * 8;
        const cto_sum *pair = &sums->at[patch % PATCHES_ACROSS / 2][row / 2 + patch % 2 * 2];
        selected.pairs[i] =
            row < WARP_ROWS ? (uint2)(as_uint(pair[0]), as_uint(pair[1])) : (uint2)0;
    }
    return selected;
}

INLINE void write_patch(local cto_sum *staging, patch_sums sums) {
    uint lane = lane_index();
    local cto_sum *mine = staging + lane / 4 * PATCH_PITCH + lane % 4 * 2;
    warp_barrier();
    UNROLLED for (int i = 0; i < PATCH_ROWS / 8; i++) {
        *(local uint2 *)(mine + patch_offset(i * 8, 0)) = sums.pairs[i];
    }
    warp_barrier();
}

// The last patch may reach past the warp's rows, into another tile's.
INLINE cto_tiling clip_to_warp(const cto_tiling *tiling, warp_place warp) {
    cto_tiling clipped = *tiling;
    if (WARP_ROWS % PATCH_ROWS)
        clipped.m = min(tiling->m, warp.row + WARP_ROWS);
    return clipped;
}

#if WHOLE_RUNS

INLINE run read_patch(const local cto_sum *staging, int pass) {
    uint lane = lane_index();
    const local cto_sum *mine = staging + patch_offset(lane % LANES_DOWN * RUN, lane / LANES_DOWN) +
                                pass % PATCH_PASSES * LANES_ACROSS * PATCH_PITCH;
    run_elements x;
    UNROLLED for (int i = 0; i < RUN; i += 4) {
        union {
            uint4 whole;
            cto_sum at[4];
        } four = {*(const local uint4 *)(mine + i)};
        UNROLLED for (int j = 0; j < 4; j++) x.at[i + j] = CTO_SUM_AS_VALUE(four.at[j]);
    }
    return x.whole;
}

INLINE run_place place_of_pass(warp_place warp, int pass) {
    uint lane = lane_index();
    int patch = pass / PATCH_PASSES;
    return (run_place){warp.batch, warp.row + lane % LANES_DOWN * RUN,
                       warp.column + lane / LANES_DOWN, patch_row(patch),
                       patch_column(patch) + pass % PATCH_PASSES * LANES_ACROSS};
}

// Comes before the product, which hides these first loads.
INLINE void start_inputs(fragment_inputs *inputs, const cto_epilogue *epilogue,
                         const cto_tiling *tiling, warp_place warp) {
    cto_tiling clipped = clip_to_warp(tiling, warp);
    inputs->factors = load_run_factors(epilogue);
    inputs->bias[0] = load_run_bias(epilogue, &clipped, place_of_pass(warp, 0));
    UNROLLED for (int pass = 0; pass < LOOKAHEAD; pass++) {
        inputs->runs[pass] = load_run_inputs(epilogue, &clipped, place_of_pass(warp, pass));
    }
}

INLINE void store_row_sums(const cto_matrix *parts, const cto_tiling *tiling, run_place place,
                           int part, run lane_sums) {
    run_elements x = {lane_sums};
    UNROLLED for (int i = 0; i < RUN; i++) {
        UNROLLED for (int bits = LANES_DOWN; bits < WARP_SIZE; bits *= 2) {
            x.at[i] += exchange(x.at[i], bits);
        }
    }
    place.column = part;
    place.across = 0;
    store_run(parts, place, lane_index() < LANES_DOWN && place.down < tiling->m - place.row,
              x.whole);
}

INLINE void finish_fragments(const fragments *sums, fragment_inputs *inputs,
                             const cto_epilogue *epilogue, const cto_tiling *tiling,
                             warp_place warp, local cto_sum *staging) {
    const int band_passes = PATCHES_ACROSS * PATCH_PASSES;
    cto_tiling clipped = clip_to_warp(tiling, warp);
    run row_sums = 0;
    UNROLLED for (int pass = 0; pass < PASSES; pass++) {
        run_place place = place_of_pass(warp, pass);
        int band = pass / band_passes;
        if (pass % PATCH_PASSES == 0)
            write_patch(staging, select_patch(sums, pass / PATCH_PASSES));
        if (pass % band_passes == 0 && band + 1 < PATCHES_DOWN)
            inputs->bias[band + 1] =
                load_run_bias(epilogue, &clipped, place_of_pass(warp, pass + band_passes));
        if (pass + LOOKAHEAD < PASSES)
            inputs->runs[pass + LOOKAHEAD] =
                load_run_inputs(epilogue, &clipped, place_of_pass(warp, pass + LOOKAHEAD));
        row_sums += finish_run(epilogue, &clipped, place, inputs->factors,
                               read_patch(staging, pass), inputs->bias[band], inputs->runs[pass]);
        if (SUMS_ROWS && (pass + 1) % band_passes == 0) {
            store_row_sums(&epilogue->bias, &clipped, place, warp.sums_column, row_sums);
            row_sums = 0;
        }
    }
}

#else

// An epilogue whose steps are not known is too long to stand more than once.
#ifdef CTO_FIXED_STEPS
#define AT_ONCE 8
#else
#define AT_ONCE 1
#endif

// Each lane finishes AT_ONCE elements of the patch, from the element `first` on. All loads come
// before the stores, so that they overlap; for elements outside D, they repeat the nearest inside.
INLINE void finish_elements(const local cto_sum *staging, uint first, const cto_epilogue *epilogue,
                            const cto_tiling *tiling, int batch, int first_row, int first_column) {
    cto_value x[AT_ONCE];
    int2 at[AT_ONCE];
    UNROLLED for (int i = 0; i < AT_ONCE; i++) {
        uint element = first + i * WARP_SIZE + lane_index();
        uint down = element % PATCH_ROWS, across = element / PATCH_ROWS;
        at[i] = (int2)(first_row + down, first_column + across);
        x[i] = cto_epilogue_input(epilogue, batch, min(at[i].x, tiling->m - 1),
                                  min(at[i].y, tiling->n - 1), staging[patch_offset(down, across)]);
    }
    UNROLLED for (int i = 0; i < AT_ONCE; i++) {
        if (at[i].x < tiling->m && at[i].y < tiling->n)
            cto_epilogue_output(epilogue, batch, at[i].x, at[i].y, x[i]);
    }
}

INLINE void start_inputs(fragment_inputs *inputs, const cto_epilogue *epilogue,
                         const cto_tiling *tiling, warp_place warp) {}

INLINE void finish_fragments(const fragments *sums, fragment_inputs *inputs,
                             const cto_epilogue *epilogue, const cto_tiling *tiling,
                             warp_place warp, local cto_sum *staging) {
    // The general epilogue is too long to unroll, and a loop cannot index registers. So the patches
    // wait in a queue, and move up after each round.
    patch_sums waiting[PATCHES];
    cto_tiling clipped = clip_to_warp(tiling, warp);
    UNROLLED for (int i = 0; i < PATCHES; i++) waiting[i] = select_patch(sums, i);
    ROLLED for (int patch = 0; patch < PATCHES; patch++) {
        write_patch(staging, waiting[0]);
        UNROLLED for (int i = 1; i < PATCHES; i++) waiting[i - 1] = waiting[i];
        ROLLED for (int first = 0; first < PATCH_ROWS * PATCH_COLUMNS;
                    first += AT_ONCE * WARP_SIZE) {
            finish_elements(staging, first, epilogue, &clipped, warp.batch,
                            warp.row + patch_row(patch), warp.column + patch_column(patch));
        }
    }
}

#endif

#endif
