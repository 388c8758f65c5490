/* Our frames keep more than nvcc's do, so a program gets more than it asks for: several times as
 * much of a small stack, and half as much again of a large one, which a GPU reserves for every
 * thread that it can hold. */
#include "core/kernels/stack.h"

#include <cutover/runtime_api.h>

enum {
    SMALL_FACTOR = 4,
    SMALL_BYTES = 64 << 10,
    MOST_BYTES = 480 << 10,     /* of the 512 KB that a thread can have on NVIDIA's GPUs */
    MOST_BLOCK_BYTES = 7 << 20, /* of the 8 MB that a thread has on a CPU */
};

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

size_t cto_stack_bytes(size_t block_bytes) {
    size_t limit = 0;
    ctoDeviceGetLimit(&limit, ctoLimitStackSize);
    limit = least(limit, MOST_BYTES);
    const size_t small = least(SMALL_FACTOR * limit, SMALL_BYTES), large = limit + limit / 2;
    size_t bytes = least(small > large ? small : large, MOST_BYTES);
    if (block_bytes)
        bytes = least(bytes, MOST_BLOCK_BYTES / block_bytes * CTO_DEFAULT_STACK_BYTES);
    return bytes > CTO_DEFAULT_STACK_BYTES ? bytes : CTO_DEFAULT_STACK_BYTES;
}
