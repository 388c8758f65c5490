/* Keeps each thread's current context. */
#include "core/context.h"

static _Thread_local unsigned current;

unsigned cto_context_current(void) { return current; }

void cto_context_set(unsigned context) { current = context; }

unsigned cto_context_enter(int device) {
    const unsigned former = current;
    if (cto_context_device(former) != device)
        current = (unsigned)device;
    return former;
}

void cto_context_leave(const unsigned *former) { current = *former; }
