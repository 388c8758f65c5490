// Names the overloads of a library's functions, such as glm's operators and constructors.
//
// A unit tells its own overloads apart by suffixes, which depend on those that it has. Here each
// gets one name for the whole project, so that it can be in the shared header. Then those that
// the author calls, and that OpenCL C can tell apart, get their common name back:
// vec3_multiply(0.5f, v), vec3_multiply(v, w).
#ifndef CUTOVER_ARRANGE_OVERLOADS_H
#define CUTOVER_ARRANGE_OVERLOADS_H

#include "arrange/homes.h"

// Before homes_choose, on a list of KernelUnit.
void overloads_name_alike(IrModule *module, const GPtrArray *units);

// After it. The symbols keep their names, and only the text changes.
void overloads_join(Phrasebook *book, const GPtrArray *units, const Header *header);

#endif
