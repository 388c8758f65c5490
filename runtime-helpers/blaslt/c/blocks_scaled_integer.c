// The block functions for int32 sums with an fp32 epilogue.
#define CTO_ARITHMETIC CTO_ARITHMETIC_SCALED_INTEGER
#include "blaslt/c/blocks_body.h"

const struct cto_block_functions cto_scaled_integer_blocks = {load, accumulate, finish, sum_rows};
