/* A compiler without fp64 takes 0.1 for 0.1f, and only warns. So the runtime looks for itself. */
#ifndef CUTOVER_CORE_KERNELS_OPENCL_DOUBLES_H
#define CUTOVER_CORE_KERNELS_OPENCL_DOUBLES_H

#include "kernel_text/outline.h"

/* Whether the text has a double literal, or a function of it names the type. A struct may. */
bool cto_computes_in_double(const struct cto_outline *outline);

#endif
