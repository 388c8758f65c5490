/* What belongs to a thread is put aside by its outermost pair of calls, and its calls that would
 * change the process are diverted. */
#include "core/opencl/shelter.h"
#include "core/opencl/diversion.h"

#include <errno.h>
#include <fenv.h>
#include <locale.h>
#include <signal.h>

static _Thread_local struct {
    int depth;
    int error_number;
    fenv_t floating_point;
    locale_t locale, c_locale;
    stack_t signal_stack;
} thread;

void cto_shelter_enter(void) {
    if (thread.depth++ > 0)
        return;
    thread.error_number = errno;
    fegetenv(&thread.floating_point);
    fesetenv(FE_DFL_ENV);
    thread.c_locale = newlocale(LC_ALL_MASK, "C", NULL);
    thread.locale = uselocale(thread.c_locale);
    sigaltstack(NULL, &thread.signal_stack);
    cto_divert(true);
}

void cto_shelter_leave(void) {
    if (--thread.depth > 0)
        return;
    cto_divert(false);
    sigaltstack(&thread.signal_stack, NULL);
    uselocale(thread.locale);
    if (thread.c_locale)
        freelocale(thread.c_locale);
    fesetenv(&thread.floating_point);
    errno = thread.error_number;
}
