/* Looks up the memory behind the arguments that a kernel polls. */
#include "core/kernels/waits.h"

#include "core/memory.h"

#include <string.h>

/* The bits of CTO_WAITS. Those between these two are for variables, which are device memory. */
enum { PARAMETER_BITS = 23, ANYWHERE_BIT = 31 };

static bool holds_host_address(const char *value, size_t size) {
    for (size_t offset = 0; offset + sizeof(void *) <= size; offset += sizeof(void *)) {
        const void *pointer;
        struct cto_allocation allocation;
        memcpy(&pointer, value + offset, sizeof pointer);
        if (cto_memory_find(pointer, &allocation) ? allocation.kind != CTO_MEMORY_DEVICE
                                                  : pointer && size == sizeof pointer)
            return true;
    }
    return false;
}

static bool reaches_host(const struct cto_function *function, const void *const *arguments,
                         unsigned polled) {
    for (size_t i = 0; i < function->parameter_count && i < PARAMETER_BITS; i++)
        if (polled >> i & 1 && holds_host_address(arguments[i], function->parameter_sizes[i]))
            return true;
    return polled >> ANYWHERE_BIT;
}

enum cto_prospect cto_wait_prospect(const struct cto_function *function,
                                    const struct cto_launch *launch, const void *const *arguments,
                                    unsigned workers) {
    if (!cto_function_waits(function) ||
        reaches_host(function, arguments, function->polls.only_read))
        return CTO_PROSPECT_OPEN;
    if (!reaches_host(function, arguments, function->polls.also_written))
        return CTO_PROSPECT_CLOSED;
    return cto_launch_blocks(launch) > workers ? CTO_PROSPECT_DOUBTFUL : CTO_PROSPECT_OPEN;
}
