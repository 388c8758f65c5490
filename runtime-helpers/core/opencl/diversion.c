/* Defines the C library's names again. The dynamic linker finds these first, for drivers too. They
 * are weak, so that a program may still have a rand() of its own. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include "core/opencl/diversion.h"

#include <dlfcn.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

static _Thread_local bool is_thread_diverted;
static _Thread_local int free_signal;

/* They give the sequences of rand() and drand48() themselves, on which a compiler may count. */
static _Thread_local struct {
    bool is_seeded;
    struct random_data random;
    int32_t random_state[32];
    struct drand48_data rand48;
} own;

void cto_divert(bool is_diverted, int signal_left_free) {
    is_thread_diverted = is_diverted;
    free_signal = signal_left_free;
}

static void *find_next(void *_Atomic *found, const char *name) {
    void *function = atomic_load_explicit(found, memory_order_relaxed);
    return function ? function : (*found = dlsym(RTLD_NEXT, name));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `parameters` and `arguments` bring their own. */
/* Defines `name` as a call of `replacement` in a diverted thread, and of the original elsewhere. */
#define DIVERT(Result, name, replacement, parameters, arguments)                         \
    static void *_Atomic next_##name;                                                    \
    static Result diverting_##name parameters {                                          \
        __typeof__(name) *original = (__typeof__(name) *)find_next(&next_##name, #name); \
        RETURN_##Result(is_thread_diverted ? (replacement) : original arguments);        \
    }                                                                                    \
    extern __typeof__(name) name __attribute__((weak, alias("diverting_" #name)))
/* NOLINTEND(bugprone-macro-parentheses) */
typedef char *text;
#define RETURN_void(value) (value)
#define RETURN_int(value) return (value)
#define RETURN_long RETURN_int
#define RETURN_double RETURN_int
#define RETURN_text RETURN_int
#define RETURN_sighandler_t RETURN_int

static void own_srandom(unsigned seed) {
    initstate_r(seed, (char *)own.random_state, sizeof own.random_state, &own.random);
    own.is_seeded = true;
}

static int own_random(void) {
    int32_t value;
    if (!own.is_seeded)
        own_srandom(1);
    random_r(&own.random, &value);
    return value;
}

static long own_integer48(int (*draw)(struct drand48_data *, long *)) {
    long value;
    draw(&own.rand48, &value);
    return value;
}

static double own_real48(void) {
    double value;
    drand48_r(&own.rand48, &value);
    return value;
}

static sighandler_t current_handler(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) == 0 ? action.sa_handler : SIG_ERR;
}

/* NOLINTBEGIN(readability-redundant-declaration) */
DIVERT(int, rand, own_random(), (void), ());
DIVERT(long, random, own_random(), (void), ());
DIVERT(void, srand, own_srandom(seed), (unsigned seed), (seed));
DIVERT(void, srandom, own_srandom(seed), (unsigned seed), (seed));
DIVERT(long, lrand48, own_integer48(lrand48_r), (void), ());
DIVERT(long, mrand48, own_integer48(mrand48_r), (void), ());
DIVERT(double, drand48, own_real48(), (void), ());
DIVERT(void, srand48, (void)srand48_r(seed, &own.rand48), (long seed), (seed));
DIVERT(text, setlocale, original(category, NULL), (int category, const char *name),
       (category, name));
DIVERT(int, sigaction, original(number, number == free_signal ? action : NULL, former),
       (int number, const struct sigaction *action, struct sigaction *former),
       (number, action, former));
DIVERT(sighandler_t, signal, current_handler(number), (int number, sighandler_t handler),
       (number, handler));
/* NOLINTEND(readability-redundant-declaration) */

/* A signal handler may call these two, and may not call dlsym. */
__attribute__((constructor(101))) static void find_signal_functions(void) {
    find_next(&next_sigaction, "sigaction");
    find_next(&next_signal, "signal");
}

bool cto_diversion_works(void) {
    return dlsym(RTLD_DEFAULT, "srand48") == (void *)diverting_srand48;
}
