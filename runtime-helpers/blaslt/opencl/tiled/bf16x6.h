// The product of one tile in wgmma.cl, where the operands are the thirds of thirds.h.
//
// Of the nine products of thirds, the three smallest lie below fp32's last bit. The other six are
// summed from the smallest up. The tensor cores cut off their sums where fp32 would round them, so
// they sum only one stretch of k, which is then added in fp32. While one consumer adds, the other
// multiplies.
//
// An input that is not finite, and an overflow anywhere, leave a sum that is not finite. A warp
// that finds one computes all its sums again from the original operands, in plain fp32.
//
// The build options are those of thirds.h.
#ifndef CUTOVER_BLASLT_TILED_BF16X6_H
#define CUTOVER_BLASLT_TILED_BF16X6_H

#include "blaslt/opencl/tiled/ring.h"
#include "blaslt/opencl/tiled/thirds.h"

#define STRETCH_STEPS (STRETCH * BLOCK_STEPS / BLOCK_DEPTH)
#define PRODUCTS 6

// The stretches of so many blocks are added up by themselves first, so that a long k loses little.
#define LATE_BLOCKS 8

// Steps count through the three stages that hold one block's thirds.
INLINE int first_step(int stretch, int third) { return (stretch * THIRDS + third) * STRETCH_STEPS; }

INLINE ulong describe_third(const cursor *stages, uint offset, int step) {
    return describe_step(stage_of(stages[step / BLOCK_STEPS]) + offset, true, step % BLOCK_STEPS);
}

INLINE void add_stretch(fragments *sums, const cursor *stages, uint column, int stretch) {
    const int a_thirds[PRODUCTS] = {2, 0, 1, 1, 0, 0}, b_thirds[PRODUCTS] = {0, 2, 1, 0, 1, 0};
    int begin = first_step(stretch, 0), end = first_step(stretch + 1, 0);
    UNROLLED for (int i = 0; i < THIRDS; i++) {
        if (begin <= i * BLOCK_STEPS && i * BLOCK_STEPS < end)
            barrier_wait(full_barrier(stages[i]), stages[i].parity);
    }
    fragments part;
    begin_products();
    UNROLLED for (int i = 0; i < PRODUCTS * STRETCH_STEPS; i++) {
        int product = i / STRETCH_STEPS, step = i % STRETCH_STEPS;
        multiply_async(part.at[0],
                       describe_third(stages, A_BYTES + column * BLOCK_BYTES,
                                      first_step(stretch, b_thirds[product]) + step),
                       describe_third(stages, 0, first_step(stretch, a_thirds[product]) + step), i);
    }
    commit_products();
    WAIT_FOR_PRODUCTS(0);
    hold_until_here(part.at[0], SLAB_SUMS);
    UNROLLED for (int i = 0; i < THIRDS; i++) {
        if (begin < (i + 1) * BLOCK_STEPS && (i + 1) * BLOCK_STEPS <= end)
            arrive_as_warp(empty_barrier(stages[i]));
    }
    UNROLLED for (int i = 0; i < SLAB_SUMS; i++) {
        sums->at[0][i] = fma(part.at[0][i], 1 / THIRDS_SCALE / THIRDS_SCALE, sums->at[0][i]);
    }
    hold_until_here(sums->at[0], SLAB_SUMS);
}

INLINE void multiply_thirds(fragments *sums, cursor at, int stage_count, uint column) {
    clear_fragments(sums);
    ROLLED for (int left = stage_count; left > 0;) {
        fragments lately;
        clear_fragments(&lately);
        int last = max(left - THIRDS * LATE_BLOCKS, 0);
        ROLLED for (; left > last; left -= THIRDS) {
            cursor stages[THIRDS] = {at, next(at), next(next(at))};
            UNROLLED for (int i = 0; i < THIRDS_DEPTH / STRETCH; i++)
                add_stretch(&lately, stages, column, i);
            at = next(stages[THIRDS - 1]);
        }
        UNROLLED for (int i = 0; i < SLAB_SUMS; i++) sums->at[0][i] += lately.at[0][i];
    }
}

INLINE bool are_all_finite(const fragments *sums) {
    float zeros[4] = {0};
    UNROLLED for (int i = 0; i < SLAB_SUMS; i++) zeros[i % 4] =
        fma(sums->at[0][i], 0, zeros[i % 4]);
    return holds_in_whole_warp(zeros[0] + zeros[1] + zeros[2] + zeros[3] == 0);
}

// The eight lanes that have the same rows each load one value of k, and pass it round. `warp` is
// where the sums belong, and `depth` the first k and the one past the last.
INLINE void redo_in_fp32(fragments *sums, const cto_originals *originals, const cto_tiling *tiling,
                         warp_place warp, int2 depth) {
    int eighth = lane_index() / 4;
    clear_fragments(sums);
    ROLLED for (int first = depth.x; first < depth.y; first += 8) {
        // Hidden from the compiler, which would keep each row's address in registers.
        int first_row = opaque(warp.row + lane_index() % 4 * 2);
        float b[2][8];
        UNROLLED for (int i = 0; i < 16; i++) {
            int column = min(warp.column + eighth + i / 8 * 8, tiling->n - 1);
            int k = first + (eighth ^ i % 8);
            b[i / 8][i % 8] =
                k < depth.y ? load_original(originals, false, warp.batch, column, k) : 0;
        }
        UNROLLED for (int i = 0; i < SLAB_SUMS / 2; i++) {
            int row = min(first_row + i / 2 * 8 + i % 2, tiling->m - 1), k = first + eighth;
            float a = load_original(originals, true, warp.batch, row, min(k, depth.y - 1));
            a = k < depth.y ? a : 0;
            float2 part = 0;
            UNROLLED for (int j = 0; j < 8; j++) {
                part = fma((float2)(j ? exchange(a, 4 * j) : a), (float2)(b[0][j], b[1][j]), part);
            }
            sums->at[0][i / 2 * 4 + i % 2] += part.x;
            sums->at[0][i / 2 * 4 + i % 2 + 2] += part.y;
        }
    }
}

#endif
