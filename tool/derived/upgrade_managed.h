// In release 0.1.0 a managed variable was a member of struct cto_variables, and each launch copied
// it. Now the member is its address, and the host's own variable has its first value.
#ifndef CUTOVER_DERIVED_UPGRADE_MANAGED_H
#define CUTOVER_DERIVED_UPGRADE_MANAGED_H

#include <glib.h>
#include <stdbool.h>

// The text of a .cl or .kernels.c file in which the variables `names` have the present form; or
// NULL if the struct lacks one of them. A text that has that form stays as it is. The caller frees
// it.
char *upgrade_managed_variables(const char *text, const GPtrArray *names, bool is_opencl);

#endif
