/* NVIDIA's driver takes longer to queue a small kernel than the GPU does to run it. A chain is one
 * kernel that runs several launches, its links, one after another. They have the same grid and
 * block, and kernels of one file. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_CHAIN_H
#define CUTOVER_CORE_KERNELS_OPENCL_CHAIN_H

#include "core/kernels/opencl/module.h"

#include <stdio.h>

/* The text of a prepared kernel that may be a link, or NULL. */
const struct cto_kernel_text *cto_link_text(const struct cto_function *function);

/* False for a kernel's text that uses textures or surfaces, or whose threads plainly meet. */
bool cto_suits_chains(const char *text);

/* Writes the kernel cto_chain. It takes the counts, their pitch, and each link's arguments. */
void cto_write_chain(FILE *stream, const struct cto_definition *const *links, size_t count);

/* Whether the PTX of a chain shows that its links do what they would do alone. */
bool cto_is_sound_chain(const char *ptx);

#endif
