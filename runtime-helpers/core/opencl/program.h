/* OpenCL C source in, launchable kernels out. Programs and kernels are built once, kept in memory
 * for the life of the process and cached on disk. Every function is thread-safe.
 * Each device has its own, so one that is kept is kept with CTO_PER_DEVICE.
 *
 * Kernels take ordinary __global pointers in every memory mode. */
#ifndef CUTOVER_CORE_OPENCL_PROGRAM_H
#define CUTOVER_CORE_OPENCL_PROGRAM_H

#include <cutover/runtime_api.h>
#include <stdbool.h>

struct cto_program;
struct cto_kernel;

/* The source is built with its `#include "path"` lines replaced by the embedded files of that
 * path, and with the macros CTO_NVIDIA (the compute capability times ten, such as 90) CTO_AMD,
 * CTO_INTEL or CTO_CPU defined where they hold. Nothing here need outlive the call. */
struct cto_source {
    const char *name;    /* a path under runtime-helpers/, or a label for `text` in messages */
    const char *text;    /* NULL for the embedded file `name` */
    const char *options; /* may be NULL */
    /* Optional. Takes the built binary as text (PTX), and returns in malloc'd memory the one to
     * load and cache in its place, or NULL to fail. Raise `rewrite_version` when it changes. */
    char *(*rewrite_binary)(const char *binary, const char *options);
    int rewrite_version;
    /* A failed build is logged, not reported, since the caller has another way. */
    bool is_optional;
};

/* A failed build gives ctoErrorInvalidKernelImage with the compiler's log, and is not tried again.
 * Finding a built program again compares `text` in full, so keep the result if that is long. */
ctoError_t cto_program_get(const struct cto_source *source, struct cto_program **program);

/* An unknown name gives ctoErrorInvalidDeviceFunction. */
ctoError_t cto_program_kernel(struct cto_program *program, const char *name,
                              struct cto_kernel **kernel);

/* Both steps at once, for an embedded file. A repeated call costs a hash look-up. */
ctoError_t cto_kernel_get(const char *file, const char *options, const char *name,
                          struct cto_kernel **kernel);

struct cto_kernel_facts {
    size_t max_group_size;
    size_t local_memory; /* bytes of __local variables, without __local arguments */
    size_t private_memory;
};

const struct cto_kernel_facts *cto_kernel_facts(const struct cto_kernel *kernel);

/* On NVIDIA: those of each thread, or the most that any has if the driver does not say. The first
 * call for a kernel may assemble its program again. */
int cto_kernel_registers(struct cto_kernel *kernel);

/* For a kernel that follows pointers which it reads from memory. The others may use what their
 * arguments point into, also from within a struct, and what cto_memory_note_pointers was told of.
 */
void cto_kernel_reach_anywhere(struct cto_kernel *kernel);

struct cto_argument {
    enum { CTO_ARGUMENT_VALUE, CTO_ARGUMENT_POINTER, CTO_ARGUMENT_LOCAL } kind;
    const void *data; /* the value's address, or the device pointer itself, which may be NULL */
    size_t size;      /* of the value, or of the __local memory */
};

#define CTO_VALUE(lvalue) ((struct cto_argument){CTO_ARGUMENT_VALUE, &(lvalue), sizeof(lvalue)})
#define CTO_POINTER(pointer) ((struct cto_argument){CTO_ARGUMENT_POINTER, (pointer), 0})
#define CTO_LOCAL(size) ((struct cto_argument){CTO_ARGUMENT_LOCAL, NULL, (size)})

/* As in CUDA, `groups` counts work-groups, not work-items. A 0 stands for 1, so trailing
 * dimensions can be left out; the caller skips a launch that has nothing to do. */
struct cto_grid {
    size_t groups[3];
    size_t group_size[3];
};

/* Queues the kernel. The arguments are copied before it returns. */
ctoError_t cto_kernel_launch(struct cto_kernel *kernel, ctoStream_t stream,
                             const struct cto_grid *grid, const struct cto_argument *arguments,
                             size_t argument_count);

#endif
