// The block functions for complex fp32.
#define CTO_ARITHMETIC CTO_ARITHMETIC_COMPLEX
#include "blaslt/c/blocks_body.h"

const struct cto_block_functions cto_complex_blocks = {load, accumulate, finish, sum_rows};
