/* Shares SIGFPE between the program and a CPU's driver, which takes it to step over a kernel's
 * division by zero. The program's handler gets the signals of every thread but the driver's. */
#ifndef CUTOVER_CORE_OPENCL_DIVISION_H
#define CUTOVER_CORE_OPENCL_DIVISION_H

#include <signal.h>
#include <stdbool.h>

typedef int cto_sigaction_function(int, const struct sigaction *, struct sigaction *);

/* These stand around the opening of the device: only then can the driver take the signal, and the
 * threads that start in between are its own. */
void cto_division_begin_opening(void);
void cto_division_end_opening(void);

bool cto_division_is_shared(void);

/* sigaction for SIGFPE, as the driver or the program sees it. `install` is the C library's. */
int cto_division_action(cto_sigaction_function *install, bool is_driver,
                        const struct sigaction *action, struct sigaction *former);

#endif
