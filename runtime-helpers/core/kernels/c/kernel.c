/* A migrated kernel on the host: a function of the program that runs one block. A launch runs the
 * blocks on OpenMP's threads, started in CUDA's order, from its own copy of the arguments. A kernel
 * that waits has a crew of its own instead, and its launch returns at once. */
#include "core/c/queue.h"
#include "core/c/workers.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/c/crew.h"
#include "core/kernels/fault.h"
#include "core/kernels/heap.h"
#include "core/kernels/parameters.h"
#include "core/kernels/source.h"
#include "core/kernels/stack.h"
#include "core/kernels/variables.h"
#include "core/kernels/waits.h"
#include "core/log.h"
#include "device/c/entry.h"

#include <errno.h>
#include <fenv.h>
#include <limits.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_STACK_BYTES = 7 << 20, /* of the 8 MB that a thread has by default */
    SHARED_ALIGNMENT = 1024,
    CHUNKS_PER_WORKER = 16,
    LONG_PATIENCE = 10000, /* rounds, most of them of a millisecond */
};

/* Where the calling worker goes when its block faults. */
static _Thread_local jmp_buf *block_end;

static _Thread_local int frame_bytes;

int ctoStackBytes(void) { return frame_bytes; }

void ctoEndBlock(void) { longjmp(*block_end, 1); }

/* The calling worker's stack below this address is its block's. */
static _Thread_local uintptr_t block_top;

int ctoIsInBlock(const volatile void *address) {
    return (uintptr_t)address >= (uintptr_t)__builtin_frame_address(0) &&
           (uintptr_t)address < block_top;
}

static ctoError_t check_table(const struct cto_module *module) {
    const struct cto_kernel_file *file = module->image->table;
    if (!file) {
        cto_report("%s was compiled for OpenCL; link cutover, or build with CTO_TARGET_C defined",
                   module->image->fileName);
        return ctoErrorInvalidKernelImage;
    }
    if (file->format != CTO_KERNELS_FORMAT)
        return cto_error_explain(ctoErrorInvalidKernelImage,
                                 "%s has format %d, and this runtime reads format %d",
                                 module->image->fileName, file->format, CTO_KERNELS_FORMAT);
    return ctoSuccess;
}

/* Compares what `name` reaches in the .cl file, if there is one, with what the C was derived from.
 */
static ctoError_t find_derivation(struct cto_module *module, const char *name,
                                  struct cto_derivation *derivation) {
    const struct ctoModule *image = module->image;
    *derivation = (struct cto_derivation){.state = CTO_DERIVED_WITHOUT_INDEX};
    if (!image->text)
        return ctoSuccess;
    if (!module->backend &&
        !(module->backend = cto_source_open(module, image->fileName, image->text)))
        return ctoErrorMemoryAllocation;
    char *reached = cto_expand(module->backend, (const char *[]){name, NULL});
    if (!reached) {
        cto_report("%s", cto_expander_error(module->backend));
        return ctoErrorInvalidKernelImage;
    }
    *derivation = cto_derivation_find(image->derived, name, reached);
    free(reached);
    return ctoSuccess;
}

static ctoError_t find_entry(const struct cto_module *module, const char *name,
                             const struct cto_kernel_entry **entry) {
    CTO_TRY(check_table(module));
    const struct cto_kernel_file *file = module->image->table;
    for (*entry = file->kernels; (*entry)->name; ++*entry)
        if (strcmp((*entry)->name, name) == 0)
            return ctoSuccess;
    *entry = NULL;
    return ctoSuccess;
}

static ctoError_t check_parameters(struct cto_function *function, const char *list) {
    for (size_t i = 0; list && *list && i < function->parameter_count; i++) {
        const char *end = list + strcspn(list, ","), *name = end;
        while (name > list && cto_is_name_byte(name[-1]))
            name--;
        CTO_TRY(cto_parameter_check(function, i, (struct cto_span){list, end},
                                    (struct cto_span){name, end}, ""));
        list = end + (*end == ',');
    }
    return ctoSuccess;
}

ctoError_t cto_backend_prepare(struct cto_function *function) {
    const struct cto_kernel_entry *entry;
    CTO_TRY(find_entry(function->module, function->name, &entry));
    struct cto_derivation derivation;
    CTO_TRY(find_derivation(function->module, function->name, &derivation));
    if (derivation.state > CTO_DERIVED_FRESH &&
        cto_expander_has_kernel(function->module->backend, function->name))
        return cto_source_refuse(function, derivation);
    if (derivation.state > CTO_DERIVED_FRESH)
        function->failure = "its .cl file does not define it";
    else if (!entry)
        function->failure = "its .kernels.c file does not list it";
    else if (entry->parameter_count != function->parameter_count)
        function->failure = "its stub has other parameters than its .kernels.c file";
    if (function->failure)
        return ctoErrorInvalidDeviceFunction;
    CTO_TRY(check_parameters(function, entry->parameters));
    function->backend = (void *)entry;
    function->syncs_grid = entry->syncs_grid;
    function->polls = entry->polls;
    function->attributes.sharedSizeBytes = entry->shared_bytes;
    function->attributes.localSizeBytes = entry->thread_bytes;
    if (entry->max_threads && entry->max_threads < function->attributes.maxThreadsPerBlock)
        function->attributes.maxThreadsPerBlock = entry->max_threads;
    return ctoSuccess;
}

/* A crew can hold them all. */
void cto_backend_limit_blocks(struct cto_function *function, int threads, size_t shared_bytes,
                              int *blocks) {
    (void)function, (void)threads, (void)shared_bytes, (void)blocks;
}

struct grid_run {
    const struct cto_kernel_entry *entry;
    struct cto_block block; /* but for its index and its shared memory */
    size_t shared_bytes, frame_bytes;
    uint64_t block_count, chunk, next_block;
    struct cto_crew crew; /* with no work, unless the kernel waits */
};

static _Thread_local struct grid_run *current_run;

void ctoPauseBlock(unsigned *watch) {
    struct grid_run *run = current_run;
    struct cto_fault *fault = run->block.cto_fault;
    if (cto_crew_pause(&run->crew, watch) &&
        __sync_bool_compare_and_swap(&fault->status, 0, CTO_FAULT_DEADLOCK)) {
        snprintf(fault->function, sizeof fault->function, "%s", run->entry->name);
        fault->census.workers = run->crew.census.workers;
    }
    if (__atomic_load_n(&fault->status, __ATOMIC_RELAXED))
        ctoEndBlock();
}

static void run_chunks(struct grid_run *run, struct cto_block *block) {
    const cto_index grid = block->gridDim;
    for (;;) {
        const uint64_t first = __atomic_fetch_add(&run->next_block, run->chunk, __ATOMIC_RELAXED);
        if (first >= run->block_count)
            return;
        for (uint64_t i = first; i < first + run->chunk && i < run->block_count; i++) {
            block->blockIdx = (cto_index){(unsigned)(i % grid.x), (unsigned)(i / grid.x % grid.y),
                                          (unsigned)(i / grid.x / grid.y)};
            run->entry->run(block);
        }
    }
}

/* After a fault no further block starts. */
static void run_until_fault(struct grid_run *run, struct cto_block *block) {
    jmp_buf end;
    block_end = &end;
    frame_bytes = (int)run->frame_bytes;
    if (setjmp(end) == 0)
        run_chunks(run, block);
    else
        __atomic_store_n(&run->next_block, run->block_count, __ATOMIC_RELAXED);
    block_end = NULL;
}

/* A kernel neither sees nor changes the errno and the floating-point state of the program. */
static void run_apart(struct grid_run *run, struct cto_block *block) {
    const int error_number = errno;
    fenv_t floating_point;
    fegetenv(&floating_point);
    fesetenv(FE_DFL_ENV);
    run_until_fault(run, block);
    fesetenv(&floating_point);
    errno = error_number;
}

/* Shared memory has its exact size, so that a sanitizer sees an overrun. It lies on the stack with
 * the kernel's own, since 32-bit shared addresses must reach both. */
static void work(void *launch) {
    struct grid_run *run = current_run = launch;
    struct cto_block block = run->block;
    block.cto_dynamic_shared =
        __builtin_alloca_with_align(run->shared_bytes, (size_t)SHARED_ALIGNMENT * CHAR_BIT);
    block_top = (uintptr_t)block.cto_dynamic_shared + run->shared_bytes;
    run_apart(run, &block);
}

static void run_grid(struct grid_run *run) {
    run->chunk = run->block_count / ((uint64_t)cto_worker_count() * CHUNKS_PER_WORKER) + 1;
#pragma omp parallel if (run->block_count > 1)
    work(run);
}

static ctoError_t bind_module(struct cto_module *module, bool uses_heap, struct cto_block *block) {
    const struct cto_kernel_file *file = module->image->table;
    cto_registry_lock();
    ctoError_t status = cto_fault_prepare((struct cto_fault **)&block->cto_fault);
    if (status == ctoSuccess && file->variables_size)
        status = cto_variables_prepare(module);
    if (status == ctoSuccess && uses_heap)
        status = cto_heap_prepare(&block->cto_heap);
    block->cto_variables = module->block;
    cto_registry_unlock();
    return status;
}

/* As much as any type of CUDA asks for. */
enum { ARGUMENT_ALIGNMENT = 128 };

static size_t aligned_size(size_t size) {
    return (size + ARGUMENT_ALIGNMENT - 1) / ARGUMENT_ALIGNMENT * ARGUMENT_ALIGNMENT;
}

/* Gives the arguments' addresses and then their values, in one block for the caller to free. One
 * that holds the address of a managed variable must lead to its copy in the module's block. */
static void **copy_arguments(const struct cto_function *function, const void *const *values) {
    const size_t count = function->parameter_count, *sizes = function->parameter_sizes;
    size_t size = aligned_size((count + 1) * sizeof(void *)), offset = size;
    for (size_t i = 0; i < count; i++)
        size += aligned_size(sizes[i]);
    void **copies = aligned_alloc(ARGUMENT_ALIGNMENT, size);
    for (size_t i = 0; copies && i < count; offset += aligned_size(sizes[i++])) {
        const void **copy = copies[i] = memcpy((char *)copies + offset, values[i], sizes[i]);
        if (sizes[i] == sizeof(void *) && function->module->has_managed_copies)
            *copy = cto_variables_translate(function->module, *copy);
    }
    return copies;
}

static ctoError_t run_launch(const void *arguments) {
    struct grid_run run = *(const struct grid_run *)arguments;
    ctoError_t status = ctoSuccess;
    if (run.crew.work) {
        run.crew.launch = &run;
        run.crew.started = &run.next_block;
        status = cto_crew_run(&run.crew);
    } else {
        run_grid(&run);
    }
    free((void *)run.block.arguments);
    return status;
}

/* Other streams have threads of their own, so only the kernel's own blocks can be held up. */
static struct cto_crew plan_crew(const struct cto_function *function,
                                 const struct cto_launch *launch, const void *const *arguments) {
    static const unsigned patience[] = {[CTO_PROSPECT_DOUBTFUL] = LONG_PATIENCE,
                                        [CTO_PROSPECT_CLOSED] = CTO_LEAST_PATIENCE};
    const enum cto_prospect prospect =
        function->polls.only_read
            ? CTO_PROSPECT_OPEN
            : cto_wait_prospect(function, launch, arguments, cto_crew_limit());
    return (struct cto_crew){.work = work,
                             .block_count = cto_launch_blocks(launch),
                             .first_size = launch->is_cooperative ? cto_crew_limit()
                                                                  : (unsigned)cto_worker_count(),
                             .patience = patience[prospect]};
}

/* A launch costs no more than a link would. */
ctoError_t cto_backend_chain(struct cto_chains *chains, const struct cto_launch *launch,
                             const struct cto_link *links, size_t count, size_t *queued) {
    (void)chains, (void)launch, (void)links, (void)count;
    *queued = 0;
    return ctoSuccess;
}

ctoError_t cto_backend_run(struct cto_function *function, const struct cto_launch *launch,
                           const void *const *arguments) {
    const dim3 grid = launch->grid, size = launch->block;
    struct grid_run run = {.entry = function->backend,
                           .block = {.blockDim = {size.x, size.y, size.z},
                                     .gridDim = {grid.x, grid.y, grid.z},
                                     .cto_grid = launch->grid_record},
                           .shared_bytes = launch->shared_bytes,
                           .block_count = cto_launch_blocks(launch),
                           .chunk = 1};
    const bool waits = cto_function_waits(function);
    if (waits)
        run.crew = plan_crew(function, launch, arguments);
    const size_t stack_bytes = run.entry->thread_bytes * size.x * size.y * size.z;
    if (stack_bytes > MAX_STACK_BYTES) {
        cto_report("kernel %s needs %zu bytes of private memory for a block, and has %d",
                   function->name, stack_bytes, MAX_STACK_BYTES);
        return ctoErrorLaunchOutOfResources;
    }
    run.frame_bytes = cto_stack_bytes(stack_bytes);
    CTO_TRY(bind_module(function->module, run.entry->uses_heap, &run.block));
    if (!(run.block.arguments = (const void *const *)copy_arguments(function, arguments)))
        return ctoErrorMemoryAllocation;
    const ctoError_t status =
        cto_stream_run(launch->stream, (struct cto_work){run_launch, &run, sizeof run, waits});
    if (status != ctoSuccess)
        free((void *)run.block.arguments);
    return status;
}

static ctoError_t check_variables(struct cto_module *module) {
    CTO_TRY(check_table(module));
    for (const char *const *name = cto_variable_items; *name; name++) {
        struct cto_derivation derivation;
        CTO_TRY(find_derivation(module, *name, &derivation));
        if (derivation.state > CTO_DERIVED_FRESH) {
            cto_report("%s: %s has no current form in C; run `cutover refresh`",
                       module->image->fileName, *name);
            return ctoErrorInvalidKernelImage;
        }
    }
    return ctoSuccess;
}

ctoError_t cto_backend_lay_out(struct cto_module *module) {
    CTO_TRY(check_variables(module));
    const struct cto_kernel_file *file = module->image->table;
    module->block_size = file->variables_size;
    for (struct cto_variable *variable = module->variables; variable; variable = variable->next) {
        const struct cto_variable_entry *entry = file->variables;
        while (entry->name && strcmp(entry->name, variable->name) != 0)
            entry++;
        if (!entry->name || entry->offset + variable->member_size > file->variables_size) {
            cto_report("%s has no variable %s of %zu bytes", module->image->fileName,
                       variable->name, variable->size);
            return ctoErrorInvalidSymbol;
        }
        variable->offset = entry->offset;
    }
    return ctoSuccess;
}

ctoError_t cto_backend_initialize(struct cto_module *module) {
    const struct cto_kernel_entry *entry;
    CTO_TRY(find_entry(module, "cto_initialize_variables", &entry));
    if (entry)
        entry->run(&(struct cto_block){
            .blockDim = {1, 1, 1}, .gridDim = {1, 1, 1}, .cto_variables = module->block});
    return ctoSuccess;
}
