/* A context's handle stands for its number, which core/context.h explains. */
#ifndef CUTOVER_DRIVER_CONTEXT_H
#define CUTOVER_DRIVER_CONTEXT_H

#include <cutover/driver.h>
#include <cutover/runtime_api.h>

static inline CTOcontext cto_context_handle(unsigned number) {
    return (CTOcontext)((uintptr_t)number + 1);
}

/* Refuses a handle that was never given out. */
ctoError_t cto_context_number(CTOcontext context, unsigned *number);

#endif
