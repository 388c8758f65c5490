// A migrated CMake project compiles its CUDA and its C++ files as C++, so a file may get other
// macros than it had. This compares the two builds, and refuses the files whose meaning would
// change.
#ifndef CUTOVER_OUTPUT_CMAKE_LANGUAGES_H
#define CUTOVER_OUTPUT_CMAKE_LANGUAGES_H

#include "host/migration.h"
#include "project/project.h"

// Adds an error to a unit's migration for each macro that differs and that its files name.
void language_macros_check(const Project *project, const CompileCommand *command,
                           Migration *migration);

#endif
