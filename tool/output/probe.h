// Learns each file's flags from a project's own build, when no compile_commands.json is given. The
// project is copied to a scratch folder, where CMake configures its migrated CMakeLists.txt, or
// `make -n` lists what its Makefile would run. Both run in a sandbox, so nothing else changes.
#ifndef CUTOVER_OUTPUT_PROBE_H
#define CUTOVER_OUTPUT_PROBE_H

#include "host/migration.h"

#include "project/project.h"

// Adds what each input folder's build says to the project's database, or an error to `build_files`
// if it cannot be run. `build_files` holds the edits to the CMake files. `scratch` is an empty
// folder, which must last as long as the commands do, since a build may generate headers there.
void probe_builds(Project *project, const Settings *settings, Migration *build_files,
                  const char *scratch);

#endif
