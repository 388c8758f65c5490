/* What belongs to a thread is put aside by its outermost pair of calls, and its calls that would
 * change the process are diverted. Where they cannot be, what belongs to the process is put aside
 * by the first thread to enter, and put back by the last to leave, which other threads may notice.
 */
#include "core/opencl/shelter.h"
#include "core/opencl/diversion.h"

#include <errno.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* The signals below the real-time ones. */
enum { SIGNAL_COUNT = 32 };

static _Thread_local struct {
    int depth;
    int error_number;
    fenv_t floating_point;
    locale_t locale, c_locale;
    stack_t signal_stack;
} thread;

static struct {
    pthread_mutex_t lock;
    int threads_inside;
    char *random_state;
    int32_t drivers_random_state[32];
    unsigned short rand48_state[7]; /* as lcong48 takes it: the value, the factor and the addend */
    char *locale_name;
    struct sigaction actions[SIGNAL_COUNT];
} process = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The C library does not tell its factor and addend, but a step from 0 gives the addend, and a step
 * from 1 their sum. */
static void save_rand48(unsigned short state[7]) {
    unsigned short addend[3] = {0}, sum[3] = {1};
    nrand48(addend);
    nrand48(sum);
    uint64_t factor = (sum[0] | (uint64_t)sum[1] << 16 | (uint64_t)sum[2] << 32) - addend[0];
    memcpy(state, seed48(sum), sizeof sum);
    for (int i = 0; i < 3; i++)
        state[3 + i] = (unsigned short)(factor >> 16 * i);
    state[6] = addend[0];
}

/* rand() draws from the state of random(). */
static void save_process(void) {
    static bool is_seeded;
    char *spare = (char *)process.drivers_random_state;
    process.random_state =
        is_seeded ? setstate(spare) : initstate(1, spare, sizeof process.drivers_random_state);
    is_seeded = true;
    save_rand48(process.rand48_state);
    process.locale_name = strdup(setlocale(LC_ALL, NULL));
    for (int number = 1; number < SIGNAL_COUNT; number++)
        sigaction(number, NULL, &process.actions[number]);
}

/* A CPU driver takes SIGFPE to step over a division by zero in a kernel that does not guard against
 * it. It may, unless the program has a handler. */
static int signal_for_driver(const struct sigaction *for_sigfpe) {
    return for_sigfpe->sa_handler == SIG_DFL ? SIGFPE : 0;
}

static void restore_process(void) {
    setstate(process.random_state);
    lcong48(process.rand48_state);
    if (process.locale_name && strcmp(process.locale_name, setlocale(LC_ALL, NULL)) != 0)
        setlocale(LC_ALL, process.locale_name);
    free(process.locale_name);
    for (int number = 1; number < SIGNAL_COUNT; number++) {
        struct sigaction current;
        if (sigaction(number, NULL, &current) == 0 &&
            number != signal_for_driver(&process.actions[SIGFPE]) &&
            current.sa_handler != process.actions[number].sa_handler)
            sigaction(number, &process.actions[number], NULL);
    }
}

void cto_shelter_enter(void) {
    if (thread.depth++ > 0)
        return;
    thread.error_number = errno;
    fegetenv(&thread.floating_point);
    fesetenv(FE_DFL_ENV);
    thread.c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    thread.locale = uselocale(thread.c_locale);
    sigaltstack(NULL, &thread.signal_stack);
    struct sigaction for_sigfpe;
    sigaction(SIGFPE, NULL, &for_sigfpe);
    cto_divert(cto_diversion_works(), signal_for_driver(&for_sigfpe));

    pthread_mutex_lock(&process.lock);
    if (!cto_diversion_works() && process.threads_inside++ == 0)
        save_process();
    pthread_mutex_unlock(&process.lock);
}

void cto_shelter_leave(void) {
    if (--thread.depth > 0)
        return;
    cto_divert(false, 0);
    pthread_mutex_lock(&process.lock);
    if (!cto_diversion_works() && --process.threads_inside == 0)
        restore_process();
    pthread_mutex_unlock(&process.lock);

    sigaltstack(&thread.signal_stack, NULL);
    uselocale(thread.locale);
    if (thread.c_locale)
        freelocale(thread.c_locale);
    fesetenv(&thread.floating_point);
    errno = thread.error_number;
}
