/* Chooses how many launches make a chain, keeps the builds, and queues one. A chain that cannot be
 * built or launched is left out without a word, and its links are launched one by one. */
#include "core/kernels/opencl/chain.h"

#include "core/context.h"
#include "core/copy.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/waits.h"
#include "core/scratch.h"

#include <stdlib.h>

enum {
    MOST_BUILDS = 8, /* for a file, since each takes as long as a kernel's own */
    MOST_ARGUMENTS = 128,
    MOST_ARGUMENT_BYTES = 2048,
    COUNT_BYTES = 256, /* polls of neighbouring counts would queue at one part of the cache */
    /* Blocks hold their place while they wait, so a chain has at most these of a compute unit. */
    UNIT_BLOCKS = 8,
    UNIT_THREADS = 1024,
};

struct build {
    struct build *next;
    const struct cto_function *links[CTO_MOST_LINKS];
    size_t count;
    struct cto_kernel *kernel; /* NULL if it is being built, or does not serve */
};

/* Under the registry's lock. */
CTO_PER_DEVICE(struct build *, builds, NULL)

/* The blocks of one link may come to share a compute unit while others only wait. That slows a
 * kernel that may run long, so in its chain each block has a unit of its own. */
static bool has_room(const struct cto_device *device, const struct cto_launch *launch, size_t count,
                     bool has_loops) {
    const unsigned long long blocks = cto_launch_blocks(launch), units = device->compute_units;
    const unsigned threads = (launch->block.x * launch->block.y * launch->block.z + 31) / 32 * 32;
    const unsigned fitting = UNIT_THREADS / threads;
    const unsigned in_unit = has_loops ? 1 : fitting < UNIT_BLOCKS ? fitting : UNIT_BLOCKS;
    return launch->grid.z == 1 && blocks <= units && count * blocks <= units * in_unit;
}

/* The end of a link shows its writes to the device, and not yet to the host. */
static size_t count_fitting(const struct cto_device *device, const struct cto_launch *launch,
                            const struct cto_link *links, size_t count) {
    size_t arguments = 0, bytes = 0, fitting = 0;
    for (bool has_loops = false; fitting < count; fitting++) {
        const struct cto_function *function = links[fitting].function;
        const struct cto_kernel_text *text = cto_link_text(function);
        if (!text || function->module != links->function->module)
            break;
        has_loops |= text->has_loops;
        arguments += function->parameter_count;
        for (size_t i = 0; i < function->parameter_count; i++)
            bytes += function->parameter_sizes[i];
        if (arguments > MOST_ARGUMENTS || bytes > MOST_ARGUMENT_BYTES ||
            !has_room(device, launch, fitting + 1, has_loops) ||
            cto_is_given_host_memory(function, links[fitting].arguments))
            break;
    }
    return fitting;
}

static struct cto_kernel *build_kernel(const struct build *build) {
    const struct cto_definition *definitions[CTO_MOST_LINKS];
    const char *names[CTO_MOST_LINKS + 1] = {0};
    for (size_t i = 0; i < build->count; i++) {
        definitions[i] = cto_link_text(build->links[i])->definition;
        names[i] = build->links[i]->name;
    }
    struct cto_kernel *kernel =
        cto_module_build_chain(cto_link_text(build->links[0]), names, definitions, build->count);
    cto_log("a chain of %zu launches that starts with kernel %s is %s", build->count, names[0],
            kernel ? "built" : "left out");
    return kernel;
}

/* A build also serves a chain that is its beginning. It may be NULL. */
static struct build *find_or_build(const struct cto_link *links, size_t count) {
    int of_file = 0;
    for (struct build *build = *builds(); build; build = build->next) {
        size_t same = 0;
        while (same < count && build->links[same] == links[same].function)
            same++;
        if (same == count)
            return build;
        of_file += build->links[0]->module == links->function->module;
    }
    struct build *build = of_file < MOST_BUILDS ? malloc(sizeof *build) : NULL;
    if (!build)
        return NULL;
    *build = (struct build){.next = *builds(), .count = count};
    for (size_t i = 0; i < count; i++)
        build->links[i] = links[i].function;
    *builds() = build;
    build->kernel = build_kernel(build);
    return build;
}

static ctoError_t clear_counts(struct cto_chains *chains, ctoStream_t stream) {
    if (chains->counts)
        return ctoSuccess;
    CTO_TRY(cto_scratch_acquire(stream, chains->links * COUNT_BYTES, &chains->counts));
    return cto_fill(stream, chains->counts, 0, chains->links * COUNT_BYTES);
}

/* The build's links past the `count` get zeros, and no blocks. */
static ctoError_t queue(const struct build *build, struct cto_kernel *kernel,
                        const struct cto_launch *launch, const struct cto_link *links, size_t count,
                        const void *counts) {
    static const char zeros[MOST_ARGUMENT_BYTES];
    const uint32_t pitch = COUNT_BYTES / sizeof pitch;
    struct cto_argument arguments[2 + MOST_ARGUMENTS] = {CTO_POINTER(counts), CTO_VALUE(pitch)};
    size_t used = 2;
    for (size_t link = 0; link < build->count; link++)
        for (size_t i = 0; i < build->links[link]->parameter_count; i++)
            arguments[used++] = (struct cto_argument){
                CTO_ARGUMENT_VALUE, link < count ? links[link].arguments[i] : zeros,
                build->links[link]->parameter_sizes[i]};
    const struct cto_grid grid = {{launch->grid.x, launch->grid.y, count},
                                  {launch->block.x, launch->block.y, launch->block.z}};
    return cto_kernel_launch(kernel, launch->stream, &grid, arguments, used);
}

ctoError_t cto_backend_chain(struct cto_chains *chains, const struct cto_launch *launch,
                             const struct cto_link *links, size_t count, size_t *queued) {
    const struct cto_device *device;
    CTO_TRY(cto_device_get(&device));
    /* There a pointer passes as a number, and PTX has the fence. */
    if (!device->has_ptx || device->memory_mode != CTO_MEMORY_ADDRESS || device->compute_major < 7)
        return ctoSuccess;
    count = count_fitting(device, launch, links, count);
    if (count < CTO_FEWEST_LINKS)
        return ctoSuccess;
    cto_registry_lock();
    struct build *build = find_or_build(links, count);
    struct cto_kernel *kernel = build ? build->kernel : NULL;
    cto_registry_unlock();
    if (!kernel)
        return ctoSuccess;

    CTO_TRY(clear_counts(chains, launch->stream));
    const char *counts = (char *)chains->counts + (chains->links - count) * COUNT_BYTES;
    const ctoError_t status = queue(build, kernel, launch, links, count, counts);
    /* It may need more registers than its links do. */
    if (status == ctoErrorLaunchOutOfResources)
        return ctoSuccess;
    chains->links -= count;
    *queued = count;
    return status;
}
