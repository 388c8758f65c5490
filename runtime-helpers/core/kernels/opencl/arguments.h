/* What a migrated kernel's arguments need on a device that limits them. Those that are too large
 * for a launch are spilled: they go through device memory, and the kernel begins by reading them.
 */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_ARGUMENTS_H
#define CUTOVER_CORE_KERNELS_OPENCL_ARGUMENTS_H

#include "core/capabilities.h"
#include "core/kernels/opencl/module.h"

/* Sets the text's `spilled`, and what the function's kernels may reach. */
void cto_arguments_plan(const struct cto_function *function, const struct cto_device *device,
                        struct cto_kernel_text *text, bool follows_stored_pointers);

/* Takes `alone`, a text that defines the kernel, and returns it with the spilled parameters
 * changed, or NULL if memory ran out. */
char *cto_arguments_rewrite(char *alone, const struct cto_kernel_text *text);

/* Refuses a launch whose atomics may meet host memory, where the device cannot do those. */
ctoError_t cto_arguments_check(const struct cto_function *function,
                               const struct cto_kernel_text *text, const void *const *values);

/* As cto_kernel_launch, with the spilled arguments sent ahead. It changes those. */
ctoError_t cto_arguments_launch(const struct cto_kernel_text *text, struct cto_kernel *kernel,
                                ctoStream_t stream, const struct cto_grid *grid,
                                struct cto_argument *arguments, size_t count);

#endif
