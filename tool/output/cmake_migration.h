// Migrates a project's own CMake files, by the rules in rules/cmake. Targets, options, comments and
// layout stay, and only the commands that mention CUDA change.
#ifndef CUTOVER_OUTPUT_CMAKE_MIGRATION_H
#define CUTOVER_OUTPUT_CMAKE_MIGRATION_H

#include "host/migration.h"
#include "project/project.h"

// The build that is run to learn the flags loses only its choice of a toolkit.
typedef enum CMakePurpose { CMAKE_FOR_OUTPUT, CMAKE_FOR_ORIGINAL } CMakePurpose;

// A link is not one, since its target is migrated.
bool path_is_cmake(const char *path);

// Adds to `migration` the project's CMake files that change, with their edits.
bool cmake_migrate(const Project *project, const Settings *settings, Sources *sources,
                   CMakePurpose purpose, Migration *migration, GError **error);

// Of strings: each command of the project's CMake files, as written. The caller frees the list.
GPtrArray *cmake_commands(const Project *project, Sources *sources);
// Defines a macro for a target, at the end of `lists`.
void cmake_define_for_target(Migration *migration, const SourceFile *lists, const char *target,
                             const char *macro);

#endif
