// A migrated CMake project compiles its CUDA and its C++ files as C++, so a file may get other
// macros than it had. With -p no build is run to show that, so this refuses the files whose meaning
// may change.
#ifndef CUTOVER_OUTPUT_CMAKE_LANGUAGES_H
#define CUTOVER_OUTPUT_CMAKE_LANGUAGES_H

#include "host/migration.h"
#include "project/project.h"

// `commands` are those of the project's CMake files. Of CompileCommand, for C++ and then for CUDA
// files: the macros that they may gain from the other language.
GPtrArray *language_macros_foresee(const Project *project, const GPtrArray *commands);
// Adds an error to a unit's migration for each macro that differs and that its files name.
void language_macros_check(const Project *project, const GPtrArray *gains,
                           const CompileCommand *command, Migration *migration);

#endif
