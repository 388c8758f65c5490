// A batch of matmuls that are too small for tiles. Each thread computes one element of D, and the
// cache shares the operands among them.
#include "blaslt/opencl/problem.h"

__kernel void multiply_tiny(CTO_PROBLEM) {
    CTO_PREPARE_PROBLEM;
    uint index = get_global_id(0), columns = index / problem.m;
    int row = index % problem.m, column = columns % problem.n, batch = columns / problem.n;
    if (batch >= problem.batch_count)
        return;
    cto_sum sum = CTO_ZERO_SUM;
#ifdef CTO_FIXED_STEPS
#pragma unroll 4
#endif
    for (int k = 0; k < problem.k; k++)
        sum = cto_accumulate(cto_load_input(&problem.a, batch, row, k),
                             cto_load_input(&problem.b, batch, k, column), sum);
    cto_epilogue_finish(&problem.epilogue, batch, row, column, sum);
}
