/* What the files of the OpenCL back end share. */
#ifndef CUTOVER_CORE_OPENCL_CONTEXT_H
#define CUTOVER_CORE_OPENCL_CONTEXT_H

#include "core/backend.h"
#include "core/error.h"
#include "core/opencl/capabilities.h"
#include "core/opencl/program.h"
#include "core/opencl/staging.h"

#include <CL/cl.h>
#include <pthread.h>

/* The OpenCL side of a device. It is constant once that is open. */
struct cto_opencl {
    const struct cto_device *facts;
    cl_device_id device;
    cl_context context;
    struct cto_driver driver;
};

/* The current device's. */
struct cto_opencl *cto_opencl(void);

/* An allocation's handle. */
struct cto_block {
    cl_mem buffer; /* NULL for host memory that the device has no view of */
    char *origin;  /* the address of the buffer's first byte */
    size_t size;
    enum {
        CTO_BLOCK_BUFFER,
        CTO_BLOCK_SVM,
        CTO_BLOCK_HOST_USM,
        CTO_BLOCK_RESERVED,
        CTO_BLOCK_MAPPED,
        CTO_BLOCK_HEAP
    } source;
    struct cto_image *image; /* see images.h; usually NULL */
    bool is_texture;
};

/* Whether only kernels that were built for it can reach all of it, which CLBlast's are not. */
static inline bool cto_block_is_oversized(const struct cto_block *block) {
    return cto_opencl()->driver.has_small_offsets && block->size > 0xffff0000;
}

struct cto_queue {
    cl_command_queue commands;
    struct cto_staging staging;
    bool needs_flushes, profiles_on_demand;
    pthread_mutex_t profiling_lock; /* held while profiling is on for a demand */
};

/* Translates what an OpenCL call returned, and logs a failure as that of `action`. */
ctoError_t cto_opencl_status(cl_int code, const char *action);

/* As cto_opencl_status, for a call that waits: it fails when a kernel has crashed. */
ctoError_t cto_opencl_wait_status(cl_int code);

/* Sets the devices that the program sees, at most CTO_MAX_DEVICES, or reports why there is none. */
ctoError_t cto_opencl_choose_devices(cl_device_id *ids, int *count);

/* Due before PoCL is asked for its devices. */
void cto_opencl_secure_pocl_cache(void);
/* Due once PoCL's device is chosen, before any build. The second does it for a given folder. */
void cto_opencl_mend_pocl_cache(void);
void cto_opencl_check_pocl_entries(char *cache);

/* The first sets the memory mode and the facts that follow from it. The second needs the context,
 * and goes on to the next mode if that one fails its self-test. Both report why they cannot. */
ctoError_t cto_opencl_choose_memory(struct cto_device *facts);
ctoError_t cto_opencl_open_memory(struct cto_device *facts);

/* The source with its includes resolved, which the caller frees; NULL after reporting a failure. */
char *cto_opencl_expand(const struct cto_source *source);

/* Builds, or loads from the disk cache. The caller releases the program. With `takes_addresses`,
 * NVIDIA's kernels take their __global pointers as plain 64-bit values, and are packed.
 * `notes` may be NULL, or else gets what packing.h needs, if any, for the caller to free. */
ctoError_t cto_opencl_build(const struct cto_source *source, bool takes_addresses,
                            cl_program *program, char **notes);

/* What NVIDIA's assembler says of the program that was built from `source`, or NULL. The caller
 * frees it. */
char *cto_opencl_assembly_log(const struct cto_source *source, cl_program program);

/* Sets a pointer argument in the two modes that have real addresses. */
cl_int cto_opencl_set_address(cl_kernel kernel, cl_uint index, const void *address);

/* `text`, changed so that each kernel takes an offset for each pointer, after all its parameters.
 * `program` was built from it, with argument information. The caller frees the result. */
char *cto_opencl_add_offsets(const char *text, cl_program program);

/* Makes exit() wait for queued work, where the driver would not survive it otherwise. */
void cto_opencl_finish_at_exit(void);

/* cto_kernel_launch, on a queue that is already ordered. */
ctoError_t cto_kernel_enqueue(struct cto_kernel *kernel, struct cto_queue *queue,
                              const struct cto_grid *grid, const struct cto_argument *arguments,
                              size_t argument_count);

#endif
