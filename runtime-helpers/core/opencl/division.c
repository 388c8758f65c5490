/* A thread inherits the name of the one that starts it, and that tells the driver's apart. */
#include "core/opencl/division.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/prctl.h>

static const char drivers_name[16] = "cutover-driver";

static struct {
    bool is_opening;
    char openers_name[sizeof drivers_name];
    atomic_bool is_shared;
    struct sigaction drivers, programs;
} division;

void cto_division_begin_opening(void) {
    prctl(PR_GET_NAME, division.openers_name);
    prctl(PR_SET_NAME, drivers_name);
    division.is_opening = true;
}

void cto_division_end_opening(void) {
    division.is_opening = false;
    prctl(PR_SET_NAME, division.openers_name);
}

bool cto_division_is_shared(void) { return division.is_shared; }

static bool has_handler(const struct sigaction *action) {
    return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN;
}

static void dispatch(int number, siginfo_t *info, void *context) {
    char name[sizeof drivers_name] = "";
    prctl(PR_GET_NAME, name);
    const bool is_programs = has_handler(&division.programs) && strcmp(name, drivers_name) != 0;
    const struct sigaction action = is_programs ? division.programs : division.drivers;
    if (is_programs && (action.sa_flags & SA_RESETHAND))
        division.programs.sa_handler = SIG_DFL;
    if (action.sa_flags & SA_SIGINFO)
        action.sa_sigaction(number, info, context);
    else
        action.sa_handler(number);
}

int cto_division_action(cto_sigaction_function *install, bool is_driver,
                        const struct sigaction *action, struct sigaction *former) {
    const bool takes = is_driver && division.is_opening && action && has_handler(action);
    if (!division.is_shared && !takes)
        return install(SIGFPE, is_driver ? NULL : action, former);
    if (!division.is_shared)
        install(SIGFPE, NULL, &division.programs);
    const struct sigaction before = division.programs;
    if (takes)
        division.drivers = *action;
    else if (action && !is_driver)
        division.programs = *action;
    if (former)
        *former = before;
    division.is_shared = true;
    struct sigaction shared = division.programs;
    shared.sa_sigaction = dispatch;
    shared.sa_flags = (int)((shared.sa_flags & ~SA_RESETHAND) | SA_SIGINFO);
    return install(SIGFPE, &shared, NULL);
}
