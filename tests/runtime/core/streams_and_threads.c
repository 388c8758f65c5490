/* The order between streams, events and host functions, and many threads at once. A stream is held
 * back by a host function that waits for this thread, so nothing here depends on timing. */
#include "support.h"

#include <pthread.h>
#include <semaphore.h>
#include <time.h>

static sem_t permission;

static void wait_for_permission(void *unused) {
    (void)unused;
    sem_wait(&permission);
}

static void hold(ctoStream_t stream) {
    REQUIRE_SUCCESS(ctoLaunchHostFunc(stream, wait_for_permission, NULL));
}

static void let_go(void) { sem_post(&permission); }

static unsigned *new_counter(void) {
    unsigned *counter;
    REQUIRE_SUCCESS(ctoMalloc((void **)&counter, sizeof *counter));
    REQUIRE_SUCCESS(ctoMemset(counter, 0, sizeof *counter));
    REQUIRE_SUCCESS(ctoStreamSynchronize(NULL));
    return counter;
}

static void test_default_stream_orders_blocking_streams(void) {
    ctoStream_t first;
    unsigned *counter = new_counter();
    REQUIRE_SUCCESS(ctoStreamCreate(&first));
    hold(first);
    queue_step(first, counter, 1, 1);
    queue_step(NULL, counter, 1, 2);
    queue_step(ctoStreamPerThread, counter, 1, 4);
    REQUIRE_EQUAL(ctoStreamQuery(NULL), ctoErrorNotReady);
    REQUIRE_EQUAL(ctoStreamQuery(ctoStreamPerThread), ctoErrorNotReady);
    REQUIRE_SUCCESS(ctoGetLastError());
    let_go();
    while (ctoStreamQuery(ctoStreamPerThread) == ctoErrorNotReady)
        sched_yield();
    REQUIRE_EQUAL(read_word(counter), (1 * 3 + 2) * 3 + 4);
    REQUIRE_SUCCESS(ctoStreamDestroy(first));
    REQUIRE_REFUSED(ctoStreamSynchronize(first), ctoErrorInvalidResourceHandle);
    REQUIRE_REFUSED(ctoStreamDestroy(NULL), ctoErrorInvalidResourceHandle);
    REQUIRE_SUCCESS(ctoFree(counter));
}

static void test_non_blocking_stream_waits_only_for_events(void) {
    ctoStream_t apart;
    ctoEvent_t event;
    unsigned *counter = new_counter();
    REQUIRE_SUCCESS(ctoStreamCreateWithFlags(&apart, ctoStreamNonBlocking));
    REQUIRE_SUCCESS(ctoEventCreate(&event));
    hold(NULL);
    queue_step(apart, counter, 1, 1);
    REQUIRE_SUCCESS(ctoStreamSynchronize(apart));

    queue_step(NULL, counter, 1, 2);
    REQUIRE_SUCCESS(ctoEventRecord(event, NULL));
    REQUIRE_SUCCESS(ctoStreamWaitEvent(apart, event, 0));
    REQUIRE_EQUAL(ctoEventQuery(event), ctoErrorNotReady);
    REQUIRE_SUCCESS(ctoEventDestroy(event));
    queue_step(apart, counter, 1, 4);
    let_go();
    REQUIRE_SUCCESS(ctoStreamSynchronize(apart));
    REQUIRE_EQUAL(read_word(counter), (1 * 3 + 2) * 3 + 4);
    REQUIRE_SUCCESS(ctoStreamDestroy(apart));
    REQUIRE_SUCCESS(ctoFree(counter));
}

/* If a call waited for the stream, which is held, it would never return. */
static void test_pageable_uploads_do_not_wait(void) {
    enum { WORDS = 1 << 19, UPLOADS = 4 };
    static unsigned words[WORDS];
    unsigned *uploaded;
    REQUIRE_SUCCESS(ctoMalloc((void **)&uploaded, UPLOADS * sizeof words));
    hold(NULL);
    for (size_t i = 0; i < UPLOADS; i++) {
        /* The odd ones are pitched, and take only the first half of each of two rows. */
        size_t pitch = sizeof words / 2, width = i % 2 ? pitch / 2 : pitch;
        words[WORDS / 2] = i + 1;
        REQUIRE_SUCCESS(ctoMemcpy2DAsync(uploaded + i * WORDS, pitch, words, pitch, width, 2,
                                         ctoMemcpyHostToDevice, NULL));
    }
    let_go();
    for (size_t i = 0; i < UPLOADS; i++)
        REQUIRE_EQUAL(read_word(uploaded + i * WORDS + WORDS / 2), i + 1);
    REQUIRE_SUCCESS(ctoFree(uploaded));
}

static void test_elapsed_time(void) {
    ctoEvent_t start, end, untimed;
    float milliseconds;
    REQUIRE_SUCCESS(ctoEventCreate(&start));
    REQUIRE_SUCCESS(ctoEventCreate(&end));
    REQUIRE_SUCCESS(ctoEventCreateWithFlags(&untimed, ctoEventDisableTiming));
    REQUIRE_SUCCESS(ctoEventQuery(start));
    REQUIRE_REFUSED(ctoEventElapsedTime(&milliseconds, start, end), ctoErrorInvalidResourceHandle);

    REQUIRE_SUCCESS(ctoEventRecord(start, NULL));
    REQUIRE_SUCCESS(ctoEventSynchronize(start));
    hold(NULL);
    REQUIRE_SUCCESS(ctoEventRecord(untimed, NULL));
    REQUIRE_SUCCESS(ctoEventRecord(end, NULL));
    REQUIRE_EQUAL(ctoEventElapsedTime(&milliseconds, start, end), ctoErrorNotReady);
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    let_go();
    REQUIRE_SUCCESS(ctoEventSynchronize(end));
    REQUIRE_SUCCESS(ctoEventElapsedTime(&milliseconds, start, end));
    REQUIRE(milliseconds > 19 && milliseconds < 19000);
    REQUIRE_REFUSED(ctoEventElapsedTime(&milliseconds, start, untimed),
                    ctoErrorInvalidResourceHandle);
    REQUIRE_SUCCESS(ctoEventDestroy(start));
    REQUIRE_SUCCESS(ctoEventDestroy(end));
    REQUIRE_SUCCESS(ctoEventDestroy(untimed));
}

static void add_one(ctoStream_t stream, ctoError_t status, void *word) {
    REQUIRE(stream == ctoStreamPerThread);
    REQUIRE_SUCCESS(status);
    ++*(unsigned *)word;
}

/* Alternates steps on the device with steps on the host, in this thread's own stream. */
static void *work_alone(void *unused) {
    ctoStream_t stream = ctoStreamPerThread;
    unsigned *host, expected = 0;
    REQUIRE_SUCCESS(ctoMallocHost((void **)&host, sizeof *host));
    *host = 0;
    for (unsigned round = 0; round < 25; round++) {
        unsigned *device;
        REQUIRE_SUCCESS(ctoMallocAsync((void **)&device, sizeof *device, stream));
        REQUIRE_SUCCESS(ctoMemcpyAsync(device, host, sizeof *host, ctoMemcpyHostToDevice, stream));
        queue_step(stream, device, 1, round);
        REQUIRE_SUCCESS(ctoMemcpyAsync(host, device, sizeof *host, ctoMemcpyDeviceToHost, stream));
        REQUIRE_SUCCESS(ctoFreeAsync(device, stream));
        REQUIRE_SUCCESS(ctoStreamAddCallback(stream, add_one, host, 0));
        expected = 3 * expected + round + 1;
        if (round % 8 == 0)
            REQUIRE_SUCCESS(ctoFree(new_counter()));
    }
    REQUIRE_SUCCESS(ctoStreamSynchronize(stream));
    REQUIRE_EQUAL(*host, expected);
    REQUIRE_SUCCESS(ctoFreeHost(host));
    REQUIRE_SUCCESS(ctoGetLastError());
    return unused;
}

static void *time_shared_stream(void *counter) {
    ctoEvent_t start, end;
    REQUIRE_SUCCESS(ctoEventCreate(&start));
    REQUIRE_SUCCESS(ctoEventCreate(&end));
    for (int round = 0; round < 50; round++) {
        float milliseconds;
        REQUIRE_SUCCESS(ctoEventRecord(start, NULL));
        queue_step(NULL, counter, 1, 0);
        REQUIRE_SUCCESS(ctoEventRecord(end, NULL));
        REQUIRE_SUCCESS(ctoEventSynchronize(end));
        REQUIRE_SUCCESS(ctoEventElapsedTime(&milliseconds, start, end));
        REQUIRE(milliseconds > 0 && milliseconds < 100000);
    }
    REQUIRE_SUCCESS(ctoEventDestroy(start));
    REQUIRE_SUCCESS(ctoEventDestroy(end));
    return NULL;
}

static void run_threads(void *(*work)(void *), void *argument) {
    pthread_t threads[8];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        REQUIRE_SUCCESS(pthread_create(&threads[i], NULL, work, argument));
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        REQUIRE_SUCCESS(pthread_join(threads[i], NULL));
}

static void test_timing_from_many_threads(void) {
    unsigned *counter = new_counter();
    run_threads(time_shared_stream, counter);
    REQUIRE_SUCCESS(ctoFree(counter));
}

static void test_many_threads(void) {
    size_t before, after;
    REQUIRE_SUCCESS(ctoMemGetInfo(&before, NULL));
    REQUIRE_EQUAL(ctoSetDevice(5), ctoErrorInvalidDevice);
    run_threads(work_alone, NULL);
    REQUIRE_EQUAL(ctoGetLastError(), ctoErrorInvalidDevice);
    REQUIRE_SUCCESS(ctoMemGetInfo(&after, NULL));
    REQUIRE_EQUAL(after, before);
}

int main(void) {
    sem_init(&permission, 0, 0);
    test_default_stream_orders_blocking_streams();
    test_non_blocking_stream_waits_only_for_events();
    test_pageable_uploads_do_not_wait();
    test_elapsed_time();
    test_timing_from_many_threads();
    test_many_threads();
}
