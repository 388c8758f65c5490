/* OpenCL C 1.2: its spellings, its reserved names, and what it has built in. */
#ifndef CUTOVER_DEVICE_PRINT_OPENCL_DIALECT_H
#define CUTOVER_DEVICE_PRINT_OPENCL_DIALECT_H

#include "device/print/dialect.h"

extern const Dialect opencl_dialect;

/* Whether `name` matches `pattern`, which is compiled into `compiled` at its first use. */
bool dialect_matches(const char *pattern, GRegex **compiled, const char *name);

#endif
