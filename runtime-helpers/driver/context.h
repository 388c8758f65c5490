/* A context's handle stands for its number, which core/device.h explains. */
#ifndef CUTOVER_DRIVER_CONTEXT_H
#define CUTOVER_DRIVER_CONTEXT_H

#include <cutover/driver.h>

static inline CTOcontext cto_context_handle(unsigned number) {
    return (CTOcontext)((uintptr_t)number + 1);
}

#endif
