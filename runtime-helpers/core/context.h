/* Each device has a context, which owns all that the runtime keeps for it: memory, streams,
 * programs, variables, pools, faults and tuning. A module declares its part with CTO_PER_DEVICE,
 * and works on that of the calling thread's current device.
 *
 * A call that is given a stream, an event or memory of another device goes there with
 * CTO_ON_DEVICE. So does a thread of ours, which starts on device 0. */
#ifndef CUTOVER_CORE_CONTEXT_H
#define CUTOVER_CORE_CONTEXT_H

enum { CTO_MAX_DEVICES = 32 };

/* A set of devices has a bit for each. */
#define CTO_ALL_DEVICES (~0u)

/* A device's primary context has the device's number. The driver API makes further ones, which
 * share all with it but the memory that they own. */
static inline int cto_context_device(unsigned context) { return (int)(context % CTO_MAX_DEVICES); }

/* The calling thread's. A launch asks for it some twenty times, so it is read in place. */
extern __thread unsigned cto_thread_context;
static inline unsigned cto_context_current(void) { return cto_thread_context; }
void cto_context_set(unsigned context);

static inline int cto_current_device(void) { return cto_context_device(cto_context_current()); }

/* Gives each context a `Type`, whose first value is the last argument, and defines `name()` for the
 * current device's and `name_of(number)` for any other. A pthread_once_t in it runs once for each.
 *
 *     CTO_PER_DEVICE(struct pool, pool, {.lock = PTHREAD_MUTEX_INITIALIZER})
 *     ... pthread_mutex_lock(&pool()->lock);
 *
 * NOLINTBEGIN(bugprone-macro-parentheses): an argument is a type. */
#define CTO_PER_DEVICE(Type, name, ...)                                                   \
    static Type *name##_of(int number) {                                                  \
        static Type parts[CTO_MAX_DEVICES] = {[0 ... CTO_MAX_DEVICES - 1] = __VA_ARGS__}; \
        return &parts[number];                                                            \
    }                                                                                     \
    __attribute__((unused)) static Type *name(void) { return name##_of(cto_current_device()); }
/* NOLINTEND(bugprone-macro-parentheses) */

/* Makes a device current until the enclosing block ends. */
#define CTO_ON_DEVICE(number)                                                         \
    __attribute__((cleanup(cto_context_leave), unused)) unsigned cto_former_context = \
        cto_context_enter(number)

unsigned cto_context_enter(int device);
void cto_context_leave(const unsigned *former);

#endif
