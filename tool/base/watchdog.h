// Ends a worker process that passes a limit of time, memory or stack, with an exit status that says
// which. libclang has no limit on what macros and templates expand to, and cannot be interrupted,
// so each parse has limits of its own. docs/limits.md states them all.
#ifndef CUTOVER_BASE_WATCHDOG_H
#define CUTOVER_BASE_WATCHDOG_H

// Watches this process from now on. Until then the next two have no effect.
void watchdog_start(void);
void watchdog_begin_parse(void);
void watchdog_end_parse(void);

// Why a watched process that ended with this status of wait() gave no result. The caller frees it.
char *watchdog_explain(int status);

#endif
