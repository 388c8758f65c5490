// Tells __shared__ variables from others. The user's are static variables with an annotation,
// since nvcc takes types there that clang's own attribute does not.
#ifndef CUTOVER_PARSE_SHARED_OBJECTS_H
#define CUTOVER_PARSE_SHARED_OBJECTS_H

#include "parse/unit.h"

bool shared_objects_is_shared(CXCursor variable);

#endif
