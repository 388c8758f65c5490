// The host's element-by-element work, on one block of a matrix at a time. blocks_body.h is compiled
// once for each arithmetic. A dense block is an array of that arithmetic's cto_sum, by columns.
#ifndef CUTOVER_BLASLT_C_BLOCKS_H
#define CUTOVER_BLASLT_C_BLOCKS_H

#include "blaslt/matmul.h"

struct cto_block {
    int32_t batch, row, column; // of its first element
    int32_t rows, columns;
};

struct cto_block_functions {
    void (*load)(const cto_matrix *matrix, struct cto_block block, void *dense);
    // sums += a b, where `a` is rows by depth and `b` is depth by columns. All are dense.
    void (*accumulate)(struct cto_block block, int32_t depth, const void *a, const void *b,
                       void *sums);
    // Runs the epilogue, and may overwrite `sums`.
    void (*finish)(const cto_epilogue *epilogue, struct cto_block block, void *sums);
    // As cto_backend_sum_rows, for the block's rows. `sums` is room for one column.
    void (*sum_rows)(const struct cto_matmul *pass, struct cto_block block, void *sums);
};

extern const struct cto_block_functions cto_float_blocks, cto_double_blocks, cto_integer_blocks,
    cto_scaled_integer_blocks, cto_complex_blocks, cto_double_complex_blocks;

// Loops over columns are compiled for wider vectors too, where the loader can choose among them.
// That choice runs before TSan has started, and would crash it.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__)
#define CTO_VECTORIZED \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define CTO_VECTORIZED
#endif

#endif
