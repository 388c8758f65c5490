// The block functions for int32.
#define CTO_ARITHMETIC CTO_ARITHMETIC_INTEGER
#include "blaslt/c/blocks_body.h"

const struct cto_block_functions cto_integer_blocks = {load, accumulate, finish, sum_rows};
