/* The host's copy of a module's variables, from which launches take __constant__ data by value.
 *
 * It holds what a kernel that is launched now would read, but for the variables that are marked
 * `is_unmirrored`: those that something else may write, or at a time that the host cannot tell. */
#ifndef CUTOVER_CORE_KERNELS_MIRROR_H
#define CUTOVER_CORE_KERNELS_MIRROR_H

#include "core/kernels/registry.h"

/* Once the variables have their first values. Needs the registry's lock. A module that is too
 * large, or whose device has no use for it, gets no mirror. */
ctoError_t cto_mirror_start(struct cto_module *module);

struct cto_symbol_write {
    size_t offset, count;
    const void *source;
    bool is_async;
    ctoStream_t stream;
};

/* Follows a copy into the variable that has been queued. */
ctoError_t cto_mirror_follow(struct cto_variable *variable, struct cto_symbol_write write);

#endif
