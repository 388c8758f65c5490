// nvcc takes a __shared__ variable whose type has a constructor or default member initializers, and
// runs neither. clang refuses it, so it is parsed again as an ordinary local with an annotation.
#ifndef CUTOVER_PARSE_SHARED_OBJECTS_H
#define CUTOVER_PARSE_SHARED_OBJECTS_H

#include "parse/unit.h"

// Rewrites each such keyword that the unit's errors point to, in the text that clang reads.
// Offsets stay as they were. Returns whether anything changed.
bool shared_objects_mend(Unit *unit);

// Whether a variable was declared __shared__, mended or not.
bool shared_objects_is_shared(CXCursor variable);

#endif
