/* What Intel's and AMD's drivers need of us. PoCL is made to answer as an Arc GPU does, and each
 * launch is checked for the allocations that were declared to it. */
#define _GNU_SOURCE
#include "core/opencl/context.h"
#include "core/support.h"

#include <cutover/blas.h>
#include <cutover/kernels.h>
#include <dlfcn.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

enum { ENGINES = 512, MOST = 256 };

static cl_int answer(const void *value, size_t size, void *result, size_t *result_size) {
    if (result)
        memcpy(result, value, size);
    if (result_size)
        *result_size = size;
    return CL_SUCCESS;
}

#define ANSWER(Type, value) answer(&(Type){value}, sizeof(Type), result, result_size)

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *result,
                       size_t *result_size) {
    static const char extensions[] = "cl_intel_unified_shared_memory";
    switch (name) {
    case CL_DEVICE_TYPE: return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_SVM_CAPABILITIES: return ANSWER(cl_ulong, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
        return ANSWER(cl_ulong, CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL);
    case CL_DEVICE_MAX_PARAMETER_SIZE: return ANSWER(size_t, 2048);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return ANSWER(cl_uint, ENGINES);
    case CL_DEVICE_EXTENSIONS: return answer(extensions, sizeof extensions, result, result_size);
    default: return REAL(clGetDeviceInfo)(device, name, size, result, result_size);
    }
}

static void *allocate_on_host(cl_context context, const cl_mem_properties_intel *properties,
                              size_t size, cl_uint alignment, cl_int *code) {
    (void)properties;
    *code = CL_SUCCESS;
    return clSVMAlloc(context, CL_MEM_READ_WRITE, size, alignment);
}

static cl_int free_on_host(cl_context context, void *memory) {
    clSVMFree(context, memory);
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name) {
    return strcmp(name, "clHostMemAllocINTEL") == 0 ? (void *)allocate_on_host
           : strcmp(name, "clMemFreeINTEL") == 0
               ? (void *)free_on_host
               : REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    REQUIRE(!value || size <= 2048);
    return REAL(clSetKernelArg)(kernel, index, size, value);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer) {
    return !pointer || cto_memory_find(pointer, &(struct cto_allocation){0})
               ? REAL(clSetKernelArgSVMPointer)(kernel, index, pointer)
               : CL_INVALID_ARG_VALUE;
}

static struct {
    void *origins[MOST];
    size_t count, calls;
} declared;

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                           const void *value) {
    (void)kernel;
    REQUIRE(name == CL_KERNEL_EXEC_INFO_SVM_PTRS && size > 0 && size <= sizeof declared.origins);
    memcpy((void *)declared.origins, value, size);
    declared.count = size / sizeof(void *);
    declared.calls++;
    return CL_SUCCESS;
}

static void *origin_of(const void *pointer) {
    struct cto_allocation allocation;
    REQUIRE(cto_memory_find(pointer, &allocation));
    return ((struct cto_block *)allocation.handle)->origin;
}

static bool is_declared(const void *origin) {
    for (size_t i = 0; i < declared.count; i++)
        if (declared.origins[i] == origin)
            return true;
    return false;
}

static void *upload(const void *data, size_t size) {
    void *memory;
    REQUIRE_SUCCESS(ctoMalloc(&memory, size));
    REQUIRE_SUCCESS(ctoMemcpy(memory, data, size, ctoMemcpyHostToDevice));
    return memory;
}

typedef struct {
    int values[700];
} Table;

static void put(int *out, int value) { CTO_RUN_KERNEL(put, out, value); }
static void put_at(int *out, int index) { CTO_RUN_KERNEL(put_at, out, index); }
static void add(int *out, int value) { CTO_RUN_KERNEL(add, out, value); }
static void follow(const unsigned long *address) { CTO_RUN_KERNEL(follow, address); }
static void look_up(Table first, int *out, Table second, int index) {
    CTO_RUN_KERNEL(look_up, first, out, second, index);
}

static void test_stored_pointers(void) {
    int *target = upload(&(int){0}, 4), *gone = upload(&(int){0}, 4);
    void *address = upload((const void *)&target, sizeof target), *gone_origin = origin_of(gone);
    CTO_LAUNCH(put, 1, 1)(target, 1);
    REQUIRE_EQUAL(declared.calls, 0);
    CTO_LAUNCH(follow, 1, 1)(address);
    CTO_LAUNCH(follow, 1, 1)(address);
    REQUIRE(declared.calls == 1 && is_declared(origin_of(target)) && is_declared(gone_origin));
    REQUIRE_SUCCESS(ctoFree(gone));
    CTO_LAUNCH(follow, 1, 1)(address);
    REQUIRE(is_declared(origin_of(target)) && !is_declared(gone_origin));
    REQUIRE_EQUAL(read_word((unsigned *)target), 5);
}

static void test_matmul_operands(void) {
    float *a = upload(&(float){2}, 4), *b = upload(&(float){3}, 4), *c = upload(&(float){0}, 4);
    float *unrelated = upload(&(float){0}, 4), product;
    ctoblasHandle_t handle;
    REQUIRE_SUCCESS(ctoblasCreate(&handle));
    REQUIRE_SUCCESS(ctoblasSgemm(handle, CTOBLAS_OP_N, CTOBLAS_OP_N, 1, 1, 1, &(float){1}, a, 1, b,
                                 1, &(float){0}, c, 1));
    REQUIRE(is_declared(origin_of(a)) && is_declared(origin_of(b)) && is_declared(origin_of(c)));
    REQUIRE(!is_declared(origin_of(unrelated)));

    float **pointers = upload((const void *)(float *[]){a, c, unrelated}, 3 * sizeof a);
    REQUIRE_SUCCESS(ctoblasSgemmBatched(handle, CTOBLAS_OP_N, CTOBLAS_OP_N, 1, 1, 1, &(float){1},
                                        (const float **)pointers, 1, (const float **)pointers + 1,
                                        1, &(float){0}, pointers + 2, 1, 1));
    REQUIRE(is_declared(origin_of(a)) && is_declared(origin_of(unrelated)));
    REQUIRE_SUCCESS(ctoMemcpy(&product, unrelated, 4, ctoMemcpyDeviceToHost));
    REQUIRE(product == 12);
    REQUIRE_SUCCESS(ctoblasDestroy(handle));
}

static void test_large_arguments(void) {
    static Table first = {.values[699] = 100}, second = {.values[699] = 20};
    int *out = upload((int[2]){0}, 8);
    CTO_LAUNCH(look_up, 1, 2)(first, out, second, 699);
    REQUIRE_EQUAL(read_word((unsigned *)out), 120);
    REQUIRE_EQUAL(read_word((unsigned *)out + 1), 121);
}

static void test_pointer_before_its_array(void) {
    int *values = upload((int[2]){0}, 8);
    CTO_LAUNCH(put_at, 1, 1)((int *)((uintptr_t)values - sizeof(int)), 2);
    REQUIRE(is_declared(origin_of(values)));
    REQUIRE_EQUAL(read_word((unsigned *)values + 1), 2);
}

static void test_managed_memory(void) {
    int *managed, *plain = upload(&(int){1}, 4);
    REQUIRE_SUCCESS(ctoMallocManaged((void **)&managed, 4, ctoMemAttachGlobal));
    CTO_LAUNCH(put, 1, 1)(managed, 9);
    CTO_LAUNCH(add, 1, 1)(plain, 1);
    REQUIRE_SUCCESS(ctoGetLastError());
    CTO_LAUNCH(add, 1, 1)(managed, 1);
    REQUIRE_EQUAL(ctoGetLastError(), ctoErrorNotSupported);
    REQUIRE_SUCCESS(ctoDeviceSynchronize());
    REQUIRE_EQUAL(*managed, 9);
    REQUIRE_SUCCESS(ctoFree(managed));
}

int main(void) {
    struct ctoDeviceProp prop;
    setenv("CUTOVER_DEVICE", "Portable Computing Language", 1);
    setenv("CUTOVER_GEMM", "portable", 1); /* which builds soonest */
    unsetenv("CUTOVER_MEMORY");
    if (ctoGetDeviceProperties(&prop, 0) != ctoSuccess) {
        puts("skipped: this needs PoCL");
        return 77;
    }
    /* Programs size arrays for the blocks of 512 threads that any of NVIDIA's GPUs can hold. */
    REQUIRE(prop.multiProcessorCount * prop.maxThreadsPerMultiProcessor / 512 < 1024);
    test_stored_pointers();
    test_matmul_operands();
    test_large_arguments();
    test_pointer_before_its_array();
    test_managed_memory();
}

#include "discrete_gpu.cl"
CTO_KERNEL(put, (int *, int), put);
CTO_KERNEL(put_at, (int *, int), put_at);
CTO_KERNEL(add, (int *, int), add);
CTO_KERNEL(follow, (const unsigned long *), follow);
CTO_KERNEL(look_up, (Table, int *, Table, int), look_up);
