// A migrated CMake project compiles its CUDA and its C++ files as C++, so a file may get other
// macros than it had. This compares the two builds, and mends or refuses the files whose meaning
// would change.
#ifndef CUTOVER_OUTPUT_CMAKE_LANGUAGES_H
#define CUTOVER_OUTPUT_CMAKE_LANGUAGES_H

#include "host/migration.h"
#include "project/project.h"

// `commands` are those of the project's CMake files.

// False if they are so plain that migrating them cannot change a file's macros.
bool language_macros_may_differ(const GPtrArray *commands);
// With -p the project's database is the original build's, and no build is run. Of CompileCommand,
// for C++ and then for CUDA files: the macros that they may gain from the other language.
GPtrArray *language_macros_foresee(const Project *project, const GPtrArray *commands);
// Has a file undefine each macro that it would gain, and that no configuration can mean for it.
// The edits go to `changes`, and the flags to the database. True if the units must be migrated
// again.
bool language_macros_withhold(Project *project, const GPtrArray *commands,
                              const GPtrArray *migrations, Migration *changes);
// `gains` is NULL, or what was foreseen.
// Adds an error to a unit's migration for each macro that differs and that its files name.
void language_macros_check(const Project *project, const GPtrArray *gains,
                           const CompileCommand *command, Migration *migration);

#endif
