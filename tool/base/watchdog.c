// A timer of CPU time ticks, and its handler compares what the process has used with its limits.
#include "base/watchdog.h"

#include <glib.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

// A real parse takes a few seconds and a few hundred MiB.
enum { PARSE_SECONDS = 20, PARSE_MIB = 1536, UNIT_SECONDS = 300, UNIT_MIB = 8192, STACK_MIB = 96 };
enum { TICK_MICROSECONDS = 50000, HANDLER_STACK_BYTES = 1 << 16 };
enum { PARSE_TOO_LONG = 100, PARSE_TOO_LARGE, UNIT_TOO_LONG, UNIT_TOO_LARGE, TOO_DEEP, CRASHED };

#define SCALE_VARIABLE "CUTOVER_LIMIT_SCALE"
#define PARSE_ADVICE "look for a macro or template that multiplies itself, or set " SCALE_VARIABLE
#define UNIT_ADVICE "split the file, or set " SCALE_VARIABLE

typedef struct Usage {
    double seconds, mebibytes;
} Usage;

// The tool's one mutable global, since a signal handler takes no context.
static volatile struct {
    double scale;
    uintptr_t stack_top;
    Usage before_parse;
    sig_atomic_t is_parsing;
} watch;

static double limit_scale(void) {
    const char *text = g_getenv(SCALE_VARIABLE);
    double scale = text ? g_ascii_strtod(text, NULL) : 1;
    return scale > 0 ? scale : 1;
}

static Usage usage_now(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    struct timeval time;
    timeradd(&usage.ru_utime, &usage.ru_stime, &time);
    return (Usage){(double)time.tv_sec + (double)time.tv_usec / 1e6,
                   (double)usage.ru_maxrss / 1024};
}

static void check_usage(int signal_number G_GNUC_UNUSED) {
    Usage now = usage_now(), before = watch.is_parsing ? watch.before_parse : now;
    if (now.seconds - before.seconds > PARSE_SECONDS * watch.scale)
        _exit(PARSE_TOO_LONG);
    if (now.mebibytes - before.mebibytes > PARSE_MIB * watch.scale)
        _exit(PARSE_TOO_LARGE);
    if (now.seconds > UNIT_SECONDS * watch.scale)
        _exit(UNIT_TOO_LONG);
    if (now.mebibytes > UNIT_MIB * watch.scale)
        _exit(UNIT_TOO_LARGE);
}

// Any other fault is a bug of ours, and takes its usual course.
static void name_fault(int signal_number, siginfo_t *fault, void *context G_GNUC_UNUSED) {
    uintptr_t depth_mib = (watch.stack_top - (uintptr_t)fault->si_addr) >> 20;
    if (signal_number == SIGSEGV && depth_mib <= STACK_MIB)
        _exit(TOO_DEEP);
    if (watch.is_parsing)
        _exit(CRASHED);
    raise(signal_number);
}

// Trees are walked by recursion, and a long sum is a deep tree. libclang would parse on a thread
// with 8 MiB.
static void enlarge_stack(void) {
    g_setenv("LIBCLANG_NOTHREADS", "1", true);
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = MIN(stack.rlim_max, (rlim_t)STACK_MIB << 20);
    setrlimit(RLIMIT_STACK, &stack);
    watch.stack_top = (uintptr_t)__builtin_frame_address(0);
}

static void catch_faults(void) {
    static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT};
    static char handler_stack[HANDLER_STACK_BYTES];
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", true);
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    struct sigaction action = {.sa_sigaction = name_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (unsigned i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
}

void watchdog_start(void) {
    watch.scale = limit_scale();
    enlarge_stack();
    catch_faults();
    struct sigaction action = {.sa_handler = check_usage, .sa_flags = SA_RESTART | SA_ONSTACK};
    sigaction(SIGPROF, &action, NULL);
    struct timeval tick = {.tv_usec = TICK_MICROSECONDS};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

void watchdog_begin_parse(void) {
    watch.before_parse = usage_now();
    watch.is_parsing = true;
}

void watchdog_end_parse(void) { watch.is_parsing = false; }

static char *past_limit(const char *work, int limit, const char *measure, const char *advice) {
    return g_strdup_printf("%s passed the limit of %g %s; %s", work, limit * limit_scale(), measure,
                           advice);
}

char *watchdog_explain(int status) {
    if (WIFSIGNALED(status))
        return g_strdup(g_strsignal(WTERMSIG(status)));
    switch (WEXITSTATUS(status)) {
    case PARSE_TOO_LONG: return past_limit("parsing", PARSE_SECONDS, "s", PARSE_ADVICE);
    case PARSE_TOO_LARGE: return past_limit("parsing", PARSE_MIB, "MiB", PARSE_ADVICE);
    case UNIT_TOO_LONG: return past_limit("the work", UNIT_SECONDS, "s", UNIT_ADVICE);
    case UNIT_TOO_LARGE: return past_limit("the work", UNIT_MIB, "MiB", UNIT_ADVICE);
    case TOO_DEEP: return g_strdup("its code nests too deeply for the stack; split the expression");
    case CRASHED: return g_strdup("libclang crashed while parsing it");
    default: return g_strdup("its worker gave no result");
    }
}
