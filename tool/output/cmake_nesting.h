// Where a CMake project takes sources from beside its folder, the out-root holds it as a subfolder.
// CMAKE_SOURCE_DIR and CMAKE_BINARY_DIR are then not its own, so it gets variables that are.
#ifndef CUTOVER_OUTPUT_CMAKE_NESTING_H
#define CUTOVER_OUTPUT_CMAKE_NESTING_H

#include "output/tree.h"

// `folder` is a name in the tree, which has its copies.
void cmake_nest_project(OutputTree *tree, const char *folder);

#endif
