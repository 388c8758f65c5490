// The texts of the files that are derived from a kernel file foo.cl:
//
//     generated/foo.twin.cl      an index, and the kernels that have a twin
//     generated/foo.kernels.c    an index, and every kernel in C
//     generated/foo.kernels.h    what host code includes to get the one or the other
//     foo.kernels.c              in a tree for the C target, what its build compiles
//
// `table` is the name that the kernels in C have for the linker. The caller frees each result.
#ifndef CUTOVER_DERIVED_FORMS_H
#define CUTOVER_DERIVED_FORMS_H

#include "derived/source.h"

// NULL if the kernel file cannot be expanded.
char *forms_finish(const KernelSource *source, const char *derivative, Target target,
                   const char *table, GError **error);
char *forms_tie(const KernelSource *source, const char *table, Target usual_target);
char *forms_stand_in(const KernelSource *source);

char *forms_new_table(const KernelSource *source);
// The name that a derived text has for it, or NULL.
char *forms_find_table(const char *text);
// Whether a derived text is of the kernel file and its headers as they are.
bool forms_are_current(const KernelSource *source, const char *text);

#endif
