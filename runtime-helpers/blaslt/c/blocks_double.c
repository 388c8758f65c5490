// The block functions for fp64.
#define CTO_ARITHMETIC CTO_ARITHMETIC_DOUBLE
#include "blaslt/c/blocks_body.h"

const struct cto_block_functions cto_double_blocks = {load, accumulate, finish, sum_rows};
