// The functions of blocks.h, for the arithmetic that the includer names in CTO_ARITHMETIC. They
// take any format, one element at a time.
#define CTO_POST_OPS
#include "blaslt/c/blocks.h"
#include "blaslt/common/epilogue.h"

static void load(const cto_matrix *matrix, struct cto_block block, void *dense) {
    cto_sum *next = dense;
    for (int32_t column = 0; column < block.columns; column++)
        for (int32_t row = 0; row < block.rows; row++)
            *next++ = cto_load_input(matrix, block.batch, block.row + row, block.column + column);
}

CTO_VECTORIZED static void accumulate(struct cto_block block, int32_t depth, const void *a,
                                      const void *b, void *sums) {
    for (size_t column = 0; column < (size_t)block.columns; column++) {
        cto_sum *sum = (cto_sum *)sums + column * block.rows;
        for (size_t step = 0; step < (size_t)depth; step++) {
            const cto_sum *a_column = (const cto_sum *)a + step * block.rows;
            cto_sum factor = ((const cto_sum *)b)[column * depth + step];
#pragma omp simd
            for (int32_t row = 0; row < block.rows; row++)
                sum[row] = cto_accumulate(a_column[row], factor, sum[row]);
        }
    }
}

static void finish(const cto_epilogue *epilogue, struct cto_block block, void *sums) {
    const cto_sum *next = sums;
    for (int32_t column = 0; column < block.columns; column++)
        for (int32_t row = 0; row < block.rows; row++)
            cto_epilogue_finish(epilogue, block.batch, block.row + row, block.column + column,
                                *next++);
}

static void sum_rows(const struct cto_matmul *pass, struct cto_block block, void *sums) {
    cto_sum *sum = sums;
    for (int32_t row = 0; row < block.rows; row++)
        sum[row] = CTO_ZERO_SUM;
    for (int32_t column = 0; column < pass->k; column++)
        for (int32_t row = 0; row < block.rows; row++)
            sum[row] = cto_add_sums(sum[row],
                                    cto_load_input(&pass->a, block.batch, block.row + row, column));
    for (int32_t row = 0; row < block.rows; row++)
        cto_store(&pass->epilogue.d, block.batch, block.row + row, 0, CTO_SUM_AS_VALUE(sum[row]));
}
