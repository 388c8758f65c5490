/* The calls that start and stop NVIDIA's profilers. None is ever attached, so they do nothing. */
#ifndef CUTOVER_PROFILER_H
#define CUTOVER_PROFILER_H

#include <cutover/runtime_types.h>

static inline ctoError_t ctoProfilerStart(void) { return ctoSuccess; }
static inline ctoError_t ctoProfilerStop(void) { return ctoSuccess; }

#endif
