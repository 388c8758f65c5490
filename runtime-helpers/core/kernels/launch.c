/* Launches: a configuration and arguments enter, are checked as CUDA checks them, and go to the
 * back end. A refused launch runs nothing, and later launches still work. */
#include "core/kernels/launch.h"

#include "core/copy.h"
#include "core/device.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/function.h"
#include "core/kernels/printing.h"
#include "core/kernels/variables.h"
#include "core/kernels/waits.h"
#include "core/recorder.h"
#include "core/scratch.h"
#include "core/stream.h"

#include <pthread.h>
#include <stdint.h>
#include <string.h>

/* A ring, since an argument that throws leaves its configuration behind for good. */
enum { PENDING_CAPACITY = 16 };

enum { CUDA_MAX_THREADS = 1024, GRID_RECORD_BYTES = 16 };

static _Thread_local struct {
    struct cto_launch launches[PENDING_CAPACITY];
    size_t count;
} pending;

static bool fits(dim3 extent, const int limits[3]) {
    return extent.x && extent.y && extent.z && extent.x <= (unsigned)limits[0] &&
           extent.y <= (unsigned)limits[1] && extent.z <= (unsigned)limits[2];
}

static bool has_allowed_sizes(const struct cto_ready_function *ready,
                              const struct cto_launch *launch) {
    const dim3 block = launch->block;
    return fits(launch->grid, ready->properties->maxGridSize) &&
           fits(block, ready->properties->maxThreadsDim) &&
           (uint64_t)block.x * block.y * block.z <= (uint64_t)ready->attributes.maxThreadsPerBlock;
}

/* CUDA 13 gives these statuses; older versions gave ctoErrorInvalidConfiguration. */
static ctoError_t check(const struct cto_ready_function *ready, const struct cto_launch *launch) {
    const char *name = ready->function->name;
    dim3 grid = launch->grid, block = launch->block;
    uint64_t threads = (uint64_t)block.x * block.y * block.z;
    /* CUDA might have run this one, so the program may not think to check. */
    if (threads <= CUDA_MAX_THREADS && threads > (uint64_t)ready->attributes.maxThreadsPerBlock)
        cto_report("a block of kernel %s has at most %d threads on %s", name,
                   ready->attributes.maxThreadsPerBlock, ready->properties->name);
    if (!has_allowed_sizes(ready, launch))
        return cto_error_explain(ctoErrorInvalidValue,
                                 "kernel %s cannot run as (%u, %u, %u) blocks of (%u, %u, %u); a "
                                 "block of it has at most %d threads",
                                 name, grid.x, grid.y, grid.z, block.x, block.y, block.z,
                                 ready->attributes.maxThreadsPerBlock);
    if (launch->shared_bytes > (size_t)ready->attributes.maxDynamicSharedSizeBytes)
        return cto_error_explain(ctoErrorInvalidValue,
                                 "kernel %s asks for %zu bytes of dynamic shared memory, and may "
                                 "have %d; ctoFuncSetAttribute raises that",
                                 name, launch->shared_bytes,
                                 ready->attributes.maxDynamicSharedSizeBytes);
    return ctoSuccess;
}

static ctoError_t check_cooperation(const struct cto_ready_function *ready,
                                    const struct cto_launch *launch) {
    const struct ctoDeviceProp *device = ready->properties;
    if (!device->cooperativeLaunch && cto_function_waits(ready->function)) {
        cto_report("kernel %s needs a cooperative launch, and %s does not tell how many blocks it "
                   "runs at once",
                   ready->function->name, device->name);
        return ctoErrorNotSupported;
    }
    const int threads = (int)(launch->block.x * launch->block.y * launch->block.z);
    const unsigned resident =
        cto_function_occupancy(ready, threads, launch->shared_bytes) * device->multiProcessorCount;
    if (cto_launch_blocks(launch) <= resident)
        return ctoSuccess;
    /* CUDA might have run this one too. */
    cto_report("a cooperative launch of kernel %s has %llu blocks, and %s runs %u of them at once",
               ready->function->name, cto_launch_blocks(launch), device->name, resident);
    return ctoErrorCooperativeLaunchTooLarge;
}

static ctoError_t run_between_copies(struct cto_function *function, const struct cto_launch *launch,
                                     const void *const *arguments) {
    CTO_TRY(cto_variables_send_managed(function->module, launch->stream));
    CTO_TRY(cto_backend_run(function, launch, arguments));
    return cto_variables_fetch_managed(function->module, launch->stream);
}

/* Such launches run one at a time in the process, since all devices copy the host's variables. */
static ctoError_t run_with_managed_copies(struct cto_function *function,
                                          const struct cto_launch *launch,
                                          const void *const *arguments) {
    if (cto_may_wait_for_host(function, arguments)) {
        cto_report("kernel %s waits for the host, but on this device a launch from a file with "
                   "__managed__ variables waits for its kernel. Use mapped memory in their place",
                   function->name);
        return ctoErrorNotSupported;
    }
    static pthread_mutex_t copying = PTHREAD_MUTEX_INITIALIZER;
    CTO_TRY(cto_stream_await_turn(launch->stream));
    pthread_mutex_lock(&copying);
    const ctoError_t status = run_between_copies(function, launch, arguments);
    pthread_mutex_unlock(&copying);
    return status;
}

static ctoError_t queue(struct cto_function *function, const struct cto_launch *launch,
                        const void *const *arguments) {
    struct cto_module *module = function->module;
    if (!module->has_outside_variables)
        return cto_backend_run(function, launch, arguments);
    cto_registry_lock();
    const ctoError_t status = cto_variables_prepare(module);
    const bool has_copies = module->has_managed_copies, has_managed = module->has_managed_variables;
    cto_registry_unlock();
    CTO_TRY(status);
    if (has_copies)
        return run_with_managed_copies(function, launch, arguments);
    CTO_TRY(cto_backend_run(function, launch, arguments));
    /* A later copy takes a managed variable for ordinary host memory, and may read it at once. */
    return has_managed && !cto_function_waits(function) ? cto_stream_synchronize(launch->stream)
                                                        : ctoSuccess;
}

static ctoError_t queue_with_grid_record(struct cto_function *function, struct cto_launch launch,
                                         const void *const *arguments) {
    CTO_TRY(cto_scratch_acquire(launch.stream, GRID_RECORD_BYTES, &launch.grid_record));
    ctoError_t status = cto_fill(launch.stream, launch.grid_record, 0, GRID_RECORD_BYTES);
    if (status == ctoSuccess)
        status = queue(function, &launch, arguments);
    cto_scratch_release(launch.stream, launch.grid_record);
    return status;
}

static ctoError_t run(const void *stub, const struct cto_ready_function *ready,
                      const struct cto_launch *launch, const void *const *arguments) {
    CTO_TRY(cto_error_fault());
    CTO_TRY(cto_stream_check_device(launch->stream));
    CTO_TRY(check(ready, launch));
    if (launch->is_cooperative)
        CTO_TRY(check_cooperation(ready, launch));
    if (cto_is_recorded(launch->stream))
        return cto_recorder->kernel(stub, launch, arguments);
    cto_printing_hold();
    const ctoError_t status = launch->is_cooperative && ready->function->syncs_grid
                                  ? queue_with_grid_record(ready->function, *launch, arguments)
                                  : queue(ready->function, launch, arguments);
    cto_printing_release();
    return status;
}

ctoError_t ctoPushLaunch(dim3 grid, dim3 block, size_t sharedMem, ctoStream_t stream) {
    pending.launches[pending.count++ % PENDING_CAPACITY] =
        (struct cto_launch){grid, block, sharedMem, stream, false, NULL};
    return ctoSuccess;
}

static ctoError_t run_pending(const void *stub, const void *const *arguments, size_t count) {
    if (!pending.count) {
        cto_report("a kernel's stub was called without CTO_LAUNCH");
        return ctoErrorMissingConfiguration;
    }
    struct cto_launch launch = pending.launches[--pending.count % PENDING_CAPACITY];
    struct cto_ready_function ready;
    CTO_TRY(cto_function_get(stub, &ready));
    if (count != ready.function->parameter_count) {
        cto_report("the stub of kernel %s passes %zu of its %zu parameters", ready.function->name,
                   count, ready.function->parameter_count);
        return ctoErrorInvalidValue;
    }
    return run(stub, &ready, &launch, arguments);
}

void ctoRunKernel(void (*stub)(void), const void *const *arguments, size_t argumentCount) {
    cto_error_record(run_pending((const void *)stub, arguments, argumentCount));
}

static ctoError_t launch_stub(const void *stub, struct cto_launch launch, void **args) {
    struct cto_ready_function ready;
    CTO_TRY(cto_error_record(cto_function_get(stub, &ready)));
    for (size_t i = 0; i < ready.function->parameter_count; i++)
        if (!args || !args[i])
            return cto_error_record(ctoErrorInvalidValue);
    return cto_error_record(run(stub, &ready, &launch, (const void *const *)args));
}

ctoError_t ctoLaunchKernel(const void *func, dim3 grid, dim3 block, void **args, size_t sharedMem,
                           ctoStream_t stream) {
    return launch_stub(func, (struct cto_launch){grid, block, sharedMem, stream, false, NULL},
                       args);
}

ctoError_t ctoLaunchCooperativeKernel(const void *func, dim3 grid, dim3 block, void **args,
                                      size_t sharedMem, ctoStream_t stream) {
    return launch_stub(func, (struct cto_launch){grid, block, sharedMem, stream, true, NULL}, args);
}

static bool is_configured_as(const struct ctoKernelNodeParams *kernel,
                             const struct cto_launch *launch) {
    return memcmp(&kernel->gridDim, &launch->grid, sizeof(dim3)) == 0 &&
           memcmp(&kernel->blockDim, &launch->block, sizeof(dim3)) == 0 && !kernel->sharedMemBytes;
}

ctoError_t cto_launch_chain(struct cto_chains *chains,
                            const struct ctoKernelNodeParams *const *launches, size_t count,
                            ctoStream_t stream, size_t *queued) {
    *queued = 0;
    if (count < CTO_FEWEST_LINKS || cto_error_fault() != ctoSuccess)
        return ctoSuccess;
    const struct cto_launch launch = {
        .grid = launches[0]->gridDim, .block = launches[0]->blockDim, .stream = stream};
    struct cto_link links[CTO_MOST_LINKS];
    struct cto_ready_function ready;
    size_t alike = 0;
    for (; alike < count && is_configured_as(launches[alike], &launch) &&
           cto_function_get(launches[alike]->func, &ready) == ctoSuccess &&
           has_allowed_sizes(&ready, &launch);
         alike++)
        links[alike] =
            (struct cto_link){ready.function, (const void *const *)launches[alike]->kernelParams};
    return alike < CTO_FEWEST_LINKS ? ctoSuccess
                                    : cto_backend_chain(chains, &launch, links, alike, queued);
}

ctoError_t cto_read_launch_attribute(ctoLaunchAttributeID id, const ctoLaunchAttributeValue *value,
                                     bool *is_cooperative) {
    if (id == ctoLaunchAttributeCooperative)
        *is_cooperative = value->cooperative;
    if (id != ctoLaunchAttributeClusterDimension ||
        (value->clusterDim.x == 1 && value->clusterDim.y == 1 && value->clusterDim.z == 1))
        return ctoSuccess;
    cto_report("a launch asks for clusters of blocks, which OpenCL does not have");
    return ctoErrorNotSupported;
}

ctoError_t ctoLaunchKernelExC(const ctoLaunchConfig_t *config, const void *func, void **args) {
    CTO_TRY(cto_error_require(config && (config->numAttrs == 0 || config->attrs)));
    struct cto_launch launch = {
        config->gridDim, config->blockDim, config->dynamicSmemBytes, config->stream, false, NULL};
    for (unsigned i = 0; i < config->numAttrs; i++)
        CTO_TRY(cto_error_record(cto_read_launch_attribute(
            config->attrs[i].id, &config->attrs[i].val, &launch.is_cooperative)));
    return launch_stub(func, launch, args);
}
