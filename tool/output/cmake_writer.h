// Writes the CMakeLists.txt of sources that came without one.
#ifndef CUTOVER_OUTPUT_CMAKE_WRITER_H
#define CUTOVER_OUTPUT_CMAKE_WRITER_H

#include "output/tree.h"

// Builds the project's programs and libraries. Where no build says what they are, each unit with
// `main` gives an executable of its name, linked with all the units that have none. `link_flags` is
// of strings, and so is `projects`: the subfolders that have a CMakeLists.txt of their own. The
// caller frees the result.
GString *cmake_write_lists(const OutputTree *tree, const Project *project, const Settings *settings,
                           const GPtrArray *link_flags, const GPtrArray *projects);

// Options for some of a target's sources, to be written at the end of a build's CMakeLists.txt.
typedef struct SourceOptions {
    const char *target;
    const GPtrArray *sources, *options; // Of strings. The first are relative to the build's folder.
    bool has_other_targets;             // Which compile these sources too.
    const char *in_root;
    const Build *build;
} SourceOptions;

void cmake_append_source_options(GString *text, const SourceOptions *given);

// Has a folder's targets compile the file `migrated` in the place of the one that they generate.
void cmake_append_replacement(GString *text, const char *generated, const char *migrated,
                              const char *digest);

// The command that provides the runtime, and the target to link for it. Neither is to be freed.
const char *cmake_runtime_commands(const Settings *settings);
const char *cmake_runtime_target(const Settings *settings);

#endif
