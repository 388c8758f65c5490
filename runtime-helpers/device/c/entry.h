/* How the runtime finds and calls the kernels of a .kernels.c file. Both sides include this. */
#ifndef CUTOVER_DEVICE_C_ENTRY_H
#define CUTOVER_DEVICE_C_ENTRY_H

#include "device/census.h"

#include <stddef.h>

enum { CTO_KERNELS_FORMAT = 1 };

typedef struct cto_index {
    unsigned x, y, z;
} cto_index;

/* One block of one launch. */
struct cto_block {
    const void *const *arguments;
    cto_index blockDim, blockIdx, gridDim;
    void *cto_dynamic_shared, *cto_fault, *cto_variables, *cto_heap, *cto_grid;
};

#define CTO_ARGUMENT(index, Type) (*(__typeof__(Type) const *)cto_block->arguments[index])

struct cto_kernel_entry {
    const char *name;
    void (*run)(const struct cto_block *);
    size_t parameter_count;
    int max_threads;     /* from __launch_bounds__, or 0 */
    size_t shared_bytes; /* of static shared memory */
    size_t thread_bytes; /* of the stack, for each thread of the block */
    int uses_heap, syncs_grid;
    struct cto_polls polls;
    const char
        *parameters; /* in OpenCL's words, to check the stub by: "float *out, struct range" */
};

struct cto_variable_entry {
    const char *name;
    size_t offset; /* in struct cto_variables */
};

/* Each list ends with a null name. */
struct cto_kernel_file {
    int format;
    const struct cto_kernel_entry *kernels;
    const struct cto_variable_entry *variables;
    size_t variables_size;
};

/* What the present launch gives each thread for the frames of a recursive function. */
__attribute__((const)) int ctoStackBytes(void);
#define CTO_STACK_BYTES ctoStackBytes()

/* A kernel's printf. The text appears after the launch has returned. */
__attribute__((format(__printf__, 1, 2))) int ctoPrintFromKernel(const char *format, ...);

/* Abandons the calling block, after a failed assert or a trap. */
_Noreturn void ctoEndBlock(void);

/* Whether `address` is in the calling block's own memory, shared or private. */
int ctoIsInBlock(const volatile void *address);

/* Is due after each round in which a block may be waiting. It lets other blocks run, and abandons
 * this one if it would wait for ever. */
void ctoPauseBlock(unsigned *watch);

#endif
