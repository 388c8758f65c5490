// What device_code.c, which removes, shares with heads.c, which says what host code still needs.
#ifndef CUTOVER_HOST_KERNELS_DEVICE_CODE_H
#define CUTOVER_HOST_KERNELS_DEVICE_CODE_H

#include "host/kernels/context.h"

typedef struct Remover {
    KernelContext *context;
    bool erases_qualifiers; // A file defines __device__ as nothing, for other compilers.
} Remover;

bool device_code_is_removed(const Remover *remover, CXCursor cursor);
// Whether a function's head makes sense without the device's libraries and variables.
bool device_code_has_host_head(const Remover *remover, CXCursor function);
// Whether a call of it needs no argument of a device library's type.
bool device_code_takes_host_arguments(const Remover *remover, CXCursor function);
// Whether a head that stays keeps its body too, because its result is deduced from that.
bool device_code_keeps_body(const Remover *remover, CXCursor function);

// All the declarations of a function, and all its specializations, share one key.
CXCursor heads_key(CXCursor function);
// The keys of the functions that keep their heads, as a set that the caller frees.
GHashTable *heads_find(const Remover *remover);

// Fills the migration's device_functions.
void dropped_note(const Remover *remover);

#endif
