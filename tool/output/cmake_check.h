// A migrated CMake project compiles its CUDA and its C++ files as C++, so a file may get other
// flags than it had. This runs the migrated build under the recorder, and compares its steps with
// the original's. Files get their own flags back, and what still differs is an error.
#ifndef CUTOVER_OUTPUT_CMAKE_CHECK_H
#define CUTOVER_OUTPUT_CMAKE_CHECK_H

#include "output/tree.h"

typedef struct CMakeCheck {
    OutputTree *tree; // With its copies. The build's CMakeLists.txt may grow.
    Migration *whole; // Gets the errors.
    const Settings *settings;
    const GPtrArray *arguments; // Of strings, for the build.
    const Build *build;
    const char *scratch;
} CMakeCheck;

// False if the scratch folder cannot be written.
bool cmake_check(const CMakeCheck *check, GError **error);

#endif
