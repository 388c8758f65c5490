/* Keeps each thread's current context. */
#include "core/context.h"

__thread unsigned cto_thread_context;

void cto_context_set(unsigned context) { cto_thread_context = context; }

unsigned cto_context_enter(int device) {
    const unsigned former = cto_thread_context;
    if (cto_context_device(former) != device)
        cto_thread_context = (unsigned)device;
    return former;
}

void cto_context_leave(const unsigned *former) { cto_thread_context = *former; }
