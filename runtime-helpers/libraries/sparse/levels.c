/* A row's level is one more than the highest among the rows that it depends on. */
#include "libraries/sparse/levels.h"

#include <limits.h>
#include <stdlib.h>

/* Levels with no more work than this share the launch of one block. */
enum { NARROW_ON_GPU = 2 * SPARSE_BLOCK, NARROW_ON_CPU = 8192 };

/* False if an offset or a column lies outside the matrix. */
static bool assign(const sparse_matrix *a, const int *offsets, const int *columns, bool is_upper,
                   int *level_of, struct cto_sparse_levels *levels) {
    for (int i = 0; i < a->rows; i++) {
        const int row = is_upper ? (int)a->rows - 1 - i : i;
        if (offsets[row] < a->base || offsets[row + 1] > a->count + a->base)
            return false;
        bool has_pivot = false;
        for (int entry = offsets[row]; entry < offsets[row + 1]; entry++) {
            const long long other = (long long)columns[entry - a->base] - a->base;
            if (other < 0 || other >= a->rows)
                return false;
            has_pivot |= other == row;
            if ((is_upper ? other > row : other < row) && level_of[other] >= level_of[row])
                level_of[row] = level_of[other] + 1;
        }
        if (!has_pivot && row < levels->first_missing_pivot)
            levels->first_missing_pivot = row;
        if (level_of[row] >= levels->count)
            levels->count = level_of[row] + 1;
    }
    return true;
}

/* `starts` begins as zeros, and has room for two more than the levels. */
static void group(const int *level_of, int *rows, const struct cto_sparse_levels *levels) {
    int *starts = levels->starts;
    for (int row = 0; row < levels->rows; row++)
        starts[level_of[row] + 2]++;
    for (int level = 2; level <= levels->count; level++)
        starts[level] += starts[level - 1];
    for (int row = 0; row < levels->rows; row++)
        rows[starts[level_of[row] + 1]++] = row;
}

void cto_sparse_find_levels(struct cto_sparse_call *call, const sparse_matrix *a, bool is_upper,
                            int *memory, struct cto_sparse_levels *levels) {
    const size_t size = a->rows;
    free(levels->starts);
    *levels = (struct cto_sparse_levels){.starts = calloc(size + 2, sizeof(int)),
                                         .on_device = memory,
                                         .rows = (int)size,
                                         .first_missing_pivot = INT_MAX};
    int *space = calloc(3 * size + 1 + a->count, sizeof *space);
    if (cto_sparse_expect(call, space && levels->starts, CTOSPARSE_STATUS_ALLOC_FAILED) && size) {
        int *level_of = space, *rows = level_of + size, *offsets = rows + size,
            *columns = offsets + size + 1;
        if (cto_sparse_read(call, offsets, a->offsets.at, (size + 1) * sizeof(int)) &&
            cto_sparse_read(call, columns, a->minors.at, a->count * sizeof(int)) &&
            cto_sparse_require(call, assign(a, offsets, columns, is_upper, level_of, levels))) {
            group(level_of, rows, levels);
            cto_sparse_copy(call, memory, rows, size * sizeof(int));
            cto_sparse_copy(call, memory + size, levels->starts, (levels->count + 1) * sizeof(int));
            cto_sparse_try(call, ctoStreamSynchronize(call->stream));
        }
    }
    free(space);
    if (call->status) {
        free(levels->starts);
        *levels = (struct cto_sparse_levels){0};
    }
}

void cto_sparse_sweep(struct cto_sparse_call *call, const struct cto_sparse_levels *levels,
                      sweep_work work) {
    if (!levels->count || !work.y.columns)
        return;
    const int *starts = levels->starts;
    const long long narrow = (call->is_cpu ? NARROW_ON_CPU : NARROW_ON_GPU) / work.y.columns;
    const int block = call->is_cpu ? 1 : SPARSE_BLOCK;
    work.rows = levels->on_device;
    work.starts = levels->on_device + levels->rows;
    for (int level = 0; level < levels->count; level = work.end_level) {
        work.first_level = work.end_level = level;
        while (work.end_level < levels->count &&
               starts[work.end_level + 1] - starts[work.end_level] <= narrow)
            work.end_level++;
        if (work.end_level > level) {
            cto_sparse_launch_blocks(call, KERNEL_sweep_levels, block, block, &work);
        } else {
            work.end_level++;
            cto_sparse_launch(call, KERNEL_sweep_levels,
                              (starts[level + 1] - starts[level]) * work.y.columns, &work);
        }
    }
}
