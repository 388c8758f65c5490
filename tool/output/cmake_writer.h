// Writes the CMakeLists.txt of sources that came without one.
#ifndef CUTOVER_OUTPUT_CMAKE_WRITER_H
#define CUTOVER_OUTPUT_CMAKE_WRITER_H

#include "output/tree.h"

// Each unit with `main` gives an executable of its name, linked with all the units that have none.
// `link_flags` is of strings. The caller frees the result.
GString *cmake_write_lists(const OutputTree *tree, const Settings *settings,
                           const GPtrArray *link_flags);

// The commands that provide the runtime, and the target to link for it.
const char *cmake_runtime_commands(const Settings *settings);
const char *cmake_runtime_target(const Settings *settings);

#endif
