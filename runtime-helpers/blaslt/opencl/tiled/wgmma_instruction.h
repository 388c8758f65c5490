// wgmma itself: one step of 64 lines of one operand by all lines of the other, both in shared
// memory. The instruction names each of its up to 128 sums, so macros spell out the lists.
//
// The includer defines SUMS_LINES and SUMMED_K_MAJOR.
// Build options: TILE_ROWS, a multiple of 16, A_K_MAJOR, B_K_MAJOR, and those of inputs.h.
#ifndef CUTOVER_BLASLT_TILED_WGMMA_INSTRUCTION_H
#define CUTOVER_BLASLT_TILED_WGMMA_INSTRUCTION_H

#include "blaslt/opencl/tiled/hopper.h"
#include "blaslt/opencl/tiled/inputs.h"

#define QUOTE_EXPANDED(text) #text
#define QUOTE(text) QUOTE_EXPANDED(text)

// SUMS_n(first, next) lists a thread's sums for n rows: 8 of them for each 16 rows.
// clang-format off
#define EIGHT(first, next, g) \
    first(g, 0) next(g, 1) next(g, 2) next(g, 3) next(g, 4) next(g, 5) next(g, 6) next(g, 7)
#define SUMS_16(first, next) EIGHT(first, next, 0)
#define SUMS_32(first, next) SUMS_16(first, next) EIGHT(next, next, 1)
#define SUMS_48(first, next) SUMS_32(first, next) EIGHT(next, next, 2)
#define SUMS_64(first, next) SUMS_48(first, next) EIGHT(next, next, 3)
#define SUMS_80(first, next) SUMS_64(first, next) EIGHT(next, next, 4)
#define SUMS_96(first, next) SUMS_80(first, next) EIGHT(next, next, 5)
#define SUMS_112(first, next) SUMS_96(first, next) EIGHT(next, next, 6)
#define SUMS_128(first, next) SUMS_112(first, next) EIGHT(next, next, 7)
#define SUMS_144(first, next) SUMS_128(first, next) EIGHT(next, next, 8)
#define SUMS_160(first, next) SUMS_144(first, next) EIGHT(next, next, 9)
#define SUMS_176(first, next) SUMS_160(first, next) EIGHT(next, next, 10)
#define SUMS_192(first, next) SUMS_176(first, next) EIGHT(next, next, 11)
#define SUMS_208(first, next) SUMS_192(first, next) EIGHT(next, next, 12)
#define SUMS_224(first, next) SUMS_208(first, next) EIGHT(next, next, 13)
#define SUMS_240(first, next) SUMS_224(first, next) EIGHT(next, next, 14)
#define SUMS_256(first, next) SUMS_240(first, next) EIGHT(next, next, 15)
#define FIRST_NAME(g, i) "%[s" #g "_" #i "]"
#define NEXT_NAME(g, i) ", " FIRST_NAME(g, i)
#define FIRST_OPERAND(g, i) [s##g##_##i] SUM_OPERAND(sums[g * 8 + i])
#define NEXT_OPERAND(g, i) , FIRST_OPERAND(g, i)
// clang-format on
#define SUM_NAMES JOIN(SUMS_, TILE_ROWS)(FIRST_NAME, NEXT_NAME)
#define SUM_OPERANDS JOIN(SUMS_, TILE_ROWS)(FIRST_OPERAND, NEXT_OPERAND)

// Floats take a sign for each operand, and 16-bit ones also whether each is transposed.
#define TRANSPOSED_1 "0"
#define TRANSPOSED_0 "1"
#if SUMS_ARE_INTEGERS
#define MODIFIERS(first_k_major, second_k_major) ""
#elif INPUT_SIZE != 2
#define MODIFIERS(first_k_major, second_k_major) ", 1, 1"
#else
#define MODIFIERS(first_k_major, second_k_major) \
    ", 1, 1, " JOIN(TRANSPOSED_, first_k_major) ", " JOIN(TRANSPOSED_, second_k_major)
#endif

#define WGMMA(lines, sum_names, modifiers)                                           \
    SM_90A "{ .reg .pred p; setp.ne.b32 p, %[adds], 0; wgmma.mma_async.sync.aligned" \
           ".m64n" QUOTE(lines) PTX_STEP PTX_SUM_TYPE PTX_INPUT_TYPES                \
        " {" sum_names "}, %[first], %[second], p" modifiers "; }\n"

// The matrix descriptor of one step of a block in the layout of inputs.h. Its fields, in units of
// 16 bytes: the start, the distance between groups of lines, and that between each 8 rows.
INLINE ulong describe_step(uint block, bool is_k_major, int step) {
    const ulong swizzle_128_bytes = 1ul << 62;
    uint groups = is_k_major ? 1 : GROUP_BYTES / 16;
    uint step_bytes = is_k_major ? STEP_BYTES : STEP_BYTES / INPUT_SIZE * BLOCK_BYTES;
    uint low = (block % 0x40000 / 16 | groups << 16) + step * step_bytes / 16;
    return swizzle_128_bytes | (ulong)(8 * BLOCK_BYTES / 16) << 32 | low;
}

// Starts to compute 64 columns by TILE_ROWS rows. Unless it `adds`, it overwrites the sums.
INLINE void multiply_async(cto_sum *sums, ulong b, ulong a, int adds) {
    __asm__ volatile(WGMMA(TILE_ROWS, SUM_NAMES, MODIFIERS(B_K_MAJOR, A_K_MAJOR))
                     : SUM_OPERANDS
                     : [first] "l"(b), [second] "l"(a), [adds] "r"(adds));
}

#if SUMS_LINES
// The same for 64 lines of the summed operand by 8 lines of ones, which gives each line's sum.
INLINE void sum_lines_async(cto_sum *sums, ulong lines, ulong ones, int adds) {
    __asm__ volatile(WGMMA(8, "%0, %1, %2, %3", MODIFIERS(SUMMED_K_MAJOR, 1))
                     : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
                     : [first] "l"(lines), [second] "l"(ones), [adds] "r"(adds));
}
#endif

// The compiler takes wgmma's results as ready at once. This keeps their uses behind the wait.
INLINE void hold_until_here(cto_sum *sums, int count) {
    UNROLLED for (int i = 0; i < count; i++) __asm__ volatile("" : SUM_OPERAND(sums[i])::"memory");
}

#endif
