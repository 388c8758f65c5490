/* Compares a kernel's parameters with its stub's, once, before the first launch. */
#ifndef CUTOVER_CORE_KERNELS_PARAMETERS_H
#define CUTOVER_CORE_KERNELS_PARAMETERS_H

#include "core/kernels/registry.h"
#include "kernel_text/outline.h"

/* Sets the function's failure if its stub's parameter `index` is of another kind than `declared`,
 * which is in OpenCL C and holds `name`. `text` has the typedefs and macros that it may use. */
ctoError_t cto_parameter_check(struct cto_function *function, size_t index,
                               struct cto_span declared, struct cto_span name, const char *text);

#endif
