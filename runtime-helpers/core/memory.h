/* The table of all allocations, by address. As under CUDA's unified addressing, any pointer into
 * one finds it, from any thread and device. New ones belong to the current device. */
#ifndef CUTOVER_CORE_MEMORY_H
#define CUTOVER_CORE_MEMORY_H

#include "core/context.h"

#include <cutover/runtime_api.h>
#include <stdbool.h>

enum cto_memory_kind {
    CTO_MEMORY_DEVICE,
    CTO_MEMORY_PINNED,
    CTO_MEMORY_MANAGED,
    CTO_MEMORY_REGISTERED, /* the program's own memory, named by ctoHostRegister */
};

struct cto_allocation {
    char *base;
    size_t size;
    enum cto_memory_kind kind;
    unsigned flags;      /* as given to ctoHostAlloc or ctoHostRegister */
    unsigned context;    /* that owns it; a primary one for what the runtime hands out */
    bool is_internal;    /* the runtime's own: it outlives ctoDeviceReset, and ctoFree refuses it */
    bool device_visible; /* kernels can use it */
    bool holds_pointers; /* that a library's kernels follow */
    void *handle;        /* the back end's */
    /* For what the runtime lends to the program: takes a free of it, or gives false. */
    bool (*take_back)(void *base);
};

static inline int cto_allocation_device(const struct cto_allocation *allocation) {
    return cto_context_device(allocation->context);
}

/* The bytes from `pointer`, which lies in the allocation, to its end. */
static inline size_t cto_allocation_rest(const struct cto_allocation *allocation,
                                         const void *pointer) {
    return allocation->size - (size_t)((const char *)pointer - allocation->base);
}

/* Copies out the allocation that holds `pointer`; false if there is none. */
bool cto_memory_find(const void *pointer, struct cto_allocation *allocation);

/* The device of that allocation, else the current one. */
int cto_memory_device(const void *pointer);

/* Whether `pointer` was on loan to the program, and has now been taken back. */
bool cto_memory_take_back(void *pointer);

/* Whether the current device's kernels can use all of the `size` bytes at `pointer`. On a device
 * that shares the host's memory, a pointer outside every allocation cannot be checked, and passes.
 */
bool cto_memory_is_usable(const void *pointer, size_t size);

/* Allocates for the runtime's own use, aligned to at least 256 bytes. */
ctoError_t cto_memory_allocate(enum cto_memory_kind kind, size_t size, void **pointer);

/* Waits for all work that may use it, then frees what cto_memory_allocate gave. NULL is ignored. */
void cto_memory_free(void *pointer);

/* Creates and enters the allocation that `request` describes, and sets its base. */
ctoError_t cto_memory_create(struct cto_allocation *request);

/* Frees the allocation at `base` at once. No queued work may still use it. */
void cto_memory_destroy(void *base);

/* Moves the allocation at `base` between the program and the runtime. */
void cto_memory_set_internal(void *base, bool is_internal);

/* Says that a library's kernels follow pointers that are stored in the allocation at `pointer`. */
void cto_memory_note_pointers(const void *pointer);

/* Whether the program has managed memory. */
bool cto_memory_has_managed(void);

/* Frees every allocation that the program made in a context. */
void cto_memory_reset(unsigned context);

/* Of the current device. */
size_t cto_memory_device_bytes(void);

#endif
