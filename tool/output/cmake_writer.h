// Writes the CMakeLists.txt of sources that came without one.
#ifndef CUTOVER_OUTPUT_CMAKE_WRITER_H
#define CUTOVER_OUTPUT_CMAKE_WRITER_H

#include "output/tree.h"

// The caller frees each result.

// Builds the project's programs. Where no Makefile says what they are, each unit with `main` gives
// an executable of its name, linked with all the units that have none. `link_flags` is of strings.
GString *cmake_write_lists(const OutputTree *tree, const Project *project, const Settings *settings,
                           const GPtrArray *link_flags);
// Builds the projects in `folders`, a list of strings, which have their own.
GString *cmake_write_parent(const GPtrArray *folders);

// The command that provides the runtime, and the target to link for it. Neither is to be freed.
const char *cmake_runtime_commands(const Settings *settings);
const char *cmake_runtime_target(const Settings *settings);

#endif
