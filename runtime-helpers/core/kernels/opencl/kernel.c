/* A migrated kernel on an OpenCL device. Its signature is read from the .cl file once, and checked
 * against the stub's; each launch then fills in the visible and the hidden parameters. */
#include "core/device.h"
#include "core/error.h"
#include "core/kernels/backend.h"
#include "core/kernels/fault.h"
#include "core/kernels/function.h"
#include "core/kernels/heap.h"
#include "core/kernels/opencl/arguments.h"
#include "core/kernels/opencl/chain.h"
#include "core/kernels/opencl/doubles.h"
#include "core/kernels/opencl/module.h"
#include "core/kernels/opencl/offer.h"
#include "core/kernels/opencl/output.h"
#include "core/kernels/parameters.h"
#include "core/kernels/source.h"
#include "core/kernels/stack.h"
#include "core/kernels/variables.h"
#include "core/kernels/waits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_PARAMETERS = 256,
    NVIDIA_REGISTERS = 65536, /* of a multiprocessor */
    NVIDIA_THREAD_REGISTERS = 255,
    NVIDIA_RESERVED_SHARED = 1024, /* for each block, from compute capability 8.0 */
    LIKELY_THREADS = 256,
    MAX_STACK_BYTES = 7 << 20, /* PoCL's threads have 8 MB */
};

enum role {
    ROLE_VALUE,
    ROLE_POINTER,
    ROLE_VARIABLES,
    ROLE_DYNAMIC_SHARED,
    ROLE_FAULT,
    ROLE_HEAP,
    ROLE_OUTPUT,
    ROLE_GRID,
    ROLE_BLOCK_SIZE,
    ROLE_COUNT
};

static const struct {
    const char *name;
    enum role role;
} hidden_parameters[] = {
    {"cto_variables", ROLE_VARIABLES},
    {"cto_constants", ROLE_VARIABLES},
    {"cto_dynamic_shared", ROLE_DYNAMIC_SHARED},
    {"cto_fault", ROLE_FAULT},
    {"cto_block_size", ROLE_BLOCK_SIZE},
    {"cto_heap", ROLE_HEAP},
    {"cto_output", ROLE_OUTPUT},
    {"cto_grid", ROLE_GRID},
};

struct build {
    struct build *next;
    struct cto_specialization specialization;
    struct cto_kernel *kernel;
};

struct opencl_function {
    const struct cto_device *device;
    struct cto_kernel_text text;
    unsigned char roles[MAX_PARAMETERS];
    size_t parameter_count;
    bool has[ROLE_COUNT];
    bool prints_by_driver, prints_by_buffer, recurses;
    bool has_item_per_block, may_be_link;
    size_t thread_bytes;     /* from CTO_THREAD_BYTES */
    unsigned system_atomics; /* from CTO_SYSTEM_ATOMICS */
    size_t static_shared_bytes;
    size_t usual_group_limit;  /* above this, a launch needs a build of its own */
    bool sizes_local_by_block; /* a twin with __local arrays of CTO_MAX_THREADS */
    int register_limit; /* the lowest that a launch has needed, or 0; under the registry's lock */
    struct cto_wishes wishes;
    struct build *builds;
    char failure[640];
};

CTO_PRINTF(2) static ctoError_t refuse(struct cto_function *function, const char *format, ...) {
    struct opencl_function *self = function->backend;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->failure, sizeof self->failure, format, arguments);
    va_end(arguments);
    function->failure = self->failure;
    return ctoErrorInvalidDeviceFunction;
}

static enum role role_of(const struct cto_parameter *parameter) {
    for (size_t i = 0; i < sizeof hidden_parameters / sizeof *hidden_parameters; i++)
        if (cto_span_is(parameter->name, hidden_parameters[i].name))
            return hidden_parameters[i].role;
    return parameter->is_pointer ? ROLE_POINTER : ROLE_VALUE;
}

static ctoError_t read_parameters(struct cto_function *function) {
    struct opencl_function *self = function->backend;
    const char *file = function->module->image->fileName;
    struct cto_span list = self->text.definition->parameters;
    struct cto_parameter parameter;
    size_t visible = 0;
    while (cto_outline_next_parameter(&list, &parameter)) {
        if (self->parameter_count == MAX_PARAMETERS)
            return refuse(function, "it has more than %d parameters", MAX_PARAMETERS);
        enum role role = role_of(&parameter);
        if (role <= ROLE_POINTER && visible < function->parameter_count)
            CTO_TRY(cto_parameter_check(function, visible, parameter.whole, parameter.name,
                                        self->text.outline.text));
        visible += role == ROLE_VALUE || role == ROLE_POINTER;
        self->roles[self->parameter_count++] = role;
        self->has[role] = true;
    }
    if (visible != function->parameter_count)
        return refuse(function, "it has %zu parameters in %s, and %zu in its stub", visible, file,
                      function->parameter_count);
    return ctoSuccess;
}

/* Registers are handed out to whole warps, eight at a time. */
static int register_limit_for(long threads) {
    long limit = NVIDIA_REGISTERS / ((threads + 127) / 128 * 128) / 8 * 8;
    return limit < NVIDIA_THREAD_REGISTERS ? (int)limit : 0;
}

static ctoError_t read_markers(struct cto_function *function) {
    struct opencl_function *self = function->backend;
    struct cto_span head = {self->text.definition->whole.begin, self->text.definition->name.begin};
    const struct cto_span derived = self->text.derivation.state == CTO_DERIVED_WITHOUT_INDEX
                                        ? head
                                        : self->text.derivation.markers;
    const bool follows_stored_pointers = cto_span_find(derived, "CTO_STORED_POINTERS");
    /* Nothing is known of a kernel that was edited since the index was made. */
    cto_arguments_plan(function, self->device, &self->text,
                       follows_stored_pointers || self->text.derivation.state > CTO_DERIVED_FRESH);
    if (self->device->memory_mode == CTO_MEMORY_BUFFER && follows_stored_pointers)
        return refuse(function,
                      "it follows pointers stored in structs or in memory, which needs shared "
                      "virtual memory, and %s has none",
                      self->device->name);

    const char *thread_bytes = cto_span_find(head, "CTO_THREAD_BYTES");
    if (thread_bytes && self->has_item_per_block)
        self->thread_bytes = strtoul(cto_token_at(thread_bytes).end, NULL, 10);

    const char *atomics[] = {cto_span_find(derived, "CTO_SYSTEM_ATOMICS"),
                             cto_span_find(self->text.written_head, "CTO_SYSTEM_ATOMICS")};
    for (size_t i = 0; i < sizeof atomics / sizeof *atomics; i++)
        self->system_atomics |= atomics[i] ? strtoul(cto_token_at(atomics[i]).end, NULL, 0) : 0;

    function->syncs_grid = self->has[ROLE_GRID];
    const char *polls = cto_span_find(derived, "CTO_WAITS");
    char *rest;
    if (polls) {
        function->polls.only_read = strtoul(cto_token_at(polls).end, &rest, 0);
        function->polls.also_written = strtoul(cto_token_at(rest).end, NULL, 0);
    }

    const char *bounds = cto_span_find(head, "CTO_LAUNCH_BOUNDS");
    if (!bounds)
        return ctoSuccess;
    long threads = strtol(cto_token_at(bounds).end, NULL, 10);
    if (threads <= 0)
        return refuse(function, "CTO_LAUNCH_BOUNDS takes two decimal numbers");
    if (threads < function->attributes.maxThreadsPerBlock)
        function->attributes.maxThreadsPerBlock = (int)threads;
    return ctoSuccess;
}

static ctoError_t get_build(struct opencl_function *self, const struct cto_specialization *wanted,
                            struct cto_kernel **kernel) {
    struct build *build = self->builds;
    while (build &&
           (build->specialization.register_limit != wanted->register_limit ||
            build->specialization.max_threads != wanted->max_threads ||
            build->specialization.strays != wanted->strays ||
            memcmp(&build->specialization.extras, &wanted->extras, sizeof wanted->extras) != 0 ||
            build->specialization.stack_bytes != wanted->stack_bytes ||
            !cto_fittings_equal(&build->specialization.fitting, &wanted->fitting) ||
            build->specialization.static_shared_bytes != wanted->static_shared_bytes))
        build = build->next;
    if (!build) {
        CTO_TRY(cto_module_build(&self->text, *wanted, kernel));
        if (!(build = malloc(sizeof *build)))
            return ctoErrorMemoryAllocation;
        *build = (struct build){self->builds, *wanted, *kernel};
        self->builds = build;
    }
    *kernel = build->kernel;
    return ctoSuccess;
}

/* NVIDIA's driver refuses a __local argument that takes the total past what it states. */
static size_t static_array_bytes(const struct opencl_function *self, size_t dynamic) {
    const bool is_large = self->static_shared_bytes + dynamic + 128 > self->device->local_memory;
    return self->has[ROLE_DYNAMIC_SHARED] && self->device->has_large_arrays && is_large ? dynamic
                                                                                        : 0;
}

/* Tries the build that a launch with the promised shared memory needs. It tells the kernel's facts
 * too, if the array is all of its local memory. */
static bool build_as_promised(struct cto_function *function, struct cto_kernel_facts *facts) {
    struct opencl_function *self = function->backend;
    const size_t bytes = static_array_bytes(self, (size_t)function->promised_shared_bytes);
    struct cto_kernel *kernel;
    const struct cto_specialization wanted = {.static_shared_bytes = bytes,
                                              .fitting = self->text.fitting};
    if (!bytes || get_build(self, &wanted, &kernel) != ctoSuccess)
        return false;
    *facts = *cto_kernel_facts(kernel);
    facts->local_memory -= (bytes + 15) / 16 * 16;
    return facts->local_memory <= self->device->local_memory_excess;
}

static ctoError_t build_first(struct cto_function *function) {
    struct opencl_function *self = function->backend;
    const struct cto_device *device = self->device;
    if (!device->has_fp64 && cto_computes_in_double(&self->text.outline))
        return refuse(function,
                      "it uses double, or a literal such as 0.5 for 0.5f, and %s lacks fp64",
                      device->name);
    struct cto_kernel *kernel = NULL;
    struct cto_kernel_facts promised;
    self->sizes_local_by_block =
        self->text.has_item_per_thread && cto_module_mentions(&self->text, "CTO_MAX_THREADS");
    /* A block most often has as many threads as its bound allows. */
    const int bound = (function->attributes.maxThreadsPerBlock + 31) / 32 * 32;
    const struct cto_specialization first = {.max_threads = self->sizes_local_by_block
                                                                ? LIKELY_THREADS
                                                            : self->thread_bytes ? bound
                                                                                 : 0,
                                             .fitting = self->text.fitting};
    ctoError_t status =
        build_as_promised(function, &promised) ? ctoSuccess : get_build(self, &first, &kernel);
    if (status != ctoSuccess) {
        char place[320];
        if (cto_module_find_foreign_ptx(&self->text, place, sizeof place))
            refuse(
                function,
                "it does not build for %s; inline PTX needs an NVIDIA GPU, and it has some at %s",
                device->name, place);
        else if (!device->has_fp64 && cto_module_mentions(&self->text, "double"))
            refuse(function, "it uses double, and %s lacks fp64", device->name);
        else
            refuse(function, "it does not build for %s", device->name);
        return status;
    }

    const struct cto_kernel_facts *facts = kernel ? cto_kernel_facts(kernel) : &promised;
    if (facts->local_memory > device->static_local_memory && !self->sizes_local_by_block)
        return refuse(function, "it needs %zu bytes of local memory, and %s has %zu",
                      facts->local_memory, device->name, device->static_local_memory);

    self->static_shared_bytes = facts->local_memory;
    /* A twin's own local memory must not count against CUDA's limit. */
    if (!self->has[ROLE_BLOCK_SIZE])
        function->attributes.sharedSizeBytes =
            facts->local_memory - (facts->local_memory ? device->local_memory_excess : 0);
    /* Nor may the byte by which other devices find PTX's shared addresses. */
    if (function->attributes.sharedSizeBytes && !device->has_ptx)
        function->attributes.sharedSizeBytes -= cto_module_mentions(&self->text, "shared_origin");
    function->attributes.localSizeBytes = facts->private_memory;
    self->usual_group_limit =
        device->raises_group_limit && !self->has_item_per_block ? facts->max_group_size : SIZE_MAX;
    if (device->tells_group_size && !device->raises_group_limit && !self->has_item_per_block &&
        facts->max_group_size < (size_t)function->attributes.maxThreadsPerBlock)
        function->attributes.maxThreadsPerBlock = (int)facts->max_group_size;
    return ctoSuccess;
}

/* Its launch needs nothing but its arguments, and those tell all memory that it uses. */
static bool may_be_link(const struct cto_function *function) {
    const struct opencl_function *self = function->backend;
    const struct cto_kernel_text *text = &self->text;
    return self->parameter_count == function->parameter_count && !text->follows_stored_pointers &&
           !text->has_item_per_thread && !text->spilled && !self->recurses &&
           !self->prints_by_driver && !self->prints_by_buffer && !self->system_atomics &&
           !cto_function_waits(function) && !function->module->has_outside_variables &&
           cto_suits_chains(text->outline.text);
}

const struct cto_kernel_text *cto_link_text(const struct cto_function *function) {
    const struct opencl_function *self = function->backend;
    return self->may_be_link ? &self->text : NULL;
}

ctoError_t cto_backend_prepare(struct cto_function *function) {
    struct cto_kernel_text text;
    CTO_TRY(cto_module_find(function->module, function->name, &text));
    struct opencl_function *self = function->backend; /* of an attempt that failed */
    if (self)
        cto_module_forget(&self->text);
    else if (!(self = function->backend = malloc(sizeof *self)))
        return ctoErrorMemoryAllocation;
    *self = (struct opencl_function){.text = text};
    CTO_TRY(cto_device_get(&self->device));

    const char *file = function->module->image->fileName;
    if (!text.definition)
        return refuse(function, "%s does not define it", file);
    /* Whether it follows stored pointers is derived too. */
    if (text.lacks_derived_form || (self->device->memory_mode == CTO_MEMORY_BUFFER &&
                                    text.derivation.state > CTO_DERIVED_FRESH))
        return cto_source_refuse(function, text.derivation);
    self->recurses = cto_module_mentions(&text, "CTO_STACK_BYTES");
    const bool prints = cto_module_mentions(&text, "printf");
    self->prints_by_buffer = prints && cto_module_diverts_printf(&text);
    self->prints_by_driver = prints && !self->prints_by_buffer;
    /* In CUDA, what the host prints just after a launch comes before what the kernel prints. */
    if (self->prints_by_driver && self->device->is_cpu && fflush(stdout) == 0)
        setlinebuf(stdout);
    CTO_TRY(read_parameters(function));
    self->has_item_per_block = self->has[ROLE_BLOCK_SIZE] && !text.has_item_per_thread;
    CTO_TRY(read_markers(function));
    self->wishes = cto_offer_read_wishes(function, &self->text);
    self->may_be_link = may_be_link(function);
    return build_first(function);
}

/* Each quarter of a multiprocessor hands out registers to whole warps. Shared memory goes in pieces
 * of 256 bytes at most. */
static int nvidia_blocks(struct opencl_function *self, int threads, size_t dynamic) {
    const struct cto_specialization wanted = {.register_limit = self->register_limit,
                                              .static_shared_bytes =
                                                  static_array_bytes(self, dynamic)};
    const size_t shared = (self->static_shared_bytes + 16 + dynamic + 255) / 256 * 256 +
                          (self->device->compute_major >= 8 ? NVIDIA_RESERVED_SHARED : 0);
    const int by_shared = (int)((self->device->static_local_memory + 1024) / shared);
    struct cto_kernel *kernel;
    if (by_shared <= 1 || get_build(self, &wanted, &kernel) != ctoSuccess)
        return 1;
    const int registers = (cto_kernel_registers(kernel) + 7) / 8 * 8;
    const int by_registers = NVIDIA_REGISTERS / 4 / (32 * registers) * 4 / ((threads + 31) / 32);
    /* A block that lacks registers gets a build with fewer. */
    return by_registers < 1 ? 1 : by_registers < by_shared ? by_registers : by_shared;
}

void cto_backend_limit_blocks(struct cto_function *function, int threads, size_t shared_bytes,
                              int *blocks) {
    struct opencl_function *self = function->backend;
    int limit = cto_function_waits(function) ? 1 : *blocks;
    if (self->device->has_register_control)
        limit = nvidia_blocks(self, threads, shared_bytes);
    if (limit < *blocks)
        *blocks = limit;
}

/* In rounds, as cto_is_deadlocked takes it. A turn of one thread takes a few nanoseconds. */
static unsigned patience_of(const struct cto_function *function, const struct cto_launch *launch,
                            const void *const *values) {
    static const unsigned turns[] = {[CTO_PROSPECT_DOUBTFUL] = 0xf0000000,
                                     [CTO_PROSPECT_CLOSED] = 1 << 22};
    const struct cto_device *device = ((const struct opencl_function *)function->backend)->device;
    return turns[cto_wait_prospect(function, launch, values, device->compute_units)] /
           (launch->block.x * launch->block.y * launch->block.z);
}

/* What one launch needs from under the registry's lock. */
struct binding {
    struct cto_kernel *kernel;
    struct cto_specialization specialization;
    struct cto_fault *fault;
    void *heap, *output;
};

/* Zero for the default. A CPU driver may give each work-item its own copy of a private array. */
static size_t stack_bytes_for(const struct opencl_function *self, dim3 block) {
    const size_t threads = ((size_t)block.x * block.y * block.z + 31) / 32 * 32;
    const size_t each = self->has_item_per_block ? self->thread_bytes : CTO_DEFAULT_STACK_BYTES;
    const size_t bytes = cto_stack_bytes(self->device->is_cpu ? each * threads : 0);
    return bytes == CTO_DEFAULT_STACK_BYTES ? 0 : bytes;
}

static ctoError_t check_local_memory(const struct cto_function *function,
                                     const struct cto_launch *launch, size_t static_bytes) {
    const struct opencl_function *self = function->backend;
    const size_t total = static_bytes + (self->has[ROLE_DYNAMIC_SHARED] ? launch->shared_bytes : 0);
    if (total <= self->device->static_local_memory)
        return ctoSuccess;
    cto_report("kernel %s needs %zu bytes of local memory, and %s has %zu", function->name, total,
               self->device->name, self->device->static_local_memory);
    return ctoErrorLaunchOutOfResources;
}

static ctoError_t bind_locked(struct cto_function *function, const struct cto_launch *launch,
                              const void *const *values, int register_limit,
                              struct binding *binding, struct cto_offer *offer) {
    struct opencl_function *self = function->backend;
    if (register_limit && (!self->register_limit || register_limit < self->register_limit))
        self->register_limit = register_limit;
    *binding = (struct binding){.specialization = {.register_limit = self->register_limit}};

    binding->specialization.fitting = self->text.fitting;
    cto_fit_launch(&binding->specialization.fitting, launch->block, self->usual_group_limit);
    if (self->text.fitting.float_atomics && !self->device->float_atomics_reach_host &&
        (self->text.reaches_anywhere || cto_is_given_host_memory(function, values)))
        binding->specialization.fitting.float_atomics = 0;
    binding->specialization.static_shared_bytes = static_array_bytes(self, launch->shared_bytes);
    if (self->thread_bytes || self->sizes_local_by_block) {
        unsigned threads = (launch->block.x * launch->block.y * launch->block.z + 31) / 32 * 32;
        binding->specialization.max_threads = (int)threads;
        if (self->thread_bytes * threads > MAX_STACK_BYTES) {
            cto_report("kernel %s needs %zu bytes of private memory for a block, and %s has %d",
                       function->name, self->thread_bytes * threads, self->device->name,
                       MAX_STACK_BYTES);
            return ctoErrorLaunchOutOfResources;
        }
    }
    binding->specialization.strays = cto_arguments_find_strays(&self->text, values);
    if (self->recurses)
        binding->specialization.stack_bytes = stack_bytes_for(self, launch->block);
    if (self->has[ROLE_OUTPUT] || self->prints_by_buffer)
        CTO_TRY(cto_output_prepare(&binding->output));
    if (self->has[ROLE_VARIABLES])
        CTO_TRY(cto_variables_prepare(function->module));
    if (self->has[ROLE_FAULT])
        CTO_TRY(cto_fault_prepare(&binding->fault));
    if (self->has[ROLE_HEAP])
        CTO_TRY(cto_heap_prepare(&binding->heap));
    if (!self->sizes_local_by_block)
        CTO_TRY(check_local_memory(function, launch, self->static_shared_bytes));

    cto_offer_make(offer, &self->wishes, function, launch, values);
    binding->specialization.extras = offer->extras;
    ctoError_t status = get_build(self, &binding->specialization, &binding->kernel);
    if (status != ctoSuccess && cto_has_extras(offer->extras)) {
        cto_log("kernel %s goes without images and constants by value", function->name);
        self->wishes.is_refused = true;
        binding->specialization.extras = offer->extras = (struct cto_extras){0};
        status = get_build(self, &binding->specialization, &binding->kernel);
    }
    if (status != ctoSuccess || !self->sizes_local_by_block)
        return status;
    return check_local_memory(function, launch, cto_kernel_facts(binding->kernel)->local_memory);
}

static struct cto_argument pointer_argument(const struct cto_module *module, const void *value) {
    const void *pointer;
    memcpy(&pointer, value, sizeof pointer);
    return CTO_POINTER(module->has_managed_copies ? cto_variables_translate(module, pointer)
                                                  : pointer);
}

static ctoError_t queue(struct cto_function *function, const struct cto_launch *launch,
                        const void *const *values, int register_limit) {
    struct binding binding;
    struct cto_offer offer;
    cto_registry_lock();
    ctoError_t status = bind_locked(function, launch, values, register_limit, &binding, &offer);
    cto_registry_unlock();
    CTO_TRY(status);

    const struct opencl_function *self = function->backend;
    const size_t *sizes = function->parameter_sizes;
    const unsigned block_size[4] = {
        launch->block.x, launch->block.y, launch->block.z,
        self->has[ROLE_BLOCK_SIZE] ? patience_of(function, launch, values) : 0};
    const int unused = 0;
    struct cto_argument arguments[MAX_PARAMETERS + CTO_MAX_EXTRAS];
    for (size_t i = 0, visible = 0; i < self->parameter_count; i++) {
        switch (self->roles[i]) {
        case ROLE_VALUE:
            arguments[i] =
                (struct cto_argument){CTO_ARGUMENT_VALUE, values[visible], sizes[visible]};
            visible++;
            break;
        case ROLE_POINTER:
            arguments[i] = pointer_argument(function->module, values[visible++]);
            break;
        case ROLE_VARIABLES: arguments[i] = CTO_POINTER(function->module->block); break;
        case ROLE_FAULT: arguments[i] = CTO_POINTER(binding.fault); break;
        case ROLE_HEAP: arguments[i] = CTO_POINTER(binding.heap); break;
        case ROLE_OUTPUT: arguments[i] = CTO_POINTER(binding.output); break;
        case ROLE_GRID: arguments[i] = CTO_POINTER(launch->grid_record); break;
        case ROLE_BLOCK_SIZE: arguments[i] = CTO_VALUE(block_size); break;
        case ROLE_DYNAMIC_SHARED:
            /* OpenCL refuses a size of zero. */
            arguments[i] = binding.specialization.static_shared_bytes
                               ? CTO_VALUE(unused)
                               : CTO_LOCAL(launch->shared_bytes ? launch->shared_bytes : 16);
        }
    }

    struct cto_grid grid = {{launch->grid.x, launch->grid.y, launch->grid.z}, {1, 1, 1}};
    for (int axis = 0; axis < 3 && !self->has_item_per_block; axis++)
        grid.group_size[self->text.fitting.sub_group ? 0 : axis] *= block_size[axis];
    const size_t count =
        self->parameter_count + cto_offer_arguments(&offer, arguments + self->parameter_count);
    if (binding.output)
        status = cto_output_begin_launch();
    if (status == ctoSuccess)
        status = cto_arguments_launch(&self->text, binding.specialization.strays, binding.kernel,
                                      launch->stream, &grid, arguments, count);
    CTO_TRY(binding.output ? cto_output_end_launch(launch->stream, status) : status);
    return binding.fault ? cto_fault_collect(launch->stream) : ctoSuccess;
}

ctoError_t cto_backend_run(struct cto_function *function, const struct cto_launch *launch,
                           const void *const *arguments) {
    const struct opencl_function *self = function->backend;
    /* Drivers write to the file descriptor, past what the program has buffered. */
    if (self->prints_by_driver)
        fflush(stdout);
    if (!self->device->is_cpu &&
        cto_reaches_managed_memory(function, arguments, self->system_atomics)) {
        cto_report("kernel %s uses _system atomics on managed memory, and %s cannot keep those "
                   "atomic against the host. If the host leaves that memory alone while the kernel "
                   "runs, drop the suffix",
                   function->name, self->device->name);
        return ctoErrorNotSupported;
    }
    CTO_TRY(cto_arguments_check(function, &self->text, arguments));
    ctoError_t status = queue(function, launch, arguments, 0);
    if (status != ctoErrorLaunchOutOfResources || !self->device->has_register_control)
        return status;
    /* The driver's compiler may have taken more registers than nvcc did. */
    int limit = register_limit_for((long)launch->block.x * launch->block.y * launch->block.z);
    return limit ? queue(function, launch, arguments, limit) : status;
}
