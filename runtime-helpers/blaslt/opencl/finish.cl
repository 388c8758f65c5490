// The passes over one matrix that blaslt/backend.h describes. A work-group of SIDE by SIDE threads
// has a tile of D, and each thread has one element, so no sum depends on timing.
#include "blaslt/opencl/problem.h"

// False for a thread past D's edge. With `by_row`, neighbouring threads share a row.
static inline bool find_element(const cto_problem *problem, bool by_row, cto_tile *element) {
    int fast = get_local_id(0) % SIDE, slow = get_local_id(0) / SIDE;
    *element = cto_tile_of_group(problem, SIDE, SIDE);
    element->row += by_row ? slow : fast;
    element->column += by_row ? fast : slow;
    return element->row < problem->m && element->column < problem->n;
}

// A has `splits` times as many batches as D, and those that are batch_count apart are added up.
__kernel void finish(CTO_PROBLEM) {
    CTO_PREPARE_PROBLEM;
    cto_tile at;
    if (!find_element(&problem, problem.epilogue.d.format.transposed, &at))
        return;
    cto_sum sum = CTO_ZERO_SUM;
    for (int split = 0; split < problem.splits; split++) {
        cto_sum part =
            cto_load_input(&problem.a, split * problem.batch_count + at.batch, at.row, at.column);
        sum = split ? cto_add_sums(sum, part) : part; // a lone -0 keeps its sign
    }
    cto_epilogue_finish(&problem.epilogue, at.batch, at.row, at.column, sum);
}

// Column j of D gets the sum of A's columns j, j + n, j + 2n and so on, below k.
__kernel void fold_columns(CTO_PROBLEM) {
    CTO_PREPARE_PROBLEM;
    cto_tile at;
    if (!find_element(&problem, problem.a.format.transposed, &at))
        return;
    cto_sum sum = CTO_ZERO_SUM;
    for (uint column = at.column; column < (uint)problem.k; column += problem.n)
        sum = cto_add_sums(sum, cto_load_input(&problem.a, at.batch, at.row, column));
    cto_store(&problem.epilogue.d, at.batch, at.row, at.column, CTO_SUM_AS_VALUE(sum));
}
