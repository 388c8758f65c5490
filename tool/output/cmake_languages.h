// A migrated CMake project compiles its CUDA and its C++ files as C++, so each gets the macros that
// were meant for the other alone. This refuses the files whose meaning that would change.
#ifndef CUTOVER_OUTPUT_CMAKE_LANGUAGES_H
#define CUTOVER_OUTPUT_CMAKE_LANGUAGES_H

#include "host/migration.h"
#include "project/command.h"

typedef struct LanguageMacros LanguageMacros;

LanguageMacros *language_macros_create(void);
void language_macros_destroy(LanguageMacros *macros);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LanguageMacros, language_macros_destroy)

// Takes note of one command of a CMake file, as it was before migration.
void language_macros_read(LanguageMacros *macros, const char *command);
// Adds an error to a unit's migration for each such macro that it gets and that its files name.
void language_macros_check(const LanguageMacros *macros, const CompileCommand *command,
                           Migration *migration);

#endif
