// Refuses the names that a migrated tree could not be built with. Each gets an error that names the
// file or flag, and the part of it that is in the way.
#ifndef CUTOVER_OUTPUT_BUILDABLE_H
#define CUTOVER_OUTPUT_BUILDABLE_H

#include "output/tree.h"

// For any build: a host file names its kernel file in an #include, and to the assembler.
void buildable_check_kernel_files(const OutputTree *tree, Migration *whole);
// For a build by CMake in `out_root`, which may be NULL.
void buildable_check_for_cmake(const OutputTree *tree, Migration *whole, const char *out_root);

#endif
