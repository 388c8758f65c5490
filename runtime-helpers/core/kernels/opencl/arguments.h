/* What a migrated kernel's arguments need on a device that limits them. Those that are too large
 * for a launch are spilled: they go through device memory, and the kernel begins by reading them.
 *
 * A stray is a pointer outside every allocation, such as one to just before an array that counts
 * from 1. CUDA takes it and Intel's driver does not, so it goes as a number. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_ARGUMENTS_H
#define CUTOVER_CORE_KERNELS_OPENCL_ARGUMENTS_H

#include "core/capabilities.h"
#include "core/kernels/opencl/module.h"

/* Sets the text's fields that name it. */
void cto_arguments_plan(const struct cto_function *function, const struct cto_device *device,
                        struct cto_kernel_text *text, bool follows_stored_pointers);

/* Gives a bit for each. */
uint64_t cto_arguments_find_strays(const struct cto_kernel_text *text, const void *const *values);

/* Takes `alone`, a text that defines the kernel, and returns it with both kinds of parameters
 * changed, or NULL if memory ran out. */
char *cto_arguments_rewrite(char *alone, const struct cto_kernel_text *text, uint64_t strays);

/* Refuses a launch whose atomics may meet host memory, where the device cannot do those. */
ctoError_t cto_arguments_check(const struct cto_function *function,
                               const struct cto_kernel_text *text, const void *const *values);

/* As cto_kernel_launch, with the spilled arguments sent ahead. It changes those. */
ctoError_t cto_arguments_launch(const struct cto_kernel_text *text, uint64_t strays,
                                struct cto_kernel *kernel, ctoStream_t stream,
                                const struct cto_grid *grid, struct cto_argument *arguments,
                                size_t count);

#endif
