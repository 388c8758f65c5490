/* The arithmetic of reductions, on the host. */
#ifndef CUTOVER_COLLECTIVES_REDUCE_H
#define CUTOVER_COLLECTIVES_REDUCE_H

#include <cutover/collectives.h>

/* 0 for a type that does not exist. */
size_t cto_ccl_type_size(ctocclDataType_t type);

/* `parts` holds one array of `count` elements for each rank, and the first gets the result. Ranks
 * are taken in order, and reals are summed in double. Integers wrap around. */
void cto_ccl_reduce(void *parts, int ranks, size_t count, ctocclDataType_t type, ctocclRedOp_t op);

#endif
