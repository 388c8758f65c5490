/* A thread shows the text after each pause in which nothing was launched. */
#include "core/kernels/printing.h"

#include "core/error.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

enum { PAUSE_MICROSECONDS = 80000 };

static atomic_uint launches_begun, launches_ended;
static atomic_flag has_started = ATOMIC_FLAG_INIT;
static void (*show_text)(void);

/* After the program's exit handlers, a driver may take away the memory that holds the text. */
static pthread_mutex_t showing = PTHREAD_MUTEX_INITIALIZER;
static bool has_ended;

static void show_unless_ended(bool is_last) {
    pthread_mutex_lock(&showing);
    if (!has_ended)
        show_text();
    has_ended |= is_last;
    pthread_mutex_unlock(&showing);
}

static void show_at_exit(void) { show_unless_ended(true); }

void cto_printing_hold(void) { launches_begun++; }

void cto_printing_release(void) { launches_ended++; }

static void *show_after_pauses(void *unused) {
    for (;;) {
        const unsigned ended = launches_ended;
        usleep(PAUSE_MICROSECONDS);
        if (launches_begun == ended)
            show_unless_ended(false);
    }
    return unused;
}

void cto_printing_start(void (*show)(void)) {
    if (atomic_flag_test_and_set(&has_started))
        return;
    show_text = show;
    cto_error_follow_waits(show);
    atexit(show_at_exit);
    /* The program's signals are for its own threads. */
    sigset_t all, former;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &former);
    pthread_t thread;
    if (pthread_create(&thread, NULL, show_after_pauses, NULL) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &former, NULL);
}
