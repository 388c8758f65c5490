/* Defines the C library's names again. The dynamic linker finds these first, for drivers too. They
 * are weak, so that a program may still have a rand() of its own. Where the runtime was loaded with
 * dlopen the C library's come first, and the imports are bound by hand. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT */
#include "core/opencl/diversion.h"
#include "core/imports.h"
#include "core/opencl/division.h"

#include <dlfcn.h>
#include <locale.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

static _Thread_local bool is_thread_diverted;

/* They give the sequences of rand() and drand48() themselves, on which a compiler may count. */
static _Thread_local struct {
    bool is_seeded;
    struct random_data random;
    int32_t random_state[32];
    struct drand48_data rand48;
} own;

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
/* NOLINTEND(readability-redundant-declaration) */

static void *_Atomic next_sigaction, *_Atomic next_signal;

static int diverting_sigaction(int number, const struct sigaction *action,
                               struct sigaction *former) {
    cto_sigaction_function *original =
        (cto_sigaction_function *)find_next(&next_sigaction, "sigaction");
    if (number == SIGFPE)
        return cto_division_action(original, is_thread_diverted, action, former);
    return original(number, is_thread_diverted ? NULL : action, former);
}

static sighandler_t diverting_signal(int number, sighandler_t handler) {
    if (!is_thread_diverted && !(number == SIGFPE && cto_division_is_shared()))
        return ((__typeof__(signal) *)find_next(&next_signal, "signal"))(number, handler);
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, former;
    return diverting_sigaction(number, &action, &former) == 0 ? former.sa_handler : SIG_ERR;
}

/* NOLINTBEGIN(readability-redundant-declaration) */
extern __typeof__(sigaction) sigaction __attribute__((weak, alias("diverting_sigaction")));
extern __typeof__(signal) signal __attribute__((weak, alias("diverting_signal")));
/* NOLINTEND(readability-redundant-declaration) */

/* A signal handler may call these two, and may not call dlsym. */
__attribute__((constructor(101))) static void find_signal_functions(void) {
    find_next(&next_sigaction, "sigaction");
    find_next(&next_signal, "signal");
}

static void bind_imports(void);

/* A driver loads its compiler when it first needs it. */
static void *following_dlopen(const char *name, int flags) {
    void *library = ((__typeof__(dlopen) *)dlsym(RTLD_DEFAULT, "dlopen"))(name, flags);
    if (library && is_thread_diverted && !(flags & RTLD_NOLOAD))
        bind_imports();
    return library;
}

#define ROW(name) {#name, (void *)diverting_##name, &next_##name}

static const struct {
    const char *name;
    void *ours, *_Atomic *next;
} diverted[] = {ROW(rand),      ROW(random),    ROW(srand),   ROW(srandom),
                ROW(lrand48),   ROW(mrand48),   ROW(drand48), ROW(srand48),
                ROW(setlocale), ROW(sigaction), ROW(signal)};

static void bind_imports(void) {
    struct cto_import imports[sizeof diverted / sizeof *diverted + 2] = {
        {"dlopen", (void *)following_dlopen, true}};
    for (size_t i = 0; i < sizeof diverted / sizeof *diverted; i++) {
        imports[i + 1] = (struct cto_import){diverted[i].name, diverted[i].ours, false};
        /* The callers go on reaching what they did, which may be the program's own. */
        void *first = dlsym(RTLD_DEFAULT, diverted[i].name);
        if (first != diverted[i].ours)
            *diverted[i].next = first;
    }
    cto_imports_bind(imports);
}

void cto_divert(bool is_diverted) {
    if (is_diverted && dlsym(RTLD_DEFAULT, "srand48") != (void *)diverting_srand48)
        bind_imports();
    is_thread_diverted = is_diverted;
}
