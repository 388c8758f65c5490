// A migrated project compiles its CUDA and its C++ files as C++, and with CMake, so a file may get
// other flags than it had. This runs the migrated build under the recorder, and compares its steps
// with the original's. Files get their own flags back, and what still differs is an error.
#ifndef CUTOVER_OUTPUT_CMAKE_CHECK_H
#define CUTOVER_OUTPUT_CMAKE_CHECK_H

#include "output/tree.h"

typedef struct CMakeCheck {
    OutputTree *tree; // With its copies. The build's CMakeLists.txt may grow.
    Migration *whole; // Gets the errors.
    const Settings *settings;
    const Project *project;
    const Invocation *given;    // The flags of the command line, which a written build adds.
    const GPtrArray *arguments; // Of strings, for the build.
    const Build *build;
    const char *scratch;
} CMakeCheck;

// These are false if the scratch folder cannot be written. The first is for a CMake build. The
// second is for all the others together, and ignores `build`. `is_written` tells that the top
// CMakeLists.txt was written for them; else nothing makes their programs.
bool cmake_check(const CMakeCheck *check, GError **error);
bool cmake_check_written(const CMakeCheck *check, bool is_written, GError **error);

#endif
