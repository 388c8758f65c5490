/* What belongs to one device and what crosses to another, in each memory mode. */
#include "pair.h"

#include <cutover/driver.h>
#include <cutover/graphs.h>
#include <cutover/kernels.h>
#include <cutover/management.h>
#include <pthread.h>
#include <semaphore.h>

static int counter;
static void count(int step) { CTO_RUN_KERNEL(count, step); }
static void fail(void) { CTO_RUN_KERNEL(fail); }

static int counter_on(int device) {
    int value;
    REQUIRE_SUCCESS(ctoSetDevice(device));
    REQUIRE_SUCCESS(ctoMemcpyFromSymbol(&value, &counter, sizeof value, 0, ctoMemcpyDeviceToHost));
    return value;
}

static ctoStream_t stream_on(int device) {
    ctoStream_t stream;
    REQUIRE_SUCCESS(ctoSetDevice(device));
    REQUIRE_SUCCESS(ctoStreamCreateWithFlags(&stream, ctoStreamNonBlocking));
    return stream;
}

static ctoEvent_t event_on(int device) {
    ctoEvent_t event;
    REQUIRE_SUCCESS(ctoSetDevice(device));
    REQUIRE_SUCCESS(ctoEventCreate(&event));
    return event;
}

static void *count_on_own_device(void *number) {
    int device = -1;
    REQUIRE_SUCCESS(ctoGetDevice(&device));
    REQUIRE_EQUAL(device, 0);
    REQUIRE_SUCCESS(ctoSetDevice(*(int *)number));
    for (int i = 0; i < 20; i++)
        CTO_LAUNCH(count, 1, 1, 0, ctoStreamPerThread)(1 + *(int *)number);
    REQUIRE_SUCCESS(ctoDeviceSynchronize());
    return NULL;
}

static void test_each_has_its_variables(void) {
    pthread_t threads[2];
    int numbers[] = {0, 1};
    REQUIRE_SUCCESS(ctoSetDevice(1));
    for (int i = 0; i < 2; i++)
        REQUIRE_SUCCESS(pthread_create(&threads[i], NULL, count_on_own_device, &numbers[i]));
    for (int i = 0; i < 2; i++)
        REQUIRE_SUCCESS(pthread_join(threads[i], NULL));
    REQUIRE_EQUAL(counter_on(0), 20);
    REQUIRE_EQUAL(counter_on(1), 40);
}

/* The copy is larger than one piece of the relay. */
static void test_copies(void) {
    enum { WORDS = (9 << 20) / 4, BYTES = WORDS * 4 };
    unsigned *first = allocate_on(0, BYTES), *second = allocate_on(1, BYTES);
    unsigned *words = malloc(BYTES), *back = calloc(1, BYTES);
    for (unsigned i = 0; i < WORDS; i++)
        words[i] = i;
    REQUIRE_SUCCESS(ctoMemcpy(first, words, BYTES, ctoMemcpyHostToDevice));
    REQUIRE_SUCCESS(ctoMemcpyPeer(second, 1, first, 0, BYTES));
    REQUIRE_SUCCESS(ctoMemset(first, 0xff, BYTES));
    REQUIRE_SUCCESS(ctoSetDevice(0));
    REQUIRE_SUCCESS(ctoMemcpy(back, second, BYTES, ctoMemcpyDeviceToHost));
    REQUIRE(memcmp(words, back, BYTES) == 0);

    REQUIRE_SUCCESS(ctoMemcpy2D(first, 8, second + 1, 400, 4, 50, ctoMemcpyDefault));
    REQUIRE_EQUAL(read_word(first + 98), 1 + 100 * 49);
    REQUIRE_EQUAL(read_word(first + 97), 0xffffffff);

    struct ctoPointerAttributes attributes;
    REQUIRE_SUCCESS(ctoPointerGetAttributes(&attributes, second));
    REQUIRE_EQUAL(attributes.device, 1);
    REQUIRE_SUCCESS(ctoFree(second));
    REQUIRE_SUCCESS(ctoFree(first));
    free(words);
    free(back);
}

static void hold(void *semaphore) { sem_wait(semaphore); }

static void test_order_across_devices(void) {
    unsigned *first = allocate_on(0, 4), *second = allocate_on(1, 4), *pinned;
    ctoStream_t producer = stream_on(0), consumer = stream_on(1);
    ctoEvent_t other = event_on(1), produced = event_on(0);
    REQUIRE_SUCCESS(ctoMallocHost((void **)&pinned, 4));
    sem_t go;
    sem_init(&go, 0, 0);
    REQUIRE_SUCCESS(ctoLaunchHostFunc(producer, hold, &go));
    REQUIRE_SUCCESS(ctoMemsetAsync(first, 1, 4, producer));
    REQUIRE_SUCCESS(ctoEventRecord(produced, producer));
    REQUIRE_SUCCESS(ctoStreamWaitEvent(consumer, produced, 0));
    REQUIRE_SUCCESS(ctoMemcpyPeerAsync(second, 1, first, 0, 4, consumer));
    REQUIRE_SUCCESS(ctoSetDevice(1));
    queue_step(consumer, second, 1, 5);
    REQUIRE_SUCCESS(ctoMemcpyAsync(pinned, second, 4, ctoMemcpyDeviceToHost, consumer));
    REQUIRE_SUCCESS(ctoEventRecord(other, consumer));
    REQUIRE_SUCCESS(ctoSetDevice(0));
    REQUIRE_EQUAL(ctoStreamQuery(consumer), ctoErrorNotReady);
    sem_post(&go);
    REQUIRE_SUCCESS(ctoEventSynchronize(other));
    REQUIRE_EQUAL(*pinned, 3 * 0x01010101 + 5);

    float milliseconds;
    REQUIRE_REFUSED(ctoEventElapsedTime(&milliseconds, produced, other),
                    ctoErrorInvalidResourceHandle);
    REQUIRE_REFUSED(ctoEventRecord(produced, consumer), ctoErrorInvalidResourceHandle);
    CTO_LAUNCH(count, 1, 1, 0, consumer)(1);
    REQUIRE_EQUAL(ctoGetLastError(), ctoErrorInvalidResourceHandle);
    REQUIRE_SUCCESS(ctoFreeAsync(first, consumer));
    REQUIRE_SUCCESS(ctoStreamDestroy(producer) | ctoStreamDestroy(consumer));
    REQUIRE_SUCCESS(ctoEventDestroy(produced) | ctoEventDestroy(other));
    REQUIRE_SUCCESS(ctoFree(second) | ctoFreeHost(pinned));
}

static void test_graph_over_both(void) {
    ctoStream_t origin = stream_on(0), branch = stream_on(1);
    ctoEvent_t joined = event_on(1), forked = event_on(0);
    ctoGraph_t graph;
    ctoGraphExec_t executable;
    REQUIRE_SUCCESS(ctoStreamBeginCapture(origin, ctoStreamCaptureModeGlobal));
    CTO_LAUNCH(count, 1, 1, 0, origin)(100);
    REQUIRE_SUCCESS(ctoEventRecord(forked, origin) | ctoStreamWaitEvent(branch, forked, 0));
    REQUIRE_SUCCESS(ctoSetDevice(1));
    CTO_LAUNCH(count, 1, 1, 0, branch)(1000);
    REQUIRE_SUCCESS(ctoEventRecord(joined, branch));
    REQUIRE_SUCCESS(ctoStreamWaitEvent(origin, joined, 0));
    REQUIRE_SUCCESS(ctoStreamEndCapture(origin, &graph));
    REQUIRE_SUCCESS(ctoGraphInstantiate(&executable, graph, 0));
    REQUIRE_SUCCESS(ctoGraphLaunch(executable, origin));
    REQUIRE_SUCCESS(ctoGraphLaunch(executable, branch));
    REQUIRE_SUCCESS(ctoStreamSynchronize(branch));
    REQUIRE_EQUAL(counter_on(0), 220);
    REQUIRE_EQUAL(counter_on(1), 2040);
    REQUIRE_SUCCESS(ctoGraphExecDestroy(executable) | ctoGraphDestroy(graph));
    REQUIRE_SUCCESS(ctoStreamDestroy(origin) | ctoStreamDestroy(branch));
    REQUIRE_SUCCESS(ctoEventDestroy(forked) | ctoEventDestroy(joined));
}

static void test_peer_access(void) {
    int can;
    unsigned *theirs = allocate_on(1, 4);
    REQUIRE_SUCCESS(ctoMemset(theirs, 0, 4));
    REQUIRE_SUCCESS(ctoSetDevice(0));
    REQUIRE_SUCCESS(ctoDeviceCanAccessPeer(&can, 0, 1));
    REQUIRE_EQUAL(can, the_device()->shares_host_memory);
    REQUIRE_REFUSED(ctoDeviceEnablePeerAccess(0, 0), ctoErrorInvalidDevice);
    if (can) {
        REQUIRE_SUCCESS(ctoDeviceEnablePeerAccess(1, 0));
        REQUIRE_REFUSED(ctoDeviceEnablePeerAccess(1, 0), ctoErrorPeerAccessAlreadyEnabled);
        queue_step(NULL, theirs, 1, 7);
        REQUIRE_EQUAL(read_word(theirs), 7);
        REQUIRE_SUCCESS(ctoDeviceDisablePeerAccess(1));
    } else {
        REQUIRE_REFUSED(ctoDeviceEnablePeerAccess(1, 0), ctoErrorPeerAccessUnsupported);
    }
    REQUIRE_REFUSED(ctoDeviceDisablePeerAccess(1), ctoErrorPeerAccessNotEnabled);
    REQUIRE_SUCCESS(ctoFree(theirs));
}

static void test_driver_and_management(void) {
    CTOcontext context;
    CTOdeviceptr address;
    int device;
    REQUIRE_SUCCESS(ctoSetDevice(0));
    REQUIRE_SUCCESS(ctodrvCtxCreate_v2(&context, 0, 1));
    REQUIRE_SUCCESS(ctodrvMemAlloc(&address, 1 << 20));
    REQUIRE_SUCCESS(ctodrvCtxPopCurrent(NULL) | ctodrvCtxGetDevice(&device));
    REQUIRE_EQUAL(device, 0);
    REQUIRE_SUCCESS(
        ctodrvPointerGetAttribute(&device, CTODRV_POINTER_ATTRIBUTE_DEVICE_ORDINAL, address));
    REQUIRE_EQUAL(device, 1);

    ctomlDevice_t second, found;
    ctomlMemory_t before, after;
    char uuid[CTOML_DEVICE_UUID_BUFFER_SIZE];
    REQUIRE_SUCCESS(ctomlInit());
    REQUIRE_SUCCESS(ctomlDeviceGetHandleByIndex(1, &second));
    REQUIRE_SUCCESS(ctomlDeviceGetUUID(second, uuid, sizeof uuid));
    REQUIRE_SUCCESS(ctomlDeviceGetHandleByUUID(uuid, &found));
    REQUIRE(found == second);
    REQUIRE_SUCCESS(ctomlDeviceGetMemoryInfo(second, &before));
    REQUIRE_SUCCESS(ctodrvCtxDestroy(context));
    REQUIRE_SUCCESS(ctomlDeviceGetMemoryInfo(second, &after));
    REQUIRE_EQUAL(before.used - after.used, 1 << 20);
}

static void test_fault_and_reset_stay_on_one(void) {
    REQUIRE_SUCCESS(ctoSetDevice(1));
    CTO_LAUNCH(fail, 1, 1)();
    REQUIRE_EQUAL(ctoDeviceSynchronize(), ctoErrorAssert);
    REQUIRE_EQUAL(counter_on(0), 220);
    REQUIRE_SUCCESS(ctoDeviceSynchronize());
    REQUIRE_SUCCESS(ctoSetDevice(1));
    REQUIRE_SUCCESS(ctoDeviceReset());
    REQUIRE_EQUAL(counter_on(1), 0);
    REQUIRE_EQUAL(counter_on(0), 220);
}

static void test_all(void) {
    test_each_has_its_variables();
    test_copies();
    test_order_across_devices();
    test_graph_over_both();
    test_peer_access();
    test_driver_and_management();
    test_fault_and_reset_stay_on_one();
}

int main(void) {
    skip_without_two_devices();
    if (!getenv("CUTOVER_MEMORY"))
        run_with("CUTOVER_MEMORY", "buffer", test_all);
    test_all();
}

#include "counter.cl"
CTO_KERNEL(count, (int), count);
CTO_KERNEL(fail, (void), fail);
CTO_VARIABLE(counter, counter);
