/* Looks up the memory behind the arguments that a marker names. */
#include "core/kernels/waits.h"

#include "core/memory.h"

#include <string.h>

/* Those between these two are for variables, which are device memory. */
enum { PARAMETER_BITS = 23, ANYWHERE_BIT = 31 };

static bool is_host_address(const void *pointer, bool is_whole_argument) {
    struct cto_allocation allocation;
    return cto_memory_find(pointer, &allocation) ? allocation.kind != CTO_MEMORY_DEVICE
                                                 : pointer && is_whole_argument;
}

static bool is_managed_address(const void *pointer, bool is_whole_argument) {
    struct cto_allocation allocation;
    (void)is_whole_argument;
    return cto_memory_find(pointer, &allocation) && allocation.kind == CTO_MEMORY_MANAGED;
}

static bool holds_address(const struct cto_function *function, const void *const *arguments,
                          unsigned regions, bool (*is_wanted)(const void *, bool)) {
    for (size_t i = 0; i < function->parameter_count; i++) {
        if (!(regions >> ANYWHERE_BIT) && (i >= PARAMETER_BITS || !(regions >> i & 1)))
            continue;
        const size_t size = function->parameter_sizes[i];
        const void *pointer;
        for (size_t offset = 0; offset + sizeof pointer <= size; offset += sizeof pointer) {
            memcpy(&pointer, (const char *)arguments[i] + offset, sizeof pointer);
            if (is_wanted(pointer, size == sizeof pointer))
                return true;
        }
    }
    return false;
}

static bool reaches_host(const struct cto_function *function, const void *const *arguments,
                         unsigned regions) {
    return regions >> ANYWHERE_BIT || holds_address(function, arguments, regions, is_host_address);
}

bool cto_may_wait_for_host(const struct cto_function *function, const void *const *arguments) {
    return reaches_host(function, arguments, function->polls.only_read);
}

bool cto_reaches_managed_memory(const struct cto_function *function, const void *const *arguments,
                                unsigned regions) {
    return holds_address(function, arguments, regions, is_managed_address);
}

static bool is_allocated_on_host(const void *pointer, bool is_whole_argument) {
    (void)is_whole_argument;
    return is_host_address(pointer, false);
}

bool cto_is_given_host_memory(const struct cto_function *function, const void *const *arguments) {
    return holds_address(function, arguments, ~0u, is_allocated_on_host);
}

enum cto_prospect cto_wait_prospect(const struct cto_function *function,
                                    const struct cto_launch *launch, const void *const *arguments,
                                    unsigned workers) {
    if (!cto_function_waits(function) || cto_may_wait_for_host(function, arguments))
        return CTO_PROSPECT_OPEN;
    if (!reaches_host(function, arguments, function->polls.also_written))
        return CTO_PROSPECT_CLOSED;
    return cto_launch_blocks(launch) > workers ? CTO_PROSPECT_DOUBTFUL : CTO_PROSPECT_OPEN;
}
