// Finds initializers that are valid C, but lean on a constructor of one of CUDA's types. C has no
// constructors: `dim3 block = {32}` has a height of 0, and `__half one = {1.0f}` has the bits 1.
#ifndef CUTOVER_HOST_C_INITIALIZERS_H
#define CUTOVER_HOST_C_INITIALIZERS_H

#include "parse/unit.h"

// For a variable or a compound literal, how its value would differ in C, or NULL. The caller frees
// the text.
char *c_initializer_difference(const Unit *unit, CXCursor object);

#endif
