// Cuts D into tiles, and shares them among OpenMP's threads. One thread takes a tile from its first
// product to its last store, so the epilogue finds it in cache and no sum depends on timing.
#ifndef CUTOVER_BLASLT_C_TILES_H
#define CUTOVER_BLASLT_C_TILES_H

#include "blaslt/c/blocks.h"
#include "blaslt/path.h"

// How much of k is widened at a time, where an input cannot be used as it lies.
enum { CTO_SLICE_DEPTH = 256 };

struct cto_tile_task {
    const struct cto_matmul *matmul;
    const struct cto_block_functions *functions;
    struct cto_block tile;
    void *sums, *a_slice, *b_slice; // the thread's room for dense blocks
};

// Queues `work` for every tile. No tile is larger than `side` by `side`.
ctoError_t cto_for_each_tile(const struct cto_matmul *matmul, int32_t side,
                             void (*work)(const struct cto_tile_task *), ctoStream_t stream);

// Zeroes the task's sums.
void cto_tile_clear(const struct cto_tile_task *task);

// The blocks of A and B that the tile needs for `depth` steps of k, from `start`.
struct cto_block cto_tile_of_a(struct cto_block tile, int32_t start, int32_t depth);
struct cto_block cto_tile_of_b(struct cto_block tile, int32_t start, int32_t depth);

#endif
