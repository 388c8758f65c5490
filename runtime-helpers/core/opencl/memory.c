/* Gives each allocation an address that the program can compute with, and a buffer over it.
 *
 *   address  A buffer, whose address a kernel is asked for. OpenCL does not promise that it stays,
 *            so this is for NVIDIA's driver, after a self-test. There SVM is slow to allocate,
 *            keeps a copy in host memory and loses null arguments, so it is never used.
 *   svm      Coarse-grained shared virtual memory, the standard way.
 *   buffer   A buffer, and a reserved range of host addresses that stands for it. Launches turn
 *            such a pointer back into the buffer and an offset.
 *
 * CUTOVER_MEMORY forces a mode. Pinned and managed memory is the first that the device has of
 * fine-grained SVM, the C library's on a CPU, Intel's unified shared memory and a mapped buffer. */
#include "core/opencl/context.h"
#include "core/opencl/images.h"
#include "core/opencl/residency.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    ALIGNMENT = 256,
    /* The C library serves larger blocks from fresh pages, which are zero already. */
    LARGEST_RECYCLED_BLOCK = 32 << 20,
    LARGEST_SPARE = 1 << 20,
    SPARE_COUNT = 32,
    UNRESTRICTED_SIZE = 1 << 23, /* a flag of Intel's driver that Khronos's headers lack */
};

static const char *const mode_names[] = {
    [CTO_MEMORY_ADDRESS] = "address", [CTO_MEMORY_SVM] = "svm", [CTO_MEMORY_BUFFER] = "buffer"};

/* Allocation has a queue of its own, so that it waits for no stream. */
struct service {
    cl_command_queue queue;
    pthread_mutex_t lock; /* for the two below */
    cl_kernel address_of;
    cl_mem answer;
};

CTO_PER_DEVICE(struct service, service, {.lock = PTHREAD_MUTEX_INITIALIZER})

/* Asking for an address takes a launch and a wait, where CUDA cuts a small block from one that it
 * has. So the latest small buffers that were freed are kept, for requests of the same size. */
struct spares {
    pthread_mutex_t lock;
    struct cto_block *blocks[SPARE_COUNT];
    size_t next;
};

CTO_PER_DEVICE(struct spares, spares, {.lock = PTHREAD_MUTEX_INITIALIZER})

static bool take_spare(struct cto_block *block) {
    struct cto_block *spare = NULL;
    pthread_mutex_lock(&spares()->lock);
    for (size_t i = 0; i < SPARE_COUNT && !spare; i++) {
        if (spares()->blocks[i] && spares()->blocks[i]->size == block->size) {
            spare = spares()->blocks[i];
            spares()->blocks[i] = NULL;
            spares()->next = i;
        }
    }
    pthread_mutex_unlock(&spares()->lock);
    if (!spare)
        return false;
    *block = *spare;
    free(spare);
    return true;
}

/* Returns the spare that had to make room, or NULL. */
static struct cto_block *keep_spare(struct cto_block *block) {
    pthread_mutex_lock(&spares()->lock);
    struct cto_block *displaced = spares()->blocks[spares()->next];
    spares()->blocks[spares()->next] = block;
    spares()->next = (spares()->next + 1) % SPARE_COUNT;
    pthread_mutex_unlock(&spares()->lock);
    return displaced;
}

/* Runs address_of, whose first argument is set. Under the lock. */
static cl_int run_address_kernel(char **address) {
    size_t one = 1;
    cl_ulong answer = 0;
    cl_int code = clEnqueueNDRangeKernel(service()->queue, service()->address_of, 1, NULL, &one,
                                         &one, 0, NULL, NULL);
    if (code == CL_SUCCESS)
        code = clEnqueueReadBuffer(service()->queue, service()->answer, CL_TRUE, 0, sizeof answer,
                                   &answer, 0, NULL, NULL);
    *address = (char *)(uintptr_t)answer;
    return code;
}

/* The driver allocates at a buffer's first use, so this is also where memory runs out. */
static cl_int ask_address(cl_mem buffer, char **address) {
    pthread_mutex_lock(&service()->lock);
    cl_int code = clSetKernelArg(service()->address_of, 0, sizeof(cl_mem), &buffer);
    if (code == CL_SUCCESS)
        code = run_address_kernel(address);
    pthread_mutex_unlock(&service()->lock);
    return code;
}

static cl_mem_flags flags_for(const struct cto_block *block) {
    return CL_MEM_READ_WRITE | (cto_block_is_oversized(block) ? UNRESTRICTED_SIZE : 0);
}

static cl_int create_buffer(struct cto_block *block, cl_mem_flags flags) {
    cl_int code;
    void *host = flags & CL_MEM_USE_HOST_PTR ? block->origin : NULL;
    block->buffer =
        clCreateBuffer(cto_opencl()->context, flags_for(block) | flags, block->size, host, &code);
    return code;
}

static cl_int allocate_by_address(struct cto_block *block) {
    block->source = CTO_BLOCK_BUFFER;
    if (!cto_opencl()->driver.has_fixed_addresses)
        block->size += ALIGNMENT;
    if (take_spare(block))
        return CL_SUCCESS;
    cl_int code = create_buffer(block, 0);
    return code == CL_SUCCESS ? ask_address(block->buffer, &block->origin) : code;
}

/* OpenCL makes SVM the storage of a buffer that is created over it, so both views agree. */
static cl_int allocate_svm(struct cto_block *block, cl_svm_mem_flags flags) {
    block->source = CTO_BLOCK_SVM;
    block->size += ALIGNMENT;
    if (!(block->origin =
              clSVMAlloc(cto_opencl()->context, flags_for(block) | flags, block->size, 0)))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    /* New memory on a GPU is nearly always zero, and some programs rely on that unawares. */
    if (cto_opencl()->facts->is_cpu && block->size <= LARGEST_RECYCLED_BLOCK)
        memset(block->origin, 0, block->size);
    return cto_residency_add(block->origin) ? create_buffer(block, CL_MEM_USE_HOST_PTR)
                                            : CL_OUT_OF_HOST_MEMORY;
}

static void *find_extension(const char *function) {
    cl_platform_id platform = NULL;
    clGetDeviceInfo(cto_opencl()->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
                    NULL);
    return clGetExtensionFunctionAddressForPlatform(platform, function);
}

/* Intel's other kind, which migrates, is no fit for managed memory: a read by the host while a
 * kernel runs would lose what that kernel writes, and system calls refuse it. */
static cl_int allocate_host_usm(struct cto_block *block) {
    block->source = CTO_BLOCK_HOST_USM;
    block->size += ALIGNMENT;
    const clHostMemAllocINTEL_fn allocate = find_extension("clHostMemAllocINTEL");
    const cl_mem_properties_intel oversized[] = {CL_MEM_FLAGS, UNRESTRICTED_SIZE, 0};
    cl_int code;
    block->origin =
        allocate(cto_opencl()->context, cto_block_is_oversized(block) ? oversized : NULL,
                 block->size, 0, &code);
    return code != CL_SUCCESS || cto_residency_add(block->origin) ? code : CL_OUT_OF_HOST_MEMORY;
}

/* The extra byte keeps a pointer to the end of one block apart from the start of the next. */
static cl_int allocate_reserved(struct cto_block *block) {
    block->source = CTO_BLOCK_RESERVED;
    void *range =
        mmap(NULL, block->size + 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range == MAP_FAILED)
        return CL_OUT_OF_HOST_MEMORY;
    block->origin = range;
    return create_buffer(block, 0);
}

static cl_int allocate_mapped(struct cto_block *block) {
    block->source = CTO_BLOCK_MAPPED;
    block->size += ALIGNMENT;
    cl_int code = create_buffer(block, CL_MEM_ALLOC_HOST_PTR);
    if (code == CL_SUCCESS)
        block->origin =
            clEnqueueMapBuffer(service()->queue, block->buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                               0, block->size, 0, NULL, NULL, &code);
    return code;
}

static cl_int allocate_on_heap(struct cto_block *block) {
    block->source = CTO_BLOCK_HEAP;
    if (!(block->origin = aligned_alloc(ALIGNMENT, (block->size / ALIGNMENT + 1) * ALIGNMENT)))
        return CL_OUT_OF_HOST_MEMORY;
    memset(block->origin, 0, block->size);
    return create_buffer(block, CL_MEM_USE_HOST_PTR);
}

static cl_int allocate_on_device(struct cto_block *block) {
    switch (cto_opencl()->facts->memory_mode) {
    case CTO_MEMORY_ADDRESS: return allocate_by_address(block);
    case CTO_MEMORY_SVM: return allocate_svm(block, 0);
    default: return allocate_reserved(block);
    }
}

static bool has_fine_grained_svm(const struct cto_device *facts) {
    return facts->memory_mode != CTO_MEMORY_BUFFER &&
           cto_opencl()->driver.svm & CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
}

static bool has_host_usm(const struct cto_device *facts) {
    return facts->memory_mode == CTO_MEMORY_SVM &&
           cto_opencl()->driver.host_usm & CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL;
}

static cl_int allocate_on_host(struct cto_block *block) {
    if (has_fine_grained_svm(cto_opencl()->facts))
        return allocate_svm(block, CL_MEM_SVM_FINE_GRAIN_BUFFER);
    if (cto_opencl()->facts->is_cpu)
        return allocate_on_heap(block);
    return has_host_usm(cto_opencl()->facts) ? allocate_host_usm(block) : allocate_mapped(block);
}

static void free_block(struct cto_block *block) {
    cto_residency_remove(block->origin);
    if (block->origin && block->source == CTO_BLOCK_MAPPED) {
        clEnqueueUnmapMemObject(service()->queue, block->buffer, block->origin, 0, NULL, NULL);
        clFinish(service()->queue);
    }
    if (block->buffer)
        clReleaseMemObject(block->buffer);
    if (block->origin && block->source == CTO_BLOCK_SVM)
        clSVMFree(cto_opencl()->context, block->origin);
    if (block->origin && block->source == CTO_BLOCK_HOST_USM)
        ((clMemFreeINTEL_fn)find_extension("clMemFreeINTEL"))(cto_opencl()->context, block->origin);
    if (block->origin && block->source == CTO_BLOCK_RESERVED)
        munmap(block->origin, block->size + 1);
    if (block->source == CTO_BLOCK_HEAP)
        free(block->origin);
    free(block);
}

ctoError_t cto_backend_allocate(struct cto_allocation *allocation) {
    const struct cto_device *facts = cto_opencl()->facts;
    struct cto_block *block = calloc(1, sizeof *block);
    if (!block)
        return ctoErrorMemoryAllocation;
    block->size = allocation->size;

    cl_int code = CL_SUCCESS;
    if (allocation->kind == CTO_MEMORY_REGISTERED) {
        block->origin = allocation->base;
        allocation->device_visible = facts->is_cpu;
        if (facts->is_cpu)
            code = create_buffer(block, CL_MEM_USE_HOST_PTR);
    } else {
        bool is_device = allocation->kind == CTO_MEMORY_DEVICE;
        code = is_device ? allocate_on_device(block) : allocate_on_host(block);
        allocation->device_visible = is_device || facts->maps_host_memory;
        allocation->base =
            (char *)(((uintptr_t)block->origin + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
    }
    if (code != CL_SUCCESS) {
        free_block(block);
        return cto_opencl_status(
            code == CL_OUT_OF_RESOURCES ? CL_MEM_OBJECT_ALLOCATION_FAILURE : code, "allocating");
    }
    allocation->handle = block;
    return ctoSuccess;
}

void cto_backend_free(const struct cto_allocation *allocation) {
    struct cto_block *block = allocation->handle;
    if (block->image || block->is_texture)
        cto_image_forget(block);
    if (block->source == CTO_BLOCK_BUFFER && block->size <= LARGEST_SPARE)
        block = keep_spare(block);
    if (block)
        free_block(block);
}

static cl_kernel create_address_kernel(bool takes_addresses) {
    struct cto_source source = {.name = "core/opencl/memory.cl", .is_optional = true};
    cl_program program;
    if (cto_opencl_build(&source, takes_addresses, &program, NULL) != ctoSuccess)
        return NULL;
    cl_kernel kernel = clCreateKernel(program, "address_of", NULL);
    clReleaseProgram(program);
    return kernel;
}

static bool prepare_service(void) {
    service()->address_of = create_address_kernel(false);
    service()->answer =
        clCreateBuffer(cto_opencl()->context, CL_MEM_READ_WRITE, sizeof(cl_ulong), NULL, NULL);
    return service()->address_of && service()->answer &&
           clSetKernelArg(service()->address_of, 1, sizeof(cl_mem), &service()->answer) ==
               CL_SUCCESS;
}

/* A kernel is given nothing but an address inside a buffer, and stores that address there. It must
 * then be what the buffer holds. */
static bool store_through_address(cl_kernel kernel, cl_mem buffer, size_t offset) {
    char *origin;
    size_t one = 1;
    cl_ulong stored = 0;
    return ask_address(buffer, &origin) == CL_SUCCESS &&
           (!cto_opencl()->driver.has_fixed_addresses || (uintptr_t)origin % ALIGNMENT == 0) &&
           cto_opencl_set_address(kernel, 0, origin + offset) == CL_SUCCESS &&
           cto_opencl_set_address(kernel, 1, origin + offset) == CL_SUCCESS &&
           clEnqueueNDRangeKernel(service()->queue, kernel, 1, NULL, &one, &one, 0, NULL, NULL) ==
               CL_SUCCESS &&
           clEnqueueReadBuffer(service()->queue, buffer, CL_TRUE, offset, sizeof stored, &stored, 0,
                               NULL, NULL) == CL_SUCCESS &&
           stored == (uintptr_t)(origin + offset);
}

static bool addresses_work(void) {
    cl_kernel kernel = create_address_kernel(true);
    cl_mem buffer = clCreateBuffer(cto_opencl()->context, CL_MEM_READ_WRITE, 4096, NULL, NULL);
    bool works =
        kernel && buffer && prepare_service() && store_through_address(kernel, buffer, 1000);
    if (kernel)
        clReleaseKernel(kernel);
    if (buffer)
        clReleaseMemObject(buffer);
    return works;
}

static bool is_offered(enum cto_memory_mode mode) {
    const struct cto_driver *driver = &cto_opencl()->driver;
    return mode == CTO_MEMORY_BUFFER || (driver->svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER &&
                                         !(mode == CTO_MEMORY_SVM && driver->has_fixed_addresses));
}

/* Takes the first mode that the driver offers, from `mode` on. */
static void set_mode(struct cto_device *facts, enum cto_memory_mode mode) {
    while (!is_offered(mode))
        mode++;
    facts->memory_mode = mode;
    const bool has_pointers = mode != CTO_MEMORY_BUFFER;
    facts->shares_host_memory = facts->is_cpu && has_pointers;
    const bool maps_fully = facts->is_cpu || has_fine_grained_svm(facts) ||
                            (cto_opencl()->driver.has_fixed_addresses && has_pointers);
    facts->maps_host_memory = maps_fully || has_host_usm(facts);
    facts->has_host_atomics =
        maps_fully || (has_host_usm(facts) && cto_opencl()->driver.host_usm &
                                                  CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL);
}

static const char *forced_mode(void) {
    const char *name = getenv("CUTOVER_MEMORY");
    return name && *name ? name : NULL;
}

static ctoError_t refuse_forced_mode(const struct cto_device *facts) {
    cto_report("CUTOVER_MEMORY=%s does not work on %s", forced_mode(), facts->name);
    return ctoErrorInitializationError;
}

ctoError_t cto_opencl_choose_memory(struct cto_device *facts) {
    if (!forced_mode()) {
        set_mode(facts,
                 cto_opencl()->driver.has_fixed_addresses ? CTO_MEMORY_ADDRESS : CTO_MEMORY_SVM);
        return ctoSuccess;
    }
    for (enum cto_memory_mode mode = CTO_MEMORY_ADDRESS; mode <= CTO_MEMORY_BUFFER; mode++) {
        if (strcmp(forced_mode(), mode_names[mode]) != 0)
            continue;
        set_mode(facts, mode);
        return facts->memory_mode == mode ? ctoSuccess : refuse_forced_mode(facts);
    }
    cto_report("CUTOVER_MEMORY=%s is none of address, svm and buffer", forced_mode());
    return ctoErrorInitializationError;
}

ctoError_t cto_opencl_open_memory(struct cto_device *facts) {
    cl_int code;
    service()->queue = clCreateCommandQueue(cto_opencl()->context, cto_opencl()->device, 0, &code);
    CTO_TRY(cto_opencl_status(code, "creating a queue"));
    if (facts->memory_mode == CTO_MEMORY_ADDRESS && !addresses_work()) {
        if (forced_mode())
            return refuse_forced_mode(facts);
        set_mode(facts, CTO_MEMORY_SVM);
    }
    cto_log("device: %s (%s), memory mode: %s", facts->name, facts->driver,
            mode_names[facts->memory_mode]);
    return cto_residency_open();
}
