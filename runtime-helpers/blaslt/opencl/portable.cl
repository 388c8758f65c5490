// A matmul for any device, type and order, with the epilogue fused. A work-group of SIDE by SIDE
// threads computes one tile of D. It walks along k, widening a slice of A and one of B into local
// memory, and each thread keeps BLOCK by BLOCK sums. Every sum is taken in the order of k.
#include "blaslt/opencl/problem.h"

#define BLOCK 4
#define TILE (SIDE * BLOCK)
#define DEPTH (CTO_ARITHMETIC == CTO_ARITHMETIC_DOUBLE_COMPLEX ? 8 : 16)
#define PITCH (TILE + 1) // so that a walk along k meets no bank twice

// Copies TILE rows of `matrix`, DEPTH columns wide, with zeros past its edges. Neighbouring threads
// take the elements that are neighbours in memory.
static inline void load_slice(__local cto_sum slice[DEPTH][PITCH], const cto_matrix *matrix,
                              int batch, int first_row, int rows, int first_column, int columns) {
    bool by_row = matrix->format.transposed != (matrix->format.order != CTO_ORDER_COLUMNS);
    for (int turn = 0; turn < TILE * DEPTH / (SIDE * SIDE); turn++) {
        int index = turn * SIDE * SIDE + get_local_id(0);
        int row = by_row ? index / DEPTH : index % TILE;
        int column = by_row ? index % DEPTH : index / TILE;
        cto_sum element = CTO_ZERO_SUM;
        if (row < rows - first_row && column < columns - first_column)
            element = cto_load_input(matrix, batch, first_row + row, first_column + column);
        slice[column][row] = element;
    }
}

__kernel __attribute__((reqd_work_group_size(SIDE * SIDE, 1, 1))) void multiply(CTO_PROBLEM) {
    CTO_PREPARE_PROBLEM;
    __local cto_sum a_slice[DEPTH][PITCH], b_slice[DEPTH][PITCH];
    cto_tile tile = cto_tile_of_group(&problem, TILE, TILE);
    int x = get_local_id(0) % SIDE, y = get_local_id(0) / SIDE;
    cto_matrix b_transposed = problem.b;
    b_transposed.format.transposed ^= 1;

    cto_sum sums[BLOCK][BLOCK];
#pragma unroll
    for (int i = 0; i < BLOCK * BLOCK; i++)
        sums[i / BLOCK][i % BLOCK] = CTO_ZERO_SUM;

    for (uint start = 0; start < (uint)problem.k; start += DEPTH) {
        load_slice(a_slice, &problem.a, tile.batch, tile.row, problem.m, start, problem.k);
        load_slice(b_slice, &b_transposed, tile.batch, tile.column, problem.n, start, problem.k);
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int step = 0; step < DEPTH; step++) {
#pragma unroll
            for (int i = 0; i < BLOCK * BLOCK; i++)
                sums[i / BLOCK][i % BLOCK] =
                    cto_accumulate(a_slice[step][x + i % BLOCK * SIDE],
                                   b_slice[step][y + i / BLOCK * SIDE], sums[i / BLOCK][i % BLOCK]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    // The epilogue is long, so its loop stays rolled. That indexes a copy, which leaves the sums
    // themselves in registers.
    cto_sum finished[BLOCK * BLOCK];
#pragma unroll
    for (int i = 0; i < BLOCK * BLOCK; i++)
        finished[i] = sums[i / BLOCK][i % BLOCK];
#pragma unroll 1
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        int row = x + i % BLOCK * SIDE, column = y + i / BLOCK * SIDE;
        if (row < problem.m - tile.row && column < problem.n - tile.column)
            cto_epilogue_finish(&problem.epilogue, tile.batch, tile.row + row, tile.column + column,
                                finished[i]);
    }
}
