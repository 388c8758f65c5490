/* A driver spends time on each declared allocation at each launch, so the list is kept short: it
 * has the allocations that the words of the arguments point into. Only a kernel that may read
 * pointers from memory gets all of them, and again only when they have changed. */
#include "core/opencl/residency.h"

#include "core/opencl/context.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_LIST = 64, LOWEST_ADDRESS = 1 << 16 };

struct residents {
    pthread_rwlock_t lock;
    void **origins; /* the first is never freed, and stands in for an empty list */
    size_t count, capacity;
    unsigned long long version;
};

CTO_PER_DEVICE(struct residents, residents, {.lock = PTHREAD_RWLOCK_INITIALIZER})

static bool is_needed(void) {
    const struct cto_device *device = cto_opencl()->facts;
    return device->memory_mode == CTO_MEMORY_SVM && !device->is_cpu;
}

ctoError_t cto_residency_open(void) {
    if (!is_needed())
        return ctoSuccess;
    void *first = clSVMAlloc(cto_opencl()->context, CL_MEM_READ_WRITE, 1, 0);
    return first && cto_residency_add(first) ? ctoSuccess : ctoErrorMemoryAllocation;
}

static bool make_room(struct residents *all) {
    if (all->count < all->capacity)
        return true;
    const size_t capacity = 2 * all->capacity + SHORT_LIST;
    void **origins = (void **)realloc((void *)all->origins, capacity * sizeof *origins);
    if (!origins)
        return false;
    all->origins = origins;
    all->capacity = capacity;
    return true;
}

bool cto_residency_add(void *origin) {
    if (!is_needed())
        return true;
    struct residents *all = residents();
    pthread_rwlock_wrlock(&all->lock);
    const bool has_room = make_room(all);
    if (has_room)
        all->origins[all->count++] = origin;
    all->version++;
    pthread_rwlock_unlock(&all->lock);
    return has_room;
}

static size_t position_of(void *const *origins, size_t count, const void *origin) {
    size_t position = 0;
    while (position < count && origins[position] != origin)
        position++;
    return position;
}

void cto_residency_remove(void *origin) {
    if (!is_needed())
        return;
    struct residents *all = residents();
    pthread_rwlock_wrlock(&all->lock);
    const size_t position = position_of(all->origins, all->count, origin);
    if (position < all->count) {
        all->origins[position] = all->origins[--all->count];
        all->version++;
    }
    pthread_rwlock_unlock(&all->lock);
}

struct short_list {
    void *origins[SHORT_LIST];
    size_t count;
};

/* False if the launch needs all allocations. */
static bool add_words(struct short_list *list, const struct cto_argument *value) {
    const char *word;
    for (size_t offset = 0; offset + sizeof word <= value->size; offset += sizeof word) {
        struct cto_allocation allocation;
        memcpy((void *)&word, (const char *)value->data + offset, sizeof word);
        if ((uintptr_t)word < LOWEST_ADDRESS || !cto_memory_find(word, &allocation) ||
            !allocation.device_visible ||
            cto_allocation_device(&allocation) != cto_current_device())
            continue;
        if (allocation.holds_pointers || list->count == SHORT_LIST)
            return false;
        char *origin = ((const struct cto_block *)allocation.handle)->origin;
        if (position_of(list->origins, list->count, origin) == list->count)
            list->origins[list->count++] = origin;
    }
    return true;
}

static cl_int declare(cl_kernel kernel, void *const *origins, size_t count) {
    return clSetKernelExecInfo(kernel, CL_KERNEL_EXEC_INFO_SVM_PTRS, count * sizeof *origins,
                               (const void *)origins);
}

cl_int cto_residency_declare(cl_kernel kernel, struct cto_residency *own,
                             const struct cto_argument *arguments, size_t count) {
    if (!is_needed())
        return CL_SUCCESS;
    struct residents *all = residents();
    pthread_rwlock_rdlock(&all->lock);
    struct short_list list = {.count = 0};
    bool is_short = !own->reaches_anywhere;
    for (size_t i = 0; i < count && is_short; i++)
        is_short = arguments[i].kind != CTO_ARGUMENT_VALUE || add_words(&list, &arguments[i]);
    if (is_short ? list.count == 0 && !own->has_list : own->version == all->version)
        return CL_SUCCESS;
    /* A list cannot be emptied, and the old one may name what has been freed. */
    const cl_int code = !is_short    ? declare(kernel, all->origins, all->count)
                        : list.count ? declare(kernel, list.origins, list.count)
                                     : declare(kernel, all->origins, 1);
    own->has_list = true;
    own->version = is_short || code != CL_SUCCESS ? 0 : all->version;
    return code;
}

void cto_residency_release(void) {
    if (is_needed())
        pthread_rwlock_unlock(&residents()->lock);
}
