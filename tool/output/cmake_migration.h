// Migrates a project's own CMake files, by the rules in rules/cmake. Targets, options, comments and
// layout stay, and only the commands that mention CUDA change.
#ifndef CUTOVER_OUTPUT_CMAKE_MIGRATION_H
#define CUTOVER_OUTPUT_CMAKE_MIGRATION_H

#include "host/migration.h"
#include "output/cmake_languages.h"
#include "project/project.h"

// The copy that is configured to learn the flags keeps some settings that the output has no use
// for.
typedef enum CMakePurpose { CMAKE_FOR_OUTPUT, CMAKE_FOR_PROBE } CMakePurpose;

// Adds to `migration` the project's CMake files that change, with their edits.
bool cmake_migrate(const Project *project, const Settings *settings, Sources *sources,
                   CMakePurpose purpose, Migration *migration, GError **error);

// Notes the macros that the project's CMake files define for one language.
void cmake_read_language_macros(const Project *project, Sources *sources, LanguageMacros *macros);
// Defines a macro for a target, at the end of `lists`.
void cmake_define_for_target(Migration *migration, const SourceFile *lists, const char *target,
                             const char *macro);

#endif
