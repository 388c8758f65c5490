/* Stands between the process and those functions of the C library by which a driver would disturb
 * the program. A diverted thread has random numbers of its own, and cannot set the locale or a
 * signal handler. Every other thread's calls go straight to the C library. */
#ifndef CUTOVER_CORE_OPENCL_DIVERSION_H
#define CUTOVER_CORE_OPENCL_DIVERSION_H

#include <stdbool.h>

/* For the calling thread. */
void cto_divert(bool is_diverted);

#endif
