// The kernels of managed.cu, in C11. Each runs one block.
#include "cutover/device/c/kernels.h"
#include "cutover/device/block.h"
#include "cutover/device/c/atomics.h"

/* The __device__ and __constant__ variables. */
struct cto_variables {
    int count, *cursor;
    int table[2][3];
    short steps[6];
    int bias;
} __attribute__((aligned(16)));

static short initial_steps[6] = {1, 2, 3, 4, 5, 6};

/* Runs once, on variables that are all zero. */
static void cto_initialize_variables(struct cto_variables *cto_variables) {
    cto_variables->count = 5;
    cto_variables->table[0][0] = 1;
    cto_variables->table[0][1] = 2;
    cto_variables->table[0][2] = 3;
    cto_variables->table[1][0] = 4;
    cto_variables->table[1][1] = 5;
    cto_variables->table[1][2] = 6;
    for (int i = 0; i < 6; i++)
        cto_variables->steps[i] = initial_steps[i];
    cto_variables->bias = 100;
}

static void add(cto_index blockDim, struct cto_variables *cto_variables) {
    CTO_FOR_EACH_THREAD {
        atomic_add(&cto_variables->count,
                   (int)(cto_variables->table[1][threadIdx.x] + cto_variables->steps[5] +
                         cto_variables->bias + 24UL));
        cto_variables->cursor = &cto_variables->table[0][1];
    }
}

static void cto_run_add(const struct cto_block *cto_block) {
    add(cto_block->blockDim, cto_block->cto_variables);
}

static void cto_run_cto_initialize_variables(const struct cto_block *cto_block) {
    cto_initialize_variables(cto_block->cto_variables);
}

static const struct cto_kernel_entry cto_kernel_entries[] = {
    {"add", cto_run_add, 0, 0, 0, 0, 0},
    {"cto_initialize_variables", cto_run_cto_initialize_variables, 0, 0, 0, 0, 0},
    {0},
};

static const struct cto_variable_entry cto_variable_entries[] = {
    {"count", offsetof(struct cto_variables, count)},
    {"cursor", offsetof(struct cto_variables, cursor)},
    {"table", offsetof(struct cto_variables, table)},
    {"steps", offsetof(struct cto_variables, steps)},
    {"bias", offsetof(struct cto_variables, bias)},
    {0},
};

const struct cto_kernel_file cto_kernels_managed_22472bd3 = {
    1, cto_kernel_entries, cto_variable_entries, sizeof(struct cto_variables)};
