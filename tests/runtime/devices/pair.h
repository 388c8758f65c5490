/* For tests that need two devices. PoCL makes as many as it is told to. */
#ifndef CUTOVER_TESTS_DEVICES_PAIR_H
#define CUTOVER_TESTS_DEVICES_PAIR_H

#include "core/support.h"

static inline void ask_for_two_devices(void) { setenv("POCL_DEVICES", "pthread pthread", 1); }

/* Asks in a child, so that this process can still choose its settings. */
static inline void skip_without_two_devices(void) {
    ask_for_two_devices();
    fflush(NULL);
    int count = 0, status;
    if (fork() == 0)
        _Exit(ctoGetDeviceCount(&count) == ctoSuccess ? count : 0);
    REQUIRE(wait(&status) > 0 && WIFEXITED(status));
    if (WEXITSTATUS(status) < 2) {
        puts("skipped: the chosen platform has one device");
        exit(77);
    }
}

static inline void *allocate_on(int device, size_t size) {
    void *memory;
    REQUIRE_SUCCESS(ctoSetDevice(device));
    REQUIRE_SUCCESS(ctoMalloc(&memory, size));
    return memory;
}

#endif
