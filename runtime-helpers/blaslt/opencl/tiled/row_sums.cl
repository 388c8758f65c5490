// Sums the rows of a matrix on a GPU, for bias gradients. A work-group has a few rows and one split
// of k. Its threads share each row's elements, and add up their sums in a fixed order.
//
// Build options: INPUT_TYPE, INPUT_SIZE, K_MAJOR, and ROWS, with which loads are coalesced.
#include "blaslt/common/element.h"
#include "blaslt/opencl/tiled/tiling.h"

#define THREADS 256
#define SHARES (THREADS / ROWS)
#define AT_ONCE 8

// `target` has a column for each split.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1))) void
sum_rows(cto_tiling tiling, cto_matrix source, cto_matrix target) {
    local float sums[SHARES][ROWS];
    source.format = (cto_format){.type = INPUT_TYPE, .size = INPUT_SIZE, .transposed = K_MAJOR};
    tile_place tile = locate_tile(&tiling, get_group_id(0), ROWS, 1);
    int thread = get_local_id(0);
    int row = K_MAJOR ? thread / SHARES : thread % ROWS;
    int share = K_MAJOR ? thread % SHARES : thread / ROWS;
    int end = tile.row + row < tiling.m ? min(tiling.k, tile.first_k + tiling.split_depth) : 0;

    float sum = 0;
    for (int first = tile.first_k + share; first < end; first += AT_ONCE * SHARES) {
        UNROLLED for (int i = 0; i < AT_ONCE; i++) {
            // Loading whether or not it counts lets the loads overlap.
            int k = first + i * SHARES;
            float x = cto_load(&source, tile.batch, tile.row + row, min(k, end - 1));
            sum += k < end ? x : 0;
        }
    }
    sums[share][row] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (thread < min(ROWS, tiling.m - tile.row)) {
        float total = 0;
        for (int i = 0; i < SHARES; i++)
            total += sums[i][thread];
        cto_store(&target, tile.batch, tile.row + thread, tile.first_k / tiling.split_depth, total);
    }
}
