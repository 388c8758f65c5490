// The block functions for complex fp64.
#define CTO_ARITHMETIC CTO_ARITHMETIC_DOUBLE_COMPLEX
#include "blaslt/c/blocks_body.h"

const struct cto_block_functions cto_double_complex_blocks = {load, accumulate, finish, sum_rows};
