/* Stands between the process and those functions of the C library by which a driver would disturb
 * the program. A diverted thread has random numbers of its own, and cannot set the locale or a
 * signal handler. Every other thread's calls go straight to the C library. */
#ifndef CUTOVER_CORE_OPENCL_DIVERSION_H
#define CUTOVER_CORE_OPENCL_DIVERSION_H

#include <stdbool.h>

/* False where the C library's own functions come first, as when the runtime is loaded by dlopen. */
bool cto_diversion_works(void);

/* For the calling thread, which may still take `signal_left_free` with sigaction, unless that is 0.
 */
void cto_divert(bool is_diverted, int signal_left_free);

#endif
