/* The text of a migrated .cl file and of its twin in, built kernels out.
 * docs/contributing/kernel-files.md says what the text must hold. Every function needs the
 * registry's lock. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_MODULE_H
#define CUTOVER_CORE_KERNELS_OPENCL_MODULE_H

#include "core/kernels/opencl/extras.h"
#include "core/kernels/opencl/fitting.h"
#include "core/kernels/registry.h"
#include "core/opencl/program.h"
#include "kernel_text/derived.h"
#include "kernel_text/outline.h"

struct cto_kernel_file;

/* Where a kernel is written. */
struct cto_kernel_text {
    struct cto_kernel_file *file;
    struct cto_outline outline;              /* of the plain text that it reaches */
    const struct cto_definition *definition; /* NULL if neither file has it */
    struct cto_outline written;              /* where that is the twin's: of the .cl file's */
    struct cto_span written_head;            /* what stands before its name in the .cl file */
    struct cto_derivation derivation;
    bool lacks_derived_form;  /* so it must not run */
    bool is_apart;            /* it runs as written, since its twin is stale */
    bool has_item_per_thread; /* also where the kernel takes cto_block_size */
    bool has_loops;
    struct cto_fitting fitting;
    /* From cto_arguments_plan. */
    uint64_t spilled, checked_pointers; /* a bit for each parameter */
    bool follows_stored_pointers, reaches_anywhere, needs_device_memory;
};

/* How one build of a kernel differs from its text. Zero means no change. */
struct cto_specialization {
    size_t static_shared_bytes; /* cto_dynamic_shared becomes an array of this size */
    size_t stack_bytes;         /* CTO_STACK_BYTES, which sizes the frames of recursion */
    int register_limit;
    int max_threads;          /* CTO_MAX_THREADS, which sizes a twin's arrays */
    struct cto_extras extras; /* a build with any may fail without a word */
    struct cto_fitting fitting;
    uint64_t strays; /* from cto_arguments_find_strays */
    bool is_chain;
};

/* Prefers the twin where the device has no native warps, unless its sub-groups suit the kernel. */
ctoError_t cto_module_find(struct cto_module *module, const char *name,
                           struct cto_kernel_text *text);
void cto_module_forget(struct cto_kernel_text *text);

/* Whether the kernel, or a function that it needs, has the token `word`. */
bool cto_module_mentions(const struct cto_kernel_text *text, const char *word);

/* Whether its calls of printf fill the runtime's buffer, and not the driver's. */
bool cto_module_diverts_printf(const struct cto_kernel_text *text);

/* Whether it holds inline PTX that the device cannot run. If so, says where and what in `place`. */
bool cto_module_find_foreign_ptx(const struct cto_kernel_text *text, char *place, size_t size);

/* Lets go of the registry's lock while the driver works. */
ctoError_t cto_module_build(const struct cto_kernel_text *text,
                            struct cto_specialization specialization, struct cto_kernel **kernel);

/* The same for the chain of chain.h, whose kernels are of the file of `text`. `names` ends with
 * NULL. The result is NULL if the chain does not build, or would be wrong. */
struct cto_kernel *cto_module_build_chain(const struct cto_kernel_text *text,
                                          const char *const *names,
                                          const struct cto_definition *const *links, size_t count);

#endif
