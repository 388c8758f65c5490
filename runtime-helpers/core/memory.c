/* The table of allocations: an array sorted by address, whose ranges never overlap. Look-ups share
 * its lock, and the back end is never called under it. */
#include "core/backend.h"
#include "core/error.h"
#include "core/peers.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static struct {
    pthread_rwlock_t lock;
    struct cto_allocation *entries;
    size_t count, capacity;
} table = {.lock = PTHREAD_RWLOCK_INITIALIZER};

CTO_PER_DEVICE(atomic_size_t, device_bytes, 0)

/* The index of the first entry that ends after `pointer`. */
static size_t position_of(const void *pointer) {
    size_t low = 0, high = table.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        const struct cto_allocation *entry = &table.entries[middle];
        if ((uintptr_t)entry->base + entry->size > (uintptr_t)pointer)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static struct cto_allocation *entry_at(const void *pointer) {
    size_t position = position_of(pointer);
    if (position == table.count || (uintptr_t)table.entries[position].base > (uintptr_t)pointer)
        return NULL;
    return &table.entries[position];
}

static ctoError_t insert(const struct cto_allocation *allocation) {
    size_t position = position_of(allocation->base);
    if (position < table.count &&
        (uintptr_t)table.entries[position].base < (uintptr_t)allocation->base + allocation->size)
        return cto_error_explain(
            ctoErrorHostMemoryAlreadyRegistered,
            "the %zu bytes at %p overlap memory that is already registered or allocated",
            allocation->size, (void *)allocation->base);
    if (table.count == table.capacity) {
        size_t capacity = table.capacity ? 2 * table.capacity : 64;
        struct cto_allocation *entries = realloc(table.entries, capacity * sizeof *entries);
        if (!entries)
            return ctoErrorMemoryAllocation;
        table.entries = entries;
        table.capacity = capacity;
    }
    struct cto_allocation *entry = &table.entries[position];
    memmove(entry + 1, entry, (table.count++ - position) * sizeof *entry);
    *entry = *allocation;
    if (entry->kind == CTO_MEMORY_DEVICE)
        *device_bytes() += entry->size;
    return ctoSuccess;
}

bool cto_memory_find(const void *pointer, struct cto_allocation *allocation) {
    pthread_rwlock_rdlock(&table.lock);
    const struct cto_allocation *entry = entry_at(pointer);
    if (entry)
        *allocation = *entry;
    pthread_rwlock_unlock(&table.lock);
    return entry != NULL;
}

int cto_memory_device(const void *pointer) {
    struct cto_allocation allocation;
    return cto_memory_find(pointer, &allocation) ? cto_allocation_device(&allocation)
                                                 : cto_current_device();
}

bool cto_memory_take_back(void *pointer) {
    struct cto_allocation allocation;
    return cto_memory_find(pointer, &allocation) && allocation.take_back &&
           allocation.take_back(pointer);
}

bool cto_memory_is_usable(const void *pointer, size_t size) {
    struct cto_allocation allocation;
    if (cto_memory_find(pointer, &allocation))
        return allocation.device_visible && size <= cto_allocation_rest(&allocation, pointer) &&
               cto_peers_can_reach(cto_current_device(), cto_allocation_device(&allocation));
    const struct cto_device *device;
    return pointer && cto_device_get(&device) == ctoSuccess && device->shares_host_memory;
}

/* A driver that allocates lazily, as the C library does, would accept any size, and the process
 * would be killed when it came to use the memory. */
static ctoError_t allocate(const struct cto_device *device, struct cto_allocation *request) {
    size_t used = cto_memory_device_bytes(), total = device->global_memory;
    size_t available = request->kind != CTO_MEMORY_DEVICE ? PTRDIFF_MAX
                       : used < total                     ? total - used
                                                          : 0;
    if (request->size > available)
        return cto_error_explain(ctoErrorMemoryAllocation, "%zu bytes are more than the %zu left",
                                 request->size, available);
    return cto_backend_allocate(request);
}

ctoError_t cto_memory_create(struct cto_allocation *request) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    request->context = request->is_internal ? (unsigned)device->number : cto_context_current();
    ctoError_t status = allocate(device, request);
    if (status == ctoErrorMemoryAllocation && cto_scratch_trim(NULL))
        status = allocate(device, request);
    CTO_TRY(status);

    pthread_rwlock_wrlock(&table.lock);
    status = insert(request);
    pthread_rwlock_unlock(&table.lock);
    if (status != ctoSuccess)
        cto_backend_free(request);
    return status;
}

void cto_memory_destroy(void *base) {
    struct cto_allocation removed;
    pthread_rwlock_wrlock(&table.lock);
    struct cto_allocation *entry = entry_at(base);
    if (entry) {
        removed = *entry;
        size_t following = --table.count - (size_t)(entry - table.entries);
        memmove(entry, entry + 1, following * sizeof *entry);
        if (removed.kind == CTO_MEMORY_DEVICE)
            *device_bytes_of(cto_allocation_device(&removed)) -= removed.size;
    }
    pthread_rwlock_unlock(&table.lock);
    if (!entry)
        return;
    CTO_ON_DEVICE(cto_allocation_device(&removed));
    cto_backend_free(&removed);
}

ctoError_t cto_memory_allocate(enum cto_memory_kind kind, size_t size, void **pointer) {
    struct cto_allocation request = {.kind = kind, .size = size ? size : 1, .is_internal = true};
    CTO_TRY(cto_memory_create(&request));
    *pointer = request.base;
    return ctoSuccess;
}

/* A kernel can reach any allocation through a stored pointer, so every stream has to drain. */
void cto_memory_free(void *pointer) {
    struct cto_allocation allocation;
    if (!cto_memory_find(pointer, &allocation))
        return;
    cto_stream_synchronize_devices(allocation.kind == CTO_MEMORY_DEVICE
                                       ? cto_peers_users(cto_allocation_device(&allocation))
                                       : CTO_ALL_DEVICES);
    cto_memory_destroy(pointer);
}

void cto_memory_set_internal(void *base, bool is_internal) {
    pthread_rwlock_wrlock(&table.lock);
    struct cto_allocation *entry = entry_at(base);
    if (entry)
        entry->is_internal = is_internal;
    pthread_rwlock_unlock(&table.lock);
}

void cto_memory_note_pointers(const void *pointer) {
    pthread_rwlock_wrlock(&table.lock);
    struct cto_allocation *entry = entry_at(pointer);
    if (entry)
        entry->holds_pointers = true;
    pthread_rwlock_unlock(&table.lock);
}

bool cto_memory_has_managed(void) {
    bool has_any = false;
    pthread_rwlock_rdlock(&table.lock);
    for (size_t i = 0; i < table.count && !has_any; i++)
        has_any = table.entries[i].kind == CTO_MEMORY_MANAGED;
    pthread_rwlock_unlock(&table.lock);
    return has_any;
}

static void *last_of_the_program(unsigned context) {
    void *base = NULL;
    pthread_rwlock_rdlock(&table.lock);
    for (size_t i = table.count; i > 0 && !base; i--)
        if (!table.entries[i - 1].is_internal && table.entries[i - 1].context == context)
            base = table.entries[i - 1].base;
    pthread_rwlock_unlock(&table.lock);
    return base;
}

void cto_memory_reset(unsigned context) {
    for (void *base; (base = last_of_the_program(context));)
        cto_memory_free(base);
}

size_t cto_memory_device_bytes(void) { return *device_bytes(); }
