/* Allocations of every kind, in each memory mode. */
#include "core/memory.h"
#include "core/scratch.h"
#include "support.h"

#include <stdint.h>

static void test_pointers_are_addresses(void) {
    unsigned *values;
    REQUIRE_SUCCESS(ctoMalloc((void **)&values, 400));
    REQUIRE_EQUAL((uintptr_t)values % 256, 0);
    REQUIRE_SUCCESS(ctoMemset(values, 0, 400));
    queue_step(NULL, values + 97, 2, 5);
    REQUIRE_EQUAL(read_word(values + 96), 0);
    REQUIRE_EQUAL(read_word(values + 97), 5);
    REQUIRE_EQUAL(read_word(values + 99), 0);

    struct cto_allocation found;
    REQUIRE(cto_memory_find((char *)values + 399, &found));
    REQUIRE(found.base == (char *)values && found.size == 400);
    REQUIRE(!cto_memory_find(values + 100, &found));
    REQUIRE(cto_memory_is_usable(values + 1, 396));
    REQUIRE(!cto_memory_is_usable(values + 1, 397));
    REQUIRE_SUCCESS(ctoFree(values));
}

static void test_wrong_frees(void) {
    char *device, *pinned, local;
    REQUIRE_SUCCESS(ctoMalloc((void **)&device, 64));
    REQUIRE_SUCCESS(ctoMallocHost((void **)&pinned, 64));
    REQUIRE_REFUSED(ctoFree(device + 1), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoFree(&local), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoFree(pinned), ctoErrorInvalidValue);
    REQUIRE_REFUSED(ctoFreeHost(device), ctoErrorInvalidValue);
    REQUIRE_SUCCESS(ctoFree(device));
    REQUIRE_SUCCESS(ctoFreeHost(pinned));
    REQUIRE_REFUSED(ctoFree(device), ctoErrorInvalidValue);
    REQUIRE_SUCCESS(ctoFree(NULL));
}

static void test_sizes(void) {
    void *pointer = &pointer;
    size_t pitch, before, after, total;
    REQUIRE_SUCCESS(ctoMalloc(&pointer, 0));
    REQUIRE(!pointer);
    REQUIRE_REFUSED(ctoMalloc(&pointer, SIZE_MAX), ctoErrorMemoryAllocation);
    REQUIRE_REFUSED(ctoMallocHost(&pointer, SIZE_MAX), ctoErrorMemoryAllocation);
    REQUIRE_REFUSED(ctoMallocAsync(&pointer, SIZE_MAX, NULL), ctoErrorMemoryAllocation);
    REQUIRE_REFUSED(ctoMallocPitch(&pointer, &pitch, 512, SIZE_MAX / 256),
                    ctoErrorMemoryAllocation);
    REQUIRE_REFUSED(ctoMalloc(NULL, 1), ctoErrorInvalidValue);

    REQUIRE_SUCCESS(ctoMemGetInfo(&before, &total));
    REQUIRE_SUCCESS(ctoMallocPitch(&pointer, &pitch, 513, 3));
    REQUIRE_SUCCESS(ctoMemGetInfo(&after, &total));
    REQUIRE_EQUAL(pitch, 1024);
    REQUIRE_EQUAL(before - after, 3 * pitch);
    REQUIRE_SUCCESS(ctoFree(pointer));
}

static enum ctoMemoryType type_of(const void *pointer) {
    struct ctoPointerAttributes attributes;
    REQUIRE_SUCCESS(ctoPointerGetAttributes(&attributes, pointer));
    return attributes.type;
}

static void check_kernels_share(unsigned *host) {
    unsigned *device;
    REQUIRE_SUCCESS(ctoHostGetDevicePointer((void **)&device, host, 0));
    for (unsigned round = 1; round <= 2; round++) {
        host[3] = round;
        queue_step(NULL, device + 3, 1, 10);
        REQUIRE_SUCCESS(ctoDeviceSynchronize());
        REQUIRE_EQUAL(host[3], 3 * round + 10);
    }
}

static void test_pinned(void) {
    unsigned *pinned, flags;
    REQUIRE_SUCCESS(ctoHostAlloc((void **)&pinned, 64, ctoHostAllocPortable));
    REQUIRE_EQUAL(type_of(pinned + 1), ctoMemoryTypeHost);
    REQUIRE_SUCCESS(ctoHostGetFlags(&flags, pinned));
    REQUIRE(flags & ctoHostAllocPortable);
    if (the_device()->maps_host_memory)
        check_kernels_share(pinned);
    REQUIRE_SUCCESS(ctoFreeHost(pinned));
}

static void test_registered(void) {
    static unsigned words[64];
    void *alias;
    REQUIRE_EQUAL(type_of(words), ctoMemoryTypeUnregistered);
    REQUIRE_SUCCESS(ctoHostRegister(words + 8, 64, ctoHostRegisterMapped));
    REQUIRE_EQUAL(type_of(words + 8), ctoMemoryTypeHost);
    REQUIRE_REFUSED(ctoHostRegister(words, 33, 0), ctoErrorHostMemoryAlreadyRegistered);
    if (the_device()->is_cpu)
        check_kernels_share(words + 8);
    else
        REQUIRE_REFUSED(ctoHostGetDevicePointer(&alias, words + 8, 0), ctoErrorNotSupported);
    REQUIRE_SUCCESS(ctoHostUnregister(words + 8));
    REQUIRE_REFUSED(ctoHostUnregister(words + 8), ctoErrorHostMemoryNotRegistered);
}

static void test_managed(void) {
    if (!the_device()->is_cpu) {
        puts("skipped: managed memory, which on a GPU is the pinned memory tested here");
        return;
    }
    unsigned *managed;
    struct ctoMemLocation host = {ctoMemLocationTypeHost, 0};
    REQUIRE_SUCCESS(ctoMallocManaged((void **)&managed, 64, ctoMemAttachGlobal));
    REQUIRE_EQUAL(type_of(managed), ctoMemoryTypeManaged);
    REQUIRE_SUCCESS(ctoMemAdvise(managed, 64, ctoMemAdviseSetPreferredLocation, ctoCpuDeviceId));
    REQUIRE_SUCCESS(ctoMemAdvise(managed, 64, ctoMemAdviseSetPreferredLocation, host));
    REQUIRE_SUCCESS(ctoMemPrefetchAsync(managed, 64, 0, NULL));
    REQUIRE_SUCCESS(ctoMemPrefetchAsync(managed, 64, host, 0, NULL));
    REQUIRE_REFUSED(ctoMemPrefetchAsync(managed, 65, 0, NULL), ctoErrorInvalidValue);
    check_kernels_share(managed);
    REQUIRE_SUCCESS(ctoFree(managed));
}

static void test_scratch_stays_with_its_stream(void) {
    ctoStream_t stream;
    void *first, *second, *elsewhere;
    size_t before = cto_memory_device_bytes();
    REQUIRE_SUCCESS(ctoStreamCreate(&stream));
    REQUIRE_SUCCESS(cto_scratch_acquire(stream, 5000, &first));
    REQUIRE_REFUSED(ctoFree(first), ctoErrorInvalidValue);
    cto_scratch_release(stream, first);
    REQUIRE_SUCCESS(cto_scratch_acquire(NULL, 5000, &elsewhere));
    REQUIRE_SUCCESS(cto_scratch_acquire(stream, 4000, &second));
    REQUIRE(second == first && elsewhere != first);
    cto_scratch_release(stream, second);
    cto_scratch_release(NULL, elsewhere);
    REQUIRE_SUCCESS(ctoStreamDestroy(stream));
    REQUIRE(cto_scratch_trim(NULL));
    REQUIRE_EQUAL(cto_memory_device_bytes(), before);
}

static void test_stream_ordered(void) {
    unsigned *first, *second;
    REQUIRE_SUCCESS(ctoMallocAsync((void **)&first, 1000, NULL));
    REQUIRE_SUCCESS(ctoFreeAsync(first, NULL));
    REQUIRE_REFUSED(ctoFreeAsync(first, NULL), ctoErrorInvalidValue);
    REQUIRE_SUCCESS(ctoMallocAsync((void **)&second, 900, NULL));
    REQUIRE(second == first);
    REQUIRE_SUCCESS(ctoFree(second));
}

static void test_reset_frees_only_the_programs_memory(void) {
    void *programs, *internal;
    REQUIRE_SUCCESS(ctoMalloc(&programs, 64));
    REQUIRE_SUCCESS(cto_memory_allocate(CTO_MEMORY_DEVICE, 64, &internal));
    REQUIRE_SUCCESS(ctoDeviceReset());
    REQUIRE_EQUAL(type_of(programs), ctoMemoryTypeUnregistered);
    REQUIRE_EQUAL(type_of(internal), ctoMemoryTypeDevice);
    cto_memory_free(internal);
    REQUIRE_EQUAL(cto_memory_device_bytes(), 0);
}

static void test_all(void) {
    test_pointers_are_addresses();
    test_wrong_frees();
    test_sizes();
    test_pinned();
    test_registered();
    test_managed();
    test_scratch_stays_with_its_stream();
    test_stream_ordered();
    test_reset_frees_only_the_programs_memory();
}

int main(void) { run_in_each_memory_mode(test_all); }
