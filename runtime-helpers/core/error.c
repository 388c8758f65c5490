/* Keeps each thread's last error, and each device's fault, which all threads see until a reset. */
#include "core/error.h"

#include "core/context.h"

#include <stdatomic.h>

static _Thread_local ctoError_t last_error;
static atomic_uint wait_count;
static void (*_Atomic follower)(void);

struct fault {
    _Atomic ctoError_t status;
    int *_Atomic watched_word;
    void (*_Atomic explain_word)(void);
};

CTO_PER_DEVICE(struct fault, fault, {0})

ctoError_t cto_error_record(ctoError_t status) {
    /* "Not ready" answers a question; it is no failure. */
    if (status != ctoSuccess && status != ctoErrorNotReady)
        last_error = status;
    return status;
}

void cto_error_restore(ctoError_t status) { last_error = status; }

void cto_error_watch(int *word, void (*explain)(void)) {
    fault()->explain_word = explain;
    fault()->watched_word = word;
}

void cto_error_follow_waits(void (*follow)(void)) { follower = follow; }

ctoError_t cto_error_after_wait(ctoError_t status) {
    /* The driver orders a host function before the waits that follow it, but ThreadSanitizer cannot
     * see into the driver. Every wait passes here, and this tells it. */
    wait_count++;
    if (follower)
        follower();
    const volatile int *word = fault()->watched_word;
    bool is_word_set = word && *word != 0;
    if (is_word_set)
        status = (ctoError_t)*word;
    ctoError_t none = ctoSuccess;
    if (status != ctoSuccess && atomic_compare_exchange_strong(&fault()->status, &none, status) &&
        is_word_set)
        fault()->explain_word();
    return fault()->status;
}

ctoError_t cto_error_fault(void) { return fault()->status; }

void cto_error_clear_fault(void) {
    int *word = fault()->watched_word;
    if (word)
        *word = 0;
    fault()->status = ctoSuccess;
    last_error = ctoSuccess;
}

ctoError_t ctoPeekAtLastError(void) { return last_error; }

ctoError_t ctoGetLastError(void) {
    ctoError_t status = last_error;
    last_error = fault()->status;
    return status;
}
