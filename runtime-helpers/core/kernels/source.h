/* The kernel file that a module embeds, with its headers, for either back end. */
#ifndef CUTOVER_CORE_KERNELS_SOURCE_H
#define CUTOVER_CORE_KERNELS_SOURCE_H

#include "core/kernels/registry.h"
#include "kernel_text/derived.h"
#include "kernel_text/expander.h"

/* `text` is the file's at `path`, and finds the module's headers. NULL if memory ran out. */
struct cto_expander *cto_source_open(struct cto_module *module, const char *path, const char *text);

/* Marks the kernel as one that cannot run for want of a fresh derived form, and gives its status.
 */
ctoError_t cto_source_refuse(struct cto_function *function, struct cto_derivation derivation);

#endif
