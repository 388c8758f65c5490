/* Keeps the programs and kernels of each device, and launches kernels.
 *
 * Entries are only ever added, and are complete before they are linked in, so look-ups take no
 * lock. A program is built under its own lock, so a slow build holds up only those who need it. */
#include "core/hash.h"
#include "core/opencl/context.h"
#include "core/opencl/packing.h"
#include "core/opencl/residency.h"
#include "core/peers.h"
#include "core/stream.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 256, MOST_REGISTERS = 255 };

struct cto_kernel {
    struct cto_kernel *next;
    cl_kernel handle;
    pthread_mutex_t lock; /* arguments are the kernel object's state until it is queued */
    struct cto_kernel_facts facts;
    struct cto_packing packing;
    struct cto_residency residency;
    struct cto_program *program;
    atomic_int registers; /* 0 until they are asked for */
    char name[];
};

struct cto_program {
    struct cto_program *next;
    struct cto_source source; /* its strings follow this structure */
    pthread_mutex_t lock;     /* for building, and for adding kernels */
    atomic_bool is_settled;   /* status and handle are final */
    atomic_bool was_reported;
    ctoError_t status;
    cl_program handle;
    struct cto_kernel *_Atomic kernels;
    char *packing_notes;
    char *assembly_log; /* under the lock; NULL until it is needed */
};

struct programs {
    pthread_mutex_t lock; /* for adding */
    struct cto_program *_Atomic buckets[BUCKET_COUNT];
};

CTO_PER_DEVICE(struct programs, programs, {.lock = PTHREAD_MUTEX_INITIALIZER})

static bool is_same_text(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static struct cto_program *find_program(struct cto_program *program,
                                        const struct cto_source *source) {
    while (program && !(is_same_text(program->source.name, source->name) &&
                        is_same_text(program->source.options, source->options) &&
                        program->source.rewrite_binary == source->rewrite_binary &&
                        is_same_text(program->source.text, source->text)))
        program = program->next;
    return program;
}

static size_t size_of_text(const char *text) { return text ? strlen(text) + 1 : 0; }

static const char *keep_text(char **space, const char *text) {
    if (!text)
        return NULL;
    const char *copy = memcpy(*space, text, size_of_text(text));
    *space += size_of_text(text);
    return copy;
}

static struct cto_program *create_program(const struct cto_source *source) {
    struct cto_program *program =
        calloc(1, sizeof *program + size_of_text(source->name) + size_of_text(source->options) +
                      size_of_text(source->text));
    if (!program)
        return NULL;
    char *space = (char *)(program + 1);
    program->source = *source;
    program->source.name = keep_text(&space, source->name);
    program->source.options = keep_text(&space, source->options);
    program->source.text = keep_text(&space, source->text);
    pthread_mutex_init(&program->lock, NULL);
    return program;
}

/* A matmul looks up 500 bytes of options at each call, so this takes them eight at a time. */
static uint64_t hash_text(uint64_t hash, const char *text) {
    size_t size = size_of_text(text);
    for (uint64_t word; size >= sizeof word; size -= sizeof word, text += sizeof word) {
        memcpy(&word, text, sizeof word);
        hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15u;
    }
    return cto_hash(hash ^ hash >> 32, text, size);
}

static struct cto_program *intern_program(const struct cto_source *source) {
    const uint64_t hash = hash_text(hash_text(CTO_HASH_START, source->name), source->options);
    struct cto_program *_Atomic *bucket = &programs()->buckets[hash % BUCKET_COUNT];
    struct cto_program *program = find_program(*bucket, source);
    if (program)
        return program;
    pthread_mutex_lock(&programs()->lock);
    if (!(program = find_program(*bucket, source)) && (program = create_program(source))) {
        program->next = *bucket;
        *bucket = program;
    }
    pthread_mutex_unlock(&programs()->lock);
    return program;
}

ctoError_t cto_program_get(const struct cto_source *source, struct cto_program **program) {
    CTO_TRY(cto_device_get(NULL));
    struct cto_program *entry = intern_program(source);
    if (!entry)
        return ctoErrorMemoryAllocation;
    if (!entry->is_settled) {
        pthread_mutex_lock(&entry->lock);
        if (!entry->is_settled)
            entry->status = cto_opencl_build(&entry->source,
                                             cto_opencl()->facts->memory_mode == CTO_MEMORY_ADDRESS,
                                             &entry->handle, &entry->packing_notes);
        entry->is_settled = true;
        pthread_mutex_unlock(&entry->lock);
    }
    /* Its log was not shown. */
    if (entry->status != ctoSuccess && entry->source.is_optional && !source->is_optional &&
        !atomic_exchange(&entry->was_reported, true)) {
        cl_program handle;
        if (cto_opencl_build(source, false, &handle, NULL) == ctoSuccess)
            clReleaseProgram(handle);
    }
    *program = entry;
    return entry->status;
}

static struct cto_kernel *find_kernel(struct cto_program *program, const char *name) {
    struct cto_kernel *kernel = program->kernels;
    while (kernel && strcmp(kernel->name, name) != 0)
        kernel = kernel->next;
    return kernel;
}

static struct cto_kernel_facts read_kernel_facts(cl_kernel handle) {
    size_t group_size = 1;
    cl_ulong local_memory = 0, private_memory = 0;
    cl_device_id device = cto_opencl()->device;
    clGetKernelWorkGroupInfo(handle, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof group_size,
                             &group_size, NULL);
    clGetKernelWorkGroupInfo(handle, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_memory,
                             &local_memory, NULL);
    clGetKernelWorkGroupInfo(handle, device, CL_KERNEL_PRIVATE_MEM_SIZE, sizeof private_memory,
                             &private_memory, NULL);
    return (struct cto_kernel_facts){group_size, local_memory, private_memory};
}

/* Under the program's lock. */
static ctoError_t add_kernel(struct cto_program *program, const char *name,
                             struct cto_kernel **result) {
    cl_int code;
    cl_kernel handle = clCreateKernel(program->handle, name, &code);
    if (code == CL_INVALID_KERNEL_NAME)
        return cto_error_explain(ctoErrorInvalidDeviceFunction, "%s has no kernel %s",
                                 program->source.name, name);
    CTO_TRY(cto_opencl_status(code, "creating a kernel"));
    struct cto_kernel *kernel = calloc(1, sizeof *kernel + size_of_text(name));
    if (!kernel) {
        clReleaseKernel(handle);
        return ctoErrorMemoryAllocation;
    }
    memcpy(kernel->name, name, size_of_text(name));
    kernel->handle = handle;
    kernel->program = program;
    cto_packing_read(program->packing_notes, name, &kernel->packing);
    kernel->facts = read_kernel_facts(handle);
    pthread_mutex_init(&kernel->lock, NULL);
    kernel->next = program->kernels;
    program->kernels = *result = kernel;
    return ctoSuccess;
}

ctoError_t cto_program_kernel(struct cto_program *program, const char *name,
                              struct cto_kernel **kernel) {
    CTO_TRY(program->status);
    if ((*kernel = find_kernel(program, name)))
        return ctoSuccess;
    pthread_mutex_lock(&program->lock);
    ctoError_t status =
        (*kernel = find_kernel(program, name)) ? ctoSuccess : add_kernel(program, name, kernel);
    pthread_mutex_unlock(&program->lock);
    return status;
}

ctoError_t cto_kernel_get(const char *file, const char *options, const char *name,
                          struct cto_kernel **kernel) {
    struct cto_program *program;
    CTO_TRY(cto_program_get(&(struct cto_source){.name = file, .options = options}, &program));
    return cto_program_kernel(program, name, kernel);
}

const struct cto_kernel_facts *cto_kernel_facts(const struct cto_kernel *kernel) {
    return &kernel->facts;
}

void cto_kernel_reach_anywhere(struct cto_kernel *kernel) {
    kernel->residency.reaches_anywhere = true;
}

/* The log has "entry function 'NAME'", and further on "Used N registers". */
static int registers_in(const char *log, const char *name) {
    static const char entry[] = "entry function '", used[] = "Used ";
    while (log && (log = strstr(log, entry))) {
        log += strlen(entry);
        if (strncmp(log, name, strlen(name)) == 0 && log[strlen(name)] == '\'')
            return (log = strstr(log, used)) ? (int)strtol(log + strlen(used), NULL, 10) : 0;
    }
    return 0;
}

int cto_kernel_registers(struct cto_kernel *kernel) {
    if (kernel->registers)
        return kernel->registers;
    struct cto_program *program = kernel->program;
    pthread_mutex_lock(&program->lock);
    if (!program->assembly_log)
        program->assembly_log = cto_opencl_assembly_log(&program->source, program->handle);
    const int registers = registers_in(program->assembly_log, kernel->name);
    pthread_mutex_unlock(&program->lock);
    cto_log("kernel %s has %d registers", kernel->name, registers);
    return kernel->registers = registers > 0 ? registers : MOST_REGISTERS;
}

/* A pointer may stand at the end of its allocation. One that is in none becomes null: as in CUDA,
 * passing it is allowed, and using it is the fault. */
static cl_int set_buffer_and_offset(cl_kernel handle, cl_uint index, cl_uint *offset_index,
                                    const char *pointer) {
    struct cto_allocation allocation;
    cl_mem buffer = NULL;
    cl_ulong offset = 0;
    if (pointer &&
        (cto_memory_find(pointer, &allocation) || cto_memory_find(pointer - 1, &allocation)) &&
        allocation.device_visible && cto_allocation_device(&allocation) == cto_current_device()) {
        const struct cto_block *block = allocation.handle;
        buffer = block->buffer;
        offset = (cl_ulong)(pointer - block->origin);
    }
    cl_int code = clSetKernelArg(handle, index, sizeof(cl_mem), &buffer);
    return code == CL_SUCCESS ? clSetKernelArg(handle, (*offset_index)++, sizeof offset, &offset)
                              : code;
}

cl_int cto_opencl_set_address(cl_kernel kernel, cl_uint index, const void *address) {
    if (cto_opencl()->facts->has_ptx)
        return clSetKernelArg(kernel, index, sizeof address, &address);
    return clSetKernelArgSVMPointer(kernel, index, address);
}

static cl_int set_argument(cl_kernel handle, cl_uint index, cl_uint *offset_index,
                           const struct cto_argument *argument) {
    if (argument->kind == CTO_ARGUMENT_VALUE)
        return clSetKernelArg(handle, index, argument->size, argument->data);
    /* OpenCL refuses an empty __local argument. */
    if (argument->kind == CTO_ARGUMENT_LOCAL)
        return clSetKernelArg(handle, index, argument->size ? argument->size : 1, NULL);
    if (cto_opencl()->facts->memory_mode == CTO_MEMORY_BUFFER)
        return set_buffer_and_offset(handle, index, offset_index, argument->data);
    return cto_opencl_set_address(handle, index, argument->data);
}

/* These two leave at `position` the number, from 1, of an argument that does not fit. */
static cl_int set_arguments(const struct cto_kernel *kernel, const struct cto_argument *arguments,
                            size_t count, cl_uint *position) {
    cl_int code = CL_SUCCESS;
    cl_uint offset_index = (cl_uint)count;
    for (*position = 0; *position < count && code == CL_SUCCESS; ++*position)
        code = set_argument(kernel->handle, *position, &offset_index, &arguments[*position]);
    return code;
}

static cl_int set_packed_arguments(const struct cto_kernel *kernel,
                                   const struct cto_argument *arguments, size_t count,
                                   cl_uint *position) {
    char block[CTO_MOST_PACKED_BYTES];
    const size_t fitting = cto_packing_fill(&kernel->packing, arguments, count, block);
    *position = (cl_uint)fitting + 1;
    if (fitting != count || count != kernel->packing.count)
        return CL_INVALID_ARG_SIZE;
    cl_int code = clSetKernelArg(kernel->handle, 0, kernel->packing.size, block);
    for (cl_uint i = 0, index = 1; i < count && code == CL_SUCCESS; i++) {
        *position = i + 1;
        if (arguments[i].kind == CTO_ARGUMENT_LOCAL)
            code = set_argument(kernel->handle, index++, NULL, &arguments[i]);
    }
    return code;
}

/* Under CUDA every device can use all pinned and managed memory, so a program does not check. */
static ctoError_t check_reach(const struct cto_kernel *kernel,
                              const struct cto_argument *argument) {
    struct cto_allocation allocation;
    if (argument->kind != CTO_ARGUMENT_POINTER || !cto_memory_find(argument->data, &allocation) ||
        allocation.kind == CTO_MEMORY_DEVICE ||
        cto_peers_can_reach(cto_current_device(), cto_allocation_device(&allocation)))
        return ctoSuccess;
    cto_report("kernel %s on device %d is given pinned or managed memory that was allocated while "
               "device %d was current, and only that device's kernels can use it",
               kernel->name, cto_current_device(), cto_allocation_device(&allocation));
    return ctoErrorNotSupported;
}

ctoError_t cto_kernel_enqueue(struct cto_kernel *kernel, struct cto_queue *queue,
                              const struct cto_grid *grid, const struct cto_argument *arguments,
                              size_t argument_count) {
    cto_opencl_finish_at_exit();
    size_t global_size[3], group_size[3];
    for (int axis = 0; axis < 3; axis++) {
        group_size[axis] = grid->group_size[axis] ? grid->group_size[axis] : 1;
        global_size[axis] = group_size[axis] * (grid->groups[axis] ? grid->groups[axis] : 1);
    }
    cl_uint index;
    pthread_mutex_lock(&kernel->lock);
    cl_int code = (kernel->packing.count ? set_packed_arguments : set_arguments)(
        kernel, arguments, argument_count, &index);
    bool arguments_fit = code == CL_SUCCESS;
    if (arguments_fit) {
        code = cto_residency_declare(kernel->handle, &kernel->residency, arguments, argument_count);
        if (code == CL_SUCCESS)
            code = clEnqueueNDRangeKernel(queue->commands, kernel->handle, 3, NULL, global_size,
                                          group_size, 0, NULL, NULL);
        cto_residency_release();
    }
    pthread_mutex_unlock(&kernel->lock);
    if (code == CL_SUCCESS)
        return ctoSuccess;
    if (!arguments_fit) {
        cto_report(
            "the kernel %s does not take what was given as its argument %u (OpenCL error %d)",
            kernel->name, index, code);
        return ctoErrorInvalidValue;
    }
    char action[256];
    snprintf(action, sizeof action, "launching %s", kernel->name);
    return cto_opencl_status(code, action);
}

ctoError_t cto_kernel_launch(struct cto_kernel *kernel, ctoStream_t stream,
                             const struct cto_grid *grid, const struct cto_argument *arguments,
                             size_t argument_count) {
    for (size_t i = 0; cto_device_count() > 1 && i < argument_count; i++)
        CTO_TRY(check_reach(kernel, &arguments[i]));
    struct cto_queue *queue;
    CTO_TRY(cto_stream_begin(&stream, &queue));
    ctoError_t status = cto_kernel_enqueue(kernel, queue, grid, arguments, argument_count);
    cto_stream_end(stream);
    return status;
}
