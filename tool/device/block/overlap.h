/* Whether two different lanes of one warp can touch the same byte.
 *
 * The block's shape and the kernel's arguments are not known, so three things are taken on trust:
 * lanes differ along an axis of threadIdx that the kernel reads; a stride that is known only at run
 * time is positive; and an index such as `16 * threadIdx.y + threadIdx.x` is one thread's alone. */
#ifndef CUTOVER_DEVICE_BLOCK_OVERLAP_H
#define CUTOVER_DEVICE_BLOCK_OVERLAP_H

#include "device/block/sums.h"

typedef struct {
    const Sum *address;
    int64_t size;
    const Facts *facts; /* of a lane that gets there */
} Bytes;

typedef struct {
    const Sum *axes[3]; /* threadIdx; y and z are zero unless the kernel reads them */
    const Sum *warp;    /* its number, where the block has only the first axis */
    /* Where the second lane is in a later round of a loop: an unknown that counts the rounds, and
     * is older than all else that the loop made. Else NULL. */
    const Sum *round;
    bool is_one_store; /* in both rounds */
} Lanes;

bool overlap_is_possible(const Lanes *lanes, const Bytes *first, const Bytes *second);

#endif
