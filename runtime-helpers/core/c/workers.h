/* The threads that the C back end spreads its work over: OpenMP's, or without it the caller. */
#ifndef CUTOVER_CORE_C_WORKERS_H
#define CUTOVER_CORE_C_WORKERS_H

#ifdef _OPENMP
#include <omp.h>

static inline int cto_worker_count(void) { return omp_get_max_threads(); }
static inline int cto_worker_number(void) { return omp_get_thread_num(); }
#else
static inline int cto_worker_count(void) { return 1; }
static inline int cto_worker_number(void) { return 0; }
#endif

#endif
