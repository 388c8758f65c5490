/* Keeps each thread's last error, and the device's fault, which all threads see until a reset. */
#include "core/error.h"

#include <stdatomic.h>

static _Thread_local ctoError_t last_error;
static _Atomic ctoError_t fault;
static atomic_uint wait_count;
static int *_Atomic watched_word;
static void (*_Atomic explain_word)(void);
static void (*_Atomic follower)(void);

ctoError_t cto_error_record(ctoError_t status) {
    /* "Not ready" answers a question; it is no failure. */
    if (status != ctoSuccess && status != ctoErrorNotReady)
        last_error = status;
    return status;
}

void cto_error_restore(ctoError_t status) { last_error = status; }

void cto_error_watch(int *word, void (*explain)(void)) {
    explain_word = explain;
    watched_word = word;
}

void cto_error_follow_waits(void (*follow)(void)) { follower = follow; }

ctoError_t cto_error_after_wait(ctoError_t status) {
    /* The driver orders a host function before the waits that follow it, but ThreadSanitizer cannot
     * see into the driver. Every wait passes here, and this tells it. */
    wait_count++;
    if (follower)
        follower();
    const volatile int *word = watched_word;
    bool is_word_set = word && *word != 0;
    if (is_word_set)
        status = (ctoError_t)*word;
    ctoError_t none = ctoSuccess;
    if (status != ctoSuccess && atomic_compare_exchange_strong(&fault, &none, status) &&
        is_word_set)
        explain_word();
    return fault;
}

ctoError_t cto_error_fault(void) { return fault; }

void cto_error_clear_fault(void) {
    int *word = watched_word;
    if (word)
        *word = 0;
    fault = ctoSuccess;
    last_error = ctoSuccess;
}

ctoError_t ctoPeekAtLastError(void) { return last_error; }

ctoError_t ctoGetLastError(void) {
    ctoError_t status = last_error;
    last_error = fault;
    return status;
}
